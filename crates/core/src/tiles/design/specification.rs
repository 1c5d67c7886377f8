//! What is asked of the designer, and why it may fail.

use crate::tiles::difficulty::Difficulty;
use crate::tiles::puzzle::board::Board;
use crate::tiles::puzzle::error::PuzzleError;
use crate::tiles::puzzle::rules::{Label, Rules};

/// What to design.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Specification {
    /// The board to fill.
    pub board: Board,
    /// The rules. Their frame is not used, and a uniform border is the first label.
    pub rules: Rules,
    /// Whether to make a frame too.
    pub has_frame: bool,
    /// How many pieces are to be left over.
    pub spares: usize,
    /// The labels for edges off the border. A paired label's mate is used too.
    pub labels: Vec<Label>,
    /// If this is given, there is one of `labels` for each seam, and each lies on exactly one. A free rim
    /// then shows these labels, in turn, and never their mates. There can be no target.
    pub rim_labels: Option<Vec<Label>>,
    /// The same seed gives the same puzzle on any machine and any number of threads.
    pub seed: u64,
    /// How many puzzles to design, of which the hardest is kept.
    pub candidates: usize,
    /// The difficulty to aim at instead. The later labels may then go unused.
    pub target: Option<Target>,
    /// Whether two pieces may be equal, or one look the same turned. The real pieces can then be laid
    /// in several ways, though these look alike.
    pub allows_alike: bool,
    /// How many [steps](crate::Control) one candidate may take.
    pub effort: u64,
}

impl Specification {
    /// One candidate from seed 0, with an effort of several seconds.
    pub fn new(board: Board, rules: Rules, labels: Vec<Label>) -> Self {
        Self {
            board,
            rules,
            has_frame: false,
            spares: 0,
            labels,
            rim_labels: None,
            seed: 0,
            candidates: 1,
            target: None,
            allows_alike: false,
            effort: 8_000_000_000,
        }
    }

    /// The same with `count` labels of its own, which are paired if the given ones are.
    pub(super) fn with_generic_labels(&self, count: usize) -> Self {
        let is_given = |label: &Label| self.labels.contains(label);
        let has_pairs =
            self.rules.pairs.iter().any(|(a, b)| a != b && (is_given(a) || is_given(b)));
        let labels: Vec<Label> = (1..=count as Label).map(|number| 2 * number).collect();
        let paired = if has_pairs { &labels[..] } else { &[] };
        let rules = Rules {
            pairs: paired.iter().map(|&label| (label, label + 1)).collect(),
            border: self.rules.border.map(|_| 0),
            ..self.rules.clone()
        };
        Self { rules, labels, rim_labels: None, ..self.clone() }
    }
}

/// A difficulty to design for. What a level means depends on the board and the rules, and not on the labels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// With few pieces that fit by chance.
    Easy,
    /// As many times harder than easy as hard is than it.
    Medium,
    /// With the fewest labels that leave a quick proof.
    Hard,
    /// Within a factor of two of this many [layouts](Difficulty).
    Layouts(f64),
}

/// Why no puzzle was designed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum DesignError {
    #[error("every puzzle that was tried has several solutions")]
    Ambiguous,
    #[error("no puzzle could be proven to have a single solution with the effort allowed")]
    TooHard,
    #[error("stopped before a puzzle was proven to have a single solution")]
    Stopped,
    #[error(
        "however many labels there are, the rules let the board or a part of it be turned or flipped into a second solution"
    )]
    Symmetric,
    #[error(
        "every puzzle that was tried has two equal pieces, or one that looks the same in two poses"
    )]
    Alike,
    #[error("that difficulty is out of reach: this board and these labels give from {0} to {1}")]
    OutOfReach(Difficulty, Difficulty),
    #[error("that level needs {0} labels on this board")]
    TooFewLabels(usize),
    #[error("there must be one label for each of the {0} seams, and some for a free rim")]
    NotOneForEachSeam(usize),
    #[error("there are no labels")]
    NoLabels,
    #[error(transparent)]
    Rules(#[from] PuzzleError),
}
