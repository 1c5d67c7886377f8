//! Whether a clean file is the puzzle that it was made from. The tests and the fuzzer share this.

use std::collections::{BTreeMap, BTreeSet};

use rotamatch_core::tiles::{Label, Rules};
use rotamatch_io::tiles::{self, Document, Options};

/// All that decides the answers, with the labels by name, since their numbers may differ.
fn essence(document: &Document) -> impl PartialEq + std::fmt::Debug {
    let puzzle = document.puzzle();
    let name = |label: Label| document.name(label);
    let shown: Vec<_> = puzzle
        .shown_pieces()
        .iter()
        .flatten()
        .copied()
        .chain(puzzle.rules().border)
        .chain(puzzle.rules().frame.iter().flatten().copied())
        .collect();
    let mut synonyms = BTreeMap::<Label, BTreeSet<&str>>::new();
    for &label in &shown {
        synonyms.entry(puzzle.first_synonym(label)).or_default().insert(name(label));
    }
    let with_mate = |&label: &Label| (name(label), synonyms.get(&puzzle.mate(label)).cloned());
    let Rules { border, frame, uniform_border, spare, turn, flip, .. } = puzzle.rules();
    let rules = (
        border.is_some(),
        frame.iter().map(Option::is_some).collect::<Vec<_>>(),
        [*uniform_border, *spare, *turn, *flip],
    );
    (puzzle.board(), shown.iter().map(with_mate).collect::<Vec<_>>(), rules, puzzle.hints())
}

pub(crate) fn assert_reads_back(document: &Document, clean: &str) {
    let again = tiles::read(clean.as_bytes(), &Options::default())
        .unwrap_or_else(|fault| panic!("{fault}\n{clean}"));
    assert_eq!(essence(&again), essence(document), "{clean}");
    assert_eq!((again.assumed(), again.rivals()), (vec![], vec![]), "{clean}");
    let names = |document: &Document| {
        (0..).map_while(|piece| document.piece_name(piece).map(str::to_owned)).collect::<Vec<_>>()
    };
    // Names that repeat cannot carry a hint.
    assert!(
        names(&again) == names(document)
            || names(&again).is_empty() && !document.puzzle().hints().is_empty(),
        "{clean}"
    );
}
