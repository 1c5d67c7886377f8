//! The third stage: a reading of the rules, which makes rows of labels a puzzle.
//!
//! What nothing states is chosen from the file's structure. Nothing here searches for a solution.

mod board;
mod matching;
mod typos;

use rotamatch_core::tiles::{Board, Hint, Label, Puzzle, PuzzleError, Rules, Shape};

use self::board::{fault_at, marks_of};
use self::matching::Fit;
use super::frame;
use super::settings::Settings;
use super::source::Source;
use super::table::{Given, Row, Table};
use crate::diagnostic::Diagnostic;
use crate::tiles::assumption::Assumption;
use crate::tiles::document::{Document, Origin};
use crate::tiles::halves::Evidence;
use crate::tiles::labels::Labels;
use crate::tiles::rules::{Matching, Outline, Rule, SideOrder};
use crate::words::{counted, quoted};

/// A document, with its origin still open to changes.
pub(super) struct Reading {
    pub(super) document: Document,
    pub(super) origin: Origin,
    /// Whether halves were guessed from marks that need not mean halves.
    pub(super) has_doubtful_halves: bool,
}

struct Reader<'a> {
    table: Table,
    source: &'a Source,
    settings: &'a Settings<'a>,
    labels: Labels,
    origin: Origin,
}

pub(super) fn read(
    table: Table,
    source: &Source,
    settings: &Settings,
    shape: Shape,
) -> Result<Reading, Diagnostic> {
    let Fit { labels, matching, evidence, others } = matching::choose(&table, source, settings)?;
    let mut reader = Reader { table, source, settings, labels, origin: Origin::default() };
    reader.origin.open_rules.extend(others.into_iter().map(Rule::Match));
    let mut pieces = reader.number_pieces(shape)?;

    let mut rules = settings.options.handling_rules();
    let border = settings.options.border.as_ref().or(reader.table.header.border.as_ref());
    rules.border = border.and_then(|name| reader.labels.border(name));
    let zero = reader.labels.find("0").filter(|_| border.is_none());
    let (is_border_open, marks) = (border.is_none(), marks_of(&pieces, rules.border.or(zero)));
    let (board, outline) = board::choose(&mut reader.table, source, settings, shape, &marks)?;

    let named_pairs = reader.pair_labels(&mut rules);
    reader.note_matching(matching, &rules, &pieces);
    if is_border_open {
        rules.border = reader.guess_border(&board, &pieces, zero);
    }
    reader.guess_sides(&board, &mut pieces, &rules);
    reader.note_other_boards(outline);

    let givens = [reader.table.hints.clone(), settings.hints(&reader.table.rows)?].concat();
    let hints = givens.iter().map(|given| reader.hint(given, &board)).collect::<Result<_, _>>()?;
    let puzzle =
        Puzzle::new(board, pieces, rules, hints).map_err(|error| reader.blame(&error, &givens))?;
    reader.find_typos(&puzzle, &named_pairs);

    let Reader { table, labels, mut origin, .. } = reader;
    let name = |(at, row): (usize, &Row)| {
        row.name.as_ref().map_or(format!("#{at}"), |name| name.text.clone())
    };
    let are_named = table.rows.iter().any(|row| row.name.is_some());
    let piece_names = table.rows.iter().enumerate().filter(|_| are_named).map(name).collect();
    origin.lines = table.rows.iter().map(|row| row.line).collect();
    (origin.assumed, origin.typos) = (table.assumed, table.typos);
    let document = Document {
        puzzle,
        names: labels.names,
        piece_names,
        outline,
        matching,
        is_case_sensitive: settings.options.case_sensitive == Some(true),
        named_pairs,
        origin: Default::default(),
    };
    Ok(Reading { document, origin, has_doubtful_halves: evidence == Some(Evidence::Plausible) })
}

