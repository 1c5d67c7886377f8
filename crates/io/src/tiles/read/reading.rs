//! The last stage: a reading of the rules, which makes rows of labels a puzzle.
//!
//! What nothing states is chosen from the file's structure. Nothing here searches for a solution.

use std::sync::Arc;

use rotamatch_core::tiles::{Board, Hint, Label, Puzzle, PuzzleError, Rules, Shape};

use super::marks::{self, shape_with};
use super::rim::{Evidence, Rim};
use super::settings::{Given, Settings, is_free};
use super::sides::{self, Verdict};
use super::{board, matching, pairs, warnings};
use crate::diagnostic::{Cure, Diagnostic};
use crate::lists::{Pieces, Row, Schema, Table, Word, arranged};
use crate::text::{is_near, token};
use crate::tiles::document::assumption::Assumption;
use crate::tiles::document::labels::Labels;
use crate::tiles::document::rules::{Matching, Outline, Rule, SideOrder};
use crate::tiles::document::{Document, Origin};
use crate::words::{counted, quoted};

struct Reader<'a> {
    table: Table,
    settings: &'a Settings<'a>,
    shape: Shape,
    labels: Labels,
    pieces: Vec<Vec<Label>>,
    rules: Rules,
    origin: Origin,
}

pub(super) fn read(pieces: Pieces, settings: &Settings) -> Result<Document, Diagnostic> {
    let Pieces { mut table, ignored, left_over, .. } = pieces;
    let fit = matching::choose(&table, settings)?;
    let layout = table.assumed.iter().cloned().map(Assumption::Layout);
    let origin = Origin {
        text: settings.source.text.clone(),
        overrides: settings.options.clone(),
        lines: table.rows.iter().map(|row| row.line).collect(),
        rule_lines: settings.lines.clone(),
        assumed: layout.chain(settings.header.assumed.clone()).collect(),
        open_rules: fit.others.into_iter().map(Rule::Match).collect(),
        warnings: std::mem::take(&mut table.warnings),
        ignored,
        left_over,
        ..Origin::default()
    };
    let mut reader = Reader {
        shape: shape_with(table.usual_length()).unwrap_or(Shape::Square),
        table,
        settings,
        labels: fit.labels,
        pieces: Vec::new(),
        rules: settings.options.switches(),
        origin,
    };
    reader.number_pieces()?;
    reader.number_rim()?;
    let named_pairs = reader.pair_labels();
    let rim = reader.find_rim()?;
    let outline = reader.choose_outline(rim.as_ref())?;
    let board = board::build(settings, reader.shape, outline)
        .map_err(|fault| reader.with_reading(fault))?;
    reader.note_matching(fit.matching);
    if !reader.is_rim_stated() {
        reader.guess_border(&board, rim.as_ref());
    }
    reader.guess_sides(&board)?;
    reader.origin.open_rules.extend(board::others(settings, outline).into_iter().map(Rule::Board));
    let puzzle = reader.puzzle(board)?;
    reader.check_labels(&puzzle, &named_pairs)?;
    reader.note_unstated();
    Ok(Document {
        puzzle,
        piece_names: piece_names(&reader.table.rows),
        names: reader.labels.names,
        outline,
        matching: fit.matching,
        is_case_sensitive: fit.is_case_sensitive,
        named_pairs,
        title: settings.title.clone(),
        swatches: Vec::new(),
        first_number: 0,
        origin: Arc::new(reader.origin),
    })
}

/// A name for each piece, if any has one.
fn piece_names(rows: &[Row]) -> Vec<String> {
    if rows.iter().all(|row| row.name.is_none()) {
        return Vec::new();
    }
    let name = |(at, row): (usize, &Row)| match &row.name {
        Some(name) => name.text.clone(),
        None => format!("#{at}"),
    };
    rows.iter().enumerate().map(name).collect()
}

