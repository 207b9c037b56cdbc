//! A figure as an animated GIF: the bare map, the wave of its distances, and then its route.
//!
//! The figure is drawn three times, whatever the number of frames. Each frame uncovers those pixels
//! of the next [`Stage`] whose turn has come, and is transparent elsewhere.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::io;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use tiny_skia::{Pixmap, PremultipliedColorU8};

use super::error::Error;
use super::figure::{Figure, Stage, Timeline};
use super::memory::{Buffer, filled, headroom};
use super::palette::Rgb;
use super::png::{ENCODER_BYTES, pixels};

/// The index that lets the frame before show through. The colours have the rest.
const CLEAR: u8 = u8::MAX;

// In hundredths of a second.
const FIRST_PAUSE: u16 = 60;
const WAVE_TIME: u16 = 400;
const ROUTE_TIME: u16 = 160;
const SLOWEST_STEP: u16 = 25;
const LAST_PAUSE: u16 = 300;

pub(super) fn render(figure: &Figure) -> Result<Vec<u8>, Error> {
    let bare = pixels(&figure.page(Stage::Bare))?;
    let flooded = pixels(&figure.page(Stage::Flooded))?;
    let whole = pixels(&figure.page(Stage::Whole))?;
    let palette = Palette::of(&[&bare, &flooded, &whole]);
    let side = |pixels| u16::try_from(pixels).map_err(io::Error::other);
    let (width, height) = (side(bare.width())?, side(bare.height())?);
    let [bare, flooded, whole] = [bare, flooded, whole].map(|it| palette.indices(&it));
    let (bare, flooded, whole) = (bare?, flooded?, whole?);

    let mut colours = palette.colours.concat();
    colours.resize(3 * 256, 0);
    let mut encoder = Encoder::new(Buffer::default(), width, height, &colours).map_err(failed)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
    let mut film = Film {
        encoder,
        width: width.into(),
    };
    film.frame([0, 0, width, height], FIRST_PAUSE, |at| bare[at])?;
    film.uncover(&bare, &flooded, &figure.wave()?, WAVE_TIME)?;
    film.uncover(&flooded, &whole, &figure.route()?, ROUTE_TIME)?;
    film.frame([0, 0, 1, 1], LAST_PAUSE, |_| CLEAR)?;
    Ok(film.encoder.into_inner().map_err(failed)?.0)
}

fn failed(error: EncodingError) -> Error {
    io::Error::other(error).into()
}

struct Film {
    encoder: Encoder<Buffer>,
    width: usize,
}

impl Film {
    /// Adds the frames that turn `before` into `after` in about `time`.
    fn uncover(
        &mut self,
        before: &[u8],
        after: &[u8],
        timeline: &Timeline,
        time: u16,
    ) -> Result<(), Error> {
        let turn = |at: usize| (before[at] != after[at]).then(|| timeline.turns[at]);
        let mut boxes = BTreeMap::<u8, [u16; 4]>::new();
        for (at, turn) in (0..after.len()).filter_map(|at| Some((at, turn(at)?))) {
            let (x, y) = ((at % self.width) as u16, (at / self.width) as u16);
            let [left, _, right, bottom] = boxes.entry(turn).or_insert([x, y, x, y]);
            (*left, *right, *bottom) = (x.min(*left), (x + 1).max(*right), y + 1);
        }
        let delay = (time / boxes.len().max(1) as u16).min(SLOWEST_STEP);
        boxes.into_iter().try_for_each(|(now, sides)| {
            self.frame(sides, delay, |at| {
                if turn(at) == Some(now) {
                    after[at]
                } else {
                    CLEAR
                }
            })
        })
    }

    /// Adds a frame that lies within these sides. `index` takes a pixel's place on the whole page.
    fn frame(
        &mut self,
        [left, top, right, bottom]: [u16; 4],
        delay: u16,
        index: impl Fn(usize) -> u8,
    ) -> Result<(), Error> {
        let (width, height) = (right - left, bottom - top);
        let mut indices = filled(usize::from(width) * usize::from(height), CLEAR)?;
        for (y, row) in (usize::from(top)..).zip(indices.chunks_mut(width.into())) {
            for (at, pixel) in (y * self.width + usize::from(left)..).zip(row) {
                *pixel = index(at);
            }
        }
        // The encoder holds a whole frame, which may not compress.
        headroom(ENCODER_BYTES + 3 * indices.len())?;
        let frame = Frame {
            left,
            top,
            width,
            height,
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(CLEAR),
            buffer: indices.into(),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(failed)
    }
}

/// Colours chosen by popularity, so that paper, ink and other flat areas stay exact.
struct Palette {
    colours: Vec<Rgb>,
    index: HashMap<Rgb, u8>,
}

impl Palette {
    fn of(pictures: &[&Pixmap]) -> Self {
        let mut counts = HashMap::<Rgb, usize>::new();
        for (colour, len) in pictures.iter().flat_map(|picture| runs(picture)) {
            *counts.entry(colour).or_default() += len;
        }
        let mut popular = Vec::from_iter(counts.keys().copied());
        popular.sort_by_key(|colour| (Reverse(counts[colour]), *colour));
        let within = |tolerance| Self::within(&popular, tolerance);
        (0..=u8::MAX)
            .find_map(within)
            .expect("at the widest tolerance, one colour serves all")
    }

    /// One in which no channel of any colour is out by more than `tolerance`, if that fits.
    fn within(popular: &[Rgb], tolerance: u8) -> Option<Self> {
        let (mut colours, mut index) = (Vec::<Rgb>::new(), HashMap::new());
        for &colour in popular {
            let error = |other: &Rgb| (0..3).map(|it| colour[it].abs_diff(other[it])).max();
            let place = match colours.iter().map(error).zip(0..=u8::MAX).min() {
                Some((error, nearest)) if error <= Some(tolerance) => nearest,
                _ if colours.len() == usize::from(CLEAR) => return None,
                _ => {
                    colours.push(colour);
                    (colours.len() - 1) as u8
                }
            };
            index.insert(colour, place);
        }
        Some(Self { colours, index })
    }

    fn indices(&self, picture: &Pixmap) -> Result<Vec<u8>, Error> {
        let mut indices = filled(picture.pixels().len(), 0)?;
        indices.clear();
        for (colour, len) in runs(picture) {
            indices.resize(indices.len() + len, self.index[&colour]);
        }
        Ok(indices)
    }
}

/// Each stretch of one colour, and its length.
fn runs(picture: &Pixmap) -> impl Iterator<Item = (Rgb, usize)> {
    let runs = picture.pixels().chunk_by(PremultipliedColorU8::eq);
    runs.map(|run| ([run[0].red(), run[0].green(), run[0].blue()], run.len()))
}
