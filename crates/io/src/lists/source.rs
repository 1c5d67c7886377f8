//! The text of a file, cut into lines and words that remember where they stood.

use serde::de::IgnoredAny;

use crate::diagnostic::{Diagnostic, Place};
use crate::text::{Span, Spelled, check_value, read_text, token};
use crate::words::{grouped, quoted};

/// This is far more than 1,024 pieces need, even as indented JSON with the longest labels.
const MOST_BYTES: usize = 32 << 20;
pub(super) const MOST_WORDS: usize = 1 << 18;

pub(super) const OPENING_BRACKETS: [char; 3] = ['(', '[', '{'];

pub(crate) struct Source {
    pub(crate) text: String,
    /// The offset of each line end.
    line_ends: Vec<u32>,
    /// The file's data, if that is one JSON value. It counts as one line, so that the white space
    /// in it can change nothing.
    json: Option<Span>,
}

#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub(crate) text: String,
    pub(crate) span: Span,
    pub(crate) is_quoted: bool,
}

/// A line that is not blank.
#[derive(Clone)]
pub(crate) struct Line {
    /// Lines count from 1.
    pub(crate) number: u64,
    /// The whole line, without its line end.
    pub(super) whole: Span,
    /// The line up to its comment, without the quotes that a spreadsheet put round it.
    pub(crate) content: Span,
    pub(crate) words: Vec<Word>,
}

impl Word {
    pub(crate) fn bare(text: impl Into<String>, span: Span) -> Self {
        Self { text: text.into(), span, is_quoted: false }
    }

    pub(crate) fn number(&self) -> Option<usize> {
        token::whole_number(&self.text).map(|number| number.try_into().unwrap_or(usize::MAX))
    }

    /// The words as one, with a blank between each two. There must be at least one.
    pub(crate) fn joined(words: &[Self]) -> Self {
        let texts: Vec<&str> =
            words.iter().map(|word| word.text.as_str()).filter(|text| !text.is_empty()).collect();
        Self {
            text: texts.join(" "),
            span: span_of(words),
            is_quoted: words.iter().all(|word| word.is_quoted),
        }
    }
}

/// The stretch of the file that holds all `words`, in whatever order they are.
pub(super) fn span_of(words: &[Word]) -> Span {
    let start = words.iter().map(|word| word.span.start).min().unwrap_or(0);
    let end = words.iter().map(|word| word.span.end).max().unwrap_or(0);
    start..end
}

/// Whether `text` is what a spreadsheet shows in place of a value that it could not compute.
pub(super) fn is_spreadsheet_error(text: &str) -> bool {
    const ERRORS: [&str; 10] = [
        "#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!",
        "#CALC!",
    ];
    ERRORS.contains(&text)
}

/// The JSON value that starts a line of `text` and ends one, if no other data follows it.
fn find_json(text: &str) -> Option<Span> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let data = line.trim_start();
        if data.starts_with(['[', '{']) {
            start += line.len() - data.len();
            break;
        }
        start += line.len();
    }
    let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<IgnoredAny>();
    values.next()?.ok()?;
    let end = start + values.byte_offset();
    let mut lines_after = text[end..].split('\n');
    let ends_its_line = lines_after.next().is_none_or(|rest| rest.trim().is_empty());
    let has_list = |line: &str| token::values(line).any(|value| value.contains(OPENING_BRACKETS));
    (ends_its_line && !lines_after.any(has_list)).then_some(start..end)
}

impl Source {
    pub(crate) fn load(source: Spelled) -> Result<Self, Diagnostic> {
        read_text(source, MOST_BYTES).map(Self::new)
    }

