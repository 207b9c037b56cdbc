//! The formats that people keep maps in, and that cannot be read. A refusal names them.

/// Why `file` cannot be read, if it is in one of them.
pub(super) fn refusal(file: &[u8]) -> Option<String> {
    // Some of their signatures are letters that a title could start with.
    let is_binary = file.iter().take(1024).any(|&byte| byte == 0);
    match file {
        _ if !is_binary => None,
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
            Some("a NumPy file cannot be read: write the array with `savetxt`".into())
        }
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            Some("a workbook or an archive cannot be read: save the sheet as CSV".into())
        }
        _ => {
            let format = image::guess_format(file).ok()?;
            Some(format!(
                "a {format:?} picture cannot be read: save it as PNG"
            ))
        }
    }
}
