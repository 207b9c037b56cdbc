//! A program running in QEMU.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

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

    /// Gives QEMU's monitor the only command of its life, and returns the reply.
    fn ask(&mut self, command: &str) -> Result<String> {
        writeln!(
            self.commands,
            r#"{{"execute": "qmp_capabilities"}} {command}"#
        )?;
        let is_reply =
            |line: &String| line.starts_with(r#"{"return""#) || line.starts_with(r#"{"error""#);
        let reply = self
            .replies
            .by_ref()
            .map_while(Result::ok)
            .filter(is_reply)
            .nth(1);
        match reply {
            Some(reply) if reply.starts_with(r#"{"return""#) => Ok(reply),
            Some(reply) => bail!("QEMU replied {reply}"),
            None => bail!("QEMU ended:\n{}", self.output()),
        }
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
