//! What each heuristic of the tiles search is worth: the same puzzles with it and without it.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::best;
use super::inputs::{Dice, macmahon, number_lines};
use super::planted::{RULES, cells, planted};
use super::rig::{Bench, table};
use super::timing::Sample;

/// In seconds. A run that is stopped counts with the work that it had done by then.
const TIME_LIMIT: f64 = 1.5;

/// Added to both sides of a ratio, so that the start of the process and tiny searches do not count.
const FLOOR_STEPS: f64 = 1e6;
const FLOOR_SECONDS: f64 = 0.005;

/// The board, the sides of a piece, the cells; an index in [`RULES`], the labels, and the question.
type Planted = ((&'static str, usize, usize), usize, usize, &'static str);

/// Each takes from some milliseconds to some tenths of a second.
const PLANTED: [Planted; 45] = [
    (("3x3", 4, 9), 1, 8, "--count"),
    (("4x4", 4, 16), 0, 6, "--count"),
    (("5x4", 4, 20), 2, 12, "--count"),
    (("6x6", 4, 36), 3, 10, "--count"),
    (("6x6", 4, 36), 0, 15, "--count"),
    (("6x6", 4, 36), 4, 7, "--count"),
    (("8x8", 4, 64), 4, 12, "--count"),
    (("12x3", 4, 36), 4, 7, "--count"),
    (("hexagon:3", 6, 19), 0, 9, "--count"),
    (("hexagon:4", 6, 37), 4, 7, "--count"),
    (("hexagon:2", 3, 24), 1, 16, "--count"),
    (("triangle:5", 3, 25), 4, 7, "--count"),
    (("16x16", 4, 256), 4, 34, "--count"),
    (("16x16", 4, 256), 0, 58, "--count"),
    (("6x6", 4, 36), 4, 4, "--count"),
    (("7x5", 4, 35), 4, 4, "--count"),
    (("8x8", 4, 64), 4, 8, "--count"),
    (("24x24", 4, 576), 0, 86, "--count"),
    (("6x6", 4, 36), 4, 7, "--all"),
    (("6x6", 4, 36), 0, 4, ""),
    (("8x8", 4, 64), 4, 4, ""),
    (("12x12", 4, 144), 1, 6, ""),
    (("20x20", 4, 400), 0, 4, ""),
    (("16x16", 4, 256), 0, 7, ""),
    (("24x24", 4, 576), 1, 6, ""),
    (("32x32", 4, 1024), 0, 5, ""),
    (("32x32", 4, 1024), 0, 3, ""),
    (("hexagon:5", 6, 61), 2, 3, ""),
    (("hexagon:4", 3, 96), 0, 6, ""),
    (("7x7", 4, 49), 4, 9, ""),
    (("10x10", 4, 100), 0, 31, ""),
    (("24x24", 4, 576), 1, 100, ""),
    (("12x12", 4, 144), 2, 58, ""),
    (("40x5", 4, 200), 3, 28, ""),
    (("10x10", 4, 100), 4, 16, ""),
    (("20x20", 4, 400), 4, 42, ""),
    (("32x32", 4, 1024), 4, 72, ""),
    (("32x32", 4, 1024), 4, 85, ""),
    (("hexagon:8", 3, 384), 4, 160, ""),
    (("hexagon:8", 6, 169), 0, 28, ""),
    (("hexagon:5", 3, 150), 0, 130, ""),
    (("triangle:16", 3, 256), 4, 120, ""),
    (("24x24", 4, 576), 4, 3, ""),
    (("16x16", 4, 256), 5, 60, ""),
    (("triangle:13", 3, 169), 5, 110, "--count"),
];

/// Each row of [`PLANTED`] is drawn this many times, since a search for one solution depends on luck.
const DRAWS: usize = 2;

struct Task {
    name: String,
    flags: String,
    sample: Sample,
}

struct Cost {
    steps: f64,
    seconds: f64,
    /// The verdict or the count, unless the run was stopped.
    answer: Option<String>,
}

fn tasks(bench: &Bench) -> Result<Vec<Task>> {
    let dice = &mut Dice::new(bench.seed);
    let mut tasks = Vec::new();
    let mut add = |name: String, flags: String, puzzle: &str| {
        Sample::new(puzzle).map(|sample| tasks.push(Task { name, flags, sample }))
    };
    for (shape @ (board, sides, _), rules, labels, question) in PLANTED {
        let cells = cells(bench, shape)?;
        let rules = RULES[rules];
        let verb = question.strip_prefix("--").unwrap_or("solve");
        for _ in 0..DRAWS {
            let name = format!("{verb} {board}, {sides} sides, {}, {labels} labels", rules.name);
            add(
                name,
                format!("--board {board} {} {question}", rules.flags()),
                &planted(dice, &cells, sides, labels, rules),
            )?;
        }
    }
    let bordered = |board: &str| format!("--board {board} --border 0 --match same");
    add(
        "count MacMahon's squares".to_owned(),
        bordered("6x4") + " --count",
        &number_lines(&macmahon(4, 3)),
    )?;
    add(
        "count MacMahon's triangles".to_owned(),
        bordered("hexagon:2") + " --count",
        &number_lines(&macmahon(3, 4)),
    )?;
    for (width, height, labels) in [(6, 6, 5), (7, 6, 6)] {
        let mut pieces = dice.bordered_board(width, height, labels);
        let name = format!("{width}x{height}, 3 + {labels} labels");
        let flags = bordered(&format!("{width}x{height}"));
        add(format!("count {name}"), flags.clone() + " --count", &number_lines(&pieces))?;
        add(format!("list {name}"), flags.clone() + " --all", &number_lines(&pieces))?;
        // The first piece is a corner, which the board's symmetry lets lie at the top left.
        add(
            format!("count {name}, a hint"),
            flags.clone() + " --count",
            &format!("hint: 0 0 0\n{}", number_lines(&pieces)),
        )?;
        pieces[width * height - 1][0] += 1;
        add(format!("solve {name}, a typo"), flags, &number_lines(&pieces))?;
    }
    Ok(tasks)
}

fn cost(bench: &Bench, task: &Task, without: &str) -> Result<Cost> {
    let flags = format!(
        "tiles --json --stats --threads 1 --time-limit {TIME_LIMIT} --without {without} {}",
        task.flags
    );
    let run = bench.once(flags.trim_end(), &task.sample)?;
    let last: Value = serde_json::from_str(run.output.lines().last().context("no answer")?)?;
    let steps =
        ["small_steps", "planning_steps", "search_steps", "restart_steps", "annealing_steps"]
            .map(|key| last["stats"][key].as_f64());
    let is_stopped = last["complete"] == false || last["status"] == "unknown";
    Ok(Cost {
        steps: FLOOR_STEPS + steps.into_iter().sum::<Option<f64>>().context("no statistics")?,
        seconds: FLOOR_SECONDS + run.cpu,
        answer: (!is_stopped).then(|| format!("{} {}", last["status"], last["distinct"])),
    })
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    let tasks = tasks(bench)?;
    table(
        &format!(
            "ablation: the cost without each heuristic, as a multiple of that with all, on {} puzzles",
            tasks.len()
        ),
        &["heuristic", "what it does", "steps", "time", "stopped", "most time", "where"],
    );
    // The first row has every heuristic on both sides, and so shows the noise.
    let heuristics = bench.once("heuristics", &Sample::new("")?)?.output;
    for line in ["none Both runs are alike"].into_iter().chain(heuristics.lines()) {
        let (heuristic, about) = line.split_once(' ').context("a heuristic has no description")?;
        if best::HEURISTICS.contains(&heuristic) {
            continue;
        }
        let mut steps = Vec::new();
        let mut times = Vec::new();
        let mut stopped = 0;
        for task in &tasks {
            // The two runs take turns, so that a slow spell of the machine meets both.
            let [with, without] = [cost(bench, task, "none")?, cost(bench, task, heuristic)?];
            ensure!(
                with.answer.as_ref().zip(without.answer.as_ref()).is_none_or(|(a, b)| a == b),
                "{}: the answer depends on {heuristic}",
                task.name
            );
            steps.push(without.steps / with.steps);
            times.push(without.seconds / with.seconds);
            stopped += i32::from(without.answer.is_none()) - i32::from(with.answer.is_none());
        }
        let (worst, task) =
            times.iter().zip(&tasks).max_by(|a, b| a.0.total_cmp(b.0)).context("no puzzle")?;
        let steps = geometric_mean(&steps);
        let time = geometric_mean(&times);
        println!(
            "| `{heuristic}` | {about} | {steps:.2} | {time:.2} | {stopped:+} | {worst:.1} | {} |",
            task.name
        );
    }
    Ok(())
}
