//! How hard a puzzle is, in terms that owe nothing to the engines.
//!
//! A plain search fills the cells in reading order, and meets every partial layout that breaks no
//! rule. They are counted here cell by cell. When a cell has too many to keep, an even sample of them
//! goes on, each standing for those that were dropped (stochastic enumeration).

use std::fmt;

use foldhash::{HashMap, HashMapExt};

use super::puzzle::checked::Puzzle;
use super::puzzle::rules::{Label, Placement};
use crate::control::Control;
use crate::random::Random;

/// A larger figure is cut down to this.
const MOST: f64 = 1e280;

/// The steps of looking a layout's ways up, and of trying one.
const LOOKUP_STEPS: u64 = 40;
const WAY_STEPS: u64 = 4;

/// Work is reported, and a stop heard, after this many steps.
const REPORTED_STEPS: u64 = 100_000;

/// The partial layouts that a plain search meets, cell by cell in reading order. Those that look
/// alike count once.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difficulty {
    /// Their number, to three digits unless it is exact.
    pub layouts: f64,
    /// Whether all were counted.
    pub exact: bool,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let about = if self.exact { "" } else { "about " };
        match self.layouts {
            layouts @ ..1e15 => write!(f, "{about}{layouts:.0}"),
            layouts => write!(f, "{about}{layouts:e}"),
        }
    }
}

/// The same figure on every machine, within a second or so; `None` if `control` stops it.
pub fn rate(puzzle: &Puzzle, control: &Control) -> Option<Difficulty> {
    let sample = (1 << 26) / puzzle.pieces().len().pow(2);
    rate_by_sample(puzzle, sample.clamp(1000, 500_000), control)
}

/// A piece as it can lie.
struct Way {
    kind: usize,
    edges: Vec<Label>,
    /// What fits each of them.
    mates: Vec<Label>,
    /// The cell of a hint.
    cell: Option<usize>,
}

/// The ways in the order of the pieces, so that the numbers of the labels do not change a sample,
/// and the size of each kind.
fn ways(puzzle: &Puzzle) -> (Vec<Way>, Vec<u16>) {
    let mut ways = Vec::new();
    let mut sizes = Vec::new();
    let mut kinds = HashMap::new();
    for piece in 0..puzzle.pieces().len() {
        let hint = puzzle.hints().iter().find(|hint| hint.piece == piece);
        let posed = |pose| puzzle.edges(&Placement::posed(piece, 0, pose));
        let poses: Vec<Vec<Label>> = match hint {
            Some(hint) => puzzle.hinted_edges(hint).collect(),
            None => puzzle.poses().map(posed).collect(),
        };
        let cell = hint.map(|hint| hint.cell);
        let kind = *kinds.entry((poses.iter().min().cloned(), cell)).or_insert(sizes.len());
        if kind == sizes.len() {
            sizes.push(0);
            let distinct =
                poses.iter().enumerate().filter(|&(at, pose)| !poses[..at].contains(pose));
            ways.extend(distinct.map(|(_, edges)| {
                let mates = edges.iter().map(|&label| puzzle.mate(label)).collect();
                Way { kind, edges: edges.clone(), mates, cell }
            }));
        }
        sizes[kind] += 1;
    }
    (ways, sizes)
}

/// Keeps at most `sample` layouts for each cell. The first piece settles a uniform border.
pub(super) fn rate_by_sample(
    puzzle: &Puzzle,
    sample: usize,
    control: &Control,
) -> Option<Difficulty> {
    let mut total = 0.0;
    let mut exact = true;
    for variant in puzzle.variants() {
        let part = of_variant(&variant, sample, control)?;
        total += part.layouts;
        exact &= part.exact;
    }
    let rounded = format!("{:.2e}", f64::min(total, MOST)).parse().unwrap_or(MOST);
    Some(Difficulty { layouts: if exact { total } else { rounded }, exact })
}

/// The difficulty of a puzzle whose border is settled, before it is rounded.
fn of_variant(puzzle: &Puzzle, sample: usize, control: &Control) -> Option<Difficulty> {
    let board = puzzle.board();
    let (ways, sizes) = ways(puzzle);
    let mut random = Random::new(0);
    // A layout is a row: what is left of each kind, then the way in each cell.
    let kinds = sizes.len();
    let width = sizes.len() + board.cells().len();
    let mut layouts = [sizes, vec![0; board.cells().len()]].concat();
    let mut total = 0.0;
    let mut weight = 1.0;
    for cell in 0..board.cells().len() {
        let earlier =
            |side| Some((side, board.neighbour(cell, side).filter(|other| other.0 < cell)?));
        let seams: Vec<_> = (0..board.shape().sides()).filter_map(earlier).collect();
        let hinted = puzzle.hints().iter().any(|hint| hint.cell == cell).then_some(cell);
        let mut table: HashMap<[Label; 6], Vec<(u16, usize)>> = HashMap::new();
        for (number, way) in (0..).zip(&ways).filter(|(_, way)| way.cell == hinted) {
            if puzzle.suits_rim(cell, &way.edges) {
                let mut shown = [0; 6];
                for &(side, _) in &seams {
                    shown[side] = way.edges[side];
                }
                table.entry(shown).or_default().push((number, way.kind));
            }
        }
        let mut steps = LOOKUP_STEPS * ways.len() as u64;

        let mut offers = Vec::new();
        let mut count = 0_u64;
        for layout in layouts.chunks(width) {
            let mut wanted = [0; 6];
            for &(side, (other, facing)) in &seams {
                wanted[side] = ways[usize::from(layout[kinds + other])].mates[facing];
            }
            let offer = table.get(&wanted).map_or(&[][..], Vec::as_slice);
            count += offer.iter().filter(|way| layout[way.1] > 0).count() as u64;
            steps += LOOKUP_STEPS + WAY_STEPS * offer.len() as u64;
            if steps >= REPORTED_STEPS {
                control.spend(std::mem::take(&mut steps)).continue_value()?;
            }
            offers.push(offer);
        }
        control.spend(steps).continue_value()?;
        total += weight * count as f64;
        let kept = count.min(sample as u64);
        if kept == 0 || total > MOST {
            break;
        }
        weight *= count as f64 / kept as f64;

        // One layout is drawn from each of `kept` equal runs.
        let draw = |run: u64| (run * count + random.below(count as usize) as u64) / kept;
        let mut drawn = (0..kept).map(draw).peekable();
        let mut next = Vec::with_capacity(kept as usize * width);
        let mut number = 0;
        for (layout, offer) in layouts.chunks(width).zip(offers) {
            for &(way, kind) in offer.iter().filter(|way| layout[way.1] > 0) {
                while drawn.next_if(|&at| at == number).is_some() {
                    let start = next.len();
                    next.extend_from_slice(layout);
                    next[start + kind] -= 1;
                    next[start + kinds + cell] = way;
                }
                number += 1;
            }
        }
        layouts = next;
    }
    Some(Difficulty { layouts: total, exact: weight == 1.0 })
}
