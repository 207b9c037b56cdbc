//! A problem plugin's operations, with its errors turned into what the user is told.

pub(crate) mod dialogue;
pub(crate) mod options;

use std::num::NonZeroU32;

use clap::ArgMatches;
use grelha::{CallError, Observer, Plugin};
use grelha_plugin::Purpose;
use grelha_plugin::abi::{Operation, Status};
use grelha_plugin::contract::{self, Generate, Interface, Parse, Setting};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::catalog::{Catalog, Found};
use crate::files::destination::Destination;
use crate::files::reading::{Named, Reading};
use crate::files::source::Source;
use crate::report::console::{Console, say};
use crate::report::excerpt::Excerpt;
use crate::report::failure::Failure;
use options::Given;

/// How much of a file is shown to the problems that might recognise it.
const GLIMPSE: usize = 1 << 20;

/// A problem plugin, loaded into this process.
pub(crate) struct Problem<'c> {
    pub(crate) found: Found,
    pub(crate) interface: Interface,
    pub(crate) plugin: Plugin,
    catalog: &'c Catalog,
    threads: NonZeroU32,
    /// Who gave the answer, if not the plugin itself.
    answered_by: Option<String>,
}

/// What a problem has made of an input.
#[derive(Debug)]
pub(crate) struct Parsed {
    pub(crate) request: Vec<u8>,
    /// The other files that went into it.
    pub(crate) named: Vec<Named>,
}

impl Parsed {
    /// The request, unless `destination` is one of the files that the input named.
    pub(crate) fn spared_by(self, destination: &Destination) -> Result<Vec<u8>, Failure> {
        destination.spare(self.named.iter().map(|file| &file.source))?;
        Ok(self.request)
    }
}

impl<'c> Problem<'c> {
    /// Loads the problem that the command line names.
    pub(crate) fn of(matches: &ArgMatches, catalog: &'c Catalog) -> Result<Self, Failure> {
        let name: &String = matches.get_one("PROBLEM").expect("it is required");
        Self::named(name, catalog)
    }

    /// Loads the problem of that name. It will use one thread.
    pub(crate) fn named(name: &str, catalog: &'c Catalog) -> Result<Self, Failure> {
        let (found, interface) = catalog.problem(name)?;
        Ok(Self {
            plugin: found.load()?,
            found,
            interface,
            catalog,
            threads: NonZeroU32::MIN,
            answered_by: None,
        })
    }

    pub(crate) fn with_threads(self, threads: NonZeroU32) -> Self {
        Self { threads, ..self }
    }

    /// From now on, an answer that the plugin cannot use is `solver`'s fault.
    pub(crate) fn answered_by(&mut self, solver: &str) {
        self.answered_by = Some(solver.into());
    }

    pub(crate) fn name(&self) -> &str {
        self.found.description.problem.as_str()
    }

    pub(crate) fn console(&self) -> Console {
        Console::new(self.threads)
    }

    /// Does an operation, showing its warnings and progress.
    pub(crate) fn call(&self, operation: Operation, parts: &[&[u8]]) -> Result<Vec<u8>, Failure> {
        let reply = self.plugin.call(operation, parts, &self.console());
        reply.map_err(|error| self.failure(operation, &error))
    }

    /// Does an operation whose reply is a message of the contract.
    pub(crate) fn ask<M: Serialize + DeserializeOwned>(
        &self,
        operation: Operation,
        parts: &[&[u8]],
    ) -> Result<M, Failure> {
        let reply = self.call(operation, parts)?;
        contract::decode(&reply).map_err(|error| self.bad_reply(error))
    }

    /// Does an operation whose reply goes straight to `destination`.
    pub(crate) fn write(
        &self,
        operation: Operation,
        parts: &[&[u8]],
        destination: Destination,
    ) -> Result<(), Failure> {
        self.stream(operation, parts, &self.console(), destination)
    }

    /// Writes a random input to `destination`.
    pub(crate) fn generate(
        &self,
        Given { settings, files }: Given,
        seed: Option<u64>,
        destination: Destination,
    ) -> Result<(), Failure> {
        let (order, console) = (Self::order(settings, seed)?, self.console());
        let mut parts = vec![order.as_slice()];
        parts.extend(files.iter().map(|file| file.bytes.as_slice()));
        let reading = Reading::new(&console, None, &files);
        self.stream(Operation::GENERATE, &parts, &reading, destination)
    }

