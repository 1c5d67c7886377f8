//! Who has which colour: colours ranked by frequency, the bound that follows from their counts,
//! and the cubes as bit sets.

use std::cmp::Reverse;

use super::cube::{Colour, Cube};
use super::rotation::Rotation;

/// One bit for each cube of a block.
pub(super) type Bits = [u64; 4];
const BLOCK: usize = 256;

/// For each face, the cubes of a block that have one colour there.
pub(super) type FaceSets = [Bits; 6];

/// Bit sets are kept for the commonest colours, up to this many bytes.
const STORED_BYTES: usize = 160 << 20;

/// With no more colours than this, equal cubes are frequent enough to merge.
const MERGED_COLOURS: usize = 16;

/// The rank of a colour that no target needs.
const UNRANKED: u32 = u32::MAX;

pub(super) struct ColourCounts {
    /// The colour of each rank.
    pub(super) colours: Vec<Colour>,
    /// `copies[rank][j]` cubes have the colour on more than `j` faces.
    copies: Vec<[u32; 6]>,
    /// The six largest of all `copies` after each rank.
    later: Vec<[u32; 6]>,
    /// How many equal cubes each bit of a block stands for.
    pub(super) weights: Vec<u32>,
    /// `stored[rank * blocks + block]`, for the first ranks.
    stored: Vec<FaceSets>,
    /// Sorted `(rank, 6 * bit + face)` for the other ranks.
    listed: Vec<(u32, u32)>,
}

impl ColourCounts {
    pub(super) fn new(cubes: &[Cube]) -> Self {
        Self::with_room(cubes, STORED_BYTES)
    }

    pub(super) fn with_room(cubes: &[Cube], stored_bytes: usize) -> Self {
        assert!(u32::try_from(cubes.len() * 6).is_ok(), "too many cubes");
        let (colours, ranked) = rank(cubes);
        let mut copies = vec![[0; 6]; colours.len()];
        for cube in &ranked {
            for (face, &rank) in cube.iter().enumerate().filter(|&(_, &rank)| rank != UNRANKED) {
                copies[rank as usize][earlier_copies(cube, face)] += 1;
            }
        }
        let mut later = vec![[0; 6]; colours.len()];
        for rank in (1..colours.len()).rev() {
            later[rank - 1] = largest(&copies[rank], &later[rank]);
        }

        let mergeable = colours.len() < MERGED_COLOURS && cubes.len() > 8 * BLOCK;
        let (bits, weights) =
            if mergeable { merge(&ranked) } else { (ranked, vec![1; cubes.len().div_ceil(BLOCK)]) };
        let blocks = weights.len();
        let stored_ranks = colours.len().min(stored_bytes / (blocks * size_of::<FaceSets>()));
        let mut stored = vec![FaceSets::default(); stored_ranks * blocks];
        let mut listed = Vec::new();
        for (spot, &rank) in bits.as_flattened().iter().enumerate() {
            if (rank as usize) < stored_ranks {
                mark(&mut stored[rank as usize * blocks..], spot);
            } else if (rank as usize) < colours.len() {
                listed.push((rank, spot as u32));
            }
        }
        listed.sort_unstable();
        Self { colours, copies, later, weights, stored, listed }
    }

    /// How many cubes could match the colour of `rank` once more than `used` times.
    #[inline]
    pub(super) fn copy(&self, rank: usize, used: usize) -> u32 {
        self.copies[rank][used]
    }

    /// The most matches that `faces` faces in colours after `rank` can have.
    #[inline]
    pub(super) fn later(&self, rank: usize, faces: usize) -> u32 {
        self.later[rank][..faces].iter().sum()
    }

    /// The most that `faces` faces add to the [`copy`](Self::copy) counts of a target that shows
    /// the colour of `rank` `used` times, with that colour and later ones.
    #[inline]
    pub(super) fn bound(&self, rank: usize, used: usize, faces: usize) -> u32 {
        let mut own = used;
        let mut later = 0;
        let mut sum = 0;
        for _ in 0..faces {
            let a = self.copies[rank][own];
            let b = self.later[rank][later];
            sum += a.max(b);
            own += usize::from(a >= b);
            later += usize::from(a < b);
        }
        sum
    }

    /// The six ranks, in order and perhaps repeated, that promise the most matches.
    pub(super) fn favourites(&self) -> [usize; 6] {
        let ranks = 0..self.colours.len().min(6);
        let mut entries: Vec<_> =
            ranks.flat_map(|rank| self.copies[rank].map(|cubes| (Reverse(cubes), rank))).collect();
        entries.sort_unstable();
        let mut ranks = std::array::from_fn(|at| entries[at].1);
        ranks.sort_unstable();
        ranks
    }

