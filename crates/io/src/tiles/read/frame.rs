//! What the places of one label on the pieces say about the board and its rim.

use rotamatch_core::tiles::{Board, MOST_PIECES, Shape};

use super::source::Word;
use crate::tiles::rules::Outline;

/// The sides of a piece that show the label in question, as bits.
pub(super) type Marks = u8;

pub(super) fn marks<T>(piece: &[T], is_rim: impl Fn(&T) -> bool) -> Marks {
    piece.iter().rev().fold(0, |marks, label| marks << 1 | Marks::from(is_rim(label)))
}

/// The marks of rows whose labels have no numbers yet.
pub(super) fn marked<'r>(rows: impl IntoIterator<Item = &'r [Word]>, rim: &str) -> Vec<Marks> {
    let is_rim = |word: &Word| word.text == rim || rim == "0" && word.number() == Some(0);
    rows.into_iter().map(|row| marks(row, is_rim)).collect()
}

/// How many rim sides the cells have, and how many marks the pieces: both from most to fewest.
fn demand_and_supply(board: &Board, pieces: &[Marks]) -> [Vec<usize>; 2] {
    let needed = (0..board.cells().len()).map(|cell| board.rim_sides(cell).count()).collect();
    let shown = pieces.iter().map(|marks| marks.count_ones() as usize).collect();
    [needed, shown].map(|mut counts: Vec<usize>| {
        counts.sort_unstable_by(|a, b| b.cmp(a));
        counts
    })
}

/// Whether the pieces show the label just as often as the board's cells lie on the rim.
pub(super) fn makes_rim(board: &Board, pieces: &[Marks]) -> bool {
    let [needed, shown] = demand_and_supply(board, pieces);
    needed == shown
}

/// Whether the label could make the rim, but for as many as a few typos would take away.
pub(super) fn resembles_rim(board: &Board, pieces: &[Marks]) -> bool {
    let [needed, shown] = demand_and_supply(board, pieces);
    let missing: usize = needed.iter().zip(shown).map(|(need, has)| need.saturating_sub(has)).sum();
    missing <= (board.rim_length() / 10).max(2)
}

/// The oblong whose rim the marks make. Pieces that cannot `turn` also tell width from height.
pub(super) fn framed_oblong(pieces: &[Marks], turn: bool) -> Option<Outline> {
    let count = pieces.len();
    let (on_top, all) = pieces.iter().fold((0, 0), |(on_top, all), marks| {
        (on_top + usize::from(marks & 1), all + marks.count_ones() as usize)
    });
    let suits = |&width: &usize| {
        count.is_multiple_of(width)
            && 2 * (width + count / width) == all
            && (turn || width == on_top)
            && Board::rectangle(width, count / width).is_ok_and(|board| makes_rim(&board, pieces))
    };
    (1..=count).rev().find(suits).map(|width| Outline::Rectangle(width, count / width))
}

/// The outline that `pieces` fill.
pub(super) fn outline(shape: Shape, pieces: &[Marks], turn: bool) -> Option<Outline> {
    let count = Some(pieces.len()).filter(|count| (1..=MOST_PIECES).contains(count))?;
    let side = |cells: fn(usize) -> usize| (1..=32).find(|&side| cells(side) == count);
    match shape {
        Shape::Square => framed_oblong(pieces, turn)
            .or(side(|side| side * side).map(|side| Outline::Rectangle(side, side))),
        Shape::Triangle => (side(|side| 6 * side * side).map(Outline::Hexagon))
            .or(side(|side| side * side).map(Outline::Triangle)),
        Shape::Hexagon => side(|side| 3 * side * (side - 1) + 1).map(Outline::Hexagon),
    }
}
