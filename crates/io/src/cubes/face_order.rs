//! The order in which a file lists the faces of a cube.

use std::fmt;
use std::str::FromStr;

use rotamatch_core::cubes::Cube;

use crate::diagnostic::{Cure, Diagnostic};
use crate::lists::prose::SideNames;
use crate::words::{FACE_NAMES, parts_of};

pub(crate) const FACES: SideNames = SideNames { places, side: spelled_out, go_round: false };

/// The words for each face, in the judge's order.
const WORDS: [&[&str]; 6] = [
    &["front"],
    &["right"],
    &["top", "up", "upper"],
    &["bottom", "down", "lower"],
    &["left"],
    &["back", "rear", "behind"],
];

/// The initials are those of Rubik's Cube.
const INITIALS: [&str; 6] = ["f", "r", "u", "d", "l", "b"];

/// Words that only say that a name is that of a face.
const NOUNS: [&str; 4] = ["face", "side", "colour", "color"];

/// The one word of `name` that is no noun.
fn main_word(name: &str) -> Option<String> {
    let mut words = parts_of(name).into_iter().filter(|word| !NOUNS.contains(&word.as_str()));
    words.next().filter(|_| words.next().is_none())
}

fn spelled_out(name: &str) -> Option<usize> {
    let word = main_word(name)?;
    WORDS.iter().position(|words| words.contains(&word.as_str()))
}

/// For each of the judge's faces, its place among `names`, if those name each face once.
fn places(names: &[&str]) -> Option<Vec<usize>> {
    let by_initial = |name: &str| {
        let word = main_word(name)?;
        INITIALS.iter().position(|&initial| initial == word)
    };
    let faces: Vec<Option<usize>> =
        names.iter().map(|name| spelled_out(name).or_else(|| by_initial(name))).collect();
    if faces.iter().flatten().count() != 6 {
        return None;
    }
    (0..6).map(|face| faces.iter().position(|&named| named == Some(face))).collect()
}

/// The order in which a line lists the six faces. It parses from a list of their names, and prints as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaceOrder(pub(crate) [usize; 6]);

impl FaceOrder {
    /// The judge's order: front, right, top, bottom, left, back.
    pub const JUDGE: Self = Self([0, 1, 2, 3, 4, 5]);

    /// The usual orders: the judge's, round the cube and then its ends, and opposite pairs.
    pub const USUAL: [Self; 3] = [Self::JUDGE, Self([0, 1, 4, 5, 3, 2]), Self([0, 3, 4, 5, 2, 1])];

    /// What a list of the faces should have been.
    pub(crate) const EXPECTED: &str =
        "the six faces, each once, such as front,right,back,left,top,bottom";

    /// For each of the judge's faces, its place on a line.
    pub fn places(self) -> [usize; 6] {
        self.0
    }

    pub(crate) fn with_places(places: &[usize]) -> Option<Self> {
        places.try_into().ok().map(Self)
    }

    /// The `listed` cube in the judge's order.
    pub(crate) fn arranged(self, listed: &Cube) -> Cube {
        self.0.map(|at| listed[at])
    }

    /// Adds a `faces` line for each of `orders` to `fault`, as the choices that would cure it.
    pub(crate) fn offer(fault: Diagnostic, orders: &[Self]) -> Diagnostic {
        orders.iter().fold(fault, |fault, order| fault.cure(Cure::Rule("faces", order.to_string())))
    }
}

impl FromStr for FaceOrder {
    type Err = &'static str;

    fn from_str(list: &str) -> Result<Self, Self::Err> {
        // As the value of a rule, the list can only be an order, however it is divided.
        let list = list.replace(|c: char| !c.is_alphanumeric(), " ");
        let words: Vec<&str> = list
            .split_whitespace()
            .filter(|word| {
                main_word(word).is_some_and(|word| !["and", "then", "the"].contains(&word.as_str()))
            })
            .collect();
        let places = FACES.order_of_list(&words.join(" "), 6).ok_or(Self::EXPECTED)?;
        Self::with_places(&places).ok_or(Self::EXPECTED)
    }
}

impl fmt::Display for FaceOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = [""; 6];
        for (name, place) in FACE_NAMES.into_iter().zip(self.0) {
            names[place] = name;
        }
        f.write_str(&names.join(","))
    }
}