    /// Where the colour of `rank` is, block by block. A rare colour is unpacked into `spare`.
    #[inline]
    pub(super) fn showing<'a>(
        &'a self,
        rank: usize,
        spare: &'a mut Vec<FaceSets>,
    ) -> &'a [FaceSets] {
        let blocks = self.weights.len();
        if let Some(stored) = self.stored.get(rank * blocks..(rank + 1) * blocks) {
            return stored;
        }
        spare.clear();
        spare.resize(blocks, FaceSets::default());
        let first = self.listed.partition_point(|entry| (entry.0 as usize) < rank);
        for &(_, spot) in self.listed[first..].iter().take_while(|entry| entry.0 as usize == rank) {
            mark(spare, spot as usize);
        }
        spare
    }
}

fn mark(blocks: &mut [FaceSets], spot: usize) {
    let cube = spot / 6;
    let face = spot % 6;
    blocks[cube / BLOCK][face][cube % BLOCK / 64] |= 1 << (cube % 64);
}

fn earlier_copies(cube: &Cube, face: usize) -> usize {
    cube[..face].iter().filter(|&&other| other == cube[face]).count()
}

fn largest(a: &[u32; 6], b: &[u32; 6]) -> [u32; 6] {
    let mut both = [*a, *b];
    both.as_flattened_mut().sort_unstable_by_key(|&count| Reverse(count));
    both[0]
}

/// The colours that a target may need, commonest first, and the cubes with ranks for colours.
fn rank(cubes: &[Cube]) -> (Vec<Colour>, Vec<Cube>) {
    let faces = cubes.as_flattened();
    // Colours index a table, so far-flung numbers are first replaced by their place in order.
    let sparse = faces.iter().any(|&colour| colour as usize >= faces.len());
    let mut originals = if sparse { faces.to_vec() } else { Vec::new() };
    originals.sort_unstable();
    let dense = |colour| {
        if sparse { originals.partition_point(|&other| other < colour) as u32 } else { colour }
    };
    let mut ranked: Vec<Cube> = cubes.iter().map(|cube| cube.map(dense)).collect();

    let size = ranked.as_flattened().iter().max().map_or(0, |&most| most as usize + 1);
    let mut holders = vec![0u32; size];
    for cube in &ranked {
        for face in 0..6 {
            holders[cube[face] as usize] += u32::from(earlier_copies(cube, face) == 0);
        }
    }
    // A colour on one cube alone wins a column only by a tie, as the first cube's colour does too.
    let needed = |&colour: &u32| holders[colour as usize] > 1 || ranked[0].contains(&colour);
    let mut order: Vec<u32> = (0..size as u32).filter(needed).collect();
    order.sort_by_key(|&colour| Reverse(holders[colour as usize]));

    let mut ranks = vec![UNRANKED; size];
    for (rank, colour) in order.iter_mut().enumerate() {
        ranks[*colour as usize] = rank as u32;
        if sparse {
            *colour = originals[*colour as usize];
        }
    }
    for colour in ranked.as_flattened_mut() {
        *colour = ranks[*colour as usize];
    }
    (order, ranked)
}

/// Replaces equal cubes by one in a block of each power of two that their number holds.
fn merge(cubes: &[Cube]) -> (Vec<Cube>, Vec<u32>) {
    let pack = |cube: &Cube| {
        cube.iter().rev().fold(0, |key, rank| (key << 4) | (rank % MERGED_COLOURS as u32))
    };
    let unpack = |key: u32| std::array::from_fn(|face| key >> (4 * face) & 15);
    let tally = |mut entries: Vec<(u32, u32)>| -> Vec<(u32, u32)> {
        entries.sort_unstable_by_key(|entry| entry.0);
        let runs = entries.chunk_by(|a, b| a.0 == b.0);
        runs.map(|run| (run[0].0, run.iter().map(|entry| entry.1).sum())).collect()
    };
    let mut classes = tally(cubes.iter().map(|cube| (pack(cube), 1)).collect());
    for (key, _) in &mut classes {
        let cube = unpack(*key);
        *key = Rotation::all().map(|turn| pack(&turn.apply(&cube))).fold(*key, u32::min);
    }
    let classes = tally(classes);

    let mut bits = Vec::new();
    let mut weights = Vec::new();
    for weight in (0..u32::BITS).map(|power| 1 << power) {
        bits.extend(
            classes.iter().filter(|class| class.1 & weight != 0).map(|class| unpack(class.0)),
        );
        weights.resize(bits.len().div_ceil(BLOCK), weight);
        bits.resize(weights.len() * BLOCK, [UNRANKED; 6]);
    }
    (bits, weights)
}
