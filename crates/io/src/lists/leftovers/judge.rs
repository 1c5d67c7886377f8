//! Decides whether a leftover could change the puzzle, and words the refusal.

use std::collections::HashSet;

use super::facts::Facts;
use super::leftover::{Leftover, Subject};
use super::near_rule::{self, NearRule};
use crate::diagnostic::{Cure, Diagnostic};
use crate::lists::keys::names_piece;
use crate::lists::schema::{RuleKind, Schema};
use crate::lists::source::{Source, Word};
use crate::lists::table::Table;
use crate::text::token;
use crate::words::{parts_of, printable, quoted};

/// A help line repeats a list of at most this many labels.
const MOST_REPEATED: usize = 64;

pub(in crate::lists) struct Judge<'a> {
    facts: Facts<'a>,
    source: &'a Source,
}

/// Why a leftover could change the puzzle.
pub(in crate::lists) struct Objection(Reason);

enum Reason {
    NearRule(NearRule),
    LabelList,
    /// It is other data: numbers, a column, or something in the list of pieces.
    Data,
    Operation,
}

fn texts(values: &[Word]) -> Vec<&str> {
    values.iter().map(|word| word.text.as_str()).collect()
}

impl<'a> Judge<'a> {
    pub(in crate::lists) fn new(table: &Table, source: &'a Source, schema: &'a dyn Schema) -> Self {
        Self { facts: Facts::new(table, schema), source }
    }

    pub(in crate::lists) fn objection(&self, leftover: &Leftover) -> Option<Objection> {
        let values = texts(&leftover.values);
        let reason = match &leftover.subject {
            Subject::Line => self.against_line(leftover),
            Subject::Field(keys) => self.against_field(keys, leftover),
            Subject::Column(head) => self.against_column(head, &leftover.values),
            Subject::BeforePieces => self.against_arguments(&values),
            Subject::AmongPieces => Some(Reason::Data),
            Subject::Operation => Some(Reason::Operation),
        };
        reason.map(Objection)
    }

    /// A rule that is stated goes before anything that is nearly that rule.
    fn unless_stated(&self, near: NearRule) -> Option<Reason> {
        (!self.facts.schema.states(near.rule.key)).then_some(Reason::NearRule(near))
    }

    fn against_line(&self, line: &Leftover) -> Option<Reason> {
        let text = line.text(self.source);
        // A list of labels is what follows a key, or the line's first word.
        let (key, rest) = text.split_once([':', '=']).unwrap_or(("", &text));
        let mut values = self.facts.words_in(rest);
        let is_word = !key.is_empty()
            || values.first().is_some_and(|first| !self.facts.is_label_or_amount(first));
        if key.is_empty() && is_word {
            values.remove(0);
        }
        if self.facts.schema.states_list(&values) {
            return None;
        }
        if let Some(near) = near_rule::of_line(&text, &self.facts) {
            return self.unless_stated(near);
        }
        let is_list = values.iter().all(|text| self.facts.is_label_or_amount(text))
            && (values.len() >= 3 || !is_word && values.len() >= 2)
            || !is_word && values.len() == 1 && self.facts.is_packed_piece(values[0]);
        // Without a word before it, a legend that is as long as a piece may be one.
        let is_legend =
            self.facts.is_legend(&values) && (is_word || values.len() != self.facts.sides);
        if !is_list || is_legend || self.facts.is_own_size(&values) {
            return None;
        }
        Some(self.kind_of_list(&values))
    }

