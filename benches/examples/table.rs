//! Prints the tables of ratios, as Markdown.

use std::process::ExitCode;

use clap::Parser;
use grelha_benches::{Clock, Plan, REPORTS, Scale};

/// Races grelha against the baselines and peers, and prints the ratios as Markdown.
///
/// Set GRELHA_MAPS to a folder of Moving AI maps and scenarios to include those.
#[derive(Parser)]
struct Arguments {
    /// Measure only the rows whose names hold all these words, such as `main/ pair/0.7`
    filter: Vec<String>,
    /// Time by this thread's CPU time, for a busy machine
    #[arg(long)]
    cpu_time: bool,
    /// Race only the baseline
    #[arg(long)]
    no_peers: bool,
    /// Use small workloads, to check the answers quickly
    #[arg(long)]
    small: bool,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let plan = Plan {
        filter: arguments.filter,
        clock: if arguments.cpu_time {
            Clock::Cpu
        } else {
            Clock::Wall
        },
        scale: if arguments.small {
            Scale::Small
        } else {
            Scale::Full
        },
        peers: !arguments.no_peers,
    };
    let mut is_blank = true;
    for table in REPORTS.iter().flat_map(|report| report(&plan)) {
        let text = table.to_string();
        is_blank &= text.is_empty();
        print!("{text}");
    }
    if is_blank {
        eprintln!("error: no row's name holds all of {:?}", plan.filter);
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}
