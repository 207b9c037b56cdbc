//! The cave in plain text: one character a cell, and the walls that wrap on both borders.
//!
//! ```text
//! --- ---
//! |m  |w|
//! --- ---
//! ```

use grelha_core::wumpus::Request;
use grelha_core::{Cell, Col, Row};
use grelha_plugin::{Output, Result, reserved};

pub(crate) fn draw(request: &Request<'_>, out: &mut Output<'_>) -> Result<()> {
    let size = request.size();
    let cells = |row| (0..size.cols()).map(move |col| Cell::new(Row(row), Col(col)));
    let above = |cell| if request.north.get(cell) { b' ' } else { b'-' };
    let before = |cell| if request.west.get(cell) { b' ' } else { b'|' };
    let content = |cell| match (request.coins.get(cell), request.wumpus == Some(cell)) {
        (false, false) => b' ',
        (true, false) => b'm',
        (false, true) => b'w',
        (true, true) => b'W',
    };

    let mut line = reserved(2 * size.cols() as usize + 1)?;
    for row in 0..=size.rows() {
        line.clear();
        line.extend(cells(row % size.rows()).flat_map(|cell| [b'-', above(cell)]));
        out.bytes(&line)?;
        out.text("-\n")?;
        if row < size.rows() {
            line.clear();
            line.extend(cells(row).flat_map(|cell| [before(cell), content(cell)]));
            line.push(line[0]);
            out.bytes(line.trim_ascii_end())?;
            out.byte(b'\n')?;
        }
    }
    Ok(())
}
