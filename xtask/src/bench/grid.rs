//! Planted puzzles of every shape and rule, to find where an easy one is slow.
//!
//! A puzzle is easy if it has enough labels that few poses fit by chance: for squares, one in five
//! between any two neighbours. It is also easy to solve, but not to count, if they are very few.

use anyhow::{Result, ensure};
use serde_json::Value;

use super::inputs::Dice;
use super::planted::{BORDERED, FREE, HINTED, RULES, Rules, cells, planted};
use super::rig::{Bench, table, time};
use super::timing::Sample;

const TIME_LIMIT: f64 = 3.0;

/// Stalls are rare, so each figure is the slowest of this many puzzles.
const DRAWS: usize = 5;

/// The board, the sides of a piece, the cells, and whether some of those are left out as holes.
const BOARDS: [(&str, usize, usize, bool); 15] = [
    ("8x8", 4, 64, false),
    ("12x12", 4, 144, false),
    ("16x16", 4, 256, false),
    ("32x32", 4, 1024, false),
    ("50x2", 4, 100, false),
    ("40x5", 4, 200, false),
    ("7x7", 4, 49, true),
    ("14x14", 4, 196, true),
    ("hexagon:5", 6, 61, false),
    ("hexagon:12", 6, 397, false),
    ("hexagon:6", 6, 91, true),
    ("triangle:12", 6, 78, false),
    ("hexagon:3", 3, 54, false),
    ("hexagon:8", 3, 384, false),
    ("triangle:12", 3, 144, false),
];

struct Board {
    /// The rule lines that name or draw it.
    lines: String,
    cells: Vec<(i64, i64, bool)>,
    sides: usize,
}

impl Board {
    fn new(
        bench: &Bench,
        (name, sides, count, has_holes): (&str, usize, usize, bool),
    ) -> Result<Self> {
        let mut cells = cells(bench, (name, sides, count))?;
        if !has_holes {
            return Ok(Self { lines: format!("board: {name}\n"), cells, sides });
        }
        cells.retain(|&(row, col, _)| row % 5 != 4 || col % 4 > 1 || col < 2);
        let [rows, cols] =
            cells.iter().fold([0; 2], |[rows, cols], cell| [rows.max(cell.0), cols.max(cell.1)]);
        let mark = |row, col| if cells.contains(&(row, col, false)) { " x" } else { " ." };
        let line =
            |row| format!("row:{}\n", String::from_iter((0..=cols).map(|col| mark(row, col))));
        Ok(Self { lines: (0..=rows).map(line).collect(), cells, sides })
    }

    /// The seconds that a fresh puzzle takes in each of the `modes`, or infinity past the limit.
    fn times<const N: usize>(
        &self,
        bench: &Bench,
        dice: &mut Dice,
        labels: usize,
        rules: Rules,
        modes: [&str; N],
    ) -> Result<[f64; N]> {
        let sample = Sample::new(
            &(self.lines.clone() + &planted(dice, &self.cells, self.sides, labels, rules)),
        )?;
        let mut times = [f64::INFINITY; N];
        for (seconds, mode) in times.iter_mut().zip(modes) {
            let flags = format!(
                "tiles --json --threads 1 --time-limit {TIME_LIMIT} {}{mode}",
                rules.flags()
            );
            let run = bench.once(&flags, &sample)?;
            let answer: Value = serde_json::from_str(&run.output)?;
            ensure!(
                answer["status"] != "none"
                    && (answer["complete"] != true || answer["distinct"] != 0),
                "{flags}: the planted solution was missed"
            );
            if answer["status"] == "solved" || answer["complete"] == true {
                *seconds = run.cpu;
            }
        }
        Ok(times)
    }

    /// `draw` gives the rules and the labels of each puzzle.
    fn slowest<const N: usize>(
        &self,
        bench: &Bench,
        dice: &mut Dice,
        modes: [&str; N],
        draw: impl Fn(&mut Dice) -> (Rules, usize),
    ) -> Result<String> {
        let mut slowest = [0.0; N];
        for _ in 0..DRAWS {
            let (rules, labels) = draw(dice);
            let times = self.times(bench, dice, labels, rules, modes)?;
            slowest = std::array::from_fn(|mode| times[mode].max(slowest[mode]));
        }
        let shown = |seconds: f64| {
            if seconds.is_finite() { time(seconds) } else { format!("over {TIME_LIMIT} s") }
        };
        Ok(slowest.map(shown).join(" / "))
    }
}

const BOTH: [&str; 2] = ["", " --count"];

fn easy(bench: &Bench, dice: &mut Dice) -> Result<()> {
    let further = ["mixed rules", "few labels", "bordered, few labels", "mixed rules, few labels"];
    let columns = [&["board", "sides"][..], &RULES.map(|rules| rules.name), &further].concat();
    table("grid: the slowest of five easy puzzles, solve / count", &columns);
    for shape @ (name, sides, count, has_holes) in BOARDS {
        let board = Board::new(bench, shape)?;
        let with_many_labels = |rules: Rules| {
            let poses =
                count * if rules.turns { sides } else { 1 } * if rules.flips { 2 } else { 1 };
            // A thin board or one of triangles has fewer seams to a cell, and needs more labels.
            let labels = match sides {
                _ if sides == 3 || name.ends_with("x2") => {
                    (3.0 * (poses as f64).powf(2.0 / 3.0)) as usize
                }
                4 => (5 * poses).isqrt(),
                _ => (2 * poses).isqrt(),
            };
            (rules, if rules.has_border { 2 * labels / 3 } else { labels })
        };
        let few = if sides == 6 { 2 } else { 3 };
        let mut row = Vec::new();
        for rules in RULES {
            row.push(board.slowest(bench, dice, BOTH, |_| with_many_labels(rules))?);
        }
        row.push(board.slowest(bench, dice, BOTH, |dice| with_many_labels(Rules::mixed(dice)))?);
        for rules in [FREE, BORDERED] {
            row.push(board.slowest(bench, dice, [""], |_| (rules, few))?);
        }
        row.push(board.slowest(bench, dice, [""], |dice| (Rules::mixed(dice), few))?);
        println!(
            "| {name}{} | {sides} | {} |",
            if has_holes { " with holes" } else { "" },
            row.join(" | ")
        );
    }
    Ok(())
}

/// The numbers of labels on each side of the wall with which squares are still in time.
fn wall(bench: &Bench, dice: &mut Dice) -> Result<()> {
    let columns = ["board", FREE.name, HINTED.name, BORDERED.name, "bordered, solved with up to"];
    table("grid: the fewest labels with which squares are solved and counted in time", &columns);
    for side in [8, 12, 16, 24, 32] {
        let name = format!("{side}x{side}");
        let board = Board::new(bench, (&name, 4, side * side, false))?;
        let mut row = Vec::new();
        for rules in [FREE, HINTED, BORDERED] {
            let mut labels = 5 * side;
            while board
                .times(bench, dice, labels * 15 / 16, rules, BOTH)?
                .iter()
                .all(|time| time.is_finite())
            {
                labels = labels * 15 / 16;
            }
            row.push(labels);
        }
        let mut labels = 1;
        while labels < row[2]
            && board.times(bench, dice, labels + 1, BORDERED, [""])?[0].is_finite()
        {
            labels += 1;
        }
        println!("| {name} | {} | {} | {} | {labels} |", row[0], row[1], row[2]);
    }
    Ok(())
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    let dice = &mut Dice::new(bench.seed);
    easy(bench, dice).and_then(|()| wall(bench, dice))
}
