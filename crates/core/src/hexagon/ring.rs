//! The plain search round the ring, for one case.
//!
//! The centre fixes how each neighbour is turned, as that must show the centre's value, its *spoke*.
//! So in each place a piece is only the two values next to the spoke:
//!
//! ```text
//! for each centre, with its 1 on top:
//!     for each piece at the top, then each unused piece in the next place, and so on:
//!         go on only if the earlier piece's value before its spoke, going clockwise,
//!         is this piece's value after its spoke
//!     with six pieces laid, the last must meet the first in the same way
//! ```

use std::ops::ControlFlow::{self, Continue};

use super::layout::Layout;
use super::piece::Pieces;

/// For each piece and value, the values just before and just after it, clockwise.
struct Beside([[[u8; 2]; 7]; 7]);

/// Shows `visit` each solution in lexicographic order, until it breaks.
pub(super) fn search<B>(
    pieces: &Pieces,
    mut visit: impl FnMut(Layout) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut beside = Beside(Default::default());
    for (values, piece) in beside.0.iter_mut().zip(pieces) {
        for side in 0..6 {
            values[usize::from(piece.0[side])] = [5, 1].map(|step| piece.0[(side + step) % 6])
        }
    }
    (0..7).try_for_each(|centre| {
        let mut spokes = pieces[usize::from(centre)].0;
        let one = spokes.iter().take_while(|&&value| value != 1).count();
        spokes.rotate_left(one);
        extend(&beside, &spokes, &mut [centre; 7], 0, 0x7f ^ 1 << centre, &mut visit)
    })
}

/// Fills the ring from `place` on. `order` starts with the centre, and `unused` has a bit for each piece.
fn extend<B>(
    beside: &Beside,
    spokes: &[u8; 6],
    order: &mut [u8; 7],
    place: usize,
    unused: u8,
    visit: &mut impl FnMut(Layout) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let shown = |piece: u8, place: usize| beside.0[usize::from(piece)][usize::from(spokes[place])];
    if place == 6 {
        return if shown(order[6], 5)[0] == shown(order[1], 0)[1] {
            visit(Layout(*order))
        } else {
            Continue(())
        };
    }
    let mut fitting = unused;
    if place > 0 {
        let wanted = shown(order[place], place - 1)[0];
        fitting &=
            (0..7).fold(0, |all, piece| all | u8::from(shown(piece, place)[1] == wanted) << piece);
    }
    while fitting != 0 {
        let piece = fitting.trailing_zeros() as u8;
        fitting &= fitting - 1;
        order[place + 1] = piece;
        extend(beside, spokes, order, place + 1, unused ^ 1 << piece, visit)?;
    }
    Continue(())
}
