//! A puzzle file as cards to edit, and back again with its comments.

use std::collections::{BTreeSet, HashSet};

use rotamatch_core::tiles::Label;
use serde::{Deserialize, Serialize};

use super::document::Document;
use super::document::rules::{Matching, Options};
use super::read::read;
use super::write::file::{layout_lines, optional_lines, title_line};
use crate::diagnostic::Diagnostic;
use crate::lists::caption;
use crate::text::{LetterCase, token};
use crate::words::quoted;

/// The label of an edge that is still to be entered.
const BLANK: &str = "?";

/// What a file says, whatever its form. Comments are whole lines.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Deck {
    /// The comments above the first card.
    pub above: Vec<String>,
    /// What a sheet is headed with.
    pub title: Option<String>,
    /// Whether each pair is a question and its answer, and no other label fits anything.
    pub has_answers: bool,
    /// The board's name, unless it is drawn.
    pub board: Option<String>,
    /// The lines that draw it.
    pub rows: Vec<String>,
    /// The lines of the hints.
    pub hints: Vec<String>,
    /// Each is a label that fits itself, or two that fit each other. No card need show it.
    pub pictures: Vec<Vec<String>>,
    /// The label on the rim.
    pub border: Option<String>,
    /// Whether the rim shows any one label.
    pub uniform_border: bool,
    /// What is printed beside each edge of the rim, if there is a frame.
    pub frame: Vec<Option<String>>,
    /// Whether cards may be left over.
    pub spare: bool,
    /// Whether cards may be turned.
    pub turn: bool,
    /// Whether they may be turned over.
    pub flip: bool,
    /// One for each cell, and any spare ones.
    pub cards: Vec<Card>,
}

/// A piece of a [`Deck`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Card {
    /// What the file calls it.
    pub name: Option<String>,
    /// Its labels, clockwise from the top, as far as they are entered.
    pub edges: Vec<Option<String>>,
    /// The comment on its line.
    pub beside: Option<String>,
    /// The comments between it and the next card.
    pub below: Vec<String>,
}

/// `text` as a comment, if it says anything.
fn comment(text: &str) -> Option<String> {
    let text = text.trim();
    let is_ours = text == "#" || text.starts_with("# ");
    let words = text.trim_start_matches(|c: char| token::is_separator(c) || "#])}|".contains(c));
    if is_ours {
        Some(text.to_owned())
    } else {
        words.contains(char::is_alphanumeric).then(|| format!("# {words}"))
    }
}

/// The comment at the end of a rule's line.
fn trailing_comment(line: &str) -> &str {
    let mut starts = line.match_indices('#').map(|(at, _)| at);
    let is_comment = |&at: &usize| {
        token::values(&line[at..]).next().is_none()
            && line[..at].matches('"').count().is_multiple_of(2)
    };
    starts.find(is_comment).map_or("", |at| &line[at..])
}

/// `file` with these rule `lines` in place of any that it has for their keys. Pairs are only added.
pub fn with_rules(file: &str, lines: &[String]) -> String {
    let key = |line: &str| line.split_once(':').map(|(key, _)| key.trim().to_lowercase());
    let keys: Vec<_> =
        lines.iter().filter_map(|line| key(line)).filter(|key| key != "pair").collect();
    let kept = file.lines().filter_map(|line| {
        if key(line).is_some_and(|key| keys.contains(&key)) {
            Some(trailing_comment(line)).filter(|comment| !comment.is_empty())
        } else {
            Some(line)
        }
    });
    lines.iter().map(String::as_str).chain(kept).flat_map(|line| [line, "\n"]).collect()
}

/// In the order of their first labels.
fn pictures(document: &Document) -> Vec<Vec<String>> {
    let puzzle = &document.puzzle;
    let has_answers = document.matching == Matching::Answers;
    let is_pair = |&&(a, b): &&(Label, Label)| (a != b || has_answers) && !document.is_nothing(b);
    let mut pictures: BTreeSet<Vec<Label>> =
        puzzle.rules().pairs.iter().filter(is_pair).map(|&(a, b)| vec![a, b]).collect();
    let paired: HashSet<Label> = pictures.iter().flatten().copied().collect();
    let others = (0..document.names.len() as Label).filter(|label| !paired.contains(label));
    pictures.extend(others.filter(|&label| !document.is_nothing(label)).map(|label| vec![label]));
    let named = |labels: Vec<Label>| -> Vec<String> {
        labels.into_iter().map(|label| document.name(label).to_owned()).collect()
    };
    pictures
        .into_iter()
        .map(named)
        .filter(|names| !names.iter().any(|name| name == BLANK))
        .collect()
}

impl Deck {
    /// The cards of `document`. Titles and notes in its file become comments.
    pub fn of(document: &Document) -> Self {
        let puzzle = &document.puzzle;
        let name = |label: Label| document.name(label).to_owned();
        let entered = |label: Label| Some(name(label)).filter(|name| name != BLANK);
        let card = |(piece, labels): (usize, &Vec<Label>)| Card {
            name: document.piece_name(piece).map(str::to_owned),
            edges: labels.iter().copied().map(entered).collect(),
            beside: None,
            below: Vec::new(),
        };
        let (rows, hints) = layout_lines(document);
        let mut deck = Self {
            above: Vec::new(),
            title: document.title.clone(),
            has_answers: document.matching == Matching::Answers,
            board: document.outline.map(|outline| outline.to_string()),
            rows,
            hints,
            pictures: pictures(document),
            border: puzzle.rules().border.map(name),
            uniform_border: puzzle.rules().uniform_border,
            frame: puzzle.rules().frame.iter().map(|label| label.map(name)).collect(),
            spare: puzzle.rules().spare,
            turn: puzzle.rules().turn,
            flip: puzzle.rules().flip,
            cards: puzzle.shown_pieces().iter().enumerate().map(card).collect(),
        };
        deck.take_comments(document);
        deck
    }

