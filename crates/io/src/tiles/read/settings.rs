//! The rules that a puzzle file states, by its `key: value` lines, its keys and its header.

use std::collections::HashMap;

use rotamatch_core::tiles::{Board, Cell, MOST_PIECES, Pose, PuzzleError, Shape};

use crate::diagnostic::Diagnostic;
use crate::lists::{Row, RuleLine, Source, Word};
use crate::text::{LONGEST_VALUE, Span};
use crate::tiles::document::assumption::Assumption;
use crate::tiles::document::rules::{OPTION_KEYS, Options};
use crate::words::{printable, quoted};

/// The keys of all rule lines.
pub(super) fn keys() -> Vec<&'static str> {
    [&OPTION_KEYS[..], &["pair", "frame", "row", "hint", "title"]].concat()
}

/// A hint as a file gives it. Pieces, rows and columns count from 0.
#[derive(Clone)]
pub(super) struct Given {
    pub(super) piece: usize,
    pub(super) row: usize,
    pub(super) col: usize,
    pub(super) pose: Option<Pose>,
    pub(super) piece_span: Span,
    pub(super) cell_span: Span,
}

/// What a file's header or form suggests. A rule that is stated goes before it.
#[derive(Default)]
pub(super) struct Header {
    pub(super) options: Options,
    /// Where the header gives the board's size.
    pub(super) size_span: Option<Span>,
    pub(super) hints: Vec<Given>,
    pub(super) assumed: Option<Assumption>,
}

pub(super) struct Settings<'a> {
    pub(super) source: &'a Source,
    /// The file's rules, with the caller's on top.
    pub(super) options: Options,
    /// The rules that the file's own lines give.
    pub(super) file: Options,
    /// Where the file gave each of those that is in force.
    pub(super) spans: HashMap<String, Span>,
    /// The numbers of the rule lines.
    pub(super) lines: Vec<u64>,
    pub(super) header: Header,
    /// Whether rotamatch designed the puzzle, and so left out only the rules that go without saying.
    pub(super) is_design: bool,
    pub(super) title: Option<String>,
    pub(super) pairs: Vec<[Word; 2]>,
    /// A word for each edge of the rim, if there is a frame.
    pub(super) frame: Vec<Word>,
    frame_lines: Vec<RuleLine>,
    row_lines: Vec<RuleLine>,
    hint_lines: Vec<RuleLine>,
}

/// Whether `word` stands for an edge of a frame that has no label.
pub(super) fn is_free(word: &Word) -> bool {
    word.text == "." && !word.is_quoted
}

/// The text of a `title` line that has a value: safe to print, and no longer than a file can state again.
fn title(source: &Source, line: &RuleLine) -> String {
    let typed = match &line.values[..] {
        // The commas between words are kept. A word that touches its key has no place of its own.
        [first, .., last] if first.span != line.key.span => {
            source.text[first.span.start..last.span.end].to_owned()
        }
        _ => line.value(),
    };
    let shown = printable(&typed);
    shown[..shown.floor_char_boundary(LONGEST_VALUE)].trim().to_owned()
}

impl<'a> Settings<'a> {
    pub(super) fn new(
        source: &'a Source,
        lines: Vec<RuleLine>,
        overrides: &Options,
    ) -> Result<Self, Diagnostic> {
        let mut settings = Self {
            source,
            options: Options::default(),
            file: Options::default(),
            spans: HashMap::new(),
            lines: lines.iter().map(|line| line.number).collect(),
            header: Header::default(),
            is_design: false,
            title: None,
            pairs: Vec::new(),
            frame: Vec::new(),
            frame_lines: Vec::new(),
            row_lines: Vec::new(),
            hint_lines: Vec::new(),
        };
        for line in lines {
            settings.add(line, overrides)?;
        }
        if let (Some(_), Some(row)) = (settings.file.board, settings.row_lines.first()) {
            let fault = source.fault(&row.key.span, "the board is both named and drawn");
            return Err(fault.expected("`board` or `row` lines"));
        }
        settings.options = overrides.clone().or(settings.file.clone());
        Ok(settings)
    }

    fn add(&mut self, line: RuleLine, overrides: &Options) -> Result<(), Diagnostic> {
        let source = self.source;
        let misread = |expected: &str| Err(line.misread(source, expected));
        match (line.key.text.as_str(), &line.values[..]) {
            ("border", [_, _, ..]) => return misread("one label, or `none`"),
            ("pair", [a, b]) => self.pairs.push([a.clone(), b.clone()]),
            ("pair", _) => return misread("two labels"),
            ("frame", []) => {
                return misread("a label for each edge of the rim, or `.` for a free one");
            }
            ("frame", _) => self.frame_lines.push(line),
            ("row", []) => {
                return misread("`x` for each cell and `.` for each gap; `#` starts a comment");
            }
            ("row", _) => self.row_lines.push(line),
            ("title", []) => {}
            ("title", _) => {
                self.title.get_or_insert_with(|| title(source, &line));
            }
            ("hint", _) => self.hint_lines.push(line),
            (key, values) => {
                if self.file.has(key) {
                    return Err(line.given_twice(source));
                }
                self.file.set(key, &line.value()).or_else(misread)?;
                if !overrides.has(key) {
                    let place = values.first().unwrap_or(&line.key);
                    self.spans.insert(key.to_owned(), place.span.clone());
                }
            }
        }
        Ok(())
    }

