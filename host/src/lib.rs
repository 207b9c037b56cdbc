//! Run, draw and race grid problems loaded as plugins.
