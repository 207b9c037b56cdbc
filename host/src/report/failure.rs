//! Why a command ends early: what the user is told, and the exit status.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::console::harmless;
use super::excerpt::Excerpt;

/// Whose fault it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Blame {
    /// The reader of our output has gone, which is no fault.
    Nobody = 0,
    /// A solver, a plugin or the system.
    Machine = 1,
    /// The command line or the input.
    User = 2,
}

/// The end of a command. Its text is made harmless when it is reported.
#[derive(Debug)]
pub(crate) struct Failure {
    blame: Blame,
    /// Empty if there is nothing to say.
    message: String,
    excerpt: Option<Box<Excerpt>>,
    hints: Vec<String>,
}

impl Failure {
    fn new(blame: Blame, message: impl fmt::Display) -> Self {
        Self {
            blame,
            message: message.to_string(),
            excerpt: None,
            hints: Vec::new(),
        }
    }

    /// Bad usage or bad input: exit status 2.
    pub(crate) fn usage(message: impl fmt::Display) -> Self {
        Self::new(Blame::User, message)
    }

    /// A solver, a plugin or the system failed: exit status 1. An empty message prints nothing.
    pub(crate) fn failed(message: impl fmt::Display) -> Self {
        Self::new(Blame::Machine, message)
    }

    /// A write to `name` failed. A closed pipe ends the program quietly.
    pub(crate) fn writing(name: impl fmt::Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::new(Blame::Nobody, ""),
            _ => Self::failed(format_args!("cannot write {name}: {error}")),
        }
    }

    /// Shows the place in the input.
    pub(crate) fn at(self, excerpt: Excerpt) -> Self {
        let excerpt = Some(Box::new(excerpt));
        Self { excerpt, ..self }
    }

    /// Names the input, unless a place in it is already shown.
    pub(crate) fn concerning(mut self, input: &str) -> Self {
        self.excerpt
            .get_or_insert_with(|| Box::new(Excerpt::Place(input.into())));
        self
    }

    /// Adds a line of advice.
    pub(crate) fn hint(mut self, hint: impl fmt::Display) -> Self {
        self.hints.push(hint.to_string());
        self
    }

    /// Tells the user, on stderr.
    pub(crate) fn report(&self) -> ExitCode {
        if !self.message.is_empty() {
            // With no stderr there is nobody to tell.
            _ = writeln!(anstream::stderr(), "{}", self.render(&Renderer::styled()));
        }
        ExitCode::from(self.blame as u8)
    }

    fn render(&self, renderer: &Renderer) -> String {
        // The place goes in the title: from a line cut short, the renderer would get the column wrong.
        let mut group = Group::with_title(Level::ERROR.primary_title(harmless(&self.to_string())));
        if let Some(Excerpt::Line(line)) = self.excerpt.as_deref() {
            let marked = AnnotationKind::Primary.span(line.marked.clone());
            let snippet = Snippet::source(&line.shown).line_start(line.number);
            group = group.element(snippet.annotation(marked));
        }
        let hints = self
            .hints
            .iter()
            .map(|hint| Level::HELP.message(harmless(hint)));
        renderer.render(&[group.elements(hints)])
    }
}

/// One line: the place, if there is one, and the message. It is not yet harmless.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.excerpt.as_deref() {
            Some(Excerpt::Place(place)) => write!(f, "{place}: ")?,
            Some(Excerpt::Line(line)) => {
                write!(f, "{}:{}:{}: ", line.file, line.number, line.column)?
            }
            None => {}
        }
        f.write_str(&self.message)
    }
}

/// The end of a command whose report was `written`. A closed pipe must not hide a bad result.
pub(crate) fn conclude(written: Result<(), Failure>, is_good: bool) -> Result<(), Failure> {
    match written {
        _ if is_good => written,
        Ok(()) => Err(Failure::failed("")),
        Err(failure) => Err(Failure::failed(failure)),
    }
}
