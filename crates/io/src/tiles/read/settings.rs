//! The meaning of a puzzle file's `key: value` lines.

use std::collections::HashMap;

use nom::bytes::complete::take_while1;
use nom::character::complete::char;
use nom::sequence::terminated;
use nom::{IResult, Parser};
use rotamatch_core::tiles::{Board, Cell, MOST_PIECES, PuzzleError, Shape};

use super::frame;
use super::source::{Line, Source, Word, is_spreadsheet_error};
use super::table::{Given, Row, shape_with};
use crate::diagnostic::Diagnostic;
use crate::text::{Span, check_value, is_near};
use crate::tiles::rules::{OPTION_KEYS, Options};
use crate::words::{listed, quoted};

fn keys() -> impl Iterator<Item = &'static str> {
    OPTION_KEYS.into_iter().chain(["pair", "frame", "row", "hint"])
}

/// One `key: value` line.
pub(super) struct Setting<'a> {
    source: &'a Source,
    key: Word,
    values: Vec<Word>,
}

#[derive(Default)]
pub(super) struct Settings<'a> {
    /// The file's rules, with the caller's on top.
    pub(super) options: Options,
    /// The rules that the file's own lines give.
    pub(super) file: Options,
    /// Where the file gave each of them that is in force.
    pub(super) spans: HashMap<String, Span>,
    /// The numbers of the rule lines.
    pub(super) lines: Vec<u64>,
    pub(super) pairs: Vec<[Word; 2]>,
    frame: Vec<Setting<'a>>,
    rows: Vec<Setting<'a>>,
    hints: Vec<Setting<'a>>,
}

fn key(input: &str) -> IResult<&str, &str> {
    terminated(take_while1(|c: char| c.is_alphabetic() || c == '-' || c == '_'), char(':'))
        .parse(input)
}

impl<'a> Setting<'a> {
    /// The line as `key: value`, whatever the key.
    fn of(source: &'a Source, line: &Line) -> Option<Self> {
        let words = &line.words;
        // This is how a label that looks like a key is written.
        if words[0].is_quoted && words.len() > 2 && source.has_blank_beside(&words[0].span) {
            return None;
        }
        let colon_apart = words
            .get(1)
            .is_some_and(|second| second.text == ":" && !second.is_quoted && !words[0].is_quoted);
        let first = format!("{}{}", words[0].text, if colon_apart { ":" } else { "" });
        let (rest, name) = key(&first).ok()?;
        let word = |text: String| Word::bare(text, words[0].span.clone());
        let joined = (!rest.is_empty()).then(|| word(rest.to_owned()));
        let values = joined.into_iter().chain(words[1 + usize::from(colon_apart)..].to_vec());
        let key = word(name.to_lowercase().replace('_', "-"));
        Some(Self { source, key, values: values.collect() })
    }

    fn misread(&self, expected: &str) -> Diagnostic {
        let key = quoted(&self.key.text);
        let fault = match self.values.first() {
            Some(value) => self.source.fault(&value.span, format!("this is no value for {key}")),
            None => self.source.fault(&self.key.span, format!("{key} has no value")),
        };
        fault.expected(expected)
    }

    /// `PIECE ROW COLUMN [TURN [flipped]]`. Named pieces go by their names.
    fn hint(&self, pieces: &[Row]) -> Result<Given, Diagnostic> {
        let misread =
            || self.misread("PIECE ROW COLUMN, all from 0, then perhaps a turn and `flipped`");
        let (piece, rest) = self.values.split_first().ok_or_else(misread)?;
        let flipped = rest.last().is_some_and(|word| word.text.eq_ignore_ascii_case("flipped"));
        let numbers: Option<Vec<usize>> =
            rest[..rest.len() - usize::from(flipped)].iter().map(Word::number).collect();
        let (row, col, pose) = match numbers.as_deref() {
            Some(&[row, col]) if !flipped => (row, col, None),
            Some(&[row, col, turn]) => (row, col, Some((turn, flipped))),
            _ => return Err(misread()),
        };
        let names = || pieces.iter().filter_map(|row| row.name.as_ref());
        let index = match names().position(|name| name.text == piece.text) {
            Some(index) => index,
            None if names().all(|name| name.number().is_none()) => {
                piece.number().ok_or_else(misread)?
            }
            None => {
                let message = format!("impossible hint: no piece is named {}", quoted(&piece.text));
                return Err(self.source.fault(&piece.span, message));
            }
        };
        Ok(Given {
            piece: index,
            row,
            col,
            pose,
            spans: [piece.span.clone(), rest[0].span.clone()],
        })
    }
}