    fn stream(
        &self,
        operation: Operation,
        parts: &[&[u8]],
        observer: &dyn Observer,
        mut destination: Destination,
    ) -> Result<(), Failure> {
        let written = (self.plugin).stream(operation, parts, observer, &mut destination);
        match written {
            Ok(()) => destination.finish(),
            Err(CallError::Reply(error)) => Err(destination.failure(&error)),
            Err(error) => Err(self.failure(operation, &error)),
        }
    }

    /// The request that `input` makes.
    pub(crate) fn parse(
        &self,
        input: &Source,
        given: &Given,
        purpose: Purpose,
    ) -> Result<Parsed, Failure> {
        let settings = given.settings.clone();
        let how = encode(&Parse { purpose, settings })?;
        let mut parts = vec![how.as_slice(), &input.bytes];
        parts.extend(given.files.iter().map(|file| file.bytes.as_slice()));
        let console = self.console();
        let reading = Reading::new(&console, Some(input), &given.files);
        let reply = self.plugin.call(Operation::PARSE, &parts, &reading);
        let request = reply.map_err(|error| {
            let failure = self.failure(Operation::PARSE, &error);
            let CallError::Plugin {
                status: Status::BAD_INPUT,
                span,
                ..
            } = error
            else {
                return failure;
            };
            let blamed = span.and_then(|span| Some((reading.source(span.input)?, span)));
            let failure = match blamed {
                Some((source, span)) => failure.at(Excerpt::of(&source.name, &source.bytes, span)),
                None => failure,
            };
            self.with_owner_of(input, failure)
        })?;
        let named = reading.into_named();
        Ok(Parsed { request, named })
    }

    /// Adds a hint if `input` is another problem's file.
    fn with_owner_of(&self, input: &Source, failure: Failure) -> Failure {
        let start = &input.bytes[..input.bytes.len().min(GLIMPSE)];
        if self.ask(Operation::RECOGNISE, &[start]).unwrap_or(false) {
            return failure;
        }
        let owners = self.catalog.recognising(start).into_iter();
        owners.fold(failure, |failure, owner| {
            failure.hint(format_args!(
                "this looks like a {owner} file: try `grelha run {owner}`"
            ))
        })
    }

    /// The message that asks for a random input. A seed that has to be drawn is reported.
    pub(crate) fn order(settings: Vec<Setting>, seed: Option<u64>) -> Result<Vec<u8>, Failure> {
        let draw = || getrandom::u64().inspect(|seed| say(format_args!("seed: {seed}")));
        let seed = seed.map_or_else(draw, Ok);
        let seed = seed.map_err(|why| Failure::failed(format!("cannot draw a seed: {why}")))?;
        encode(&Generate { seed, settings })
    }

    /// What the user is told of `error`.
    pub(crate) fn failure(&self, operation: Operation, error: &CallError) -> Failure {
        let name = self.name();
        match error.status() {
            Some(Status::BAD_INPUT) => Failure::usage(error),
            Some(Status::UNSUPPORTED) => Failure::usage(format!("{name} {}", lack(operation))),
            Some(Status::PANICKED) => {
                Failure::failed(format!("the {name} plugin panicked: {error}"))
            }
            Some(Status::OUT_OF_MEMORY) | None => {
                Failure::failed("there is not enough memory for this job")
            }
            Some(_) => Failure::failed(match &self.answered_by {
                Some(solver) => format!("the answer from {solver} cannot be used: {error}"),
                None => format!("the {name} plugin failed: {error}"),
            }),
        }
    }

    /// The plugin replied, but not as the contract says.
    pub(crate) fn bad_reply(&self, why: impl std::fmt::Display) -> Failure {
        Failure::failed(format!(
            "the {} plugin gave a bad reply: {why}",
            self.name()
        ))
    }
}

/// The bytes of a message of the contract.
pub(crate) fn encode(message: &impl Serialize) -> Result<Vec<u8>, Failure> {
    contract::encode(message).map_err(Failure::failed)
}

fn lack(operation: Operation) -> &'static str {
    match operation {
        Operation::WRITE_JSON => "has no JSON",
        Operation::DRAW_TEXT | Operation::DRAW_SCENE => "has no such picture",
        Operation::GENERATE | Operation::SAMPLE => "cannot generate inputs",
        Operation::CONVERSE => "has no dialogue",
        Operation::TEMPLATE => "has no template in that language",
        _ => "does not support that",
    }
}
