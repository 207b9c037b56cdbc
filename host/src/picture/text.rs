//! A plugin's words, made safe to draw.

/// `character`, or a stand-in if it could drive a terminal, reorder a line or break an XML file.
pub(super) fn harmless(character: char) -> char {
    let reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if character.is_control() || reorders || matches!(character, '\u{fffe}' | '\u{ffff}') {
        char::REPLACEMENT_CHARACTER
    } else {
        character
    }
}

/// A plugin's `text` as one harmless line of at most `most` characters.
pub(super) fn one_line(text: &str, most: usize) -> String {
    let cut = text.chars().nth(most).is_some();
    let kept = text.chars().take(most - usize::from(cut));
    kept.map(harmless).chain(cut.then_some('…')).collect()
}