/// Fails if the line was meant as a rule, but has a key that does not exist. Other lines with a
/// colon may be remarks or named pieces.
pub(super) fn refuse_unknown_key(source: &Source, line: &Line) -> Result<(), Diagnostic> {
    let Some(Setting { key, values, .. }) = Setting::of(source, line) else { return Ok(()) };
    let is_short = line.words.len() <= 2;
    let is_lower_case = !line.words[0].text.starts_with(char::is_uppercase);
    let is_misspelt = keys().any(|known| is_near(known, &key.text));
    let has_own_colon = line.words[0].text.ends_with(':') || line.words.len() <= 2;
    if has_own_colon
        && !values.is_empty()
        && (is_misspelt || is_short && is_lower_case && key.text.len() > 2)
    {
        let fault = source.fault(&key.span, format!("unknown key {}", quoted(&key.text)));
        return Err(fault.expected(format!("one of {}", listed(keys()))));
    }
    Ok(())
}

/// Fails unless `word` can be a label or a name in a plain puzzle file.
pub(super) fn check(source: &Source, word: &Word) -> Result<(), Diagnostic> {
    check_value(&word.text, || source.place(&word.span))?;
    if word.text.is_empty() || word.text.contains(['\n', '\r', '\0']) {
        return Err(
            source.fault(&word.span, format!("{} cannot be a label or a name", quoted(&word.text)))
        );
    }
    Ok(())
}

impl<'a> Settings<'a> {
    /// Takes the rule lines out of `lines`.
    pub(super) fn take(
        source: &'a Source,
        lines: &mut Vec<Line>,
        overrides: &Options,
    ) -> Result<Self, Diagnostic> {
        let mut settings = Self::default();
        for line in std::mem::take(lines) {
            // In a paste from a program, `frame: [` starts a list, which is that form's to read.
            let opens_list = |word: &Word| !word.is_quoted && word.text.starts_with(['[', '{']);
            let is_rule = |line: &Setting| {
                keys().any(|key| key == line.key.text)
                    && !(line.key.text == "frame" && line.values.first().is_some_and(opens_list))
            };
            match Setting::of(source, &line).filter(is_rule) {
                Some(setting) => {
                    settings.add(setting, overrides).map(|()| settings.lines.push(line.number))?
                }
                None => lines.push(line),
            }
        }
        if let (Some(_), Some(row)) = (settings.file.board, settings.rows.first()) {
            let fault = source.fault(&row.key.span, "the board is both named and drawn");
            return Err(fault.expected("`board` or `row` lines"));
        }
        settings.options = overrides.clone().or(settings.file.clone());
        Ok(settings)
    }

    fn add(&mut self, mut line: Setting<'a>, overrides: &Options) -> Result<(), Diagnostic> {
        // A spreadsheet's error value is a word only among pieces; here it starts a comment.
        let comment =
            line.values.iter().position(|word| !word.is_quoted && is_spreadsheet_error(&word.text));
        line.values.truncate(comment.unwrap_or(usize::MAX));
        line.values.iter().try_for_each(|word| check(line.source, word))?;
        match (line.key.text.as_str(), &line.values[..]) {
            ("border", [_, _, ..]) => return Err(line.misread("one label, or `none`")),
            (key, values) if OPTION_KEYS.contains(&key) => {
                let value = Vec::from_iter(values.iter().map(|word| word.text.as_str())).join(" ");
                if self.file.set(key, &value).map_err(|expected| line.misread(expected))? {
                    return Err(line
                        .source
                        .fault(&line.key.span, format!("{} is given twice", quoted(key))));
                }
                if overrides.clone().set(key, &value) == Ok(false) {
                    self.spans
                        .insert(key.to_owned(), values.first().unwrap_or(&line.key).span.clone());
                }
            }
            ("pair", [a, b]) => self.pairs.push([a.clone(), b.clone()]),
            ("pair", _) => return Err(line.misread("two labels")),
            ("frame", []) => {
                return Err(line.misread("a label for each edge of the rim, or `.` for a free one"));
            }
            ("frame", _) => self.frame.push(line),
            ("row", []) => {
                return Err(
                    line.misread("`x` for each cell and `.` for each gap; `#` starts a comment")
                );
            }
            ("row", _) => self.rows.push(line),
            _ => self.hints.push(line),
        }
        Ok(())
    }

