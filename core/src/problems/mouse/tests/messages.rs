//! The bytes of the messages, which are promised for good.

use super::*;
use crate::grid;
use crate::wire::{self, List, Plane, Problem, Shelf};

#[test]
fn the_bytes_of_the_messages_are_pinned() {
    const ASKED: &[u8] = &[
        1, 2, 2, 2, 2, 0, 2, 2, 2, 0, 1, 1, 0, 1, 2, 0, 1, 2, 2, 9, 5, 1, 1, 7, 3, 4, 1,
    ];
    const ANSWERED: &[u8] = &[1, 1, 2, 2, 0, 1, 1, 4, 4, 0, 1, 3, 2];
    let mut bytes = [0; 512];
    let shelf = &mut Shelf::new(&mut bytes);
    let request = Request {
        west: Plane::pack(grid!('1'; "01", "00"), &mut *shelf).unwrap(),
        north: Plane::pack(grid!('1'; "00", "10"), &mut *shelf).unwrap(),
        start: at(1, 0),
        goals: List::pack([at(0, 1)], &mut *shelf).unwrap(),
        times: TimeLists::pack(&Times::new(&[9, 5], &[7], 3, 4).unwrap(), &mut *shelf).unwrap(),
        explore: true,
    };
    let scratch = Scratch {
        words: &mut vec![0; solve_words(&request)],
        goals: &mut [Cell::ORIGIN],
        squares: &mut [0u16; 4],
    };
    let answer = solve(request, scratch, &mut *shelf).unwrap();
    assert_eq!(wire::encode(Mouse::VERSION, &request, shelf), Ok(ASKED));
    assert_eq!(wire::encode(Mouse::VERSION, &answer, shelf), Ok(ANSWERED));
    assert_eq!(wire::decode(Mouse::VERSION, ASKED), Ok(request));
    assert_eq!(wire::decode(Mouse::VERSION, ANSWERED), Ok(answer));
}
