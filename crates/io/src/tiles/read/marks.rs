//! What the places of one label on the pieces say about the board and its rim.

use rotamatch_core::tiles::{Board, Label, MOST_PIECES, Shape};

use crate::lists::Word;
use crate::tiles::document::rules::Outline;

/// The sides of a piece that show the label in question, as bits. The top is the lowest bit.
pub(super) type Marks = u8;

pub(super) fn shape_with(sides: usize) -> Option<Shape> {
    let shapes = [Shape::Triangle, Shape::Square, Shape::Hexagon];
    shapes.into_iter().find(|shape| shape.sides() == sides)
}

fn of_piece<T>(piece: &[T], is_rim: impl Fn(&T) -> bool) -> Marks {
    piece.iter().rev().fold(0, |marks, label| marks << 1 | Marks::from(is_rim(label)))
}

pub(super) fn of_pieces(pieces: &[Vec<Label>], rim: Option<Label>) -> Vec<Marks> {
    pieces.iter().map(|piece| of_piece(piece, |&label| Some(label) == rim)).collect()
}

/// The marks of rows whose labels have no numbers yet.
pub(super) fn of_rows<'r>(rows: impl IntoIterator<Item = &'r [Word]>, rim: &str) -> Vec<Marks> {
    let is_rim = |word: &Word| word.text == rim || rim == "0" && word.number() == Some(0);
    rows.into_iter().map(|row| of_piece(row, is_rim)).collect()
}

/// How far the marks are from making a board's rim, if the most marked pieces go to the cells with
/// the most rim.
pub(super) struct Misfit {
    /// The edges of the rim that get no mark.
    pub(super) missing: usize,
    /// The marks that lie inside the board.
    pub(super) extra: usize,
}

impl Misfit {
    /// There must be a piece for each cell.
    pub(super) fn of(board: &Board, pieces: &[Marks]) -> Self {
        let mut needed: Vec<usize> =
            (0..board.cells().len()).map(|cell| board.rim_sides(cell).count()).collect();
        let mut shown: Vec<usize> =
            pieces.iter().map(|marks| marks.count_ones() as usize).collect();
        needed.sort_unstable_by(|a, b| b.cmp(a));
        shown.sort_unstable_by(|a, b| b.cmp(a));
        let pairs = needed.iter().zip(&shown);
        Self {
            missing: pairs.clone().map(|(needed, &shown)| needed.saturating_sub(shown)).sum(),
            extra: pairs.map(|(&needed, shown)| shown.saturating_sub(needed)).sum(),
        }
    }

    pub(super) fn edges(&self) -> usize {
        self.missing + self.extra
    }
}

/// Whether the pieces show the label just as often as the board's cells lie on the rim.
pub(super) fn make_rim(board: &Board, pieces: &[Marks]) -> bool {
    board.cells().len() == pieces.len() && Misfit::of(board, pieces).edges() == 0
}

/// Whether the label could make the rim, but for as many marks as a few typos would take away.
pub(super) fn resemble_rim(board: &Board, pieces: &[Marks]) -> bool {
    Misfit::of(board, pieces).missing <= (board.rim_length() / 10).max(2)
}

/// The oblongs whose rim the marks make, the widest first.
pub(super) fn rimmed_oblongs(pieces: &[Marks]) -> impl Iterator<Item = Outline> {
    let count = pieces.len();
    let marked: usize = pieces.iter().map(|marks| marks.count_ones() as usize).sum();
    let suits = move |&width: &usize| {
        count.is_multiple_of(width)
            && 2 * (width + count / width) == marked
            && Board::rectangle(width, count / width).is_ok_and(|board| make_rim(&board, pieces))
    };
    (1..=count).rev().filter(suits).map(move |width| Outline::Rectangle(width, count / width))
}

/// The oblong whose rim the marks make as the pieces lie, which tells its width from its height.
pub(super) fn unturned_oblong(pieces: &[Marks]) -> Option<Outline> {
    let on_top = pieces.iter().filter(|&&marks| marks & 1 == 1).count();
    rimmed_oblongs(pieces)
        .find(|oblong| matches!(*oblong, Outline::Rectangle(width, _) if width == on_top))
}

/// The regular outline that has this number of cells.
pub(super) fn regular_outline(shape: Shape, count: usize) -> Option<Outline> {
    if !(1..=MOST_PIECES).contains(&count) {
        return None;
    }
    let side = |cells: fn(usize) -> usize| (1..=32).find(|&side| cells(side) == count);
    match shape {
        Shape::Square => side(|side| side * side).map(|side| Outline::Rectangle(side, side)),
        Shape::Triangle => {
            let hexagon = side(|side| 6 * side * side).map(Outline::Hexagon);
            hexagon.or(side(|side| side * side).map(Outline::Triangle))
        }
        Shape::Hexagon => side(|side| 3 * side * (side - 1) + 1).map(Outline::Hexagon),
    }
}

/// The outline that `pieces` fill, if they may turn.
pub(super) fn obvious_outline(shape: Shape, pieces: &[Marks]) -> Option<Outline> {
    let oblong = rimmed_oblongs(pieces).next().filter(|_| shape == Shape::Square);
    oblong.or_else(|| regular_outline(shape, pieces.len()))
}
