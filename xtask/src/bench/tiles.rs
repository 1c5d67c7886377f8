//! Counting bordered boards beside another solver, and MacMahon's sets against their known counts.

use anyhow::{Context, Result, ensure};

use super::inputs::{Dice, macmahon, number_lines};
use super::rig::{Bench, Workload, table, time};
use super::timing::{Measured, Sample};

/// Width, height and inner labels.
const BOARDS: [(usize, usize, usize); 5] = [(6, 6, 5), (7, 5, 5), (7, 6, 6), (8, 5, 5), (7, 7, 7)];

/// The count on one thread and on two, and the number of distinct solutions.
fn count(bench: &Bench, rules: &str, sample: &Sample) -> Result<([Measured; 2], u64)> {
    let run =
        |threads| bench.ours(&format!("tiles --count --json --threads {threads}{rules}"), sample);
    let runs = [run(1)?, run(2)?];
    ensure!(runs[0].output == runs[1].output, "tiles: the count depends on the threads");
    let distinct = serde_json::from_str::<serde_json::Value>(&runs[0].output)?["distinct"].as_u64();
    Ok((runs, distinct.context("tiles printed no count")?))
}

fn costs([one, two]: &[Measured; 2]) -> String {
    format!("{} | {:.2} | {:.0} MB", time(one.cpu), one.wall / two.wall, two.megabytes)
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    let dice = &mut Dice::new(bench.seed);
    table(
        "tiles: counting",
        &[
            "puzzle",
            "distinct",
            "rotamatch",
            "gain from 2 threads",
            "memory",
            bench.rival(),
            "times faster",
        ],
    );
    for (width, height, labels) in BOARDS {
        let sample = Sample::new(&format!(
            "{width} {height}\n{}",
            number_lines(&dice.bordered_board(width, height, labels))
        ))?;
        let (ours, distinct) = count(bench, "", &sample)?;
        let theirs = bench.theirs(Workload::Tiles, &sample)?;
        ensure!(
            theirs.output.trim() == distinct.to_string(),
            "{width}x{height}: the count differs from the {}'s",
            bench.rival()
        );
        let ratio = theirs.cpu / ours[0].cpu;
        println!(
            "| {width}x{height}, 3 + {labels} labels | {distinct} | {} | {} | {ratio:.1} |",
            costs(&ours),
            time(theirs.cpu)
        );
    }
    let sets = [
        ("squares", macmahon(4, 3), "6x4", 4 * 13_328),
        ("triangles", macmahon(3, 4), "hexagon:2", 11_853_792 / 6),
    ];
    for (name, pieces, board, published) in sets {
        let (ours, distinct) = count(
            bench,
            &format!(" --board {board} --border 0"),
            &Sample::new(&number_lines(&pieces))?,
        )?;
        ensure!(distinct == published, "MacMahon's {name}: {distinct} solutions, not {published}");
        println!("| MacMahon's {name} | {distinct} | {} | | |", costs(&ours));
    }
    Ok(())
}
