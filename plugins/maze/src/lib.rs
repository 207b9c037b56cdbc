//! The maze problem for grelha.
