//! What the keys of a paste and the heads of columns say of the values under them.

use super::schema::{RuleKind, Schema};
use crate::words::parts_of;

const PIECE_WORDS: [&str; 7] = ["piece", "tile", "card", "deck", "cube", "die", "dice"];
const NAME_WORDS: [&str; 8] = ["id", "name", "number", "no", "nr", "index", "idx", "label"];

/// Whether the values under `key` are called pieces.
pub(super) fn calls_pieces(key: &str) -> bool {
    let is_piece = |part: &String| PIECE_WORDS.contains(&part.strip_suffix('s').unwrap_or(part));
    parts_of(key).iter().any(is_piece)
}

/// Whether a piece's field or column with this key holds its name.
pub(super) fn names_piece(key: &str) -> bool {
    if key.contains(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let is_name = |last: &str| NAME_WORDS.contains(&last) || PIECE_WORDS.contains(&last);
    key == "#" || parts_of(key).last().is_some_and(|last| is_name(last))
}

/// Whether `key` is that of a rule which has nothing to do with a piece's own labels.
pub(super) fn names_rule(key: &str, schema: &dyn Schema) -> bool {
    let parts = parts_of(key);
    let is_numbered = key.contains(|c: char| c.is_ascii_digit());
    let mut rules = schema.rules().iter().filter(|rule| rule.kind != RuleKind::Order);
    !is_numbered && rules.any(|rule| rule.is_named_in(&parts))
}

/// What the keys of a series share: `edge` for `edge1` and `edge2`, and nothing for `a` and `b`.
pub(super) fn stem(key: &str) -> &str {
    let without_number = key.trim_end_matches(|c: char| c.is_ascii_digit());
    match key.char_indices().last() {
        Some((last, _)) if without_number.len() == key.len() => &key[..last],
        _ => without_number,
    }
}

/// The places of those `keys` that make a series as long as a piece, if there is one.
pub(super) fn series(keys: &[&str], schema: &dyn Schema) -> Option<Vec<usize>> {
    let is_member = |key: &str| !key.is_empty() && !names_piece(key);
    // A series starts among the first few keys, which keeps the time linear.
    let stems = keys.iter().take(16).filter(|key| is_member(key)).map(|key| stem(key));
    let places_with = |shared: &str| -> Vec<usize> {
        (0..keys.len()).filter(|&at| is_member(keys[at]) && stem(keys[at]) == shared).collect()
    };
    let is_series = |places: &Vec<usize>| {
        schema.is_piece_length(places.len()) && places.is_sorted_by(|&a, &b| keys[a] < keys[b])
    };
    stems.map(places_with).find(is_series)
}
