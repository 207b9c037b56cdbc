//! A request's cave and its survey, in memory that may be refused.

use grelha_core::wumpus::{Cave, Listing, Request, Survey};
use grelha_core::{Size, Word};
use grelha_plugin::{Result, searching_lean, zeroed};

pub(crate) type OwnedCave = Cave<Vec<Word>>;

/// Lends `read` a survey of the request's cave.
pub(crate) fn surveyed<T>(
    request: &Request<'_>,
    listing: Listing,
    read: impl FnOnce(&Survey<'_>) -> Result<T>,
) -> Result<T> {
    let mut cave = unpack(request)?;
    let mut scratch = zeroed(Survey::words(request.size()))?;
    let (cave, scratch) = (cave.view_mut(), scratch.as_mut_slice());
    read(&searching_lean(request.size(), move |search| {
        Ok(Survey::new(cave, request.aim, listing, search, scratch)?)
    })?)
}

pub(crate) fn unpack(request: &Request<'_>) -> Result<OwnedCave> {
    Ok(request.unpack(stores(request.size())?)?)
}

/// Storage for the three planes of a cave.
pub(crate) fn stores(size: Size) -> Result<[Vec<Word>; 3]> {
    let plane = || zeroed(size.words());
    Ok([plane()?, plane()?, plane()?])
}
