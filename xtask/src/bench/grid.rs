//! Planted puzzles of every shape and rule, to find where an easy one is slow.
//!
//! A puzzle is easy if its labels are so many that few poses fit by chance: for squares, one in five
//! between any two neighbours.

use anyhow::{Result, ensure};
use serde_json::Value;

use super::inputs::Dice;
use super::planted::{FRAMED, FREE, RULES, Rules, cells, planted};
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
