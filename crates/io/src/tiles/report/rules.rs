//! The rules that an answer holds under, for its JSON.

use serde::Serialize;

use crate::lists::Ignored;
use crate::tiles::document::Document;
use crate::tiles::rules::SideOrder;
use crate::tiles::write::file::drawn_rows;

/// Each field has the key and the value of its rule line.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::tiles) struct Rules<'a> {
    board: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Vec<String>>,
    r#match: String,
    pairs: Vec<[&'a str; 2]>,
    border: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    frame: Vec<Option<&'a str>>,
    uniform_border: bool,
    spare: bool,
    no_turn: bool,
    flip: bool,
    sides: String,
    case_sensitive: bool,
    hints: usize,
    assumed: &'a [&'static str],
    ignored: Vec<String>,
}

impl<'a> Rules<'a> {
    pub(in crate::tiles) fn of(document: &'a Document) -> Self {
        let puzzle = &document.puzzle;
        let name = |label| document.name(label);
        Self {
            board: document.outline.map(|outline| outline.to_string()),
            rows: document.outline.is_none().then(|| drawn_rows(puzzle.board())),
            r#match: document.matching.to_string(),
            pairs: document.named_pairs.iter().map(|&(a, b)| [name(a), name(b)]).collect(),
            border: puzzle.rules().border.map(name),
            frame: puzzle.rules().frame.iter().map(|label| label.map(name)).collect(),
            uniform_border: puzzle.rules().uniform_border,
            spare: puzzle.rules().spare,
            no_turn: !puzzle.rules().turn,
            flip: puzzle.rules().flip,
            sides: match document.origin.sides {
                Some(order) => order.to_string(),
                None if document.origin.spans.is_empty() => SideOrder::CLOCKWISE.to_string(),
                None => "as named".to_owned(),
            },
            case_sensitive: document.is_case_sensitive,
            hints: puzzle.hints().len(),
            assumed: &document.origin.unstated,
            ignored: document.ignored().iter().map(Ignored::to_plain).collect(),
        }
    }
}
