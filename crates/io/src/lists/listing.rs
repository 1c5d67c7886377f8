//! A file's lines of data, apart from its rule lines and its comments.

use super::rule_line::RuleLine;
use super::schema::Schema;
use super::source::{Line, Source, Word};
use super::table::{commonest, is_full_set};
use crate::diagnostic::Diagnostic;
use crate::text::{Span, token};

/// How the first comment of a file that rotamatch designed starts.
const OWN_HEADER: &str = "# rotamatch generate ";

const BULLETS: [&str; 7] = ["-", "*", "+", "•", "◦", "–", "·"];

/// A bulleted list may have this many lines above it.
const MOST_LINES_ABOVE_BULLETS: usize = 5;

pub(crate) struct Listing<'a> {
    pub(crate) source: &'a Source,
    /// Each of these lines has a word.
    pub(crate) lines: Vec<Line>,
    pub(super) comments: Vec<Span>,
    /// The rule lines and the bullets, which a paste must not see.
    pub(super) taken: Vec<Span>,
    /// Where the line is with which rotamatch starts a design.
    pub(super) own_header: Option<Span>,
    /// Where the first rule line starts.
    pub(super) first_rule: Option<usize>,
    /// The number of pieces, if the lines' plain words are enough to make a puzzle. Such a file is
    /// in another form only on strong evidence, since any character may be part of a label.
    pub(super) plain_pieces: Option<usize>,
}

impl<'a> Listing<'a> {
    /// The listing, and the lines whose key is one of `keys`.
    pub(crate) fn read(
        source: &'a Source,
        keys: &[&str],
    ) -> Result<(Self, Vec<RuleLine>), Diagnostic> {
        let mut listing = Self {
            source,
            lines: Vec::new(),
            comments: Vec::new(),
            taken: Vec::new(),
            own_header: None,
            first_rule: None,
            plain_pieces: None,
        };
        let mut rule_lines = Vec::new();
        for line in source.lines()? {
            let comment = line.content.end..line.whole.end;
            if source.text[comment.clone()].starts_with(OWN_HEADER) {
                // That line lists the design's labels, which may be any words, so it is no prose.
                listing.own_header.get_or_insert(comment);
            } else if !comment.is_empty() {
                listing.comments.push(comment);
            }
            match RuleLine::of(source, &line).filter(|rule| is_rule(rule, keys)) {
                Some(rule) => {
                    rule.values.iter().try_for_each(|word| source.check(word))?;
                    listing.first_rule.get_or_insert(line.whole.start);
                    listing.taken.push(line.whole.start..line.content.end);
                    rule_lines.push(rule);
                }
                None if line.words.is_empty() => {}
                None => listing.lines.push(line),
            }
        }
        Ok((listing, rule_lines))
    }

    /// Takes out what is syntax only in a file that is not a puzzle as it stands: the bullets of a
    /// list, and the remarks of a program.
    pub(super) fn tidy(&mut self, schema: &dyn Schema) {
        self.remove_bullets();
        self.plain_pieces = self.count_plain_pieces(schema);
        if self.plain_pieces.is_none() {
            self.remove_remarks();
            self.plain_pieces = self.count_plain_pieces(schema);
        }
    }

    /// A word is a bullet if about all lines start with it, and it stands nowhere else.
    fn remove_bullets(&mut self) {
        let Some(last) = self.lines.last() else { return };
        let bullet = last.words[0].text.clone();
        let has_bullet = |line: &Line| {
            line.words[0].text == bullet && !line.words[0].is_quoted && line.words.len() > 1
        };
        let mut later_words = self.lines.iter().flat_map(|line| &line.words[1..]);
        let is_label = later_words.any(|word| word.text == bullet);
        let bulleted = self.lines.iter().rev().take_while(|line| has_bullet(line)).count();
        let is_list = bulleted > 1 && bulleted + MOST_LINES_ABOVE_BULLETS >= self.lines.len();
        if !BULLETS.contains(&bullet.as_str()) || is_label || !is_list {
            return;
        }
        for line in self.lines.iter_mut().filter(|line| has_bullet(line)) {
            let span = line.words.remove(0).span;
            line.whole.start = span.end;
            line.content.start = span.end;
            self.taken.push(span);
        }
    }

    fn remove_remarks(&mut self) {
        let is_remark = |word: &Word| !word.is_quoted && token::starts_remark(&word.text);
        for line in &mut self.lines {
            if let Some(at) = line.words.iter().position(is_remark) {
                let start = line.words[at].span.start;
                self.comments.push(start..line.content.end);
                line.content.end = start;
                line.words.truncate(at);
            }
        }
        self.lines.retain(|line| !line.words.is_empty());
    }

    fn count_plain_pieces(&self, schema: &dyn Schema) -> Option<usize> {
        let usual = commonest(self.lines.iter().map(|line| line.words.len()))?.item;
        let headings = self.lines.iter().take_while(|line| line.words.len() != usual).count();
        let (headings, pieces) = self.lines.split_at(headings);
        let is_size = |line: &Line| match &line.words[..] {
            [width, height] => {
                let cells = width.number().zip(height.number());
                cells.is_some_and(|(width, height)| width.checked_mul(height) == Some(pieces.len()))
            }
            _ => false,
        };
        let are_even = pieces.iter().all(|line| line.words.len() == usual);
        let is_sized = schema.is_piece_length(usual) && are_even && headings.iter().any(is_size);
        let is_puzzle = is_sized || is_full_set(schema, pieces.iter().map(|line| &line.words[..]));
        is_puzzle.then_some(pieces.len())
    }

    /// Whether the file has the header of a design by rotamatch.
    pub(crate) fn is_design(&self) -> bool {
        self.own_header.is_some()
    }

    pub(crate) fn content(&self, line: &Line) -> &'a str {
        &self.source.text[line.content.clone()]
    }
}

/// In a paste, a line such as `frame: [` starts a list, which is that form's to read. Only the rules
/// whose values are single labels can have a bracket there.
fn is_rule(line: &RuleLine, keys: &[&str]) -> bool {
    let opens_list = |word: &Word| !word.is_quoted && word.text.starts_with(['[', '{']);
    let key = line.key.text.as_str();
    let takes_label = key == "border" || key == "pair";
    keys.contains(&key) && (takes_label || !line.values.first().is_some_and(opens_list))
}
