//! The order in which a file lists the sides of its pieces.

use std::fmt;
use std::str::FromStr;

use super::directions::{DIRECTIONS, SIDES};
use crate::text::token;

/// The order in which pieces list their sides: `clockwise`, `anticlockwise`, or for squares one such
/// as `top,bottom,left,right`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SideOrder([usize; 4]);

impl SideOrder {
    pub(in crate::tiles) const CLOCKWISE: Self = Self([0, 1, 2, 3]);
    pub(in crate::tiles) const ANTICLOCKWISE: Self = Self([0, 3, 2, 1]);

    /// One usual order for each way to pair a square's sides as opposites. Any other order gives one
    /// of these puzzles, turned or in a mirror.
    pub(in crate::tiles) const USUAL: [Self; 3] =
        [Self::CLOCKWISE, Self([0, 3, 1, 2]), Self([0, 2, 3, 1])];

    /// The order whose [`places`](Self::places) these are, if it has a name.
    pub(in crate::tiles) fn with_places(places: &[usize]) -> Option<Self> {
        let is_it = |order: &Self| order.places(places.len()).as_deref() == Some(places);
        places
            .try_into()
            .ok()
            .map(Self)
            .or([Self::CLOCKWISE, Self::ANTICLOCKWISE].into_iter().find(is_it))
    }

    /// Where each of a piece's `sides` is listed, clockwise from the top. `None` if this order is one
    /// for squares only.
    pub(in crate::tiles) fn places(self, sides: usize) -> Option<Vec<usize>> {
        match self {
            Self::CLOCKWISE => Some((0..sides).collect()),
            Self::ANTICLOCKWISE => Some((0..sides).map(|side| (sides - side) % sides).collect()),
            _ => (sides == 4).then(|| self.0.into()),
        }
    }

    /// The order with left and right swapped.
    pub(in crate::tiles) fn mirrored(self) -> Self {
        let [top, right, bottom, left] = self.0;
        Self([top, left, bottom, right])
    }
}

impl FromStr for SideOrder {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_lowercase().replace(['-', ' '], "").as_str() {
            "clockwise" => Some(Self::CLOCKWISE),
            "anticlockwise" | "counterclockwise" => Some(Self::ANTICLOCKWISE),
            _ => {
                let names: Vec<_> = token::values(text).collect();
                SIDES
                    .order_of_list(&names.join(" "), 4)
                    .and_then(|places| Self::with_places(&places))
            }
        }
        .ok_or("clockwise, anticlockwise, or top, right, bottom and left in any order")
    }
}

impl fmt::Display for SideOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = [""; 4];
        for side in 0..4 {
            names[self.0[side]] = DIRECTIONS[side][0];
        }
        match *self {
            Self::CLOCKWISE => f.write_str("clockwise"),
            Self::ANTICLOCKWISE => f.write_str("anticlockwise"),
            _ => f.write_str(&names.join(",")),
        }
    }
}
