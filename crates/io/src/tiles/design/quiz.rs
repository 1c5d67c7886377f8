//! A puzzle of questions and answers: the board that suits them, and what the designer is told.

use std::collections::HashSet;

use rotamatch_core::tiles::{Board, Label, Rules, Shape, Specification};

use super::named::Named;
use super::pairs::Pair;
use crate::diagnostic::Diagnostic;
use crate::text::LetterCase;
use crate::tiles::document::labels::{Labels, is_writable, unwritable};
use crate::tiles::document::rules::{Matching, Outline, seams};
use crate::words::{counted, quoted};

/// No board of at most 1,024 pieces has a longer side, unless it is oblong.
const LONGEST_SIDE: usize = 44;

/// What the rim of a [`Quiz`] shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum QuizRim {
    /// Nothing.
    #[default]
    Blank,
    /// These texts, in turn.
    Decoys(Vec<String>),
    /// Answers once more, so that it looks like the seams.
    Answers,
}

/// Questions and answers, of which each seam gets one pair.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Quiz {
    /// If the board has fewer seams, the last ones are left out.
    pub pairs: Vec<Pair>,
    /// What the rim shows.
    pub rim: QuizRim,
    /// What the command in a design's file calls the list.
    pub file_name: String,
}

/// The boards to choose from. Of two with equally many seams, the earlier is the more usual.
fn usual_outlines() -> Vec<Outline> {
    let sides = 1..=LONGEST_SIDE;
    let squares = sides.clone().flat_map(|side| [side, side + 1].map(|across| (across, side)));
    (sides.clone().map(Outline::Hexagon))
        .chain(sides.map(Outline::Triangle))
        .chain(squares.map(|(across, down)| Outline::Rectangle(across, down)))
        .collect()
}

impl Quiz {
    /// With a blank rim.
    pub fn new(pairs: Vec<Pair>) -> Self {
        Self { pairs, rim: QuizRim::Blank, file_name: "pairs.tsv".to_owned() }
    }

    /// Of the boards that have this `outline` and `shape`, the one that leaves the fewest pairs out.
    ///
    /// # Errors
    /// If there is no such board, or each needs more pairs.
    pub fn board(
        &self,
        outline: Option<Outline>,
        shape: Option<Shape>,
    ) -> Result<(Outline, Shape), Diagnostic> {
        if let (Some(outline), Some(shape)) = (outline, shape) {
            self.used(&outline.board_for(shape).map_err(Diagnostic::new)?)?;
            return Ok((outline, shape));
        }
        let outlines = outline.map_or_else(usual_outlines, |outline| vec![outline]);
        let usual_shapes = vec![Shape::Triangle, Shape::Square, Shape::Hexagon];
        let mut boards = Vec::new();
        for shape in shape.map_or(usual_shapes, |shape| vec![shape]) {
            for &outline in &outlines {
                let count = outline.seams(shape).unwrap_or(0);
                if count > 0 {
                    boards.push((count, outline, shape));
                }
            }
        }
        let most = self.pairs.len();
        // A board that needs more pairs is worse than any that does not.
        let misfit = |count: usize| (count > most, count.abs_diff(most));
        match boards.into_iter().min_by_key(|board| misfit(board.0)) {
            Some((_, outline, shape)) => self.board(Some(outline), Some(shape)),
            None => self.board(outline, Some(Shape::Square)),
        }
    }

    /// The pairs that lie on `board`.
    pub(super) fn used(&self, board: &Board) -> Result<&[Pair], Diagnostic> {
        let needed = seams(board);
        if needed == 0 {
            return Err(Diagnostic::new("this board has no seam for a question and its answer"));
        }
        self.pairs.get(..needed).ok_or_else(|| {
            Diagnostic::new(format!(
                "this board takes {}, and the list has {}: add {} more, or choose a smaller board",
                counted(needed, "pair"),
                self.pairs.len(),
                needed - self.pairs.len()
            ))
        })
    }

    /// A name for the blank edges that no question or answer has.
    fn blank(labels: &Labels) -> String {
        let mut name = "blank".to_owned();
        while labels.find(&name).is_some() {
            name.push('_');
        }
        name
    }

