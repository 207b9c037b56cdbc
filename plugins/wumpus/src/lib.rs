//! The `wumpus` problem: the positions that matter in a cave, their distances, and the best score.

mod cave;
mod dialogue;
mod drawing;
mod generate;
mod json;
mod judge;
mod read;
mod scene;
mod score;
mod solve;
#[cfg(test)]
mod tests;
mod text;
mod thin;
mod threads;
mod trials;

use grelha_core::wumpus::{Aim, Answer, Listing, Request, Task, Wumpus};
use grelha_plugin::__private::headers;
use grelha_plugin::dialogue::Step;
use grelha_plugin::options::{Declare, Flag, Real};
use grelha_plugin::scene::Scene;
use grelha_plugin::{
    Error, Input, Job, Language, Options, Output, ProblemPlugin, Purpose, Quality, Result,
    Submission, Template, Trial, Verdict, export_problem,
};

/// The most cells in a cave.
const MAX_CELLS: u64 = 1 << 26;
/// The most positions in a matrix, which then takes 1 GiB.
const MAX_POSITIONS: usize = 1 << 14;

const PRUNE: Flag = Flag::new("prune", "Leave out the superfluous positions");
const THROUGH_WALLS: Flag = Flag::new(
    "through-walls",
    "Let the Wumpus be killed from any adjacent cell, wall or not",
);
const SCORE: Flag = Flag::new("score", "Find the best possible score, and its walk");
const TIME_LIMIT: Real = Real::new(
    "time-limit",
    "SECONDS",
    0.0..=1e9,
    10.0,
    "With --score, how long to look for a proof",
);

struct Plugin;

export_problem!(Plugin, grelha_wumpus_entry);

impl ProblemPlugin for Plugin {
    type Problem = Wumpus;

    const SUMMARY: &str = "The positions that matter in a cave, and the distances between them";
    const RUN_OPTIONS: &[&dyn Declare] = &[&PRUNE, &THROUGH_WALLS, &SCORE, &TIME_LIMIT];
    const GEN_OPTIONS: &[&dyn Declare] = generate::OPTIONS;
    const DRAWS_BESIDE_FILE: bool = true;
    const DIALOGUE: Option<fn(&[u64]) -> Step> = Some(dialogue::converse);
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
        headers::WUMPUS,
    ];

    fn parse<'a>(input: Input<'a>, options: &Options<'a>, job: &'a Job) -> Result<Request<'a>> {
        let aim = if THROUGH_WALLS.get(options) {
            Aim::ThroughWalls
        } else {
            Aim::OpenWays
        };
        if TIME_LIMIT.given(options).is_some() && !SCORE.get(options) {
            job.warn("--time-limit does nothing without --score");
        }
        read::request(&input.text()?, aim, task(options), job)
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
        match fitting(request, answer)? {
            Answer::Chart(chart) => text::write_chart(chart, out),
            Answer::Score(score) => text::write_score(score, out),
            Answer::Picture => drawing::draw(request, out),
        }
    }

    fn write_json(
        request: &Request<'_>,
        answer: &Answer<'_>,
        out: &mut Output<'_>,
        _: &Job,
    ) -> Result<()> {
        match fitting(request, answer)? {
            Answer::Chart(chart) => json::write_chart(request, chart, out),
            Answer::Score(score) => json::write_score(score, out),
            Answer::Picture => Err(Error::unsupported()),
        }
    }

    fn draw_text(
        request: &Request<'_>,
        _: &Answer<'_>,
        out: &mut Output<'_>,
        _: &Job,
    ) -> Result<()> {
        drawing::draw(request, out)
    }

    fn draw_scene(request: &Request<'_>, answer: &Answer<'_>, _: &Job) -> Result<Scene> {
        match fitting(request, answer)? {
            Answer::Score(score) => scene::draw(request, Some(score)),
            Answer::Chart(_) | Answer::Picture => scene::draw(request, None),
        }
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
        judge::answer(request, fitting(request, reference)?, answer)
    }

    fn judge_text(
        request: &Request<'_>,
        reference: &Answer<'_>,
        printed: Input<'_>,
        _: &Job,
    ) -> Result<Verdict> {
        judge::printed(request, fitting(request, reference)?, printed)
    }

    fn mark(
        request: &Request<'_>,
        reference: &Answer<'_>,
        wrong: Submission<'_, Answer<'_>>,
        job: &Job,
    ) -> Result<f64> {
        match fitting(request, reference)? {
            Answer::Chart(right) => judge::share_pruned(request, right, wrong, job),
            Answer::Score(_) | Answer::Picture => Ok(0.0),
        }
    }

    fn quality(
        request: &Request<'_>,
        right: Submission<'_, Answer<'_>>,
        _: &Job,
    ) -> Result<Option<Quality>> {
        judge::quality(request, right)
    }

    fn recognise(start: Input<'_>) -> bool {
        start
            .text()
            .is_ok_and(|text| read::looks_like_a_cave(&text))
    }
}

fn task(options: &Options<'_>) -> Task {
    if SCORE.get(options) {
        let time_limit_ms = (TIME_LIMIT.get(options) * 1000.0).ceil() as u64;
        Task::Score { time_limit_ms }
    } else if !matches!(options.purpose(), Purpose::Text | Purpose::Json) {
        Task::Picture
    } else if PRUNE.get(options) {
        Task::Chart(Listing::Pruned)
    } else {
        Task::Chart(Listing::Full)
    }
}

/// `answer`, unless it cannot be meant for `request`: it may come from any solver.
fn fitting<'r, 'a>(request: &Request<'_>, answer: &'r Answer<'a>) -> Result<&'r Answer<'a>> {
    match (request.task, answer) {
        (Task::Chart(_), Answer::Chart(chart)) => {
            let mut positions = chart.positions.iter().chain(chart.left_out);
            match positions.find(|position| !request.size().contains(position.cell)) {
                Some(stray) => Err(Error::failed(format!(
                    "the answer lists {}, which is outside the cave",
                    stray.cell
                ))),
                None => Ok(answer),
            }
        }
        (Task::Score { .. }, Answer::Score(_)) | (Task::Picture, Answer::Picture) => Ok(answer),
        _ => Err(Error::failed("the answer is not of the kind asked for")),
    }
}
