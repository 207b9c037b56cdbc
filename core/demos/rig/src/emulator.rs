//! A program running in QEMU.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, mem, thread};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use crate::board::Board;

/// Far longer than any program takes, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(120);

/// Where the UART leads.
#[derive(Clone, Copy)]
pub enum Uart {
    /// To a log. The clock counts instructions, so the run is repeatable.
    Logged,
    /// To a pseudo-terminal, in real time.
    Terminal,
}

/// QEMU, which ends when this is dropped.
pub struct Emulator {
    qemu: Child,
    commands: ChildStdin,
    replies: Lines<BufReader<ChildStdout>>,
    /// Whether the monitor has been through its handshake.
    greeted: bool,
    folder: TempDir,
}

/// Runs `program` to its end, and gives what it printed.
pub fn run(board: &Board, program: &str) -> Result<String> {
    let mut emulator = Emulator::boot(board, program, Uart::Logged)?;
    let status = emulator.wait(|emulator| Ok(emulator.qemu.try_wait()?))?;
    ensure!(
        status.success(),
        "{program} ended with {status}:\n{}",
        emulator.output()
    );
    Ok(emulator.log("uart"))
}

impl Emulator {
    pub fn boot(board: &Board, program: &str, uart: Uart) -> Result<Self> {
        let folder = TempDir::new()?;
        let mut qemu = Command::new(board.qemu)
            .current_dir(&folder)
            .args(["-M", board.name, "-display", "none", "-nic", "none"])
            .args(["-semihosting", "-qmp", "stdio"])
            .args(match uart {
                Uart::Logged => &["-serial", "file:uart", "-icount", "shift=0"][..],
                Uart::Terminal => &["-serial", "pty"],
            })
            .arg("-kernel")
            .arg(board.build(program)?)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(fs::File::create(folder.path().join("stderr"))?)
            .spawn()
            .with_context(|| format!("cannot run {}: is QEMU installed?", board.qemu))?;
        Ok(Self {
            greeted: false,
            commands: qemu.stdin.take().context("QEMU has no stdin")?,
            replies: BufReader::new(qemu.stdout.take().context("QEMU has no stdout")?).lines(),
            qemu,
            folder,
        })
    }

    /// The path of the UART's pseudo-terminal.
    pub fn terminal(&mut self) -> Result<String> {
        let devices = self.ask(r#"{"execute": "query-chardev"}"#)?;
        let path = devices
            .split('"')
            .find_map(|word| word.strip_prefix("pty:"));
        Ok(path.context("QEMU names no pseudo-terminal")?.to_owned())
    }

    /// Captures the display as a PNG file, once the program has printed `cue`.
    pub fn capture(&mut self, cue: &str) -> Result<PathBuf> {
        self.wait(|emulator| {
            let ended = emulator.qemu.try_wait()?;
            ensure!(ended.is_none(), "the program ended:\n{}", emulator.output());
            Ok(emulator.log("uart").contains(cue).then_some(()))
        })?;
        self.ask(
            r#"{"execute": "screendump", "arguments": {"filename": "screen", "format": "png"}}"#,
        )?;
        Ok(self.folder.path().join("screen"))
    }

    /// Stops or resumes the processor.
    pub fn freeze(&mut self, frozen: bool) -> Result<()> {
        let command = if frozen { "stop" } else { "cont" };
        self.ask(&format!(r#"{{"execute": "{command}"}}"#))
            .map(drop)
    }

    /// Gives QEMU's monitor a command, and returns the reply.
    fn ask(&mut self, command: &str) -> Result<String> {
        if !mem::replace(&mut self.greeted, true) {
            self.ask(r#"{"execute": "qmp_capabilities"}"#)?;
        }
        writeln!(self.commands, "{command}")?;
        // Events and notices come between the replies.
        for line in self.replies.by_ref() {
            let line = line?;
            ensure!(!line.starts_with(r#"{"error""#), "QEMU replied {line}");
            if line.starts_with(r#"{"return""#) {
                return Ok(line);
            }
        }
        bail!("QEMU ended:\n{}", self.output())
    }

    fn wait<T>(&mut self, mut poll: impl FnMut(&mut Self) -> Result<Option<T>>) -> Result<T> {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            if let Some(awaited) = poll(self)? {
                return Ok(awaited);
            }
            thread::sleep(Duration::from_millis(10));
        }
        bail!("the program hangs:\n{}", self.output())
    }

    fn output(&self) -> String {
        self.log("uart") + &self.log("stderr")
    }

    fn log(&self, name: &str) -> String {
        let bytes = fs::read(self.folder.path().join(name)).unwrap_or_default();
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.qemu.kill();
        let _ = self.qemu.wait();
    }
}
