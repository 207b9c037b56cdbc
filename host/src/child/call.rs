//! One call of a plugin in a child process: the host's end of the exchange with a worker.

use std::os::unix::ffi::OsStrExt;

use grelha_plugin::abi::{Operation, Status};
use grelha_plugin::contract::Description;

use super::errand::{self, Ending, Errand, Listener, Report};
use super::worker::{Address, News, Order};
use super::{Attempt, Cause, Limits, Mishap, WORKER, frame, run_one, unsupervised};
use crate::builtin;
use crate::catalog::Origin;
use crate::failure::Failure;

/// The most libraries that are tried at a time. They mostly wait, so it need not follow the cores.
const AT_ONCE: usize = 16;

/// Loads a plugin and does one operation, in a process of its own. Only the call is timed.
pub(crate) fn call(
    plugin: &Origin,
    operation: Operation,
    parts: &[&[u8]],
    limits: Limits,
) -> Result<Attempt, Failure> {
    call_with(plugin, operation, parts, limits, None)
}

pub(super) fn call_with(
    plugin: &Origin,
    operation: Operation,
    parts: &[&[u8]],
    limits: Limits,
    listener: Option<&mut dyn Listener>,
) -> Result<Attempt, Failure> {
    let order = order(plugin, Some(operation), parts, limits)?;
    let mut errand = errand(&order, parts, limits)?;
    errand.listener = listener.map(|listener| listener as _);
    let (mut report, mut output) = run_one(errand)?;
    let mut rest = output.as_slice();
    if let Err(mishap) = loaded(&mut rest, &report, limits) {
        return Ok(Attempt::new(Err(mishap), report));
    }
    let mut news = std::iter::from_fn(|| frame::receive(&mut rest).ok());
    let last = news.find(|news| !matches!(news, News::Progress { .. }));
    let reply = match (last, report.ending) {
        (Some(News::Done { elapsed }), Ending::Exited(0)) => {
            report.elapsed = elapsed;
            output.drain(..output.len() - rest.len());
            Ok(output)
        }
        (Some(News::Returned { status, message }), Ending::Exited(0)) => {
            Err(Mishap::new(Cause::Returned(Status(status)), message))
        }
        _ => Err(Mishap::of(&report, limits)),
    };
    Ok(Attempt::new(reply, report))
}

/// What each plugin says it is. They are loaded side by side, each in a process of its own.
pub(crate) fn describe(
    plugins: &[Origin],
    limits: Limits,
) -> Result<Vec<Attempt<Description>>, Failure> {
    let mut attempts = Vec::new();
    for batch in plugins.chunks(AT_ONCE) {
        let orders = batch.iter().map(|plugin| order(plugin, None, &[], limits));
        let orders = orders.collect::<Result<Vec<_>, _>>()?;
        let errands = orders.iter().map(|order| errand(order, &[], limits));
        let finished = errand::run(errands.collect::<Result<_, _>>()?).map_err(unsupervised)?;
        attempts.extend(finished.into_iter().map(|(report, output)| {
            Attempt::new(loaded(&mut output.as_slice(), &report, limits), report)
        }));
    }
    Ok(attempts)
}

fn order(
    plugin: &Origin,
    operation: Option<Operation>,
    parts: &[&[u8]],
    limits: Limits,
) -> Result<Vec<u8>, Failure> {
    let plugin = match plugin {
        Origin::File(path) => Address::File(path.as_os_str().as_bytes().into()),
        Origin::BuiltIn(table) => {
            let index = builtin::ENTRIES
                .iter()
                .position(|entry| std::ptr::eq(entry(), *table));
            Address::BuiltIn(index.expect("a built-in plugin is in the list"))
        }
    };
    let order = Order {
        plugin,
        operation: operation.map(|Operation(number)| number),
        part_lengths: parts.iter().map(|part| part.len() as u64).collect(),
        threads: limits.threads,
    };
    let mut bytes = Vec::new();
    frame::send(&mut bytes, &order).map_err(unsupervised)?;
    Ok(bytes)
}

fn errand<'a>(order: &'a [u8], parts: &[&'a [u8]], limits: Limits) -> Result<Errand<'a>, Failure> {
    Ok(Errand {
        command: vec![
            std::env::current_exe().map_err(unsupervised)?.into(),
            WORKER.into(),
        ],
        input: [&[order], parts].concat(),
        most_output: limits.memory.in_bytes(),
        limits,
        listener: None,
    })
}

fn loaded(output: &mut &[u8], report: &Report, limits: Limits) -> Result<Description, Mishap> {
    match frame::receive(output) {
        Ok(News::Loaded(description)) => Ok(description),
        Ok(News::Unloadable(why)) => Err(Mishap::new(Cause::Unloadable, why)),
        Ok(News::Undescribed(why)) => Err(Mishap::new(Cause::Undescribed, why)),
        _ => Err(Mishap::of(report, limits).while_loading()),
    }
}
