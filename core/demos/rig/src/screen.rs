//! The display demo's last frame, against the picture that the manual shows.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use anyhow::{Result, bail};

use crate::board::Board;
use crate::emulator::{Emulator, Uart};
use crate::report::Report;

pub fn display(board: &Board, report: &mut Report) -> Result<()> {
    if board.name != "lm3s6965evb" {
        return Ok(());
    }
    let mut emulator = Emulator::boot(board, "display", Uart::Logged)?;
    let capture = crate::demos().join("target/oled.png");
    fs::copy(emulator.capture("Done.")?, &capture)?;

    let (size, pixels) = read(&capture)?;
    if read(&crate::root().join("docs/images/oled.png"))? != (size, pixels) {
        bail!("core/demos/target/oled.png, just captured, differs from docs/images/oled.png");
    }
    report.pass(
        "display",
        format_args!("{} by {} pixels as expected", size.0, size.1),
    );
    Ok(())
}

/// A PNG file's width and height, and its pixels.
fn read(path: &Path) -> Result<((u32, u32), Vec<u8>)> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut pixels)?;
    Ok(((frame.width, frame.height), pixels))
}
