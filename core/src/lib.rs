//! Bit-packed grids, pattern search and BFS with no allocation.

#![no_std]
