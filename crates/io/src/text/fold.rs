//! When two spellings are one name.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

/// The form that all letter cases, letter widths and encodings of accents share.
pub(crate) fn folded(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    name.nfkd().default_case_fold().nfkc().collect()
}

/// Whether one slip of a finger turns `a` into `b`: a letter added, lost, changed or swapped.
pub(crate) fn is_near(a: &str, b: &str) -> bool {
    a.len().abs_diff(b.len()) <= 4 && strsim::osa_distance(a, b) == 1
}
