//! The last stage: a reading of the rules, which makes rows of labels a puzzle.
//!
//! What nothing states is chosen from the file's structure. Nothing here searches for a solution.

mod board;
mod matching;
mod pairs;
mod warnings;

use std::sync::Arc;

use rotamatch_core::tiles::{Board, Hint, Label, Puzzle, PuzzleError, Rules, Shape};

use self::board::{Verdict, fault_at, marks_of};
use self::matching::Fit;
use super::frame;
use super::settings::Settings;
use super::source::{Source, Word};
use super::table::{Given, Pieces, Row, arranged};
use crate::diagnostic::{Cure, Diagnostic};
use crate::text::{is_near, token};
use crate::tiles::assumption::Assumption;
use crate::tiles::document::{Document, Origin};
use crate::tiles::labels::Labels;
use crate::tiles::rules::{Matching, Outline, Rule, SideOrder};
use crate::words::{counted, quoted};

struct Reader<'a> {
    table: Pieces,
    source: &'a Source,
    settings: &'a Settings<'a>,
    labels: Labels,
    origin: Origin,
}

pub(super) fn read(
    table: Pieces,
    source: &Source,
    settings: &Settings,
    shape: Shape,
) -> Result<Document, Diagnostic> {
    let Fit { mut labels, matching, is_case_sensitive, others } =
        matching::choose(&table, source, settings)?;
    let cells = table.rows.iter().flat_map(|row| &row.cells).chain(table.printed());
    labels.keep_padding(cells.filter(|cell| cell.is_quoted).map(|cell| &*cell.text));
    let mut reader = Reader { table, source, settings, labels, origin: Origin::default() };
    reader.origin.open_rules.extend(others.into_iter().map(Rule::Match));
    let mut pieces = reader.number_pieces(shape)?;

    let mut rules = settings.options.switches();
    let border = settings.options.border.clone().or(reader.table.header.border.clone());
    rules.border = border.as_deref().map(|name| reader.stated_border(name)).transpose()?.flatten();
    let is_rim_stated = border.is_some() || rules.uniform_border || !reader.table.frame.is_empty();
    let zero = reader.labels.find("0").filter(|_| !is_rim_stated);
    let printed =
        |word: &Word| (!word.is_free()).then(|| reader.labels.number(&word.text, word.is_quoted));
    rules.frame = reader.table.frame.iter().map(printed).collect();
    let marks = marks_of(&pieces, rules.border.or(zero));
    let chosen = board::choose(&mut reader.table, source, settings, shape, &marks);
    let (board, outline) = chosen.map_err(|fault| fault.having_read(reader.table.as_read()))?;

    let named_pairs = reader.pair_labels(&mut rules);
    reader.note_matching(matching, &rules, &pieces);
    if !is_rim_stated {
        rules.border = reader.guess_border(&board, &pieces, zero);
    }
    reader.guess_sides(&board, &mut pieces, &rules)?;
    reader.note_other_boards(outline);

    let givens = [reader.table.hints.clone(), settings.hints(&reader.table.rows)?].concat();
    let hints = givens.iter().map(|given| reader.hint(given, &board)).collect::<Result<_, _>>()?;
    let puzzle =
        Puzzle::new(board, pieces, rules, hints).map_err(|error| reader.blame(&error, &givens))?;
    reader.check_labels(&puzzle, &named_pairs)?;

    let stated = [
        ("board", settings.states_board()),
        ("match", !reader.is_matching_open()),
        ("border", is_rim_stated),
        ("sides", reader.is_order_given()),
    ];
    let Reader { mut table, labels, mut origin, .. } = reader;
    let name = |(at, row): (usize, &Row)| {
        row.name.as_ref().map_or(format!("#{at}"), |name| name.text.clone())
    };
    let are_named = table.rows.iter().any(|row| row.name.is_some());
    let piece_names = table.rows.iter().enumerate().filter(|_| are_named).map(name).collect();
    origin.lines = table.rows.iter().map(|row| row.line).collect();
    origin.rule_lines.clone_from(&settings.lines);
    origin.unstated =
        stated.into_iter().filter(|(_, is_stated)| !is_stated).map(|(key, _)| key).collect();
    origin.phrases = table.assumed.iter().map(ToString::to_string).collect();
    (origin.assumed, origin.warnings) =
        (std::mem::take(&mut table.assumed), std::mem::take(&mut table.warnings));
    (origin.text, origin.overrides) = (source.text.clone(), settings.options.clone());
    let (names, origin) = (labels.names, Arc::new(origin));
    Ok(Document {
        puzzle,
        names,
        piece_names,
        outline,
        matching,
        is_case_sensitive,
        named_pairs,
        swatches: Vec::new(),
        origin,
    })
}

