//! Keys and lines that are nearly a rule, such as `rotation = none` and `no turn`.
//!
//! None of them is obeyed, since `flip: cards` or `no turning back` could mean anything. The reader
//! asks for the rule's own line.

use super::facts::Facts;
use crate::lists::schema::{RuleKind, RuleName};
use crate::words::parts_of;

/// The words that switch a rule on or off.
const SWITCH_WORDS: [&str; 20] = [
    "no",
    "not",
    "non",
    "none",
    "never",
    "without",
    "yes",
    "true",
    "false",
    "on",
    "off",
    "allow",
    "allowed",
    "with",
    "can",
    "enable",
    "enabled",
    "disable",
    "disabled",
    "forbidden",
];

/// A line with more words than this is a sentence, and a value with more is prose.
const MOST_WORDS: usize = 3;

pub(super) struct NearRule {
    pub(super) rule: &'static RuleName,
    /// The value, if the rule would take it as it stands.
    pub(super) value: Option<String>,
}

fn is_switch_word(word: &str) -> bool {
    SWITCH_WORDS.contains(&word.to_lowercase().as_str())
}

fn without_switch_words(text: &str) -> Vec<String> {
    parts_of(text).into_iter().filter(|part| !is_switch_word(part)).collect()
}

/// Whether `values` could be those of `rule`.
fn could_be_value(rule: &RuleName, values: &[&str], facts: &Facts) -> bool {
    let is_data = |text: &&str| is_switch_word(text) || facts.is_label_or_amount(text);
    !values.is_empty()
        && (values.iter().all(is_data) || facts.schema.accepts(rule.key, &values.join(" ")))
}

/// `None` if the values say only what the pieces show anyway.
fn near(rule: &'static RuleName, key: &str, values: &[&str], facts: &Facts) -> Option<NearRule> {
    let says_nothing = match rule.kind {
        RuleKind::Size | RuleKind::Copies => facts.is_own_size(values),
        RuleKind::Order => facts.is_number_of_sides(values),
        _ => false,
    };
    if says_nothing {
        return None;
    }
    let value = values.join(" ");
    // `rotation: yes` must not become `no-turn: yes`.
    let is_meant =
        rule.kind != RuleKind::Switch || parts_of(key).concat() == rule.key.replace('-', "");
    let is_valid = match rule.kind {
        RuleKind::Choice if values.len() == 1 && facts.is_label(values[0]) => {
            rule.offers.contains(&"LABEL")
        }
        _ => false,
    } || facts.schema.accepts(rule.key, &value);
    Some(NearRule { rule, value: (is_meant && is_valid).then_some(value) })
}

/// The rule that `key` with these `values` may mean.
pub(super) fn of_key(key: &str, values: &[&str], facts: &Facts) -> Option<NearRule> {
    let parts = parts_of(key);
    let is_short = values.iter().all(|text| text.split_whitespace().count() <= MOST_WORDS);
    let is_meant = |rule: &&RuleName| {
        let is_all = rule.is_all_of(&without_switch_words(key));
        let is_alike = rule.is_named_in(&parts) || rule.is_misspelled_as(&parts.join("-"));
        is_all && is_short || is_alike && could_be_value(rule, values, facts)
    };
    near(facts.schema.rules().iter().find(is_meant)?, key, values, facts)
}

/// The rule that `text` is nothing but the name of, perhaps with a word that switches it.
pub(super) fn of_name(text: &str, facts: &Facts) -> Option<NearRule> {
    let all_parts = parts_of(text).len();
    let parts = without_switch_words(text);
    let is_switched = parts.len() < all_parts;
    let is_meant = |rule: &&RuleName| {
        let is_named = rule.is_all_of(&parts)
            || is_switched && rule.is_misspelled_as(&parts_of(text).join("-"));
        is_named && (is_switched || rule.kind == RuleKind::Switch)
    };
    let rule = facts.schema.rules().iter().find(is_meant).filter(|_| all_parts <= MOST_WORDS)?;
    Some(NearRule { rule, value: None })
}

/// The rule that `line` is nothing but a misspelling of.
pub(super) fn of_line(line: &str, facts: &Facts) -> Option<NearRule> {
    if let Some((key, rest)) = line.split_once([':', '=']) {
        let values = facts.words_in(rest);
        let is_short = parts_of(key).len() <= MOST_WORDS && !values.is_empty();
        let is_value =
            |near: &NearRule| values.len() <= 2 || could_be_value(near.rule, &values, facts);
        if is_short && let Some(near) = of_key(key, &values, facts).filter(is_value) {
            return Some(near);
        }
    }
    let words = facts.words_in(line);
    let (key, values) = words.split_first()?;
    let by_key = of_key(key, values, facts).filter(|near| could_be_value(near.rule, values, facts));
    by_key.or_else(|| of_name(line, facts))
}
