//! A scene as lines of text, in colour where that is welcome.

mod screen;
mod sheet;
mod tinted;

use grelha_plugin::scene::{Heat, Layer, Panel, Scene, Shape};

use super::error::Error;
use super::numbers::Numbers;
use super::text::{harmless, one_line};
use super::{legend, palette};
#[cfg(test)]
pub(super) use screen::Colours;
pub(crate) use screen::Screen;
use screen::{Glyph, Line};
use sheet::{Pitch, Sheet};

/// The columns between two panels, or two entries of the legend.
const GAP: usize = 3;
/// The most lines that a panel may take: nobody scrolls through more.
const MOST_LINES: usize = 1025;

pub(super) fn render(scene: &Scene, numbers: &[Numbers], screen: Screen) -> Result<String, Error> {
    // A prescribed drawing has no room for numbers.
    let prescribed = scene.text.as_ref().filter(|_| numbers.is_empty());
    let panels = match (prescribed, scene.panels.as_slice()) {
        (Some(text), [panel]) => {
            let too_wide = |line: &str| line.chars().count() > screen.width();
            if screen.is_terminal()
                && (text.lines().any(too_wide) || text.lines().count() > MOST_LINES)
            {
                return Err(Error::TooLarge(panel.size));
            }
            if !screen.has_colour() {
                let safe = |character| {
                    if character == '\n' {
                        character
                    } else {
                        harmless(character)
                    }
                };
                return Ok(text.chars().map(safe).collect());
            }
            vec![tinted::lines(text, panel)]
        }
        (_, panels) => {
            let captions = panels.iter().any(|panel| !panel.caption.is_empty());
            let block = |(index, panel): (usize, &Panel)| {
                let caption = captions.then(|| plain(&one_line(&panel.caption, 60)));
                Ok(caption
                    .into_iter()
                    .chain(fitted(panel, numbers.get(index), screen)?)
                    .collect())
            };
            panels
                .iter()
                .enumerate()
                .map(block)
                .collect::<Result<_, Error>>()?
        }
    };

    let headings = [(&scene.title, 100), (&scene.subtitle, 140)];
    let mut lines: Vec<Line> = Vec::new();
    if prescribed.is_none() {
        let present = headings.into_iter().filter(|(text, _)| !text.is_empty());
        lines.extend(present.map(|(text, most)| plain(&one_line(text, most))));
    }
    for row in side_by_side(panels, screen.width()) {
        lines.extend((!lines.is_empty()).then(Line::new));
        lines.extend(row);
    }
    let entries = legend::entries(scene).into_iter().filter_map(|entry| {
        let sample = sample(entry.layer, screen, prescribed.is_some())?;
        Some(vec![[sample, plain(" "), plain(&entry.name)].concat()])
    });
    let legend = side_by_side(entries.collect(), screen.width()).concat();
    lines.extend((!legend.is_empty()).then(Line::new));
    lines.extend(legend);
    Ok(lines.iter().map(|line| screen.print(line)).collect())
}

fn plain(text: &str) -> Line {
    text.chars().map(Glyph::plain).collect()
}

/// The panel at the widest pitch that fits.
fn fitted(panel: &Panel, numbers: Option<&Numbers>, screen: Screen) -> Result<Vec<Line>, Error> {
    let fits = |pitch: &Pitch| {
        let (lines, columns) = pitch.extent(panel.size);
        columns <= screen.width() && lines <= MOST_LINES
    };
    let pitch = Pitch::choices(panel, numbers.map_or(0, Numbers::digits) as usize)
        .into_iter()
        .find(fits)
        .ok_or(Error::TooLarge(panel.size))?;
    let mut sheet = Sheet::drawn(panel, pitch, screen.has_colour());
    if let Some(numbers) = numbers {
        sheet.number(numbers);
    }
    Ok(sheet.into_lines())
}

/// Joins blocks of lines from left to right, into as many rows of blocks as `width` demands.
fn side_by_side(blocks: Vec<Vec<Line>>, width: usize) -> Vec<Vec<Line>> {
    let widest = |lines: &[Line]| lines.iter().map(Vec::len).max().unwrap_or(0);
    let mut rows: Vec<Vec<Line>> = Vec::new();
    for block in blocks {
        match rows.last_mut() {
            Some(row) if widest(row) + GAP + widest(&block) <= width => {
                let left = widest(row) + GAP;
                row.resize(row.len().max(block.len()), Line::new());
                for (line, addition) in row.iter_mut().zip(block) {
                    line.resize(left, Glyph::plain(' '));
                    line.extend(addition);
                }
            }
            _ => rows.push(block),
        }
    }
    rows
}

/// How the legend shows `layer`, unless it cannot be seen on this screen.
fn sample(layer: &Layer, screen: Screen, prescribed: bool) -> Option<Line> {
    let swatch = |colour| Glyph::plain(' ').on(colour);
    match &layer.shape {
        Shape::Heat(heat) if screen.has_colour() => {
            let ramp = (0..8).map(|step| swatch(palette::coarse_heat(step * (Heat::TOP / 7))));
            Some(
                [
                    plain("0 "),
                    ramp.collect(),
                    plain(&format!(" {}", heat.peak())),
                ]
                .concat(),
            )
        }
        _ if prescribed => tinted::tint(layer).map(|colour| vec![swatch(colour); 2]),
        Shape::Cells(_) if screen.has_colour() => Some(vec![swatch(palette::area(layer.role)); 2]),
        Shape::Walk { .. } | Shape::Run { .. } | Shape::Markers(..) | Shape::Outlines(_) => {
            let glyph = Glyph::plain(sheet::symbol(layer)?);
            Some(vec![glyph.legible_on(palette::line(layer.role))])
        }
        _ => {
            let glyph = Glyph::plain(sheet::symbol(layer)?).inked(palette::line(layer.role));
            Some(vec![glyph.on(palette::PAPER)])
        }
    }
}
