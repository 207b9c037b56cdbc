//! The `digits` problem: which seven-segment digits can be read among a grid's lit edges?

mod clearest;
mod facts;
mod generate;
mod judge;
mod picture;
mod prolog;
mod report;
#[cfg(test)]
mod tests;
mod trials;
mod window;

use std::hash::{BuildHasher, RandomState};

use grelha_core::digits::{Answer, Digits, Extent, Request};
use grelha_plugin::options::Declare;
use grelha_plugin::scene::Scene;
use grelha_plugin::{
    Input, Job, Language, Options, Output, ProblemPlugin, Result, Template, Trial, Verdict,
    export_problem, zeroed,
};

struct Plugin;

export_problem!(Plugin, grelha_digits_entry);

impl ProblemPlugin for Plugin {
    type Problem = Digits;

    const SUMMARY: &'static str = "Read seven-segment digits among the lit edges of a grid";
    const GEN_OPTIONS: &'static [&'static dyn Declare] = generate::OPTIONS;
    const TEMPLATES: &'static [Template] = &[Template::new(
        Language::Rust,
        "src/lib.rs",
        include_str!("../template/lib.rs"),
    )];

    fn parse<'a>(input: Input<'a>, _: &Options<'a>, job: &'a Job) -> Result<Request<'a>> {
        facts::request(&input.text()?, job)
    }

    fn solve<'a>(request: Request<'a>, _: &'a Job) -> Result<Answer> {
        // No file can be written to collide under a key that is drawn afresh.
        let seed = RandomState::new().hash_one(());
        let extent = Extent::of(request.lines);
        let mut words = extent.words();
        // That bound ignores repeats, so less may do when it cannot be had.
        let mut scratch = loop {
            match zeroed(words) {
                Ok(scratch) => break scratch,
                Err(_) => words -= words.div_ceil(4),
            }
        };
        Ok(extent.read(request.lines, &mut scratch, seed)?)
    }

    fn write_text(_: &Request<'_>, answer: &Answer, out: &mut Output<'_>, _: &Job) -> Result<()> {
        out.text(&report::list(answer))?;
        out.byte(b'\n')
    }

    fn write_json(_: &Request<'_>, answer: &Answer, out: &mut Output<'_>, _: &Job) -> Result<()> {
        out.json(&report::Json::of(answer))
    }

    fn draw_scene(request: &Request<'_>, answer: &Answer, _: &Job) -> Result<Scene> {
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
        reference: &Answer,
        answer: &Answer,
        _: &Job,
    ) -> Result<Verdict> {
        judge::verdict(request, reference, answer)
    }

    fn judge_text(
        _: &Request<'_>,
        reference: &Answer,
        printed: Input<'_>,
        _: &Job,
    ) -> Result<Verdict> {
        Verdict::of_printed(printed, |text| {
            Ok(judge::check_list(reference, text.as_str()).err())
        })
    }

    fn recognise(start: Input<'_>) -> bool {
        start.text().is_ok_and(|text| facts::has_a_fact(&text))
    }
}
