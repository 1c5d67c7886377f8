//! Instant Insanity: the file of a set, and the ways to write a stack.
//!
//! ```
//! use rotamatch_core::{Control, tower::count};
//!
//! let file = "R R B Y R G\nY G R B G B\nG R R Y B Y\nR Y G Y B G\n";
//! let set = rotamatch_io::tower::read(file.as_bytes(), None)?;
//! assert_eq!(count(set.cubes(), &Control::new()).pictures, 8_u8.into());
//! # Ok::<(), rotamatch_io::Diagnostic>(())
//! ```

mod ask;
mod design;
mod document;
mod explain;
mod file;
mod graphs;
mod open;
mod schema;
mod shown;
mod stack;
mod svg;
mod write;

pub use ask::{Finding, Mode, Part, Question, Report, ask, describe_progress};
pub use design::Designed;
pub use document::Document;
/// For the page.
#[doc(hidden)]
pub use file::edit;
pub use file::{Cleaned, clean};
pub use open::{open, open_line, read};
pub use svg::{answer_key, pages};
