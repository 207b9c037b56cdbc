use core::ops::ControlFlow;

use super::*;
use crate::wire::{self, List, Problem, Shelf};
use crate::{Cell, Col, Row};

#[test]
fn the_messages_keep_their_bytes() {
    const REQUEST: &[u8] = &[
        1, // the version
        3, 10, 0, 0, 0, 0, 2, 1, 1, 5, 1, 0, // `0 0`, `0 -2`, `5 1`
        3, 4, 2, 0xac, 2, 7, // 2; 300, 7
        0x90, 0x4e, // 10 seconds
    ];
    let go_on = |_| ControlFlow::Continue(());
    let request: Request<'_> = wire::decode(Tour::VERSION, REQUEST).unwrap();
    let (cell, minus) = (Cell::new(Row(0), Col(2)), Some(Minus::Col));
    assert_eq!(
        request.positions.iter().nth(1),
        Some(Position { cell, minus })
    );
    assert!(request.distances.iter().eq([2, 300, 7]) && request.time_limit_ms == 10_000);

    let mut bytes = [0; 64];
    let mut sink = Shelf::new(&mut bytes);
    assert_eq!(
        wire::encode(Tour::VERSION, &request, &mut sink),
        Ok(REQUEST)
    );
    let answer = solve(request, &mut [0; solve_words(3)], &mut sink, go_on).unwrap();
    let encoded = wire::encode(Tour::VERSION, &answer, &mut sink).unwrap();
    assert_eq!(encoded, [1, 18, 18, 3, 3, 0, 1, 2]);

    for distances in [&[2, 300][..], &[2, 300, MAX_DISTANCE + 1]] {
        let distances = List::pack(distances.iter().copied(), &mut sink).unwrap();
        let request = Request {
            distances,
            ..request
        };
        let refusal = solve(request, &mut [0; solve_words(3)], &mut sink, go_on);
        assert!(matches!(refusal, Err(crate::SolveError::Contradiction(_))));
    }
}
