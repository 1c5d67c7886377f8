//! A depth-first search along a [route](super::route).
//!
//! ```text
//! fill(visit):
//!     for each way that shows what the visit's filled neighbours want, and is in stock:
//!         lay it, fill(next visit), take it back
//!     if the route forks here: fill(the fork)
//! ```

use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;
use std::rc::Rc;

use super::route::{Route, SLOTS, Start, VisitId};
use crate::tiles::engine::tree::{REPORT_STEPS, Sink, Tree};
use crate::tiles::model::index::{KindId, LabelId, Per, Picture, Way};
use crate::tiles::model::merged::Model;

/// The steps that it costs to try a way, and to lay one.
const TRYING: u64 = 2;
const LAYING: u64 = 6;

/// A way, and the visit at which it lies.
type Laid = (VisitId, Way);

pub(crate) struct Walk<'a> {
    model: &'a Model<'a>,
    route: Route<'a>,
    /// For each way, what it wants across each side.
    wants: Per<Way, [LabelId; SLOTS]>,
    /// The same for each depth.
    slots: Vec<[LabelId; SLOTS]>,
    stock: Per<KindId, u16>,
    path: Vec<Laid>,
    picture: Picture,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(model: &'a Model, start: &Start) -> Self {
        let mut wants = Per::filled(model.way_limit(), [LabelId::default(); SLOTS]);
        for way in model.ways() {
            for side in 0..model.sides {
                wants[way][side] = model.wanted(way, side);
            }
        }
        let slots = vec![Default::default(); model.cells];
        let picture = Per::filled(model.cells, Way::default());
        let mut route = Route::new(model, start);
        route.steps += 4 * model.way_limit() as u64;
        Self { model, route, wants, slots, stock: model.stock(), path: Vec::new(), picture }
    }

    #[inline(always)]
    fn lay(&mut self, laid: Laid) {
        self.stock[laid.1.kind()] -= 1;
        self.slots[self.path.len()] = self.wants[laid.1];
        self.path.push(laid);
    }

    #[inline(always)]
    fn take_back(&mut self) {
        if let Some((_, way)) = self.path.pop() {
            self.stock[way.kind()] += 1;
        }
    }

    fn seek(&mut self, path: &[Laid]) {
        let shared = self.path.iter().zip(path).take_while(|(a, b)| a == b).count();
        for _ in shared..self.path.len() {
            self.take_back();
        }
        for &laid in &path[shared..] {
            self.lay(laid);
        }
        self.route.steps += LAYING * (path.len() - shared) as u64;
    }

    fn next_visit(&mut self) -> VisitId {
        self.path.last().map_or(0, |&(last, _)| self.route.next(last))
    }

    /// Where in its lookup the ways for this visit are.
    #[inline(always)]
    fn candidates(&self, id: VisitId) -> Range<usize> {
        let visit = &self.route.visits[id as usize];
        self.route.lookups[visit.lookup as usize]
            .find(visit.key.map(|slot| self.slots.as_flattened()[usize::from(slot)]))
    }

    /// The candidate at `at`, if it can be laid.
    #[inline(always)]
    fn fitting(&self, id: VisitId, at: usize) -> Option<Way> {
        let visit = &self.route.visits[id as usize];
        let way = self.route.lookups[visit.lookup as usize].ways[at];
        let agrees = |&(side, slot): &(u8, u16)| {
            self.model.edges(way)[usize::from(side)] == self.slots.as_flattened()[usize::from(slot)]
        };
        (self.stock[way.kind()] > 0 && visit.checks[..visit.check_count.into()].iter().all(agrees))
            .then_some(way)
    }

    /// Paints the full board. A block that floated is held against the hints only now that its place
    /// is known. Any of the anchor's twins could have been the anchor, so it must be the first of them.
    fn paint(&mut self) -> bool {
        let &(last, _) = &self.path[self.path.len() - 1];
        let anchor = self.path[0].1.kind();
        let mut home = None;
        for (depth, cell) in self.route.cells(last) {
            self.picture[cell] = self.path[depth].1;
            home = Some(cell);
        }
        let mut hinted = self.model.hinted_cells();
        !self.route.floats()
            || self.picture.moves().find(|mv| mv.way.kind() == anchor).map(|mv| mv.cell) == home
                && hinted.all(|cell| self.model.allows(cell, self.picture[cell]))
    }

    /// What can be laid next, and the steps that a search spends on finding and laying it.
    fn choices(&mut self) -> (Vec<Laid>, u64) {
        let mut choices = Vec::new();
        let mut tried = 0;
        let mut visit = Some(self.next_visit());
        while let Some(id) = visit {
            tried += self.candidates(id).len() as u64;
            choices.extend(self.candidates(id).filter_map(|at| Some((id, self.fitting(id, at)?))));
            visit = self.route.fork(id);
        }
        let steps = TRYING * tried + LAYING * choices.len() as u64;
        (choices, steps)
    }

    fn descend(&mut self, nodes: &mut [u64], sink: &mut dyn Sink) -> ControlFlow<()> {
        if self.path.len() == self.model.cells {
            return if self.paint() { sink.picture(&self.picture) } else { Continue(()) };
        }
        let mut id = self.next_visit();
        let mut steps = 0;
        let last = self.model.cells - 1;
        let look_ahead = self.model.tuning.look_ahead;
        let mut candidates = self.candidates(id);
        let mut waiting = Vec::<Range<usize>>::new();
        loop {
            if let Some(at) = candidates.next() {
                steps += TRYING;
                let Some(way) = self.fitting(id, at) else { continue };
                steps += LAYING;
                nodes[self.path.len() + 1] += 1;
                if self.path.len() == last {
                    self.lay((id, way));
                    steps += LAYING * last as u64;
                    self.descend(nodes, sink)?;
                    self.take_back();
                    continue;
                }
                // Most ways leave the next visit no candidate, which shows without laying them.
                self.slots[self.path.len()] = self.wants[way];
                let next = self.route.next(id);
                let next_candidates = self.candidates(next);
                if !next_candidates.is_empty() || !look_ahead || self.route.forks(next) {
                    self.lay((id, way));
                    waiting.push(std::mem::replace(&mut candidates, next_candidates));
                    id = next;
                }
            } else if let Some(fork) = self.route.fork(id) {
                id = fork;
                candidates = self.candidates(fork);
                if self.route.steps >= REPORT_STEPS {
                    sink.spend(std::mem::take(&mut self.route.steps))?;
                }
            } else if let Some(rest) = waiting.pop() {
                id = self.path[self.path.len() - 1].0;
                candidates = rest;
                self.take_back();
                if steps + self.route.steps >= REPORT_STEPS {
                    sink.spend(std::mem::take(&mut steps) + std::mem::take(&mut self.route.steps))?;
                }
            } else {
                // The search is complete, whatever the sink would now like.
                let _ = sink.spend(steps + std::mem::take(&mut self.route.steps));
                return Continue(());
            }
        }
    }
}

