//! The hottest path: a whole case of up to four cubes, with names of up to eight bytes.
//!
//! Reading name after name is a chain, as each starts where the last one ended. Here the gaps of a
//! line are found first, with one vector, so that all its names can be loaded side by side:
//!
//! ```text
//! bytes   r e d   g o l d   r e d   t e a l   r e d   r e d \n
//! gaps    0 0 0 1 0 0 0 0 1 0 0 0 1 0 0 0 0 1 0 0 0 1 0 0 0 1
//! ```
//!
//! Anything else, such as a longer name or a second blank, is declined and left to the other paths.

use fearless_simd::{prelude::*, u8x64};
use nom::IResult;
use rotamatch_core::cubes::{Colour, Cube};
use smallvec::SmallVec;

use super::case::Case;
use super::names::{Names, lowered};
use crate::text::token;

const MOST_CUBES: usize = 4;
const MOST_NAMES: usize = 6 * MOST_CUBES;

/// Two of a case's names share a slot in about one case in sixty, which is then declined.
const SLOT_BITS: u32 = 14;

/// For each hash of a name, where it first stands in the case at hand. It is never cleared, as a
/// case reads only the slots that it has written.
pub(super) struct Firsts(Box<[u8; 1 << SLOT_BITS]>);

impl Default for Firsts {
    fn default() -> Self {
        Self(Box::new([0; _]))
    }
}

/// Six names with one blank between each two, as little-endian words; and the line's length.
#[inline(always)]
fn line<S: Simd>(simd: S, input: &[u8], names: &mut [u64; 6]) -> Option<usize> {
    let padded: &[u8; 72] = input.first_chunk()?;
    let bytes = u8x64::load_array_ref(simd, padded.first_chunk()?);
    let (blanks, ends) = (bytes.simd_eq(b' ').to_bitmask(), bytes.simd_eq(b'\n').to_bitmask());
    // Bytes that are not ASCII are negative. A backtick may start a Markdown fence.
    let stops = bytes.cast_signed().simd_lt(b'-' as i8).to_bitmask()
        | (bytes.simd_eq(b';') | bytes.simd_eq(b'`')).to_bitmask();
    let line = ends ^ ends.wrapping_sub(1);
    let (mut gaps, mut start, mut lengths) = (stops & line, 0, 0);
    let is_plain = ends != 0 && gaps == (blanks | ends) & line && gaps.count_ones() == 6;
    for name in names {
        let end = gaps.trailing_zeros() as usize;
        let bytes_after_first = end.wrapping_sub(start + 1);
        let word = u64::from_le_bytes(*padded[start % 64..].first_chunk()?);
        *name = word & u64::MAX >> (56usize.wrapping_sub(bytes_after_first << 3) % 64);
        (gaps, start, lengths) =
            (gaps & gaps.wrapping_sub(1), end + 1, lengths | bytes_after_first);
    }
    (is_plain && lengths < 8).then_some(start)
}

/// A count alone on its line, and that many lines.
#[inline(always)]
pub(super) fn case<'i, S: Simd>(
    simd: S,
    input: &'i [u8],
    number: u64,
    Firsts(firsts): &mut Firsts,
) -> IResult<&'i [u8], Case> {
    let [count @ b'1'..=b'4', b'\n', lines @ ..] = input else { return token::declined(input) };
    let (count, mut rest) = (usize::from(count - b'0'), lines);
    let mut names = [[0; 6]; MOST_CUBES];
    for names in &mut names[..count] {
        let Some(length) = line(simd, rest, names) else { return token::declined(input) };
        rest = &rest[length..];
    }
    // The places of missing cubes have the name 0, which comes last and is cut off again.
    let names = names.as_flattened();
    let keys: [u64; MOST_NAMES] = std::array::from_fn(|at| lowered(names[at]));
    let slots =
        keys.map(|key| (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize);
    for at in (0..MOST_NAMES).rev() {
        firsts[slots[at] % (1 << SLOT_BITS)] = at as u8;
    }
    let (mut cubes, mut entries) = ([Cube::default(); MOST_CUBES], [[0; 8]; MOST_NAMES]);
    let (mut colour_at, mut colours, mut clash) = ([0; 32], 0, 0);
    for at in 0..MOST_NAMES {
        let first = usize::from(firsts[slots[at] % (1 << SLOT_BITS)]).min(at);
        clash |= keys[first] ^ keys[at];
        (colour_at[at], entries[colours.min(at)]) = (colours as Colour, names[at].to_le_bytes());
        cubes[at / 6][at % 6] = colour_at[first];
        colours += usize::from(first == at);
    }
    if clash != 0 {
        return token::declined(input);
    }
    let names = Names::of_short(entries, colours - usize::from(count < MOST_CUBES));
    Ok((rest, Case { number, cubes: SmallVec::from_buf_and_len(cubes, count), names }))
}
