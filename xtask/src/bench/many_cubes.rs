//! Single cases of many cubes: the grid of sizes, and the inputs that scale linearly.

use anyhow::{Context, Result, ensure};

use super::inputs::{Cube, Dice, colour_name, cubes_file};
use super::rig::{Bench, table, time};
use super::timing::{Measured, Sample};
use crate::tables::rotations;

const TIME_LIMIT: u32 = 20;

type Draw = fn(&mut Dice, usize, usize) -> Vec<Cube>;

pub(super) fn run(bench: &Bench) -> Result<()> {
    let dice = &mut Dice::new(bench.seed);
    table("many cubes: one case, by colours", &["cubes", "6", "12", "24", "48", "100", "1000"]);
    let rows: [(usize, &str, Draw); 5] = [
        (50, "", Dice::uniform_cubes),
        (200, "", Dice::uniform_cubes),
        (1000, "", Dice::uniform_cubes),
        (10_000, "", Dice::uniform_cubes),
        (1000, ", balanced", Dice::balanced_cubes),
    ];
    for (count, note, draw) in rows {
        let cell = |colours| {
            Ok(solve(bench, &draw(dice, count, colours))?
                .map_or(format!("over {TIME_LIMIT} s"), |run| time(run.cpu)))
        };
        let cells: Vec<String> =
            [6, 12, 24, 48, 100, 1000].map(cell).into_iter().collect::<Result<_>>()?;
        println!("| {count}{note} | {} |", cells.join(" | "));
    }

    table("many cubes: one case, by cubes", &["input", "10000", "100000", "1000000"]);
    let rows: [(&str, usize, Draw); 3] = [
        ("3 colours", 3, Dice::uniform_cubes),
        ("6 colours", 6, Dice::uniform_cubes),
        ("noisy copies, 1000 colours", 1000, Dice::noisy_cubes),
    ];
    for (name, colours, draw) in rows {
        let cell = |count| {
            let run = solve(bench, &draw(dice, count, colours))?
                .context("an easy case was not solved")?;
            Ok(format!("{}, {:.0} MB", time(run.cpu), run.megabytes))
        };
        let cells: Vec<String> =
            [10_000, 100_000, 1_000_000].map(cell).into_iter().collect::<Result<_>>()?;
        println!("| {name} | {} |", cells.join(" | "));
    }
    Ok(())
}

/// `None` if the time ran out. No plain solver can prove these optimal; it is checked that the
/// plan's target costs what the answer says.
fn solve(bench: &Bench, cubes: &[Cube]) -> Result<Option<Measured>> {
    let sample = Sample::new(&cubes_file(&[cubes.to_vec()], colour_name))?;
    let run = bench.ours(&format!("cubes --threads 1 --time-limit {TIME_LIMIT}"), &sample)?;
    let Ok(repaints) = run.output.trim().parse::<usize>() else { return Ok(None) };

    let json = sample.run(&[bench.binary.clone(), "cubes".into(), "--json".into()])?.output;
    let head = json.split_once(r#","cubes":"#).context("the plan lists no cubes")?.0;
    let plan: serde_json::Value = serde_json::from_str(&format!("{head}}}"))?;
    let colour =
        |face: usize| (0..1000).find(|&colour| plan["target"][face] == colour_name(colour));
    let target = [0, 1, 2, 3, 4, 5].map(colour);
    let views: Vec<_> =
        rotations().iter().map(|rotation| rotation.map(|face| target[face])).collect();
    let distance = |cube: &Cube| {
        views.iter().map(|view| (0..6).filter(|&face| view[face] != Some(cube[face])).count()).min()
    };
    ensure!(
        cubes.iter().filter_map(distance).sum::<usize>() == repaints,
        "the target does not cost {repaints} repaints"
    );
    Ok(Some(run))
}
