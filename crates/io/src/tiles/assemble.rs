//! From a file's lines to a checked [`Document`].

use std::io::Read;

use rotamatch_core::tiles::{Board, Label, MOST_PIECES, Puzzle, PuzzleError, Shape};

use super::labels::{Labels, infer_matching};
use super::lines::{self, Lines, Word};
use super::options::{Matching, Options, Outline};
use super::settings::Settings;
use super::{Document, infer};
use crate::diagnostic::{Diagnostic, Place};
use crate::text::token;
use crate::words::{counted, quoted};

/// The puzzle in `source`, with `overrides` in place of its own rules.
///
/// # Errors
/// If the file is no puzzle, or could be more than one.
pub fn read(source: impl Read + Send, overrides: &Options) -> Result<Document, Diagnostic> {
    let Lines { settings, rows, end, guessed_encoding } = lines::split(source)?;
    let mut file = File {
        settings: Settings::read(settings, overrides)?,
        rows,
        end,
        assumptions: Vec::new(),
        has_size_line: false,
    };
    if guessed_encoding {
        file.assumptions.push("Windows-1252 for the bytes that are not UTF-8".to_owned());
    }
    file.take_headings();
    let shape = file.shape()?;
    file.into_document(shape)
}

struct File {
    settings: Settings,
    rows: Vec<Vec<Word>>,
    end: Place,
    assumptions: Vec<String>,
    has_size_line: bool,
}

fn shape_with(sides: usize) -> Option<Shape> {
    [Shape::Triangle, Shape::Square, Shape::Hexagon]
        .into_iter()
        .find(|shape| shape.sides() == sides)
}

fn fault_at(place: Option<&Place>, message: String) -> Diagnostic {
    match place {
        Some(place) => place.fault(message),
        None => Diagnostic::new(message),
    }
}

impl File {
    /// Takes what stands above the pieces: a title, `W H`, or the names of the sides.
    fn take_headings(&mut self) {
        while let [first, _, ..] = &self.rows[..] {
            let words: Vec<&str> = first.iter().map(|word| word.text.as_str()).collect();
            let size = words
                .iter()
                .map(|word| token::whole_number(word)?.try_into().ok())
                .collect::<Option<Vec<usize>>>();
            let (line, is_apart) = (first[0].place.line(), self.has_own_words());
            if let (Some(&[width, height]), false) = (size.as_deref(), self.has_size_line) {
                self.has_size_line = true;
                if self.settings.options.board.is_none() && self.settings.rows.is_empty() {
                    self.settings.options.board = Some(Outline::Rectangle(width, height));
                    self.settings.board_place = Some(first[0].place.clone());
                    self.assumptions.push(format!("board {width}x{height}"));
                }
            } else if let Ok(order) = words.join(",").parse()
                && is_apart
                && !self.fills_board()
            {
                self.settings.options.sides.get_or_insert(order);
                self.assumptions.push(format!("line {line} names the sides"));
            } else if is_apart && self.starts_with_title() {
                self.assumptions.push(format!("line {line} is a title"));
            } else {
                return;
            }
            self.rows.remove(0);
        }
    }

    fn later_labels(&self) -> impl Iterator<Item = &str> {
        self.rows[1..].iter().flatten().map(|word| word.text.as_str())
    }

    /// Whether the first row starts with a word, and none of its words is a label below.
    fn has_own_words(&self) -> bool {
        let mut words = self.rows[0].iter().filter(|word| !token::looks_numeric(&word.text));
        !token::looks_numeric(&self.rows[0][0].text)
            && words.all(|word| self.later_labels().all(|label| label != word.text))
    }

    /// A row as long as a piece is a title only above numbers, and if it would be one too many.
    fn starts_with_title(&self) -> bool {
        let is_piece_long = self.rows.last().is_some_and(|last| last.len() == self.rows[0].len());
        !is_piece_long
            || self.later_labels().all(token::looks_numeric)
                && !self.rows[0].iter().any(|word| token::looks_numeric(&word.text))
                && !self.fills_board()
    }

    /// Whether all rows, taken for pieces, are as many as the board has cells.
    fn fills_board(&self) -> bool {
        let Some(shape) = shape_with(self.rows[0].len()) else { return false };
        let board = match self.settings.options.board {
            Some(outline) => outline.board(shape).ok(),
            None if self.settings.rows.is_empty() => {
                return infer::outline(shape, &vec![Vec::new(); self.rows.len()], None, true)
                    .is_some();
            }
            None => self.settings.drawn_board(shape).ok(),
        };
        board.is_some_and(|board| board.cells().len() == self.rows.len())
    }

    /// The shape of most rows, which all must share.
    fn shape(&self) -> Result<Shape, Diagnostic> {
        if self.rows.len() > MOST_PIECES {
            return Err(lines::too_many_pieces(&self.rows));
        }
        let rows_with = |sides: &usize| self.rows.iter().filter(|row| row.len() == *sides).count();
        let usual = self.rows.iter().rev().map(Vec::len).max_by_key(rows_with);
        let usual = usual.ok_or_else(|| {
            self.end.fault("the file has no pieces").expected("one piece to a line")
        })?;
        let shape = shape_with(usual);
        match (shape, self.rows.iter().find(|row| shape.is_none() || row.len() != usual)) {
            (Some(shape), None) => Ok(shape),
            (_, odd) => {
                let row = odd.unwrap_or(&self.rows[0]);
                let fault = row[usual.min(row.len() - 1)]
                    .place
                    .fault(format!("this piece has {}", counted(row.len(), "label")));
                Err(fault.expected(shape.map_or("3, 4 or 6 labels".to_owned(), |_| {
                    format!("{usual} labels, like the others")
                })))
            }
        }
    }

