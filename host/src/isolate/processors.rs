//! The processors that each child is kept to, so that children side by side do not share one.

use std::num::NonZeroU32;
use std::sync::{Mutex, PoisonError};

/// A processor is here once for each child that has it.
static TAKEN: Mutex<Vec<usize>> = Mutex::new(Vec::new());

/// Some processors, until this is dropped. There are none where the system gives no choice.
pub(super) struct Processors(pub(super) Vec<usize>);

impl Processors {
    /// The `count` that the fewest children have.
    pub(super) fn take(count: NonZeroU32) -> Self {
        let mut taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut chosen = allowed();
        chosen.sort_by_key(|one| taken.iter().filter(|&other| other == one).count());
        chosen.truncate(count.get() as usize);
        taken.extend(&chosen);
        Self(chosen)
    }
}

impl Drop for Processors {
    fn drop(&mut self) {
        let mut taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
        for one in &self.0 {
            if let Some(place) = taken.iter().position(|other| other == one) {
                taken.swap_remove(place);
            }
        }
    }
}

/// It starts from that of this thread, which the scheduler chose and which is about to be idle.
#[cfg(target_os = "linux")]
fn allowed() -> Vec<usize> {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu};

    let allowed = sched_getaffinity(None).unwrap_or_default();
    let current = sched_getcpu().min(CpuSet::MAX_CPU);
    let order = (current..CpuSet::MAX_CPU).chain(0..current);
    order.filter(|&one| allowed.is_set(one)).collect()
}

#[cfg(not(target_os = "linux"))]
fn allowed() -> Vec<usize> {
    Vec::new()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_processor_is_shared_while_another_is_free() {
        let one = || Processors::take(NonZeroU32::MIN);
        let mut all: Vec<_> = allowed().iter().map(|_| one()).collect();
        let distinct = std::collections::BTreeSet::from_iter(all.iter().map(|it| it.0[0]));
        assert_eq!(distinct.len(), all.len());
        let freed = all.pop().map(|last| last.0.clone());
        assert_eq!(one().0, freed.unwrap_or_default());
    }
}
