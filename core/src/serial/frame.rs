//! Frames, sent and received a byte at a time, so that neither end holds the encoded form.

use core::mem;

use cobs::{DecodeResult, DecoderState};
use crc::{CRC_32_ISO_HDLC, Crc, Digest, NoTable};
use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize};

use super::{Call, Reply, VERSION};

/// The CRC-32 of Ethernet and zlib. A UART is too slow to repay a table's kilobyte of flash.
static CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

pub(super) const CHECKSUM_BYTES: usize = size_of::<u32>();

/// The most bytes that one COBS code covers.
const LONGEST_RUN: usize = 254;

/// Pairs a reply with its call, so that a late reply is not taken for the next one's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Ticket(pub u32);

impl Ticket {
    /// The ticket of a reply to a frame that could not be read. No call uses it.
    pub const UNREAD: Self = Self(0);
}

/// A [`Call`] or a [`Reply`], with its ticket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Frame<M> {
    /// Chosen by the host, and repeated by the board.
    pub ticket: Ticket,
    /// The call or the reply.
    pub message: M,
}

/// Why the bytes between two zeros are not a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum FrameError {
    /// They are not COBS, fail the checksum, or are not exactly one message.
    #[error("the frame is damaged")]
    Damaged,
    /// They do not fit in the receiver's buffer.
    #[error("the frame is too large")]
    TooLarge,
    /// They are intact, but of another [`VERSION`].
    #[error("the frame is of serial version {found}, not {VERSION}")]
    Version {
        /// The version that the frame gives.
        found: u8,
    },
}

impl Frame<Call<'_>> {
    /// Hands the frame's bytes to `line`, in order.
    pub fn send(&self, line: &mut dyn FnMut(u8)) {
        transmit(&(VERSION, self), line);
    }
}

impl Frame<Reply<'_>> {
    /// Hands the frame's bytes to `line`, in order.
    pub fn send(&self, line: &mut dyn FnMut(u8)) {
        transmit(&(VERSION, self), line);
    }
}

pub(super) fn transmit(content: &impl Serialize, line: &mut dyn FnMut(u8)) {
    line(0);
    let transmitter = Transmitter {
        line,
        run: heapless::Vec::new(),
        checksum: CHECKSUM.digest(),
    };
    // Neither the transmitter nor the serialising of a call or a reply can fail.
    let _ = postcard::serialize_with_flavor(content, transmitter);
}

/// A COBS encoder that holds one run. Those of `cobs` and `postcard` hold the whole frame.
struct Transmitter<'l> {
    line: &'l mut dyn FnMut(u8),
    /// The bytes since the last code, none of them zero. Never full between calls.
    run: heapless::Vec<u8, LONGEST_RUN>,
    checksum: Digest<'static, u32, NoTable>,
}

impl Transmitter<'_> {
    fn encode(&mut self, byte: u8) {
        if byte == 0 || self.run.push(byte).is_err() || self.run.is_full() {
            self.end_run();
        }
    }

    fn end_run(&mut self) {
        (self.line)(self.run.len() as u8 + 1);
        self.run.iter().copied().for_each(&mut self.line);
        self.run.clear();
    }
}

impl Flavor for Transmitter<'_> {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.checksum.update(&[byte]);
        self.encode(byte);
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<()> {
        for byte in self.checksum.clone().finalize().to_le_bytes() {
            self.encode(byte);
        }
        self.end_run();
        (self.line)(0);
        Ok(())
    }
}

/// Gathers the bytes from a line into frames, in the caller's buffer.
#[derive(Debug)]
pub struct Receiver<'b> {
    buffer: &'b mut [u8],
    /// The bytes decoded since the last zero, those that did not fit included.
    len: usize,
    decoder: DecoderState,
}

impl<'b> Receiver<'b> {
    /// A receiver of frames that fit in `buffer`: see [`buffer_bytes`](super::buffer_bytes).
    pub fn new(buffer: &'b mut [u8]) -> Self {
        Self {
            buffer,
            len: 0,
            decoder: DecoderState::Idle,
        }
    }

    /// Takes the line's next byte. If that ends a frame, gives the frame or what is wrong with it.
    /// Either way, the next byte starts afresh.
    pub fn push<'a, M: Deserialize<'a>>(
        &'a mut self,
        byte: u8,
    ) -> Option<Result<Frame<M>, FrameError>> {
        Some(self.gather(byte)?.and_then(open))
    }

    fn gather(&mut self, byte: u8) -> Option<Result<&[u8], FrameError>> {
        match self.decoder.feed(byte) {
            Ok(DecodeResult::NoData) => None,
            Ok(DecodeResult::DataContinue(decoded)) => {
                if let Some(place) = self.buffer.get_mut(self.len) {
                    *place = decoded;
                }
                self.len = self.len.saturating_add(1);
                None
            }
            Ok(DecodeResult::DataComplete) => {
                let len = mem::take(&mut self.len);
                Some(self.buffer.get(..len).ok_or(FrameError::TooLarge))
            }
            Err(_) => {
                self.len = 0;
                Some(Err(FrameError::Damaged))
            }
        }
    }
}

fn open<'a, M: Deserialize<'a>>(decoded: &'a [u8]) -> Result<Frame<M>, FrameError> {
    let (content, checksum) = decoded
        .split_last_chunk::<CHECKSUM_BYTES>()
        .ok_or(FrameError::Damaged)?;
    if CHECKSUM.checksum(content) != u32::from_le_bytes(*checksum) {
        return Err(FrameError::Damaged);
    }
    let (&found, body) = content.split_first().ok_or(FrameError::Damaged)?;
    if found != VERSION {
        return Err(FrameError::Version { found });
    }
    match postcard::take_from_bytes(body) {
        Ok((frame, [])) => Ok(frame),
        _ => Err(FrameError::Damaged),
    }
}
