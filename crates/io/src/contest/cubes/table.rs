//! A program's table of rotations, and how it differs from the true one.

use std::collections::BTreeSet;
use std::fmt;

use rotamatch_core::cubes::Rotation;
use serde::Serialize;

use crate::cubes::in_words;
use crate::words::{FACE_NAMES, counted};

/// For each place, the face that comes to it.
pub(super) type Row = [usize; 6];

const UNTURNED: Row = [0, 1, 2, 3, 4, 5];

/// A report lists so many rows of a kind.
const MOST_LISTED: usize = 6;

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

/// The orders of faces that a program takes for rotations, where they differ from the true ones. A row
/// gives, for each place of the input, the face that comes to it, both counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Table {
    /// The rotations that it lacks.
    pub missing: Vec<[usize; 6]>,
    /// What it takes for rotations, but is none.
    pub extra: Vec<[usize; 6]>,
    /// An order of the input's faces for which its table would be right.
    pub face_order: Option<[&'static str; 6]>,
}

impl Table {
    pub(super) fn of(rows: &[Row]) -> Self {
        let (own, right) =
            (BTreeSet::from_iter(rows.iter().copied()), BTreeSet::from_iter(rotations()));
        let order = other_face_orders()
            .into_iter()
            .find(|&order| BTreeSet::from_iter(rotations_in(order)) == own);
        Self {
            missing: right.difference(&own).copied().collect(),
            extra: own.difference(&right).copied().collect(),
            face_order: order.map(|order| order.map(|face| FACE_NAMES[face])),
        }
    }
}

fn row_in_words(row: Row) -> String {
    let [front, top] = [0, 2].map(|place| FACE_NAMES[row[place]]);
    match Rotation::all().find(|rotation| rotation.apply(&UNTURNED) == row) {
        Some(rotation) => in_words(rotation),
        None if reflections().contains(&row) => {
            format!("a mirror image, with its {front} face in front and its {top} face on top")
        }
        None => match (0..6).find(|&place| row[..place].contains(&row[place])) {
            Some(place) => format!("no turn: it has the {} face twice", FACE_NAMES[row[place]]),
            None => {
                let place = (0..3).find(|&place| row[place] + row[5 - place] != 5).unwrap_or(0);
                let [a, b] = [place, 5 - place].map(|place| FACE_NAMES[row[place]]);
                format!("no turn: it puts the {a} face opposite the {b} face")
            }
        },
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(order) = self.face_order {
            writeln!(
                f,
                "The program turns cubes as if their faces were listed\n  {}",
                order.join(", ")
            )?;
            return writeln!(
                f,
                "or in another order with the same opposite faces. The judge's order is\n  {}",
                FACE_NAMES.join(", ")
            );
        }
        let faces = Vec::from_iter(
            FACE_NAMES.iter().enumerate().map(|(face, name)| format!("{face} {name}")),
        );
        writeln!(
            f,
            "The program's rotations, as rows with new[i] = old[row[i]], for the faces\n  {}",
            faces.join(", ")
        )?;
        for (kind, rows) in [("missing", &self.missing), ("extra", &self.extra)] {
            for &row in rows.iter().take(MOST_LISTED) {
                writeln!(
                    f,
                    "  {kind}: {}  ({})",
                    row.map(|face| face.to_string()).join(" "),
                    row_in_words(row)
                )?;
            }
            if rows.len() > MOST_LISTED {
                writeln!(
                    f,
                    "  {kind}: {}, which `--json` lists",
                    counted(rows.len() - MOST_LISTED, "more row")
                )?;
            }
        }
        Ok(())
    }
}
