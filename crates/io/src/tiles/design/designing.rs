//! From a request for a new puzzle to the designer's specification, and back to a [`Document`].

use std::collections::HashMap;

use rotamatch_core::Control;
use rotamatch_core::tiles::{
    Board, DesignError, Label, MOST_PIECES, Puzzle, Specification, design,
};

use super::designed::Designed;
use super::named::Named;
use super::request::DesignRequest;
use super::vocabulary::{MOST_LABELS, Vocabulary, tidy};
use crate::diagnostic::Diagnostic;
use crate::text::LetterCase;
use crate::tiles::document::Document;
use crate::tiles::document::halves::{HEAD_AND_TAIL, Halves};
use crate::tiles::document::labels::{Labels, is_writable, unwritable};
use crate::tiles::document::rules::{Matching, seams};
use crate::words::{grouped, letters, quoted};

/// A number of labels is enough if a design takes no more steps than this.
const QUICK_STEPS: u64 = 400_000_000;

/// Why a request gave no puzzle.
#[derive(Debug)]
pub enum Refusal {
    /// There is no such board, or a word cannot serve.
    Request(Diagnostic),
    /// The designer failed with these labels.
    Design(DesignError, Vocabulary),
    /// The designer failed with the questions and answers.
    Quiz(DesignError),
}

#[derive(Clone, Copy, PartialEq)]
enum Effort {
    /// One candidate, within [`QUICK_STEPS`].
    Quick,
    Full,
}

impl DesignRequest {
    /// Designs the puzzle. `drafted` is shown those on the way, which may have several solutions.
    ///
    /// # Errors
    /// If the request is unsound, or no puzzle was found.
    pub fn design(
        &self,
        control: &Control,
        drafted: impl Fn(Document) + Sync,
    ) -> Result<Designed, Refusal> {
        let board = self
            .outline
            .board_for(self.shape)
            .map_err(Diagnostic::new)
            .map_err(Refusal::Request)?;
        if let Some(title) = self.title().filter(|title| !is_writable(title)) {
            let message = unwritable(&title).message().replace("a label", "a title");
            return Err(Refusal::Request(Diagnostic::new(message)));
        }
        if let Some(quiz) = &self.quiz {
            let named = quiz.named(&board).map_err(Refusal::Request)?;
            let designed =
                self.designed(&named, Effort::Full, control, &drafted).map_err(Refusal::Quiz)?;
            let used = quiz.used(&board).map_err(Refusal::Request)?.len();
            return Ok(Designed { left_out: quiz.pairs[used..].to_vec(), ..designed });
        }
        let attempt = |labels: Vocabulary, effort: Effort| {
            let named = self.named(&board, &labels).map_err(Refusal::Request)?;
            let designed = self.designed(&named, effort, control, &drafted);
            let mut designed = designed.map_err(|error| Refusal::Design(error, labels.clone()))?;
            let design = &designed.design;
            let is_shown = |label: Label| {
                let mut shown = design.puzzle.pieces().iter().flatten();
                shown.any(|&other| other == label || other == design.puzzle.mate(label))
            };
            let words = if let Vocabulary::Words(words) = &labels { &words[..] } else { &[] };
            let unused = words
                .iter()
                .zip(&named.specification.labels)
                .filter(|(_, label)| !is_shown(**label));
            designed.unused = unused.map(|(word, _)| word.clone()).collect();
            designed.request.labels = Some(labels);
            Ok(designed)
        };
        let cells = board.cells().len();
        let spare_edges = self.spares(cells) * self.shape.sides();
        let most = MOST_LABELS.min(seams(&board) + board.rim_length() + spare_edges);
        if let Some(labels) = self.labels.clone().or(self.target.map(|_| Vocabulary::Numbers(most)))
        {
            return attempt(labels, Effort::Full);
        }
        let usual = (cells * 2 / 3).max(6);
        // Where labels come in pairs, half as many do.
        let mut count = 1 + if self.matching() == Matching::Same { usual } else { usual / 2 };
        while count < most {
            match attempt(Vocabulary::Numbers(count), Effort::Quick) {
                Err(Refusal::Design(
                    DesignError::Ambiguous | DesignError::TooHard | DesignError::Alike,
                    _,
                )) => count = most.min(count + count.div_ceil(2)),
                Ok(_) if self.candidates > 1 => break,
                outcome => return outcome,
            }
        }
        attempt(Vocabulary::Numbers(count), Effort::Full)
    }

