//! A run on a pseudo-terminal, which is its stdin, stdout and stderr.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::Run;

/// So long a silence fails the test.
const PATIENCE: Timespec = Timespec {
    tv_sec: 60,
    tv_nsec: 0,
};

/// A running `grelha` and its terminal, of 40 rows and 120 columns. Dropping it kills the run.
#[derive(Debug)]
pub struct Terminal {
    child: Child,
    keyboard: File,
    /// All that was shown, less the carriage returns that the terminal adds.
    shown: Vec<u8>,
    /// How much of it has been waited for.
    seen: usize,
}

impl Terminal {
    /// Starts `run`.
    pub fn start(run: &Run) -> Self {
        let keyboard = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        fcntl_setfd(&keyboard, FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&keyboard)
            .and(pty::unlockpt(&keyboard))
            .unwrap();
        let name = pty::ptsname(&keyboard, []).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let line = rustix::fs::open(name, flags, Mode::empty()).unwrap();
        let size = Winsize {
            ws_row: 40,
            ws_col: 120,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        tcsetwinsize(&line, size).unwrap();
        let end = || line.try_clone().unwrap();
        let child = run
            .command()
            .stdin(end())
            .stdout(end())
            .stderr(end())
            .spawn();
        Self {
            child: child.expect("the executable starts"),
            keyboard: keyboard.into(),
            shown: Vec::new(),
            seen: 0,
        }
    }

    /// Reads some more, and says whether there was any.
    #[track_caller]
    fn read(&mut self) -> bool {
        let ready = poll(
            &mut [PollFd::new(&self.keyboard, PollFlags::IN)],
            Some(&PATIENCE),
        );
        assert_ne!(ready, Ok(0), "silence after:\n{}", self.screen());
        let mut block = [0; 4096];
        // Linux reports the far end's closing as an error.
        let len = self.keyboard.read(&mut block).unwrap_or(0);
        self.shown
            .extend(block[..len].iter().filter(|&&byte| byte != b'\r'));
        len > 0
    }

    fn screen(&self) -> String {
        String::from_utf8_lossy(&self.shown).into()
    }

    /// Waits until `text` is shown, after whatever was last waited for.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        loop {
            let mut unseen = self.shown[self.seen..].windows(text.len());
            if let Some(at) = unseen.position(|window| window == text.as_bytes()) {
                self.seen += at + text.len();
                return self;
            }
            assert!(self.read(), "no {text:?} in:\n{}", self.screen());
        }
    }

    /// Types `line` and Enter.
    pub fn send(&mut self, line: &str) -> &mut Self {
        writeln!(self.keyboard, "{line}").unwrap();
        self
    }

    /// Types Ctrl-D.
    pub fn end_input(&mut self) -> &mut Self {
        self.keyboard.write_all(b"\x04").unwrap();
        self
    }

    /// Waits for the end, and gives the exit status and all that was shown.
    #[track_caller]
    pub fn finish(&mut self) -> (Option<i32>, String) {
        while self.read() {}
        (self.child.wait().unwrap().code(), self.screen())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
