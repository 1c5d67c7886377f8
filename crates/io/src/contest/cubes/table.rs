//! A program's table of rotations, and how it differs from the true one.
//!
//! From outside, a table shows only as the ways in which the program lays one cube against another. Which
//! of its rows gives which way depends on the pose of the first cube, and on the direction in which rows
//! are read. So the report names no row of the program's. It gives inputs, and the whole true table, which
//! is the same set of rows under every such convention.

use std::collections::BTreeSet;
use std::fmt;

use rotamatch_core::cubes::Rotation;
use serde::Serialize;

use super::data::Data;
use super::kinds::named;
use crate::words::{FACE_NAMES, counted, letters};

/// For each place, the face that comes to it.
pub(super) type Row = [usize; 6];

/// Which cube a program leaves as it is, while it turns the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Staying {
    First,
    Last,
}

const UNTURNED: Row = [0, 1, 2, 3, 4, 5];

/// Quarter turns about two axes, from which every rotation can be made.
const QUARTER_TURNS: [Row; 2] = [[1, 5, 2, 3, 0, 4], [2, 1, 5, 0, 4, 3]];

/// A report lists at most this many inputs of a kind.
const MOST_LISTED: usize = 4;

pub(super) fn rotations() -> Vec<Row> {
    Rotation::all().map(|rotation| rotation.apply(&UNTURNED)).collect()
}

/// The rotations of the mirror image.
pub(super) fn reflections() -> Vec<Row> {
    Rotation::all().map(|rotation| rotation.apply(&[5, 1, 2, 3, 4, 0])).collect()
}

/// All 720 orders of the faces.
pub(super) fn orders() -> Vec<Row> {
    let digits = |code: usize| UNTURNED.map(|place| code / 6_usize.pow(5 - place as u32) % 6);
    (0..6_usize.pow(6))
        .map(digits)
        .filter(|row| UNTURNED.iter().all(|face| row.contains(face)))
        .collect()
}

pub(super) fn inverse(row: Row) -> Row {
    UNTURNED.map(|face| row.iter().take_while(|&&other| other != face).count())
}

/// The rotations of a cube whose input lists these faces.
pub(super) fn rotations_in(order: Row) -> Vec<Row> {
    let places = inverse(order);
    rotations().into_iter().map(|row| order.map(|face| places[row[face]])).collect()
}

/// An order for each way to pair the places into opposite faces, but for the judge's. The rotations
/// depend on nothing else.
pub(super) fn other_face_orders() -> Vec<Row> {
    let is_least = |order: &Row| {
        let place = inverse(*order);
        (0..3).all(|face| place[face] < place[5 - face])
            && place[0] < place[1]
            && place[1] < place[2]
    };
    orders().into_iter().filter(|&order| is_least(&order) && order != UNTURNED).collect()
}

/// Two cubes that need no paint if the program lays the one that it turns by `row`.
pub(super) fn pair(row: Row, staying: Staying) -> Data {
    let mut cubes = [row, UNTURNED].map(|cube| cube.map(|face| face as u32));
    if staying == Staying::Last {
        cubes.reverse();
    }
    named(&cubes, letters)
}

/// Where the ways in which a program lays one cube against another differ from the rotations. A row
/// gives, for each place of the cube that stays, the face of the other that comes to it, both counted
/// from 0. These need not be the rows in the program's source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Table {
    /// The rotations that it lacks.
    pub missing: Vec<[usize; 6]>,
    /// What it takes for rotations, but is none.
    pub extra: Vec<[usize; 6]>,
    /// An order of the input's faces for which its table would be right.
    pub face_order: Option<[&'static str; 6]>,
    /// Whether one wrong row accounts for it all, if the cube that stays is laid by that.
    #[serde(skip)]
    pub(super) blames_first_row: bool,
    #[serde(skip)]
    staying: Staying,
}

impl Table {
    pub(super) fn of(rows: &[Row], staying: Staying) -> Self {
        let own: BTreeSet<Row> = rows.iter().copied().collect();
        let right: BTreeSet<Row> = rotations().into_iter().collect();
        let order = other_face_orders()
            .into_iter()
            .find(|&order| BTreeSet::from_iter(rotations_in(order)) == own);
        let missing: Vec<Row> = right.difference(&own).copied().collect();
        let extra: Vec<Row> = own.difference(&right).copied().collect();
        // Against such a cube only its own row is a rotation, but the others still differ by rotations.
        let differ_by_a_rotation = |row: &Row| {
            let relative = inverse(extra[0]).map(|place| row.get(place).copied().unwrap_or(place));
            right.contains(&relative)
        };
        let blames_first_row = own.contains(&UNTURNED)
            && missing.len() == 23
            && extra.len() >= 23
            && extra.iter().all(differ_by_a_rotation);
        Self {
            missing,
            extra,
            face_order: order.map(|order| order.map(|face| FACE_NAMES[face])),
            blames_first_row,
            staying,
        }
    }

    fn write_inputs(&self, f: &mut fmt::Formatter<'_>, rows: &[Row]) -> fmt::Result {
        for &row in rows.iter().take(MOST_LISTED) {
            let cubes = pair(row, self.staying);
            writeln!(f, "  2  {}  {}", cubes[0].join(" "), cubes[1].join(" "))?;
        }
        if rows.len() > MOST_LISTED {
            writeln!(f, "  and {} more, whose rows `--json` lists", rows.len() - MOST_LISTED)?;
        }
        Ok(())
    }
}

fn braced(row: &Row) -> String {
    format!("{{{}}}", row.map(|face| face.to_string()).join(","))
}

fn write_cure(f: &mut fmt::Formatter<'_>) -> fmt::Result {
    writeln!(
        f,
        "Number the faces 0 to 5 as the input lists them. Sorted, the table must then\n\
         have just these rows, whichever way round they are read, and whichever of them\n\
         lays the first cube:"
    )?;
    let mut rows = rotations();
    rows.sort_unstable();
    for line in rows.chunks(4) {
        let shown: Vec<String> = line.iter().map(braced).collect();
        writeln!(f, "  {},", shown.join(", "))?;
    }
    let [first, second] = QUARTER_TURNS.each_ref().map(braced);
    writeln!(
        f,
        "Or build it: start from {}, and apply {first} and\n{second} to every row until no new one comes.",
        braced(&UNTURNED)
    )
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(order) = self.face_order {
            writeln!(f, "The program turns cubes as if their faces were listed")?;
            writeln!(f, "  {}", order.join(", "))?;
            writeln!(f, "or in another order with the same opposite faces. The judge's order is")?;
            writeln!(f, "  {}", FACE_NAMES.join(", "))?;
        }
        if !self.missing.is_empty() {
            writeln!(
                f,
                "The program misses {} of the 24 ways to turn one cube onto another.",
                self.missing.len()
            )?;
            writeln!(f, "It paints such a case, though the answer is 0:")?;
            self.write_inputs(f, &self.missing)?;
        }
        if !self.extra.is_empty() {
            writeln!(
                f,
                "The program tries {} that no turn gives.",
                counted(self.extra.len(), "pose")
            )?;
            writeln!(f, "It answers 0 for such a case, though that needs paint:")?;
            self.write_inputs(f, &self.extra)?;
        }
        if self.blames_first_row {
            writeln!(f, "One wrong row does all that, if it is the one that lays the first cube.")?;
        }
        writeln!(f)?;
        write_cure(f)
    }
}
