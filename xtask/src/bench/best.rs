//! The score of `--best` as time goes on, on framed boards that nobody solves.

use anyhow::{Result, ensure};
use serde_json::Value;

use super::inputs::{Dice, number_lines};
use super::rig::{Bench, table};
use super::timing::Sample;

/// The side, and the inner labels.
const BOARDS: [(usize, usize); 3] = [(10, 10), (12, 12), (16, 17)];
const SECONDS: [u32; 3] = [1, 10, 60];

pub(super) fn run(bench: &Bench) -> Result<()> {
    let dice = &mut Dice::new(bench.seed);
    table("best: seams that agree", &["board", "seams", "1 s", "10 s", "60 s", "memory"]);
    for (side, labels) in BOARDS {
        let sample = Sample::new(&format!(
            "{side} {side}\n{}",
            number_lines(&dice.framed_board(side, side, labels))
        ))?;
        let (seams, mut scores, mut megabytes) = (2 * side * (side - 1), Vec::new(), 0.0);
        for seconds in SECONDS {
            let run = bench.once(
                &format!("tiles --best --json --threads 1 --time-limit {seconds}"),
                &sample,
            )?;
            let answer: Value = serde_json::from_str(&run.output)?;
            ensure!(answer["seams"] == seams, "{side}x{side}: the seams are miscounted");
            scores.push(answer["matched"].to_string());
            megabytes = run.megabytes.max(megabytes);
        }
        println!(
            "| {side}x{side}, 3 + {labels} labels | {seams} | {} | {megabytes:.0} MB |",
            scores.join(" | ")
        );
    }
    Ok(())
}
