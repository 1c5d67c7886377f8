//! The colours of a puzzle's labels.

use crate::draw::palette::{BORDER_GREY, Rgb, Swatch, complete, mentioned};
use crate::tiles::document::Document;

/// A colour for each label of a puzzle; the two labels of a pair share theirs.
pub(super) fn for_labels(document: &Document) -> Vec<Rgb> {
    let (puzzle, labels) = (document.puzzle(), 0..document.names.len() as u32);
    let leader = |label| puzzle.mate(label).min(label);
    let leaders: Vec<_> = labels.clone().filter(|&label| leader(label) == label).collect();
    let fixed = |&label: &_| {
        let pair = [label, puzzle.mate(label)];
        let grey =
            pair.iter().any(|&label| puzzle.rules().border == Some(label)).then_some(BORDER_GREY);
        pair.into_iter().find_map(|label| mentioned(document.name(label))).or(grey)
    };
    let colours = complete(leaders.iter().map(fixed).collect());
    labels.map(|label| colours[leaders.partition_point(|&other| other < leader(label))]).collect()
}

/// How each label is drawn, in the order of their numbers.
pub fn swatches(document: &Document) -> Vec<Swatch> {
    for_labels(document)
        .into_iter()
        .zip(&document.names)
        .map(|(colour, name)| colour.named(name))
        .collect()
}
