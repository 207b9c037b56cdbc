//! How a search tells its caller what it knows, and is told to stop.

use core::ops::ControlFlow;

/// What is known of the shortest tour: it is no longer than `length`, and no shorter than `bound`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Estimate {
    /// The length of the best walk found.
    pub length: u64,
    /// No walk is shorter than this.
    pub bound: u64,
}

impl Estimate {
    /// Whether the walk is proved shortest.
    pub const fn is_proved(self) -> bool {
        self.bound >= self.length
    }
}

/// An [`Estimate`] in the signed numbers that the search computes with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) length: i64,
    pub(crate) bound: i64,
}

impl Span {
    pub(crate) const fn exactly(length: i64) -> Self {
        Self {
            length,
            bound: length,
        }
    }

    /// Whether a walk shorter than both this one and `ceiling` may still exist.
    pub(crate) fn is_open(self, ceiling: i64) -> bool {
        self.bound < self.length.min(ceiling)
    }

    pub(super) const fn plus(self, toll: i64) -> Self {
        Self {
            length: self.length + toll,
            bound: self.bound + toll,
        }
    }

    pub(super) const fn estimate(self) -> Estimate {
        Estimate {
            length: self.length.cast_unsigned(),
            bound: self.bound.cast_unsigned(),
        }
    }
}

pub(crate) type Watch<'a> = &'a mut dyn FnMut(Span) -> ControlFlow<()>;

/// `watch`, but once it has broken it stays so, and is not called again. A search that ends just as
/// it is stopped hands over to the next, which must stop too.
pub(crate) fn latched<T>(
    mut watch: impl FnMut(T) -> ControlFlow<()>,
) -> impl FnMut(T) -> ControlFlow<()> {
    let mut flow = ControlFlow::Continue(());
    move |known| {
        flow?;
        flow = watch(known);
        flow
    }
}

/// The watch has asked for the search to end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stopped;

/// Why work on a branch of the search ends.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    /// It is proved to hold no tour worth finding.
    Barren,
    Stopped,
}

impl From<Stopped> for Halt {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

/// Calls a watch at an even pace, whatever the size of the problem.
pub(super) struct Pulse<'a> {
    watch: Watch<'a>,
    /// What is known of the stops that are being searched.
    pub(super) known: Span,
    /// What the stops that were set aside add to that.
    pub(super) toll: i64,
    work: usize,
}

impl<'a> Pulse<'a> {
    /// The entries of a table to read between two calls: well under a millisecond on a desktop.
    const PERIOD: usize = 1 << 17;

    pub(super) fn new(known: Span, watch: Watch<'a>) -> Self {
        Self {
            watch,
            known,
            toll: 0,
            work: 0,
        }
    }

    /// Notes that about `work` entries of a table have been read.
    pub(super) fn spend(&mut self, work: usize) -> Result<(), Stopped> {
        self.work += work;
        if self.work < Self::PERIOD {
            return Ok(());
        }
        self.work = 0;
        match (self.watch)(self.known.plus(self.toll)) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Stopped),
        }
    }

    pub(super) fn raise_bound(&mut self, bound: i64) {
        self.known.bound = self.known.bound.max(bound.min(self.known.length));
    }
}
