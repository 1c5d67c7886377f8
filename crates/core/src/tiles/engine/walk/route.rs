//! The order in which a walk fills cells: given in advance, or grown round one piece.
//!
//! With a free rim, nothing says where a piece lies, and a search that asks builds the same blocks
//! again in every place. So a *floating* route starts with one piece, the *anchor*, and only keeps
//! the set of cells that it may lie in, its *homes*. A spot that is on the board for all homes is
//! filled once for all of them:
//!
//! ```text
//! the anchor's homes     on the board for all of them, in the order of the route
//!   h h . .                 A 1 5
//!   h h . .                 2 3 4        each spot is next to as many filled ones as can be,
//!   . . . .                 7 6 8        and else nearest to their middle
//!   . . . .
//! ```
//!
//! When the best spot is on the board for only some homes, the route forks: those homes go on with
//! it, and the others without. Few blocks get that far, so a fork is worked out only when one does.

use foldhash::{HashMap, HashMapExt};

use super::plane::{Plane, Spot};
use crate::tiles::engine::lookup::Lookup;
use crate::tiles::model::index::{CellId, Id, Move, Per, Way};
use crate::tiles::model::merged::Model;

/// Where a walk starts.
#[derive(Clone)]
pub(crate) enum Start {
    /// These moves, then these cells.
    Pinned { prefix: Vec<Move>, order: Vec<CellId> },
    /// This way, in any one of these cells, which all point alike.
    Floating { anchor: Way, homes: Vec<CellId> },
}

/// The number of a visit in its route.
pub(super) type VisitId = u32;

/// Where a walk keeps the label that the piece at some depth wants across one of its sides:
/// `SLOTS * depth + side`. Slot 7 stays label 0.
pub(super) type Slot = u16;
pub(super) const SLOTS: usize = 8;
const BLANK: Slot = 7;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Link {
    /// Not worked out yet.
    Unknown,
    None,
    To(VisitId),
}

/// One cell to fill, and how to look up what fits there.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) lookup: u32,
    pub(super) key: [Slot; 2],
    /// The sides that the key does not settle, each with the label that it must show.
    pub(super) checks: [(u8, Slot); 6],
    pub(super) check_count: u8,
    /// The visit after this one, and the visit in its place for the homes that lack its spot.
    pub(super) next: Link,
    pub(super) fork: Link,
    pub(super) depth: u16,
    parent: Option<VisitId>,
    spot: u32,
    /// Its homes, as an index in `homes`. Those of its fork are the set after them.
    homes: u32,
}

struct BestSpot {
    spot: Spot,
    /// Whether it is on the board for all homes.
    is_shared: bool,
    /// The work of finding it.
    steps: u64,
}

pub(super) struct Route<'a> {
    model: &'a Model<'a>,
    pub(super) visits: Vec<Visit>,
    pub(super) lookups: Vec<Lookup>,
    by_class: HashMap<(usize, [Option<usize>; 2]), u32>,
    /// The anchor's plane, if it floats. Otherwise a spot is a cell.
    plane: Option<Plane>,
    homes: Vec<Vec<CellId>>,
    /// The visits of one path, and for each of their spots its depth.
    marked: Vec<VisitId>,
    depths: Vec<Option<u16>>,
    /// The work of finding the route, in steps.
    pub(super) steps: u64,
}

impl<'a> Route<'a> {
    /// Its first visit is visit 0.
    pub(super) fn new(model: &'a Model, start: &Start) -> Self {
        let mut route = Self {
            model,
            visits: Vec::new(),
            lookups: Vec::new(),
            by_class: HashMap::new(),
            plane: None,
            homes: Vec::new(),
            marked: Vec::new(),
            depths: vec![None; model.cells],
            steps: 0,
        };
        match start {
            Start::Pinned { prefix, order } => {
                let given = prefix.iter().map(|visit| (visit.cell, Some(visit.way)));
                for (cell, way) in given.chain(order.iter().map(|&cell| (cell, None))) {
                    let parent = route.visits.len().checked_sub(1).map(|last| last as VisitId);
                    route.mark_path_to(parent);
                    let id = route.add(parent, cell.get(), way, 0);
                    if let Some(parent) = parent {
                        route.visits[parent as usize].next = Link::To(id);
                    }
                }
            }
            Start::Floating { anchor, homes } => {
                let plane = Plane::new(model, model.board.cells()[homes[0].get()].points_up);
                let origin = plane.origin;
                route.depths = vec![None; plane.spots];
                route.plane = Some(plane);
                route.homes = vec![homes.clone()];
                route.add(None, origin, Some(*anchor), 0);
            }
        }
        route
    }

