//! A robot's map as ROS saves it: a YAML file that names a picture, and says what its greys mean.

use std::ops::RangeInclusive;

use grelha_core::route::Frame;
use grelha_plugin::text::{Text, quoted};
use grelha_plugin::{Input, Job, Result};

use super::picture::{Picture, Pixel};
use super::yaml::{Mapping, Scalar};
use crate::map::{self, Map};
use crate::options::Unknown;

const BLOCKED: u8 = 0;
/// Stands for an unknown cell among the costs, none of which is over 101.
const UNKNOWN: u8 = u8::MAX;

/// Whether `text` has a key that only such a file has.
pub(super) fn is_description(text: &Text<'_>) -> bool {
    text.lines().take(256).any(|line| {
        let key = line.split_once(':').map_or("", |(key, _)| key);
        let key = key.trim_matches(['{', '"', '\'', ' ', '\t']);
        matches!(key, "image" | "resolution" | "occupied_thresh")
    })
}

pub(super) fn read<'a>(
    input: Input<'a>,
    text: &Text<'_>,
    unknown: Unknown,
    job: &'a Job,
) -> Result<Map> {
    let keys = Mapping::read(text)?;
    let [name] = keys.need("image", "the name of its picture")?;
    let (frame, shading) = (frame(text, &keys)?, Shading::read(text, &keys)?);
    let file = job.fetch(input, &name.value, |why| text.error(name.piece, why))?;
    let picture = Picture::decode(file, |why| {
        text.error(name.piece, format_args!("{}: {why}", quoted(&name.value)))
    })?;
    let mut costs = picture.bytes(|pixel| shading.cost(pixel))?;
    let (unknown, instead) = match unknown {
        Unknown::Free => (None, 1),
        Unknown::Blocked => {
            let cells = map::cells_where(picture.size, &costs, |cost| cost == UNKNOWN)?;
            (Some(cells), BLOCKED)
        }
    };
    for cost in &mut costs {
        *cost = if *cost == UNKNOWN { instead } else { *cost };
    }
    Ok(Map {
        unknown,
        frame: Some(frame),
        ..Map::of_costs(picture.size, costs)?
    })
}

fn real(text: &Text<'_>, scalar: &Scalar<'_>, range: RangeInclusive<f64>) -> Result<f64> {
    let number = scalar.value.parse().ok().filter(|it| range.contains(it));
    let what = format_args!("a number from {} to {}", range.start(), range.end());
    number.ok_or_else(|| text.expected(scalar.piece, what))
}

fn frame(text: &Text<'_>, keys: &Mapping<'_>) -> Result<Frame> {
    let [resolution] = keys.need("resolution", "the side of a cell, in metres")?;
    let [x, y, yaw] = keys.need("origin", "three numbers, `[x, y, yaw]`")?;
    Ok(Frame {
        resolution: real(text, resolution, Frame::RESOLUTIONS)?,
        x: real(text, x, Frame::ORIGINS)?,
        y: real(text, y, Frame::ORIGINS)?,
        yaw: real(text, yaw, Frame::ORIGINS)?,
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// What the greys mean.
#[derive(Debug)]
struct Shading {
    mode: Mode,
    negate: bool,
    free: f64,
    occupied: f64,
}

impl Shading {
    fn read(text: &Text<'_>, keys: &Mapping<'_>) -> Result<Self> {
        const MODES: &str = "`trinary`, `scale` or `raw`";
        const FLAGS: &str = "0 or 1";
        const SHARE: &str = "a number from 0 to 1";
        let mode = match keys.get("mode", MODES)? {
            None => Mode::Trinary,
            Some([mode]) => match &*mode.value.to_ascii_lowercase() {
                "trinary" => Mode::Trinary,
                "scale" => Mode::Scale,
                "raw" => Mode::Raw,
                _ => return Err(text.expected(mode.piece, MODES)),
            },
        };
        let [negate] = keys.need("negate", FLAGS)?;
        let negate = match &*negate.value.to_ascii_lowercase() {
            "0" | "false" => false,
            "1" | "true" => true,
            _ => return Err(text.expected(negate.piece, FLAGS)),
        };
        let [occupied] = keys.need("occupied_thresh", SHARE)?;
        let [free] = keys.need("free_thresh", SHARE)?;
        let shading = Self {
            mode,
            negate,
            occupied: real(text, occupied, 0.0..=1.0)?,
            free: real(text, free, 0.0..=1.0)?,
        };
        if shading.free > shading.occupied && mode != Mode::Raw {
            return Err(text.error(free.piece, "`free_thresh` is above `occupied_thresh`"));
        }
        Ok(shading)
    }

    /// A cost, [`BLOCKED`] or [`UNKNOWN`].
    fn cost(&self, Pixel { grey, opacity }: Pixel) -> u8 {
        let occupancy = if self.negate { grey } else { 255.0 - grey } / 255.0;
        match self.mode {
            _ if opacity < 1.0 => UNKNOWN,
            Mode::Raw => match grey.round() as u8 {
                value @ ..100 => 1 + value,
                100 => BLOCKED,
                _ => UNKNOWN,
            },
            _ if occupancy >= self.occupied => BLOCKED,
            _ if occupancy <= self.free => 1,
            Mode::Trinary => UNKNOWN,
            Mode::Scale => {
                let share = (occupancy - self.free) / (self.occupied - self.free);
                1 + (100.0 * share).round() as u8
            }
        }
    }
}
