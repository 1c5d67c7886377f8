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
