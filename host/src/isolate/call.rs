//! One call of a plugin in a child process: the host's end of the exchange with a worker.

use std::os::unix::ffi::OsStrExt;

use grelha_plugin::abi::{Operation, Status};
use grelha_plugin::contract::Description;

use super::frame;
use super::job::{self, Job, Listener, run_one, unsupervised};
use super::limits::Limits;
use super::origin::Origin;
use super::outcome::{Attempt, Cause, ChildError, Ending, Report};
use super::worker::{self, Address, Order, Update};
use crate::report::failure::Failure;

/// The most libraries that are tried at a time. They mostly wait, so it need not follow the cores.
const AT_ONCE: usize = 16;

/// Loads a plugin and does one operation, in a process of its own. Only the call is timed.
pub(crate) fn call(
    plugin: &Origin,
    operation: Operation,
    parts: &[&[u8]],
    limits: Limits,
) -> Result<Attempt, Failure> {
    call_with(plugin, operation, parts, &[], limits, None)
}

/// Parses an input that is no file. Those that it may name are `named`.
pub(crate) fn parse(
    plugin: &Origin,
    parts: &[&[u8]],
    named: &[(&str, &[u8])],
    limits: Limits,
) -> Result<Attempt, Failure> {
    let (names, files): (Vec<_>, Vec<_>) = named.iter().copied().unzip();
    let parts = [parts, &files].concat();
    call_with(plugin, Operation::PARSE, &parts, &names, limits, None)
}

pub(super) fn call_with(
    plugin: &Origin,
    operation: Operation,
    parts: &[&[u8]],
    names: &[&str],
    limits: Limits,
    listener: Option<&mut dyn Listener>,
) -> Result<Attempt, Failure> {
    let order = order(plugin, Some(operation), parts, names, limits)?;
    let mut job = job(&order, parts, limits)?;
    job.listener = listener.map(|listener| listener as _);
    let (mut report, mut output) = run_one(job)?;
    let mut rest = output.as_slice();
    if let Err(error) = loaded(&mut rest, &report, limits) {
        return Ok(Attempt::new(Err(error), report));
    }
    let mut updates = std::iter::from_fn(|| frame::receive(&mut rest).ok());
    let last = updates.find(|update| !matches!(update, Update::Progress { .. }));
    let mut counted = None;
    let reply = match (last, report.ending) {
        (
            Some(Update::Done {
                elapsed,
                cpu_time,
                allocations,
            }),
            Ending::Exited(0),
        ) => {
            // The worker's clock ran on during any stop, which the supervisor's did not.
            report.elapsed = report.elapsed.min(elapsed);
            report.cpu_time = cpu_time;
            counted = allocations;
            output.drain(..output.len() - rest.len());
            Ok(output)
        }
        (Some(Update::Returned { status, message }), Ending::Exited(0)) => {
            Err(ChildError::new(Cause::Returned(Status(status)), message))
        }
        _ => Err(ChildError::of(&report, limits)),
    };
    Ok(Attempt {
        allocations: counted,
        ..Attempt::new(reply, report)
    })
}

/// What each plugin says it is. They are loaded side by side, each in a process of its own.
pub(crate) fn describe(
    plugins: &[Origin],
    limits: Limits,
) -> Result<Vec<Attempt<Description>>, Failure> {
    let mut attempts = Vec::new();
    for batch in plugins.chunks(AT_ONCE) {
        let orders = batch
            .iter()
            .map(|plugin| order(plugin, None, &[], &[], limits));
        let orders = orders.collect::<Result<Vec<_>, _>>()?;
        let jobs = orders.iter().map(|order| job(order, &[], limits));
        let finished = job::run(jobs.collect::<Result<_, _>>()?).map_err(unsupervised)?;
        attempts.extend(finished.into_iter().map(|(report, output)| {
            Attempt::new(loaded(&mut output.as_slice(), &report, limits), report)
        }));
    }
    Ok(attempts)
}

/// What a plugin says it is, if every function that it calls is defined.
///
/// Otherwise functions are looked up as they are called, and one that never is does no harm.
pub(crate) fn describe_fully_linked(
    plugin: &Origin,
    limits: Limits,
) -> Result<Attempt<Description>, Failure> {
    let order = order(plugin, None, &[], &[], limits)?;
    let (report, output) = run_one(Job {
        variables: &[("LD_BIND_NOW", "1".as_ref())],
        ..job(&order, &[], limits)?
    })?;
    Ok(Attempt::new(
        loaded(&mut output.as_slice(), &report, limits),
        report,
    ))
}

fn order(
    plugin: &Origin,
    operation: Option<Operation>,
    parts: &[&[u8]],
    names: &[&str],
    limits: Limits,
) -> Result<Vec<u8>, Failure> {
    let plugin = match plugin {
        Origin::File(path) => Address::File(path.as_os_str().as_bytes().into()),
        Origin::BuiltIn(index) => Address::BuiltIn(*index),
    };
    let order = Order {
        plugin,
        operation: operation.map(|Operation(number)| number),
        part_lengths: parts.iter().map(|part| part.len() as u64).collect(),
        names: names.iter().map(|&name| name.into()).collect(),
        threads: limits.threads,
    };
    let mut bytes = Vec::new();
    frame::send(&mut bytes, &order).map_err(unsupervised)?;
    Ok(bytes)
}

fn job<'a>(order: &'a [u8], parts: &[&'a [u8]], limits: Limits) -> Result<Job<'a>, Failure> {
    Ok(Job {
        command: vec![
            job::this_executable().map_err(unsupervised)?.into(),
            worker::FLAG.into(),
        ],
        folder: None,
        variables: &[],
        input: [&[order], parts].concat(),
        most_output: limits.memory.in_bytes(),
        limits,
        listener: None,
    })
}

fn loaded(output: &mut &[u8], report: &Report, limits: Limits) -> Result<Description, ChildError> {
    match frame::receive(output) {
        Ok(Update::Loaded(description)) => Ok(description),
        Ok(Update::Unloadable(why)) => Err(ChildError::new(Cause::Unloadable, why)),
        Ok(Update::Undescribed(why)) => Err(ChildError::new(Cause::Undescribed, why)),
        _ => Err(ChildError::of(report, limits).while_loading()),
    }
}
