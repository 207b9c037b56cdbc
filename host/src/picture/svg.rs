//! A figure as an SVG file. Text stays text, and the XML writer escapes it.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use bitvec::prelude::{Msb0, bitvec};
use png::{BitDepth, ColorType, Encoder, Filter};
use quick_xml::Writer;
use quick_xml::events::{BytesEnd, BytesStart, BytesText, Event};
use tiny_skia::{Path, PathSegment, Point};

use super::error::Error;
use super::font;
use super::memory::Buffer;
use super::memory::headroom;
use super::palette::{PAPER, Rgb};
use super::png::ENCODER_BYTES;
use super::surface::{Anchor, Image, Page, Style, Surface, Text};

/// The text of one segment of a path, and the copies that the XML writer makes of it.
const SEGMENT_BYTES: usize = 128;

pub(super) fn render(page: &Page<'_>) -> Result<Vec<u8>, Error> {
    let mut svg = Svg(Writer::new_with_indent(Buffer::default(), ' ', 0));
    let (width, height) = (page.width, page.height);
    let root = BytesStart::new("svg").with_attributes([
        ("xmlns", "http://www.w3.org/2000/svg"),
        ("xmlns:xlink", "http://www.w3.org/1999/xlink"),
        ("viewBox", &format!("0 0 {width} {height}")),
        ("width", &number((width / page.zoom).round())),
        ("height", &number((height / page.zoom).round())),
        ("font-family", font::FAMILY),
        ("stroke-linecap", "round"),
        ("stroke-linejoin", "round"),
    ]);
    svg.0.write_event(Event::Start(root))?;
    svg.element("title", &[], page.title)?;
    let paper = [("width", "100%"), ("height", "100%"), ("fill", &hex(PAPER))];
    svg.element("rect", &paper, "")?;
    (page.draw)(&mut svg)?;
    svg.0.write_event(Event::End(BytesEnd::new("svg")))?;
    let mut file = svg.0.into_inner();
    file.write_all(b"\n")?;
    Ok(file.0)
}

struct Svg(Writer<Buffer>);

impl Svg {
    fn element(
        &mut self,
        name: &str,
        attributes: &[(&str, &str)],
        text: &str,
    ) -> Result<(), Error> {
        let element = self.0.create_element(name);
        let element = element.with_attributes(attributes.iter().copied());
        if text.is_empty() {
            element.write_empty()?;
        } else {
            element.write_text_content(BytesText::new(text))?;
        }
        Ok(())
    }
}

impl Surface for Svg {
    fn path(&mut self, path: &Path, style: Style) -> Result<(), Error> {
        headroom(path.len() * SEGMENT_BYTES)?;
        let paint: &[(&str, &str)] = match style {
            Style::Fill(colour) => &[("fill", &hex(colour))],
            Style::Tiles(colour) => &[("fill", &hex(colour)), ("shape-rendering", "crispEdges")],
            Style::Line(colour, width) => &[
                ("fill", "none"),
                ("stroke", &hex(colour)),
                ("stroke-width", &number(width)),
            ],
        };
        self.element("path", &[paint, &[("d", &path_data(path))]].concat(), "")
    }

    fn text(&mut self, text: &Text) -> Result<(), Error> {
        let anchor = match text.anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let attributes = [
            ("x", &*number(text.at.x)),
            ("y", &number(text.at.y + text.font.drop())),
            ("text-anchor", anchor),
            ("font-size", &number(text.font.size)),
            (
                "font-weight",
                if text.font.bold { "bold" } else { "normal" },
            ),
            ("fill", &hex(text.colour)),
        ];
        self.element("text", &attributes, text.words)
    }

    fn image(&mut self, image: &Image) -> Result<(), Error> {
        // The dots may not compress, and are held as a PNG, in base 64 and as an attribute.
        headroom(ENCODER_BYTES + 4 * image.dots.len())?;
        let mut address = String::from("data:image/png;base64,");
        BASE64_STANDARD.encode_string(indexed_png(image)?, &mut address);
        // Enlarged dots must stay square. Single pixels are more likely to be shrunk, and then
        // smoothing keeps thin walls from vanishing.
        let style = match image.zoom {
            1 => "image-rendering:auto",
            _ => "image-rendering:optimizeSpeed;image-rendering:pixelated",
        };
        let attributes = [
            ("x", &*number(image.corner.x)),
            ("y", &number(image.corner.y)),
            ("width", &(image.width * image.zoom).to_string()),
            ("height", &(image.height() * image.zoom).to_string()),
            ("style", style),
            ("xlink:href", &address),
        ];
        self.element("image", &attributes, "")
    }
}

fn indexed_png(image: &Image) -> io::Result<Vec<u8>> {
    let (colours, opacities): (Vec<Rgb>, Vec<u8>) = image.palette.iter().copied().unzip();
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, image.width as u32, image.height() as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(colours.concat());
    encoder.set_trns(opacities);
    encoder.set_filter(Filter::NoFilter);
    if image.palette.len() == 2 {
        encoder.set_depth(BitDepth::One);
        let padded = image.width.next_multiple_of(8);
        let mut bits = bitvec![u8, Msb0; 0; padded * image.height()];
        for (row, dots) in bits.chunks_mut(padded).zip(image.dots.chunks(image.width)) {
            row[..image.width].fill_with(|col| dots[col] == 1);
        }
        encoder
            .write_header()?
            .write_image_data(bits.as_raw_slice())?;
    } else {
        encoder.write_header()?.write_image_data(&image.dots)?;
    }
    Ok(file)
}

fn path_data(path: &Path) -> String {
    let pair = |point: Point| format!("{} {}", number(point.x), number(point.y));
    let mut pen = Point::zero();
    let command = |segment| {
        let (command, end) = match segment {
            PathSegment::MoveTo(to) => (format!("M{}", pair(to)), to),
            PathSegment::LineTo(to) if to.y == pen.y => (format!("H{}", number(to.x)), to),
            PathSegment::LineTo(to) if to.x == pen.x => (format!("V{}", number(to.y)), to),
            PathSegment::LineTo(to) => (format!("L{}", pair(to)), to),
            PathSegment::QuadTo(by, to) => (format!("Q{} {}", pair(by), pair(to)), to),
            PathSegment::CubicTo(first, second, to) => (
                format!("C{} {} {}", pair(first), pair(second), pair(to)),
                to,
            ),
            // A path's builder always moves after it closes, so the pen's place does not matter.
            PathSegment::Close => ("Z".to_owned(), pen),
        };
        pen = end;
        command
    };
    path.segments().map(command).collect()
}

/// To a tenth of a pixel.
fn number(value: f32) -> String {
    ((value * 10.0).round() / 10.0).to_string()
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
