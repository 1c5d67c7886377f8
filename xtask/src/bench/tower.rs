//! Instant Insanity, on the hardest kind of set: as many colours as cubes, each on six faces.

use anyhow::{Result, ensure};
use serde_json::Value;

use super::inputs::{Cube, Dice, number_lines};
use super::rig::{Bench, table, time};
use super::timing::Sample;
use crate::tables::rotations;

const CUBES: [usize; 4] = [30, 40, 50, 60];
const DRAWS: usize = 5;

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

pub(super) fn run(bench: &Bench) -> Result<()> {
    let dice = &mut Dice::new(bench.seed);
    table(
        "tower: the median and the slowest of five sets",
        &["cubes", "random", "with a planted stack"],
    );
    for count in CUBES {
        let mut cell = |is_planted: bool| {
            let mut times = Vec::new();
            for _ in 0..DRAWS {
                let cubes = if is_planted {
                    planted(dice, count)
                } else {
                    dice.balanced_cubes(count, count)
                };
                let lines =
                    number_lines(&cubes.iter().map(|cube| cube.to_vec()).collect::<Vec<_>>());
                let run =
                    bench.once("tower --faces FRUDLB --json --threads 1", &Sample::new(&lines)?)?;
                let answer: Value = serde_json::from_str(&run.output)?;
                ensure!(
                    is_stack(&cubes, &answer) || !is_planted && answer["status"] == "none",
                    "{count} cubes: a wrong answer"
                );
                times.push(run.cpu);
            }
            times.sort_by(f64::total_cmp);
            Ok(format!("{}, {}", time(times[DRAWS / 2]), time(times[DRAWS - 1])))
        };
        println!("| {count} | {} | {} |", cell(false)?, cell(true)?);
    }
    Ok(())
}
