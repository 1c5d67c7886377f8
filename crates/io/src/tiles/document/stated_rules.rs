//! The rules that an answer holds under, as its JSON states them, and the one place where they are compared.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Document;
use super::rules::{SideOrder, drawn_rows};
use crate::lists::Ignored;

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

/// The fields of `rules` that tell how the file was read, and so are no rules of the puzzle.
const OF_THE_READING: [&str; 3] = ["sides", "assumed", "ignored"];

/// The `rules` of an answer in JSON.
#[derive(Clone, Debug, Default, Deserialize)]
pub(in crate::tiles) struct StatedRules(Map<String, Value>);

impl StatedRules {
    pub(in crate::tiles) fn of(document: &Document) -> Self {
        serde_json::to_value(Rules::of(document))
            .and_then(serde_json::from_value)
            .unwrap_or_default()
    }

    /// A rule that is off may also be missing, as in a file that is older than the rule.
    fn get(&self, key: &str) -> &Value {
        self.0.get(key).filter(|&value| *value != Value::Bool(false)).unwrap_or(&Value::Null)
    }

    /// The key of a rule in which the two differ.
    pub(in crate::tiles) fn difference<'a>(&'a self, other: &'a Self) -> Option<&'a str> {
        let keys = self.0.keys().chain(other.0.keys()).map(String::as_str);
        keys.filter(|key| !OF_THE_READING.contains(key)).find(|key| self.get(key) != other.get(key))
    }
}