    pub(crate) fn new(text: String) -> Self {
        let line_ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at as u32).collect();
        let json = find_json(&text);
        Self { text, line_ends, json }
    }

    /// The number of the line that holds `offset`.
    pub(crate) fn line_number(&self, offset: usize) -> u64 {
        self.line_ends.partition_point(|&end| (end as usize) < offset) as u64 + 1
    }

    /// The line that holds `offset`.
    pub(super) fn line_at(&self, offset: usize) -> &str {
        let start = self.text[..offset].rfind('\n').map_or(0, |end| end + 1);
        self.text[start..].lines().next().unwrap_or_default()
    }

    pub(super) fn is_json(&self) -> bool {
        self.json.is_some()
    }

    /// Whether two offsets lie on one line, where a file's JSON counts as one.
    pub(super) fn are_on_one_line(&self, first: usize, second: usize) -> bool {
        let is_in_json = |at: usize| {
            self.json.as_ref().is_some_and(|json| (json.start..=json.end).contains(&at))
        };
        self.line_number(first) == self.line_number(second)
            || is_in_json(first) && is_in_json(second)
    }

    pub(super) fn lines(&self) -> Result<Vec<Line>, Diagnostic> {
        let mut lines = Vec::new();
        let mut room = MOST_WORDS;
        let mut start = 0;
        for (number, text) in (1..).zip(self.text.split('\n')) {
            let whole = start..start + text.len();
            start = whole.end + 1;
            let line = match &self.json {
                Some(json) if whole.contains(&json.start) => {
                    let bracket = json.start..json.start + 1;
                    let words = vec![Word::bare(&self.text[bracket.clone()], bracket)];
                    Line { number, whole: json.clone(), content: json.clone(), words }
                }
                Some(json) if json.contains(&whole.start) => continue,
                _ if text.trim().is_empty() => continue,
                _ => self.line(number, whole, room + 1),
            };
            // A comment takes room too, so that memory is bounded.
            let needed = line.words.len().max(1);
            if needed > room {
                let place = line.words.get(room).map_or(&line.whole, |word| &word.span);
                let fault = self.fault(place, "there are too many values");
                return Err(fault.expected(format!("at most {}", grouped(MOST_WORDS))));
            }
            room -= needed;
            lines.push(line);
        }
        Ok(lines)
    }

    fn line(&self, number: u64, whole: Span, most_words: usize) -> Line {
        let mut line = Line { number, whole: whole.clone(), content: whole, words: Vec::new() };
        line.words = self.words_before_comment(&mut line.content, most_words);
        // A spreadsheet with a single column quotes each line whole.
        if let [only] = &line.words[..]
            && only.is_quoted
            && self.text[only.span.clone()].contains(token::is_separator)
        {
            line.content = only.span.start + 1..only.span.end - 1;
            line.words = self.words_before_comment(&mut line.content, most_words);
        }
        line
    }

    /// The words of a part of one line, up to its comment.
    pub(super) fn words(&self, mut span: Span) -> Vec<Word> {
        self.words_before_comment(&mut span, MOST_WORDS)
    }

    /// Shortens `span` so that it ends where its comment starts.
    fn words_before_comment(&self, span: &mut Span, most: usize) -> Vec<Word> {
        let mut input = &self.text[span.clone()];
        let mut words = Vec::new();
        while words.len() < most
            && let Ok((rest, written)) = token::value(input)
        {
            let end = span.end - rest.len();
            let text = token::unquoted(written).into_owned();
            let is_quoted = text.len() < written.len();
            let word = Word { text, span: end - written.len()..end, is_quoted };
            if token::starts_comment(&word.text) {
                let is_alone = words.is_empty() && token::value(rest).is_err();
                if !is_spreadsheet_error(&word.text) && (is_alone || !self.is_quoted_label(&word)) {
                    span.end = word.span.start;
                    break;
                }
            }
            words.push(word);
            input = rest;
        }
        words
    }

    /// Quotes keep a label from being a comment. A spreadsheet puts a comment in quotes too, but it
    /// puts no blank between its cells.
    fn is_quoted_label(&self, word: &Word) -> bool {
        let is_remark = word.text.starts_with("# ") || word.text.starts_with("```");
        word.is_quoted && (!is_remark || self.has_blank_beside(&word.span))
    }

    pub(super) fn has_blank_beside(&self, span: &Span) -> bool {
        self.text[..span.start].ends_with(' ') || self.text[span.end..].starts_with(' ')
    }

    /// Fails unless `word` can be a label or a name in a plain file.
    pub(crate) fn check(&self, word: &Word) -> Result<(), Diagnostic> {
        check_value(&word.text, || self.place(&word.span))?;
        if word.text.is_empty() || word.text.contains(['\n', '\r', '\0']) {
            let message = format!("{} cannot be a label or a name", quoted(&word.text));
            return Err(self.fault(&word.span, message));
        }
        Ok(())
    }

    /// This takes time in proportion to the text before `span`, so a reader makes only a few places.
    pub(crate) fn place(&self, span: &Span) -> Place {
        Place::in_text(&self.text, span.clone(), (0, 0))
    }

    pub(crate) fn fault(&self, span: &Span, message: impl Into<String>) -> Diagnostic {
        self.place(span).fault(message)
    }

    pub(crate) fn fault_at_end(&self, message: impl Into<String>) -> Diagnostic {
        let end = self.text.trim_end().len();
        self.fault(&(end..end), message)
    }
}
