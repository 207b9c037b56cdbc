//! A figure as a PNG file.

use std::io::{self, Write};

use png::{ColorType, Compression, Encoder};
use tiny_skia::{
    FillRule, IntSize, LineCap, LineJoin, Paint, Path, Pixmap, Point, Stroke, Transform,
};

use super::error::Error;
use super::memory::{Buffer, filled, headroom};
use super::surface::{Anchor, Image, Page, Style, Surface, Text};

const CHANNELS: usize = 4;
/// What tiny-skia may take for each segment of a path: its stroked outline, and that one's edges.
const SEGMENT_BYTES: usize = 1024;
/// What the compressor takes, whatever the picture.
pub(super) const ENCODER_BYTES: usize = 1 << 20;

pub(super) fn render(page: &Page<'_>) -> Result<Vec<u8>, Error> {
    let pixmap = pixels(page)?;
    headroom(ENCODER_BYTES)?;
    Ok(encode(&pixmap)?)
}

pub(super) fn pixels(page: &Page<'_>) -> Result<Pixmap, Error> {
    let (width, height) = (page.width as u32, page.height as u32);
    let white = filled(width as usize * height as usize * CHANNELS, u8::MAX)?;
    let mut pixmap = IntSize::from_wh(width, height)
        .and_then(|size| Pixmap::from_vec(white, size))
        .ok_or(Error::NoMemory)?;
    (page.draw)(&mut pixmap)?;
    Ok(pixmap)
}

/// Writes the pixels without their opacity, which is full everywhere.
fn encode(pixmap: &Pixmap) -> io::Result<Vec<u8>> {
    let mut file = Buffer::default();
    let mut encoder = Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(ColorType::Rgb);
    encoder.set_compression(Compression::Balanced);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    let mut line = Vec::new();
    for row in pixmap.data().chunks(pixmap.width() as usize * CHANNELS) {
        line.clear();
        line.extend(row.chunks(CHANNELS).flat_map(|pixel| &pixel[..3]));
        stream.write_all(&line)?;
    }
    stream.finish()?;
    writer.finish()?;
    Ok(file.0)
}

impl Surface for Pixmap {
    fn path(&mut self, path: &Path, style: Style) -> Result<(), Error> {
        headroom(path.len() * SEGMENT_BYTES)?;
        let (Style::Fill([red, green, blue])
        | Style::Tiles([red, green, blue])
        | Style::Line([red, green, blue], _)) = style;
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        paint.anti_alias = !matches!(style, Style::Tiles(_));
        if let Style::Line(_, width) = style {
            let stroke = Stroke {
                width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            self.stroke_path(path, &paint, &stroke, Transform::identity(), None);
        } else {
            self.fill_path(path, &paint, FillRule::Winding, Transform::identity(), None);
        }
        Ok(())
    }

    fn text(&mut self, text: &Text) -> Result<(), Error> {
        let share_before = match text.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        let start = Point::from_xy(
            text.at.x - share_before * text.font.width(text.words),
            (text.at.y + text.font.drop()).round(),
        );
        match text.font.outline(text.words, start) {
            Some(outline) => self.path(&outline, Style::Fill(text.colour)),
            None => Ok(()),
        }
    }

    fn image(&mut self, image: &Image) -> Result<(), Error> {
        let stride = self.width() as usize * CHANNELS;
        let (left, top) = (image.corner.x as usize, image.corner.y as usize);
        let lines = self.data_mut().chunks_mut(stride).skip(top);
        for (y, line) in lines.take(image.height() * image.zoom).enumerate() {
            let dots = &image.dots[y / image.zoom * image.width..][..image.width];
            let spans = line[left * CHANNELS..].chunks_mut(image.zoom * CHANNELS);
            for (span, &dot) in spans.zip(dots) {
                let (colour, opacity) = image.palette[usize::from(dot)];
                if opacity > 0 {
                    span.chunks_mut(CHANNELS)
                        .for_each(|pixel| blend(pixel, colour, opacity));
                }
            }
        }
        Ok(())
    }
}

fn blend(pixel: &mut [u8], colour: [u8; 3], opacity: u8) {
    let (over, under) = (u16::from(opacity), u16::from(u8::MAX - opacity));
    for (old, new) in pixel.iter_mut().zip(colour) {
        *old = ((u16::from(new) * over + u16::from(*old) * under) / 255) as u8;
    }
}
