//! Pieces to print and cut out, the rule that goes with them, and their answer key.

use std::collections::BTreeSet;

use rotamatch_core::tiles::{Label, Placement, Shape};

use super::explain::{cell_name, handling};
use super::painter::{Painter, printed_name};
use crate::diagnostic::Diagnostic;
use crate::draw::palette::Medium;
use crate::draw::{self, Cutouts, Heading, Packing, Pages, Panel, Printing, Sheet};
use crate::tiles::design::is_emoji;
use crate::tiles::document::Document;
use crate::tiles::document::rules::Matching;
use crate::words::{counted, listed};

/// What a sheet and its key both carry.
pub(in crate::tiles) fn mark(document: &Document) -> String {
    draw::mark(document.puzzle.shown_pieces().iter().flatten().map(|&label| document.name(label)))
}

/// The first line of a page that holds `what`.
fn titled(document: &Document, what: &str) -> String {
    match &document.title {
        Some(title) => format!("{title} (puzzle {}): {what}", mark(document)),
        None => format!("Puzzle {}: {what}", mark(document)),
    }
}

/// What holds wherever two edges touch.
fn fit(document: &Document) -> String {
    if document.matching == Matching::Answers {
        return "wherever two edges touch, a question meets its answer".to_owned();
    }
    let puzzle = &document.puzzle;
    let name = |label| printed_name(document, label);
    let mut shown = BTreeSet::from_iter(puzzle.shown_pieces().iter().flatten().copied());
    shown.retain(|&label| Some(label) != puzzle.rules().border);
    let all = |holds: fn(&str) -> bool| shown.iter().all(|&label| holds(name(label)));
    let thing = match () {
        () if all(is_emoji) => "picture",
        () if all(|name| name.parse::<f64>().is_ok()) => "number",
        () if all(|name| name.chars().any(char::is_alphabetic)) => "word",
        () => "thing",
    };
    let is_shown =
        |&&(a, b): &&(Label, Label)| a != b && (shown.contains(&a) || shown.contains(&b));
    let pairs: Vec<_> = puzzle.rules().pairs.iter().filter(is_shown).copied().collect();
    let (twins, partners): (Vec<_>, Vec<_>) =
        pairs.into_iter().partition(|&(a, b)| name(a) == name(b));
    let (named, by_rule): (Vec<_>, Vec<_>) =
        partners.into_iter().partition(|pair| document.named_pairs.contains(pair));
    let meets = |(a, b): (Label, Label)| format!("“{}” meets “{}”", name(a), name(b));
    let has_partners = !named.is_empty() || !by_rule.is_empty();
    let has_same = !twins.is_empty() || shown.iter().any(|&label| puzzle.mate(label) == label);
    let same = if has_partners {
        has_same.then(|| format!("any other {thing} meets itself"))
    } else {
        Some(format!("edges that touch show the same {thing}"))
    };
    let example =
        by_rule.first().map(|&pair| format!("each edge meets its partner, as {}", meets(pair)));
    let marks = twins.first().map(|_| "a round mark always meets a pointed one".to_owned());
    listed(named.into_iter().map(meets).chain(example).chain(same).chain(marks))
}

