//! The `route` problem: cheapest routes with diagonals and costs, on the maps that people have.

mod generate;
mod judge;
mod map;
mod options;
mod read;
mod report;
mod request;
mod scene;
mod solve;
mod solved;
#[cfg(test)]
mod tests;
mod units;

use grelha_core::route::{Answer, Request, Routes};
use grelha_movingai::Format;
use grelha_plugin::__private::headers;
use grelha_plugin::options::{Declare, File};
use grelha_plugin::scene::Scene;
use grelha_plugin::{
    Input, Job, Language, Options, Output, ProblemPlugin, Result, Template, Trial, Verdict,
    export_problem,
};

use solved::Solved;

struct Plugin;

export_problem!(Plugin, grelha_route_entry);

impl ProblemPlugin for Plugin {
    type Problem = Routes;

    const SUMMARY: &str =
        "Cheapest routes with diagonals and costs, on grids, pictures and ROS maps";
    const RUN_OPTIONS: &[&dyn Declare] = options::ALL;
    const GEN_OPTIONS: &[&dyn Declare] = generate::OPTIONS;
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
        headers::ROUTE,
    ];

    fn parse<'a>(input: Input<'a>, options: &Options<'a>, job: &'a Job) -> Result<Request<'a>> {
        request::parse(input, options, job)
    }

    fn solve<'a>(request: Request<'a>, job: &'a Job) -> Result<Answer<'a>> {
        solve::answer(request, job)
    }

    fn write_text(
        request: &Request<'_>,
        answer: &Answer<'_>,
        out: &mut Output<'_>,
        job: &Job,
    ) -> Result<()> {
        report::text(request, &Solved::new(request, answer)?, out, job)
    }

    fn write_json(
        request: &Request<'_>,
        answer: &Answer<'_>,
        out: &mut Output<'_>,
        job: &Job,
    ) -> Result<()> {
        report::json(request, &Solved::new(request, answer)?, out, job)
    }

    fn draw_scene(request: &Request<'_>, answer: &Answer<'_>, job: &Job) -> Result<Scene> {
        scene::draw(request, Solved::new(request, answer)?, job)
    }

    fn generate(options: &Options<'_>, seed: u64, out: &mut Output<'_>, job: &Job) -> Result<()> {
        generate::to_order(options, seed, out, job)
    }

    fn sample(seed: u64, out: &mut Output<'_>, _: &Job) -> Result<()> {
        generate::sample(seed, out)
    }

    fn trial(seed: u64, _: &Job) -> Result<Trial> {
        generate::trial(seed)
    }

    fn judge(
        request: &Request<'_>,
        reference: &Answer<'_>,
        answer: &Answer<'_>,
        _: &Job,
    ) -> Result<Verdict> {
        judge::answer(request, &Solved::new(request, reference)?, answer)
    }

    fn judge_text(
        request: &Request<'_>,
        reference: &Answer<'_>,
        printed: Input<'_>,
        _: &Job,
    ) -> Result<Verdict> {
        judge::printed(request, &Solved::new(request, reference)?, printed)
    }

    fn option_of(input: Input<'_>) -> Option<&'static File> {
        let format = read::File::open(input).ok()?.format;
        (format == read::Format::MovingAi(Format::Scenario)).then_some(&options::SCEN)
    }

    fn recognise(start: Input<'_>) -> bool {
        read::File::open(start).is_ok_and(|file| file.is_recognised())
    }
}
