//! The order in which a file lists the sides of a square.

use std::fmt;
use std::str::FromStr;

use crate::text::token;

/// The order in which a square lists its sides, such as `top,bottom,left,right`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SideOrder([usize; 4]);

impl SideOrder {
    /// Top, right, bottom, left.
    pub(in crate::tiles) const CLOCKWISE: Self = Self([0, 1, 2, 3]);

    /// One usual order for each way to pair the four sides as opposites. Any other order gives one
    /// of these puzzles, turned or in a mirror.
    pub(in crate::tiles) const USUAL: [Self; 3] =
        [Self::CLOCKWISE, Self([0, 3, 1, 2]), Self([0, 2, 3, 1])];

    const NAMES: [[&str; 6]; 4] = [
        ["top", "up", "north", "t", "u", "n"],
        ["right", "right", "east", "r", "r", "e"],
        ["bottom", "down", "south", "b", "d", "s"],
        ["left", "left", "west", "l", "l", "w"],
    ];

    pub(in crate::tiles) fn is_side(word: &str) -> bool {
        Self::NAMES.as_flattened().iter().any(|name| name.eq_ignore_ascii_case(word))
    }

    /// The order that four `words` give. Initials must all be of one family, as in `N S W E`.
    pub(in crate::tiles) fn named(words: &[impl AsRef<str>]) -> Option<Self> {
        let order = |columns: &[usize]| {
            let place = |names: &[&str; 6]| {
                let is_name =
                    |word: &str| columns.iter().any(|&at| names[at].eq_ignore_ascii_case(word));
                words.iter().position(|word| is_name(word.as_ref()))
            };
            let [top, right, bottom, left] = Self::NAMES.each_ref().map(place);
            Some(Self([top?, right?, bottom?, left?]))
        };
        [&[0, 1, 2][..], &[3], &[4], &[5]].into_iter().find_map(order).filter(|_| words.len() == 4)
    }

    /// Four `listed` things, clockwise from the top.
    pub(in crate::tiles) fn clockwise<T: Copy>(self, listed: &[T]) -> Vec<T> {
        self.0.iter().map(|&at| listed[at]).collect()
    }
}

impl FromStr for SideOrder {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let words: Vec<_> = token::values(text).collect();
        let initials = || Vec::from_iter(text.trim().chars().map(String::from));
        (Self::named(&words).or_else(|| Self::named(&initials())))
            .ok_or("top, right, bottom and left, each once")
    }
}

impl fmt::Display for SideOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = [""; 4];
        (0..4).for_each(|side| names[self.0[side]] = Self::NAMES[side][0]);
        f.write_str(&names.join(","))
    }
}
