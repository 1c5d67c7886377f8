//! The textbook solutions, to check answers and to compare with. They trust their input.

use std::collections::HashMap;
use std::fmt::Write;

use anyhow::{Result, bail};

use super::inputs::Cube;
use super::rig::Workload;
use crate::tables::{Row, rotations};

pub(crate) fn run(workload: Workload) -> Result<()> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let numbers = || input.split_whitespace().map(str::parse).collect::<Result<Vec<usize>, _>>();
    let output = match workload {
        Workload::Cubes => cubes(&input)?,
        Workload::Hexagon => hexagon(&numbers()?[1..])?,
        Workload::Small => input.lines().map(NineCards::answer).collect::<Result<_>>()?,
        Workload::Tiles => format!("{}\n", RowScan::count(&numbers()?)),
        Workload::ManyCubes
        | Workload::Tower
        | Workload::Grid
        | Workload::Best
        | Workload::Ablation
        | Workload::BestAblation => {
            bail!("this workload has no plain solver")
        }
    };
    print!("{output}");
    Ok(())
}

fn cubes(input: &str) -> Result<String> {
    let mut words = input.split_whitespace();
    let mut output = String::new();
    let rotations = rotations();
    while let count @ 1.. = words.next().unwrap_or("0").parse::<usize>()? {
        let mut colours = HashMap::new();
        let mut colour = |name| {
            let fresh = colours.len();
            *colours.entry(name).or_insert(fresh)
        };
        let cubes: Vec<Cube> = (0..count).map(|_| [(); 6].map(|()| colour(words.next()))).collect();
        writeln!(output, "{}", least_over_poses(&rotations, &mut vec![cubes[0]], &cubes[1..]))?;
    }
    Ok(output)
}

fn least_over_poses(rotations: &[Row], posed: &mut Vec<Cube>, rest: &[Cube]) -> usize {
    let Some((next, rest)) = rest.split_first() else {
        let repaints = |face: usize| {
            let mut votes = [0u8; 24];
            let vote = |cube: &Cube| {
                votes[cube[face]] += 1;
                votes[cube[face]]
            };
            posed.len() - usize::from(posed.iter().map(vote).max().unwrap_or(0))
        };
        return (0..6).map(repaints).sum();
    };
    let cost = |rotation: &Row| {
        posed.push(rotation.map(|face| next[face]));
        let cost = least_over_poses(rotations, posed, rest);
        posed.pop();
        cost
    };
    rotations.iter().map(cost).min().unwrap_or(0)
}

fn hexagon(numbers: &[usize]) -> Result<String> {
    let mut output = String::new();
    for (number, case) in (1..).zip(numbers.chunks(42)) {
        let mut laid = Vec::new();
        write!(output, "Case {number}:")?;
        if complete_ring(case.as_chunks().0, &mut laid) {
            laid.iter().try_for_each(|(piece, _)| write!(output, " {piece}"))?;
        } else {
            output.push_str(" No solution");
        }
        output.push('\n');
    }
    Ok(output)
}

/// `laid` holds each piece with its edges from the top, the centre first.
fn complete_ring(pieces: &[[usize; 6]], laid: &mut Vec<(usize, [usize; 6])>) -> bool {
    let place = laid.len();
    if place == 7 {
        return laid[6].1[1] == laid[1].1[4];
    }
    let (side, value) = if place == 0 { (0, 1) } else { ((place + 2) % 6, laid[0].1[place - 1]) };
    for (piece, edges) in pieces.iter().enumerate() {
        if laid.iter().any(|other| other.0 == piece) {
            continue;
        }
        let shift = edges.iter().take_while(|&&edge| edge != value).count() + 6 - side;
        let turned: [usize; 6] = std::array::from_fn(|side| edges[(side + shift) % 6]);
        if place < 2 || turned[(place + 3) % 6] == laid[place - 1].1[place % 6] {
            laid.push((piece, turned));
            if complete_ring(pieces, laid) {
                return true;
            }
            laid.pop();
        }
    }
    false
}

