//! The two judge formats, beside another solver.

use anyhow::{Result, ensure};

use super::inputs::{Dice, cubes_file, number_lines, real_name};
use super::rig::{Bench, Workload, table, time};
use super::timing::Sample;

fn input(workload: Workload, cases: usize, dice: &mut Dice) -> String {
    if workload == Workload::Hexagon {
        return format!(
            "{cases}\n{}",
            number_lines(&(0..cases).map(|case| dice.hexagons(case % 2 == 0)).collect::<Vec<_>>())
        );
    }
    let case = |_| {
        let colours = 2 + dice.roll(23);
        let first = dice.roll(24);
        dice.uniform_cubes(4, colours)
            .into_iter()
            .map(|cube| cube.map(|colour| (first + colour) % 24))
            .collect()
    };
    cubes_file(&(0..cases).map(case).collect::<Vec<_>>(), real_name)
}

pub(super) fn run(bench: &Bench, workload: Workload) -> Result<()> {
    let name = workload.name();
    let dice = &mut Dice::new(bench.seed);
    let cases = if workload == Workload::Hexagon { 200_000 } else { 10_000 };
    let sample = Sample::new(&input(workload, cases, dice))?;
    let ours = bench.ours(&format!("{name} --threads 1"), &sample)?;
    let theirs = bench.theirs(workload, &sample)?;
    ensure!(
        ours.output == theirs.output,
        "{name}: the answers differ from the {}'s",
        bench.rival()
    );

    let large = Sample::new(&input(workload, 10 * cases, dice))?;
    let one = bench.ours(&format!("{name} --threads 1"), &large)?;
    let all = bench.ours(&name, &large)?;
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
    let speed = [ours.cpu, theirs.cpu, one.wall, all.wall].map(time);
    let ratio = theirs.cpu / ours.cpu;
    println!(
        "| {cases} | {} | {} | {ratio:.0} | {} | {} | {:.0} MB |",
        speed[0], speed[1], speed[2], speed[3], all.megabytes
    );
    Ok(())
}
