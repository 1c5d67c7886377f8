//! The two judge formats, beside another solver.

use anyhow::{Result, ensure};

use super::inputs::{Dice, cubes_file, number_lines, real_name};
use super::rig::{Bench, Workload, table, time};
use super::timing::Sample;

fn input(workload: Workload, cases: usize, dice: &mut Dice) -> String {
    if workload == Workload::Hexagon {
        return format!(
            "{cases}\n{}",
            number_lines(&Vec::from_iter((0..cases).map(|case| dice.hexagons(case % 2 == 0))))
        );
    }
    let case = |_| {
        let (colours, first) = (2 + dice.roll(23), dice.roll(24));
        dice.uniform_cubes(4, colours)
            .into_iter()
            .map(|cube| cube.map(|colour| (first + colour) % 24))
            .collect()
    };
    cubes_file(&Vec::from_iter((0..cases).map(case)), real_name)
}

pub(super) fn run(bench: &Bench, workload: Workload) -> Result<()> {
    let (name, dice) = (workload.name(), &mut Dice::new(bench.seed));
    let cases = if workload == Workload::Hexagon { 200_000 } else { 10_000 };
    let sample = Sample::new(&input(workload, cases, dice))?;
    let (ours, theirs) =
        (bench.ours(&format!("{name} --threads 1"), &sample)?, bench.theirs(workload, &sample)?);
    ensure!(
        ours.output == theirs.output,
        "{name}: the answers differ from the {}'s",
        bench.rival()
    );

    let large = Sample::new(&input(workload, 10 * cases, dice))?;
    let (one, all) =
        (bench.ours(&format!("{name} --threads 1"), &large)?, bench.ours(&name, &large)?);
    ensure!(one.output == all.output, "{name}: the answers depend on the threads");

    table(
        &name,
        &[
            "cases",
            "rotamatch",
            bench.rival(),
            "times faster",
            "10 times the cases: 1 thread",
            "all cores",
            "memory",
        ],
    );
    let (speed, ratio) =
        ([ours.cpu, theirs.cpu, one.wall, all.wall].map(time), theirs.cpu / ours.cpu);
    println!(
        "| {cases} | {} | {} | {ratio:.0} | {} | {} | {:.0} MB |",
        speed[0], speed[1], speed[2], speed[3], all.megabytes
    );
    Ok(())
}
