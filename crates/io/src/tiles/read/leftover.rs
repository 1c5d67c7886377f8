//! Values that no stage used. Those that cannot change the puzzle are comments, and the others are
//! a reason to refuse the file.

use std::collections::{BTreeMap, HashSet};

use rotamatch_core::tiles::MOST_PIECES;

use super::accounts::{Entry, Owner};
use super::source::{Source, Word};
use super::topic::Topic;
use crate::diagnostic::{Cure, Diagnostic};
use crate::text::{LetterCase, is_near, token};
use crate::tiles::rules::{OPTION_KEYS, Options, Outline};
use crate::words::{parts_of, quoted};

/// The unused values of one line, key or column.
pub(super) struct Leftover {
    owner: Owner,
    values: Vec<Word>,
    /// The line that would state the rule that it seems to mean.
    rule: Option<String>,
}

/// What the pieces show, by which left-over values are judged.
pub(super) struct Facts<'a> {
    pub(super) labels: HashSet<String>,
    pub(super) pieces: usize,
    pub(super) sides: usize,
    pub(super) options: &'a Options,
}

/// Those of the unused `entries` that could change the puzzle, in the order of the file.
pub(super) fn find(entries: Vec<Entry>, facts: &Facts, source: &Source) -> Vec<Leftover> {
    // `Card 1 [..]` and the like number the pieces from the lines round them.
    let on_lines = entries.iter().filter(|entry| matches!(entry.owner, Owner::Line(_)));
    let is_numbered = facts
        .is_numbering(on_lines.map(|entry| &entry.word).filter(|word| word.number().is_some()));
    let mut by_owner: BTreeMap<Owner, Vec<Word>> = BTreeMap::new();
    for Entry { word, owner, .. } in entries {
        if !(is_numbered && matches!(owner, Owner::Line(_)) && word.number().is_some()) {
            by_owner.entry(owner).or_default().push(word);
        }
    }
    let judged = by_owner.into_iter().filter_map(|(owner, values)| {
        let (rule, matters) = match &owner {
            Owner::Line(_) => {
                let words = facts.words_in(&values);
                let rule = words.first().and_then(|_| facts.near_rule(&words, source));
                (rule.clone(), rule.is_some() || !words.is_empty() && facts.line_matters(&words))
            }
            Owner::Key(key) => (None, facts.field_matters(key, &values)),
            Owner::Column(head) => {
                (None, facts.field_matters(head, &values) || facts.is_side(head, &values))
            }
        };
        matters.then_some(Leftover { owner, values, rule })
    });
    let mut leftovers = Vec::from_iter(judged);
    leftovers.sort_by_key(|leftover| leftover.values[0].span.start);
    leftovers
}

