//! Write a grelha solver or problem as a dynamic library.
