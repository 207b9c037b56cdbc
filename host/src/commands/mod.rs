//! The command line, which is read twice: once for the problem that it names and where to look
//! for it, and again with that problem's options as real flags.

mod arguments;
mod check;
mod contest;
mod generate;
mod grade;
mod list;
mod new;
mod race;
mod run;
mod show;

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use clap::{ArgAction, Command, value_parser};

use crate::catalog::Catalog;
use crate::problem::options;
use crate::report::console::harmless;
use crate::report::failure::Failure;
use arguments::Subcommand;

const SUBCOMMANDS: &[Subcommand] = &[
    run::SUBCOMMAND,
    show::SUBCOMMAND,
    generate::SUBCOMMAND,
    race::SUBCOMMAND,
    grade::SUBCOMMAND,
    check::SUBCOMMAND,
    new::SUBCOMMAND,
    list::SUBCOMMAND,
];

/// Does what `arguments` say.
pub(crate) fn execute(arguments: Vec<OsString>) -> Result<(), Failure> {
    let mut command = command();
    let first_pass = FirstPass::over(&arguments, &command);
    let catalog = Catalog::new(first_pass.plugin_dirs)?;
    if let [verb, problem, ..] = first_pass.words.as_slice()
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
    let verb = named(verb).expect("it is in the list");
    (verb.execute)(matches, &catalog)
}

fn named(name: &str) -> Option<&'static Subcommand> {
    SUBCOMMANDS
        .iter()
        .find(|verb| (verb.command)().get_name() == name)
}

fn command() -> Command {
    let plugin_dir = arguments::option("plugin-dir", "FOLDER", "Look for plugins here first")
        .value_parser(value_parser!(PathBuf))
        .action(ArgAction::Append)
        .global(true);
    let subcommands = SUBCOMMANDS.iter().map(|verb| {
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
struct FirstPass {
    plugin_dirs: Vec<PathBuf>,
    /// The arguments that are not options: the verb, then the problem.
    words: Vec<String>,
}

impl FirstPass {
    fn over(arguments: &[OsString], command: &Command) -> Self {
        let mut first_pass = Self::default();
        let mut arguments = arguments.iter().skip(1);
        while let Some(argument) = arguments.next() {
            let text = argument.to_string_lossy();
            if let Some(folder) = argument.as_bytes().strip_prefix(b"--plugin-dir=") {
                first_pass
                    .plugin_dirs
                    .push(OsStr::from_bytes(folder).into());
            } else if text == "--plugin-dir" {
                first_pass
                    .plugin_dirs
                    .extend(arguments.next().map(PathBuf::from));
            } else if text == "--" {
                let rest = arguments.by_ref().map(|word| word.to_string_lossy().into());
                first_pass.words.extend(rest);
            } else if !text.starts_with('-') || text == "-" {
                first_pass.words.push(text.into());
            } else if first_pass.takes_value(&text, command) {
                arguments.next();
            }
        }
        first_pass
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

#[cfg(test)]
mod tests {
    use grelha_plugin::contract::RESERVED_OPTIONS;

    use super::*;

    #[test]
    fn no_problem_can_declare_an_argument_of_the_host() {
        command().debug_assert();
        for verb in SUBCOMMANDS.iter().filter(|verb| verb.options.is_some()) {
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
        let first_pass = FirstPass::over(&arguments, &command());
        assert_eq!(first_pass.words, ["run", "life", "f"]);
        assert_eq!(first_pass.plugin_dirs, ["a", "b"].map(PathBuf::from));
    }
}
