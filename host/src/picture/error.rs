//! Why there is no picture.

use std::io;
use std::path::PathBuf;

use grelha_core::Size;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("cannot tell the kind of picture from {0:?}: end the name with .svg, .png or .txt")]
    UnknownFormat(PathBuf),
    #[error(
        "a picture of {0} cells is too large for the terminal: \
         write it to a file with -o PICTURE.png or -o PICTURE.svg"
    )]
    TooLarge(Size),
    #[error("there is not enough memory for the picture")]
    NoMemory,
    #[error("cannot encode the picture: {0}")]
    Encoding(#[from] io::Error),
}