    fn take_comments(&mut self, document: &Document) {
        let origin = &document.origin;
        let mut ends: Vec<_> = (0..)
            .zip(&origin.spans)
            .flat_map(|(piece, spans)| spans.iter().map(move |span| (span.end, piece)))
            .collect();
        ends.sort_unstable();
        let mut start = 0;
        for (number, line) in (1..).zip(origin.text.split_inclusive('\n')) {
            let end = start + line.len();
            let last_label = ends[..ends.partition_point(|label| label.0 <= end)].last();
            let is_name = || {
                document.piece_names.iter().any(|name| name == line.trim().trim_end_matches(':'))
            };
            let text =
                if origin.rule_lines.contains(&number) { trailing_comment(line) } else { line };
            match last_label {
                Some(&(at, piece)) if at > start => {
                    let card: &mut Card = &mut self.cards[piece];
                    card.below.extend(
                        comment(&origin.text[at..end]).and_then(|note| card.beside.replace(note)),
                    );
                }
                _ if line.contains(':') && is_name() => {}
                Some(&(_, piece)) => self.cards[piece].below.extend(comment(text)),
                None => self.above.extend(comment(text)),
            }
            start = end;
        }
    }

    /// A plain file with every rule that matters stated.
    ///
    /// # Errors
    /// If that would not read back as these cards.
    pub fn to_file(&self) -> Result<String, Diagnostic> {
        let are_named = self.cards.iter().any(|card| card.name.is_some());
        let mut lines = [self.above.clone(), self.rule_lines()].concat();
        for (number, card) in self.cards.iter().enumerate() {
            let name =
                are_named.then(|| caption(&card.name.clone().unwrap_or(format!("#{number}"))));
            let labels =
                card.edges.iter().map(|edge| token::spelled(edge.as_deref().unwrap_or(BLANK)));
            lines.push(
                name.into_iter()
                    .chain(labels)
                    .chain(card.beside.clone())
                    .collect::<Vec<_>>()
                    .join(" "),
            );
            lines.extend(card.below.clone());
        }
        let file = lines.join("\n") + "\n";
        let again = Self::of(&read(file.as_bytes(), &Options::default())?);
        let shown = |deck: &Self| HashSet::<Vec<String>>::from_iter(deck.pictures.iter().cloned());
        match shown(self).difference(&shown(&again)).min() {
            Some(lost) => Err(Diagnostic::new(format!(
                "{} would read as another label",
                quoted(&lost.join(" "))
            ))),
            None if self.cards.iter().zip(&again.cards).all(|(a, b)| a.edges == b.edges) => {
                Ok(file)
            }
            None => Err(Diagnostic::new("the cards would read as other ones")),
        }
    }

    /// Pairs are written out, so that they hold while only one half is entered, or none.
    fn rule_lines(&self) -> Vec<String> {
        let shown: HashSet<&String> =
            self.cards.iter().flat_map(|card| card.edges.iter().flatten()).collect();
        let labels: HashSet<&String> = self.pictures.iter().flatten().collect();
        let folded: HashSet<_> = labels.iter().map(|name| LetterCase::Ignored.key(name)).collect();
        let pair = |picture: &Vec<String>| {
            let (first, last) = picture.first().zip(picture.last())?;
            let is_needed = picture.len() > 1 || !self.has_answers && !shown.contains(first);
            is_needed.then(|| format!("pair: {} {}", token::spelled(first), token::spelled(last)))
        };
        let free_rim = if folded.contains("none") { "" } else { "none" };
        let has_comment = |card: &Card| card.beside.is_some() || !card.below.is_empty();
        let switches = [
            (!self.turn, "no-turn: yes"),
            (self.flip, "flip: yes"),
            // A title or a comment may name another order.
            (!self.above.is_empty() || self.cards.iter().any(has_comment), "sides: clockwise"),
            (folded.len() < labels.len() && !self.has_answers, "case-sensitive: yes"),
        ];
        let matching = if self.has_answers { Matching::Answers } else { Matching::Same };
        (self.title.as_deref().map(title_line).into_iter())
            .chain(self.board.iter().map(|board| format!("board: {board}")))
            .chain(self.rows.clone())
            .chain([format!("match: {matching}")])
            .chain(self.pictures.iter().filter_map(pair))
            .chain([format!(
                "border: {}",
                self.border.as_deref().map_or(free_rim.to_owned(), token::spelled)
            )])
            .chain(optional_lines(
                self.frame.iter().map(Option::as_deref),
                self.uniform_border,
                self.spare,
            ))
            .chain(switches.into_iter().filter(|switch| switch.0).map(|switch| switch.1.to_owned()))
            .chain(self.hints.clone())
            .collect()
    }
}
