//! Which label fits which.
//!
//! Several labels may be paired with one, as questions are that have one answer. They fit exactly the same
//! edges, so a search needs only the first of these *synonyms*.

use super::error::PuzzleError;
use super::rules::Label;

/// Each paired label with each of its partners, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Mates(Vec<(Label, Label)>);

impl Mates {
    /// Fails if a pair has two labels that are both in other pairs, since those are no synonyms.
    pub(super) fn new(pairs: &[(Label, Label)]) -> Result<Self, PuzzleError> {
        let mut links = Vec::with_capacity(2 * pairs.len());
        links.extend(pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]));
        links.sort_unstable();
        links.dedup();
        let mates = Self(links);
        if mates.has_synonyms() {
            let is_chained = |&(a, b): &(Label, Label)| {
                mates.partners(a).len() > 1 && mates.partners(b).len() > 1
            };
            if let Some(pair) = pairs.iter().rposition(is_chained) {
                return Err(PuzzleError::PairsChained(pair));
            }
        }
        Ok(mates)
    }

    fn partners(&self, label: Label) -> &[(Label, Label)] {
        let start = self.0.partition_point(|&(own, _)| own < label);
        let end = self.0.partition_point(|&(own, _)| own <= label);
        &self.0[start..end]
    }

    pub(super) fn has_synonyms(&self) -> bool {
        self.0.windows(2).any(|two| two[0].0 == two[1].0)
    }

    /// Whether `label` has a synonym.
    pub(super) fn is_shared(&self, label: Label) -> bool {
        self.partners(self.of(label)).len() > 1
    }

    /// The least partner of `label`, or itself if it has none.
    pub(super) fn of(&self, label: Label) -> Label {
        let is_first = |at: usize| at == 0 || self.0[at - 1].0 != label;
        // Labels are mostly numbered from 0 without a gap, and are then found at once.
        let place = match self.0.get(label as usize) {
            Some(&(own, mate)) if own == label && is_first(label as usize) => return mate,
            _ => self.0.partition_point(|&(own, _)| own < label),
        };
        self.0.get(place).filter(|link| link.0 == label).map_or(label, |link| link.1)
    }

    pub(super) fn first_synonym(&self, label: Label) -> Label {
        self.of(self.of(label))
    }
}
