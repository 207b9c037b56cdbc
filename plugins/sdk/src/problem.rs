//! What a problem plugin does.

use grelha_core::wire::Problem;
use serde::{Deserialize, Serialize};

use crate::dialogue::Step;
use crate::options::{Declare, File};
use crate::scene::Scene;
use crate::{Error, Input, Job, Options, Output, Quality, Result, Submission, Trial, Verdict};

/// The request of plugin `P`. An implementation may name the type itself instead.
pub type RequestOf<'a, P> = <<P as ProblemPlugin>::Problem as Problem>::Request<'a>;

/// The answer of plugin `P`. An implementation may name the type itself instead.
pub type AnswerOf<'a, P> = <<P as ProblemPlugin>::Problem as Problem>::Answer<'a>;

/// A problem: its files, its stock solver, its pictures and its judge.
///
/// Every message has passed its own [`check`](grelha_core::wire::Message::check) before it gets
/// here. But an answer may come from any solver, so one that does not fit its request should be
/// an [`Error::failed`], before anything is written.
#[allow(unused_variables, reason = "the defaults name what they ignore")]
pub trait ProblemPlugin {
    /// The problem's name and messages.
    type Problem: Problem;

    /// One line for `--help`.
    const SUMMARY: &'static str;
    /// The options of `run`, `show` and `race`.
    const RUN_OPTIONS: &'static [&'static dyn Declare] = &[];
    /// The options of `gen`. `race` takes both sets, so no name may be in both.
    const GEN_OPTIONS: &'static [&'static dyn Declare] = &[];
    /// Whether `run -o FILE` puts [`draw_text`](Self::draw_text) on the screen.
    const DRAWS_BESIDE_FILE: bool = false;
    /// The [dialogue](crate::dialogue) to lead when there is no input file.
    const DIALOGUE: Option<fn(replies: &[u64]) -> Step> = None;
    /// The files that `grelha new` starts a solver from.
    const TEMPLATES: &'static [Template] = &[];

    /// Reads an input. Whatever later steps need of it, or of the options, goes in the request.
    fn parse<'a>(
        input: Input<'a>,
        options: &Options<'a>,
        job: &'a Job,
    ) -> Result<RequestOf<'a, Self>>;

    /// The stock solver.
    fn solve<'a>(request: RequestOf<'a, Self>, job: &'a Job) -> Result<AnswerOf<'a, Self>>;

    /// Writes the answer as text.
    fn write_text(
        request: &RequestOf<'_, Self>,
        answer: &AnswerOf<'_, Self>,
        out: &mut Output<'_>,
        job: &Job,
    ) -> Result<()>;

    /// Writes the answer as one JSON value and a newline.
    fn write_json(
        request: &RequestOf<'_, Self>,
        answer: &AnswerOf<'_, Self>,
        out: &mut Output<'_>,
        job: &Job,
    ) -> Result<()> {
        Err(Error::unsupported())
    }

    /// Draws in plain text: beside a file, and for `show` if there is no scene.
    fn draw_text(
        request: &RequestOf<'_, Self>,
        answer: &AnswerOf<'_, Self>,
        out: &mut Output<'_>,
        job: &Job,
    ) -> Result<()> {
        Err(Error::unsupported())
    }

    /// Describes a picture, which the host renders for a terminal, as SVG or as PNG.
    fn draw_scene(
        request: &RequestOf<'_, Self>,
        answer: &AnswerOf<'_, Self>,
        job: &Job,
    ) -> Result<Scene> {
        Err(Error::unsupported())
    }

    /// Writes a random input: the same one for the same options and seed, in every release.
    fn generate(options: &Options<'_>, seed: u64, out: &mut Output<'_>, job: &Job) -> Result<()> {
        Err(Error::unsupported())
    }

    /// Writes a small input that needs no option, to test a solver on. Seeds 0, 1, 2 and so on
    /// should soon cover the problem's shapes and edge cases.
    fn sample(seed: u64, out: &mut Output<'_>, job: &Job) -> Result<()> {
        Self::generate(&Options::default(), seed, out, job)
    }

    /// Gives an input that tests what samples do not. The first [`Trial::CHECKED`] seeds should
    /// cover every task, option and edge, and the first dozen a fair spread of them.
    fn trial(seed: u64, job: &Job) -> Result<Trial> {
        Err(Error::unsupported())
    }

    /// Judges `answer`, knowing the stock solver's. By default both must give the same text.
    ///
    /// An error is the judge's own fault or the stock solver's, never that of `answer`.
    fn judge(
        request: &RequestOf<'_, Self>,
        reference: &AnswerOf<'_, Self>,
        answer: &AnswerOf<'_, Self>,
        job: &Job,
    ) -> Result<Verdict> {
        match Output::collect(|out| Self::write_text(request, answer, out, job)) {
            Ok(text) => Self::judge_text(request, reference, Input::new(&text), job),
            Err(error) if error == Error::out_of_memory() => Err(error),
            Err(misfit) => Ok(Verdict::wrong(misfit)),
        }
    }

    /// Judges what a program printed, or a file of expected output. By default it must be the
    /// stock solver's text: a problem with several right answers needs more.
    fn judge_text(
        request: &RequestOf<'_, Self>,
        reference: &AnswerOf<'_, Self>,
        printed: Input<'_>,
        job: &Job,
    ) -> Result<Verdict> {
        let expected = Output::collect(|out| Self::write_text(request, reference, out, job))?;
        Verdict::of_texts(Input::new(&expected), printed)
    }

    /// The share of the mark, from 0 to 1, that `grade` gives an answer that was judged wrong.
    fn mark(
        request: &RequestOf<'_, Self>,
        reference: &AnswerOf<'_, Self>,
        wrong: Submission<'_, AnswerOf<'_, Self>>,
        job: &Job,
    ) -> Result<f64> {
        Ok(0.0)
    }

    /// How good an answer is that was judged right. Nothing, if all such are as good.
    fn quality(
        request: &RequestOf<'_, Self>,
        right: Submission<'_, AnswerOf<'_, Self>>,
        job: &Job,
    ) -> Result<Option<Quality>> {
        Ok(None)
    }

    /// The option that `input` stands for, if it only asks about the first file that it names, as
    /// a scenario does of its map. A program then gets that file as its input, and this one as
    /// the option's.
    fn option_of(input: Input<'_>) -> Option<&'static File> {
        None
    }

    /// Whether a file that another problem refused looks like one of this problem's. `start` is
    /// the whole file, or the first mebibyte of a longer one.
    fn recognise(start: Input<'_>) -> bool {
        false
    }
}

/// A language to write a solver in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Language {
    /// Rust.
    Rust,
    /// C.
    C,
}

/// One source file of a small, correct solver.
///
/// The host puts the solver's name for `{{name}}`. It adds the `Cargo.toml`, or the `Makefile`
/// and the headers, that the template does not bring.
#[derive(Clone, Copy, Debug)]
pub struct Template {
    pub(crate) language: Language,
    pub(crate) path: &'static str,
    pub(crate) text: &'static str,
}

impl Template {
    /// The file at `path` in the new folder, such as `src/lib.rs`.
    pub const fn new(language: Language, path: &'static str, text: &'static str) -> Self {
        Self {
            language,
            path,
            text,
        }
    }
}
