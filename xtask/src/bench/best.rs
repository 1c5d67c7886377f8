//! The score of `--best` as time goes on, on bordered boards that nobody solves, and what each of its
//! heuristics is worth.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::inputs::{Dice, number_lines};
use super::planted::{BORDERED, Rules, cells, planted};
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
            number_lines(&dice.bordered_board(side, side, labels))
        ))?;
        let seams = 2 * side * (side - 1);
        let mut scores = Vec::new();
        let mut megabytes = 0.0;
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

pub(super) const HEURISTICS: [&str; 5] =
    ["scarce_labels", "hint_look_ahead", "vertex_look_ahead", "relaxed_assignment", "finishing"];

/// Each board is searched with `SEEDS` seeds, for `ABLATION_SECONDS` each.
const SEEDS: usize = 8;
const ABLATION_SECONDS: f64 = 1.5;

/// Squares in a printed frame.
fn in_frame(dice: &mut Dice, side: usize, labels: usize) -> String {
    let [across, down] = [(); 2].map(|()| {
        (0..=side)
            .map(|_| (0..side).map(|_| 1 + dice.roll(labels)).collect::<Vec<_>>())
            .collect::<Vec<_>>()
    });
    let piece = |(row, col): (usize, usize)| {
        vec![across[row][col], down[col + 1][row], across[row + 1][col], down[col][row]]
    };
    let mut pieces: Vec<_> =
        (0..side * side).map(|cell| piece((cell / side, cell % side))).collect();
    pieces.sort_unstable();
    let frame = across[0]
        .iter()
        .chain(&down[side])
        .chain(across[side].iter().rev())
        .chain(down[0].iter().rev());
    format!(
        "board: {side}x{side}\nframe: {}{}",
        number_lines(&[frame.copied().collect()]),
        number_lines(&pieces)
    )
}

pub(super) fn ablation(bench: &Bench) -> Result<()> {
    let heuristics = bench.once("heuristics", &Sample::new("")?)?.output;
    let dice = &mut Dice::new(bench.seed);
    let mut hinted = |shape @ (board, sides, _), labels| {
        let pieces =
            planted(dice, &cells(bench, shape)?, sides, labels, Rules { hints: 5, ..BORDERED });
        Sample::new(&format!("board: {board}\nborder: 0\n{pieces}"))
    };
    let samples = [
        hinted(("16x16", 4, 256), 17)?,
        hinted(("hexagon:8", 6, 169), 7)?,
        Sample::new(&in_frame(dice, 12, 13))?,
    ];
    table(
        "best-ablation: the mean score of --best without each heuristic",
        &[
            "heuristic",
            "what it does",
            "16x16, 5 hints",
            "169 hexagons, 5 hints",
            "12x12, a printed frame",
        ],
    );
    for heuristic in ["none"].into_iter().chain(HEURISTICS) {
        let about = heuristics
            .lines()
            .chain(["none With all"])
            .find_map(|line| line.strip_prefix(heuristic)?.strip_prefix(' '));
        let mean = |sample: &Sample| {
            let score = |seed| {
                let flags = format!(
                    "tiles --best --json --threads 1 --time-limit {ABLATION_SECONDS} --seed {seed} --without {heuristic}"
                );
                serde_json::from_str::<Value>(&bench.once(&flags, sample)?.output)?["matched"]
                    .as_f64()
                    .context("no score")
            };
            Ok(format!("{:.1}", (1..=SEEDS).map(score).sum::<Result<f64>>()? / SEEDS as f64))
        };
        let means: Vec<String> = samples.iter().map(mean).collect::<Result<_>>()?;
        println!(
            "| `{heuristic}` | {} | {} |",
            about.context("no such heuristic")?,
            means.join(" | ")
        );
    }
    Ok(())
}