impl Facts<'_> {
    /// Whether `word` is a label or a part of one, a number, or a truth value.
    fn is_data(&self, word: &Word) -> bool {
        let text = LetterCase::Ignored.key(&word.text);
        self.labels.contains(&*text)
            || token::looks_numeric(&text) && !text.ends_with(char::is_alphabetic)
            || ["true", "false", "yes"].contains(&&*text)
    }

    /// The words of a line that was cut as if it were a piece, without their punctuation.
    fn words_in(&self, values: &[Word]) -> Vec<Word> {
        let words = values.iter().flat_map(|value| {
            let is_whole = self.is_data(value);
            let divides =
                move |c| !is_whole && (token::is_separator(c) || "()[]{}=:\"".contains(c));
            value
                .text
                .split(divides)
                .filter(|text| !text.is_empty())
                .map(|text| Word::bare(text, value.span.clone()))
        });
        words.collect()
    }

    /// Whether `values` count the pieces off, from 0 or from 1.
    fn is_numbering<'w>(&self, values: impl Iterator<Item = &'w Word> + Clone) -> bool {
        self.pieces > 1
            && (0..2).any(|first| {
                values.clone().map(Word::number).eq((first..first + self.pieces).map(Some))
            })
    }

    /// Whether a size under `key` says only what the pieces show anyway.
    fn agrees(&self, key: &str, size: &Word) -> bool {
        let sides = match self.options.board {
            Some(Outline::Rectangle(width, height)) => [width, height],
            Some(Outline::Hexagon(side) | Outline::Triangle(side)) => [side; 2],
            None => {
                [self.pieces.isqrt() * usize::from(self.pieces.isqrt().pow(2) == self.pieces); 2]
            }
        };
        size.number().is_some_and(|size| {
            size > 0 && [self.pieces, sides[0], sides[1]].contains(&size)
                || size == self.sides && key.to_lowercase().contains("side")
        })
    }

    /// Whether each piece has a turn of 0, or comes once.
    fn is_neutral(&self, key: &str, values: &[Word]) -> bool {
        let neutral = match parts_of(key).last().map_or("", String::as_str) {
            "" | "rot" | "rotation" | "turn" | "turns" | "orientation" | "angle" => 0,
            "count" | "copies" | "quantity" | "qty" => 1,
            _ => return false,
        };
        let may_be_labels = key.is_empty() && self.labels.contains("0");
        values.len() == self.pieces
            && !may_be_labels
            && values.iter().all(|word| word.number() == Some(neutral))
    }

    /// Whether a column holds only labels, whatever its head may mean in another language.
    fn is_side(&self, head: &str, values: &[Word]) -> bool {
        values.iter().all(|word| self.labels.contains(&*LetterCase::Ignored.key(&word.text)))
            && !self.is_neutral(head, values)
            && !self.is_numbering(values.iter())
    }

    fn field_matters(&self, key: &str, values: &[Word]) -> bool {
        let has_data = values.iter().any(|word| self.is_data(word));
        let is_size = Topic::Size.is_in(key) || Topic::Pieces.is_in(key);
        match Topic::of(key) {
            Some(Topic::Remark) => false,
            _ if self.is_neutral(key, values) => false,
            _ if key.eq_ignore_ascii_case("count") => {
                values.len() > 1 || values[0].number() != Some(self.pieces)
            }
            _ if is_size
                && values.len() <= 2
                && values.iter().all(|size| self.agrees(key, size)) =>
            {
                false
            }
            Some(Topic::Rule) => has_data || values.iter().any(|word| word.is_quoted),
            _ if self.is_numbering(values.iter()) => false,
            _ if Topic::Palette.is_in(key) || parts_of(key) == ["labels"] => {
                HashSet::<&str>::from_iter(values.iter().map(|word| &*word.text)).len()
                    < values.len()
                    && has_data
            }
            Some(Topic::Name) => has_data && values.len() > 1,
            _ => has_data,
        }
    }

    /// A title may have a number or a label in it, but not be made of them, nor give another size.
    fn line_matters(&self, words: &[Word]) -> bool {
        let (key, data) = (&words[0].text, words.iter().filter(|word| self.is_data(word)).count());
        let is_other_size =
            words.windows(2).any(|pair| match (pair[0].number(), pair[1].number()) {
                (Some(count), None) => {
                    Topic::of(&pair[1].text) == Some(Topic::Pieces)
                        && pair[1].text.len() > 4
                        && count != self.pieces
                }
                (None, Some(_)) => {
                    words.len() == 2
                        && Topic::of(key) == Some(Topic::Size)
                        && !self.agrees(key, &pair[1])
                }
                _ => false,
            });
        is_other_size || data >= 3 && 2 * data > words.len() && self.field_matters(key, words)
    }

    /// If a line is nearly a rule: the rule's line, as far as that can be told.
    fn near_rule(&self, words: &[Word], source: &Source) -> Option<String> {
        let line = words[0].span.start..words[words.len() - 1].span.end;
        let (text, parts) = (&source.text[line.clone()], parts_of(&source.text[line]));
        let has = |starts: &[&str]| {
            parts.iter().any(|part| starts.iter().any(|start| part.starts_with(start)))
        };
        let is_negated = parts
            .iter()
            .any(|part| ["no", "not", "never", "without", "cannot", "t"].contains(&part.as_str()));
        if has(&["noturn", "unturned"]) || is_negated && has(&["turn", "rotat"]) {
            return self.options.no_turn.is_none().then(|| "no-turn: yes".to_owned());
        }
        if !is_negated && has(&["flipp"]) {
            return self.options.flip.is_none().then(|| "flip: yes".to_owned());
        }
        let first = parts.first()?;
        let value = text[text.to_ascii_lowercase().find(first)? + first.len()..]
            .trim_start_matches(|c: char| token::is_separator(c) || ":=".contains(c));
        let key = OPTION_KEYS
            .into_iter()
            .chain(["pair", "hint"])
            .find(|key| key == first || first.len() > 3 && is_near(key, first));
        let is_value =
            key.is_some_and(|key| key != "border" && Options::default().set(key, value).is_ok());
        let is_year = |word: &Word| {
            word.number().is_some_and(|number| number > MOST_PIECES)
                && !self.labels.contains(&word.text)
        };
        let has_data = words[1..].iter().any(|word| self.is_data(word) && !is_year(word));
        let is_rule = Topic::of(first) == Some(Topic::Rule)
            && (text.contains([':', '=']) && value.len() < 40 || value.is_empty());
        (is_value
            || is_rule
            || has_data && (key.is_some() || Topic::of(first) == Some(Topic::Rule)))
        .then(|| key.map_or(String::new(), |key| format!("{key}: {value}")))
    }
}

pub(super) fn refusal(Leftover { owner, values, rule }: &Leftover, source: &Source) -> Diagnostic {
    let what = match owner {
        Owner::Line(_) if rule.is_some() => "this line is nearly a rule, but".to_owned(),
        Owner::Line(_) => "this line could change the puzzle, but".to_owned(),
        Owner::Key(key) if key.is_empty() => "this list could change the puzzle, but".to_owned(),
        Owner::Column(head) if head.is_empty() => {
            "this column could change the puzzle, but".to_owned()
        }
        Owner::Key(key) => format!("{} could change the puzzle, but", quoted(key)),
        Owner::Column(head) => format!("the column {} could change the puzzle, but", quoted(head)),
    };
    let help = match rule.as_deref() {
        Some("") | None => {
            "say it in rule lines, such as `hint: 0 0 0` or `border: 0`, or delete it".to_owned()
        }
        Some(line) => format!("write it as {}, or put `#` before it", quoted(line)),
    };
    source.fault(&values[0].span, format!("{what} was not understood")).help(help).cure(Cure::Clean)
}

pub(super) fn comment(Leftover { owner, values, .. }: &Leftover) -> String {
    let values = Vec::from_iter(values.iter().map(|word| token::spelled(&word.text))).join(" ");
    match owner {
        Owner::Key(key) | Owner::Column(key) if !key.is_empty() => {
            format!("left over: {key}: {values}")
        }
        _ => format!("left over: {values}"),
    }
}
