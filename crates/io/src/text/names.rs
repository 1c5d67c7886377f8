//! When two spellings are one name. Every puzzle's colours and labels are compared here.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::decompose_compatible;

use crate::diagnostic::{Cure, Diagnostic, Place};
use crate::words::quoted;

/// Whether letter case tells names apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LetterCase {
    /// Nobody said, so `Red` is `red`, but `B` and `b` may well be black and blue.
    #[default]
    Unstated,
    Ignored,
    Significant,
}

impl From<Option<bool>> for LetterCase {
    fn from(case_sensitive: Option<bool>) -> Self {
        match case_sensitive {
            None => Self::Unstated,
            Some(false) => Self::Ignored,
            Some(true) => Self::Significant,
        }
    }
}

impl LetterCase {
    /// What all spellings of `name` share. It serves to compare names, never to show them.
    pub(crate) fn key(self, name: &str) -> Cow<'_, str> {
        let keeps_case = self == Self::Significant;
        if name.is_ascii() {
            let is_key = keeps_case || !name.bytes().any(|byte| byte.is_ascii_uppercase());
            return if is_key { name.into() } else { name.to_ascii_lowercase().into() };
        }
        let mut plain = String::new();
        for c in name.nfd() {
            match c {
                // These only ask for a symbol to be drawn as text or as an emoji.
                '\u{fe0e}' | '\u{fe0f}' => {}
                _ if is_typeset(c) => decompose_compatible(c, |part| plain.push(part)),
                _ => plain.push(c),
            }
        }
        if !keeps_case {
            plain = plain.to_lowercase().replace('ς', "σ");
        }
        plain.nfc().collect::<String>().into()
    }

    /// Whether two spellings with one [`key`](Self::key) could just as well be two names.
    pub(crate) fn is_ambiguous(self, first: &str, second: &str) -> bool {
        let written = |name| Self::Significant.key(name);
        self == Self::Unstated
            && written(first).chars().count() == 1
            && written(first) != written(second)
    }
}

/// The fault of two spellings for which [`LetterCase::is_ambiguous`] holds.
pub(crate) fn ambiguous(place: &Place, first: &str, second: &str) -> Diagnostic {
    let message = format!("{} and {} may be one name or two", quoted(first), quoted(second));
    let help = "spell them alike if they are one, and give them longer names if they are two";
    place.fault(message).help(help).cure(Cure::LetterCase)
}

/// Whether `c` is a printer's form of plain letters, which a reader takes for those: a ligature,
/// another width, or the like. Unicode calls `²` and `①` compatible too, but they mean more.
fn is_typeset(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, 'µ' | '\u{2f00}'..='\u{2fdf}' | '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{ffef}')
}

/// Whether one typo turns `a` into `b`: a letter added, lost, changed or swapped.
pub(crate) fn is_near(a: &str, b: &str) -> bool {
    a.len().abs_diff(b.len()) <= 4 && strsim::osa_distance(a, b) == 1
}
