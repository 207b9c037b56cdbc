//! Builds and drives the grelha executable for end-to-end tests.
