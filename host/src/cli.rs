//! The command line, which is read twice: once for the problem that it names and where to look
//! for it, and again with that problem's options as real flags.

use std::ffi::{OsStr, OsString};
use std::num::NonZeroU32;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use grelha_plugin::contract::{Declaration, Interface};

use crate::catalog::Catalog;
use crate::console::harmless;
use crate::failure::Failure;
use crate::{check, options, race, scaffold, verbs};

/// A subcommand.
///
/// The host's arguments have capitals for ids, or a reserved name, so that no option of a problem
/// can clash with one.
pub(crate) struct Verb {
    /// Its own arguments.
    pub(crate) command: fn() -> Command,
    /// Which of its problem's options it takes, if its first argument is [`problem`].
    pub(crate) options: Option<fn(&Interface) -> Vec<Declaration>>,
    pub(crate) execute: fn(&ArgMatches, &Catalog) -> Result<(), Failure>,
}

const VERBS: &[Verb] = &[
    verbs::run::VERB,
    verbs::show::VERB,
    verbs::generate::VERB,
    race::VERB,
    check::VERB,
    scaffold::VERB,
    verbs::list::VERB,
];

/// Does what `arguments` say.
pub(crate) fn execute(arguments: Vec<OsString>) -> Result<(), Failure> {
    let mut command = command();
    let glance = Glance::at(&arguments, &command);
    let catalog = Catalog::new(glance.plugin_dirs)?;
    if let [verb, problem, ..] = glance.words.as_slice()
        && let Some(options) = named(verb).and_then(|verb| verb.options)
    {
        let (_, interface) = catalog.problem(problem)?;
        command = command.mut_subcommand(verb, |command| {
            let heading = format!("Options of {problem}");
            let flags = options(&interface).into_iter();
            command
                .before_help(format!("{problem}: {}", harmless(&interface.summary)))
                .after_help(None::<&str>)
                .args(flags.map(|option| options::flag(&option).help_heading(&heading)))
        });
    }
    let matches = command.get_matches_from(arguments);
    let (verb, matches) = matches.subcommand().expect("a subcommand is required");
    let verb = named(verb).expect("every subcommand is a verb");
    (verb.execute)(matches, &catalog)
}

fn named(name: &str) -> Option<&'static Verb> {
    VERBS
        .iter()
        .find(|verb| (verb.command)().get_name() == name)
}

fn command() -> Command {
    let plugin_dir = Arg::new("plugin-dir")
        .long("plugin-dir")
        .value_name("FOLDER")
        .value_parser(value_parser!(PathBuf))
        .action(ArgAction::Append)
        .global(true)
        .help("Look for plugins here first");
    let subcommands = VERBS.iter().map(|verb| {
        let command = (verb.command)();
        let name = command.get_name().to_owned();
        match verb.options {
            Some(_) => command.after_help(format!(
                "`grelha list` names the problems, and `grelha {name} PROBLEM --help` adds the options of one."
            )),
            None => command,
        }
    });
    Command::new("grelha")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .arg(plugin_dir)
        .subcommands(subcommands)
}

/// What must be known before the command line can be parsed.
#[derive(Debug, Default, PartialEq)]
struct Glance {
    plugin_dirs: Vec<PathBuf>,
    /// The arguments that are not options: the verb, then the problem.
    words: Vec<String>,
}

impl Glance {
    fn at(arguments: &[OsString], command: &Command) -> Self {
        let mut glance = Self::default();
        let mut arguments = arguments.iter().skip(1);
        while let Some(argument) = arguments.next() {
            let text = argument.to_string_lossy();
            if let Some(folder) = argument.as_bytes().strip_prefix(b"--plugin-dir=") {
                glance.plugin_dirs.push(OsStr::from_bytes(folder).into());
            } else if text == "--plugin-dir" {
                glance
                    .plugin_dirs
                    .extend(arguments.next().map(PathBuf::from));
            } else if text == "--" {
                let rest = arguments.by_ref().map(|word| word.to_string_lossy().into());
                glance.words.extend(rest);
            } else if !text.starts_with('-') || text == "-" {
                glance.words.push(text.into());
            } else if glance.takes_value(&text, command) {
                arguments.next();
            }
        }
        glance
    }

    /// Whether `flag` is one of the host's that takes the next argument as its value.
    fn takes_value(&self, flag: &str, command: &Command) -> bool {
        let verb = self
            .words
            .first()
            .and_then(|verb| command.find_subcommand(verb));
        verb.into_iter()
            .flat_map(Command::get_arguments)
            .any(|known| {
                let long = known.get_long().map(|long| format!("--{long}"));
                let short = known.get_short().map(|short| format!("-{short}"));
                known.get_action().takes_values() && [long, short].contains(&Some(flag.into()))
            })
    }
}

/// `PROBLEM`.
pub(crate) fn problem() -> Arg {
    Arg::new("PROBLEM")
        .required(true)
        .help("The problem's name")
}

/// `[FILE]`.
pub(crate) fn file() -> Arg {
    Arg::new("FILE")
        .value_parser(value_parser!(PathBuf))
        .help("The input; stdin if it is `-` or left out")
}

/// `-o FILE`.
pub(crate) fn output(help: &'static str) -> Arg {
    Arg::new("output")
        .short('o')
        .long("output")
        .value_name("FILE")
        .value_parser(value_parser!(PathBuf))
        .help(help)
}

/// `--json`.
pub(crate) fn json() -> Arg {
    switch("json", "Write JSON")
}

/// A flag with no value.
pub(crate) fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .action(ArgAction::SetTrue)
        .help(help)
}

/// `--threads N`.
pub(crate) fn threads() -> Arg {
    Arg::new("threads")
        .long("threads")
        .value_name("N")
        .value_parser(value_parser!(u32).range(1..=1024))
        .help("The most threads to use [default: one a core]")
}

/// What [`threads`] was given, or else the number of cores.
pub(crate) fn threads_of(matches: &ArgMatches) -> NonZeroU32 {
    let cores = || std::thread::available_parallelism().ok()?.try_into().ok();
    let given = matches
        .get_one("threads")
        .copied()
        .and_then(NonZeroU32::new);
    given.or_else(cores).unwrap_or(NonZeroU32::MIN)
}

#[cfg(test)]
mod tests {
    use grelha_plugin::contract::RESERVED_OPTIONS;

    use super::*;

    #[test]
    fn no_problem_can_declare_an_argument_of_the_host() {
        command().debug_assert();
        for verb in VERBS.iter().filter(|verb| verb.options.is_some()) {
            for argument in (verb.command)().get_arguments() {
                let id = argument.get_id().as_str();
                for name in argument.get_long().into_iter().chain([id]) {
                    let has_capital = name.contains(char::is_uppercase);
                    assert!(has_capital || RESERVED_OPTIONS.contains(&name), "{name}");
                }
            }
        }
    }

    #[test]
    fn the_problem_is_found_among_options() {
        let line =
            "grelha --plugin-dir a run -o out --json --solver=s life --wrap --plugin-dir=b f";
        let arguments: Vec<_> = line.split(' ').map(OsString::from).collect();
        let glance = Glance::at(&arguments, &command());
        assert_eq!(glance.words, ["run", "life", "f"]);
        assert_eq!(glance.plugin_dirs, ["a", "b"].map(PathBuf::from));
    }
}
