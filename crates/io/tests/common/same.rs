//! Whether a clean file is the puzzle that it was made from. The tests and the fuzzer share this.

use rotamatch_core::tiles::{Label, Rules};
use rotamatch_io::tiles::{self, Document, Options};

/// All that decides the answers, with the labels by name, since their numbers may differ.
fn essence(document: &Document) -> impl PartialEq + std::fmt::Debug {
    let (puzzle, name) = (document.puzzle(), |label: Label| document.name(label));
    let shown = Vec::from_iter(
        puzzle
            .pieces()
            .iter()
            .flatten()
            .copied()
            .chain(puzzle.rules().border)
            .chain(puzzle.rules().frame.iter().flatten().copied()),
    );
    let with_mate = |&label: &Label| {
        (name(label), Some(puzzle.mate(label)).filter(|mate| shown.contains(mate)).map(name))
    };
    let Rules { border, frame, uniform_border, spare, turn, flip, .. } = puzzle.rules();
    let rules = (
        border.is_some(),
        Vec::from_iter(frame.iter().map(Option::is_some)),
        [*uniform_border, *spare, *turn, *flip],
    );
    (puzzle.board(), Vec::from_iter(shown.iter().map(with_mate)), rules, puzzle.hints())
}

pub(crate) fn assert_reads_back(document: &Document, clean: &str) {
    let again = tiles::read(clean.as_bytes(), &Options::default())
        .unwrap_or_else(|fault| panic!("{fault}\n{clean}"));
    assert_eq!(essence(&again), essence(document), "{clean}");
    assert_eq!((again.assumed(), again.rivals()), (vec![], vec![]), "{clean}");
    let names = |document: &Document| {
        Vec::from_iter((0..).map_while(|piece| document.piece_name(piece).map(str::to_owned)))
    };
    // Names that repeat cannot carry a hint.
    assert!(
        names(&again) == names(document)
            || names(&again).is_empty() && !document.puzzle().hints().is_empty(),
        "{clean}"
    );
}
