//! The command line of `grelha race`.

use std::ffi::OsString;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::child::{Limits, Memory};
use crate::cli;

pub(super) fn command() -> Command {
    let option = |name: &'static str, value: &'static str, help: &'static str| {
        Arg::new(name).long(name).value_name(value).help(help)
    };
    let inputs = Arg::new("INPUT")
        .value_name("FILE|FOLDER")
        .value_parser(value_parser!(PathBuf))
        .action(ArgAction::Append)
        .help("The inputs; in a folder, NAME.out is the answer to NAME.in");
    Command::new("race")
        .about("Find out which solvers are right, and which is fastest")
        .args([cli::problem(), inputs])
        .args([
            option("solver", "NAME|PATH", "Enter a solver, or a folder of them [default: every one found]")
                .value_parser(value_parser!(PathBuf))
                .action(ArgAction::Append),
            option("program", "COMMAND", "Enter a program that reads the input and prints the answer")
                .value_parser(value_parser!(OsString))
                .action(ArgAction::Append),
            option("random", "N", "Race on N generated inputs: small ones, unless options of `gen` are given")
                .value_parser(value_parser!(u32).range(1..)),
            option("seed", "N", "The seed of the first generated input [default: 0]")
                .value_parser(value_parser!(u64))
                .allow_negative_numbers(true)
                .requires("random"),
            option("repeat", "N", "Runs on each input [default: 5, or fewer if they are slow]")
                .value_parser(value_parser!(u32).range(1..=10_000)),
            option("save", "FOLDER", "Keep here the generated inputs that a solver fails on [default: a temporary folder]")
                .value_parser(value_parser!(PathBuf)),
        ])
        .args(limits())
        .args([cli::threads().help("The most threads for each solver [default: 1]"), cli::json()])
}

/// `--timeout` and `--memory`.
pub(crate) fn limits() -> [Arg; 2] {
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
pub(crate) fn limits_of(matches: &ArgMatches) -> Limits {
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
