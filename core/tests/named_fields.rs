//! Types that are checked as they are read also travel in formats that name their fields.

use grelha_core::Size;
use grelha_core::digits::{Axis, Line, Point};
use serde_json::{from_str, to_string};

#[test]
fn a_size_is_read_back_and_checked() {
    let size = Size::of::<3, 5>();
    assert_eq!(from_str(&to_string(&size).unwrap()).ok(), Some(size));
    assert!(from_str::<Size>(r#"{"rows":0,"cols":5}"#).is_err());
}

#[test]
fn a_line_is_read_back_and_checked() {
    let line = Line::new(Point::new(-1, 2), Axis::Vertical, 3).unwrap();
    let written = to_string(&line).unwrap();
    assert_eq!(from_str(&written).ok(), Some(line));
    assert!(from_str::<Line>(&written.replace('3', "0")).is_err());
}
