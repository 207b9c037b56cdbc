//! The public types compare, hash, print and serialise as Rust users expect.

use std::collections::HashSet;
use std::hash::Hash;

use grelha_core::search::Distance;
use grelha_core::wire::List;
use grelha_core::wumpus::Cave;
use grelha_core::{Cell, Col, Grid, Heading, Maze, Queue, Row, Size, Topology, Word};

/// Two words wide, with either size of word.
const SIZE: Size = Size::of::<2, { Word::BITS + 1 }>();

fn storage() -> Vec<Word> {
    vec![0; SIZE.words()]
}

fn distinct<T: Eq + Hash>(values: impl IntoIterator<Item = T>) -> usize {
    values.into_iter().collect::<HashSet<_>>().len()
}

#[test]
fn distances_add_up_to_their_limit() {
    let sum = Distance::new(3).checked_add(Distance::new(4));
    assert_eq!(sum, Some(Distance::new(7)));
    assert_eq!(
        Distance::ZERO.checked_add(Distance::MAX),
        Some(Distance::MAX)
    );
    assert_eq!(Distance::MAX.checked_add(Distance::new(1)), None);
}

#[test]
fn a_distance_travels_as_its_moves() {
    let distances = [Some(Distance::ZERO), None, Some(Distance::MAX)];
    let json = serde_json::to_string(&distances).unwrap();
    assert_eq!(json, "[0,null,4294967294]");
    assert_eq!(serde_json::from_str(&json).ok(), Some(distances));
    assert!(serde_json::from_str::<Distance>("4294967295").is_err());
}

#[test]
fn a_grid_is_its_cells_and_not_its_spare_storage() {
    let grids = [0, 1].map(|spare| Grid::new(SIZE, [storage(), vec![spare]].concat()).unwrap());
    assert_eq!(distinct(grids), 1);
}

#[test]
fn a_maze_is_its_open_ways() {
    for (topology, outer_ways) in [(Topology::Bounded, 2 + SIZE.cols()), (Topology::Torus, 0)] {
        let with_one_bit = |plane: usize, cell| {
            let mut planes = [(); 2].map(|()| Grid::new(SIZE, storage()).unwrap());
            planes[plane].set(cell, true).unwrap();
            let [west, north] = planes;
            Maze::from_planes(west, north, topology).unwrap()
        };
        let walled = Maze::walled(SIZE, topology, [storage(), storage()]).unwrap();
        let mazes = SIZE
            .cells()
            .flat_map(|cell| [0, 1].map(|plane| with_one_bit(plane, cell)));
        let expected = 1 + 2 * SIZE.area() - outer_ways as usize;
        assert_eq!(distinct(mazes.chain([walled])), expected);
    }
}

#[test]
fn caves_differ_by_their_wumpus() {
    let caves = [None, Some(Cell::ORIGIN), None].map(|wumpus| {
        let mut cave = Cave::walled(SIZE, [(); 3].map(|()| storage())).unwrap();
        cave.set_wumpus(wumpus).unwrap();
        cave
    });
    assert_eq!(distinct(caves), 2);
}

#[test]
fn a_queue_is_what_waits_in_it() {
    let queues = ["ab", "xab", "ba"].map(|items| {
        let mut queue = Queue::<char, 2>::new();
        for item in items.chars() {
            if queue.len() == 2 {
                queue.remove();
            }
            queue.insert(item).unwrap();
        }
        queue
    });
    assert_eq!(distinct(queues), 2);
}

#[test]
fn a_list_is_its_items_however_they_were_written() {
    let written: [&[u8]; 3] = [&[1, 1, 5], &[1, 2, 0x85, 0], &[1, 1, 6]];
    let lists = written.map(|bytes| postcard::from_bytes::<List<'_, u32>>(bytes).unwrap());
    assert_eq!(distinct(lists), 2);
}

#[test]
fn places_and_headings_print() {
    assert_eq!(
        format!("{} {:>2} {}", Row(1), Col(2), Heading::West),
        "1  2 W"
    );
}