    fn designed(
        &self,
        named: &Named,
        effort: Effort,
        control: &Control,
        drafted: &(impl Fn(Document) + Sync),
    ) -> Result<Designed, DesignError> {
        let mut specification = named.specification.clone();
        specification.seed = self.seed;
        specification.candidates = self.candidates;
        if effort == Effort::Quick {
            specification.effort = QUICK_STEPS;
            specification.candidates = 1;
        } else if self.has_time_limit {
            specification.effort = u64::MAX;
        }
        let design = design(&specification, control, |draft| drafted(self.document(named, draft)))?;
        Ok(Designed {
            document: self.document(named, design.puzzle.clone()),
            unused: Vec::new(),
            left_out: Vec::new(),
            request: Self {
                seed: design.seed,
                candidates: 1,
                has_time_limit: design.steps >= named.specification.effort,
                ..self.clone()
            },
            design,
        })
    }

    fn matching(&self) -> Matching {
        let stated = self.options.matching.unwrap_or(Matching::Same);
        if self.quiz.is_some() { Matching::Answers } else { stated }
    }

    fn spares(&self, cells: usize) -> usize {
        let usual = if self.options.spare == Some(true) { cells.div_ceil(4) } else { 0 };
        self.spares.unwrap_or(usual).min(MOST_PIECES)
    }

    fn title(&self) -> Option<String> {
        self.title.as_deref().map(tidy).filter(|title| !title.is_empty())
    }

    /// Letter case counts only if two of the words differ in nothing else.
    fn named(&self, board: &Board, vocabulary: &Vocabulary) -> Result<Named, Diagnostic> {
        if self.matching() == Matching::Answers {
            return Err(Diagnostic::new(
                "the rule `answers` needs a list of questions and answers",
            ));
        }
        let (words, marks) = match vocabulary {
            Vocabulary::Words(words) => (words.clone(), HEAD_AND_TAIL),
            &Vocabulary::Numbers(count) => {
                let name = |index: usize| match self.matching() {
                    Matching::Case => letters(index).to_uppercase(),
                    _ => (index + 1).to_string(),
                };
                ((0..count).map(name).collect(), ["a", "b"])
            }
        };
        if words.len() > MOST_LABELS {
            return Err(Diagnostic::new(format!(
                "there are more than {} words",
                grouped(MOST_LABELS)
            )));
        }
        let numbered = |letter_case| self.numbered(board, &words, marks, letter_case);
        numbered(LetterCase::Unstated).or_else(|_| numbered(LetterCase::Significant))
    }

    fn numbered(
        &self,
        board: &Board,
        words: &[String],
        [first, second]: [&str; 2],
        letter_case: LetterCase,
    ) -> Result<Named, Diagnostic> {
        let matching = self.matching();
        let border = self.options.border.as_ref();
        let halves = (matching == Matching::Halves).then(|| Halves::suffixes(first, second));
        let mark = if halves.is_some() { first } else { "" };
        let names: Vec<_> = words.iter().map(|word| format!("{word}{mark}")).collect();
        if let Some(name) = names.iter().chain(border).find(|name| !is_writable(name)) {
            return Err(unwritable(name));
        }
        let mut labels = Labels::new(matching, halves).with_letter_case(letter_case);
        labels.keep_padding(names.iter().chain(border).map(String::as_str));
        let inner: Vec<_> = names.iter().map(|name| labels.number(name, true)).collect();
        let mut rules = self.options.switches();
        // The border `none` is a free rim, also where that is one of the words.
        rules.border = border
            .filter(|name| !name.eq_ignore_ascii_case("none"))
            .map(|name| labels.number(name, true));
        rules.pairs = labels.pairs_by_rule(&[], rules.border);

        let mates: HashMap<Label, Label> =
            rules.pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
        let mut owners =
            HashMap::<Label, Option<&String>>::from_iter(rules.border.map(|border| (border, None)));
        for (word, label) in words.iter().zip(&inner) {
            let mate = mates.get(label).unwrap_or(label);
            let fault = match owners.get(label).or(owners.get(mate)) {
                Some(None) => "is also the border".to_owned(),
                Some(Some(other)) if word == *other => "is given twice".to_owned(),
                Some(Some(other)) => format!("is the same as {}, or its mate", quoted(other)),
                None if mate == label && matching != Matching::Same => {
                    format!("has no mate under the rule `{matching}`")
                }
                None => {
                    owners.insert(*label, Some(word));
                    continue;
                }
            };
            return Err(Diagnostic::new(format!("{} {fault}", quoted(word))));
        }
        let mut specification = Specification::new(board.clone(), rules, inner);
        specification.has_frame = self.has_frame;
        specification.spares = self.spares(board.cells().len());
        specification.target = self.target;
        specification.allows_alike = self.allows_alike;
        Ok(Named {
            specification,
            names: labels.names,
            pairs: Vec::new(),
            is_case_sensitive: letter_case == LetterCase::Significant,
        })
    }

    fn document(&self, named: &Named, puzzle: Puzzle) -> Document {
        Document {
            names: named.names.clone(),
            named_pairs: named.pairs.clone(),
            title: self.title(),
            outline: Some(self.outline),
            matching: self.matching(),
            is_case_sensitive: named.is_case_sensitive,
            ..Document::numbered(puzzle, 0)
        }
    }
}
