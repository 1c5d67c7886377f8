//! The fast search.
//!
//! The centre fixes how each neighbour is turned, so a ring piece is only the two values that it
//! shows to the pieces before and after it. One backward pass round the ring, for all centres at
//! once, finds which pieces can lie on a closed ring at all; the search visits only those.

use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x64, u64x8};

use super::layout::Layout;
use super::piece::Pieces;

/// Builds 64 byte lanes, eight rows of eight, at compile time.
macro_rules! grid {
    (|$row:pat_param, $column:pat_param| $value:expr) => {{
        let mut lanes = [0u8; 64];
        let mut at = 0;
        while at < 64 {
            let ($row, $column) = (at as u8 / 8, at as u8 % 8);
            lanes[at] = $value;
            at += 1;
        }
        lanes
    }};
}

/// Two rows share a 16-byte block, so a look-up in its own row starts here.
const ROW_START: [u8; 64] = grid!(|row, _| row % 2 * 8);
const COLUMN: [u8; 64] = grid!(|_, column| column);
const NEXT: [u8; 64] = grid!(|row, column| row % 2 * 8 + (column + 1) % 6);
const PREVIOUS: [u8; 64] = grid!(|row, column| row % 2 * 8 + (column + 5) % 6);
const OWN_BIT: [u8; 64] =
    grid!(|piece, centre| if piece < 7 && centre < 7 && piece != centre { 1 << piece } else { 0 });
const OTHER_BITS: [u8; 64] = grid!(|piece, centre| if piece < 7 && centre < 7 && piece != centre {
    !(1 << piece)
} else {
    0
});

/// For each piece, all lanes outside its row.
static OTHER_ROWS: [[u8; 64]; 7] = {
    let mut rows = [[0; 64]; 7];
    let mut piece = 0;
    while piece < 7 {
        rows[piece] = grid!(|row, _| if row as usize == piece { 0 } else { 0xff });
        piece += 1;
    }
    rows
};

const ONE_PER_ROW: u64 = 0x0101_0101_0101_0101;

/// For each place in the ring, lanes with a row for each piece and a column for each centre.
struct Ring<S: Simd> {
    /// The value shown to the piece before.
    backward: [u8x64<S>; 6],
    /// The value shown to the piece after.
    forward: [u8x64<S>; 6],
    /// The top pieces, as bits, with which the ring can still close from here.
    closes_with: [u8x64<S>; 6],
}

/// Shows `visit` each solution in lexicographic order, until it breaks.
#[inline]
pub(super) fn search<B>(
    level: Level,
    pieces: &Pieces,
    mut visit: impl FnMut(Layout) -> ControlFlow<B>,
) -> ControlFlow<B> {
    dispatch!(level, simd => Ring::new(simd, pieces).search(&mut visit))
}

#[inline(always)]
fn in_every_row<S: Simd>(simd: S, lanes: &u8x64<S>, row: usize) -> u8x64<S> {
    u64x8::splat(simd, u64::from_ne_bytes(lanes.as_array().as_chunks::<8>().0[row])).bitcast()
}

#[inline(always)]
fn equal<S: Simd>(a: u8x64<S>, b: u8x64<S>) -> u8x64<S> {
    a.simd_eq(b).to_vector().bitcast()
}

/// Exchanges rows and columns, by three perfect shuffles.
#[inline(always)]
fn transposed<S: Simd>(lanes: u8x64<S>) -> u8x64<S> {
    let (low, high) = lanes.split();
    let ((a, b), (c, d)) = (low.split(), high.split());
    let mut parts: [u8x16<S>; 4] = [a, b, c, d];
    for _ in 0..3 {
        let [a, b, c, d] = parts;
        parts = [a.zip_low(c), a.zip_high(c), b.zip_low(d), b.zip_high(d)];
    }
    parts[0].combine(parts[1]).combine(parts[2].combine(parts[3]))
}