/// The shape to build, and the rule.
fn heading(document: &Document, painter: &Painter) -> Heading {
    let puzzle = &document.puzzle;
    let rules = document.puzzle.rules();
    let outside = match rules.border {
        Some(_) if document.matching == Matching::Answers => Some("blank edges".to_owned()),
        Some(border) => Some(format!("“{}”", printed_name(document, border))),
        None => rules.uniform_border.then(|| "one and the same thing".to_owned()),
    };
    let outside =
        outside.map_or(String::new(), |label| format!(", with {label} all round the outside"));
    let shape = if rules.frame.is_empty() { "Build this shape" } else { "Fill the frame" };
    let upright = if rules.turn { "" } else { ", with no piece turned" };
    let mut sentences = vec![format!("{shape} so that {}{outside}{upright}.", fit(document))];
    sentences.extend(
        (!rules.frame.is_empty()).then(|| "That goes for the edges of the frame too.".to_owned()),
    );
    if document.matching == Matching::Answers && rules.border.is_none() && rules.frame.is_empty() {
        sentences.push("What lies round the outside has no partner.".to_owned());
    }
    if let spare @ 1.. = puzzle.pieces().len() - puzzle.board().cells().len() {
        sentences.push(format!("{} will be left over.", counted(spare, "piece")));
    }
    if rules.flip {
        sentences.push("Pieces may be flipped over.".to_owned());
    }
    let hints = puzzle.hints().iter().map(|hint| {
        let pose = hint.pose.map(|pose| {
            format!(" ({})", handling(document, &Placement::posed(hint.piece, hint.cell, pose)))
        });
        format!(
            "{} in {}{}",
            document.called(hint.piece),
            cell_name(document, hint.cell),
            pose.unwrap_or_default()
        )
    });
    if hints.len() > 0 {
        sentences.push(format!(
            "Counting from {}, put {}.",
            document.first_number,
            hints.into_iter().collect::<Vec<_>>().join("; ")
        ));
    }
    let title = titled(document, &counted(puzzle.pieces().len(), "piece"));
    Heading { title, sentences, picture: Some(painter.outlines(&[])), has_ruler: true }
}

fn cutouts<'a>(document: &Document, painter: &Painter<'a>) -> Cutouts<'a> {
    let has_frame = !document.puzzle.rules().frame.is_empty();
    let foot = has_frame.then(|| {
        let mut frame = Panel::default();
        painter.board(&mut frame, &[], &[]);
        frame
    });
    let packing = match document.puzzle.board().shape() {
        Shape::Triangle => Packing::Interlocked { axis: 0, overlap: painter.style.side / 2.0 },
        Shape::Square => Packing::Grid,
        Shape::Hexagon => Packing::Honeycomb,
    };
    Cutouts {
        frame: has_frame.then(|| painter.frame_by_cells()),
        foot,
        pieces: (0..document.puzzle.pieces().len()).map(|piece| painter.single(piece)).collect(),
        side: painter.style.side,
        smallest: painter.smallest_type(),
        packing,
    }
}

/// The pieces as the puzzle lists them, with sides of `side_mm` millimetres. By default they are as
/// large as fit one page, or as their labels need.
pub fn sheet(document: &Document, side_mm: Option<f64>) -> Sheet {
    let painter = Painter::on(document, Medium::Paper);
    cutouts(document, &painter).sheet(&heading(document, &painter), side_mm)
}

/// The same on as many pages as it takes.
///
/// # Errors
/// If a piece does not fit a page, at that size or at the one that its labels need.
pub fn pages(document: &Document, printing: Printing) -> Result<Pages, Diagnostic> {
    let painter = Painter::on(document, printing.medium());
    cutouts(document, &painter).pages(&heading(document, &painter), printing.side_mm)
}

/// An SVG file of the solved board on one page, to go with [`pages`]. Where the labels would be too
/// small, it shows only the pieces' numbers.
pub fn answer_key(document: &Document, solution: &[Placement], printing: Printing) -> String {
    let painter = Painter::on(document, printing.medium());
    let mut board = Panel::default();
    painter.board(&mut board, solution, &[]);
    let title = titled(document, "answer key");
    let mut heading = Heading {
        title,
        sentences: printing.caveat().into_iter().chain(document.spare_pieces(solution)).collect(),
        picture: None,
        has_ruler: false,
    };
    if !draw::is_legible(painter.smallest_type().0 * heading.scale_for(&board)) {
        board = painter.outlines(solution);
        heading.sentences.push("Turn each piece until its number lies like this.".to_owned());
        let is_flipped = solution.iter().any(|placement| placement.flipped);
        heading.sentences.extend(is_flipped.then(|| "Flip those with a star first.".to_owned()));
    }
    heading.page_of(&board)
}
