//! Why there is no picture.

use std::io;
use std::path::PathBuf;

use grelha_core::Size;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(
        "cannot tell the kind of picture from {0:?}: end the name with .svg, .png, .gif or .txt"
    )]
    UnknownFormat(PathBuf),
    #[error(
        "a picture of {0} cells is too large for the terminal: \
         write it to a file with -o PICTURE.png or -o PICTURE.svg"
    )]
    TooLarge(Size),
    #[error("this picture has no distances to print")]
    NoDistances,
    #[error("{0} cells are too many to number: at most {1} rows and {1} columns fit")]
    TooManyNumbers(Size, u32),
    #[error("this plugin gives distances past 254 only roughly: build it with a newer SDK")]
    InexactDistances,
    #[error("there is not enough memory for the picture")]
    NoMemory,
    #[error("cannot encode the picture: {0}")]
    Encoding(#[from] io::Error),
}