/// Fills a 3x3 board in reading order, with a bit for each card in each turn. `n` fits `-n`.
struct NineCards {
    /// The labels of each pose from the top, plus 16.
    poses: [[usize; 4]; 36],
    /// By label, the poses that show it on top, and those that show it on the left.
    on_top: [u64; 33],
    on_left: [u64; 33],
}

impl NineCards {
    /// A line with the arrangements of the puzzle on `line`.
    fn answer(line: &str) -> Result<String> {
        let cards: [[isize; 4]; 9] = serde_json::from_str(line)?;
        let mut tables = Self { poses: [[0; 4]; 36], on_top: [0; 33], on_left: [0; 33] };
        for (pose, shown) in tables.poses.iter_mut().enumerate() {
            *shown = [0, 1, 2, 3].map(|side| (16 + cards[pose / 4][(pose + side) % 4]) as usize);
            tables.on_top[shown[0]] |= 1 << pose;
            tables.on_left[shown[3]] |= 1 << pose;
        }
        Ok(format!("{}\n", 4 * tables.fill(0, (1 << 36) - 1, &mut [0; 9])))
    }

    fn fill(&self, cell: usize, unused: u64, laid: &mut [usize; 9]) -> u64 {
        if cell == 9 {
            return 1;
        }
        // The centre is not turned, which leaves one of the four turns of the board.
        let mut fitting = if cell == 4 { unused & 0x1_1111_1111 } else { unused };
        if cell >= 3 {
            fitting &= self.on_top[32 - self.poses[laid[cell - 3]][2]];
        }
        if !cell.is_multiple_of(3) {
            fitting &= self.on_left[32 - self.poses[laid[cell - 1]][1]];
        }
        let mut solutions = 0;
        while fitting != 0 {
            laid[cell] = fitting.trailing_zeros() as usize;
            solutions += self.fill(cell + 1, unused & !(15 << (laid[cell] & !3)), laid);
            fitting &= fitting - 1;
        }
        solutions
    }
}

/// A piece's bit, and its right and bottom labels.
type Candidate = (u64, u8, u8);

/// Fills a bordered board row by row, and looks pieces up by their top and left labels.
struct RowScan {
    width: usize,
    /// By cell, top label and left label.
    fitting: Vec<[[Vec<Candidate>; 16]; 16]>,
}

impl RowScan {
    /// Distinct solutions of `W H` and up to 64 different pieces, of which the first is a corner.
    fn count(numbers: &[usize]) -> u64 {
        let width = numbers[0].min(numbers[1]);
        let height = numbers[0].max(numbers[1]);
        let mut scan = Self { width, fitting: vec![Default::default(); width * height] };
        for (cell, fitting) in scan.fitting.iter_mut().enumerate() {
            for (piece, edges) in numbers[2..].chunks(4).enumerate() {
                // Holding one corner piece to the top removes the turns of the board.
                let is_held = if width == height {
                    (piece == 0) == (cell == 0)
                } else {
                    piece > 0 || cell < width
                };
                for [top, right, bottom, left] in
                    (0..4).map(|turn| [0, 1, 2, 3].map(|side| edges[(side + turn) % 4]))
                {
                    if is_held
                        && (right == 0) == (cell % width == width - 1)
                        && (bottom == 0) == (cell / width == height - 1)
                    {
                        fitting[top][left].push((1 << piece, right as u8, bottom as u8));
                    }
                }
            }
        }
        scan.fill(0, 0, 0, &mut [0; 128])
    }

    fn fill(&self, cell: usize, left: u8, used: u64, tops: &mut [u8; 128]) -> u64 {
        let Some(fitting) = self.fitting.get(cell) else { return 1 };
        if cell == self.width && used & 1 == 0 {
            return 0;
        }
        let mut solutions = 0;
        for &(piece, right, bottom) in &fitting[usize::from(tops[cell])][usize::from(left)] {
            if used & piece == 0 {
                tops[cell + self.width] = bottom;
                solutions += self.fill(cell + 1, right, used | piece, tops);
            }
        }
        solutions
    }
}
