//! What worked with the release still works. The fixtures are in `tests/released/`.

mod abi;
mod c_host;
