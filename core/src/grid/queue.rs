//! A first-in, first-out queue of fixed capacity, with the five classic operations.

use core::hash::{Hash, Hasher};

use heapless::Deque;
use heapless::deque::DequeView;

/// A queue that holds up to `N` items in place.
///
/// ```
/// # use grelha_core::Queue;
/// let mut queue = Queue::<char, 2>::new();
/// assert_eq!(queue.insert('a'), Ok(()));
/// assert_eq!(queue.insert('b'), Ok(()));
/// assert_eq!(queue.insert('c'), Err('c'));
/// assert_eq!(queue.first(), Some(&'a'));
/// assert_eq!(queue.remove(), Some('a'));
/// assert_eq!(queue.len(), 1);
/// ```
#[derive(Clone, Debug)]
pub struct Queue<T, const N: usize> {
    items: Deque<T, N>,
}

impl<T, const N: usize> Queue<T, N> {
    /// An empty queue. A capacity of zero does not compile.
    pub const fn new() -> Self {
        Self {
            items: Deque::new(),
        }
    }

    /// Whether nothing is waiting.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// How many items are waiting.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Puts `item` at the back.
    ///
    /// # Errors
    /// A full queue hands the item back.
    pub fn insert(&mut self, item: T) -> Result<(), T> {
        self.items.push_back(item)
    }

    /// The item that has waited longest.
    pub fn first(&self) -> Option<&T> {
        self.items.front()
    }

    /// Takes out the item that has waited longest.
    pub fn remove(&mut self) -> Option<T> {
        self.items.pop_front()
    }

    /// The same queue without its capacity in the type, so that one kernel serves every `N`.
    pub(crate) fn view(&mut self) -> &mut QueueView<T> {
        self.items.as_mut_view()
    }
}

impl<T, const N: usize> Default for Queue<T, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: PartialEq, const N: usize> PartialEq for Queue<T, N> {
    fn eq(&self, other: &Self) -> bool {
        self.items.iter().eq(&other.items)
    }
}

impl<T: Eq, const N: usize> Eq for Queue<T, N> {}

impl<T: Hash, const N: usize> Hash for Queue<T, N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.len().hash(state);
        self.items.iter().for_each(|item| item.hash(state));
    }
}

/// A [`Queue`] of any capacity.
pub(crate) type QueueView<T> = DequeView<T>;
