//! The `turtle` problem: a Logo turtle draws, and the drawing is printed, summarised or searched.

mod generate;
mod judge;
mod parse;
mod picture;
mod report;
#[cfg(test)]
mod tests;
mod trials;
mod usual;

use grelha_core::turtle::{self, Answer, Request, TurtleGraphics};
use grelha_core::wire::Plane;
use grelha_plugin::options::Declare;
use grelha_plugin::scene::Scene;
use grelha_plugin::{
    Error, Input, Job, Language, Options, Output, ProblemPlugin, Result, Template, Trial, Verdict,
    export_problem, zeroed,
};

struct Plugin;

export_problem!(Plugin, grelha_turtle_entry);

impl ProblemPlugin for Plugin {
    type Problem = TurtleGraphics;

    const SUMMARY: &'static str = "Draw with a turtle, then print, summarise or search the drawing";
    const GEN_OPTIONS: &'static [&'static dyn Declare] = generate::OPTIONS;
    const TEMPLATES: &'static [Template] = &[Template::new(
        Language::Rust,
        "src/lib.rs",
        include_str!("../template/lib.rs"),
    )];

    fn parse<'a>(input: Input<'a>, options: &Options<'a>, job: &'a Job) -> Result<Request<'a>> {
        parse::request(&input.text()?, options.purpose(), job)
    }

    fn solve<'a>(request: Request<'a>, job: &'a Job) -> Result<Answer<'a>> {
        let (size, pattern) = (request.size, request.pattern.map(Plane::size));
        Ok(match zeroed(turtle::solve_roomy_words(size, pattern)) {
            Ok(mut scratch) => turtle::solve_roomy(request, &mut scratch, job.sink())?,
            Err(_) => {
                let mut scratch = zeroed(turtle::solve_words(size, pattern))?;
                turtle::solve(request, &mut scratch, job.sink())?
            }
        })
    }

    fn write_text(
        request: &Request<'_>,
        answer: &Answer<'_>,
        out: &mut Output<'_>,
        _: &Job,
    ) -> Result<()> {
        judge::fit(request, answer).map_err(Error::failed)?;
        report::text(request, answer, out)
    }

    fn write_json(
        request: &Request<'_>,
        answer: &Answer<'_>,
        out: &mut Output<'_>,
        _: &Job,
    ) -> Result<()> {
        judge::fit(request, answer).map_err(Error::failed)?;
        report::json(request, answer, out)
    }

    fn draw_scene(request: &Request<'_>, answer: &Answer<'_>, _: &Job) -> Result<Scene> {
        judge::fit(request, answer).map_err(Error::failed)?;
        picture::scene(request, answer)
    }

    fn generate(options: &Options<'_>, seed: u64, out: &mut Output<'_>, _: &Job) -> Result<()> {
        generate::from_options(options, seed, out)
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
        judge::fit(request, reference).map_err(Error::failed)?;
        let difference = judge::fit(request, answer).err();
        let difference = difference.or_else(|| judge::first_difference(reference, answer));
        Ok(difference.map_or(Verdict::Correct, Verdict::Wrong))
    }

    fn recognise(start: Input<'_>) -> bool {
        start.text().is_ok_and(|text| parse::is_turtle(&text))
    }
}
