//! The cubes that an explanation is about: the obstacle if there is one, and else the whole set.

use rotamatch_core::cubes::Colour;

use super::ask::Report;
use crate::cubes::Case;
use crate::cubes::names::Interner;
use crate::text::LetterCase;
use crate::words::{counted, listed};

pub(super) struct Shown {
    /// With only the colours that these cubes have.
    pub(super) case: Case,
    /// The number of each cube in the set, from 1.
    pub(super) numbers: Vec<usize>,
}

impl Report<'_> {
    /// `None` if the set was not read.
    pub(super) fn shown(&self) -> Option<Shown> {
        let whole = self.document?.case();
        let Some(part) = &self.obstacle else {
            return Some(Shown { case: whole.clone(), numbers: (1..=whole.cubes.len()).collect() });
        };
        let mut interner = Interner::new(LetterCase::Significant);
        let mut renumbered =
            |colour: Colour| interner.any(whole.names.get(colour)).unwrap_or_default();
        let cubes = part.cubes.iter().map(|&cube| whole.cubes[cube].map(&mut renumbered)).collect();
        let case = Case { number: whole.number, cubes, names: interner.take() };
        Some(Shown { case, numbers: part.cubes.iter().map(|cube| cube + 1).collect() })
    }

    /// The obstacle in a sentence, without its full stop.
    pub(super) fn describe_obstacle(&self) -> Option<String> {
        let part = self.obstacle.as_ref()?;
        let numbers = listed(part.cubes.iter().map(|cube| cube + 1));
        let size = counted(part.cubes.len(), "cube");
        Some(match (part.cubes.len() == self.document?.cubes().len(), part.optimal) {
            (true, true) => format!("the smallest obstacle is all {size}: any fewer of them stack"),
            (true, false) => format!("the smallest obstacle found so far is all {size} (unproven)"),
            (false, true) => format!(
                "the smallest obstacle has {size}: {numbers} do not stack even by themselves"
            ),
            (false, false) => format!(
                "the smallest obstacle found so far has {size} (unproven): {numbers} do not stack even by themselves"
            ),
        })
    }
}