    /// The values of the `frame` lines. If the `pieces` have labels with blanks, commas part them here too.
    pub(super) fn frame(&self, pieces: &[Row]) -> Vec<Word> {
        let has_blanks = pieces.iter().flat_map(Row::texts).any(|text| text.contains(' '));
        let labels = |line: &Setting| {
            let is_parted = |a: &Word, b: &Word| {
                line.source.text[a.span.end..b.span.start].contains([',', ';', '\t'])
            };
            let has_commas = line.values.windows(2).any(|pair| is_parted(&pair[0], &pair[1]));
            let goes_on = |a: &Word, b: &Word| {
                has_blanks && has_commas && !is_parted(a, b) && !a.is_quoted && !b.is_quoted
            };
            Vec::from_iter(line.values.chunk_by(goes_on).map(Word::joined))
        };
        self.frame.iter().flat_map(labels).collect()
    }

    pub(super) fn hints(&self, pieces: &[Row]) -> Result<Vec<Given>, Diagnostic> {
        // One more than there can be is enough to show a repeat.
        self.hints.iter().take(MOST_PIECES + 1).map(|line| line.hint(pieces)).collect()
    }

    pub(super) fn states_board(&self) -> bool {
        self.options.board.is_some() || !self.rows.is_empty()
    }

    /// Whether the file itself gives both its board and its border, as rotamatch writes them.
    pub(super) fn states_frame(&self) -> bool {
        self.file.border.is_some() && (self.file.board.is_some() || !self.rows.is_empty())
    }

    /// Whether the file leaves no rule open, as when [`clean`](super::clean()) wrote it.
    pub(super) fn states_all(&self) -> bool {
        let Options { matching, no_turn, flip, sides, .. } = self.file;
        self.states_frame() && matching.is_some() && no_turn.and(flip).and(sides).is_some()
    }

    /// Whether `rows`, taken for pieces, fill the stated board, or else one that is obvious.
    pub(super) fn is_filled_by<'r>(&self, rows: impl IntoIterator<Item = &'r [Word]>) -> bool {
        let rows: Vec<&[Word]> = rows.into_iter().take(MOST_PIECES + 1).collect();
        let Some(shape) = rows.first().and_then(|row| shape_with(row.len())) else { return false };
        if rows.iter().any(|row| row.len() != shape.sides()) {
            return false;
        }
        let board = match self.options.board {
            Some(outline) => outline.board(shape).ok().filter(|board| board.shape() == shape),
            None if self.rows.is_empty() => {
                let rim = self.options.border.as_deref().unwrap_or("0");
                return frame::outline(shape, &frame::marked(rows, rim), true).is_some();
            }
            None => self.drawn_board(shape).ok(),
        };
        let may_spare = self.options.spare == Some(true);
        board.is_some_and(|board| {
            board.cells().len() == rows.len() || may_spare && board.cells().len() < rows.len()
        })
    }

    /// The board that the `row` lines draw. There must be one.
    pub(super) fn drawn_board(&self, shape: Shape) -> Result<Board, Diagnostic> {
        let (source, mut cells) = (self.rows[0].source, Vec::new());
        for (row, line) in self.rows.iter().enumerate() {
            let marks =
                line.values.iter().flat_map(|word| word.text.chars().map(move |mark| (word, mark)));
            for (col, (word, mark)) in marks.enumerate() {
                let points_up = match (shape, mark) {
                    (_, '.' | '-' | '_') => continue,
                    (Shape::Triangle, '^' | 'A') => true,
                    (Shape::Triangle, 'v' | 'V')
                    | (Shape::Square | Shape::Hexagon, 'x' | 'X' | 'o' | 'O' | '*') => false,
                    _ => {
                        let cell = if shape == Shape::Triangle { "`^` or `v`" } else { "`x`" };
                        let message = format!("{} draws nothing", quoted(&mark.to_string()));
                        let fault = source.fault(&word.span, message);
                        return Err(fault.expected(format!("{cell} for a cell, `.` for a gap")));
                    }
                };
                cells.extend((cells.len() <= MOST_PIECES).then_some(Cell { row, col, points_up }));
            }
        }
        Board::from_cells(shape, cells).map_err(|error| match error {
            PuzzleError::OffGrid(cell) => source
                .fault(&self.rows[cell.row].values[0].span, error.to_string())
                .expected(match shape {
                    Shape::Triangle => "`^` and `v` in turn, along rows and down columns",
                    _ => "hexagons on alternate places, as on the dark squares of a chessboard",
                }),
            _ => source.fault(&self.rows[0].key.span, error.to_string()),
        })
    }
}
