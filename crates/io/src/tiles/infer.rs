//! The board and the border of a file that names neither.

use rotamatch_core::tiles::{Board, Label, Shape};

use super::options::Outline;

/// Whether the pieces show `label` just as often as the board's cells lie on the rim.
pub(super) fn makes_rim(board: &Board, pieces: &[Vec<Label>], label: Label) -> bool {
    let rim_sides = |cell| board.rim_sides(cell).count();
    let mut needed: Vec<usize> = (0..board.cells().len()).map(rim_sides).collect();
    let mut shown: Vec<usize> =
        pieces.iter().map(|piece| piece.iter().filter(|&&other| other == label).count()).collect();
    needed.sort_unstable();
    shown.sort_unstable();
    needed == shown
}

/// The outline that `pieces` fill. `rim` is the label that may be the border.
pub(super) fn outline(
    shape: Shape,
    pieces: &[Vec<Label>],
    rim: Option<Label>,
    turn: bool,
) -> Option<Outline> {
    let count = pieces.len();
    let is_filled =
        |outline: &Outline| outline.board(shape).is_ok_and(|board| board.cells().len() == count);
    if shape != Shape::Square {
        let triangles = (1..=32).map(Outline::Triangle).filter(|_| shape == Shape::Triangle);
        return (1..=19).map(Outline::Hexagon).chain(triangles).find(is_filled);
    }
    let framed = rim.and_then(|rim| {
        // Pieces that cannot turn also tell the width from the height.
        let on_top = pieces.iter().filter(|piece| piece[0] == rim).count();
        let widths = (1..=count)
            .rev()
            .filter(|&width| count.is_multiple_of(width) && (turn || width == on_top));
        let mut oblongs = widths.map(|width| Outline::Rectangle(width, count / width));
        oblongs
            .find(|outline| outline.board(shape).is_ok_and(|board| makes_rim(&board, pieces, rim)))
    });
    framed.or(Some(Outline::Rectangle(count.isqrt(), count.isqrt())).filter(is_filled))
}
