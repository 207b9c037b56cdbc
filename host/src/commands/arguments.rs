//! The arguments that several commands take.

use std::io::{self, IsTerminal};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use grelha_plugin::contract::{Declaration, Interface};

use crate::catalog::Catalog;
use crate::files::source::Source;
use crate::isolate::{Limits, Memory};
use crate::report::console::say;
use crate::report::failure::Failure;

/// A subcommand.
///
/// The host's arguments have capitals for ids, or a reserved name, so that no option of a problem
/// can clash with one.
pub(super) struct Subcommand {
    /// Its own arguments.
    pub(super) command: fn() -> Command,
    /// Which of its problem's options it takes, if its first argument is [`problem`].
    pub(super) options: Option<fn(&Interface) -> Vec<Declaration>>,
    pub(super) execute: fn(&ArgMatches, &Catalog) -> Result<(), Failure>,
}

/// `PROBLEM`.
pub(super) fn problem() -> Arg {
    Arg::new("PROBLEM")
        .required(true)
        .help("The problem's name")
}

/// `[FILE]`.
pub(super) fn file() -> Arg {
    Arg::new("FILE")
        .value_parser(value_parser!(PathBuf))
        .help("The input; stdin if it is `-` or left out")
}

/// Reads what [`file`] names.
pub(super) fn read_input(matches: &ArgMatches) -> Result<Source, Failure> {
    let file = matches.get_one("FILE").map(PathBuf::as_path);
    if file.is_none() && io::stdin().is_terminal() {
        say("Type the input, then Ctrl-D.");
    }
    Source::read(file)
}

/// `-o FILE`.
pub(super) fn output(help: &'static str) -> Arg {
    option("output", "FILE", help)
        .short('o')
        .value_parser(value_parser!(PathBuf))
}

/// `--json`.
pub(super) fn json() -> Arg {
    switch("json", "Write JSON")
}

/// A flag with no value.
pub(super) fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .action(ArgAction::SetTrue)
        .help(help)
}

/// `--NAME VALUE`.
pub(super) fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

/// `--threads N`.
pub(super) fn threads() -> Arg {
    option(
        "threads",
        "N",
        "The most threads to use [default: one a core]",
    )
    .value_parser(value_parser!(u32).range(1..=1024))
}

/// What [`threads`] was given, or else the number of cores.
pub(super) fn threads_of(matches: &ArgMatches) -> NonZeroU32 {
    count(matches, "threads").unwrap_or_else(cores)
}

pub(super) fn cores() -> NonZeroU32 {
    let cores = std::thread::available_parallelism().ok();
    let cores = cores.and_then(|cores| cores.try_into().ok());
    cores.unwrap_or(NonZeroU32::MIN)
}

/// `--timeout` and `--memory`.
pub(super) fn limits() -> [Arg; 2] {
    let Limits { time, memory, .. } = Limits::USUAL;
    let timeout = Arg::new("timeout")
        .long("timeout")
        .value_name("SECONDS")
        .value_parser(seconds)
        .help(format!(
            "The most time for one run [default: {}]",
            time.as_secs()
        ));
    let memory = Arg::new("memory")
        .long("memory")
        .value_name("SIZE")
        .value_parser(str::parse::<Memory>)
        .help(format!(
            "The most resident memory for one run, such as 256M [default: {memory}]"
        ));
    [timeout, memory].map(|limit| limit.allow_negative_numbers(true))
}

/// What [`limits`] were given, for one thread.
pub(super) fn limits_of(matches: &ArgMatches) -> Limits {
    let usual = Limits::USUAL;
    Limits {
        time: matches.get_one("timeout").copied().unwrap_or(usual.time),
        memory: matches.get_one("memory").copied().unwrap_or(usual.memory),
        ..usual
    }
}

/// What was given for an option that counts from 1.
pub(super) fn count(matches: &ArgMatches, name: &str) -> Option<NonZeroU32> {
    matches.get_one(name).copied().and_then(NonZeroU32::new)
}

/// All that was given for an argument that may be repeated.
pub(super) fn all<'a, T: Clone + Send + Sync + 'static>(
    matches: &'a ArgMatches,
    name: &str,
) -> Vec<&'a T> {
    matches.get_many(name).into_iter().flatten().collect()
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text
        .trim()
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("expected a number of seconds above 0")
}
