//! A call in a child process that the user watches: its progress and its prints, as they come.

use grelha::Observer;
use grelha_plugin::abi::Operation;

use super::call::call_with;
use super::frame;
use super::job::Listener;
use super::limits::Limits;
use super::origin::Origin;
use super::outcome::ChildError;
use super::worker::Update;
use crate::report::console::say;
use crate::report::failure::Failure;

/// A longer line is broken, so that one with no end cannot fill the memory.
const LONGEST_LINE: usize = 1 << 16;

/// Does one operation in a process of its own, with no limit on its time or its memory.
pub(crate) fn call_aloud(
    plugin: &Origin,
    operation: Operation,
    parts: &[&[u8]],
    observer: &dyn Observer,
) -> Result<Result<Vec<u8>, ChildError>, Failure> {
    let mut relay = Relay {
        observer,
        heard: Some(0),
        line: Vec::new(),
    };
    let limits = Limits::none(observer.threads());
    let attempt = call_with(plugin, operation, parts, &[], limits, Some(&mut relay))?;
    if !relay.line.is_empty() {
        relay.end_line();
    }
    Ok(attempt.reply)
}

struct Relay<'a> {
    observer: &'a dyn Observer,
    /// How much of the output has been passed on; nothing once the rest is the reply.
    heard: Option<usize>,
    line: Vec<u8>,
}

impl Relay<'_> {
    fn end_line(&mut self) {
        say(String::from_utf8_lossy(&self.line));
        self.line.clear();
    }
}

impl Listener for Relay<'_> {
    fn output_so_far(&mut self, output: &[u8]) {
        while let Some(mut rest) = self.heard.map(|heard| &output[heard..])
            && let Ok(update) = frame::receive(&mut rest)
        {
            self.heard = Some(output.len() - rest.len());
            match update {
                Update::Progress { done, total, note } => {
                    self.observer.progress(done, total, &note)
                }
                Update::Loaded(_) => {}
                _ => self.heard = None,
            }
        }
    }

    fn printed(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.line.extend((byte != b'\n').then_some(byte));
            if byte == b'\n' || self.line.len() == LONGEST_LINE {
                self.end_line();
            }
        }
    }
}
