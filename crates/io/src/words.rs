//! Wording that messages, explanations and drawings share.

use std::borrow::Cow;
use std::fmt::{Display, Write};

/// The faces of a cube in input order.
pub(crate) const FACE_NAMES: [&str; 6] = ["front", "right", "top", "bottom", "left", "back"];

/// Whether a terminal or a drawing would act on this character, or hide it, rather than show it.
pub(crate) fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(
            c,
            '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
        )
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` with control and direction characters spelled out, so that it is safe to show.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_hidden) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '\0' | '\t' | '\n' | '\r' => shown.extend(c.escape_debug()),
            _ if is_hidden(c) => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
    }
    Cow::Owned(shown)
}

/// A user's word for a message: printable, in backticks, and cut if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(48) {
        Some((cut, _)) => format!("`{}…`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (at, digit) in digits.char_indices() {
        let comma = at > 0 && (digits.len() - at).is_multiple_of(3);
        let _ = write!(text, "{}{digit}", if comma { "," } else { "" });
    }
    text
}

/// A number with its noun: "1 cube", "2,000 cubes".
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// a, b, ..., z, aa, ab, ...
pub(crate) fn letters(index: usize) -> String {
    let last = char::from(b'a' + (index % 26) as u8);
    if index < 26 { last.to_string() } else { format!("{}{last}", letters(index / 26 - 1)) }
}

/// The words and numbers that a name is made of, in lower case: `topEdge_2` has `top`, `edge` and `2`.
pub(crate) fn parts_of(name: &str) -> Vec<String> {
    let chars: Vec<char> = name.chars().collect();
    let goes_on = |a: &char, b: &char| {
        a.is_numeric() && b.is_numeric()
            || a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    };
    let parts = chars.chunk_by(goes_on).filter(|part| part[0].is_alphanumeric());
    parts.map(|part| String::from_iter(part).to_lowercase()).collect()
}

/// "464 of 480 seams agree".
pub(crate) fn score(matched: usize, seams: usize) -> String {
    format!(
        "{matched} of {} {}",
        counted(seams, "seam"),
        if matched == 1 { "agrees" } else { "agree" }
    )
}
