//! Messages between this executable's own processes: a length, and then that many bytes.

use std::io::{self, Read, Write};

use grelha_plugin::contract;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(super) fn send(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let bytes = contract::encode(message).map_err(io::Error::other)?;
    to.write_all(&(bytes.len() as u64).to_le_bytes())?;
    to.write_all(&bytes)
}

pub(super) fn receive<M: Serialize + DeserializeOwned>(from: &mut impl Read) -> io::Result<M> {
    let mut length = [0; 8];
    from.read_exact(&mut length)?;
    let bytes = read_exactly(from, u64::from_le_bytes(length))?;
    contract::decode(&bytes).map_err(io::Error::other)
}

pub(super) fn read_exactly(from: &mut impl Read, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(usize::try_from(length).unwrap_or(usize::MAX))?;
    if from.take(length).read_to_end(&mut bytes)? as u64 == length {
        Ok(bytes)
    } else {
        Err(io::ErrorKind::UnexpectedEof.into())
    }
}