    fn into_document(mut self, shape: Shape) -> Result<Document, Diagnostic> {
        let Options { matching: stated, border, sides, .. } = self.settings.options.clone();
        let words: Vec<&Word> = self.rows.iter().flatten().collect();
        let matching =
            if stated.is_some() { stated } else { infer_matching(&words, &self.settings.pairs)? };
        let mut labels = Labels::new(matching);
        let mut pieces: Vec<Vec<Label>> = self
            .rows
            .iter()
            .map(|row| row.iter().map(|word| labels.number(&word.text)).collect())
            .collect();
        if let Some(order) = sides {
            if shape != Shape::Square {
                return Err(fault_at(
                    self.settings.sides_place.as_ref(),
                    "`sides` applies to squares only".to_owned(),
                ));
            }
            pieces = pieces.iter().map(|piece| order.clockwise(piece)).collect();
        }

        let mut rules = self.settings.options.handling_rules();
        rules.border = border.as_deref().and_then(|name| border_label(&mut labels, name));
        let zero = labels.find("0").filter(|_| border.is_none());
        let (board, outline) = self.board(shape, &pieces, rules.border.or(zero), rules.turn)?;
        if stated.is_none() && (self.settings.pairs.is_empty() || matching == Some(Matching::Sign))
        {
            self.assumptions.push(
                if matching == Some(Matching::Sign) { "`n` fits `-n`" } else { "equal labels fit" }
                    .to_owned(),
            );
        }
        if border.is_none() {
            rules.border =
                zero.filter(|&zero| self.has_size_line || infer::makes_rim(&board, &pieces, zero));
            self.assumptions.extend(match rules.border {
                Some(_) => Some("`0` on the rim".to_owned()),
                None => (zero.is_some() || stated.is_none() && !self.assumptions.is_empty())
                    .then(|| "a free rim".to_owned()),
            });
        }

        let named_pairs: Vec<_> = self
            .settings
            .pairs
            .iter()
            .map(|[a, b]| (labels.number(&a.text), labels.number(&b.text)))
            .collect();
        rules.pairs = [labels.pairs_by_rule(&named_pairs), named_pairs.clone()].concat();
        let hints =
            self.settings.hints.iter().map(|line| line.hint(&board)).collect::<Result<_, _>>()?;
        let puzzle = Puzzle::new(board, pieces, rules, hints)
            .map_err(|error| self.blame(&error, &labels))?;
        let lines = self.rows.iter().map(|row| row[0].place.line()).collect();
        Ok(Document {
            puzzle,
            names: labels.names,
            outline,
            matching,
            named_pairs,
            lines,
            assumptions: self.assumptions,
        })
    }

    fn board(
        &mut self,
        shape: Shape,
        pieces: &[Vec<Label>],
        rim: Option<Label>,
        turn: bool,
    ) -> Result<(Board, Option<Outline>), Diagnostic> {
        let outline = match self.settings.options.board {
            Some(outline) => outline,
            None if !self.settings.rows.is_empty() => {
                return Ok((self.settings.drawn_board(shape)?, None));
            }
            None => {
                let outline = infer::outline(shape, pieces, rim, turn).ok_or_else(|| {
                    let fault = self.end.fault(format!("no board is given, and none is obvious for {}", counted(pieces.len(), "piece")));
                    fault.help("add any missing pieces, or name the board with `--board`, and its border with `--border`")
                })?;
                self.assumptions.push(format!("board {outline}"));
                outline
            }
        };
        let board = board_of(outline, shape)
            .map_err(|message| fault_at(self.settings.board_place.as_ref(), message))?;
        Ok((board, Some(outline)))
    }

    fn blame(&self, error: &PuzzleError, labels: &Labels) -> Diagnostic {
        match *error {
            PuzzleError::PieceCount { cells, .. } => match self.rows.get(cells) {
                Some(extra) => extra[0].place.fault(error.to_string()).expected("no more pieces"),
                None => self
                    .end
                    .fault(error.to_string())
                    .expected(counted(cells - self.rows.len(), "more piece")),
            },
            PuzzleError::PairedTwice(label) => {
                let word = self
                    .settings
                    .pairs
                    .iter()
                    .flatten()
                    .rfind(|word| labels.find(&word.text) == Some(label));
                fault_at(
                    word.map(|word| &word.place),
                    format!("{} is in two pairs", quoted(&labels.names[label as usize])),
                )
            }
            PuzzleError::HintOutOfRange(hint)
            | PuzzleError::HintRepeated(hint)
            | PuzzleError::HintPose(hint)
            | PuzzleError::HintOffBorder(hint)
            | PuzzleError::HintClash(hint) => {
                self.settings.hints[hint].values[0].place.fault(format!("impossible hint: {error}"))
            }
            _ => Diagnostic::new(error.to_string()),
        }
    }
}

pub(super) fn border_label(labels: &mut Labels, name: &str) -> Option<Label> {
    if name.eq_ignore_ascii_case("none") { labels.find(name) } else { Some(labels.number(name)) }
}

pub(super) fn board_of(outline: Outline, shape: Shape) -> Result<Board, String> {
    let board = outline.board(shape).map_err(|error| format!("board {outline}: {error}"))?;
    if board.shape() != shape {
        return Err(format!(
            "board {outline} is made of squares, but the pieces have {} sides",
            shape.sides()
        ));
    }
    Ok(board)
}
