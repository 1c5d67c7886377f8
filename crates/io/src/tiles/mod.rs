//! Edge-matching puzzles: the puzzle file, the questions that can be asked of it, and their reports.
//!
//! ```
//! use rotamatch_io::tiles::{self, Options};
//!
//! let file = "1 1 -2 2\n2 -2 1 1\n1 2 -1 -2\n2 1 -1 1\n";
//! let document = tiles::read(file.as_bytes(), &Options::default()).unwrap();
//! assert_eq!(document.assumptions(), ["board 2x2", "`n` fits `-n`", "a free rim"]);
//! ```

mod ask;
mod clean;
mod deck;
mod design;
pub(crate) mod document;
mod read;
pub(crate) mod write;

pub use ask::{
    Figures, Finding, Merger, Mode, Question, RankedRepair, Report, Slip, Total, Winner,
    WinningBoard, ask, ask_briefly,
};
pub use clean::{Cleaned, clean};
pub use design::{
    DesignRequest, Designed, MOST_LABELS, Pair, Quiz, QuizRim, Refusal, Vocabulary, read_pairs,
    read_target, read_words, write_words,
};
pub use document::Document;
pub use document::assumption::Guess;
pub use document::rules::{Matching, Options, Outline, Rule, SideOrder};
pub use read::each::LineReader;
pub use read::layout::Layout;
pub use read::read;
pub use write::cnf::write_cnf;
pub use write::estimate::describe_progress;
pub use write::file::write_file;
pub use write::sheet::{answer_key, pages, sheet};
/// For the page.
#[doc(hidden)]
pub use {
    deck::{Card, Deck, with_rules},
    design::split_pairs,
    write::colours::swatches,
};