impl<S: Simd> Ring<S> {
    #[inline(always)]
    fn new(simd: S, pieces: &Pieces) -> Self {
        let mut rows = [0; 8];
        for (row, piece) in rows.iter_mut().zip(pieces) {
            let [a, b, c, d, e, f] = piece.0;
            *row = u64::from_ne_bytes([a, b, c, d, e, f, 0, 0]);
        }
        let edges: u8x64<S> = u64x8::load_array(simd, rows).bitcast();
        let row_start = u8x64::load_array(simd, ROW_START);
        let column = u8x64::load_array(simd, COLUMN);

        // In each piece's row, columns now stand for values.
        let mut side_of = row_start;
        for side in 1..6 {
            side_of |= equal(edges.swizzle_dyn_within_blocks(row_start + side), column) & side;
        }
        let after = edges.swizzle_dyn_within_blocks(NEXT).swizzle_dyn_within_blocks(side_of);
        let before = edges.swizzle_dyn_within_blocks(PREVIOUS).swizzle_dyn_within_blocks(side_of);

        let from_one = side_of.swizzle_dyn_within_blocks(row_start + 1) - row_start + column;
        let sides = from_one.min(from_one - 6) & 7;
        let spokes = transposed(edges.swizzle_dyn_within_blocks(sides + row_start));
        let mut ring = Self { backward: [edges; 6], forward: [edges; 6], closes_with: [edges; 6] };
        for place in 0..6 {
            let spoke = in_every_row(simd, &spokes, place) + row_start;
            ring.backward[place] = after.swizzle_dyn_within_blocks(spoke);
            ring.forward[place] = before.swizzle_dyn_within_blocks(spoke);
        }

        let own_bit = u8x64::load_array(simd, OWN_BIT);
        ring.closes_with[0] = own_bit;
        for place in (0..6).rev() {
            let next = (place + 1) % 6;
            let mut tops = u8x64::splat(simd, 0);
            for (piece, other_rows) in OTHER_ROWS.iter().enumerate() {
                let meets =
                    equal(ring.forward[place], in_every_row(simd, &ring.backward[next], piece));
                tops |= meets
                    & u8x64::load_array_ref(simd, other_rows)
                    & in_every_row(simd, &ring.closes_with[next], piece);
            }
            ring.closes_with[place] =
                tops & if place == 0 { own_bit } else { u8x64::load_array(simd, OTHER_BITS) };
        }
        ring
    }

    #[inline(always)]
    fn search<B>(&self, visit: &mut impl FnMut(Layout) -> ControlFlow<B>) -> ControlFlow<B> {
        let mut starts = transposed(self.closes_with[0]).simd_ne(0).to_bitmask();
        while starts != 0 {
            let start = starts.trailing_zeros() as u8;
            starts &= starts - 1;
            self.search_from(start / 8, start % 8, visit)?;
        }
        ControlFlow::Continue(())
    }

    /// Sets of pieces have the lowest bit of each piece's row.
    #[inline(always)]
    fn search_from<B>(
        &self,
        centre: u8,
        top: u8,
        visit: &mut impl FnMut(Layout) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut order = [centre, top, 0, 0, 0, 0, 0];
        let mut unused = ONE_PER_ROW & !(1 << (8 * top));
        let mut untried = [0; 6];
        let mut place = 1;
        loop {
            let value = self.forward[place - 1][usize::from(8 * order[place] + centre)];
            let fits = self.backward[place].simd_eq(value)
                & (self.closes_with[place] & (1 << top)).simd_ne(0);
            untried[place] = (fits.to_bitmask() >> centre) & unused;
            if place == 5 && untried[5] != 0 {
                order[6] = untried[5].trailing_zeros() as u8 / 8;
                visit(Layout(order))?;
                untried[5] = 0;
            }
            while untried[place] == 0 {
                if place == 1 {
                    return ControlFlow::Continue(());
                }
                unused |= 1 << (8 * order[place]);
                place -= 1;
            }
            let row = untried[place].trailing_zeros();
            untried[place] &= untried[place] - 1;
            unused &= !(1 << row);
            place += 1;
            order[place] = row as u8 / 8;
        }
    }
}
