//! A puzzle with the names that its file gave it, and the rules and labels that it is made of.

pub(super) mod assumption;
pub(super) mod halves;
pub(super) mod labels;
pub(super) mod rules;
pub(super) mod stated_rules;
pub(super) mod viewer;

use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;

use rotamatch_core::tiles::{Label, Placement, Puzzle};

use self::assumption::{Assumption, Guess};
use self::labels::{Labels, is_writable, unwritable};
use self::rules::{Matching, Options, Outline, Rule, SideOrder};
use crate::diagnostic::Diagnostic;
use crate::draw::Swatch;
use crate::lists::Ignored;
use crate::text::Span;
use crate::words::{listed, printable, quoted};

/// A puzzle with the names that its file gave it.
#[derive(Clone, Debug)]
pub struct Document {
    pub(super) puzzle: Puzzle,
    pub(super) names: Vec<String>,
    /// One for each piece, or none.
    pub(super) piece_names: Vec<String>,
    /// The board's name, unless it was drawn.
    pub(super) outline: Option<Outline>,
    pub(super) matching: Matching,
    /// Whether letter case tells labels apart.
    pub(super) is_case_sensitive: bool,
    pub(super) named_pairs: Vec<(Label, Label)>,
    /// What a sheet is headed with.
    pub(super) title: Option<String>,
    /// The colours that labels keep.
    pub(super) swatches: Vec<Swatch>,
    /// The number by which sentences and drawings call the first piece, row and column.
    pub(super) first_number: usize,
    pub(super) origin: Arc<Origin>,
}

/// How a document was read; empty if it was not.
#[derive(Debug, Default)]
pub(super) struct Origin {
    /// The file and the rules that were stated, kept to read it in other ways.
    pub(super) text: String,
    pub(super) overrides: Options,
    /// The line of each piece.
    pub(super) lines: Vec<u64>,
    /// Where in `text` each piece has its labels, clockwise.
    pub(super) spans: Vec<Vec<Span>>,
    /// The lines that state rules.
    pub(super) rule_lines: Vec<u64>,
    pub(super) assumed: Vec<Assumption>,
    /// `assumed`, in words.
    pub(super) phrases: Vec<String>,
    /// The keys of the rules that nothing stated.
    pub(super) unstated: Vec<&'static str>,
    /// The order in which the sides were listed, if it has a name.
    pub(super) sides: Option<SideOrder>,
    pub(super) rivals: Vec<Assumption>,
    /// Rules that nothing stated and that could be otherwise.
    pub(super) open_rules: Vec<Rule>,
    pub(super) warnings: Vec<Diagnostic>,
    pub(super) ignored: Vec<Ignored>,
    /// A comment for each thing that was not read, and could change the puzzle.
    pub(super) left_over: Vec<String>,
}

impl Origin {
    /// Whether pieces turn only because nothing says otherwise. A file that needs no other guess
    /// leaves this unsaid by custom.
    pub(super) fn assumes_turning(&self) -> bool {
        !self.assumed.is_empty() && self.overrides.no_turn.is_none()
    }
}

