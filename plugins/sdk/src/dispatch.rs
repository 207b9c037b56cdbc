//! From an operation and its bytes to a plugin's typed functions, and back.

use grelha_core::wire::{self, Message, Problem};
use serde::Serialize;

use crate::abi::{Channel, Operation};
use crate::contract::{self, Description, Generate, Interface, Parse, SourceFile};
use crate::options::Declare;
use crate::scene::{Heat, Scene};
use crate::{Error, Input, Job, Language, Options, Output, ProblemPlugin, Result, Submission};

/// One call from the host, with no raw pointer left in it.
#[derive(Debug)]
pub struct Call<'a> {
    pub(crate) operation: Operation,
    pub(crate) parts: &'a [&'a [u8]],
    pub(crate) job: &'a Job,
}

/// A solver of problem `P`.
type Solve<P> =
    for<'a> fn(<P as Problem>::Request<'a>, &'a Job) -> Result<<P as Problem>::Answer<'a>>;

impl<'a> Call<'a> {
    fn part(&self, index: usize) -> Result<&'a [u8]> {
        let part = self.parts.get(index).copied();
        part.ok_or_else(|| Error::failed("the call lacks a part"))
    }

    fn message<P: Problem, M: Message<'a>>(&self, index: usize) -> Result<M> {
        Ok(wire::decode(P::VERSION, self.part(index)?)?)
    }

    fn request<P: Problem>(&self) -> Result<P::Request<'a>> {
        self.message::<P, _>(0)
    }

    fn answer<P: Problem>(&self, index: usize) -> Result<P::Answer<'a>> {
        self.message::<P, _>(index)
    }

    /// The answer or the text at `index`. The next part says which it is.
    fn submission<P: Problem>(&self, index: usize) -> Result<Submission<'a, P::Answer<'a>>> {
        Ok(match contract::decode(self.part(index + 1)?)? {
            true => Submission::Printed(Input::new(self.part(index)?)),
            false => Submission::Answer(self.answer::<P>(index)?),
        })
    }

    fn write(&self, write: impl FnOnce(&mut Output<'_>) -> Result<()>) -> Result<()> {
        let mut deliver = |bytes: &[u8]| {
            let taken = self.job.write(Channel::REPLY, bytes).then_some(());
            taken.ok_or_else(|| Error::failed("the host takes no more output"))
        };
        Output::stream(&mut deliver, write)
    }

    fn reply(&self, message: &impl Serialize) -> Result<()> {
        self.write(|out| out.message(contract::VERSION, message))
    }
}

fn describe<P: Problem>(name: &str, version: &str, interface: Option<Interface>) -> Description {
    Description {
        name: name.into(),
        version: version.into(),
        problem: P::NAME.into(),
        wire_version: P::VERSION,
        interface,
    }
}

/// Does the two operations of a solver.
pub fn serve_solver<P: Problem>(
    call: &Call<'_>,
    package: &str,
    version: &str,
    solve: Solve<P>,
) -> Result<()> {
    match call.operation {
        Operation::DESCRIBE => {
            let name = package.strip_prefix("grelha-").unwrap_or(package);
            call.reply(&describe::<P>(name, version, None))
        }
        Operation::SOLVE => {
            let answer = solve(call.job.overhead(|| call.request::<P>())?, call.job)?;
            let reply = || call.write(|out| out.message(P::VERSION, &answer));
            call.job.overhead(reply)
        }
        _ => Err(Error::unsupported()),
    }
}

