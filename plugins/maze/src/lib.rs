//! The `maze` problem: shortest routes on Moving AI maps and micromouse mazes.

mod generate;
mod judge;
pub mod movingai;
mod parse;
mod report;
mod scene;
mod solve;
#[cfg(test)]
mod tests;
mod trials;

use grelha_core::mazes::{Answer, Mazes, Request};
use grelha_micromouse::{FROM, TO};
use grelha_plugin::__private::headers;
use grelha_plugin::options::{Declare, File};
use grelha_plugin::scene::Scene;
use grelha_plugin::{
    Input, Job, Language, Options, Output, ProblemPlugin, Result, Template, Trial, Verdict,
    export_problem,
};

/// The most cells in a map or a maze.
const MAX_CELLS: usize = grelha_movingai::MAX_CELLS;

struct Plugin;

export_problem!(Plugin, grelha_maze_entry);

impl ProblemPlugin for Plugin {
    type Problem = Mazes;

    const SUMMARY: &'static str = "Shortest routes on Moving AI maps and micromouse mazes";
    const RUN_OPTIONS: &'static [&'static dyn Declare] = &[&FROM, &TO, &parse::SCEN];
    const GEN_OPTIONS: &'static [&'static dyn Declare] = &[
        &generate::ROWS,
        &generate::COLS,
        &generate::BRAID,
        &generate::STYLE,
    ];
    const TEMPLATES: &[Template] = &[
        Template::new(
            Language::Rust,
            "src/lib.rs",
            include_str!("../template/lib.rs"),
        ),
        Template::new(
            Language::C,
            "solver.c",
            include_str!("../template/solver.c"),
        ),
        Template::new(Language::C, "test.c", include_str!("../template/test.c")),
        headers::ABI,
        headers::WIRE,
        headers::MAZE,
    ];

    fn parse<'a>(input: Input<'a>, options: &Options<'a>, job: &'a Job) -> Result<Request<'a>> {
        parse::request(input, options, job)
    }

    fn solve<'a>(request: Request<'a>, job: &'a Job) -> Result<Answer<'a>> {
        solve::answer(request, job)
    }

    fn write_text(
        request: &Request<'_>,
        answer: &Answer<'_>,
        out: &mut Output<'_>,
        _: &Job,
    ) -> Result<()> {
        report::text(report::Solved::new(request, answer)?, out)
    }

    fn write_json(
        request: &Request<'_>,
        answer: &Answer<'_>,
        out: &mut Output<'_>,
        _: &Job,
    ) -> Result<()> {
        report::json(&request.ground, report::Solved::new(request, answer)?, out)
    }

    fn draw_scene(request: &Request<'_>, answer: &Answer<'_>, _: &Job) -> Result<Scene> {
        scene::draw(&request.ground, report::Solved::new(request, answer)?)
    }

    fn generate(options: &Options<'_>, seed: u64, out: &mut Output<'_>, _: &Job) -> Result<()> {
        generate::maze(options, seed, out)
    }

    fn sample(seed: u64, out: &mut Output<'_>, _: &Job) -> Result<()> {
        generate::sample(seed, out)
    }

    fn trial(seed: u64, _: &Job) -> Result<Trial> {
        trials::trial(seed)
    }

    fn judge_text(
        request: &Request<'_>,
        reference: &Answer<'_>,
        printed: Input<'_>,
        _: &Job,
    ) -> Result<Verdict> {
        judge::text(
            &request.ground,
            report::Solved::new(request, reference)?,
            printed,
        )
    }

    fn option_of(input: Input<'_>) -> Option<&'static File> {
        parse::is_scenario(input).then_some(&parse::SCEN)
    }

    fn recognise(start: Input<'_>) -> bool {
        parse::recognise(start)
    }
}
