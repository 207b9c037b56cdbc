//! `grelha list`: each plugin in use, and where it comes from.

use std::collections::BTreeSet;
use std::fmt::Write;

use clap::{ArgMatches, Command};
use serde_json::json;

use super::arguments::{self, Subcommand};
use crate::catalog::{Catalog, Found};
use crate::files::destination::Destination;
use crate::report::console::{harmless, say};
use crate::report::failure::Failure;

pub(super) const SUBCOMMAND: Subcommand = Subcommand {
    command: || {
        Command::new("list")
            .about("List the problems and solvers")
            .arg(arguments::json())
    },
    options: None,
    execute,
};

fn execute(matches: &ArgMatches, catalog: &Catalog) -> Result<(), Failure> {
    let mut plugins = catalog.problems();
    let all = catalog.all().into_iter();
    let solved: BTreeSet<_> = all.map(|found| found.description.problem).collect();
    plugins.extend(solved.iter().flat_map(|problem| catalog.solvers(problem)));
    let unusable: Vec<_> = (catalog.unusable().into_iter())
        .map(|(file, why)| (file.display().to_string(), why))
        .collect();
    let listing = if matches.get_flag("json") {
        as_json(&plugins, &unusable)
    } else {
        for (file, why) in unusable {
            say(format_args!("warning: cannot use {file}: {why}"));
        }
        as_table(&plugins)
    };
    Destination::stdout()?.put(listing.as_bytes())
}

fn kind(plugin: &Found) -> &'static str {
    if plugin.is_problem() {
        "problem"
    } else {
        "solver"
    }
}

fn as_table(plugins: &[Found]) -> String {
    let heading = ["NAME", "KIND", "PROBLEM", "VERSION", "FILE"].map(String::from);
    let rows = plugins.iter().map(|plugin| {
        let (it, file) = (&plugin.description, plugin.origin.to_string());
        [&it.name, kind(plugin), &it.problem, &it.version, &file].map(harmless)
    });
    let rows: Vec<_> = [heading].into_iter().chain(rows).collect();
    // One absurd name should not push every row off the screen.
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count().min(32))
            .max()
    };
    let widths = [0, 1, 2, 3].map(|column| width(column).unwrap_or(0));
    let mut table = String::new();
    for [cells @ .., file] in &rows {
        for (cell, width) in cells.iter().zip(widths) {
            _ = write!(table, "{cell:width$}  ");
        }
        _ = writeln!(table, "{file}");
    }
    table
}

fn as_json(plugins: &[Found], unusable: &[(String, String)]) -> String {
    let plugins = plugins.iter().map(|plugin| {
        let it = &plugin.description;
        json!({
            "name": harmless(&it.name),
            "kind": kind(plugin),
            "problem": it.problem,
            "version": harmless(&it.version),
            "wire_version": it.wire_version,
            "summary": it.interface.as_ref().map(|interface| harmless(&interface.summary)),
            "file": plugin.origin.path().map(|path| harmless(&path.to_string_lossy())),
        })
    });
    let unusable = unusable
        .iter()
        .map(|(file, why)| json!({"file": harmless(file), "reason": harmless(why)}));
    let (plugins, unusable): (Vec<_>, Vec<_>) = (plugins.collect(), unusable.collect());
    format!("{:#}\n", json!({"plugins": plugins, "unusable": unusable}))
}