    fn against_field(&self, keys: &[String], field: &Leftover) -> Option<Reason> {
        let values = texts(&field.values);
        if values == ["null"] || self.facts.schema.states_list(&values) {
            return None;
        }
        let by_key = keys.iter().rev().find_map(|key| near_rule::of_key(key, &values, &self.facts));
        let by_value = || values.iter().find_map(|text| near_rule::of_name(text, &self.facts));
        if let Some(near) = by_key.or_else(by_value) {
            return self.unless_stated(near);
        }
        let is_size = |key: &String| {
            let rule = self.facts.schema.rule_of_kind(RuleKind::Size);
            rule.is_some_and(|rule| rule.is_all_of(&parts_of(key)))
        };
        if keys.last().is_none_or(is_size) && self.facts.is_own_size(&values) {
            return None;
        }
        // One string may hold a list, or a packed piece.
        let words: Vec<&str> = match values[..] {
            [only] if !token::is_amount(only) && self.facts.is_packed_piece(only) => {
                return Some(Reason::LabelList);
            }
            [only] if !self.facts.is_label(only) => self.facts.words_in(only),
            _ => values.clone(),
        };
        let is_data = |text: &&&str| {
            token::is_amount(text) || self.facts.is_label(text) || self.facts.is_packed_piece(text)
        };
        let data = words.iter().filter(is_data).count();
        let is_list = match values.len() {
            1 => data >= 3 && data == words.len(),
            _ => data >= 2 && 2 * data > words.len(),
        };
        let is_legend = !field.is_gathered
            && self.facts.is_legend(&words)
            && (!keys.is_empty() || words.len() != self.facts.sides);
        (is_list && !is_legend).then(|| self.kind_of_list(&words))
    }

    fn against_column(&self, head: &str, column: &[Word]) -> Option<Reason> {
        let values = texts(column);
        let near = near_rule::of_key(head, &values[..1], &self.facts).map(|near| near.rule.kind);
        let is_all = |neutral: &[&str]| values.iter().all(|text| neutral.contains(text));
        let is_unheaded = head.trim_start_matches('+').parse::<usize>().is_ok();
        let is_neutral = match near {
            Some(RuleKind::Copies) => is_all(&["1"]),
            Some(_) => is_all(&["0", "false", "False", "null"]),
            None => is_unheaded && is_all(&["0"]) && !self.facts.is_label("0"),
        };
        let different: HashSet<&&str> = values.iter().collect();
        let is_second_name = names_piece(head) && different.len() == values.len();
        if is_neutral || is_second_name || near.is_none() && self.facts.is_numbering(column) {
            return None;
        }
        let is_amount = |text: &&str| {
            let is_truth = ["true", "false"].contains(&text.to_lowercase().as_str());
            is_truth || token::is_amount(text) && self.facts.is_label_or_amount(text)
        };
        let labels = values.iter().filter(|text| self.facts.is_label(text)).count();
        let is_data = near.is_some() || values.iter().any(is_amount) || 2 * labels > values.len();
        is_data.then_some(Reason::Data)
    }

    /// Numbers before the pieces, as in `Game(3, 3, …)`, may give the size.
    fn against_arguments(&self, values: &[&str]) -> Option<Reason> {
        let numbers: Vec<&str> =
            values.iter().copied().filter(|text| token::is_amount(text)).collect();
        let has_label =
            values.iter().any(|text| !token::is_amount(text) && self.facts.is_label(text));
        if !has_label && self.facts.is_own_size(&numbers) {
            return None;
        }
        Some(self.kind_of_list(if has_label || numbers.is_empty() { values } else { &numbers }))
    }

    fn kind_of_list(&self, values: &[&str]) -> Reason {
        let product = values
            .iter()
            .map(|text| text.parse::<usize>().ok())
            .try_fold(1, |product: usize, factor| product.checked_mul(factor?));
        let size = self.facts.schema.rule_of_kind(RuleKind::Size);
        if let Some(rule) = size.filter(|_| values.len() == 2 && product == Some(self.facts.pieces))
        {
            return Reason::NearRule(NearRule { rule, value: Some(values.join("x")) });
        }
        let labels = values.iter().filter(|text| self.facts.is_label(text)).count();
        if 2 * labels > values.len() { Reason::LabelList } else { Reason::Data }
    }

