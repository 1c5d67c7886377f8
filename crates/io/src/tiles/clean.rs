//! Any puzzle file, written again as a plain one.

use super::document::Document;
use super::document::rules::Options;
use super::read::load;
use super::write::file;
use crate::diagnostic::Diagnostic;
use crate::lists::Unread;
use crate::text::Spelled;

/// A puzzle as it was read, written as a plain file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Cleaned {
    /// The puzzle.
    pub document: Document,
    /// The plain file, which states every rule.
    pub file: String,
    /// The number of its comments that hold data for which [`read`](super::read()) refuses the original.
    pub left_over: usize,
}

/// The puzzle as it is read, and as a plain file.
///
/// # Errors
/// If the file is no puzzle, or could be more than one.
pub fn clean<'a>(
    source: impl Into<Spelled<'a>>,
    overrides: &Options,
) -> Result<Cleaned, Diagnostic> {
    let document = load(source.into(), overrides, Unread::AsComments)?;
    let comments = &document.origin.left_over;
    let mut bytes = Vec::new();
    file::write(&mut bytes, &document, comments, file::Stating::Every)?;
    let file = String::from_utf8_lossy(&bytes).into_owned();
    Ok(Cleaned { left_over: comments.len(), document, file })
}
