//! Instant Insanity: the hardest sets, the spare colours that make a set easy, and smallest obstacles.

use anyhow::{Result, ensure};
use serde_json::Value;

use super::inputs::{Cube, Dice, number_lines};
use super::rig::{Bench, table, time};
use super::timing::Sample;
use crate::tables::rotations;

const CUBES: [usize; 4] = [30, 40, 50, 60];
const DRAWS: usize = 5;

/// Spare colours, as percentages of the cubes.
const SPARE: [usize; 4] = [5, 10, 15, 20];

/// In seconds: for a search that may not end, and for a first obstacle.
const TIME_LIMIT: f64 = 5.0;
const FIRST_OBSTACLE: f64 = 1.0;

/// Each side of the stack that is planted has every colour, and so have the tops and the bottoms.
fn planted(dice: &mut Dice, cubes: usize) -> Vec<Cube> {
    let sides = [(); 6].map(|()| dice.deal(cubes, cubes));
    let rotations = rotations();
    (0..cubes).map(|cube| rotations[dice.roll(24)].map(|face| sides[face][cube])).collect()
}

/// Whether `answer` turns `cubes` by true rotations so that no side repeats a colour.
fn is_stack(cubes: &[Cube], answer: &Value) -> bool {
    let mut shown = std::collections::BTreeSet::new();
    for (cube, pose) in cubes.iter().zip(answer["poses"].as_array().into_iter().flatten()) {
        let Some(rotation) =
            rotations().into_iter().find(|row| pose["rotation"] == Value::from(row.to_vec()))
        else {
            return false;
        };
        shown.extend(rotation.into_iter().zip(cube).filter(|&(side, _)| side != 2 && side != 3));
    }
    shown.len() == 4 * cubes.len()
}

/// The answer with these further `flags`, and the seconds that it took.
fn ask(bench: &Bench, cubes: &[Cube], flags: &str) -> Result<(Value, f64)> {
    let lines = number_lines(&cubes.iter().map(|cube| cube.to_vec()).collect::<Vec<_>>());
    let arguments = format!("tower --faces FRUDLB --json --threads 1 {flags}");
    let run = bench.once(arguments.trim_end(), &Sample::new(&lines)?)?;
    Ok((serde_json::from_str(&run.output)?, run.cpu))
}

/// The median and the slowest of some draws. One that was stopped counts as endless.
fn spread(mut draw: impl FnMut() -> Result<f64>) -> Result<String> {
    let mut times = (0..DRAWS).map(|_| draw()).collect::<Result<Vec<f64>>>()?;
    times.sort_by(f64::total_cmp);
    let shown =
        |seconds: f64| if seconds.is_finite() { time(seconds) } else { "stopped".to_owned() };
    Ok(format!("{}, {}", shown(times[DRAWS / 2]), shown(times[DRAWS - 1])))
}

fn hardest(bench: &Bench, dice: &mut Dice) -> Result<()> {
    table(
        "tower: the median and the slowest of five sets",
        &["cubes", "random", "with a planted stack"],
    );
    for count in CUBES {
        let random = spread(|| {
            let cubes = dice.balanced_cubes(count, count);
            let (answer, seconds) = ask(bench, &cubes, "")?;
            ensure!(is_stack(&cubes, &answer) || answer["status"] == "none", "a wrong stack");
            Ok(seconds)
        })?;
        let with_stack = spread(|| {
            let cubes = planted(dice, count);
            let (answer, seconds) = ask(bench, &cubes, "")?;
            ensure!(is_stack(&cubes, &answer), "a planted stack was missed");
            Ok(seconds)
        })?;
        println!("| {count} | {random} | {with_stack} |");
    }
    Ok(())
}

fn spare_colours(bench: &Bench, dice: &mut Dice) -> Result<()> {
    let heads = SPARE.map(|percent| format!("{percent}% more colours"));
    let mut columns = vec!["cubes"];
    columns.extend(heads.iter().map(String::as_str));
    table("tower: spare colours", &columns);
    for count in [60, 100, 250] {
        let cell = |percent: usize| {
            spread(|| {
                let cubes = dice.balanced_cubes(count, count + count * percent / 100);
                let (answer, seconds) = ask(bench, &cubes, &format!("--time-limit {TIME_LIMIT}"))?;
                ensure!(is_stack(&cubes, &answer) || answer["status"] != "solved", "a wrong stack");
                Ok(if answer["status"] == "unknown" { f64::INFINITY } else { seconds })
            })
        };
        let cells = SPARE.map(cell).into_iter().collect::<Result<Vec<String>>>()?;
        println!("| {count} | {} |", cells.join(" | "));
    }
    Ok(())
}

/// Fails unless the obstacle that is found within [`FIRST_OBSTACLE`] can spare none of its cubes.
fn check_first_obstacle(bench: &Bench, cubes: &[Cube]) -> Result<()> {
    let (answer, _) = ask(bench, cubes, &format!("--obstacle --time-limit {FIRST_OBSTACLE}"))?;
    if answer["status"] == "solved" {
        return Ok(());
    }
    let numbers: Vec<usize> = serde_json::from_value(answer["obstacle"].clone())?;
    let part: Vec<Cube> = numbers.iter().map(|number| cubes[number - 1]).collect();
    ensure!(ask(bench, &part, "")?.0["status"] == "none", "an obstacle stacks");
    for dropped in 0..part.len() {
        let rest = [&part[..dropped], &part[dropped + 1..]].concat();
        ensure!(is_stack(&rest, &ask(bench, &rest, "")?.0), "an obstacle can spare a cube");
    }
    Ok(())
}

fn obstacles(bench: &Bench, dice: &mut Dice) -> Result<()> {
    let columns = ["cubes and colours", "each colour on six faces", "colours at random"];
    table("tower: proving the smallest obstacle", &columns);
    for count in [16, 20, 24, 30] {
        let cell = |draw: fn(&mut Dice, usize, usize) -> Vec<Cube>| {
            spread(|| {
                let cubes = draw(dice, count, count);
                check_first_obstacle(bench, &cubes)?;
                let flags = format!("--obstacle --time-limit {TIME_LIMIT}");
                let (answer, seconds) = ask(bench, &cubes, &flags)?;
                Ok(if answer["optimal"] == true { seconds } else { f64::INFINITY })
            })
        };
        let [balanced, uniform] = [Dice::balanced_cubes, Dice::uniform_cubes].map(cell);
        println!("| {count} | {} | {} |", balanced?, uniform?);
    }
    Ok(())
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    let dice = &mut Dice::new(bench.seed);
    hardest(bench, dice)?;
    spare_colours(bench, dice)?;
    obstacles(bench, dice)
}
