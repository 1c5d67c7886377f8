//! The hottest path: a whole case of up to four cubes, with names of up to eight bytes.
//!
//! Reading name after name is a chain, as each starts where the last one ended. Here the gaps of a
//! line are found first, with one vector, and one shuffle puts each name in a word of its own:
//!
//! ```text
//! bytes   r e d   g o l d   r e d   t e a l   r e d   r e d \n
//! gaps    0 0 0 1 0 0 0 0 1 0 0 0 1 0 0 0 0 1 0 0 0 1 0 0 0 1
//! ```
//!
//! Anything else, such as a longer name or a second blank, is declined and left to the other paths.

use fearless_simd::{mask8x64, prelude::*, u8x64, u16x32};
use nom::IResult;
use rotamatch_core::cubes::Cube;
use smallvec::SmallVec;

use super::case::Case;
use super::names::Names;
use crate::text::token;

const MOST_CUBES: usize = 4;
const MOST_NAMES: usize = 6 * MOST_CUBES;

/// The bits that make two letters lower case.
const LOWER: u16 = 0x2020;

/// For each byte of eight words: which word it is in, and its place there.
const WORD: [u8; 64] = lanes(8, 8);
const PLACE: [u8; 64] = lanes(1, 8);
const LANE: [u8; 64] = lanes(1, 64);

const fn lanes(run: u8, period: u8) -> [u8; 64] {
    let (mut lanes, mut at) = ([0; 64], 0);
    while at < 64 {
        lanes[at as usize] = at / run % period;
        at += 1;
    }
    lanes
}

/// Six names with one blank between each two, as words padded with NULs; and the line's length.
#[inline(always)]
fn line<S: Simd>(simd: S, input: &[u8]) -> Option<(u8x64<S>, usize)> {
    let bytes = u8x64::load_array_ref(simd, input.first_chunk()?);
    let (blanks, ends) = (bytes.simd_eq(b' ').to_bitmask(), bytes.simd_eq(b'\n').to_bitmask());
    // Bytes that are not ASCII are negative. A backtick may start a Markdown fence.
    let stops = bytes.cast_signed().simd_lt(b'-' as i8).to_bitmask()
        | (bytes.simd_eq(b';') | bytes.simd_eq(b'`')).to_bitmask();
    let line = ends ^ ends.wrapping_sub(1);
    let gaps = stops & line;
    let is_plain = ends != 0
        && gaps == (blanks | ends) & line
        && gaps.count_ones() == 6
        && gaps & (gaps << 1 | 1) == 0;

    let lane = u8x64::load_array(simd, LANE);
    let name_starts =
        lane.compress(mask8x64::from_bitmask(simd, gaps << 1 & line | 1)).swizzle_dyn(WORD);
    let name_ends = lane.compress(mask8x64::from_bitmask(simd, gaps)).swizzle_dyn(WORD);
    let from = name_starts + u8x64::load_array(simd, PLACE);
    let names = from.simd_lt(name_ends).select(bytes.swizzle_dyn(from), u8x64::splat(simd, 0));
    (is_plain && !(name_ends - name_starts).simd_gt(8).any_true())
        .then_some((names, ends.trailing_zeros() as usize + 1))
}

/// A count alone on its line, and that many lines.
#[inline(always)]
pub(super) fn case<S: Simd>(simd: S, input: &[u8], number: u64) -> IResult<&[u8], Case> {
    let [count @ b'1'..=b'4', b'\n', lines @ ..] = input else { return token::declined(input) };
    let (count, mut rest) = (usize::from(count - b'0'), lines);
    // Each cube has eight words here, of which the last two are 0.
    let (zero, lane) = (u8x64::splat(simd, 0), u8x64::load_array(simd, LANE));
    let mut names = [zero; MOST_CUBES];
    for names in &mut names[..count] {
        let Some((bytes, length)) = line(simd, rest) else { return token::declined(input) };
        (*names, rest) = (bytes, &rest[length..]);
    }
    let Some(firsts) = firsts(simd, &names) else { return token::declined(input) };

    // Colours are numbered as they first appear.
    let faces = 0x3f3f_3f3f >> (32 - 8 * count);
    let is_new = firsts.simd_eq(lane).to_bitmask() & faces;
    let is_first = mask8x64::from_bitmask(simd, is_new);
    let colours = lane
        .expand(is_first)
        .swizzle_dyn(firsts)
        .compress(mask8x64::from_bitmask(simd, faces))
        .to_array();
    let mut cubes = [Cube::default(); MOST_CUBES];
    cubes
        .as_flattened_mut()
        .iter_mut()
        .zip(colours)
        .for_each(|(face, colour)| *face = colour.into());

    let (mut entries, is_first) = ([[0; 8]; MOST_NAMES + 2], is_first.select(!zero, zero));
    for (cube, names) in names.iter().enumerate() {
        let new = names.compress(
            is_first.swizzle_dyn(u8x64::load_array(simd, WORD) + 8 * cube as u8).simd_ne(0),
        );
        let known = (is_new & ((1 << (8 * cube)) - 1)).count_ones() as usize;
        new.store_slice(entries[known.min(6 * cube)..][..8].as_flattened_mut());
    }
    let names = Names::of_short(
        std::array::from_fn(|colour| entries[colour]),
        is_new.count_ones() as usize,
    );
    Ok((rest, Case { number, cubes: SmallVec::from_buf_and_len(cubes, count), names }))
}

/// For each of the 32 words, the first that is the same name. Names are compared by a hash of 16
/// bits; `None` for the one case in hundreds in which that misleads. The hash ignores letter case, so
/// a name in two spellings gives `None` too.
#[inline(always)]
fn firsts<S: Simd>(simd: S, names: &[u8x64<S>; MOST_CUBES]) -> Option<u8x64<S>> {
    let keys: [u16x32<S>; MOST_CUBES] = names.map(Bytes::bitcast);
    // Each of these holds two bytes of every name.
    let ((a, b), (c, d)) = (keys[0].deinterleave(keys[1]), keys[2].deinterleave(keys[3]));
    let ((first, third), (second, fourth)) = (a.deinterleave(c), b.deinterleave(d));
    let hashes = (first | LOWER)
        + (second | LOWER) * 0x9e37
        + (third | LOWER) * 0x79b9
        + (fourth | LOWER) * 0x7f4b;
    let (each, mut firsts) = (hashes.to_array(), u16x32::from_fn(simd, |at| at as u16));
    for cube in (0..MOST_CUBES).rev() {
        for at in (8 * cube..8 * cube + 6).rev() {
            firsts = hashes.simd_eq(each[at]).select(u16x32::splat(simd, at as u16), firsts);
        }
    }
    let from: u8x64<S> = (firsts * 0x0202 + u16::from_ne_bytes([0, 1])).bitcast();
    let mut differences = u8x64::splat(simd, 0);
    for part in [first, second, third, fourth] {
        let part: u8x64<S> = part.bitcast();
        differences |= part ^ part.swizzle_dyn(from);
    }
    let firsts = from.unzip_low(from) >> 1;
    (!differences.simd_ne(0).any_true()).then_some(firsts)
}
