//! Contraction hierarchies: the nodes of a [graph] are removed in an [order], and shortcuts are
//! left in their place.
//!
//! Each node keeps the edges that it had when it went, which all lead up, to nodes that went later.
//! Between any two nodes there is then a shortest route that only climbs and then only descends.

pub(crate) mod graph;
pub(crate) mod order;
