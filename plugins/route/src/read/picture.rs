//! PNG and PNM pictures, a pixel a cell.

use std::error::Error as _;
use std::io::Cursor;

use grelha_core::Size;
use grelha_plugin::text::Text;
use grelha_plugin::{Error, Input, Result, reserved, zeroed};
use image::codecs::png::PngDecoder;
use image::codecs::pnm::PnmDecoder;
use image::{ColorType, ImageDecoder, ImageError, Limits};

use super::foreign;
use crate::map::{self, Map};

const PNG: &[u8] = b"\x89PNG";

/// The most pixels in a byte of a PNG file: deflate packs 1,032 to 1, and a pixel may be a bit.
const DENSEST_PNG: usize = 8 * 1032;

/// The digit that names the kind of PNM picture that `bytes` start like.
fn pnm_kind(bytes: &[u8]) -> Option<u8> {
    let [b'P', kind @ b'1'..=b'7', gap, rest @ ..] = bytes else {
        return None;
    };
    // A title such as `P1 costs` has no width after it. A PAM header has words.
    let goes_on = |&next: &u8| next.is_ascii_digit() || next == b'#' || *kind == b'7';
    let is_header =
        gap.is_ascii_whitespace() && rest.trim_ascii_start().first().is_none_or(goes_on);
    (is_header || *gap == b'#').then_some(kind - b'0')
}

pub(super) fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(PNG) || matches!(pnm_kind(bytes), Some(4..))
}

/// Whether `text` is a PNM picture in decimal numbers.
pub(super) fn is_plain(text: &Text<'_>) -> bool {
    matches!(
        pnm_kind(text.as_str().trim_ascii_start().as_bytes()),
        Some(..=3)
    )
}

/// The map that a picture is: laid over white, its dark pixels are blocked.
pub(super) fn read(input: Input<'_>) -> Result<Map> {
    let picture = Picture::decode(input, |why| Error::bad_input(why))?;
    let costs = picture.bytes(|Pixel { grey, opacity }| {
        u8::from(grey * opacity + 255.0 * (1.0 - opacity) >= 128.0)
    })?;
    Map::of_costs(picture.size, costs)
}

/// What is wrong with a PNM `file` that has these bytes `unread` after its last pixel.
fn surplus(file: &[u8], unread: &[u8]) -> Option<&'static str> {
    let is_binary = is_binary(file);
    if is_binary && unread.len() == 1 && file.get(2..4) == Some(b"\r\n") {
        return Some("the picture's header has CRLF line ends, which shift its pixels: use LF");
    }
    let is_harmless = |&next: &u8| !is_binary && next == b'#';
    let next = unread.trim_ascii_start().first();
    (!next.is_none_or(is_harmless)).then_some("the picture has more pixels than its header says")
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pixel {
    /// The mean of red, green and blue, from 0 to 255.
    pub(super) grey: f64,
    /// From 0 to 1.
    pub(super) opacity: f64,
}

#[derive(Debug)]
pub(super) struct Picture {
    pub(super) size: Size,
    colour: ColorType,
    /// The file's value for white, which the decoder has stretched to fill one byte or two.
    white: Option<u32>,
    samples: Vec<u8>,
}

impl Picture {
    /// `blame` makes the error for a file that is no picture, or a damaged one.
    pub(super) fn decode(input: Input<'_>, blame: impl Fn(&str) -> Error) -> Result<Self> {
        let plain;
        let bytes = if is_binary(input.bytes()) {
            input.bytes()
        } else if let Some(why) = foreign::refusal(input.bytes()) {
            return Err(blame(&why));
        } else {
            plain = input.text()?;
            if !is_plain(&plain) {
                return Err(blame("this is not a PNG, PGM or PBM picture"));
            }
            plain.as_str().trim_ascii_start().as_bytes()
        };
        let damaged = |error: ImageError| {
            let cause = error.source().unwrap_or(&error);
            blame(&format!("the picture cannot be read: {cause}"))
        };
        let mut unread = bytes;
        let (decoder, white, densest): (Box<dyn ImageDecoder + '_>, _, _) =
            if bytes.starts_with(PNG) {
                let decoder = PngDecoder::with_limits(Cursor::new(bytes), Limits::default());
                (Box::new(decoder.map_err(damaged)?), None, DENSEST_PNG)
            } else {
                let decoder = PnmDecoder::new(&mut unread).map_err(damaged)?;
                let white = decoder.header().maximal_sample();
                (Box::new(decoder), Some(white), 8)
            };
        let (cols, rows) = decoder.dimensions();
        let size = map::size_of(rows as usize, cols as usize).map_err(|why| blame(&why))?;
        if size.area() / densest > bytes.len() {
            let why =
                format!("the picture's header promises {size} pixels, but its file is cut short");
            return Err(blame(&why));
        }
        let colour = decoder.color_type();
        let mut samples = zeroed(size.area() * usize::from(colour.bytes_per_pixel()))?;
        decoder.read_image(&mut samples).map_err(damaged)?;
        if white.is_some()
            && let Some(why) = surplus(bytes, unread)
        {
            return Err(blame(why));
        }
        Ok(Self {
            size,
            colour,
            white,
            samples,
        })
    }

    /// What `byte_of` makes of each pixel, row after row.
    pub(super) fn bytes(&self, byte_of: impl Fn(Pixel) -> u8) -> Result<Vec<u8>> {
        let mut bytes = reserved(self.size.area())?;
        if self.colour == ColorType::L8 {
            let table: [u8; 256] = std::array::from_fn(|grey| byte_of(self.pixel(&[grey as u8])));
            bytes.extend(self.samples.iter().map(|&grey| table[usize::from(grey)]));
        } else {
            let pixels = self.samples.chunks(self.colour.bytes_per_pixel().into());
            bytes.extend(pixels.map(|pixel| byte_of(self.pixel(pixel))));
        }
        Ok(bytes)
    }

    fn pixel(&self, bytes: &[u8]) -> Pixel {
        let width = bytes.len() / usize::from(self.colour.channel_count());
        let full = (1 << (8 * width)) - 1;
        let white = self.white.unwrap_or(full);
        // Undoing the decoder's rounding keeps a grey on its own side of a threshold.
        let mut samples = bytes.chunks(width).map(|sample| {
            let stretched = sample
                .try_into()
                .map_or(sample[0].into(), u16::from_ne_bytes);
            (u32::from(stretched) * white + full / 2) / full
        });
        let colours = if self.colour.has_color() { 3 } else { 1 };
        let sum: u32 = samples.by_ref().take(colours as usize).sum();
        Pixel {
            grey: f64::from(255 * sum) / f64::from(colours * white),
            opacity: f64::from(samples.next().unwrap_or(white)) / f64::from(white),
        }
    }
}
