//! What the user sees on stderr while a plugin works: warnings, and progress on a terminal.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroU32;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use grelha::Observer;
use indicatif::{ProgressBar, ProgressStyle};

/// A job that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// `text` as one line that cannot drive a terminal or reorder what is around it.
pub(crate) fn harmless(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '\t' | '\n' => safe.push(' '),
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                safe.extend(letter.escape_unicode())
            }
            _ if letter.is_control() => safe.extend(letter.escape_unicode()),
            _ => safe.push(letter),
        }
    }
    safe
}

/// Says one harmless line on stderr, if there is a stderr.
pub(crate) fn say(line: impl fmt::Display) {
    _ = writeln!(io::stderr(), "{}", harmless(&line.to_string()));
}

/// Watches one call. Its bar is wiped when it is dropped.
#[derive(Debug)]
pub(crate) struct Console {
    threads: NonZeroU32,
    /// When the call began, if stderr is a terminal.
    watched_since: Option<Instant>,
    bar: OnceLock<ProgressBar>,
}

impl Console {
    pub(crate) fn new(threads: NonZeroU32) -> Self {
        Self {
            threads,
            watched_since: io::stderr().is_terminal().then(Instant::now),
            bar: OnceLock::new(),
        }
    }

    /// One whose bar shows at once, for a job that may wait long between two reports.
    pub(crate) fn prompt() -> Self {
        let mut console = Self::new(NonZeroU32::MIN);
        console.watched_since = console
            .watched_since
            .and_then(|now| now.checked_sub(PATIENCE));
        console
    }
}

impl Observer for Console {
    fn threads(&self) -> NonZeroU32 {
        self.threads
    }

    fn warn(&self, message: &str) {
        let warn = || say(format_args!("warning: {message}"));
        self.bar.get().map_or_else(warn, |bar| bar.suspend(warn));
    }

    fn progress(&self, done: u64, total: u64, note: &str) {
        if self
            .watched_since
            .is_none_or(|start| start.elapsed() < PATIENCE)
        {
            return;
        }
        let bar = self.bar.get_or_init(|| {
            let style = ProgressStyle::with_template("[{bar:24}] {percent:>3}% {wide_msg}");
            let style = style.expect("the template is valid").progress_chars("=> ");
            let bar = ProgressBar::new(total).with_style(style);
            // Drawing is rationed, so the last report before a long wait may have been skipped.
            bar.enable_steady_tick(Duration::from_millis(100));
            bar
        });
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done.min(total));
        });
        bar.set_message(harmless(note));
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_drives_a_terminal_gets_through() {
        assert_eq!(
            harmless("é\x1b[2J\r\n\u{9b}\x7f\u{202e}"),
            "é\\u{1b}[2J\\u{d} \\u{9b}\\u{7f}\\u{202e}"
        );
    }
}
