//! The order in which a file lists the faces of a cube, where that is not the judge's.

use std::str::FromStr;

use rotamatch_core::cubes::Cube;

use crate::diagnostic::{Diagnostic, Place};
use crate::words::{FACE_NAMES, listed};

/// The words for each face, in the judge's order. The initials are those of Rubik's Cube.
const NAMES: [&[&str]; 6] = [
    &["f", "front"],
    &["r", "right"],
    &["u", "top", "up", "upper"],
    &["d", "bottom", "down", "lower"],
    &["l", "left"],
    &["b", "back", "rear", "behind"],
];

/// Words that may stand between the faces of a list.
const FILLERS: [&str; 6] = ["and", "then", "the", "face", "colour", "color"];

/// For each of the judge's faces, where it comes on a line. It parses from a list of their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaceOrder(pub(crate) [usize; 6]);

impl FromStr for FaceOrder {
    type Err = &'static str;

    fn from_str(list: &str) -> Result<Self, Self::Err> {
        // Initials may stand together, as in `FRBLUD`.
        let initials = String::from_iter(list.chars().flat_map(|initial| [initial, ' ']));
        let order = Self::in_title(if list.len() == 6 { &initials } else { list }).flatten();
        order.ok_or("the six faces, each once, such as front,right,back,left,top,bottom")
    }
}

impl FaceOrder {
    /// Sets `known` and returns true if `line`, which stands at `place`, gives the order of faces.
    pub(crate) fn obey(
        known: &mut Option<Self>,
        line: &str,
        place: impl Fn() -> Place,
    ) -> Result<bool, Diagnostic> {
        let Some(order) = Self::in_title(line) else { return Ok(false) };
        let order = order.ok_or_else(|| {
            place()
                .fault("this line names faces, but gives no clear order")
                .expected(format!("{}, each once and in a row", listed(FACE_NAMES)))
        })?;
        match known.replace(order) {
            Some(earlier) if earlier != order => {
                Err(place().fault("another order of faces was given before this one"))
            }
            _ => Ok(true),
        }
    }

    /// `None` if `line` is not about the order of faces, and `Some(None)` if it seems to be but
    /// is unclear. A comment may say anything, so only a plain list counts there.
    pub(crate) fn in_title(line: &str) -> Option<Option<Self>> {
        let line = line.to_lowercase();
        let words = line.split(|c: char| !c.is_alphabetic());
        let faces: Vec<Option<usize>> = words
            .filter(|word| !word.is_empty() && !FILLERS.contains(word))
            .map(|word| NAMES.iter().position(|names| names.contains(&word)))
            .collect();
        let place =
            |face: usize, faces: &[Option<usize>]| faces.iter().position(|&at| at == Some(face));
        let mut orders =
            faces.split(Option::is_none).filter(|run| run.len() == 6).filter_map(|run| {
                let places: Vec<usize> = (0..6).filter_map(|face| place(face, run)).collect();
                places.try_into().ok().map(Self)
            });
        // "Front and back, left and right, top and bottom" is prose about opposites.
        let is_prose = line.matches(" and ").count() > 1;
        let order = orders.next().filter(|_| !is_prose && orders.next().is_none());
        let named = (0..6).filter(|&face| place(face, &faces).is_some()).count();
        (order.is_some() || named >= 5 && !line.trim_start().starts_with('#')).then_some(order)
    }

    /// The `listed` cube in the judge's order.
    pub(crate) fn arranged(self, listed: &Cube) -> Cube {
        self.0.map(|at| listed[at])
    }
}
