//! The rules that a stored board says it was found under, and the one place where they are compared.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::document::Document;
use super::report::Rules;

/// The fields of `rules` that tell how the file was read, and so are no rules of the puzzle.
const OF_THE_READING: [&str; 3] = ["sides", "assumed", "ignored"];

/// The `rules` of an answer in JSON.
#[derive(Clone, Debug, Default, Deserialize)]
pub(super) struct StatedRules(Map<String, Value>);

impl StatedRules {
    pub(super) fn of(document: &Document) -> Self {
        serde_json::to_value(Rules::of(document))
            .and_then(serde_json::from_value)
            .unwrap_or_default()
    }

    /// A rule that is off may also be missing, as in a file that is older than the rule.
    fn get(&self, key: &str) -> &Value {
        self.0.get(key).filter(|&value| *value != Value::Bool(false)).unwrap_or(&Value::Null)
    }

    /// The key of a rule in which the two differ.
    pub(super) fn difference<'a>(&'a self, other: &'a Self) -> Option<&'a str> {
        let keys = self.0.keys().chain(other.0.keys()).map(String::as_str);
        keys.filter(|key| !OF_THE_READING.contains(key)).find(|key| self.get(key) != other.get(key))
    }
}
