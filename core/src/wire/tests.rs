use std::vec;
use std::vec::Vec;

use rand_core::Rng;

use super::*;
use crate::digits::{Axis, Line, Point};
use crate::grid;
use crate::samples::{random_grid, seeded, sizes};
use crate::turtle::Instruction;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Sample<'a> {
    #[serde(borrow)]
    plane: Plane<'a>,
    #[serde(borrow)]
    list: List<'a, u32>,
}

impl<'a> Message<'a> for Sample<'a> {
    fn check(&self) -> Result<(), Contradiction> {
        if self.list.is_empty() {
            Err(Contradiction("empty"))
        } else {
            Ok(())
        }
    }
}

const BYTES: [u8; 13] = [7, 2, 9, 4, 0x03, 0x01, 0x80, 0x00, 2, 3, 1, 0xac, 0x02];

#[test]
fn a_message_has_these_bytes() {
    let mut buffer = [0; 32];
    let mut shelf = Shelf::new(&mut buffer);
    let plane = Plane::pack(grid!('*'; "**......*", ".......*."), &mut shelf).unwrap();
    let sample = Sample {
        plane,
        list: List::pack([1, 300], &mut shelf).unwrap(),
    };
    assert_eq!(encode(7, &sample, &mut shelf), Ok(&BYTES[..]));
    assert_eq!(encode(7, &sample, &mut shelf), Err(NoRoom));
    assert_eq!(decode(7, &BYTES), Ok(sample));
}

#[test]
fn damage_is_refused() {
    let refusal = |bytes: &[u8]| decode::<Sample>(7, bytes).err();
    let with = |index: usize, byte| {
        let mut bytes = BYTES;
        bytes[index] = byte;
        refusal(&bytes)
    };
    assert_eq!(
        with(0, 8),
        Some(WireError::Version {
            found: 8,
            expected: 7
        })
    );
    for (index, byte, fault) in [
        (1, 0, "no rows"),
        (1, 3, "a row short"),
        (5, 2, "padding"),
        (8, 1, "a spare item"),
        (8, 3, "an item short"),
    ] {
        assert_eq!(with(index, byte), Some(WireError::Damaged), "{fault}");
    }
    for len in 0..BYTES.len() {
        assert_eq!(refusal(&BYTES[..len]), Some(WireError::Truncated));
    }
    assert_eq!(
        refusal(&[&BYTES[..], &[0]].concat()),
        Some(WireError::Trailing)
    );
    assert_eq!(
        refusal(&[&BYTES[..8], &[0, 0]].concat()),
        Some(WireError::Contradiction(Contradiction("empty")))
    );
}

#[test]
fn a_list_that_ran_out_of_room_is_never_finished() {
    let mut buffer = [0; 2];
    let mut writer = ListWriter::new(Shelf::new(&mut buffer));
    assert_eq!(writer.push((1u32, 300u32)), Err(NoRoom));
    assert_eq!(writer.finish(), Err(NoRoom));
}

#[test]
fn an_abandoned_list_spoils_nothing_after_it() {
    let mut buffer = [0; 32];
    let mut shelf = Shelf::new(&mut buffer);
    let abandon = |shelf: &mut Shelf<'_>| ListWriter::new(shelf).push(9u32).unwrap();
    abandon(&mut shelf);
    let plane = Plane::pack(grid!('*'; "**......*", ".......*."), &mut shelf).unwrap();
    abandon(&mut shelf);
    let list = List::pack([1, 300], &mut shelf).unwrap();
    abandon(&mut shelf);
    let sample = Sample { plane, list };
    assert_eq!(encode(7, &sample, &mut shelf), Ok(&BYTES[..]));
}

#[test]
fn planes_carry_grids_of_any_width() {
    let mut rng = seeded(3);
    for size in sizes() {
        let grid = random_grid(size, 0.5, &mut rng);
        let mut buffer = vec![0; size.area()];
        let plane = Plane::pack(grid.view(), Shelf::new(&mut buffer)).unwrap();
        assert_eq!(Plane::new(size, plane.bytes()), Ok(plane));
        assert!(size.cells().all(|cell| plane.get(cell) == grid.get(cell)));
        assert_eq!(plane.count(), grid.count());
        assert_eq!(plane.unpack(vec![0; size.words()]).unwrap(), grid);
    }
}

/// A number of any length, and as often as not next to a power of two.
fn any_number(rng: &mut impl Rng) -> u64 {
    let shift = rng.next_u32() % 64;
    match rng.next_u32() % 4 {
        0 => u64::MAX >> shift,
        1 => 1 << shift,
        2 => rng.next_u64() >> shift,
        _ => rng.next_u64() % 200,
    }
}

/// Checks a list of `items` against postcard: as it is written, and as it is read from any byte on,
/// with and without damage.
fn assert_coded_as_by_postcard<T: Item + Copy + PartialEq + core::fmt::Debug>(items: &[T]) {
    let mut expected = Vec::new();
    for item in items {
        expected.extend(&*postcard::to_slice(item, &mut [0; 32]).unwrap());
    }
    let (mut list_bytes, mut message) = (vec![0; expected.len()], vec![0; expected.len() + 16]);
    let list = List::pack(items.iter().copied(), Shelf::new(&mut list_bytes)).unwrap();
    assert!(list.iter().eq(items.iter().copied()));
    assert!(
        postcard::to_slice(&list, &mut message)
            .unwrap()
            .ends_with(&expected)
    );

    let mut rng = seeded(5);
    let mut damaged = expected.clone();
    for byte in damaged.iter_mut().step_by(3) {
        *byte = [0, 1, 4, 5, 0x7f, 0x80, 0x84, 0xff][rng.next_u32() as usize % 8];
    }
    for bytes in [expected, damaged] {
        for rest in (0..bytes.len()).map(|start| &bytes[start..]) {
            assert_eq!(item::take::<T>(rest), postcard::take_from_bytes(rest).ok());
        }
    }
}

#[test]
fn numbers_are_coded_as_by_postcard() {
    let mut rng = seeded(6);
    let numbers = (0..1000).map(|_| any_number(&mut rng) as u32);
    assert_coded_as_by_postcard(&Vec::from_iter(numbers));
}

#[test]
fn instructions_are_coded_as_by_postcard() {
    use Instruction::*;
    let mut rng = seeded(7);
    let program = (0..1000).map(|_| {
        let forward = Forward(any_number(&mut rng) as u32);
        [PenUp, PenDown, Left, Right, forward, forward][rng.next_u32() as usize % 6]
    });
    assert_coded_as_by_postcard(&Vec::from_iter(program));
}

#[test]
fn lines_are_coded_as_by_postcard() {
    let mut rng = seeded(8);
    let lines = (0..2000).filter_map(|_| {
        let mut coordinate =
            || (any_number(&mut rng) as i64).wrapping_mul([1, -1][rng.next_u32() as usize % 2]);
        let start = Point::new(coordinate(), coordinate());
        let axis = [Axis::Horizontal, Axis::Vertical][rng.next_u32() as usize % 2];
        Line::new(start, axis, any_number(&mut rng) as u32).ok()
    });
    assert_coded_as_by_postcard(&Vec::from_iter(lines));
}
