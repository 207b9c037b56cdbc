//! Write a grelha solver or problem as a dynamic library.

pub mod scene;
