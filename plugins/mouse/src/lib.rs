//! The `mouse` problem: a micromouse's fastest run, planned or found by exploring.

mod generate;
mod judge;
mod parse;
mod report;
mod scene;
mod solved;
#[cfg(test)]
mod tests;
mod times;
mod trials;

use grelha_core::Cell;
use grelha_core::mouse::{self, Answer, Mouse, Request, Scratch};
use grelha_micromouse::{FROM, TO};
use grelha_plugin::options::Declare;
use grelha_plugin::scene::Scene;
use grelha_plugin::{
    Input, Job, Language, Options, Output, ProblemPlugin, Quality, Result, Submission, Template,
    Trial, Verdict, export_problem, filled, zeroed,
};

use solved::Solved;

struct Plugin;

export_problem!(Plugin, grelha_mouse_entry);

impl ProblemPlugin for Plugin {
    type Problem = Mouse;

    const SUMMARY: &str = "A micromouse's fastest run, with diagonals, speed and turns";
    const RUN_OPTIONS: &[&dyn Declare] = &[&FROM, &TO, &parse::TIMES, &parse::EXPLORE];
    const GEN_OPTIONS: &[&dyn Declare] = &[&generate::ROWS, &generate::COLS, &generate::STYLE];
    const TEMPLATES: &[Template] = &[Template::new(
        Language::Rust,
        "src/lib.rs",
        include_str!("../template/lib.rs"),
    )];

    fn parse<'a>(input: Input<'a>, options: &Options<'a>, job: &'a Job) -> Result<Request<'a>> {
        parse::request(input, options, job)
    }

    fn solve<'a>(request: Request<'a>, job: &'a Job) -> Result<Answer<'a>> {
        parse::check_size(request.size(), request.explore)?;
        let squares = usize::from(request.explore) * request.size().area();
        let scratch = Scratch::<u32> {
            words: &mut zeroed(mouse::solve_words(&request))?,
            goals: &mut filled(request.goals.len(), Cell::ORIGIN)?,
            squares: &mut zeroed(squares)?,
        };
        Ok(mouse::solve(request, scratch, job.sink())?)
    }

    fn write_text(
        request: &Request<'_>,
        answer: &Answer<'_>,
        out: &mut Output<'_>,
        _: &Job,
    ) -> Result<()> {
        report::text(&Solved::new(request, answer)?, out)
    }

    fn write_json(
        request: &Request<'_>,
        answer: &Answer<'_>,
        out: &mut Output<'_>,
        _: &Job,
    ) -> Result<()> {
        report::json(request, &Solved::new(request, answer)?, out)
    }

    fn draw_scene(request: &Request<'_>, answer: &Answer<'_>, _: &Job) -> Result<Scene> {
        scene::draw(request, Solved::new(request, answer)?)
    }

    fn generate(options: &Options<'_>, seed: u64, out: &mut Output<'_>, _: &Job) -> Result<()> {
        generate::to_order(options, seed, out)
    }

    fn recognise(start: Input<'_>) -> bool {
        grelha_micromouse::Maze::is_start(start)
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

    /// A printed count of moves is only a claim, so it is not compared.
    fn quality(
        _: &Request<'_>,
        right: Submission<'_, Answer<'_>>,
        _: &Job,
    ) -> Result<Option<Quality>> {
        let Submission::Answer(Answer {
            walk: Some(walk), ..
        }) = right
        else {
            return Ok(None);
        };
        Ok(Some(Quality::cost(
            "exploration",
            "shorter",
            walk.len() as f64,
        )))
    }
}