impl Reader<'_> {
    fn with_reading(&self, fault: Diagnostic) -> Diagnostic {
        fault.having_read(self.table.as_read(self.settings))
    }

    fn is_order_given(&self) -> bool {
        self.table.order.is_some() || self.settings.states("sides")
    }

    fn is_matching_open(&self) -> bool {
        self.settings.options.matching.or(self.settings.header.options.matching).is_none()
    }

    fn stated_border(&self) -> Option<&str> {
        self.settings.options.border.as_deref().or(self.settings.header.options.border.as_deref())
    }

    fn is_rim_stated(&self) -> bool {
        self.stated_border().is_some()
            || self.settings.options.matching == Some(Matching::Answers)
            || self.rules.uniform_border
            || !self.settings.frame.is_empty()
    }

    /// The label `0`, which is a border by custom, if nothing is stated of the rim.
    fn zero(&self) -> Option<Label> {
        self.labels.find("0").filter(|_| !self.is_rim_stated())
    }

    fn name(&self, label: Label) -> &str {
        &self.labels.names[label as usize]
    }

    /// Numbers the labels of the pieces, and puts them clockwise as far as their order is given.
    fn number_pieces(&mut self) -> Result<(), Diagnostic> {
        let sides = self.shape.sides();
        let places = if let Some(order) = &self.table.order {
            self.origin.sides = SideOrder::with_places(&order.places);
            (0..sides).collect()
        } else {
            let order = self.settings.options.sides.unwrap_or(SideOrder::CLOCKWISE);
            self.origin.sides = Some(order);
            order.places(sides).ok_or_else(|| {
                let span = self.settings.spans.get("sides");
                let fault =
                    self.settings.fault_at(span, "this order of `sides` is one for squares");
                self.with_reading(fault.expected("clockwise or anticlockwise"))
            })?
        };
        let cells = self.table.cells().chain(self.settings.printed());
        self.labels.keep_padding(cells.filter(|cell| cell.is_quoted).map(|cell| &*cell.text));
        for row in &self.table.rows {
            let listed: Vec<Label> = row
                .cells
                .iter()
                .map(|cell| self.labels.number(&cell.text, cell.is_quoted))
                .collect();
            self.pieces.push(arranged(&listed, &places));
            self.origin.spans.push(places.iter().map(|&at| row.cells[at].span.clone()).collect());
        }
        Ok(())
    }

    /// Numbers the border and the frame that are stated.
    fn number_rim(&mut self) -> Result<(), Diagnostic> {
        if let Some(name) = self.stated_border().map(str::to_owned) {
            let shown = self.labels.names.len();
            self.rules.border = self.labels.border(&name);
            if self.labels.names.len() > shown {
                self.refuse_misspelled_border(&name)?;
            }
        }
        for word in &self.settings.frame {
            let label = (!is_free(word)).then(|| self.labels.number(&word.text, word.is_quoted));
            self.rules.frame.push(label);
        }
        Ok(())
    }

    /// Fails if a piece shows what was surely meant by the border `name`, which none shows.
    fn refuse_misspelled_border(&self, name: &str) -> Result<(), Diagnostic> {
        let plain = |text: &str| text.to_lowercase().replace('o', "0");
        let border = plain(name);
        let is_meant = |cell: &&Word| match token::whole_number(&border) {
            Some(number) => token::whole_number(&plain(&cell.text)) == Some(number),
            None => name.len() > 2 && is_near(&border, &plain(&cell.text)),
        };
        let Some(cell) = self.table.cells().find(is_meant) else { return Ok(()) };
        let message = format!(
            "no piece shows the border {}, but {} is nearly that",
            quoted(name),
            quoted(&cell.text)
        );
        let fault = self.settings.source.fault(&cell.span, message).help("spell the two alike");
        Err(fault.cure(Cure::Rule("border", cell.text.clone())))
    }

    /// Sets the pairs of the rules, and returns those that the file names.
    fn pair_labels(&mut self) -> Vec<(Label, Label)> {
        let mut named = Vec::new();
        for pair in &self.settings.pairs {
            named.push(
                pair.each_ref().map(|word| self.labels.number(&word.text, word.is_quoted)).into(),
            );
        }
        self.rules.pairs = self.labels.pairs_by_rule(&named, self.rules.border);
        self.rules.pairs.extend(&named);
        named
    }

    /// The label that makes a rim, if nothing is stated of the rim. Fails if that is no chance, and
    /// yet it is not sure that the label is the border.
    fn find_rim(&self) -> Result<Option<Rim>, Diagnostic> {
        if self.is_rim_stated() || self.settings.is_design {
            return Ok(None);
        }
        let boards = board::possible(self.settings, self.shape, self.pieces.len());
        let mut mates: Vec<Label> = (0..self.labels.names.len() as Label).collect();
        for &(a, b) in &self.rules.pairs {
            mates[a as usize] = b;
            mates[b as usize] = a;
        }
        let evidence = Evidence {
            pieces: &self.pieces,
            mates: &mates,
            zero: self.zero(),
            is_order_open: !self.is_order_given(),
        };
        let Some(rim) = evidence.likeliest_rim(&boards) else { return Ok(None) };

        let is_zero = Some(rim.label) == self.zero();
        // A file that states its board and its matching might well have left out a free rim.
        let is_terse = self.settings.states_board() && !self.is_matching_open();
        let is_sure = if is_zero {
            rim.is_exact || self.settings.header.options.board.is_some()
        } else {
            rim.is_certain() && !is_terse
        };
        if rim.is_beyond_chance() && !is_sure {
            return Err(self.ask_for_border(&rim));
        }
        Ok(Some(rim))
    }

    fn ask_for_border(&self, rim: &Rim) -> Diagnostic {
        let name = self.name(rim.label);
        let but = if rim.is_exact { "" } else { " but for one edge" };
        let message = format!("{} makes a rim{but}, so it may be the border", quoted(name));
        let first_use =
            self.table.cells().find(|cell| self.labels.find(&cell.text) == Some(rim.label));
        let line = Rule::Border(Some(name.to_owned()));
        let mend = if rim.is_exact { "" } else { " and look for the typo" };
        let help = format!("add `{line}`{mend}, or `border: none` if the rim is free");
        let fault = self.settings.fault_at(first_use.map(|cell| &cell.span), message).help(help);
        fault
            .cure(Cure::Rule("border", name.to_owned()))
            .cure(Cure::Rule("border", "none".to_owned()))
    }

    fn choose_outline(&mut self, rim: Option<&Rim>) -> Result<Option<Outline>, Diagnostic> {
        let found = rim.filter(|rim| rim.is_beyond_chance()).map(|rim| rim.label);
        let marks = marks::of_pieces(&self.pieces, self.rules.border.or(found).or(self.zero()));
        let outline = board::outline(self.settings, self.shape, &marks)
            .map_err(|fault| self.with_reading(fault))?;
        if !self.settings.states_board() {
            self.origin.assumed.extend(outline.map(Assumption::Board));
        }
        Ok(outline)
    }

    fn note_matching(&mut self, matching: Matching) {
        if !self.is_matching_open() || matching == Matching::Same && !self.settings.pairs.is_empty()
        {
            return;
        }
        let last_shown = self.pieces.iter().flatten().max().copied().unwrap_or(0);
        let example = self.rules.pairs.iter().find(|&&(a, b)| a.max(b) <= last_shown);
        let assumption = match (matching, example) {
            (Matching::Halves, Some(&(a, b))) => {
                Assumption::Halves([a, b].map(|label| self.name(label).to_owned()))
            }
            _ => Assumption::Match(matching),
        };
        self.origin.assumed.push(assumption);
    }

    /// `0` is the border if it makes the rim, or nearly does under a size line. Any other label is
    /// the border if it could hardly make the rim by chance.
    fn guess_border(&mut self, board: &Board, rim: Option<&Rim>) {
        let zero = self.zero();
        let zeros = marks::of_pieces(&self.pieces, zero);
        let is_sized = self.settings.header.options.board.is_some();
        let is_rim =
            marks::make_rim(board, &zeros) || is_sized && marks::resemble_rim(board, &zeros);
        let found = rim.filter(|rim| rim.is_beyond_chance()).map(|rim| rim.label);
        self.rules.border = zero.filter(|_| is_rim).or(found);

        let border = self
            .rules
            .border
            .map(|label| if Some(label) == zero { "0" } else { self.name(label) }.to_owned());
        let is_in_question = zero.is_some() || border.is_some();
        if is_in_question {
            self.origin.open_rules.push(Rule::Border(border.is_none().then(|| "0".to_owned())));
        }
        if is_in_question || self.is_matching_open() && !self.origin.assumed.is_empty() {
            self.origin.assumed.push(Assumption::Border(border));
        }
        // Among very few labels, one makes a rim by chance too often to mention.
        if let Some(rim) = rim.filter(|rim| rim.is_exact && self.rules.border.is_none())
            && self.labels.names.len() > 3
            && marks::make_rim(board, &marks::of_pieces(&self.pieces, Some(rim.label)))
        {
            self.origin.rivals.push(Assumption::Border(Some(self.name(rim.label).to_owned())));
        }
    }

    fn guess_sides(&mut self, board: &Board) -> Result<(), Diagnostic> {
        if self.shape != Shape::Square || self.is_order_given() {
            return Ok(());
        }
        let verdict = if self.settings.states_board_and_border() {
            Verdict::AsListed
        } else {
            sides::by_border(board, &self.pieces, &self.rules)
        };
        match verdict {
            Verdict::AsListed => {}
            Verdict::Only(order) => {
                let places = order.places(4).unwrap_or_default();
                for (piece, spans) in self.pieces.iter_mut().zip(&mut self.origin.spans) {
                    *piece = arranged(piece, &places);
                    *spans = arranged(spans, &places);
                }
                self.origin.assumed.push(Assumption::Sides(order));
                self.origin.sides = Some(order);
            }
            Verdict::Unclear => return Err(self.ask_for_order()),
        }
        let chosen = self.origin.sides;
        let others = SideOrder::USUAL.into_iter().filter(|&other| Some(other) != chosen);
        self.origin.open_rules.extend(others.map(Rule::Sides));
        Ok(())
    }

    fn ask_for_order(&self) -> Diagnostic {
        let message = "listed clockwise, corners have the border on opposite sides, and no other order is proven";
        let help = "give the order, as in `sides: top,bottom,left,right`, or add `border: none` if the rim is free";
        let fault =
            self.settings.source.fault(&self.table.rows[0].cells[0].span, message).help(help);
        self.with_reading(fault)
            .cure(Cure::Rule("sides", "ORDER".to_owned()))
            .cure(Cure::Rule("border", "none".to_owned()))
    }

    fn puzzle(&self, board: Board) -> Result<Puzzle, Diagnostic> {
        let givens = self.settings.hints(&self.table.rows)?;
        let mut hints = Vec::new();
        for Given { piece, row, col, pose, cell_span, .. } in &givens {
            let Some(cell) = board.cell_at(*row, *col) else {
                let message =
                    format!("impossible hint: there is no cell in row {row}, column {col}");
                let fault = self.settings.source.fault(cell_span, message);
                return Err(fault.expected("a row and a column, from 0"));
            };
            hints.push(Hint::new(*piece, cell, *pose));
        }
        Puzzle::new(board, self.pieces.clone(), self.rules.clone(), hints)
            .map_err(|error| self.blame(&error, &givens))
    }

    /// Fails at a pair that was plainly forgotten, and warns of what may be a typo.
    fn check_labels(
        &mut self,
        puzzle: &Puzzle,
        named_pairs: &[(Label, Label)],
    ) -> Result<(), Diagnostic> {
        let settings = self.settings;
        // Labels are numbered as they first appear.
        let mut uses: Vec<warnings::Use> = Vec::new();
        for cell in self.table.cells() {
            match self.labels.find(&cell.text).and_then(|label| uses.get_mut(label as usize)) {
                Some(known) => known.count += 1,
                None => uses.push(warnings::Use { first: cell, count: 1 }),
            }
        }
        let mut found = Vec::new();
        found.extend(warnings::contradicted_size(settings, puzzle));
        found.extend(warnings::repeated_name(&self.table, settings.source));
        // A question stands once, and a decoy fits nothing, by design.
        if settings.options.matching != Some(Matching::Answers) {
            found.extend(warnings::strays(&uses, settings, puzzle));
        }
        if self.is_matching_open() {
            found.extend(pairs::left_out(&uses, settings.source, puzzle, named_pairs)?);
        }
        self.origin.warnings.extend(found);
        Ok(())
    }

    fn note_unstated(&mut self) {
        let is_stated = [
            ("board", self.settings.states_board()),
            ("match", !self.is_matching_open()),
            ("border", self.is_rim_stated()),
            ("sides", self.is_order_given()),
        ];
        let unstated = is_stated.into_iter().filter(|(_, is_stated)| !is_stated);
        self.origin.unstated = unstated.map(|(key, _)| key).collect();
        self.origin.phrases = self.origin.assumed.iter().map(ToString::to_string).collect();
    }

    /// The place in the file that `error` is about.
    fn blame(&self, error: &PuzzleError, givens: &[Given]) -> Diagnostic {
        let source = self.settings.source;
        let frame = &self.settings.frame;
        let message = error.to_string();
        match *error {
            PuzzleError::PieceCount { cells, .. } => {
                self.with_reading(match self.table.rows.get(cells) {
                    Some(extra) => source
                        .fault(&extra.cells[0].span, message)
                        .expected("no more pieces")
                        .help("if some are to be left over, add `spare: yes`")
                        .cure(Cure::Rule("spare", "yes".to_owned())),
                    None => source
                        .fault_at_end(message)
                        .expected(counted(cells - self.pieces.len(), "more piece")),
                })
            }
            PuzzleError::FrameLength { edges, .. } => {
                let labels = counted(edges, "label");
                source.fault(&frame[edges.min(frame.len() - 1)].span, message).expected(format!(
                    "{labels}, clockwise from the topmost corner, with `.` for a free edge"
                ))
            }
            PuzzleError::FrameOffBorder(edge) => source.fault(&frame[edge].span, message),
            PuzzleError::PairsChained(pair) => {
                let by_rule = self.rules.pairs.len() - self.settings.pairs.len();
                let [first, second] = &self.settings.pairs[pair.saturating_sub(by_rule)];
                let message = format!(
                    "{} and {} are both in other pairs too",
                    quoted(&first.text),
                    quoted(&second.text)
                );
                source.fault(&first.span, message).expected("at most one such label in a pair")
            }
            PuzzleError::SynonymAsBorder => {
                let spans = &self.settings.spans;
                self.settings.fault_at(spans.get("border").or(spans.get("uniform-border")), message)
            }
            PuzzleError::HintOutOfRange(hint)
            | PuzzleError::HintRepeated(hint)
            | PuzzleError::HintPose(hint)
            | PuzzleError::HintOffBorder(hint)
            | PuzzleError::HintClash(hint) => {
                source.fault(&givens[hint].piece_span, format!("impossible hint: {message}"))
            }
            _ => Diagnostic::new(message),
        }
    }
}
