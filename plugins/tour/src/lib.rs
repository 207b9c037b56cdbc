//! The `tour` problem: the shortest round trip through the positions that `wumpus` lists.

mod doubts;
mod foreign;
mod generate;
mod judge;
mod read;
mod report;
mod scene;
#[cfg(test)]
mod tests;
mod trials;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use grelha_core::tour::{self, Answer, Estimate, Request, Tour};
use grelha_plugin::options::{Declare, Real};
use grelha_plugin::scene::Scene;
use grelha_plugin::{
    Input, Job, Language, Options, Output, ProblemPlugin, Quality, Result, Submission, Template,
    Trial, Verdict, export_problem, zeroed,
};

use report::Itinerary;

const TIME_LIMIT: Real = Real::new(
    "time-limit",
    "SECONDS",
    0.0..=1e9,
    10.0,
    "How long to look for a proof",
);

struct Plugin;

export_problem!(Plugin, grelha_tour_entry);

impl ProblemPlugin for Plugin {
    type Problem = Tour;

    const SUMMARY: &str = "The shortest round trip through a list of positions, with a proof";
    const RUN_OPTIONS: &[&dyn Declare] = &[&TIME_LIMIT];
    const GEN_OPTIONS: &[&dyn Declare] = generate::OPTIONS;
    const TEMPLATES: &[Template] = &[Template::new(
        Language::Rust,
        "src/lib.rs",
        include_str!("../template/lib.rs"),
    )];

    fn parse<'a>(input: Input<'a>, options: &Options<'a>, job: &'a Job) -> Result<Request<'a>> {
        let time_limit_ms = (TIME_LIMIT.get(options) * 1000.0).ceil() as u64;
        read::request(&input.text()?, time_limit_ms, job)
    }

    fn solve<'a>(request: Request<'a>, job: &'a Job) -> Result<Answer<'a>> {
        let (start, limit) = (Instant::now(), Duration::from_millis(request.time_limit_ms));
        let watch = |Estimate { length, bound, .. }| {
            let (spent, note) = (start.elapsed(), report::headline(length, bound));
            job.progress(spent.as_millis() as u64, request.time_limit_ms, &note);
            if spent < limit && !job.should_stop() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let mut scratch = zeroed(tour::solve_words(request.positions.len()))?;
        Ok(tour::solve(request, &mut scratch, job.sink(), watch)?)
    }

    fn write_text(
        request: &Request<'_>,
        answer: &Answer<'_>,
        out: &mut Output<'_>,
        job: &Job,
    ) -> Result<()> {
        told(request, answer, job)?.write_text(out)
    }

    fn write_json(
        request: &Request<'_>,
        answer: &Answer<'_>,
        out: &mut Output<'_>,
        job: &Job,
    ) -> Result<()> {
        told(request, answer, job)?.write_json(out)
    }

    fn draw_scene(request: &Request<'_>, answer: &Answer<'_>, job: &Job) -> Result<Scene> {
        scene::draw(request, &told(request, answer, job)?)
    }

    fn generate(options: &Options<'_>, seed: u64, out: &mut Output<'_>, _: &Job) -> Result<()> {
        generate::to_order(options, seed, out)
    }

    fn sample(seed: u64, out: &mut Output<'_>, _: &Job) -> Result<()> {
        generate::sample(seed, out)
    }

    fn trial(seed: u64, _: &Job) -> Result<Trial> {
        trials::trial(seed)
    }

    fn judge(
        request: &Request<'_>,
        reference: &Answer<'_>,
        answer: &Answer<'_>,
        _: &Job,
    ) -> Result<Verdict> {
        judge::answer(request, reference, answer)
    }

    fn judge_text(
        request: &Request<'_>,
        reference: &Answer<'_>,
        printed: Input<'_>,
        _: &Job,
    ) -> Result<Verdict> {
        judge::printed(request, reference, printed)
    }

    fn quality(
        _: &Request<'_>,
        right: Submission<'_, Answer<'_>>,
        _: &Job,
    ) -> Result<Option<Quality>> {
        let length = match right {
            Submission::Answer(answer) => answer.length,
            Submission::Printed(printed) => judge::headline(&printed.text()?)?[0],
        };
        Ok(Some(Quality::cost("tour", "shorter", length as f64)))
    }

    fn recognise(start: Input<'_>) -> bool {
        start
            .text()
            .is_ok_and(|text| read::looks_like_positions(&text))
    }
}

/// The walk that is about to be shown, once the user has heard what it assumes.
fn told(request: &Request<'_>, answer: &Answer<'_>, job: &Job) -> Result<Itinerary> {
    let walk = Itinerary::of(request, answer)?;
    doubts::warn_of_short_cuts(request, &walk, job)?;
    Ok(walk)
}
