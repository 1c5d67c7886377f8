//! The one error type: where the input is wrong, and why.

use std::fmt::{self, Display};
use std::io;
use std::ops::Range;

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use crate::text::token;
use crate::words::printable;

/// A fault in the input, or a warning about it.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.in_file("input"))]
pub struct Diagnostic(Box<Details>);

#[derive(Debug, Default)]
struct Details {
    message: String,
    place: Option<Place>,
    case: Option<u64>,
    expected: Option<String>,
    /// What the reader had made of the input so far.
    reading: Option<String>,
    help: Option<String>,
    cures: Vec<Cure>,
    read_error: Option<io::Error>,
}

/// What would cure a fault, for a front end to put in its own words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cure {
    /// Reading the input as Colored Cubes.
    Cubes,
    /// Reading the input as Hexagon Perplexagon.
    Hexagon,
    /// Reading the input as a tower.
    Tower,
    /// Reading the input as a [`photo`](crate::photo).
    Photo,
    /// Giving the order of a tower's faces, of which the file says nothing at all.
    FaceOrder,
    /// Naming the input's encoding.
    Encoding,
    /// Saying whether letter case tells names apart.
    LetterCase,
    /// Giving a puzzle file's rule: its key, and a value or, in capitals, a placeholder.
    Rule(&'static str, String),
    /// Taking the file as [`clean`](crate::tiles::clean()) gives it.
    Clean,
    /// Reading each of its [`lines`](crate::lines()) as a puzzle.
    Each,
    /// Writing this in place of the marked text.
    Spelling(String),
}

impl Cure {
    /// The rule line that would cure the fault as it stands, with no placeholder to fill in.
    pub fn line(&self) -> Option<String> {
        let Self::Rule(key, value) = self else { return None };
        let is_placeholder = ["ORDER", "LABEL", "BOARD", "WxH"].contains(&value.as_str());
        let value = if *key == "border" { token::spelled(value) } else { value.clone() };
        (!is_placeholder).then(|| format!("{key}: {value}"))
    }
}

/// A stretch of one line, with the text round it.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    line: u64,
    column: u64,
    before: String,
    marked: String,
    after: String,
}

impl Place {
    /// Characters shown on either side of the mark, and under it.
    const CONTEXT: usize = 48;

    /// `show` makes each part safe to print.
    pub(crate) fn new(
        line: u64,
        column: u64,
        [before, marked, after]: [&str; 3],
        show: fn(&str) -> String,
    ) -> Self {
        let head = |text: &str| match text.char_indices().nth(Self::CONTEXT) {
            Some((cut, _)) => show(&text[..cut]) + "…",
            None => show(text),
        };
        let before = match before.char_indices().nth_back(Self::CONTEXT) {
            Some((cut, _)) => format!("…{}", show(&before[cut..])),
            None => show(before),
        };
        Self { line, column, before, marked: head(marked), after: head(after) }
    }

    /// The start of `span`, in a `text` that follows `origin`: the lines before it, and the
    /// characters before it on its own first line.
    pub(crate) fn in_text(text: &str, span: Range<usize>, origin: (u64, u64)) -> Self {
        let (before, after) = text.split_at(span.start);
        let lines = memchr::memchr_iter(b'\n', before.as_bytes()).count() as u64;
        let before = &before[before.rfind('\n').map_or(0, |at| at + 1)..];
        let after = &after[..after.find('\n').unwrap_or(after.len())];
        let column = before.chars().count() as u64 + if lines == 0 { origin.1 } else { 0 };
        let (marked, after) = after.split_at(span.len().min(after.len()));
        Self::new(origin.0 + lines + 1, column + 1, [before, marked, after], |part| {
            printable(&part.replace('\t', " ")).into_owned()
        })
    }

    pub(crate) fn fault(&self, message: impl Into<String>) -> Diagnostic {
        let mut fault = Diagnostic::new(message);
        fault.0.place = Some(self.clone());
        fault
    }
}

impl Diagnostic {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    pub(crate) fn in_case(mut self, case: u64) -> Self {
        self.0.case.get_or_insert(case);
        self
    }

    /// The fault of `text` as a file of its own, for a file that has it as the line of this `number`.
    pub(crate) fn on_line(mut self, number: u64, text: &str) -> Self {
        self.0.place.get_or_insert_with(|| Place::in_text(text, 0..0, (0, 0))).line = number;
        self
    }