    /// Adds the visit that fills `spot` after the marked path, with any way or `only` one.
    fn add(
        &mut self,
        parent: Option<VisitId>,
        spot: Spot,
        only: Option<Way>,
        homes: u32,
    ) -> VisitId {
        let model = self.model;
        let cell = CellId::new(if self.plane.is_some() { 0 } else { spot });
        // With a free rim, the first class allows every way.
        let class = if self.plane.is_some() { 0 } else { model.class_of[cell] };
        self.steps += 100;
        let across = |side: usize| match &self.plane {
            Some(plane) => plane.neighbours(spot).nth(side),
            None => model.neighbour(cell, side).map(|(other, _)| other.get()),
        };
        let slot = |side: usize| {
            Some(self.depths[across(side)?]? * SLOTS as u16 + model.board.facing(side) as u16)
        };
        let mut checks = [(0, BLANK); 6];
        let mut count = 0;
        for (side, slot) in (0..model.sides).filter_map(|side| Some((side as u8, slot(side)?))) {
            checks[count] = (side, slot);
            count += 1;
        }
        let key = [checks[0].1, checks[1].1];
        let sides = [0, 1].map(|at| (at < count).then_some(checks[at].0.into()));
        let mut build = |ways: Vec<Way>| {
            self.steps +=
                20 * ways.len() as u64 + if only.is_some() { 0 } else { model.way_limit() as u64 };
            self.lookups.push(Lookup::new(model, ways, sides));
            self.lookups.len() as u32 - 1
        };
        let lookup = match only {
            Some(way) => build(vec![way]),
            None => *(self.by_class.entry((class, sides))).or_insert_with(|| {
                let allowed = &model.classes[class];
                build(
                    model
                        .ways()
                        .filter(|&way| allowed[way.kind()] >> way.pose() & 1 == 1)
                        .collect(),
                )
            }),
        };
        if self.lookups[lookup as usize].is_exact {
            checks.rotate_left(count.min(2));
            count -= count.min(2);
        }
        let depth = self.marked.len() as u16;
        let check_count = count as u8;
        let spot = spot as u32;
        self.visits.push(Visit {
            lookup,
            key,
            checks,
            check_count,
            next: Link::Unknown,
            fork: Link::None,
            depth,
            parent,
            spot,
            homes,
        });
        self.visits.len() as VisitId - 1
    }

    /// The visits from `last` back to the first.
    fn path_from(&self, last: Option<VisitId>) -> impl Iterator<Item = VisitId> {
        std::iter::successors(last, |&id| self.visits[id as usize].parent)
    }

    fn mark_path_to(&mut self, last: Option<VisitId>) {
        let is_new = |&id: &VisitId| {
            self.marked.get(usize::from(self.visits[id as usize].depth)) != Some(&id)
        };
        let new: Vec<VisitId> = self.path_from(last).take_while(is_new).collect();
        let kept =
            last.map_or(0, |last| usize::from(self.visits[last as usize].depth) + 1) - new.len();
        self.steps += 10 * (self.marked.len() - kept + new.len()) as u64;
        for id in self.marked.drain(kept..) {
            self.depths[self.visits[id as usize].spot as usize] = None;
        }
        for id in new.into_iter().rev() {
            let Visit { spot, depth, .. } = self.visits[id as usize];
            self.depths[spot as usize] = Some(depth);
            self.marked.push(id);
        }
    }

    /// The visit after `id`, which must not be a last one.
    #[inline(always)]
    pub(super) fn next(&mut self, id: VisitId) -> VisitId {
        if let Link::To(next) = self.visits[id as usize].next {
            return next;
        }
        let next = self.grow(id, self.visits[id as usize].homes);
        self.visits[id as usize].next = Link::To(next);
        next
    }

    #[inline(always)]
    pub(super) fn fork(&mut self, id: VisitId) -> Option<VisitId> {
        let Visit { fork, parent, homes, .. } = self.visits[id as usize];
        let fork = match fork {
            Link::None => return None,
            Link::To(fork) => fork,
            Link::Unknown => self.grow(parent?, homes + 1),
        };
        self.visits[id as usize].fork = Link::To(fork);
        Some(fork)
    }

    /// The best visit after `parent` for this set of homes.
    #[cold]
    fn grow(&mut self, parent: VisitId, homes: u32) -> VisitId {
        self.mark_path_to(Some(parent));
        let plane = self.plane.as_ref().expect("a pinned route is whole from the start");
        let own = &self.homes[homes as usize];
        let BestSpot { spot, is_shared, steps } = self.best_spot(plane, own);
        self.steps += steps;
        if is_shared {
            return self.add(Some(parent), spot, None, homes);
        }
        let (with, without) = own.iter().partition(|&&home| plane.under(spot, home).is_some());
        self.homes.extend([with, without]);
        let id = self.add(Some(parent), spot, None, self.homes.len() as u32 - 2);
        self.visits[id as usize].fork = Link::Unknown;
        id
    }

