//! Grids as `embedded-graphics` draw targets and images.
