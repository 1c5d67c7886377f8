//! What the stages of [`lists`](crate::lists) need to know of an edge-matching puzzle.

use rotamatch_core::tiles::{MOST_PIECES, Shape};

use super::marks::{self, shape_with};
use super::settings::Settings;
use crate::diagnostic::{Cure, Diagnostic};
use crate::lists::prose::{PossibleOrder, SideNames};
use crate::lists::{COPIES, RuleKind, RuleName, Schema, Word};
use crate::tiles::document::halves::is_known_mark;
use crate::tiles::document::rules::{Options, Outline, SideOrder, directions};
use crate::words::quoted;

const fn switch(key: &'static str, words: &'static str) -> RuleName {
    RuleName { key, kind: RuleKind::Switch, words, offers: &["yes", "no"] }
}

const RULES: [RuleName; 14] = [
    switch("no-turn", "turn turning turned turnable noturn unturned rot rotat* norotat* orient*"),
    switch("flip", "flip* mirror* reflect*"),
    switch("spare", "spare"),
    RuleName {
        key: "border",
        kind: RuleKind::Choice,
        words: "border* rim boundary",
        offers: &["LABEL", "none"],
    },
    switch("uniform-border", "uniform border"),
    switch("case-sensitive", "casesensitive sensitive sensitivity"),
    RuleName {
        key: "match",
        kind: RuleKind::Choice,
        words: "match matching",
        offers: &["same", "sign", "case", "halves"],
    },
    RuleName {
        key: "board",
        kind: RuleKind::Size,
        words: "board grid size width height rows columns cols dim dimension boardsize gridsize",
        offers: &["WxH"],
    },
    RuleName {
        key: "sides",
        kind: RuleKind::Order,
        words: "side edge order clockwise",
        offers: &["clockwise", "anticlockwise"],
    },
    RuleName {
        key: "frame",
        kind: RuleKind::LabelList,
        words: "frame framed",
        offers: &["LABEL LABEL …"],
    },
    RuleName {
        key: "pair",
        kind: RuleKind::Repeated,
        words: "pair pairing mate",
        offers: &["LABEL LABEL"],
    },
    RuleName {
        key: "hint",
        kind: RuleKind::Repeated,
        words: "hint clue fixed given lock locked",
        offers: &["PIECE ROW COLUMN"],
    },
    RuleName { key: "", kind: RuleKind::Unknown, words: "wrap* torus toroidal", offers: &[] },
    COPIES,
];

impl Schema for Settings<'_> {
    fn piece_lengths(&self) -> &'static [usize] {
        &[3, 4, 6]
    }

    fn noun(&self, labels: usize) -> Option<&'static str> {
        Some(match shape_with(labels)? {
            Shape::Triangle => "triangle",
            Shape::Square => "square",
            Shape::Hexagon => "hexagon",
        })
    }

    fn example(&self) -> &'static str {
        "RH GT BH YT"
    }

    fn wrong_length(&self, fault: Diagnostic, _labels: usize) -> Diagnostic {
        let help = "list the labels clockwise from the top, and take out any other column";
        fault.expected("3, 4 or 6 labels").help(help)
    }

    /// The rows must fill the stated board, or else one that is obvious.
    fn is_full_set(&self, rows: &[&[Word]]) -> bool {
        let Some(shape) = shape_with(rows[0].len()).filter(|_| rows.len() <= MOST_PIECES) else {
            return false;
        };
        let board = match self.options.board {
            Some(outline) => outline.board(shape).ok().filter(|board| board.shape() == shape),
            None if self.is_board_drawn() => self.drawn_board(shape).ok(),
            None => {
                let rim = self.options.border.as_deref().unwrap_or("0");
                return marks::obvious_outline(shape, &marks::of_rows(rows.iter().copied(), rim))
                    .is_some();
            }
        };
        let Some(cells) = board.map(|board| board.cells().len()) else { return false };
        cells == rows.len() || self.options.spare == Some(true) && cells < rows.len()
    }

    fn obvious_board(&self, labels: usize, pieces: usize) -> Option<String> {
        marks::obvious_outline(shape_with(labels)?, &vec![0; pieces])
            .map(|outline| outline.to_string())
    }

    fn has_halves(&self) -> bool {
        true
    }

    fn is_mark(&self, word: &str) -> bool {
        is_known_mark(word)
    }

    fn names_labels(&self) -> bool {
        !self.pairs.is_empty()
    }

    fn side_names(&self) -> &'static SideNames {
        &directions::SIDES
    }

    fn stated_order(&self, labels: usize) -> Option<Vec<usize>> {
        self.options.sides.or(self.header.options.sides)?.places(labels)
    }

    fn offer_orders(&self, fault: Diagnostic, possible: &PossibleOrder) -> Diagnostic {
        let named = possible.places.as_deref().and_then(SideOrder::with_places);
        // `sides` has no value for most orders of a triangle or a hexagon, but a bare list has.
        let line = match named {
            Some(order) => format!("sides: {order}"),
            None if possible.names.is_empty() => "sides: ORDER".to_owned(),
            None => format!("order: {}", possible.names.join(",")),
        };
        let help =
            format!("add {} if it does, or `sides: clockwise` if it does not", quoted(&line));
        let orders = named.into_iter().chain([SideOrder::CLOCKWISE]);
        orders.fold(fault.help(help), |fault, order| {
            fault.cure(Cure::Rule("sides", order.to_string()))
        })
    }

    fn rules(&self) -> &'static [RuleName] {
        &RULES
    }

    fn states(&self, key: &str) -> bool {
        match key {
            "board" => self.states_board(),
            "sides" => self.options.sides.or(self.header.options.sides).is_some(),
            _ => self.options.has(key),
        }
    }

    /// This holds for a file that [`clean`](super::clean()) wrote.
    fn states_all(&self) -> bool {
        let has_all = ["match", "no-turn", "flip", "sides"].iter().all(|key| self.file.has(key));
        self.states_board_and_border() && has_all
    }

    fn accepts(&self, key: &str, value: &str) -> bool {
        key != "border" && Options::default().set(key, value).is_ok()
    }

    fn is_own_size(&self, numbers: &[usize], labels: usize, pieces: usize) -> bool {
        let obvious = || marks::obvious_outline(shape_with(labels)?, &vec![0; pieces]);
        let sides = match self.options.board.or(self.header.options.board).or_else(obvious) {
            Some(Outline::Rectangle(width, height)) => [width, height],
            Some(Outline::Hexagon(side) | Outline::Triangle(side)) => [side; 2],
            None => return false,
        };
        match *numbers {
            [side] => sides.contains(&side),
            [first, second] => sides == [first, second] || sides == [second, first],
            _ => false,
        }
    }

    fn states_list(&self, labels: &[&str]) -> bool {
        let framed = self.printed().flat_map(|word| word.text.split(' '));
        !labels.is_empty() && framed.eq(labels.iter().flat_map(|text| text.split(' ')))
    }
}