    /// The spot to fill after the marked path.
    fn best_spot(&self, plane: &Plane, homes: &[CellId]) -> BestSpot {
        let is_shared = |spot: Spot| homes.iter().all(|&home| plane.under(spot, home).is_some());
        let touching = |spot: Spot| {
            plane.neighbours(spot).filter(|&other| self.depths[other].is_some()).count()
        };
        let filled = self.marked.iter().map(|&id| self.visits[id as usize].spot as usize);
        let open_beside =
            |spot: Spot| plane.neighbours(spot).filter(|&other| self.depths[other].is_none());
        // Mostly a line just goes on.
        let mut latest = filled
            .clone()
            .rev()
            .take(self.model.tuning.straight_routes.into())
            .flat_map(open_beside);
        if let Some(spot) =
            latest.find(|&spot| touching(spot) >= self.model.sides.div_ceil(2) && is_shared(spot))
        {
            return BestSpot { spot, is_shared: true, steps: 100 + homes.len() as u64 };
        }
        let count = self.marked.len() as f64;
        let middle = filled
            .clone()
            .map(|spot| plane.centre(spot))
            .fold([0.0; 2], |sum, [x, y]| [sum[0] + x / count, sum[1] + y / count]);
        let rank = |spot: Spot| {
            let [x, y] = plane.centre(spot);
            (
                touching(spot),
                (x - middle[0]) * (x - middle[0]) + (y - middle[1]) * (y - middle[1]),
                spot,
            )
        };
        let order = |a: &(usize, f64, Spot), b: &(usize, f64, Spot)| {
            b.0.cmp(&a.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2))
        };
        let mut edge: Vec<_> = filled.flat_map(open_beside).map(rank).collect();
        let sorting = 40 * self.marked.len() as u64 + 150 * edge.len() as u64;
        edge.sort_unstable_by(order);
        edge.dedup_by_key(|ranked| ranked.2);
        let steps = sorting + (edge.len() * homes.len()) as u64;
        let mut on_board = edge
            .iter()
            .filter(|ranked| homes.iter().any(|&home| plane.under(ranked.2, home).is_some()));
        let best = *on_board.clone().next().expect("the board is in one piece, and not full");
        let is_as_good = |ranked: &&(usize, f64, Spot)| {
            (self.model.tuning.late_forks || ranked.2 == best.2)
                && ranked.0 == best.0
                && (best.0 > 1 || ranked.1 <= self.model.tuning.fork_penalty * best.1)
        };
        let shared = on_board.by_ref().take_while(is_as_good).find(|ranked| is_shared(ranked.2));
        BestSpot { spot: shared.unwrap_or(&best).2, is_shared: shared.is_some(), steps }
    }

    /// The cell of each depth on the path that ends with the last visit `id`.
    pub(super) fn cells(&self, id: VisitId) -> impl Iterator<Item = (usize, CellId)> {
        let homes = self.homes.get(self.visits[id as usize].homes as usize);
        debug_assert!(
            homes.is_none_or(|homes| homes.len() == 1),
            "a full board can lie in one place only"
        );
        self.path_from(Some(id)).filter_map(move |id| {
            let Visit { spot, depth, .. } = self.visits[id as usize];
            let cell = match self.plane.as_ref().zip(homes) {
                Some((plane, homes)) => plane.under(spot as usize, homes[0])?,
                None => CellId::new(spot as usize),
            };
            Some((depth.into(), cell))
        })
    }

    #[inline(always)]
    pub(super) fn forks(&self, id: VisitId) -> bool {
        self.visits[id as usize].fork != Link::None
    }

    pub(super) fn floats(&self) -> bool {
        self.plane.is_some()
    }
}

/// Whether a route can float on this board: nothing fixes a place, every piece is laid, and it is in one piece.
pub(crate) fn can_float(model: &Model) -> bool {
    if !model.tuning.floating
        || model.puzzle.has_fixed_rim()
        || model.has_spare()
        || !Plane::suits(model)
    {
        return false;
    }
    let mut is_reached = Per::filled(model.cells, false);
    let mut waiting = vec![CellId::new(0)];
    while let Some(cell) = waiting.pop() {
        if !std::mem::replace(&mut is_reached[cell], true) {
            waiting
                .extend((0..model.sides).filter_map(|side| Some(model.neighbour(cell, side)?.0)));
        }
    }
    is_reached.iter().all(|&is_reached| is_reached)
}