/// Does every operation of a problem.
pub fn serve_problem<P: ProblemPlugin>(call: &Call<'_>, version: &str) -> Result<()> {
    let (job, name) = (call.job, P::Problem::NAME);
    let request = || call.request::<P::Problem>();
    let answer = |index| call.answer::<P::Problem>(index);
    match call.operation {
        Operation::DESCRIBE => call.reply(&describe::<P::Problem>(
            name,
            version,
            Some(interface::<P>()),
        )),
        Operation::PARSE => parse::<P>(call),
        Operation::WRITE_TEXT => {
            call.write(|out| P::write_text(&request()?, &answer(1)?, out, job))
        }
        Operation::WRITE_JSON => {
            call.write(|out| P::write_json(&request()?, &answer(1)?, out, job))
        }
        Operation::DRAW_TEXT => call.write(|out| P::draw_text(&request()?, &answer(1)?, out, job)),
        Operation::DRAW_SCENE => {
            let scene = P::draw_scene(&request()?, &answer(1)?, job)?;
            call.write(|out| out.message(Scene::VERSION, &scene))
        }
        Operation::HEAT_VALUES => {
            let scene = P::draw_scene(&request()?, &answer(1)?, job)?;
            let values = scene
                .panels
                .iter()
                .map(|panel| panel.heat().map_or(&[][..], Heat::values));
            call.reply(&Vec::from_iter(values))
        }
        Operation::GENERATE => {
            let Generate { seed, settings } = contract::decode(call.part(0)?)?;
            let options = Options::new(settings).with_files(&call.parts[1..]);
            call.write(|out| P::generate(&options.checked(P::GEN_OPTIONS)?, seed, out, job))
        }
        Operation::SAMPLE => {
            call.write(|out| P::sample(contract::decode(call.part(0)?)?, out, job))
        }
        Operation::JUDGE => {
            let (request, reference) = (request()?, answer(1)?);
            call.reply(&match wire::decode(P::Problem::VERSION, call.part(2)?) {
                Ok(answer) => P::judge(&request, &reference, &answer, job)?,
                Err(error) => crate::Verdict::wrong(format!("its answer cannot be read: {error}")),
            })
        }
        Operation::JUDGE_TEXT => {
            let printed = Input::new(call.part(2)?);
            call.reply(&P::judge_text(&request()?, &answer(1)?, printed, job)?)
        }
        Operation::TRIAL => call.reply(&P::trial(contract::decode(call.part(0)?)?, job)?),
        // An answer that cannot be read earns nothing.
        Operation::MARK => call.reply(&match call.submission::<P::Problem>(2) {
            Ok(wrong) => P::mark(&request()?, &answer(1)?, wrong, job)?,
            Err(_) => 0.0,
        }),
        Operation::QUALITY => {
            let right = call.submission::<P::Problem>(1)?;
            call.reply(&P::quality(&request()?, right, job)?)
        }
        Operation::OPTION_OF => {
            let option = P::option_of(Input::new(call.part(0)?));
            call.reply(&option.map(|option| option.declare().name))
        }
        Operation::RECOGNISE => call.reply(&P::recognise(Input::new(call.part(0)?))),
        Operation::CONVERSE => {
            let converse = P::DIALOGUE.ok_or_else(Error::unsupported)?;
            call.reply(&converse(&contract::decode::<Vec<u64>>(call.part(0)?)?))
        }
        Operation::TEMPLATE => call.reply(&template::<P>(contract::decode(call.part(0)?)?)?),
        _ => serve_solver::<P::Problem>(call, name, version, P::solve),
    }
}

fn interface<P: ProblemPlugin>() -> Interface {
    let declare = |options: &[&dyn Declare]| options.iter().map(|one| one.declare()).collect();
    Interface {
        summary: P::SUMMARY.into(),
        run_options: declare(P::RUN_OPTIONS),
        gen_options: declare(P::GEN_OPTIONS),
        dialogue: P::DIALOGUE.is_some(),
        draws_beside_file: P::DRAWS_BESIDE_FILE,
    }
}

fn parse<P: ProblemPlugin>(call: &Call<'_>) -> Result<()> {
    let Parse { purpose, settings } = contract::decode(call.part(0)?)?;
    let input = Input::new(call.part(1)?);
    let options = Options::new(settings)
        .with_files(&call.parts[2..])
        .with_purpose(purpose)
        .checked(P::RUN_OPTIONS)?;
    let request = P::parse(input, &options, call.job)?;
    call.write(|out| out.message(P::Problem::VERSION, &request))
}

fn template<P: ProblemPlugin>(language: Language) -> Result<Vec<SourceFile>> {
    let files: Vec<_> = P::TEMPLATES
        .iter()
        .filter(|file| file.language == language)
        .map(|file| SourceFile {
            path: file.path.into(),
            text: file.text.into(),
        })
        .collect();
    if files.is_empty() {
        return Err(Error::unsupported());
    }
    Ok(files)
}