impl Reader<'_> {
    fn stated_sides(&self) -> Option<SideOrder> {
        self.settings.options.sides.or(self.table.header.sides)
    }

    /// The pieces, clockwise as far as the file says how they are listed.
    fn number_pieces(&mut self, shape: Shape) -> Result<Vec<Vec<Label>>, Diagnostic> {
        let order = self.stated_sides();
        if order.is_some() && shape != Shape::Square {
            let message = "`sides` applies to squares only".to_owned();
            return Err(fault_at(self.source, self.settings.sides_span.as_ref(), message));
        }
        let pieces = self.table.rows.iter().map(|row| {
            let listed: Vec<Label> = row
                .cells
                .iter()
                .map(|cell| self.labels.number(&cell.text, cell.is_quoted))
                .collect();
            order.map(|order| order.clockwise(&listed)).unwrap_or(listed)
        });
        Ok(pieces.collect())
    }

    /// Sets the pairs of `rules`, and returns those that the file names.
    fn pair_labels(&mut self, rules: &mut Rules) -> Vec<(Label, Label)> {
        let numbered = self.settings.pairs.iter().map(|pair| {
            pair.each_ref().map(|word| self.labels.number(&word.text, word.is_quoted)).into()
        });
        let named: Vec<(Label, Label)> = numbered.collect();
        rules.pairs = [self.labels.pairs_by_rule(&named), named.clone()].concat();
        named
    }

    fn is_matching_open(&self) -> bool {
        self.settings.options.matching.or(self.table.header.matching).is_none()
    }

    fn note_matching(&mut self, matching: Option<Matching>, rules: &Rules, pieces: &[Vec<Label>]) {
        let shown = pieces.iter().flatten().max().copied().unwrap_or(0);
        let example = rules.pairs.iter().find(|&&(a, b)| a.max(b) <= shown);
        let assumption = match (matching, example) {
            _ if !self.is_matching_open() => return,
            (Some(Matching::Halves), Some(&(a, b))) => {
                Assumption::Halves([a, b].map(|label| self.labels.names[label as usize].clone()))
            }
            (Some(matching), _) if self.settings.pairs.is_empty() || matching != Matching::Same => {
                Assumption::Match(matching)
            }
            _ => return,
        };
        self.table.assumed.push(assumption);
    }

    /// `0` is the border if it makes the rim, or nearly so under a size line.
    fn guess_border(
        &mut self,
        board: &Board,
        pieces: &[Vec<Label>],
        zero: Option<Label>,
    ) -> Option<Label> {
        let marks = marks_of(pieces, zero);
        let is_rim =
            if self.table.header.board.is_some() { frame::resembles_rim } else { frame::makes_rim };
        let border = zero.filter(|_| is_rim(board, &marks));
        if zero.is_some() || self.is_matching_open() && !self.table.assumed.is_empty() {
            self.table.assumed.push(Assumption::Border(border.map(|_| "0".to_owned())));
        }
        if zero.is_some() {
            self.origin.open_rules.push(Rule::Border(border.is_none().then(|| "0".to_owned())));
        }
        // Among very few labels, one makes a rim by chance.
        if border.is_none() && self.labels.names.len() > 3 {
            let mut uses = vec![0; self.labels.names.len()];
            pieces.iter().flatten().for_each(|&label| uses[label as usize] += 1);
            let rim_length = board.rim_length();
            let makes_rim = |&label: &usize| {
                uses[label] == rim_length
                    && frame::makes_rim(board, &marks_of(pieces, Some(label as Label)))
            };
            let rival =
                (0..uses.len()).find(makes_rim).map(|label| self.labels.names[label].clone());
            self.origin.rivals.extend(rival.map(|name| Assumption::Border(Some(name))));
        }
        border
    }

    fn guess_sides(&mut self, board: &Board, pieces: &mut [Vec<Label>], rules: &Rules) {
        if board.shape() != Shape::Square || self.stated_sides().is_some() {
            return;
        }
        let order =
            if self.settings.states_frame { None } else { board::side_order(board, pieces, rules) };
        if let Some(order) = order {
            pieces.iter_mut().for_each(|piece| *piece = order.clockwise(piece));
            self.table.assumed.push(Assumption::Sides(order));
        }
        let others = SideOrder::USUAL
            .into_iter()
            .filter(|&other| other != order.unwrap_or(SideOrder::CLOCKWISE));
        self.origin.open_rules.extend(others.map(Rule::Sides));
    }

    /// The squarest other oblong, and the same one upright, if only the count chose the board.
    fn note_other_boards(&mut self, outline: Option<Outline>) {
        let Some(Outline::Rectangle(width, height)) =
            outline.filter(|_| !self.settings.states_board())
        else {
            return;
        };
        let (count, turn) = (self.table.rows.len(), self.settings.options.no_turn != Some(true));
        let upright = (!turn && width != height).then_some(Outline::Rectangle(height, width));
        let other = (2..width.min(height)).rev().find(|&down| count.is_multiple_of(down));
        let other = other
            .filter(|_| self.table.header.board.is_none())
            .map(|down| Outline::Rectangle(count / down, down));
        self.origin.open_rules.extend(upright.into_iter().chain(other).map(Rule::Board));
    }

    fn hint(
        &self,
        &Given { piece, row, col, pose, ref spans }: &Given,
        board: &Board,
    ) -> Result<Hint, Diagnostic> {
        let cell = board.cell_at(row, col).ok_or_else(|| {
            let message = format!("impossible hint: there is no cell in row {row}, column {col}");
            self.source.fault(&spans[1], message).expected("a row and a column, from 0")
        })?;
        Ok(Hint::new(piece, cell, pose))
    }

    fn find_typos(&mut self, puzzle: &Puzzle, named_pairs: &[(Label, Label)]) {
        let Self { table, source, settings, .. } = &*self;
        // Labels are numbered as they first appear.
        let mut uses = typos::Uses::new();
        for cell in table.rows.iter().flat_map(|row| &row.cells) {
            match self.labels.find(&cell.text).and_then(|label| uses.get_mut(label as usize)) {
                Some(known) => known.1 += 1,
                None => uses.push((cell, 1)),
            }
        }
        let mut found = Vec::from_iter(typos::contradicted_size(table, source, settings, puzzle));
        found.extend(typos::repeated_name(table, source));
        found.extend(typos::misspelt(&uses, source, puzzle));
        if self.is_matching_open() {
            found.extend(typos::unpaired(&uses, source, puzzle, named_pairs));
        }
        self.table.typos.extend(found);
    }

    fn blame(&self, error: &PuzzleError, givens: &[Given]) -> Diagnostic {
        let (rows, source) = (&self.table.rows, self.source);
        match *error {
            PuzzleError::PieceCount { cells, .. } => match rows.get(cells) {
                Some(extra) => {
                    source.fault(&extra.cells[0].span, error.to_string()).expected("no more pieces")
                }
                None => source
                    .fault_at_end(error.to_string())
                    .expected(counted(cells - rows.len(), "more piece")),
            },
            PuzzleError::PairedTwice(label) => {
                let mut words = self.settings.pairs.iter().flatten();
                let word = words.rfind(|word| self.labels.find(&word.text) == Some(label));
                let message =
                    format!("{} is in two pairs", quoted(&self.labels.names[label as usize]));
                fault_at(source, word.map(|word| &word.span), message)
            }
            PuzzleError::HintOutOfRange(hint)
            | PuzzleError::HintRepeated(hint)
            | PuzzleError::HintPose(hint)
            | PuzzleError::HintOffBorder(hint)
            | PuzzleError::HintClash(hint) => {
                source.fault(&givens[hint].spans[0], format!("impossible hint: {error}"))
            }
            _ => Diagnostic::new(error.to_string()),
        }
    }
}
