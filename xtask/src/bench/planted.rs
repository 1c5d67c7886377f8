//! Puzzles of any shape and rule that are cut from a solved board.

use std::collections::HashMap;

use anyhow::{Context, Result};
use serde_json::Value;

use super::inputs::Dice;
use super::rig::Bench;
use super::timing::Sample;

#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) name: &'static str,
    pub(super) has_border: bool,
    pub(super) is_signed: bool,
    pub(super) turns: bool,
    pub(super) flips: bool,
    /// How many pieces are given in their cells.
    pub(super) hints: usize,
}

impl Rules {
    /// Each rule is drawn apart from the others.
    pub(super) fn mixed(dice: &mut Dice) -> Self {
        Self {
            name: "mixed rules",
            has_border: dice.roll(2) == 0,
            is_signed: dice.roll(2) == 0,
            turns: dice.roll(2) == 0,
            flips: dice.roll(2) == 0,
            hints: 2 * dice.roll(2),
        }
    }

    pub(super) fn flags(self) -> String {
        let border = if self.has_border { "0" } else { "none" };
        let matching = if self.is_signed { "sign" } else { "same" };
        format!(
            "--border {border} --match {matching} --no-turn={} --flip={}",
            !self.turns, self.flips
        )
    }
}

pub(super) const FREE: Rules = Rules {
    name: "free rim",
    has_border: false,
    is_signed: false,
    turns: true,
    flips: false,
    hints: 0,
};
pub(super) const BORDERED: Rules = Rules { name: "bordered", has_border: true, ..FREE };
pub(super) const HINTED: Rules = Rules { name: "2 hints", hints: 2, ..FREE };
pub(super) const RULES: [Rules; 7] = [
    FREE,
    Rules { name: "signed", is_signed: true, ..FREE },
    Rules { name: "flips", flips: true, ..FREE },
    Rules { name: "no turning", turns: false, ..FREE },
    BORDERED,
    HINTED,
    Rules { name: "bordered, 2 hints", hints: 2, ..BORDERED },
];

/// Each cell's row, column, and whether it points up, as rotamatch lays blank pieces.
pub(super) fn cells(
    bench: &Bench,
    (board, sides, count): (&str, usize, usize),
) -> Result<Vec<(i64, i64, bool)>> {
    let blank = Sample::new(&format!("{}\n", "a ".repeat(sides)).repeat(count))?;
    let answer: Value = serde_json::from_str(
        &bench.once(&format!("tiles --json --board {board}"), &blank)?.output,
    )?;
    let cell =
        |laid: &Value| Some((laid["row"].as_i64()?, laid["col"].as_i64()?, laid["points"] == "up"));
    answer["placements"]
        .as_array()
        .and_then(|all| all.iter().map(cell).collect())
        .context("blank pieces were not laid")
}

pub(super) fn planted(
    dice: &mut Dice,
    cells: &[(i64, i64, bool)],
    sides: usize,
    labels: usize,
    rules: Rules,
) -> String {
    let index: HashMap<(i64, i64), usize> =
        cells.iter().enumerate().map(|(at, cell)| ((cell.0, cell.1), at)).collect();
    let mut pieces: Vec<Vec<i64>> = Vec::new();
    for &(row, col, points_up) in cells {
        let offsets: &[(i64, i64)] = match (sides, points_up) {
            (3, true) => &[(1, 0), (0, -1), (0, 1)],
            (3, false) => &[(-1, 0), (0, 1), (0, -1)],
            (4, _) => &[(-1, 0), (0, 1), (1, 0), (0, -1)],
            _ => &[(-2, 0), (-1, 1), (1, 1), (2, 0), (1, -1), (-1, -1)],
        };
        let label = |(side, offset): (usize, &(i64, i64))| match index
            .get(&(row + offset.0, col + offset.1))
        {
            Some(&other) if other < pieces.len() => {
                pieces[other][if sides == 3 { side } else { (side + sides / 2) % sides }]
                    * if rules.is_signed { -1 } else { 1 }
            }
            None if rules.has_border => 0,
            _ if rules.is_signed => {
                (1 + dice.roll(labels.div_ceil(2)) as i64) * [1, -1][dice.roll(2)]
            }
            _ => 1 + dice.roll(labels) as i64,
        };
        let piece = offsets.iter().enumerate().map(label).collect();
        pieces.push(piece);
    }
    let mut lines = String::new();
    let mut pieces: Vec<_> = pieces.into_iter().zip(cells).collect();
    for number in 0..cells.len() {
        let (mut piece, (row, col, _)) = pieces.swap_remove(dice.roll(pieces.len()));
        if number < rules.hints {
            lines += &format!("hint: {number} {row} {col}\n");
        }
        piece.rotate_left(if rules.turns { dice.roll(sides) } else { 0 });
        lines += &(piece.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n");
    }
    lines
}
