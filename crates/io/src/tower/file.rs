//! A set as a plain file, and changes to the file of a set.

use super::document::Document;
use super::open::{Faces, load, open};
use crate::cubes::FaceOrder;
use crate::diagnostic::Diagnostic;
use crate::judge::edit::{self, Change};
use crate::lists::{Assumption, Unread, caption};
use crate::text::{LetterCase, Spelled, read_text, token};
use crate::words::printable;

/// A set as it was read, written as a plain file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Cleaned {
    /// The set.
    pub document: Document,
    /// The plain file, which states the order of its faces.
    pub file: String,
    /// The number of its comments that hold data for which [`open()`] refuses the original.
    pub left_over: usize,
}

/// The set as it is read, and as a plain file.
///
/// # Errors
/// If the file is no set of cubes, could be more than one, or has no order of faces.
pub fn clean<'a>(
    source: impl Into<Spelled<'a>>,
    faces: Option<FaceOrder>,
) -> Result<Cleaned, Diagnostic> {
    let document =
        load(source.into(), Faces { stated: faces, otherwise: None }, Unread::AsComments)?;
    let file = plain_file(&document, &document.left_over, &document.cube_names);
    Ok(Cleaned { left_over: document.left_over.len(), document, file })
}

fn plain_file(document: &Document, comments: &[String], cube_names: &[String]) -> String {
    let mut lines: Vec<String> =
        comments.iter().map(|comment| format!("# {}", printable(comment))).collect();
    lines.push(format!("faces: {}", FaceOrder::JUDGE));
    let names = &document.case.names;
    let colours = 0..=document.cubes().as_flattened().iter().copied().max().unwrap_or(0);
    let mut folded: Vec<_> =
        colours.map(|colour| LetterCase::Ignored.key(names.get(colour))).collect();
    folded.sort_unstable();
    if folded.windows(2).any(|pair| pair[0] == pair[1]) {
        lines.push("case-sensitive: yes".to_owned());
    }
    // The count shows that the first line is a cube, and the quotes that no colour is syntax.
    lines.push(document.cubes().len().to_string());
    let spelled = |name: &str| {
        if name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
            && name.contains(char::is_alphanumeric)
        {
            name.to_owned()
        } else {
            token::in_quotes(name)
        }
    };
    for (at, cube) in document.cubes().iter().enumerate() {
        let name = cube_names.get(at).map(|name| caption(name));
        let words: Vec<String> =
            name.into_iter().chain(cube.map(|colour| spelled(names.get(colour)))).collect();
        lines.push(words.join(" "));
    }
    lines.join("\n") + "\n"
}

/// `file` with `changes` to its cubes. A plain file stays as it is in all else. One in another form
/// becomes plain first, with its titles and comments at the top.
///
/// # Errors
/// If it would not read back.
pub fn edit(file: &str, changes: &[Change]) -> Result<String, Diagnostic> {
    let mut file = read_text(file.as_bytes(), usize::MAX >> 1)?;
    let mut document = open(file.as_bytes(), None)?;
    let is_prose = |assumption: &Assumption| {
        matches!(
            assumption,
            Assumption::Title(_) | Assumption::Comment(_) | Assumption::SideNames(_)
        )
    };
    if !document.assumed.iter().all(is_prose)
        || !document.cube_names.is_empty()
        || !document.ignored.is_empty()
    {
        let mut comments: Vec<String> = document
            .remarks
            .iter()
            .map(|remark| remark.trim_start_matches(['#', ' ']).to_owned())
            .collect();
        if !document.cube_names.is_empty() {
            comments.push(format!("The cubes were named {}", document.cube_names.join(", ")));
        }
        file = plain_file(&document, &comments, &[]);
        document = open(file.as_bytes(), None)?;
    }
    let file = edit::changed(file, &document.spans, document.faces.places(), changes)?;
    open(file.as_bytes(), None)?;
    Ok(file)
}
