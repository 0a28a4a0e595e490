//! Users' text, made safe for a terminal.

/// Whether a terminal would act on the character, or reorder the line for it.
pub(super) fn is_active(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub(super) fn escaped(text: &str, escape: impl Fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_active(character) {
            safe += &escape(character);
        } else {
            safe.push(character);
        }
    }
    safe
}

/// One line for a terminal. A file's name or a puzzle's text in it stays text.
pub fn printable(line: &str) -> String {
    escaped(line, |character| character.escape_default().collect())
}
