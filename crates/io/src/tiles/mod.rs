//! Edge-matching puzzles: the puzzle file, and the ways to write an answer.
//!
//! ```
//! use rotamatch_io::tiles::{self, Options};
//!
//! let file = "1 1 -2 2\n2 -2 1 1\n1 2 -1 -2\n2 1 -1 1\n";
//! let document = tiles::read(file.as_bytes(), &Options::default()).unwrap();
//! assert_eq!(document.assumptions(), ["board 2x2", "`n` fits `-n`", "a free rim"]);
//! ```

mod assumption;
mod commission;
pub(crate) mod document;
mod halves;
mod labels;
mod layout;
mod merge;
mod read;
mod rules;
mod shard;
pub(crate) mod write;

pub use assumption::{Assumption, Form, Header};
pub use commission::{Commission, MOST_LABELS};
pub use document::Document;
pub use layout::Layout;
pub use layout::link::viewer_link;
pub use merge::{Merger, Total};
pub use read::{read, solvable_readings};
pub use rules::{Matching, Options, Outline, Rule, SideOrder};
pub use shard::Shard;
pub use write::answer::{Answer, write_answer};
pub use write::colours::swatches;
pub use write::count::write_count;
#[doc(hidden)]
pub use write::estimate::describe_progress;
pub use write::estimate::write_estimate;
pub use write::explain::{instruction, write_explanation, write_partial};
pub use write::file::write_file;
pub use write::json::{Json, write_answer_json, write_count_json, write_estimate_json};
pub use write::reasons::reasons;
#[doc(hidden)]
pub use write::score::{describe_best, score};
pub use write::score::{faults, layout_panel, write_best, write_verification};
pub use write::sheet::{answer_key, pages, sheet};
pub use write::svg::panel;
