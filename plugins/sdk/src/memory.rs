//! Memory whose size follows the input. What cannot be had is an error, never an abort.

use bytemuck::Zeroable;

use crate::{Error, Result};

/// `len` zeros. The system hands out large blocks unwritten, so pages that a job never touches
/// cost neither time nor memory.
///
/// # Errors
/// If the memory cannot be had.
pub fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| Error::out_of_memory())
}

/// An empty vector that takes `capacity` items without growing.
///
/// # Errors
/// If the memory cannot be had.
pub fn reserved<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

/// `len` copies of `value`, for a type that [`zeroed`] does not take.
///
/// # Errors
/// If the memory cannot be had.
pub fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>> {
    let mut items = reserved(len)?;
    items.resize(len, value);
    Ok(items)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_that_cannot_be_had_is_an_error() {
        assert_eq!(zeroed::<u64>(3), Ok(vec![0; 3]));
        assert_eq!(filled(2, 'a'), Ok(vec!['a'; 2]));
        for len in [isize::MAX as usize / 8, usize::MAX] {
            assert_eq!(zeroed::<u64>(len), Err(Error::out_of_memory()));
            assert_eq!(filled(len, 1u64), Err(Error::out_of_memory()));
            assert_eq!(reserved::<u64>(len), Err(Error::out_of_memory()));
        }
    }
}
