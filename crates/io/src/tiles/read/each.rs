//! A puzzle to a line.
//!
//! Any line can go through the whole reader, as a file of its own. That takes ten times as long as counting
//! nine cards. But if the options state the board, the matching and the border, the reader guesses
//! nothing, and lines that are bare lists of numbers differ only in their labels. So the document of one
//! such line serves the next, and gets new pieces and names.

use std::fmt::Write;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, digit1, space0};
use nom::combinator::{eof, opt};
use nom::{IResult, Parser};
use rotamatch_core::tiles::{Label, Puzzle, Shape};

use crate::diagnostic::Diagnostic;
use crate::lines::Line;
use crate::lists::arranged;
use crate::text::{Spelling, token};
use crate::tiles::document::Document;
use crate::tiles::document::rules::{Matching, Options, SideOrder};

/// Bare numbers have at most this many digits. Their table is then small.
const MOST_DIGITS: usize = 2;

/// A table of all bare numbers has number `n` in place `n + ZERO`.
const ZERO: i16 = 128;

/// Reads one [`Line`] after another.
pub struct LineReader<'a> {
    options: &'a Options,
    spelling: Spelling,
    document: Option<Document>,
    /// Whether `document` is of a bare list, and has no rule but those of the options.
    is_reusable: bool,
    /// The line's numbers, as they are listed.
    numbers: Vec<i16>,
}

fn number(input: &[u8]) -> IResult<&[u8], i16> {
    let (rest, (sign, digits)) = (opt(char('-')), digit1).parse(input)?;
    let is_padded = digits[0] == b'0' && (digits.len() > 1 || sign.is_some());
    if digits.len() > MOST_DIGITS || is_padded {
        return token::declined(input);
    }
    let size = digits.iter().fold(0, |size, digit| 10 * size + i16::from(digit - b'0'));
    Ok((rest, if sign.is_some() { -size } else { size }))
}

/// A list of `length` items in square brackets, each of which `item` takes.
fn list<'i>(
    input: &'i [u8],
    length: usize,
    mut item: impl FnMut(&'i [u8]) -> IResult<&'i [u8], ()>,
) -> IResult<&'i [u8], ()> {
    let mut rest = input;
    for place in 0..length {
        (rest, _) = (char(if place == 0 { '[' } else { ',' }), space0).parse(rest)?;
        (rest, ()) = item(rest)?;
    }
    char(']').map(drop).parse(rest)
}

impl<'a> LineReader<'a> {
    /// The `options` hold for every line. Of the `spelling` only letter case counts, as lines are text.
    pub fn new(options: &'a Options, spelling: Spelling) -> Self {
        let spelling = Spelling { encoding: None, ..spelling };
        Self { options, spelling, document: None, is_reusable: false, numbers: Vec::new() }
    }

    /// The puzzle on `line`, which is the one that [`read`](super::read()) finds in a file of just that line.
    ///
    /// # Errors
    /// As that does.
    pub fn read(&mut self, line: &Line) -> Result<&Document, Diagnostic> {
        let reused = self.document.take().filter(|_| self.is_reusable).and_then(|mut document| {
            self.parse_bare(line, &document.puzzle)?;
            self.renumber(&mut document).map(|()| document)
        });
        let document = match reused {
            Some(document) => document,
            None => self.read_in_full(line)?,
        };
        Ok(self.document.insert(document))
    }

    fn read_in_full(&mut self, line: &Line) -> Result<Document, Diagnostic> {
        let mut document = line.read(|text| super::read(self.spelling.of(text), self.options))?;
        document.stand_on_one_line();
        // The border of squares may show another order of their sides, unless one is stated.
        let puzzle = &document.puzzle;
        let has_one_order = self.options.sides.is_some()
            || puzzle.rules().border.is_none()
            || puzzle.board().shape() != Shape::Square;
        self.is_reusable = has_one_order
            && document.states_all_but_sides()
            && !document.puzzle.has_synonyms()
            && matches!(document.matching, Matching::Same | Matching::Sign)
            && self.parse_bare(line, &document.puzzle).is_some();
        Ok(document)
    }

    /// Takes the numbers of a bare list that has as many pieces and sides as `like`.
    fn parse_bare(&mut self, line: &Line, like: &Puzzle) -> Option<()> {
        let numbers = &mut self.numbers;
        numbers.clear();
        let mut edge = |input| number.map(|number| numbers.push(number)).parse(input);
        let piece = |input| list(input, like.board().shape().sides(), &mut edge);
        let (rest, ()) = list(line.text().as_bytes(), like.pieces().len(), piece).ok()?;
        let end: IResult<&[u8], _> = alt((tag("\n"), eof)).parse(rest);
        end.ok().map(drop)
    }

    /// Gives `document` the pieces of the line, with labels numbered as the whole reader does it: as they
    /// first appear, and then the mates that no piece shows. `None` if no piece shows the border.
    fn renumber(&self, document: &mut Document) -> Option<()> {
        let mut rules = document.puzzle.rules().clone();
        let board = document.puzzle.board();
        let sides = board.shape().sides();
        let border: Option<i16> = match rules.border {
            Some(border) => Some(document.name(border).parse().ok()?),
            None => None,
        };
        let mut labels = Numbering::default();
        let label_piece = |listed: &[i16]| listed.iter().map(|&number| labels.of(number)).collect();
        let mut pieces: Vec<Vec<Label>> = self.numbers.chunks(sides).map(label_piece).collect();
        if let Some(order) = self.options.sides.filter(|&order| order != SideOrder::CLOCKWISE) {
            let places = order.places(sides)?;
            pieces = pieces.iter().map(|piece| arranged(piece, &places)).collect();
        }
        let shown = labels.count;
        rules.border = border.map(|border| labels.of(border));
        if labels.count > shown {
            return None;
        }
        rules.pairs.clear();
        for label in (0..shown).filter(|_| document.matching == Matching::Sign) {
            let number = labels.numbers[label as usize];
            let mate = labels.of(-number);
            if mate > label {
                rules.pairs.push(if number < 0 { (mate, label) } else { (label, mate) });
            }
        }
        document.puzzle = Puzzle::new(board.clone(), pieces, rules, Vec::new()).ok()?;
        document.names.resize_with(labels.count as usize, String::new);
        for (name, number) in document.names.iter_mut().zip(labels.numbers) {
            name.clear();
            write!(name, "{number}").ok()?;
        }
        Some(())
    }
}

/// Labels for bare numbers, in the order in which they are asked for.
struct Numbering {
    /// One more than the label of each number, or 0 if it has none.
    labels: [u8; 2 * ZERO as usize],
    /// The number of each label.
    numbers: [i16; 2 * ZERO as usize],
    count: Label,
}

impl Default for Numbering {
    fn default() -> Self {
        Self { labels: [0; _], numbers: [0; _], count: 0 }
    }
}

impl Numbering {
    /// Whether a number is new cannot be predicted, so nothing here branches on that.
    fn of(&mut self, number: i16) -> Label {
        let known = &mut self.labels[(number + ZERO) as usize];
        let is_new = *known == 0;
        self.numbers[self.count as usize] = number;
        self.count += Label::from(is_new);
        *known = std::hint::select_unpredictable(is_new, self.count as u8, *known);
        Label::from(*known - 1)
    }
}