impl Reader<'_> {
    fn is_order_given(&self) -> bool {
        self.table.order.is_some()
            || self.settings.options.sides.or(self.table.header.sides).is_some()
    }

    /// The pieces, clockwise as far as the file says how they are listed.
    fn number_pieces(&mut self, shape: Shape) -> Result<Vec<Vec<Label>>, Diagnostic> {
        let order = self.settings.options.sides.unwrap_or(SideOrder::CLOCKWISE);
        let mut places = order.places(shape.sides()).ok_or_else(|| {
            let fault = fault_at(
                self.source,
                self.settings.spans.get("sides"),
                "this order of `sides` is one for squares".to_owned(),
            );
            fault.expected("clockwise or anticlockwise").having_read(self.table.as_read())
        })?;
        self.origin.sides = Some(order);
        if let Some((own, span)) = &self.table.order {
            if self.settings.options.sides.is_some() && places != *own {
                let fault = self.source.fault(
                    span,
                    format!("the file names the sides here, and not in the order {order}"),
                );
                return Err(fault.help("leave the rule `sides` out"));
            }
            (self.origin.sides, places) = (SideOrder::with_places(own), (0..own.len()).collect());
        }
        let spans = |row: &Row| places.iter().map(|&at| row.cells[at].span.clone()).collect();
        self.origin.spans = self.table.rows.iter().map(spans).collect();
        let pieces = self.table.rows.iter().map(|row| {
            arranged(
                &Vec::from_iter(
                    row.cells.iter().map(|cell| self.labels.number(&cell.text, cell.is_quoted)),
                ),
                &places,
            )
        });
        Ok(pieces.collect())
    }

    /// Fails if no piece shows the border, but some show what was surely meant.
    fn stated_border(&mut self, name: &str) -> Result<Option<Label>, Diagnostic> {
        let shown = self.labels.names.len();
        let border = self.labels.border(name);
        let is_meant = |cell: &&Word| {
            let spellings = [name, &cell.text].map(|text| text.to_lowercase().replace('o', "0"));
            let numbers = spellings.each_ref().map(|text| token::whole_number(text));
            numbers[0].is_some() && numbers[0] == numbers[1]
                || name.len() > 2 && numbers[0].is_none() && is_near(&spellings[0], &spellings[1])
        };
        let cells = self.table.rows.iter().flat_map(|row| &row.cells);
        match cells.filter(|_| border.is_some_and(|border| border as usize >= shown)).find(is_meant)
        {
            Some(cell) => {
                let message = format!(
                    "no piece shows the border {}, but {} is nearly that",
                    quoted(name),
                    quoted(&cell.text)
                );
                Err(self
                    .source
                    .fault(&cell.span, message)
                    .help("spell the two alike")
                    .cure(Cure::Rule("border", cell.text.clone())))
            }
            None => Ok(border),
        }
    }

    fn pair_words(&self) -> impl DoubleEndedIterator<Item = &[Word; 2]> {
        self.settings.pairs.iter().chain(&self.table.pairs)
    }

    /// Sets the pairs of `rules`, and returns those that the file names.
    fn pair_labels(&mut self, rules: &mut Rules) -> Vec<(Label, Label)> {
        let words = Vec::from_iter(self.pair_words().cloned());
        let numbered = words
            .into_iter()
            .map(|pair| pair.map(|word| self.labels.number(&word.text, word.is_quoted)).into());
        let named: Vec<(Label, Label)> = numbered.collect();
        rules.pairs = [self.labels.pairs_by_rule(&named), named.clone()].concat();
        named
    }

    fn is_matching_open(&self) -> bool {
        self.settings.options.matching.or(self.table.header.matching).is_none()
    }

    fn note_matching(&mut self, matching: Matching, rules: &Rules, pieces: &[Vec<Label>]) {
        let shown = pieces.iter().flatten().max().copied().unwrap_or(0);
        let example = rules.pairs.iter().find(|&&(a, b)| a.max(b) <= shown);
        let assumption = match (matching, example) {
            _ if !self.is_matching_open() => return,
            (Matching::Halves, Some(&(a, b))) => {
                Assumption::Halves([a, b].map(|label| self.labels.names[label as usize].clone()))
            }
            (matching, _) if self.pair_words().next().is_none() || matching != Matching::Same => {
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

    fn guess_sides(
        &mut self,
        board: &Board,
        pieces: &mut [Vec<Label>],
        rules: &Rules,
    ) -> Result<(), Diagnostic> {
        if board.shape() != Shape::Square || self.is_order_given() {
            return Ok(());
        }
        let verdict = if self.settings.states_frame() {
            Verdict::AsListed
        } else {
            board::side_order(board, pieces, rules)
        };
        match verdict {
            Verdict::AsListed => {}
            Verdict::Only(order) => {
                let places = order.places(4).unwrap_or_default();
                pieces.iter_mut().for_each(|piece| *piece = arranged(piece, &places));
                self.origin.spans.iter_mut().for_each(|spans| *spans = arranged(spans, &places));
                self.table.assumed.push(Assumption::Sides(order));
                self.origin.sides = Some(order);
            }
            Verdict::Unclear => {
                let fault = self.source.fault(&self.table.rows[0].cells[0].span, "listed clockwise, corners have the border on opposite sides, and no other order is proven");
                let help = "give the order, as in `sides: top,bottom,left,right`, or add `border: none` if the rim is free";
                let cures = [("sides", "ORDER"), ("border", "none")]
                    .map(|(key, value)| Cure::Rule(key, value.to_owned()));
                return Err(cures
                    .into_iter()
                    .fold(fault.having_read(self.table.as_read()).help(help), Diagnostic::cure));
            }
        }
        let others = SideOrder::USUAL.into_iter().filter(|&other| Some(other) != self.origin.sides);
        self.origin.open_rules.extend(others.map(Rule::Sides).collect::<Vec<_>>());
        Ok(())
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

    /// Fails at a pair that was plainly forgotten, and warns of what may be a typo.
    fn check_labels(
        &mut self,
        puzzle: &Puzzle,
        named_pairs: &[(Label, Label)],
    ) -> Result<(), Diagnostic> {
        let Self { table, source, settings, .. } = &*self;
        // Labels are numbered as they first appear.
        let mut uses = warnings::Uses::new();
        for cell in table.rows.iter().flat_map(|row| &row.cells) {
            match self.labels.find(&cell.text).and_then(|label| uses.get_mut(label as usize)) {
                Some(known) => known.1 += 1,
                None => uses.push((cell, 1)),
            }
        }
        let mut found =
            Vec::from_iter(warnings::contradicted_size(table, source, settings, puzzle));
        found.extend(warnings::repeated_name(table, source));
        found.extend(warnings::strays(&uses, source, puzzle, settings.states_all()));
        if self.is_matching_open() {
            found.extend(pairs::left_out(&uses, source, puzzle, named_pairs)?);
        }
        self.table.warnings.extend(found);
        Ok(())
    }

    fn blame(&self, error: &PuzzleError, givens: &[Given]) -> Diagnostic {
        let (rows, source) = (&self.table.rows, self.source);
        match *error {
            PuzzleError::PieceCount { cells, .. } => match rows.get(cells) {
                Some(extra) => {
                    let fault = source
                        .fault(&extra.cells[0].span, error.to_string())
                        .expected("no more pieces");
                    fault
                        .help("if some are to be left over, add `spare: yes`")
                        .cure(Cure::Rule("spare", "yes".to_owned()))
                }
                None => source
                    .fault_at_end(error.to_string())
                    .expected(counted(cells - rows.len(), "more piece")),
            }
            .having_read(self.table.as_read()),
            PuzzleError::FrameLength { edges, .. } => {
                let frame = &self.table.frame;
                let expected = format!(
                    "{}, clockwise from the topmost corner, with `.` for a free edge",
                    counted(edges, "label")
                );
                source
                    .fault(&frame[edges.min(frame.len() - 1)].span, error.to_string())
                    .expected(expected)
            }
            PuzzleError::FrameOffBorder(edge) => {
                source.fault(&self.table.frame[edge].span, error.to_string())
            }
            PuzzleError::PairedTwice(label) => {
                let mut words = self.pair_words().flatten();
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
