//! The colours of a puzzle's labels.

use crate::draw::palette::{Medium, Paint, Subject, Swatch, for_groups};
use crate::tiles::document::Document;

/// A colour for each label of a puzzle; the two labels of a pair share theirs.
pub(super) fn for_labels(document: &Document) -> Vec<Paint> {
    for_labels_on(document, Medium::Screen(&document.swatches))
}

pub(super) fn for_labels_on(document: &Document, medium: Medium) -> Vec<Paint> {
    let puzzle = document.puzzle();
    let labels = 0..document.names.len() as u32;
    let leader = |label| puzzle.mate(label).min(puzzle.first_synonym(label));
    let leaders: Vec<_> = labels.clone().filter(|&label| leader(label) == label).collect();
    let names = |&label: &_| vec![document.name(label), document.name(puzzle.mate(label))];
    let border = puzzle.rules().border.map(|border| document.name(border));
    let colours =
        for_groups(&leaders.iter().map(names).collect::<Vec<_>>(), border, Subject::Labels, medium);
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
