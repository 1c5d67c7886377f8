//! Edge-matching puzzles: the puzzle file, the questions that can be asked of it, and their reports.
//!
//! ```
//! use rotamatch_io::tiles::{self, Options};
//!
//! let file = "1 1 -2 2\n2 -2 1 1\n1 2 -1 -2\n2 1 -1 1\n";
//! let document = tiles::read(file.as_bytes(), &Options::default()).unwrap();
//! assert_eq!(document.assumptions(), ["board 2x2", "`n` fits `-n`", "a free rim"]);
//! ```

mod assumption;
mod checksum;
mod clean;
mod deck;
mod design;
pub(crate) mod document;
mod halves;
mod labels;
pub(crate) mod layout;
mod merge;
mod read;
mod report;
mod rules;
mod shard;
mod stated_rules;
pub(crate) mod write;

pub use assumption::Guess;
pub use clean::{Cleaned, clean};
pub use deck::{Card, Deck, with_rules};
pub use design::{
    DesignRequest, Designed, MOST_LABELS, Refusal, Vocabulary, read_target, read_words, write_words,
};
pub use document::Document;
pub use layout::Layout;
pub use merge::{Merger, Total, Winner};
pub use read::read;
pub use report::{Format, Instruction, Mode, Question, Report, Summary, Suspect, Verdict, ask};
pub use rules::{Matching, Options, Outline, Rule, SideOrder};
pub use write::cnf::write_cnf;
pub use write::colours::swatches;
pub use write::count::Figures;
pub use write::estimate::describe_progress;
pub use write::file::write_file;
pub use write::sheet::{answer_key, pages, sheet};
