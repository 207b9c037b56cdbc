//! Draws on a 128 by 64 OLED, marks the corners that a pattern finds, and sends only the pages that
//! changed, with no framebuffer. Only the printing needs `std`.

use grelha_core::pattern::Masked;
use grelha_core::{Cell, Col, Grid, GridRef, NoRoom, Offset, PixelOrder, Rect, Row, Size};
use grelha_core::{grid, masked, sight};

const SCREEN: Size = Size::of::<64, 128>();
const PAGE: Size = Size::of::<8, 128>();
const CORNER: Masked = masked!('*', '?';
    "?..",
    ".**",
    ".**",
);
const CROSS: GridRef = grid!('*';
    "*...*",
    ".*.*.",
    "..*..",
    ".*.*.",
    "*...*",
);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let at = |row, col| Cell::new(Row(row), Col(col));
    let mut shown = Grid::new(SCREEN, [0; SCREEN.words()])?;
    let mut frame = shown;

    frame.fill_rect(Rect::new(at(20, 30), Size::of::<17, 40>()), true);
    sight::line(at(63, 0), at(44, 127)).try_for_each(|cell| frame.set(cell, true))?;
    assert_eq!(send(frame.view(), shown.view())?, 6);
    shown.copy_from(&frame)?;

    for (cell, heading) in CORNER.all_turns(shown.view()) {
        println!("corner at {cell}, facing {heading:?}");
        let Offset { down, right } = cell.into();
        let to = Offset {
            down: down - 1,
            right: right - 1,
        };
        frame.blend_rect(&CROSS, CROSS.size().into(), to, |ours, theirs| {
            ours ^ theirs
        });
    }
    assert_eq!(send(frame.view(), shown.view())?, 2);
    Ok(())
}

/// Sends each page in which `frame` differs from what is `shown`, and counts them.
fn send(frame: GridRef<'_>, shown: GridRef<'_>) -> Result<usize, NoRoom> {
    let mut sent = 0;
    let [new, old] = [frame.words(), shown.words()].map(|words| words.chunks(PAGE.words()));
    for (page, _) in (0..).zip(new.zip(old)).filter(|(_, (new, old))| new != old) {
        let mut bytes = [0; PixelOrder::Pages.bytes(PAGE)];
        let part = Rect::new(Cell::new(Row(page * 8), Col(0)), PAGE);
        frame.store_rect(part, &mut bytes, PixelOrder::Pages, PAGE, Offset::default())?;
        // An SSD1306 takes the command 0xb0 + page, and then these bytes.
        println!("page {page}: {:02x?} and so on", &bytes[26..34]);
        sent += 1;
    }
    Ok(sent)
}
