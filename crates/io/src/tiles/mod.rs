//! Edge-matching puzzles: the puzzle file, and the ways to write an answer.
//!
//! ```
//! use rotamatch_io::tiles::{self, Options};
//!
//! let file = "1 1 -2 2\n2 -2 1 1\n1 2 -1 -2\n2 1 -1 1\n";
//! let document = tiles::read(file.as_bytes(), &Options::default()).unwrap();
//! assert_eq!(document.assumptions(), ["board 2x2", "`n` fits `-n`", "a free rim"]);
//! ```

mod assemble;
mod commission;
mod explain;
mod infer;
mod labels;
mod lines;
mod options;
mod reasons;
mod settings;
mod sheet;
pub(crate) mod svg;
pub(crate) mod text_board;
mod write;
mod write_file;

use rotamatch_core::tiles::{Label, Puzzle};

pub use assemble::read;
pub use commission::Commission;
pub(crate) use explain::handling;
pub use explain::{write_explanation, write_partial};
pub use options::{Matching, Options, Outline, SideOrder};
pub use reasons::reasons;
pub use sheet::sheet;
pub use svg::panel;
pub use write::{
    Answer, describe_progress, write_answer, write_answer_json, write_count, write_count_json,
    write_estimate, write_estimate_json,
};
pub use write_file::write_file;

/// A puzzle with the names that its file gave it.
#[derive(Clone, Debug)]
pub struct Document {
    puzzle: Puzzle,
    names: Vec<String>,
    /// The board's name, unless it was drawn.
    outline: Option<Outline>,
    /// The rule for labels, unless named pairs alone tell the letter cases apart.
    matching: Option<Matching>,
    named_pairs: Vec<(Label, Label)>,
    /// The line of each piece, if it came from a file.
    lines: Vec<u64>,
    assumptions: Vec<String>,
}

impl Document {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// A label as it was first spelled.
    ///
    /// # Panics
    /// If the puzzle has no such label.
    pub fn name(&self, label: Label) -> &str {
        &self.names[label as usize]
    }

    /// What had to be guessed because neither the file nor the options said it.
    pub fn assumptions(&self) -> &[String] {
        &self.assumptions
    }

    /// A puzzle whose labels are the numbers that name them, up to `most`.
    pub(crate) fn numbered(puzzle: Puzzle, most: Label) -> Self {
        let names = (0..=most).map(|label| label.to_string()).collect();
        let matching = Some(Matching::Same);
        Self {
            puzzle,
            names,
            outline: None,
            matching,
            named_pairs: Vec::new(),
            lines: Vec::new(),
            assumptions: Vec::new(),
        }
    }

    pub(crate) fn label_count(&self) -> Label {
        self.names.len() as Label
    }

    /// "piece 3 (line 5)".
    fn piece_name(&self, piece: usize) -> String {
        self.lines
            .get(piece)
            .map_or(format!("piece {piece}"), |line| format!("piece {piece} (line {line})"))
    }
}
