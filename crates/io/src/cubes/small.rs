//! The hottest path: a whole case of up to four cubes, with names of up to 32 bytes.
//!
//! Reading name after name is a chain, as each starts where the last one ended. Here the gaps of the
//! whole case are found first, with a vector for every 64 bytes:
//!
//! ```text
//! bytes   r e d   g o l d   r e d   t e a l   r e d   r e d \n
//! gaps    0 0 0 1 0 0 0 0 1 0 0 0 1 0 0 0 0 1 0 0 0 1 0 0 0 1
//! ```
//!
//! Each name is then loaded into a vector of its own, and gets a short hash. All the hashes fit one
//! vector, in which equal names are found at once. Anything unusual, such as a second blank, is declined
//! and left to the other paths.

use std::sync::Arc;

use fearless_simd::{mask8x64, prelude::*, u8x32, u8x64, u16x32};
use nom::IResult;
use rotamatch_core::cubes::Cube;
use smallvec::SmallVec;

use super::case::Case;
use super::names::Names;
use crate::text::token;

const MOST_CUBES: usize = 4;
const MOST_NAMES: usize = 6 * MOST_CUBES;
const LONGEST_NAME: usize = 32;

/// The bits that make eight letters lower case.
const LOWER: u64 = 0x2020_2020_2020_2020;

/// A name, padded with NULs.
type Padded = [u8; LONGEST_NAME];

/// From `LONGEST_NAME - n` on, this keeps the first `n` bytes.
static KEEP: [u8; 2 * LONGEST_NAME] = {
    let mut keep = [0; 2 * LONGEST_NAME];
    let mut at = 0;
    while at < LONGEST_NAME {
        keep[at] = u8::MAX;
        at += 1;
    }
    keep
};

/// Where each of the first `names` names ends, modulo 256. The first entry stands for the gap before them.
#[inline(always)]
fn gaps<S: Simd>(simd: S, input: &[u8], names: usize) -> Option<[u8; MOST_NAMES + 65]> {
    let mut gaps = [u8::MAX; MOST_NAMES + 65];
    let mut found = 0;
    let mut chunks = input.as_chunks().0.iter();
    let mut places = u8x64::from_fn(simd, |at| at as u8);
    while found < names {
        let bytes = u8x64::load_array_ref(simd, chunks.next()?);
        // Bytes that are not ASCII are negative. A backtick may start a Markdown fence, and a bracket
        // or a stop may be syntax. Setting two bits makes `;` and `[` a `{`, and one makes `]` a `}`.
        let is_syntax = (bytes | 0x60).simd_eq(b'{')
            | (bytes | 0x20).simd_eq(b'}')
            | bytes.simd_eq(b'.')
            | bytes.simd_eq(b'`');
        let stops = bytes.cast_signed().simd_lt(b'-' as i8).to_bitmask() | is_syntax.to_bitmask();
        if stops == 0 {
            return None;
        }
        places
            .compress(mask8x64::from_bitmask(simd, stops))
            .store_slice(&mut gaps[found + 1..][..64]);
        found += stops.count_ones() as usize;
        places += 64;
    }
    Some(gaps)
}

/// It ignores letter case, so a name in two spellings looks like a collision.
#[inline(always)]
fn hash(name: &Padded) -> u16 {
    const FACTORS: [u64; 4] = [
        0x9e37_79b9_7f4a_7c15,
        0xc2b2_ae3d_27d4_eb4f,
        0x1656_67b1_9e37_79f9,
        0xd6e8_feb8_6659_fd93,
    ];
    let words = name.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word) | LOWER);
    (words
        .zip(FACTORS)
        .fold(0, |sum: u64, (word, factor)| sum.wrapping_add(word.wrapping_mul(factor)))
        >> 48) as u16
}

/// A count alone on its line, and that many lines of six names with one blank between each two. `input` is
/// the end of `window`.
#[inline(always)]
pub(super) fn case<'i, S: Simd>(
    simd: S,
    window: &Arc<String>,
    input: &'i [u8],
    number: u64,
) -> IResult<&'i [u8], Case> {
    let [count @ b'1'..=b'4', b'\n', lines @ ..] = input else { return token::declined(input) };
    match cubes(simd, window, lines, usize::from(count - b'0')) {
        Some((cubes, names, length)) => Ok((&lines[length..], Case { number, cubes, names })),
        None => token::declined(input),
    }
}

/// The cubes, their names, and the length of their lines.
#[inline(always)]
fn cubes<S: Simd>(
    simd: S,
    window: &Arc<String>,
    lines: &[u8],
    count: usize,
) -> Option<(SmallVec<[Cube; MOST_CUBES]>, Names, usize)> {
    let faces = 6 * count.min(MOST_CUBES);
    let gaps = gaps(simd, lines, faces)?;
    let offset = window.len() - lines.len();
    let mut start = 0;
    let mut is_plain = true;
    let mut names = [[0; LONGEST_NAME]; 32];
    let mut hashes = [0; 32];
    let mut entries = [[0; 8]; 32];
    for cube in 0..faces / 6 {
        for (at, gap) in (6 * cube..).zip(*b"     \n") {
            let length = usize::from(gaps[at + 1].wrapping_sub(gaps[at]).wrapping_sub(1));
            let bytes: &[u8; LONGEST_NAME + 1] = lines.get(start..)?.first_chunk()?;
            let kept = length.min(LONGEST_NAME);
            is_plain &= (length != 0) & (length == kept) & (bytes[kept] == gap);
            let keep = u8x32::from_slice(simd, &KEEP[LONGEST_NAME - kept..][..LONGEST_NAME]);
            (u8x32::from_slice(simd, &bytes[..LONGEST_NAME]) & keep).store_array(&mut names[at]);
            hashes[at] = hash(&names[at]);
            entries[at] = Names::entry(offset + start, length);
            start += length + 1;
        }
    }
    if !is_plain {
        return None;
    }

    // For each name, the first with its hash.
    let all = u16x32::load_array(simd, hashes);
    let mut firsts = u16x32::splat(simd, 0);
    for at in (0..MOST_NAMES).rev() {
        firsts = all.simd_eq(hashes[at]).select(u16x32::splat(simd, at as u16), firsts);
    }
    // Colours are numbered as they first appear.
    let mut colours = [0; 32];
    let mut known = 0;
    let mut differences = u8x32::splat(simd, 0);
    for (at, first) in firsts.to_array().into_iter().enumerate().take(faces) {
        let first = usize::from(first) % 32;
        differences |=
            u8x32::load_array_ref(simd, &names[at]) ^ u8x32::load_array_ref(simd, &names[first]);
        colours[at] = known as u32;
        entries[known % 32] = entries[at];
        colours[at] = colours[first];
        known += usize::from(first == at);
    }
    // One case in hundreds has two names with one hash.
    if differences.simd_ne(0).any_true() {
        return None;
    }
    let cubes = std::array::from_fn(|cube| colours.as_chunks().0[cube]);
    let names = Names::within(window, *entries.first_chunk()?, known);
    Some((SmallVec::from_buf_and_len(cubes, count), names, start))
}
