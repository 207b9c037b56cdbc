//! Each Rust block of the README and of any page under `docs/`, as a test named after its place.
//!
//! A block without a `main` becomes the body of one that returns a `Result`, so it may use `?`.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/blocks.rs"));