impl Tree for Walk<'_> {
    /// The parent's path, which its children share, and the last move.
    type Node = (Rc<[Laid]>, Option<Laid>);

    fn root(&self) -> Self::Node {
        (Rc::default(), None)
    }

    fn height(&self) -> usize {
        self.model.cells
    }

    /// A sample copies each node's path and retraces part of it, and may have to find more of the route.
    fn upkeep(&mut self) -> u64 {
        self.model.cells as u64 / 4 + std::mem::take(&mut self.route.steps)
    }

    fn expand(
        &mut self,
        (before, last): &Self::Node,
        depth: usize,
        children: &mut Vec<Self::Node>,
    ) -> u64 {
        self.seek(before);
        if let Some(&laid) = last.as_ref() {
            self.lay(laid);
        }
        let (choices, steps) = self.choices();
        let path: Rc<[Laid]> =
            if choices.is_empty() { Rc::clone(before) } else { self.path[..].into() };
        for laid in choices {
            self.lay(laid);
            if depth + 1 < self.height() || self.paint() {
                children.push((Rc::clone(&path), Some(laid)));
            }
            self.take_back();
        }
        steps
    }

    fn exhaust(&mut self, path: &[u32], nodes: &mut [u64], sink: &mut dyn Sink) -> ControlFlow<()> {
        self.seek(&[]);
        for &choice in path {
            let laid = self.choices().0[choice as usize];
            self.lay(laid);
        }
        self.descend(nodes, sink)
    }
}