    pub(in crate::lists) fn refusal(
        &self,
        leftover: &Leftover,
        objection: &Objection,
    ) -> Diagnostic {
        let first = &leftover.values[0];
        let what = match &leftover.subject {
            Subject::Line => quoted(&leftover.text(self.source)),
            Subject::Field(keys) if !keys.is_empty() => quoted(&keys.join(".")),
            Subject::Column(head) if head.starts_with('+') => {
                format!("the column with {}", quoted(&first.text))
            }
            Subject::Column(head) => format!("the column {}", quoted(head)),
            _ => quoted(&leftover.text(self.source)),
        };
        let is_list = leftover.values.len() > 1 && !matches!(leftover.subject, Subject::Line);
        let otherwise =
            if leftover.subject == Subject::Line { "put `#` before it" } else { "take it out" };
        let fault = |cause: &str| {
            self.source.fault(&first.span, format!("{what} {cause}, but was not understood"))
        };
        let fault = match &objection.0 {
            Reason::NearRule(near) if near.rule.kind == RuleKind::LabelList && is_list => {
                fault("is nearly a rule").help(self.help_for_labels(leftover, otherwise))
            }
            Reason::NearRule(near) => offer(fault("is nearly a rule"), near, otherwise),
            Reason::LabelList => {
                fault("holds labels").help(self.help_for_labels(leftover, otherwise))
            }
            Reason::Operation => fault("works on the list of pieces").help(format!(
                "list the pieces as they are meant, each as often as it comes, and {otherwise}"
            )),
            Reason::Data => fault("could change the puzzle").help(format!(
                "say what it means in rule lines or in the list of pieces, and {otherwise}"
            )),
        };
        fault.cure(Cure::Clean)
    }

    fn help_for_labels(&self, leftover: &Leftover, otherwise: &str) -> String {
        let as_piece = format!("if it is a piece, list it like the others; otherwise {otherwise}");
        let Some(rule) = self.facts.schema.rule_of_kind(RuleKind::LabelList) else {
            return as_piece;
        };
        let words = leftover.values.iter().flat_map(|word| {
            if self.facts.is_label(&word.text) {
                vec![word.text.as_str()]
            } else {
                self.facts.words_in(&word.text)
            }
        });
        let labels: Vec<String> =
            words.filter(|text| self.facts.is_label(text)).map(token::spelled).collect();
        let is_short = (2..=MOST_REPEATED).contains(&labels.len()) && labels.concat().len() < 1000;
        let value = if is_short { labels.join(" ") } else { "…".to_owned() };
        let line = format!("{}: {}", rule.key, printable(&value));
        format!("if it is printed round the board, write `{line}` in its place; {as_piece}")
    }
}

/// Adds the lines that would state the rule to `fault`.
fn offer(mut fault: Diagnostic, near: &NearRule, otherwise: &str) -> Diagnostic {
    let rule = near.rule;
    match rule.kind {
        RuleKind::Copies => {
            return fault.help(format!("list each piece as often as it comes, and {otherwise}"));
        }
        RuleKind::Unknown => {
            return fault.help(format!("there is no such rule; to do without it, {otherwise}"));
        }
        _ => {}
    }
    let values: Vec<&str> = match &near.value {
        Some(value) if rule.kind != RuleKind::Switch => vec![value],
        _ => rule.offers.to_vec(),
    };
    let lines: Vec<String> =
        values.iter().map(|value| quoted(&format!("{}: {value}", rule.key))).collect();
    let lines = lines.join(" or ");
    if matches!(rule.kind, RuleKind::LabelList | RuleKind::Repeated) {
        return fault.help(format!("write lines such as {lines} in its place, or {otherwise}"));
    }
    for value in values {
        fault = fault.cure(Cure::Rule(rule.key, value.to_owned()));
    }
    fault.help(format!("add {lines}, or {otherwise}"))
}