impl Document {
    /// Gives `puzzle` the names that it needs to be written and drawn. Its labels are renumbered
    /// from 0; pieces and cells keep their numbers, so its solutions still hold.
    ///
    /// ```
    /// use rotamatch_core::tiles::{Board, Puzzle, Rules};
    /// use rotamatch_io::tiles::{self, Document};
    ///
    /// let rules = Rules::default().with_pairs([(10, 20)]);
    /// let puzzle = Puzzle::new(Board::rectangle(1, 1)?, vec![vec![10, 20, 10, 10]], rules, vec![])?;
    /// let document = Document::new(&puzzle, |label| if label == 10 { "key" } else { "lock" }.into())?;
    /// let mut file = Vec::new();
    /// tiles::write_file(&mut file, &document, &[])?;
    /// assert_eq!(file, b"board: 1x1\nmatch: same\npair: key lock\nkey lock key key\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a name could not be read back from a file, or would read as another one.
    pub fn new(puzzle: &Puzzle, mut name: impl FnMut(Label) -> String) -> Result<Self, Diagnostic> {
        let mut rules = puzzle.rules().clone();
        let board = puzzle.board();
        let printed = rules.frame.iter().flatten().copied();
        let paired = rules.pairs.iter().flat_map(|&(a, b)| [a, b]);
        let mut labels = Labels::new(Matching::Same, None);
        let mut numbers = HashMap::new();
        for label in puzzle
            .shown_pieces()
            .iter()
            .flatten()
            .copied()
            .chain(rules.border)
            .chain(printed)
            .chain(paired)
        {
            if let Entry::Vacant(entry) = numbers.entry(label) {
                let name = name(label);
                let fresh = labels.names.len() as Label;
                if !is_writable(&name) {
                    return Err(unwritable(&name));
                }
                if *entry.insert(labels.number(&name, true)) != fresh {
                    return Err(Diagnostic::new(format!("two labels are named {}", quoted(&name))));
                }
            }
        }
        let pieces = puzzle
            .shown_pieces()
            .iter()
            .map(|piece| piece.iter().map(|label| numbers[label]).collect())
            .collect();
        for pair in &mut rules.pairs {
            *pair = (numbers[&pair.0], numbers[&pair.1]);
        }
        for label in rules.border.iter_mut().chain(rules.frame.iter_mut().flatten()) {
            *label = numbers[label];
        }
        let named_pairs = rules.pairs.clone();
        let outline = Outline::of(board);
        let puzzle = Puzzle::new(board.clone(), pieces, rules, puzzle.hints().to_vec());
        let puzzle = puzzle.map_err(|error| Diagnostic::new(error.to_string()))?;
        Ok(Self { names: labels.names, named_pairs, outline, ..Self::numbered(puzzle, 0) })
    }

    /// Draws the labels that have one of `swatches` in its colour, and no other label so.
    #[doc(hidden)]
    #[must_use]
    pub fn with_swatches(self, swatches: Vec<Swatch>) -> Self {
        Self { swatches, ..self }
    }

    /// Numbers pieces, rows and columns from 1 in sentences and drawings. Files and JSON still count from 0.
    #[doc(hidden)]
    #[must_use]
    pub fn counted_from_one(self) -> Self {
        Self { first_number: 1, ..self }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// A label as it was first spelled.
    ///
    /// # Panics
    /// If the puzzle has no such label.
    pub fn name(&self, label: Label) -> &str {
        &self.names[label as usize]
    }

    /// Whether `label` only stands for what the decoys would fit.
    pub(super) fn is_nothing(&self, label: Label) -> bool {
        self.name(label).is_empty()
    }

    /// For a sentence: `label`, or any of its synonyms.
    pub(super) fn any_of(&self, label: Label) -> String {
        if self.is_nothing(label) {
            return "partners".to_owned();
        }
        let is_synonym =
            |&other: &Label| self.puzzle.first_synonym(other) == self.puzzle.first_synonym(label);
        let synonyms = (0..self.names.len() as Label).filter(is_synonym);
        synonyms.map(|label| quoted(self.name(label))).collect::<Vec<_>>().join(" or ")
    }

    /// What the file calls a piece, if it names its pieces.
    pub fn piece_name(&self, piece: usize) -> Option<&str> {
        self.piece_names.get(piece).map(String::as_str)
    }

    /// The board by name, unless it is drawn.
    pub fn outline(&self) -> Option<Outline> {
        self.outline
    }

    /// The rule by which labels fit, beside any named pairs.
    pub fn matching(&self) -> Matching {
        self.matching
    }

    /// The order in which the file lists the sides, if that has a name.
    pub fn side_order(&self) -> Option<SideOrder> {
        self.origin.sides
    }

    /// What had to be guessed because neither the file nor the options said it, in words.
    pub fn assumptions(&self) -> &[String] {
        &self.origin.phrases
    }

    /// The same with their rules. If there are any, they end with what goes without saying in other
    /// files: that the sides are listed clockwise, and that pieces may turn.
    pub fn assumed(&self) -> Vec<Guess> {
        let origin = &self.origin;
        let mut assumed = origin.assumed.clone();
        let is_clockwise =
            origin.unstated.contains(&"sides") && origin.sides == Some(SideOrder::CLOCKWISE);
        if is_clockwise && !assumed.is_empty() {
            assumed.push(Assumption::Sides(SideOrder::CLOCKWISE));
        }
        if origin.assumes_turning() {
            assumed.push(Assumption::Turning);
        }
        assumed.iter().map(Assumption::to_guess).collect()
    }

    /// What the file has beside the puzzle, and was not read.
    pub fn ignored(&self) -> &[Ignored] {
        &self.origin.ignored
    }

    /// What the file's structure also suggests, but was not assumed.
    pub fn rivals(&self) -> Vec<Guess> {
        self.origin.rivals.iter().map(Assumption::to_guess).collect()
    }

    /// What looks like a typo in the file, whether or not the puzzle has a solution.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.origin.warnings
    }

