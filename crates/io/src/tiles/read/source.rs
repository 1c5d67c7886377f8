//! The text of a puzzle file, cut into lines and words that remember where they stood.

use crate::diagnostic::{Diagnostic, Place};
use crate::text::{Span, Spelled, read_text, token};
use crate::words::grouped;

/// Far more than 1,024 pieces need, even as indented JSON with the longest labels.
const MOST_BYTES: usize = 32 << 20;
const MOST_WORDS: usize = 1 << 18;

pub(super) struct Source {
    pub(super) text: String,
}

#[derive(Clone, Debug)]
pub(super) struct Word {
    pub(super) text: String,
    pub(super) span: Span,
    pub(super) is_quoted: bool,
}

/// A line with at least one word before its comment.
pub(super) struct Line {
    /// From 1.
    pub(super) number: u64,
    /// All of it, without the line end.
    pub(super) whole: Span,
    /// From its start to its comment, without the quotes that a spreadsheet put round it.
    pub(super) content: Span,
    pub(super) words: Vec<Word>,
}

impl Word {
    pub(super) fn bare(text: impl Into<String>, span: Span) -> Self {
        Self { text: text.into(), span, is_quoted: false }
    }

    /// Whether this stands for an edge of a frame that has no label.
    pub(super) fn is_free(&self) -> bool {
        self.text == "." && !self.is_quoted
    }

    pub(super) fn number(&self) -> Option<usize> {
        token::whole_number(&self.text).map(|number| number.try_into().unwrap_or(usize::MAX))
    }

    /// The words in one, with a blank between each two. There must be one.
    pub(super) fn joined(words: &[Self]) -> Self {
        let texts = Vec::from_iter(
            words.iter().map(|word| word.text.as_str()).filter(|text| !text.is_empty()),
        );
        let span = words[0].span.start..words[words.len() - 1].span.end;
        Self { text: texts.join(" "), span, is_quoted: words.iter().all(|word| word.is_quoted) }
    }
}

/// Whether `text` is what a spreadsheet shows in place of a value that it could not compute.
pub(super) fn is_spreadsheet_error(text: &str) -> bool {
    const ERRORS: [&str; 10] = [
        "#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!",
        "#CALC!",
    ];
    ERRORS.contains(&text)
}

impl Source {
    pub(super) fn load(source: Spelled) -> Result<Self, Diagnostic> {
        Ok(Self { text: read_text(source, MOST_BYTES)? })
    }

    pub(super) fn lines(&self) -> Result<Vec<Line>, Diagnostic> {
        let (mut lines, mut start, mut room) = (Vec::new(), 0, MOST_WORDS);
        for (number, text) in (1..).zip(self.text.split('\n')) {
            let whole = start..start + text.len();
            start = whole.end + 1;
            let (mut content, mut words) = self.words_and_span(whole.clone(), room + 1);
            // A spreadsheet with a single column quotes each line whole.
            if let [only @ Word { is_quoted: true, .. }] = &words[..]
                && self.text[only.span.clone()].contains(token::is_separator)
            {
                (content, words) =
                    self.words_and_span(only.span.start + 1..only.span.end - 1, room + 1);
            }
            if let Some(extra) = words.get(room) {
                let fault = self.fault(&extra.span, "there are too many values");
                return Err(fault.expected(format!("at most {}", grouped(MOST_WORDS))));
            }
            room -= words.len();
            if !words.is_empty() {
                lines.push(Line { number, whole, content, words });
            }
        }
        Ok(lines)
    }

    /// The words of a part of one line, up to its comment.
    pub(super) fn words(&self, span: Span) -> Vec<Word> {
        self.words_and_span(span, MOST_WORDS).1
    }

    fn words_and_span(&self, span: Span, most: usize) -> (Span, Vec<Word>) {
        let (mut input, mut words) = (&self.text[span.clone()], Vec::new());
        while words.len() < most
            && let Ok((rest, written)) = token::value(input)
        {
            let (end, text) = (span.end - rest.len(), token::unquoted(written));
            let start = end - written.len();
            let is_quoted = text.len() < written.len();
            // A spreadsheet puts a comment in quotes too, but no blank between its cells.
            let is_alone = || words.is_empty() && token::value(rest).is_err();
            let is_remark = text.starts_with("# ") || text.starts_with("```");
            let is_label = is_spreadsheet_error(&text)
                || is_quoted && !is_alone() && (!is_remark || self.has_blank_beside(&(start..end)));
            if token::starts_comment(&text) && !is_label {
                return (span.start..start, words);
            }
            words.push(Word { text: text.into_owned(), span: start..end, is_quoted });
            input = rest;
        }
        (span, words)
    }

    pub(super) fn has_blank_beside(&self, span: &Span) -> bool {
        self.text[..span.start].ends_with(' ') || self.text[span.end..].starts_with(' ')
    }

    /// Takes time in proportion to the text before `span`, so a reader makes only a few.
    pub(super) fn place(&self, span: &Span) -> Place {
        Place::in_text(&self.text, span.clone(), (0, 0))
    }

    pub(super) fn fault(&self, span: &Span, message: impl Into<String>) -> Diagnostic {
        self.place(span).fault(message)
    }

    pub(super) fn fault_at_end(&self, message: impl Into<String>) -> Diagnostic {
        let end = self.text.trim_end().len();
        self.fault(&(end..end), message)
    }
}
