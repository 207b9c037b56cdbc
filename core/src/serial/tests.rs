use std::vec;
use std::vec::Vec;

use rand_core::Rng;

use super::*;
use crate::samples::seeded;

fn solve(request: &[u8]) -> Frame<Call<'_>> {
    Frame {
        ticket: Ticket(300),
        message: Call::Solve {
            problem: "ab",
            request,
        },
    }
}

fn sent(send: impl FnOnce(&mut dyn FnMut(u8))) -> Vec<u8> {
    let mut bytes = Vec::new();
    send(&mut |byte| bytes.push(byte));
    bytes
}

/// The request of each frame in `line`, through a buffer of `room` bytes.
fn received(line: &[u8], room: usize) -> Vec<Result<Vec<u8>, FrameError>> {
    let request = |frame: Frame<Call<'_>>| match frame.message {
        Call::Solve { request, .. } => request.to_vec(),
        Call::Hello => Vec::new(),
    };
    let mut buffer = vec![0; room];
    let mut receiver = Receiver::new(&mut buffer);
    line.iter()
        .filter_map(|&byte| Some(receiver.push(byte)?.map(request)))
        .collect()
}

/// What the `cobs` crate makes of one frame, less the checksum.
fn content(line: &[u8]) -> Vec<u8> {
    let mut bytes = line[1..line.len() - 1].to_vec();
    let len = cobs::decode_in_place(&mut bytes).unwrap();
    bytes[..len - 4].to_vec()
}

#[test]
fn calls_keep_their_bytes() {
    let hello = Frame {
        ticket: Ticket(1),
        message: Call::Hello,
    };
    // The checksum is zlib's CRC-32 of 01 01 00.
    assert_eq!(
        sent(|line| hello.send(line)),
        [0, 3, 1, 1, 5, 0x64, 0x82, 0x98, 0xe7, 0]
    );
    assert_eq!(
        content(&sent(|line| solve(&[9, 0]).send(line))),
        [1, 0xac, 2, 1, 2, b'a', b'b', 2, 9, 0]
    );
}

#[test]
fn replies_keep_their_bytes() {
    let ready = Reply::Ready {
        board: "m",
        largest_request: 128,
    };
    let replies: [(Reply<'_>, &[u8]); 9] = [
        (ready, &[0, 1, b'm', 0x80, 1]),
        (Reply::Answer(&[7, 8]), &[1, 2, 7, 8]),
        (Reply::Refused(Refusal::Damaged), &[2, 0]),
        (Reply::Refused(Refusal::TooLarge), &[2, 1]),
        (Reply::Refused(Refusal::UnknownProblem), &[2, 2]),
        (
            Reply::Refused(Refusal::WireVersion { expected: 4 }),
            &[2, 3, 4],
        ),
        (Reply::Refused(Refusal::BadRequest), &[2, 4]),
        (Reply::Refused(Refusal::NoRoom), &[2, 5]),
        (Reply::Refused(Refusal::Unsupported), &[2, 6]),
    ];
    for (message, bytes) in replies {
        let ticket = Ticket(5);
        let line = sent(|line| Frame { ticket, message }.send(line));
        assert_eq!(content(&line), [&[1, 5], bytes].concat());
    }
}

#[test]
fn requests_of_every_length_arrive_whole() {
    let mut rng = seeded(1);
    for len in 0..600 {
        let random = (0..len).map(|_| rng.next_u32() as u8).collect();
        for request in [vec![0; len], vec![0xff; len], random] {
            let line = sent(|line| solve(&request).send(line));
            assert!(!line[1..line.len() - 1].contains(&0));
            assert!(content(&line).ends_with(&request));
            assert_eq!(received(&line, buffer_bytes(len)), [Ok(request)]);
        }
    }
}

#[test]
fn the_stated_buffer_holds_the_longest_header() {
    let frame = Frame {
        ticket: Ticket(u32::MAX),
        message: Call::Solve {
            problem: &"p".repeat(32),
            request: &[1; 20_000],
        },
    };
    let line = sent(|line| frame.send(line));
    assert_eq!(received(&line, buffer_bytes(20_000)), [Ok(vec![1; 20_000])]);
}

#[test]
fn any_flipped_bit_or_lost_byte_is_noticed_and_the_next_frame_arrives() {
    let intact = sent(|line| solve(&[1, 0, 2, 3, 0, 0, 4]).send(line));
    let next = sent(|line| solve(&[5]).send(line));
    for at in 1..intact.len() - 1 {
        let mut lines = vec![intact.clone(); 9];
        (0..8).for_each(|bit| lines[bit][at] ^= 1 << bit);
        lines[8].remove(at);
        for line in lines {
            let mut frames = received(&[line, next.clone()].concat(), 64);
            assert_eq!(frames.pop(), Some(Ok(vec![5])));
            frames.dedup();
            assert_eq!(frames, [Err(FrameError::Damaged)]);
        }
    }
}

#[test]
fn a_frame_arrives_after_any_noise() {
    let mut rng = seeded(2);
    for len in 0..400 {
        let mut line: Vec<u8> = (0..len).map(|_| rng.next_u32() as u8).collect();
        solve(&[6]).send(&mut |byte| line.push(byte));
        let mut frames = received(&line, 32);
        assert_eq!(frames.pop(), Some(Ok(vec![6])));
        assert!(frames.iter().all(Result::is_err));
    }
}

#[test]
fn a_frame_one_byte_too_large_is_refused_once() {
    let line = [&[7; 21][..], &[7; 20]].map(|request| sent(|line| solve(request).send(line)));
    assert_eq!(
        received(&line.concat(), 32),
        [Err(FrameError::TooLarge), Ok(vec![7; 20])]
    );
}

#[test]
fn an_intact_frame_must_be_one_message_of_this_version() {
    let opened = |content: [u8; 4]| received(&sent(|line| frame::transmit(&content, line)), 32);
    assert_eq!(opened([1, 0x81, 1, 0]), [Ok(vec![])]);
    assert_eq!(
        opened([2, 0x81, 1, 0]),
        [Err(FrameError::Version { found: 2 })]
    );
    assert_eq!(opened([1, 1, 0, 0]), [Err(FrameError::Damaged)]);
    assert_eq!(opened([1, 0x81, 1, 9]), [Err(FrameError::Damaged)]);
}