    fn decoys(
        decoys: &[String],
        questions: &[Label],
        labels: &mut Labels,
    ) -> Result<Vec<Label>, Diagnostic> {
        if decoys.is_empty() {
            return Err(Diagnostic::new("there are no decoys"));
        }
        let mut numbers = Vec::new();
        for decoy in decoys {
            if !is_writable(decoy) {
                return Err(unwritable(decoy));
            }
            let label = labels.number(decoy, true);
            if questions.contains(&label) {
                let message = format!("the decoy {} is one of the questions", quoted(decoy));
                return Err(Diagnostic::new(message));
            }
            numbers.push(label);
        }
        Ok(numbers)
    }

    /// The pairs of the list that have both of their texts among the `labels`. One that was left out holds all
    /// the same, if a decoy or another pair brings its texts. Fails if they form a chain.
    fn true_pairs(&self, labels: &Labels) -> Result<Vec<(Label, Label)>, Diagnostic> {
        let mut pairs: Vec<(Label, Label)> = Vec::new();
        let mut lines = Vec::new();
        for pair in &self.pairs {
            if let Some(found) = labels.find(&pair.question).zip(labels.find(&pair.answer)) {
                pairs.push(found);
                lines.push(pair);
            }
        }
        let is_chained = |&(question, answer): &(Label, Label)| {
            has_several_partners(&pairs, question) && has_several_partners(&pairs, answer)
        };
        let Some(Pair { question, line, .. }) =
            pairs.iter().position(is_chained).map(|at| lines[at])
        else {
            return Ok(pairs);
        };
        let message = format!(
            "line {line}: {} is a question here and an answer elsewhere, and its answer fits something else too",
            quoted(question)
        );
        Err(Diagnostic::new(message).help("word the question so that it differs from every answer"))
    }

    pub(super) fn named(&self, board: &Board) -> Result<Named, Diagnostic> {
        let mut labels =
            Labels::new(Matching::Answers, None).with_letter_case(LetterCase::Significant);
        let mut questions = Vec::new();
        let mut answers = Vec::new();
        for pair in self.used(board)? {
            questions.push(labels.number(&pair.question, true));
            answers.push(labels.number(&pair.answer, true));
        }
        let mut rules = Rules::default();
        let rim_labels = match &self.rim {
            QuizRim::Blank => {
                rules.border = Some(labels.number(&Self::blank(&labels), true));
                Vec::new()
            }
            QuizRim::Decoys(decoys) => Self::decoys(decoys, &questions, &mut labels)?,
            QuizRim::Answers => {
                // Each question is printed once, also where it is the answer to another.
                let mut seen: HashSet<Label> = questions.iter().copied().collect();
                let repeated: Vec<Label> =
                    answers.iter().copied().filter(|&answer| seen.insert(answer)).collect();
                if repeated.is_empty() {
                    return Err(Diagnostic::new(
                        "every answer is a question too, so none can lie on the rim",
                    ));
                }
                repeated
            }
        };
        let pairs = self.true_pairs(&labels)?;
        // The designer lays a label with its mate, so it gets the one of each pair that has no other partner.
        let dealt = |(question, answer): (Label, Label)| {
            if has_several_partners(&pairs, question) { answer } else { question }
        };
        let inner = questions.into_iter().zip(answers).map(dealt).collect();
        rules.pairs = labels.pairs_by_rule(&pairs, rules.border);
        rules.pairs.extend(&pairs);
        let mut specification = Specification::new(board.clone(), rules, inner);
        specification.rim_labels = Some(rim_labels);
        Ok(Named { specification, names: labels.names, pairs, is_case_sensitive: true })
    }
}

fn has_several_partners(pairs: &[(Label, Label)], label: Label) -> bool {
    let mut partners = pairs.iter().filter_map(|&(a, b)| match label {
        _ if a == label => Some(b),
        _ if b == label => Some(a),
        _ => None,
    });
    let first = partners.next();
    partners.any(|other| Some(other) != first)
}
