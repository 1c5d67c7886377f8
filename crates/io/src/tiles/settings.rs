//! The meaning of a puzzle file's `key: value` lines.

use std::str::FromStr;

use rotamatch_core::tiles::{Board, Cell, Hint, MOST_PIECES, PuzzleError, Shape};

use super::lines::{Setting, Word};
use super::options::Options;
use crate::diagnostic::{Diagnostic, Place};
use crate::text::token;
use crate::words::{listed, quoted};

pub(super) const KEYS: [&str; 9] =
    ["board", "match", "border", "no-turn", "flip", "sides", "pair", "row", "hint"];

#[derive(Default)]
pub(super) struct Settings {
    /// The file's rules, with the caller's on top.
    pub(super) options: Options,
    /// Where the file named its board and its side order, if those are in force.
    pub(super) board_place: Option<Place>,
    pub(super) sides_place: Option<Place>,
    pub(super) pairs: Vec<[Word; 2]>,
    pub(super) rows: Vec<Setting>,
    pub(super) hints: Vec<Setting>,
}

struct Switch(bool);

impl FromStr for Switch {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_lowercase().as_str() {
            "yes" | "true" | "on" | "1" => Ok(Self(true)),
            "no" | "false" | "off" | "0" => Ok(Self(false)),
            _ => Err("yes or no"),
        }
    }
}

impl Setting {
    fn misread(&self, expected: &str) -> Diagnostic {
        let key = quoted(&self.key.text);
        let fault = match self.values.first() {
            Some(value) => value.place.fault(format!("this is no value for {key}")),
            None => self.key.place.fault(format!("{key} has no value")),
        };
        fault.expected(expected)
    }

    fn parse<T: FromStr<Err = &'static str>>(&self) -> Result<T, Diagnostic> {
        let words: Vec<&str> = self.values.iter().map(|word| word.text.as_str()).collect();
        words.join(" ").parse().map_err(|expected| self.misread(expected))
    }

    fn set<T>(&self, rule: &mut Option<T>, value: T) -> Result<(), Diagnostic> {
        match rule.replace(value) {
            Some(_) => {
                Err(self.key.place.fault(format!("{} is given twice", quoted(&self.key.text))))
            }
            None => Ok(()),
        }
    }

    /// `PIECE ROW COLUMN [TURN [flipped]]`.
    pub(super) fn hint(&self, board: &Board) -> Result<Hint, Diagnostic> {
        let flipped =
            self.values.last().is_some_and(|word| word.text.eq_ignore_ascii_case("flipped"));
        let number = |word: &Word| {
            token::whole_number(&word.text)
                .map(|number| usize::try_from(number).unwrap_or(usize::MAX))
        };
        let numbers: Option<Vec<usize>> =
            self.values[..self.values.len() - usize::from(flipped)].iter().map(number).collect();
        let (piece, row, col, pose) = match numbers.as_deref() {
            Some(&[piece, row, col]) if !flipped => (piece, row, col, None),
            Some(&[piece, row, col, turn]) => (piece, row, col, Some((turn, flipped))),
            _ => {
                return Err(
                    self.misread("PIECE ROW COLUMN, all from 0, then perhaps a turn and `flipped`")
                );
            }
        };
        let off_board = || {
            self.values[1]
                .place
                .fault(format!("impossible hint: there is no cell in row {row}, column {col}"))
        };
        let cell = board
            .cell_at(row, col)
            .ok_or_else(|| off_board().expected("a row and a column, from 0"))?;
        Ok(Hint::new(piece, cell, pose))
    }
}

impl Settings {
    pub(super) fn read(lines: Vec<Setting>, overrides: &Options) -> Result<Self, Diagnostic> {
        let (mut settings, mut file) = (Self::default(), Options::default());
        for line in lines {
            let value_place = line.values.first().map(|word| word.place.clone());
            match (line.key.text.as_str(), &line.values[..]) {
                ("board", _) => {
                    line.set(&mut file.board, line.parse()?)?;
                    settings.board_place = value_place.filter(|_| overrides.board.is_none());
                }
                ("sides", _) => {
                    line.set(&mut file.sides, line.parse()?)?;
                    settings.sides_place = value_place.filter(|_| overrides.sides.is_none());
                }
                ("match", _) => line.set(&mut file.matching, line.parse()?)?,
                ("no-turn", _) => line.set(&mut file.no_turn, line.parse::<Switch>()?.0)?,
                ("flip", _) => line.set(&mut file.flip, line.parse::<Switch>()?.0)?,
                ("border", [label]) => line.set(&mut file.border, label.text.clone())?,
                ("border", _) => return Err(line.misread("one label, or `none`")),
                ("pair", [a, b]) => settings.pairs.push([a.clone(), b.clone()]),
                ("pair", _) => return Err(line.misread("two labels")),
                ("row", []) => {
                    return Err(line
                        .misread("`x` for each cell and `.` for each gap; `#` starts a comment"));
                }
                ("row", _) => settings.rows.push(line),
                ("hint", _) => settings.hints.push(line),
                (key, _) => {
                    let fault = line.key.place.fault(format!("unknown key {}", quoted(key)));
                    return Err(fault.expected(format!("one of {}", listed(KEYS))));
                }
            }
        }
        if let (Some(_), Some(row)) = (file.board, settings.rows.first()) {
            return Err(row
                .key
                .place
                .fault("the board is both named and drawn")
                .expected("`board` or `row` lines"));
        }
        let Options { board, matching, border, no_turn, flip, sides } = overrides.clone();
        settings.options = Options {
            board: board.or(file.board),
            matching: matching.or(file.matching),
            border: border.or(file.border),
            no_turn: no_turn.or(file.no_turn),
            flip: flip.or(file.flip),
            sides: sides.or(file.sides),
        };
        Ok(settings)
    }

    /// The board that the `row` lines draw. There must be one.
    pub(super) fn drawn_board(&self, shape: Shape) -> Result<Board, Diagnostic> {
        let mut cells = Vec::new();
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
                        let fault = word
                            .place
                            .fault(format!("{} draws nothing", quoted(&mark.to_string())));
                        return Err(fault.expected(format!("{cell} for a cell, `.` for a gap")));
                    }
                };
                cells.extend((cells.len() <= MOST_PIECES).then_some(Cell { row, col, points_up }));
            }
        }
        Board::from_cells(shape, cells).map_err(|error| match error {
            PuzzleError::OffGrid(cell) => {
                self.rows[cell.row].values[0].place.fault(error.to_string()).expected(match shape {
                    Shape::Triangle => "`^` and `v` in turn, along rows and down columns",
                    _ => "hexagons on alternate places, as on the dark squares of a chessboard",
                })
            }
            _ => self.rows[0].key.place.fault(error.to_string()),
        })
    }
}
