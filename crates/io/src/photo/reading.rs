//! What a photograph shows, and that as a puzzle file and as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::block::{Block, Corners};
use super::picture::Picture;
use super::{cards, compare, kinds, pairing};
use crate::diagnostic::Diagnostic;
use crate::json::write_json_line;

/// Most boxes have four pictures in two halves each. The number cannot be told reliably from a photograph.
pub const USUAL_KINDS: usize = 8;
/// The most kinds that can be asked for.
pub const MOST_KINDS: usize = 20;

/// An edge that is less sure than this is doubtful.
const SURE: f32 = 0.2;
/// If no two edges are farther apart than this, the picture shows nothing.
const LEAST_DISTANCE: f32 = 0.01;

const SIDE_NAMES: [&str; 4] = ["top", "right", "bottom", "left"];

/// Which kinds fit each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// The two halves of a picture.
    Halves,
    /// Each kind fits itself, as colours do.
    Same,
}

/// An edge of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Edge {
    /// From 0, in reading order.
    pub card: usize,
    /// From 0, clockwise from the top.
    pub side: usize,
}

/// A proposal for what the cards show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The block that was read.
    pub block: Block,
    /// What was taken to fit.
    pub fit: Fit,
    /// The kind of each edge of each card. The halves of a picture are `n` and `-n`.
    pub cards: Vec<[i8; 4]>,
    /// Where each card lies in the picture.
    pub places: Vec<Corners>,
    /// All edges, the surest first.
    pub ranking: Vec<Edge>,
    /// The last edges of the ranking, which a person should look at first.
    pub doubtful: Vec<Edge>,
}

/// Reads the cards of `block`, whose edges show this many `kinds` of things.
///
/// # Errors
/// If the block is none or shows nothing, or cannot have that many kinds.
pub fn read(
    picture: &Picture,
    block: Block,
    kinds: usize,
    fit: Fit,
) -> Result<Reading, Diagnostic> {
    block.check(picture)?;
    let most = MOST_KINDS.min(4 * block.across * block.down);
    if !(2..=most).contains(&kinds) {
        let fault = Diagnostic::new(format!("this block cannot be read as {kinds} kinds of edges"));
        return Err(fault.expected(format!("from 2 to {most}")));
    }
    let places = cards::find(picture, &block);
    let edges: Vec<_> = places.iter().flat_map(|&card| compare::edges_of(picture, card)).collect();
    let distances = compare::distances(&edges);
    if distances.iter().flatten().all(|&distance| distance < LEAST_DISTANCE) {
        return Err(Diagnostic::new("no cards can be seen between the corners"));
    }
    let grouping = kinds::group(&distances, kinds);
    let pictures = match fit {
        Fit::Halves => pairing::pair(&edges, &grouping.kinds),
        Fit::Same => (0..kinds).map(|kind| (kind, None)).collect(),
    };
    let mut cards = vec![[0; 4]; places.len()];
    for (number, (kind, mate)) in (1..).zip(pictures) {
        for (kind, label) in [(Some(kind), number), (mate, -number)] {
            for &edge in kind.iter().flat_map(|&kind| &grouping.kinds[kind]) {
                cards.as_flattened_mut()[edge] = label;
            }
        }
    }
    let mut order: Vec<usize> = (0..edges.len()).collect();
    order.sort_by(|&a, &b| grouping.sureness[b].total_cmp(&grouping.sureness[a]));
    let ranking: Vec<Edge> = order.iter().map(|at| Edge { card: at / 4, side: at % 4 }).collect();
    let sure = grouping.sureness.iter().filter(|&&sureness| sureness >= SURE).count();
    Ok(Reading { block, fit, cards, places, doubtful: ranking[sure..].to_vec(), ranking })
}

#[derive(Serialize)]
struct Json<'a> {
    board: String,
    r#match: &'static str,
    cards: &'a [[i8; 4]],
    corners: Corners,
    doubtful: &'a [Edge],
}

impl Reading {
    fn board(&self) -> String {
        format!("{}x{}", self.block.across, self.block.down)
    }

    fn matching(&self) -> &'static str {
        match self.fit {
            Fit::Halves => "sign",
            Fit::Same => "same",
        }
    }

    /// The names of the doubtful sides of a card, if it has any.
    fn doubtful_sides(&self, card: usize) -> Option<String> {
        let sides = (0..4).filter(|&side| self.doubtful.contains(&Edge { card, side }));
        let names: Vec<&str> = sides.map(|side| SIDE_NAMES[side]).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// What a person should look at, in words. Cards count from 1.
    pub fn doubts(&self) -> Option<String> {
        if 2 * self.doubtful.len() > self.ranking.len() {
            let causes = "the corners, the size of the block or the number of kinds may be wrong";
            return Some(format!("most edges are doubtful, so {causes}"));
        }
        let of_card = |card| Some(format!("card {} ({})", card + 1, self.doubtful_sides(card)?));
        let cards: Vec<String> = (0..self.cards.len()).filter_map(of_card).collect();
        (!cards.is_empty()).then(|| format!("some edges are doubtful: {}", cards.join(", ")))
    }

    /// Writes the puzzle file, with the doubts as comments.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_file(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "# read from a photograph, so compare it with the cards")?;
        writeln!(out, "board: {}", self.board())?;
        writeln!(out, "match: {}", self.matching())?;
        writeln!(out, "border: none\nsides: clockwise")?;
        for (card, [top, right, bottom, left]) in self.cards.iter().enumerate() {
            let doubt = self.doubtful_sides(card).map(|sides| format!("  # doubtful: {sides}"));
            writeln!(out, "{top:2} {right:2} {bottom:2} {left:2}{}", doubt.unwrap_or_default())?;
        }
        Ok(())
    }

    /// Writes one line of JSON.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let json = Json {
            board: self.board(),
            r#match: self.matching(),
            cards: &self.cards,
            corners: self.block.corners,
            doubtful: &self.doubtful,
        };
        write_json_line(out, &json)
    }
}