    /// Whether nothing was assumed but the order of sides and that pieces turn, and nothing was passed over.
    pub(super) fn states_all_but_sides(&self) -> bool {
        let Origin { assumed, unstated, ignored, .. } = &*self.origin;
        assumed.is_empty() && ignored.is_empty() && unstated.iter().all(|&key| key == "sides")
    }

    /// Says that the whole puzzle was on one line, as JSON. Its form is then no guess, and no piece has a
    /// line of its own.
    pub(super) fn stand_on_one_line(&mut self) {
        if let Some(origin) = Arc::get_mut(&mut self.origin) {
            origin.lines.clear();
            origin.assumed.retain(
                |guess| !matches!(guess, Assumption::Layout(layout) if layout.is_of_form()),
            );
            origin.phrases = origin.assumed.iter().map(ToString::to_string).collect();
        }
    }

    /// A puzzle whose labels are the numbers that name them, up to `most`.
    pub(crate) fn numbered(puzzle: Puzzle, most: Label) -> Self {
        Self {
            puzzle,
            names: (0..=most).map(|label| label.to_string()).collect(),
            piece_names: Vec::new(),
            outline: None,
            matching: Matching::Same,
            is_case_sensitive: false,
            named_pairs: Vec::new(),
            title: None,
            swatches: Vec::new(),
            first_number: 0,
            origin: Arc::default(),
        }
    }

    /// A piece in a sentence: "piece 3", or "Card 3" if that is its name.
    pub(super) fn called(&self, piece: usize) -> String {
        match self.piece_name(piece).map(printable) {
            Some(name) if name.contains(' ') => name.into_owned(),
            Some(name) => format!("piece {name}"),
            None => format!("piece {}", piece + self.first_number),
        }
    }

    /// The pieces that `placements` do not lay.
    pub(super) fn left_over(&self, placements: &[Placement]) -> Vec<usize> {
        let mut is_left = vec![true; self.puzzle.pieces().len()];
        for placement in placements {
            is_left[placement.piece] = false;
        }
        (0..is_left.len()).filter(|&piece| is_left[piece]).collect()
    }

    /// A sentence on the pieces that a full board leaves over, if there are any.
    pub(super) fn spare_pieces(&self, placements: &[Placement]) -> Option<String> {
        let left = self.left_over(placements);
        let is_full = placements.len() == self.puzzle.board().cells().len();
        (is_full && !left.is_empty()).then(|| {
            format!("Left over: {}", listed(left.into_iter().map(|piece| self.called(piece))))
        })
    }

    /// "piece 3 (line 5)".
    pub(super) fn located(&self, piece: usize) -> String {
        let line = self.origin.lines.get(piece).map(|line| format!(" (line {line})"));
        self.called(piece) + &line.unwrap_or_default()
    }
}
