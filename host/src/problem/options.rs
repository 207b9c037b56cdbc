//! A problem's declared options as real flags, and back as the settings that it is sent.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use grelha_core::{Cell, Col, Row};
use grelha_plugin::contract::{Declaration, Kind, Setting, Value};

use crate::files::source::Source;
use crate::report::console::harmless;
use crate::report::failure::Failure;

/// The flag that stands for `option`.
pub(crate) fn flag(option: &Declaration) -> Arg {
    let help = harmless(&option.help);
    let flag = Arg::new(&option.name).long(&option.name).help(&help);
    let valued = flag.clone().value_name(harmless(&option.placeholder));
    // The plugin applies the default, and may want to know that none was given.
    let with_default = |default: &dyn std::fmt::Display| {
        let flag = valued.clone().allow_negative_numbers(true);
        flag.help(format!("{help} [default: {default}]"))
    };
    match option.kind {
        Kind::Flag => flag.action(ArgAction::SetTrue),
        Kind::Whole { min, max, default } => with_default(&default)
            .value_parser(move |text: &str| whole(text, min, max).map(Value::Whole)),
        Kind::Real { min, max, default } => {
            with_default(&default).value_parser(move |text: &str| real(text, min, max))
        }
        Kind::Choice(ref words) => with_default(&words[0])
            .value_parser(PossibleValuesParser::new(words.clone()).map(Value::Choice)),
        Kind::File => valued.value_parser(value_parser!(PathBuf)),
        Kind::Cell => valued.allow_hyphen_values(true).value_parser(cell),
        Kind::Pair => valued.allow_hyphen_values(true).value_parser(pair),
        Kind::Signed { min, max } => valued
            .allow_negative_numbers(true)
            .value_parser(value_parser!(i64).range(min..=max).map(Value::Signed)),
        // A plugin that declares any other kind does not load.
        _ => valued,
    }
}

/// `text` as a whole number from `min` to `max`, or what was expected.
pub(crate) fn whole(text: &str, min: u64, max: u64) -> Result<u64, String> {
    let number = text.trim().parse().ok();
    let number = number.filter(|number| (min..=max).contains(number));
    number.ok_or_else(|| format!("expected a whole number from {min} to {max}"))
}

fn real(text: &str, min: f64, max: f64) -> Result<Value, String> {
    match text.trim().parse() {
        Ok(number) if (min..=max).contains(&number) => Ok(Value::Real(number)),
        _ => Err(format!("expected a number from {min} to {max}")),
    }
}

fn cell(text: &str) -> Result<Value, &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    text.split_once(',')
        .and_then(|(row, col)| Some(Cell::new(Row(number(row)?), Col(number(col)?))))
        .map(Value::Cell)
        .ok_or("expected a row and a column, counted from 0, as in 3,12")
}

fn pair(text: &str) -> Result<Value, &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|it: &f64| it.is_finite());
    text.split_once(',')
        .and_then(|(a, b)| Some(Value::Pair([number(a)?, number(b)?])))
        .ok_or("expected two numbers with a comma between them, as in 3,12")
}

/// The options that the user gave.
#[derive(Debug, Default)]
pub(crate) struct Given {
    pub(crate) settings: Vec<Setting>,
    /// One for each setting that is a file, in order.
    pub(crate) files: Vec<Source>,
}

impl Given {
    /// Collects those of `declared` that are in `matches`, and reads their files.
    pub(crate) fn read(declared: &[Declaration], matches: &ArgMatches) -> Result<Self, Failure> {
        let mut given = Self::default();
        for Declaration { name, kind, .. } in declared {
            let value = match kind {
                Kind::Flag => matches.get_flag(name).then_some(Value::Flag),
                Kind::File => match matches.get_one::<PathBuf>(name) {
                    Some(path) => {
                        given.files.push(Source::read(Some(path))?);
                        Some(Value::File)
                    }
                    None => None,
                },
                _ => matches.get_one(name).cloned(),
            };
            let name = name.clone();
            given
                .settings
                .extend(value.map(|value| Setting { name, value }));
        }
        Ok(given)
    }
}
