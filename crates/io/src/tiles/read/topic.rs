//! What a key, a column's head or the first word of a title says that its values are about.

use crate::words::parts_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    /// Something that cannot change the puzzle.
    Remark,
    /// A rule, a hint or a number of copies.
    Rule,
    /// What a piece is called.
    Name,
    /// How many pieces, cells, sides or labels there are.
    Size,
    Pieces,
    /// The labels that exist.
    Palette,
}

/// The first of these that a key has a word of is its topic: `borderImage` is a remark. A word that
/// ends in `*` may go on, and any may take an `s`.
const WORDS: [(Topic, &str); 6] = [
    (
        Topic::Remark,
        "title author desc* comment note remark source url image img photo file* src path version year date \
         licen* schema difficulty seed price publisher solution meta* info",
    ),
    (
        Topic::Rule,
        "frame* border* rim hint clue fix* given lock* rot rotat* turn* flip* mirror* orient* pair* match* \
         board rule constraint wrap* spare copy copies quantity qty amount count times repeat*",
    ),
    (Topic::Name, "id name number no nr index idx label"),
    (Topic::Size, "n m w h num size side dim* width height row col column length total"),
    (Topic::Pieces, "piece tile card deck"),
    (Topic::Palette, "colour color palette symbol picture motif pattern shape animal"),
];

impl Topic {
    pub(super) fn of(key: &str) -> Option<Self> {
        WORDS.into_iter().map(|(topic, _)| topic).find(|topic| topic.is_in(key))
    }

    /// Whether `key` has a word of this topic, be it the first or not.
    pub(super) fn is_in(self, key: &str) -> bool {
        let is_known = |part: &String| {
            WORDS[self as usize].1.split(' ').any(|word| match word.strip_suffix('*') {
                Some(start) => part.starts_with(start),
                None => part == word || word.len() > 1 && part.strip_suffix('s') == Some(word),
            })
        };
        parts_of(key).iter().any(is_known)
    }
}

/// Whether a piece's field or column with this key names it.
pub(super) fn names_piece(key: &str) -> bool {
    let is_singular = Topic::of(key) == Some(Topic::Pieces) && !key.ends_with(['s', 'S']);
    (Topic::of(key) == Some(Topic::Name) || is_singular || key == "#")
        && !key.contains(|c: char| c.is_ascii_digit())
}

/// Whether a piece's field or column with this key holds anything but its name or a label.
pub(super) fn is_aside(key: &str) -> bool {
    matches!(Topic::of(key), Some(Topic::Remark | Topic::Rule))
        && !key.contains(|c: char| c.is_ascii_digit())
}
