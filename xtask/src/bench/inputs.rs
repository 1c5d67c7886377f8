//! The benchmark's seeded inputs. They share no code with the product's generators.

use std::fmt::Write;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::tables::rotations;

pub(super) type Cube = [usize; 6];

pub(super) struct Dice(ChaCha8Rng);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub(super) fn roll(&mut self, faces: usize) -> usize {
        (self.0.next_u64() % faces as u64) as usize
    }

    /// `count` numbers below `kinds`, as evenly spread as can be, in a random order.
    pub(super) fn deal(&mut self, count: usize, kinds: usize) -> Vec<usize> {
        let mut cards: Vec<usize> = (0..count).map(|card| card % kinds).collect();
        cards.sort_by_cached_key(|_| self.0.next_u64());
        cards
    }

    pub(super) fn uniform_cubes(&mut self, count: usize, colours: usize) -> Vec<Cube> {
        (0..count).map(|_| [(); 6].map(|()| self.roll(colours))).collect()
    }

    pub(super) fn balanced_cubes(&mut self, count: usize, colours: usize) -> Vec<Cube> {
        self.deal(6 * count, colours).as_chunks().0.to_vec()
    }

    /// Turned copies of one cube, with a fifth of the faces in any of `colours`.
    pub(super) fn noisy_cubes(&mut self, count: usize, colours: usize) -> Vec<Cube> {
        let rotations = rotations();
        (0..count)
            .map(|_| {
                rotations[self.roll(24)]
                    .map(|face| if self.roll(5) == 0 { self.roll(colours) } else { face })
            })
            .collect()
    }

    /// Seven hexagons; if `planted`, they have a solution.
    pub(super) fn hexagons(&mut self, planted: bool) -> Vec<usize> {
        let mut pieces: Vec<Vec<usize>> = (0..7).map(|_| self.deal(6, 6)).collect();
        let spokes = pieces[0].clone();
        let inner =
            |seams: &[usize], place: usize| [seams[place], spokes[place], seams[(place + 5) % 6]];
        if planted {
            let mut draws = std::iter::repeat_with(|| [(); 6].map(|()| self.roll(6)));
            let is_valid = |seams: &[usize; 6]| {
                (0..6).map(|place| inner(seams, place)).all(|[a, b, c]| a != b && b != c && a != c)
            };
            let seams = draws.find(is_valid).unwrap_or_default();
            for (place, piece) in pieces[1..].iter_mut().enumerate() {
                piece.sort_by_key(|value| {
                    inner(&seams, place).iter().position(|other| other == value)
                });
                piece.rotate_left(self.roll(6));
            }
        }
        self.deal(7, 7)
            .into_iter()
            .flat_map(|piece| pieces[piece].clone())
            .map(|value| value + 1)
            .collect()
    }

    /// A solvable bordered board of different, unsymmetric squares, a corner first. Seams between rim
    /// pieces have 3 labels of their own and the others `labels`, as on Eternity II.
    pub(super) fn bordered_board(
        &mut self,
        width: usize,
        height: usize,
        labels: usize,
    ) -> Vec<Vec<usize>> {
        loop {
            let rim_seams = 2 * (width + height) - 4;
            let mut rim = self.deal(rim_seams, 3);
            let mut inside = self.deal(2 * width * height - width - height - rim_seams, labels);
            let mut seam = |on_rim| {
                if on_rim {
                    rim.pop().map(|label| label + 1)
                } else {
                    inside.pop().map(|label| label + 4)
                }
                .unwrap_or(0)
            };
            let mut pieces: Vec<Vec<usize>> = Vec::new();
            for (row, col) in (0..height).flat_map(|row| (0..width).map(move |col| (row, col))) {
                let top = if row == 0 { 0 } else { pieces[pieces.len() - width][2] };
                let left = if col == 0 { 0 } else { pieces[pieces.len() - 1][1] };
                let right = if col + 1 == width { 0 } else { seam(row == 0 || row + 1 == height) };
                let bottom = if row + 1 == height { 0 } else { seam(col == 0 || col + 1 == width) };
                pieces.push(vec![top, right, bottom, left]);
            }
            let mut pieces: Vec<_> = pieces.iter().map(|piece| least_turn(piece)).collect();
            pieces.sort_unstable();
            if pieces.windows(2).all(|pair| pair[0] != pair[1])
                && pieces.iter().all(|piece| piece[..2] != piece[2..])
            {
                return pieces;
            }
        }
    }
}

fn least_turn(piece: &[usize]) -> Vec<usize> {
    (0..piece.len()).map(|turn| [&piece[turn..], &piece[..turn]].concat()).min().unwrap_or_default()
}

/// Every piece that `colours` labels make, each once.
pub(super) fn macmahon(sides: u32, colours: usize) -> Vec<Vec<usize>> {
    let all = (0..colours.pow(sides))
        .map(|code| (0..sides).map(|side| code / colours.pow(side) % colours).collect::<Vec<_>>());
    all.filter(|piece| least_turn(piece) == *piece).collect()
}

pub(super) fn number_lines(rows: &[Vec<usize>]) -> String {
    rows.iter()
        .map(|row| row.iter().map(usize::to_string).collect::<Vec<_>>().join(" ") + "\n")
        .collect()
}

/// Three letters, for up to 17,576 colours.
pub(super) fn colour_name(colour: usize) -> String {
    [676, 26, 1].iter().map(|unit| char::from(b'a' + (colour / unit % 26) as u8)).collect()
}

/// Up to 24 names as a judge's file has them, from 3 letters to the 24 that the statement allows.
pub(super) fn real_name(colour: usize) -> String {
    const NAMES: &str = "red teal ochre violet magenta burgundy turquoise aquamarine ultramarine \
        forest-green midnight-blue cadmium-orange tan rust olive indigo saffron lavender sea-green \
        periwinkle burnt-umber pale-goldenrod light-cornflower-blue deep-greenish-aquamarine";
    NAMES.split(' ').nth(colour).map_or_else(|| colour_name(colour), str::to_owned)
}

pub(super) fn cubes_file(cases: &[Vec<Cube>], name: fn(usize) -> String) -> String {
    let mut text = String::new();
    for cubes in cases {
        let _ = writeln!(text, "{}", cubes.len());
        for cube in cubes.iter() {
            let _ = writeln!(text, "{}", cube.map(name).join(" "));
        }
    }
    text + "0\n"
}
