//! The serial solver, driven by the real `grelha run --device` over QEMU's pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use grelha_core::serial::{Call, Frame, Receiver, Refusal, Reply, Ticket};
use serialport::TTYPort;

use crate::board::Board;
use crate::desktop;
use crate::emulator::{Emulator, Uart};
use crate::report::Report;

const CAVE: &str = "grelha run wumpus plugins/wumpus/samples/example.txt";

/// Commands that every board must answer as the desktop does. The generated inputs are the sizes
/// that the manual promises.
const JOBS: [&str; 13] = [
    "grelha run turtle tests/cases/turtle/example-draw.in",
    "grelha run turtle tests/cases/turtle/example-pattern.in --json",
    "grelha gen turtle --rows 128 --cols 128 --steps 1000 --flag 0 --seed 1 | grelha run turtle",
    "grelha gen turtle --rows 128 --cols 128 --steps 1000 --flag 2 --seed 2 | grelha run turtle --json",
    "grelha run digits tests/cases/digits/example-all-ten.in",
    "grelha run digits tests/cases/digits/far-apart.in",
    "grelha gen digits --facts 500 --spread 30 --seed 3 | grelha run digits",
    CAVE,
    "grelha run wumpus plugins/wumpus/samples/example.txt --prune --through-walls --json",
    "grelha gen wumpus --rows 48 --cols 48 --coins 40 --open 0.6 --connected --seed 4 | grelha run wumpus --prune",
    "grelha run mouse plugins/mouse/samples/fork.txt --times plugins/mouse/samples/timid.times",
    "grelha gen mouse --seed 5 | grelha run mouse",
    "grelha gen mouse --seed 6 | grelha run mouse --explore --json",
];

/// Commands that no board can answer, and what the error must say.
const REFUSALS: [(&str, &str); 5] = [
    (
        "grelha gen mouse --rows 40 --cols 40 --seed 1 | grelha run mouse",
        "too large for the board's memory",
    ),
    (
        "grelha gen turtle --steps 20000 --seed 1 | grelha run turtle",
        "too large for the board: it has",
    ),
    (
        "printf '1\\n1000 1000\\nend\\n' | grelha run turtle",
        "too large for the board's memory",
    ),
    (
        "grelha run wumpus plugins/wumpus/samples/example.txt --score",
        "does not serve this kind",
    ),
    (
        "grelha gen maze --seed 1 | grelha run maze",
        "does not solve this problem",
    ),
];

pub fn solver(board: &Board, report: &mut Report) -> Result<()> {
    let expected = desktop::answer(CAVE)?;
    let mut emulator = Emulator::boot(board, "solver", Uart::Terminal)?;
    let port = emulator.terminal()?;
    let device = |command: &str| format!("{command} --device {port} --device-timeout 60");
    let still_works = |after: &str| {
        ensure!(
            desktop::answer(&device(CAVE))? == expected,
            "a wrong answer after {after}"
        );
        Ok(())
    };
    // QEMU looks only once a second for a terminal that is newly opened, so this stays open.
    let _held = File::options()
        .read(true)
        .custom_flags(libc::O_NOCTTY)
        .open(&port)?;

    for job in JOBS {
        let (chip, desktop) = (desktop::answer(&device(job))?, desktop::answer(job)?);
        ensure!(
            chip == desktop,
            "`{job}` prints\n{desktop}but the board gave\n{chip}"
        );
    }
    report.pass(
        "--device",
        format_args!("{} answers, all the desktop's", JOBS.len()),
    );

    for (job, complaint) in REFUSALS {
        fails(&device(job), complaint)?;
        still_works(job)?;
    }
    emulator.freeze(true)?;
    fails(
        &format!("{CAVE} --device {port} --device-timeout 0.3"),
        "stayed silent",
    )?;
    emulator.freeze(false)?;
    still_works("a silence")?;
    let largest = bad_frames(&port)?;
    still_works("bad frames")?;
    report.pass(
        "too large, damaged, silent",
        "an error each, and the next request works",
    );
    report.bytes("largest request", largest.into(), None);
    Ok(())
}

fn fails(command: &str, complaint: &str) -> Result<()> {
    let output = desktop::shell(command)?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.code() == Some(1) && output.stdout.is_empty() && stderr.contains(complaint),
        "`{command}` should fail with `{complaint}`, but ended with {}:\n{stderr}",
        output.status
    );
    Ok(())
}

/// Sends what `grelha` never would, and ends in mid-frame. Gives the board's largest request.
fn bad_frames(port: &str) -> Result<u32> {
    let line = &mut serialport::new(port, 115_200)
        .timeout(Duration::from_secs(60))
        .open_native()?;
    let largest_request = exchange(line, &framed(Call::Hello), |reply| match reply {
        Reply::Ready {
            largest_request, ..
        } => Ok(largest_request),
        _ => bail!("{reply:?}, in reply to a hello"),
    })?;
    let solve = |request: &[u8]| {
        framed(Call::Solve {
            problem: "digits",
            request,
        })
    };
    let padded = |len: u32| solve(&vec![1; len as usize]);
    let mut damaged = padded(20);
    damaged[20] = 2;
    for (frame, refusal) in [
        (damaged, Refusal::Damaged),
        (solve(&[9]), Refusal::WireVersion { expected: 1 }),
        (padded(largest_request), Refusal::BadRequest),
        (padded(largest_request + 1), Refusal::TooLarge),
        (padded(largest_request + 500), Refusal::TooLarge),
    ] {
        exchange(line, &frame, |reply| {
            ensure!(
                reply == Reply::Refused(refusal),
                "{reply:?}, where {refusal:?} was due"
            );
            Ok(())
        })?;
    }
    line.write_all(&padded(20)[..15])?;
    Ok(largest_request)
}

fn framed(message: Call<'_>) -> Vec<u8> {
    let (ticket, mut bytes) = (Ticket(1), Vec::new());
    Frame { ticket, message }.send(&mut |byte| bytes.push(byte));
    bytes
}

fn exchange<T>(
    line: &mut TTYPort,
    frame: &[u8],
    judge: impl FnOnce(Reply<'_>) -> Result<T>,
) -> Result<T> {
    line.write_all(frame)?;
    let (mut inbox, mut byte) = ([0; 256], [0]);
    let mut receiver = Receiver::new(&mut inbox);
    loop {
        line.read_exact(&mut byte)?;
        if let Some(reply) = receiver.push(byte[0]) {
            return judge(reply?.message);
        }
    }
}
