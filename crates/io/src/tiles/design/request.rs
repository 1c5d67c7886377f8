//! From a request for a new puzzle to the designer's specification, and back to a [`Document`].

use std::collections::{HashMap, HashSet};

use rotamatch_core::Control;
use rotamatch_core::tiles::{Design, DesignError, Label, Puzzle, Shape, Specification, design};

use super::document::Document;
use super::halves::Halves;
use super::labels::{Labels, is_writable, unwritable};
use super::rules::{Matching, Options, Outline};
use crate::diagnostic::Diagnostic;
use crate::words::{letters, quoted};

/// The most labels that a design can have: more than any board has seams.
pub const MOST_LABELS: usize = 4096;

/// A number of labels is enough if a design takes no more steps than this.
const QUICK_STEPS: u64 = 400_000_000;

/// A request for a new puzzle, with the names that its labels will have.
#[derive(Clone, Debug)]
pub struct DesignRequest {
    specification: Specification,
    names: Vec<String>,
    outline: Outline,
    matching: Matching,
}

impl DesignRequest {
    /// Pieces of `shape` for `outline`, with `count` labels: from 1, or from A under
    /// [`Matching::Case`]. The board and the side order in `options` are not used.
    ///
    /// # Errors
    /// If there is no such board, or the border could not be read back from a file.
    pub fn new(
        outline: Outline,
        shape: Shape,
        count: usize,
        options: &Options,
    ) -> Result<Self, Diagnostic> {
        let name = |index: usize| match options.matching {
            Some(Matching::Case) => letters(index).to_uppercase(),
            Some(Matching::Halves) => format!("{}a", index + 1),
            _ => (index + 1).to_string(),
        };
        let names: Vec<String> = (0..count).map(name).collect();
        Self::named(outline, shape, &names, Halves::suffixes("a", "b"), options)
    }

    /// As [`new`](Self::new), with the caller's `words` for labels. Under [`Matching::Halves`] each
    /// is a picture with a head and a tail.
    ///
    /// # Errors
    /// Also if a word could not be read back, comes twice, or has no mate under the rule.
    pub fn with_words(
        outline: Outline,
        shape: Shape,
        words: &[impl AsRef<str>],
        options: &Options,
    ) -> Result<Self, Diagnostic> {
        let ending = if options.matching == Some(Matching::Halves) { " head" } else { "" };
        let names: Vec<String> =
            words.iter().map(|word| format!("{}{ending}", word.as_ref())).collect();
        if let Some(word) = names.iter().find(|name| !is_writable(name)) {
            return Err(unwritable(word));
        }
        let request =
            Self::named(outline, shape, &names, Halves::suffixes(" head", " tail"), options)?;
        let Specification { labels, rules, .. } = &request.specification;
        let mates: HashMap<Label, Label> =
            rules.pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
        let mut seen = HashSet::<Label>::from_iter(rules.border);
        for (word, &label) in words.iter().zip(labels) {
            let (word, mate) = (quoted(word.as_ref()), mates.get(&label).copied());
            if !seen.insert(label) {
                return Err(Diagnostic::new(format!("{word} is given twice, or is the border")));
            }
            if mate.is_none() && request.matching != Matching::Same {
                return Err(Diagnostic::new(format!(
                    "{word} has no mate under the rule `{}`",
                    request.matching
                )));
            }
            seen.extend(mate);
        }
        Ok(request)
    }

    fn named(
        outline: Outline,
        shape: Shape,
        names: &[String],
        halves: Halves,
        options: &Options,
    ) -> Result<Self, Diagnostic> {
        let board = outline.board_for(shape).map_err(Diagnostic::new)?;
        let matching = options.matching.unwrap_or(Matching::Same);
        let mut labels = Labels::new(matching, (matching == Matching::Halves).then_some(halves));
        let inner = names.iter().map(|name| labels.number(name, true)).collect();
        let mut rules = options.handling_rules();
        if let Some(border) = &options.border {
            if !is_writable(border) {
                return Err(unwritable(border));
            }
            rules.border = labels.border(border);
        }
        rules.pairs = labels.pairs_by_rule(&[]);
        Ok(Self {
            specification: Specification::new(board, rules, inner),
            names: labels.names,
            outline,
            matching,
        })
    }

    /// The usual number of labels for this board, or as many more as it takes to design a puzzle
    /// quickly from `seed`. Also gives that design, or why there is none.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn enough_labels(
        outline: Outline,
        shape: Shape,
        options: &Options,
        seed: u64,
        control: &Control,
    ) -> Result<(usize, Result<Design, DesignError>), Diagnostic> {
        let board = outline.board_for(shape).map_err(Diagnostic::new)?;
        let most = (board.cells().len() * shape.sides() + board.rim_length()) / 2;
        let usual = (board.cells().len() * 2 / 3).max(6);
        // Where labels come in pairs, half as many do.
        let mut count = 1 + if options.matching.is_none_or(|rule| rule == Matching::Same) {
            usual
        } else {
            usual / 2
        };
        loop {
            let mut specification = Self::new(outline, shape, count, options)?.specification;
            specification.seed = seed;
            if count < most {
                specification.effort = QUICK_STEPS;
            }
            match design(&specification, control, drop) {
                Err(DesignError::Ambiguous | DesignError::TooHard) if count < most => {
                    count = most.min(count + count.div_ceil(2))
                }
                outcome => return Ok((count, outcome)),
            }
        }
    }

    /// What to ask of the designer.
    pub fn specification(&self) -> Specification {
        self.specification.clone()
    }

    /// Names the `puzzle` that was designed to this specification.
    pub fn document(&self, puzzle: Puzzle) -> Document {
        Document {
            names: self.names.clone(),
            outline: Some(self.outline),
            matching: self.matching,
            ..Document::numbered(puzzle, 0)
        }
    }
}