    /// Takes the labels of the `frame` lines. If the `pieces` have labels with blanks in them, commas
    /// part the labels here too.
    pub(super) fn read_frame_lines(&mut self, pieces: &[Row]) -> Result<(), Diagnostic> {
        if let Some(listed) = self.frame.first().filter(|_| !self.frame_lines.is_empty()) {
            return Err(self.source.fault(&listed.span, "`frame` is given twice"));
        }
        let has_blanks = pieces.iter().flat_map(Row::texts).any(|text| text.contains(' '));
        let is_parted = |a: &Word, b: &Word| {
            self.source.text[a.span.end..b.span.start.max(a.span.end)].contains([',', ';', '\t'])
        };
        for line in &self.frame_lines {
            let has_commas = line.values.windows(2).any(|pair| is_parted(&pair[0], &pair[1]));
            let goes_on = |a: &Word, b: &Word| {
                has_blanks && has_commas && !is_parted(a, b) && !a.is_quoted && !b.is_quoted
            };
            self.frame.extend(line.values.chunk_by(goes_on).map(Word::joined));
        }
        Ok(())
    }

    /// The frame's labels, without its free edges.
    pub(super) fn printed(&self) -> impl Iterator<Item = &Word> + Clone {
        self.frame.iter().filter(|word| !is_free(word))
    }

    /// The hints of the header and of the `hint` lines.
    pub(super) fn hints(&self, pieces: &[Row]) -> Result<Vec<Given>, Diagnostic> {
        let mut hints = self.header.hints.clone();
        // One more than there can be is enough to show a repeat.
        for line in self.hint_lines.iter().take(MOST_PIECES + 1) {
            hints.push(self.hint(line, pieces)?);
        }
        Ok(hints)
    }

    /// A hint is `PIECE ROW COLUMN [TURN [flipped]]`. Named pieces go by their names.
    fn hint(&self, line: &RuleLine, pieces: &[Row]) -> Result<Given, Diagnostic> {
        let misread = || {
            line.misread(
                self.source,
                "PIECE ROW COLUMN, all from 0, then perhaps a turn and `flipped`",
            )
        };
        let (piece, rest) = line.values.split_first().ok_or_else(misread)?;
        let flipped = rest.last().is_some_and(|word| word.text.eq_ignore_ascii_case("flipped"));
        let numbers: Option<Vec<usize>> =
            rest[..rest.len() - usize::from(flipped)].iter().map(Word::number).collect();
        let (row, col, pose) = match numbers.as_deref() {
            Some(&[row, col]) if !flipped => (row, col, None),
            Some(&[row, col, turn]) => (row, col, Some(Pose { turn, flipped })),
            _ => return Err(misread()),
        };
        let has_name = |row: &Row| row.name.as_ref().is_some_and(|name| name.text == piece.text);
        let mut names = pieces.iter().filter_map(|row| row.name.as_ref());
        let index = match pieces.iter().position(has_name) {
            Some(index) => index,
            None if names.all(|name| name.number().is_none()) => {
                piece.number().ok_or_else(misread)?
            }
            None => {
                let message = format!("impossible hint: no piece is named {}", quoted(&piece.text));
                return Err(self.source.fault(&piece.span, message));
            }
        };
        let piece_span = piece.span.clone();
        Ok(Given { piece: index, row, col, pose, piece_span, cell_span: rest[0].span.clone() })
    }

    /// A fault at `span`, or with no place if a flag gave what is wrong.
    pub(super) fn fault_at(&self, span: Option<&Span>, message: impl Into<String>) -> Diagnostic {
        match span {
            Some(span) => self.source.fault(span, message),
            None => Diagnostic::new(message),
        }
    }

    pub(super) fn is_board_drawn(&self) -> bool {
        !self.row_lines.is_empty()
    }

    pub(super) fn states_board(&self) -> bool {
        self.options.board.is_some() || self.is_board_drawn()
    }

    /// Whether the file itself gives both its board and its border, as rotamatch writes them.
    pub(super) fn states_board_and_border(&self) -> bool {
        self.file.border.is_some() && (self.file.board.is_some() || self.is_board_drawn())
    }

    /// The board that the `row` lines draw. There must be such a line.
    pub(super) fn drawn_board(&self, shape: Shape) -> Result<Board, Diagnostic> {
        let mut cells = Vec::new();
        for (row, line) in self.row_lines.iter().enumerate() {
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
                        let fault = self.source.fault(&word.span, message);
                        return Err(fault.expected(format!("{cell} for a cell, `.` for a gap")));
                    }
                };
                // One cell too many is enough for the fault.
                if cells.len() <= MOST_PIECES {
                    cells.push(Cell { row, col, points_up });
                }
            }
        }
        Board::from_cells(shape, cells).map_err(|error| {
            let PuzzleError::OffGrid(cell) = error else {
                return self.source.fault(&self.row_lines[0].key.span, error.to_string());
            };
            let fault =
                self.source.fault(&self.row_lines[cell.row].values[0].span, error.to_string());
            fault.expected(match shape {
                Shape::Triangle => "`^` and `v` in turn, along rows and down columns",
                _ => "hexagons on alternate places, as on the dark squares of a chessboard",
            })
        })
    }
}
