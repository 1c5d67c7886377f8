//! Planted puzzles of every shape and rule, to find where an easy one is slow.
//!
//! A puzzle is easy if its labels are so many that few poses fit by chance: for squares, one in five
//! between any two neighbours.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::inputs::Dice;
use super::rig::{Bench, table, time};
use super::timing::Sample;

const TIME_LIMIT: u32 = 3;

/// The board, the sides of a piece, and the cells.
const BOARDS: [(&str, usize, usize); 12] = [
    ("8x8", 4, 64),
    ("12x12", 4, 144),
    ("16x16", 4, 256),
    ("32x32", 4, 1024),
    ("50x2", 4, 100),
    ("40x5", 4, 200),
    ("hexagon:5", 6, 61),
    ("hexagon:12", 6, 397),
    ("triangle:12", 6, 78),
    ("hexagon:3", 3, 54),
    ("hexagon:8", 3, 384),
    ("triangle:12", 3, 144),
];

#[derive(Clone, Copy)]
struct Rules {
    name: &'static str,
    flags: &'static str,
    is_framed: bool,
    is_signed: bool,
    turns: bool,
    flips: bool,
}

const FREE: Rules = Rules {
    name: "free rim",
    flags: "--border none --match same",
    is_framed: false,
    is_signed: false,
    turns: true,
    flips: false,
};
const FRAMED: Rules =
    Rules { name: "framed", flags: "--border 0 --match same", is_framed: true, ..FREE };
const RULES: [Rules; 5] = [
    FREE,
    Rules { name: "signed", flags: "--border none --match sign", is_signed: true, ..FREE },
    Rules { name: "flips", flags: "--border none --match same --flip", flips: true, ..FREE },
    Rules {
        name: "no turning",
        flags: "--border none --match same --no-turn",
        turns: false,
        ..FREE
    },
    FRAMED,
];

/// Each cell's row, column, and whether it points up, as rotamatch lays blank pieces.
fn cells(
    bench: &Bench,
    (board, sides, count): (&str, usize, usize),
) -> Result<Vec<(i64, i64, bool)>> {
    let blank = Sample::new(&format!("{}\n", "a ".repeat(sides)).repeat(count))?;
    let answer: Value = serde_json::from_str(
        &bench.once(&format!("tiles --json --board {board}"), &blank)?.output,
    )?;
    let cell =
        |laid: &Value| Some((laid["row"].as_i64()?, laid["col"].as_i64()?, laid["points"] == "up"));
    answer["placements"]
        .as_array()
        .and_then(|all| all.iter().map(cell).collect())
        .context("blank pieces were not laid")
}

fn planted(
    dice: &mut Dice,
    cells: &[(i64, i64, bool)],
    sides: usize,
    labels: usize,
    rules: Rules,
) -> String {
    let index: HashMap<(i64, i64), usize> =
        cells.iter().enumerate().map(|(at, cell)| ((cell.0, cell.1), at)).collect();
    let mut pieces: Vec<Vec<i64>> = Vec::new();
    for &(row, col, points_up) in cells {
        let steps: &[(i64, i64)] = match (sides, points_up) {
            (3, true) => &[(1, 0), (0, -1), (0, 1)],
            (3, false) => &[(-1, 0), (0, 1), (0, -1)],
            (4, _) => &[(-1, 0), (0, 1), (1, 0), (0, -1)],
            _ => &[(-2, 0), (-1, 1), (1, 1), (2, 0), (1, -1), (-1, -1)],
        };
        let label =
            |(side, step): (usize, &(i64, i64))| match index.get(&(row + step.0, col + step.1)) {
                Some(&other) if other < pieces.len() => {
                    pieces[other][if sides == 3 { side } else { (side + sides / 2) % sides }]
                        * if rules.is_signed { -1 } else { 1 }
                }
                None if rules.is_framed => 0,
                _ if rules.is_signed => {
                    (1 + dice.roll(labels.div_ceil(2)) as i64) * [1, -1][dice.roll(2)]
                }
                _ => 1 + dice.roll(labels) as i64,
            };
        let piece = steps.iter().enumerate().map(label).collect();
        pieces.push(piece);
    }
    let mut lines = String::new();
    while !pieces.is_empty() {
        let mut piece = pieces.swap_remove(dice.roll(pieces.len()));
        piece.rotate_left(if rules.turns { dice.roll(sides) } else { 0 });
        lines += &(Vec::from_iter(piece.iter().map(i64::to_string)).join(" ") + "\n");
    }
    lines
}

/// The times to solve and to count.
fn times(bench: &Bench, board: &str, rules: Rules, puzzle: &str) -> Result<String> {
    let sample = Sample::new(puzzle)?;
    let timed = |mode: &str| {
        let flags = format!(
            "tiles --json --threads 1 --time-limit {TIME_LIMIT} --board {board} {}{mode}",
            rules.flags
        );
        let run = bench.once(&flags, &sample)?;
        let answer: Value = serde_json::from_str(&run.output)?;
        ensure!(
            answer["status"] != "none" && (answer["complete"] != true || answer["distinct"] != 0),
            "{flags}: the planted solution was missed"
        );
        Ok(if answer["status"] == "solved" || answer["complete"] == true {
            time(run.cpu)
        } else {
            format!("over {TIME_LIMIT} s")
        })
    };
    Ok(format!("{} / {}", timed("")?, timed(" --count")?))
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    let dice = &mut Dice::new(bench.seed);
    let columns =
        Vec::from_iter(["board", "sides"].into_iter().chain(RULES.map(|rules| rules.name)));
    table("grid: easy puzzles, solve / count (labels)", &columns);
    for shape @ (board, sides, count) in BOARDS {
        let cells = cells(bench, shape)?;
        let cell = |rules: Rules| {
            let poses =
                count * if rules.turns { sides } else { 1 } * if rules.flips { 2 } else { 1 };
            // A thin board or one of triangles has fewer seams to a cell, and needs more labels.
            let is_thin = sides == 3 || board.ends_with("x2");
            let labels = match (is_thin, sides) {
                (true, _) => (3.0 * (poses as f64).powf(2.0 / 3.0)) as usize,
                (_, 4) => (5 * poses).isqrt(),
                _ => (2 * poses).isqrt(),
            };
            let labels = if rules.is_framed { 2 * labels / 3 } else { labels };
            Ok(format!(
                "{} ({labels})",
                times(bench, board, rules, &planted(dice, &cells, sides, labels, rules))?
            ))
        };
        let row: Vec<String> = RULES.map(cell).into_iter().collect::<Result<_>>()?;
        println!("| {board} | {sides} | {} |", row.join(" | "));
    }

    table(
        "grid: the fewest labels with which squares are solved and counted in time",
        &["board", FREE.name, FRAMED.name],
    );
    for side in [8, 12, 16, 24, 32] {
        let board = format!("{side}x{side}");
        let cells = cells(bench, (&board, 4, side * side))?;
        let wall = |rules: Rules| {
            let mut labels = 5 * side;
            while !times(bench, &board, rules, &planted(dice, &cells, 4, labels * 15 / 16, rules))?
                .contains("over")
            {
                labels = labels * 15 / 16;
            }
            Ok(labels.to_string())
        };
        println!(
            "| {board} | {} |",
            [FREE, FRAMED].map(wall).into_iter().collect::<Result<Vec<_>>>()?.join(" | ")
        );
    }
    Ok(())
}
