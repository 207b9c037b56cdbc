//! The LM3S6965 board's OLED, as QEMU has it: an SSD0323 of 128 by 64 pixels in 16 greys, on SPI.

use core::convert::Infallible;

use embedded_graphics::pixelcolor::Gray4;
use embedded_graphics::prelude::*;

use super::Register;

const SPI: usize = 0x4000_8000;
const SPI_FORMAT: Register = Register(SPI);
const SPI_CONTROL: Register = Register(SPI + 0x4);
const SPI_DATA: Register = Register(SPI + 0x8);
const SPI_STATUS: Register = Register(SPI + 0xc);

const EIGHT_BITS: u32 = 7;
const ENABLED: u32 = 1 << 1;
const RECEIVED: u32 = 1 << 2;

/// Pin 7 of port C is high for pixels and low for commands.
const MODE_PIN: u32 = 1 << 7;
const PORT_C: usize = 0x4000_6000;
/// The address of a port's data says which pins a write may change.
const MODE: Register = Register(PORT_C + ((MODE_PIN as usize) << 2));
const OUTPUTS: Register = Register(PORT_C + 0x400);

const SET_COLUMNS: u8 = 0x15;
const SET_ROWS: u8 = 0x75;
const SWITCH_ON: u8 = 0xaf;

const WIDTH: usize = 128;
const HEIGHT: usize = 64;

/// The display, with a frame to draw on. It is buffered because two pixels share a byte.
pub struct Oled {
    /// The left pixel of a pair is in the high half.
    frame: [[u8; WIDTH / 2]; HEIGHT],
}

impl Oled {
    /// Switches the display on.
    pub fn start() -> Self {
        SPI_FORMAT.set(EIGHT_BITS);
        SPI_CONTROL.set(ENABLED);
        OUTPUTS.set(MODE_PIN);
        send(0, &[SWITCH_ON]);
        Self {
            frame: [[0; WIDTH / 2]; HEIGHT],
        }
    }

    /// Shows what has been drawn.
    pub fn show(&self) {
        let (last_pair, last_row) = (WIDTH as u8 / 2 - 1, HEIGHT as u8 - 1);
        send(0, &[SET_COLUMNS, 0, last_pair, SET_ROWS, 0, last_row]);
        send(MODE_PIN, self.frame.as_flattened());
    }
}

fn send(mode: u32, bytes: &[u8]) {
    MODE.set(mode);
    for &byte in bytes {
        SPI_DATA.set(byte.into());
        // A byte comes back for each one sent, and the port stalls unless it is taken.
        while SPI_STATUS.get() & RECEIVED == 0 {}
        SPI_DATA.get();
    }
}

impl OriginDimensions for Oled {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Oled {
    type Color = Gray4;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Gray4>>,
    {
        for Pixel(Point { x, y }, grey) in pixels {
            let (x, y) = (x as usize, y as usize);
            if let Some(pair) = self.frame.get_mut(y).and_then(|row| row.get_mut(x / 2)) {
                let shift = if x % 2 == 0 { 4 } else { 0 };
                *pair = *pair & !(0xf << shift) | grey.luma() << shift;
            }
        }
        Ok(())
    }
}
