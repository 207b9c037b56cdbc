//! A plugin in this process: opening its library, and checking what it says it is.

#![allow(unsafe_code)]

mod call;
mod description;

use std::env::consts::DLL_PREFIX;
use std::error::Error as _;
use std::io::{self, Write};
use std::mem::offset_of;
use std::path::Path;

use grelha_plugin::abi::{self, Operation, Table};
use grelha_plugin::contract::Description;
use libloading::Library;

pub use call::{CallError, Observer};

/// The size of a plugin's table in the first release. A later field is there only if the table's
/// own size says so.
const FIRST_TABLE_SIZE: usize = offset_of!(Table, call) + size_of::<Option<abi::Call>>();

/// A plugin that is ready to be called.
#[derive(Clone, Debug)]
pub struct Plugin {
    call: abi::Call,
    description: Description,
}

/// Why a file is not a usable plugin.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The system cannot load it, for this reason.
    #[error("it is not a plugin: it cannot be loaded as a library ({0})")]
    NotALibrary(String),
    /// It has no entry point.
    #[error("it is not a plugin: it does not export `{}`", abi::ENTRY)]
    NoEntry,
    /// It was built for this other version of the ABI.
    #[error("it is a plugin of ABI version {0}, and this grelha needs {needed}", needed = abi::VERSION)]
    AbiVersion(u32),
    /// Its table is null, too small, or has no function.
    #[error("its table is missing or incomplete")]
    Table,
    /// It does not describe itself as the contract asks, in this way.
    #[error("its description is faulty: {0}")]
    Description(String),
    /// It needs a library or a symbol that the system cannot find, as this says.
    #[error("something that it needs is missing ({0})")]
    Unlinked(String),
}

impl Plugin {
    /// Loads the library at `path`, for good: unloading would crash any thread that still has
    /// one of its thread-local destructors to run.
    ///
    /// # Errors
    /// If it is not a plugin that this host can use.
    ///
    /// # Safety
    /// This runs the library's code, which must keep the contract. A truncated library kills the
    /// process, so try an unknown one in a child process first.
    pub unsafe fn load(path: &Path) -> Result<Self, LoadError> {
        // A bare name would send the system searching its own folders.
        let path =
            std::path::absolute(path).map_err(|why| LoadError::NotALibrary(why.to_string()))?;
        // SAFETY: the caller's promise.
        let library = unsafe { Library::new(&path) }.map_err(|error| {
            let why = error.source().unwrap_or(&error).to_string();
            let named = format!("{}: ", path.display());
            // The GNU loader starts with the name of the file at fault. Others follow no such rule.
            match why.strip_prefix(&named) {
                Some(own) if own.starts_with("undefined symbol") => LoadError::Unlinked(own.into()),
                None if cfg!(target_env = "gnu") => LoadError::Unlinked(why),
                own => LoadError::NotALibrary(own.unwrap_or(&why).into()),
            }
        })?;
        let library = std::mem::ManuallyDrop::new(library);
        let entry = [abi::ENTRY, &entry_named_after(&path)]
            .into_iter()
            // SAFETY: the contract gives a function of either name this type.
            .find_map(|name| unsafe { library.get::<abi::Entry>(name) }.ok())
            .ok_or(LoadError::NoEntry)?;
        // SAFETY: the caller's promise, and the library stays loaded.
        unsafe { Self::from_table(entry()) }
    }

    /// Uses a plugin that is linked into this program.
    ///
    /// # Errors
    /// If it is not a plugin that this host can use.
    ///
    /// # Safety
    /// `table` is null or what an entry point returned, and the plugin keeps the contract.
    pub unsafe fn from_table(table: *const Table) -> Result<Self, LoadError> {
        if table.is_null() {
            return Err(LoadError::Table);
        }
        // SAFETY: the table of any version starts with that version.
        let version = unsafe { (&raw const (*table).abi_version).read() };
        if version != abi::VERSION {
            return Err(LoadError::AbiVersion(version));
        }
        // SAFETY: in this version the size comes next.
        if (unsafe { (&raw const (*table).size).read() } as usize) < FIRST_TABLE_SIZE {
            return Err(LoadError::Table);
        }
        // SAFETY: it reaches to the end of this field.
        let call = unsafe { (&raw const (*table).call).read() }.ok_or(LoadError::Table)?;
        let mut reply = Reply(Vec::new());
        // SAFETY: the caller's promise.
        unsafe { call::call(call, Operation::DESCRIBE, &[], &(), &mut reply) }
            .map_err(|error| LoadError::Description(error.to_string()))?;
        let description = description::read(&reply.0).map_err(LoadError::Description)?;
        Ok(Self { call, description })
    }

    /// What it says it is.
    pub fn description(&self) -> &Description {
        &self.description
    }

    /// Does one operation, and gives the reply.
    ///
    /// # Errors
    /// If the plugin fails, or there is no memory for the reply.
    pub fn call(
        &self,
        operation: Operation,
        parts: &[&[u8]],
        observer: &dyn Observer,
    ) -> Result<Vec<u8>, CallError> {
        let mut reply = Reply(Vec::new());
        self.stream(operation, parts, observer, &mut reply)?;
        Ok(reply.0)
    }

    /// Does one operation, and writes the reply as it comes.
    ///
    /// # Errors
    /// If the plugin or `reply` fails. Part of the reply may have been written.
    pub fn stream(
        &self,
        operation: Operation,
        parts: &[&[u8]],
        observer: &dyn Observer,
        reply: &mut (dyn Write + Send),
    ) -> Result<(), CallError> {
        // SAFETY: whoever made this value promised that the plugin keeps the contract.
        unsafe { call::call(self.call, operation, parts, observer, reply) }
    }
}

/// `grelha_wumpus_entry` for `libgrelha_wumpus.so`, and for `libgrelha_wumpus-1.2.so`.
fn entry_named_after(path: &Path) -> String {
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    let name = file.strip_prefix(DLL_PREFIX).unwrap_or(&file).chars();
    let name = name.take_while(|&letter| letter.is_ascii_alphanumeric() || letter == '_');
    name.chain("_entry".chars()).collect()
}

/// A reply that grows fallibly.
struct Reply(Vec<u8>);

impl Write for Reply {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
