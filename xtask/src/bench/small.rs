//! Nine cards by the hundred thousand, a puzzle to a line, beside another solver.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::inputs::Dice;
use super::rig::{Bench, Workload, table, time};
use super::timing::Sample;

const PUZZLES: usize = 100_000;
const FLAGS: &str = "tiles --each --count --json --board 3x3 --match sign --border none";

/// Random cards with 3 to 6 pictures, each in two halves.
fn lines(dice: &mut Dice, puzzles: usize) -> String {
    let line = |_| {
        let pictures = 3 + dice.roll(4);
        let mut label = |()| (1 + dice.roll(pictures) as i64) * [1, -1][dice.roll(2)];
        format!("{:?}\n", [[(); 4]; 9].map(|card| card.map(&mut label)))
    };
    (0..puzzles).map(line).collect()
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    let dice = &mut Dice::new(bench.seed);
    let sample = Sample::new(&lines(dice, PUZZLES))?;
    let ours = bench.ours(&format!("{FLAGS} --threads 1"), &sample)?;
    let theirs = bench.theirs(Workload::Small, &sample)?;
    let mut expected = theirs.output.lines();
    for line in ours.output.lines() {
        let counted = serde_json::from_str::<Value>(line)?["arrangements"].to_string();
        let expected = expected.next().context("too many answers")?;
        ensure!(counted == expected, "small: a count differs from the {}'s", bench.rival());
    }
    ensure!(expected.next().is_none(), "small: too few answers");
    let two = bench.ours(&format!("{FLAGS} --threads 2"), &sample)?;
    let large =
        bench.once(&format!("{FLAGS} --threads 2"), &Sample::new(&lines(dice, 10 * PUZZLES))?)?;
    let columns = [
        "puzzles",
        "rotamatch",
        bench.rival(),
        "times faster",
        "gain from 2 threads",
        "memory",
        "for 10 times the puzzles",
    ];
    table("small: counting nine cards", &columns);
    println!(
        "| {PUZZLES} | {} | {} | {:.1} | {:.2} | {:.0} MB | {:.0} MB |",
        time(ours.cpu),
        time(theirs.cpu),
        theirs.cpu / ours.cpu,
        ours.wall / two.wall,
        two.megabytes,
        large.megabytes
    );
    Ok(())
}
