//! Instant Insanity: a cube to a line, and the ways to write a stack.
//!
//! ```
//! use rotamatch_core::{Control, tower::count};
//!
//! let file = "R R B Y R G\nY G R B G B\nG R R Y B Y\nR Y G Y B G\n";
//! let set = rotamatch_io::tower::read(file.as_bytes(), None)?;
//! assert_eq!(count(set.cubes(), &Control::new()).pictures, 8_u8.into());
//! # Ok::<(), rotamatch_io::Diagnostic>(())
//! ```

mod design;
mod explain;
mod graphs;
mod read;
mod stack;
mod svg;
mod write;

pub use design::Designed;
pub use explain::{lesson, reasons, write_explanation};
pub use graphs::graphs;
pub use read::{edit, read};
pub use svg::{answer_key, pages, panel};
pub use write::{headline, write_answer, write_count, write_json};
