//! Asks the questions that a problem declares, on stderr, and reads the replies from stdin.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use grelha_plugin::abi::Operation;
use grelha_plugin::dialogue::Step;

use crate::files::destination::Destination;
use crate::files::source::Source;
use crate::problem::options;
use crate::problem::{Problem, encode};
use crate::report::console::{harmless, say};
use crate::report::failure::Failure;

/// What the command line says of an input that a dialogue generates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Random<'a> {
    pub(crate) seed: Option<u64>,
    /// Where to keep it.
    pub(crate) save: Option<&'a Path>,
}

/// Leads the dialogue, and gives the input. `output` is asked for only if it is not yet known.
pub(crate) fn lead(
    problem: &Problem<'_>,
    random: Random<'_>,
    output: &mut Option<PathBuf>,
) -> Result<Source, Failure> {
    // Opened first, so that nobody answers the questions in vain.
    let saved = random
        .save
        .map(|path| Destination::open(Some(path)))
        .transpose()?;
    let mut replies: Vec<u64> = Vec::new();
    let mut input = None;
    loop {
        let reply = match problem.ask(Operation::CONVERSE, &[&encode(&replies)?])? {
            Step::Choose { prompt, choices } => {
                say(prompt);
                for (number, choice) in (1..).zip(&choices) {
                    say(format_args!("  {number}. {choice}"));
                }
                ask("Your choice", |reply| choose(reply, &choices))?
            }
            Step::Whole { prompt, min, max } => {
                ask(&prompt, |reply| options::whole(reply, min, max))?
            }
            Step::InputFile(prompt) => {
                input = Some(ask(&prompt, read)?);
                0
            }
            Step::OutputFile(prompt) => {
                if output.is_none() {
                    let prompt = format!("{prompt} (empty for the screen)");
                    *output = ask(&prompt, |reply| writable(reply, input.as_ref()))?;
                }
                0
            }
            Step::Read => {
                if random != Random::default() {
                    say("warning: --seed and --save are for a random input, and were not used");
                }
                return input.ok_or_else(|| problem.bad_reply("it asked for no file"));
            }
            Step::Generate(settings) => {
                let order = Problem::order(settings, random.seed)?;
                let bytes = problem.call(Operation::GENERATE, &[&order])?;
                saved.map(|file| file.put(&bytes)).transpose()?;
                let mut input = Source::made("the generated input", bytes);
                // With its path, the answer cannot replace it.
                input.path = random.save.map(Path::to_owned);
                return Ok(input);
            }
            _ => return Err(problem.bad_reply("it asked a question of an unknown kind")),
        };
        replies.push(reply);
    }
}

/// Asks until `accept` takes the reply.
fn ask<T>(prompt: &str, accept: impl Fn(&str) -> Result<T, String>) -> Result<T, Failure> {
    let colon = if prompt.ends_with(['?', ':']) {
        ""
    } else {
        ":"
    };
    loop {
        _ = write!(io::stderr(), "{}{colon} ", harmless(prompt));
        let mut reply = String::new();
        match io::stdin().read_line(&mut reply) {
            Ok(0) => {
                say("");
                return Err(Failure::usage("the input ended before the dialogue did"));
            }
            Ok(_) => match accept(reply.trim()) {
                Ok(accepted) => return Ok(accepted),
                Err(why) => say(why),
            },
            Err(error) if error.kind() == io::ErrorKind::InvalidData => say("that is not UTF-8"),
            Err(error) => return Err(Failure::usage(format!("cannot read stdin: {error}"))),
        }
    }
}

/// A choice by its number, or by the start of a word that only it has.
fn choose(reply: &str, choices: &[String]) -> Result<u64, String> {
    let typed = reply.to_lowercase();
    let mut named = (0..).zip(choices).filter(|(_, choice)| {
        let choice = choice.to_lowercase();
        choice == typed || choice.split(' ').any(|word| word.starts_with(&typed))
    });
    match (
        options::whole(reply, 1, choices.len() as u64),
        named.next(),
        named.next(),
    ) {
        (Ok(number), ..) => Ok(number - 1),
        (_, Some((index, _)), None) => Ok(index),
        (Err(why), ..) => Err(why),
    }
}

fn read(reply: &str) -> Result<Source, String> {
    let path = path(reply).ok_or("expected the name of a file")?;
    Source::read(Some(&path)).map_err(|failure| failure.to_string())
}

fn writable(reply: &str, input: Option<&Source>) -> Result<Option<PathBuf>, String> {
    let path = path(reply);
    // Opening a pipe just to try it would end its reader.
    if path
        .as_ref()
        .is_some_and(|path| path.is_file() || path.is_dir() || !path.exists())
    {
        let tried = Destination::open(path.as_deref()).and_then(|file| file.spare(input));
        tried.map_err(|failure| failure.to_string())?;
    }
    Ok(path)
}

/// A path as people type one, or drop one on a terminal: perhaps in quotes, perhaps from `~`.
fn path(reply: &str) -> Option<PathBuf> {
    let unquoted = |quote| reply.strip_prefix(quote)?.strip_suffix(quote);
    let name = unquoted('\'').or(unquoted('"')).unwrap_or(reply);
    let at_home = name.strip_prefix("~/").zip(dirs::home_dir());
    let path = at_home.map_or(name.into(), |(rest, home)| home.join(rest));
    (!matches!(name, "" | "-")).then_some(path)
}