    pub(crate) fn expected(mut self, expected: impl Into<String>) -> Self {
        self.0.expected = Some(expected.into());
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub(crate) fn having_read(mut self, reading: String) -> Self {
        self.0.reading = Some(reading);
        self
    }

    /// What had been made of the input, where that may be the real cause.
    pub fn reading(&self) -> Option<&str> {
        self.0.reading.as_deref()
    }

    pub(crate) fn cure(mut self, cure: Cure) -> Self {
        self.0.cures.push(cure.clone());
        match cure {
            Cure::Cubes => self.help("this looks like a Colored Cubes file"),
            Cure::Hexagon => self.help("this looks like a Hexagon Perplexagon file"),
            Cure::Tower => self.help("this looks like a set of cubes"),
            Cure::Encoding => self.help("save the file as UTF-8"),
            Cure::FaceOrder
            | Cure::LetterCase
            | Cure::Rule(..)
            | Cure::Clean
            | Cure::Each
            | Cure::Photo
            | Cure::Spelling(_) => self,
        }
    }

    /// If `text` seems to have a puzzle on each line: says so, in place of any advice to take them for one.
    pub(crate) fn or_several_puzzles(mut self, text: &str) -> Self {
        if self.0.cures.contains(&Cure::Each) || !has_a_puzzle_to_a_line(text) {
            return self;
        }
        self.0.cures = vec![Cure::Each];
        self.help("each line seems to be a puzzle of its own")
    }

    /// What should have stood at the place.
    pub fn expectation(&self) -> Option<&str> {
        self.0.expected.as_deref()
    }

    /// What to do about it, in words that hold for any front end.
    pub fn advice(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The same as data, where the advice is a choice that a front end can offer.
    pub fn cures(&self) -> &[Cure] {
        &self.0.cures
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line and the column in characters, both from 1.
    pub fn position(&self) -> Option<(u64, u64)> {
        self.0.place.as_ref().map(|place| (place.line, place.column))
    }

    /// The text at that position which is at fault, as it is shown.
    pub fn marked(&self) -> &str {
        self.0.place.as_ref().map_or("", |place| &place.marked)
    }

    /// The system's error, if the input could not be read at all.
    pub fn read_error(&self) -> Option<&io::Error> {
        self.0.read_error.as_ref()
    }

    /// The whole report, with a caret under the input, for a file of this name.
    pub fn in_file<'a>(&'a self, name: &'a str) -> impl Display + 'a {
        fmt::from_fn(move |f| self.0.write(f, &printable(name)))
    }
}

/// Whether the first two lines are each JSON, with a list of lists or of objects in it.
fn has_a_puzzle_to_a_line(text: &str) -> bool {
    let is_list = |value: &Value| {
        let items = value.as_array().filter(|items| items.len() > 1);
        items.is_some_and(|items| items.iter().all(|item| item.is_array() || item.is_object()))
    };
    let is_puzzle = |line: &&str| match serde_json::from_str(line) {
        Ok(Value::Object(fields)) => fields.values().any(is_list),
        Ok(value) => is_list(&value),
        Err(_) => false,
    };
    text.lines().filter(|line| !line.trim().is_empty()).take(2).filter(is_puzzle).count() == 2
}

impl Details {
    fn write(&self, f: &mut fmt::Formatter<'_>, name: &str) -> fmt::Result {
        write!(f, "{name}:")?;
        if let Some(Place { line, column, .. }) = &self.place {
            write!(f, "{line}:{column}:")?;
        }
        if let Some(case) = self.case {
            write!(f, " case {case}:")?;
        }
        write!(f, " {}", self.message)?;
        if let Some(Place { line, before, marked, after, .. }) = &self.place {
            let gutter = " ".repeat(line.to_string().len());
            let indent = " ".repeat(before.width());
            let carets = "^".repeat(marked.width().max(1));
            let text = format!("{line} | {before}{marked}{after}");
            write!(f, "\n  {}\n  {gutter} | {indent}{carets}", text.trim_end())?;
        }
        if let Some(expected) = &self.expected {
            write!(f, "{} expected {expected}", if self.place.is_some() { "" } else { ";" })?;
        }
        self.reading.iter().try_for_each(|reading| write!(f, "\n  read: {reading}"))?;
        self.help.iter().try_for_each(|help| write!(f, "\n  help: {help}"))
    }
}

impl From<io::Error> for Diagnostic {
    fn from(error: io::Error) -> Self {
        let mut fault = Self::new(format!("cannot read: {error}"));
        fault.0.read_error = Some(error);
        fault
    }
}
