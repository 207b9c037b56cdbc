//! Serial frames. The case's choice sizes the receiver's buffer and its first part is noise on the
//! line. Its second is then sent with a true checksum, which no mutation would find.

#![no_main]

use std::fmt::Debug;

use crc::{CRC_32_ISO_HDLC, Crc};
use grelha_core::serial::{self, Call, Frame, FrameError, Receiver, Refusal, Reply, Ticket};
use grelha_fuzz::{Case, plant};

const CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

libfuzzer_sys::fuzz_target!(init: seed(), |input: &[u8]| {
    let case = Case::read(input);
    let line = [case.first, &framed(case.second)].concat();
    let mut buffers = [(); 2].map(|()| vec![0; 8 * usize::from(case.choice)]);
    let fits = case.second.len() + size_of::<u32>() <= buffers[0].len();
    let [mut board, mut host] = buffers.each_mut().map(|buffer| Receiver::new(buffer));
    for (sent, &byte) in (1..).zip(&line) {
        let (call, reply) = (board.push::<Call>(byte), host.push::<Reply>(byte));
        if let Some(Ok(frame)) = call {
            expect_echo(frame, &sent_as(|line| frame.send(line)), &mut vec![0; sent]);
        }
        if let Some(Ok(frame)) = reply {
            expect_echo(frame, &sent_as(|line| frame.send(line)), &mut vec![0; sent]);
        }
        // Whatever the noise was, the last frame is read as if there had been none.
        if sent == line.len() && fits {
            assert_eq!(call, Some(opened(case.second)));
            assert_eq!(reply, Some(opened(case.second)));
        } else if sent == line.len() {
            assert_eq!(call, Some(Err(FrameError::TooLarge)));
        }
    }
});

/// The plain twin of sending: `content` and its checksum, encoded whole.
fn framed(content: &[u8]) -> Vec<u8> {
    let summed = [content, &CHECKSUM.checksum(content).to_le_bytes()].concat();
    [&[0], &cobs::encode_vec(&summed)[..], &[0]].concat()
}

/// The plain twin of receiving an intact frame.
fn opened<'a, M: serde::Deserialize<'a>>(content: &'a [u8]) -> Result<Frame<M>, FrameError> {
    match content {
        [] => Err(FrameError::Damaged),
        [serial::VERSION, body @ ..] => match postcard::take_from_bytes(body) {
            Ok((frame, [])) => Ok(frame),
            _ => Err(FrameError::Damaged),
        },
        &[found, ..] => Err(FrameError::Version { found }),
    }
}

fn sent_as(send: impl FnOnce(&mut dyn FnMut(u8))) -> Vec<u8> {
    let mut line = Vec::new();
    send(&mut |byte| line.push(byte));
    line
}

/// What `frame` was sent as must decode to it again.
fn expect_echo<M>(frame: Frame<M>, line: &[u8], decoded: &mut [u8])
where
    M: serde::Serialize + Debug,
{
    let [0, encoded @ .., 0] = line else {
        panic!("{frame:?} is not between zeros");
    };
    let len = cobs::decode(encoded, decoded).expect("it is COBS");
    let content = postcard::to_allocvec(&(serial::VERSION, frame)).expect("it has bytes");
    let checksum = CHECKSUM.checksum(&content).to_le_bytes();
    assert_eq!(decoded[..len], [&content[..], &checksum].concat());
}

fn seed() {
    fn content(message: impl serde::Serialize) -> Vec<u8> {
        postcard::to_allocvec(&(serial::VERSION, Ticket(7), message)).expect("it has bytes")
    }
    let (board, largest_request) = ("microbit", 4096);
    let (problem, request) = ("maze", &[1; 250][..]);
    let contents = [
        content(Call::Hello),
        content(Call::Solve { problem, request }),
        content(Reply::Ready {
            board,
            largest_request,
        }),
        content(Reply::Answer(&[1, 0, 0, 2])),
        content(Reply::Refused(Refusal::WireVersion { expected: 2 })),
    ];
    let seeds = contents.map(|content| {
        let case = Case {
            choice: 64,
            first: &framed(&content),
            second: &content,
        };
        case.bytes()
    });
    plant("serial", seeds);
}
