//! The search that branches on the cell or the piece with the fewest choices.

use std::ops::ControlFlow::{self, Continue};

use fearless_simd::{dispatch, prelude::*, u8x32};

use super::fits::{Lanes, Tables};
use super::model::{Model, Move, Way};
use super::tree::{REPORT_STEPS, Sink, Tree};

/// On a board of more vectors than this, only the cells next to a piece are weighed.
const WHOLE_BOARD_VECTORS: usize = 512;

/// Something that every solution uses exactly once.
#[derive(Clone, Copy, Debug)]
pub(super) enum Item {
    Cell(usize),
    /// A kind with one piece left.
    Kind(usize),
}

static ONE_HOT: [Lanes; 32] = {
    let mut table = [[0; 32]; 32];
    let mut lane = 0;
    while lane < 32 {
        table[lane][lane] = 1;
        lane += 1;
    }
    table
};

/// A board in the course of being filled.
pub(super) struct Fewest<'a> {
    tables: &'a Tables<'a>,
    choices: Vec<Lanes>,
    /// The neighbours' choices before each move.
    trail: Vec<Lanes>,
    stock: Vec<u16>,
    /// `stock`, up to 255.
    stock_lanes: Vec<Lanes>,
    /// The first `open` cells are empty; `slots` is the inverse.
    cells: Vec<u16>,
    slots: Vec<u16>,
    open: usize,
    /// How many neighbours of each cell are filled. Kept on large boards only.
    touching: Vec<u8>,
    /// For each kind, how many cells it fits.
    homes: Vec<Lanes>,
    path: Vec<Move>,
    /// The moves at the root of the [`Tree`].
    opening: Vec<Move>,
    pub(super) picture: Vec<Way>,
    steps: u64,
}

impl<'a> Fewest<'a> {
    pub(super) fn new(tables: &'a Tables) -> Self {
        let Tables { model, groups, width, .. } = *tables;
        let mut choices = vec![[0; 32]; (model.cells + 1) * width];
        for (cell, lanes) in
            choices.chunks_mut(groups).enumerate().take(model.cells * width / groups)
        {
            let (cell, plane) = (cell / (width / groups), cell % (width / groups));
            for (lane, allowed) in lanes.as_flattened_mut().iter_mut().zip(model.allowed(cell)) {
                *lane = (allowed >> (8 * plane)) as u8;
            }
        }
        let stock: Vec<u16> = model.kinds.iter().map(|kind| kind.pieces.len() as u16).collect();
        let mut stock_lanes = vec![[0; 32]; groups];
        for (lane, &stock) in stock_lanes.as_flattened_mut().iter_mut().zip(&stock) {
            *lane = stock.min(255) as u8;
        }
        let cells: Vec<u16> = (0..model.cells as u16).collect();
        Self {
            tables,
            choices,
            trail: vec![[0; 32]; model.cells * model.sides * width],
            stock,
            stock_lanes,
            slots: cells.clone(),
            cells,
            open: model.cells,
            touching: vec![0; model.cells + 1],
            homes: vec![[0; 32]; groups],
            path: Vec::new(),
            opening: Vec::new(),
            picture: vec![Way::default(); model.cells],
            steps: 0,
        }
    }

    pub(super) fn model(&self) -> &'a Model<'a> {
        self.tables.model
    }

    pub(super) fn path(&self) -> &[Move] {
        &self.path
    }

    pub(super) fn open_cells(&self) -> &[u16] {
        &self.cells[..self.open]
    }

    pub(super) fn stock(&self) -> &[u16] {
        &self.stock
    }

    /// The steps taken since the last call.
    pub(super) fn take_steps(&mut self) -> u64 {
        std::mem::take(&mut self.steps)
    }

    /// Takes back and makes moves until `path` is what lies on the board.
    pub(super) fn seek(&mut self, path: &[Move]) {
        let shared = self.path.iter().zip(path).take_while(|(a, b)| a == b).count();
        while self.path.len() > shared {
            self.take_back();
        }
        path[shared..].iter().for_each(|&step| self.make(step));
    }

    /// Makes `moves` the root of the [`Tree`].
    pub(super) fn open_with(&mut self, moves: &[Move]) {
        self.seek(moves);
        self.opening = moves.to_vec();
    }

    pub(super) fn make(&mut self, step: Move) {
        dispatch!(self.tables.level, simd => self.push::<_, false>(simd, step));
    }

    pub(super) fn take_back(&mut self) {
        dispatch!(self.tables.level, simd => self.pop::<_, false>(simd));
    }

    /// Takes `cell` out of the open ones. Cells come back in the opposite order.
    #[inline(always)]
    pub(super) fn close(&mut self, cell: usize) {
        self.open -= 1;
        let (slot, last) = (self.slots[cell], self.cells[self.open]);
        self.cells[usize::from(slot)] = last;
        self.slots[usize::from(last)] = slot;
        self.cells[self.open] = cell as u16;
    }

    #[inline(always)]
    pub(super) fn reopen(&mut self) {
        self.slots[usize::from(self.cells[self.open])] = self.open as u16;
        self.open += 1;
    }

    /// `SMALL` promises one vector to a cell, and a board that is weighed whole.
    #[inline(always)]
    fn size<const SMALL: bool>(&self) -> (usize, usize, bool) {
        let Tables { groups, width, model, .. } = *self.tables;
        if SMALL {
            (1, 1, true)
        } else {
            (groups, width, model.cells * width <= WHOLE_BOARD_VECTORS)
        }
    }

    #[inline(always)]
    fn push<S: Simd, const SMALL: bool>(&mut self, simd: S, step: Move) {
        let (Tables { model, fitting, neighbours, .. }, (_, width, whole)) =
            (self.tables, self.size::<SMALL>());
        let (cell, kind, sides) = (usize::from(step.cell), step.way.kind(), model.sides);
        let trail = &mut self.trail[self.path.len() * sides * width..][..sides * width];
        for (side, (&other, &label)) in
            neighbours[cell].iter().zip(model.edges(step.way)).take(sides).enumerate()
        {
            let (other, fits) = (usize::from(other), usize::from(label) * sides + side);
            for vector in 0..width {
                let choices = &mut self.choices[other * width + vector];
                trail[side * width + vector] = *choices;
                (load(simd, choices) & load(simd, &fitting[fits * width + vector]))
                    .store_array(choices);
            }
            if !whole {
                self.touching[other] = self.touching[other].wrapping_add(1);
            }
        }
        if self.stock[kind] <= 255 {
            let lanes = &mut self.stock_lanes[kind / 32];
            (load(simd, lanes) - load(simd, &ONE_HOT[kind % 32])).store_array(lanes);
        }
        self.stock[kind] -= 1;
        self.picture[cell] = step.way;
        self.close(cell);
        self.path.push(step);
    }

    #[inline(always)]
    fn pop<S: Simd, const SMALL: bool>(&mut self, simd: S) {
        let Some(step) = self.path.pop() else { return };
        let (Tables { model, neighbours, .. }, (_, width, whole)) =
            (self.tables, self.size::<SMALL>());
        let (kind, sides) = (step.way.kind(), model.sides);
        let trail = &self.trail[self.path.len() * sides * width..][..sides * width];
        for (&other, before) in
            neighbours[usize::from(step.cell)].iter().zip(trail.chunks_exact(width))
        {
            let other = usize::from(other);
            self.choices[other * width..][..width].copy_from_slice(before);
            if !whole {
                self.touching[other] = self.touching[other].wrapping_sub(1);
            }
        }
        self.stock[kind] += 1;
        if self.stock[kind] <= 255 {
            let lanes = &mut self.stock_lanes[kind / 32];
            (load(simd, lanes) + load(simd, &ONE_HOT[kind % 32])).store_array(lanes);
        }
        self.reopen();
    }

    /// The open cell that the fewest kinds fit, and their number. Fills in `homes`.
    #[inline(always)]
    fn weigh_cells<S: Simd, const SMALL: bool>(&mut self, simd: S) -> (usize, u32) {
        let (groups, width, whole) = self.size::<SMALL>();
        let open = &self.cells[..self.open];
        let all = whole || open.iter().all(|&cell| self.touching[usize::from(cell)] == 0);
        let (zero, mut least, mut weighed) = (u8x32::splat(simd, 0), u32::MAX, 0);
        let mut first_homes = zero;
        self.homes[1..groups].fill([0; 32]);
        for &cell in open {
            if !all && self.touching[usize::from(cell)] == 0 {
                continue;
            }
            let (choices, mut kinds) = (&self.choices[usize::from(cell) * width..][..width], 0);
            for group in 0..groups {
                let mut ways = load(simd, &choices[group]);
                if width > groups {
                    ways |= load(simd, &choices[groups + group]);
                }
                let fits = ways.min(load(simd, &self.stock_lanes[group])).min(1);
                kinds += 32 - fits.simd_eq(zero).to_bitmask().count_ones();
                if group == 0 {
                    first_homes = first_homes.saturating_add(fits);
                } else {
                    load(simd, &self.homes[group])
                        .saturating_add(fits)
                        .store_array(&mut self.homes[group]);
                }
            }
            least = least.min(kinds << 16 | u32::from(cell));
            weighed += width;
        }
        first_homes.store_array(&mut self.homes[0]);
        self.steps +=
            (if width == 1 { 50 } else { 90 + 20 * width } + 2 * weighed + self.open) as u64;
        (least as usize & 0xffff, least >> 16)
    }

    /// The item to branch on, or `None` at a dead end.
    #[inline(always)]
    fn tightest<S: Simd, const SMALL: bool>(&mut self, simd: S) -> Option<Item> {
        let (groups, _, whole) = self.size::<SMALL>();
        let (cell, mut least) = self.weigh_cells::<S, SMALL>(simd);
        let (mut item, mut dead) = (Item::Cell(cell), least == 0);
        for group in 0..if whole { groups } else { 0 } {
            let (homes, stock) =
                (load(simd, &self.homes[group]), load(simd, &self.stock_lanes[group]));
            dead |= homes.simd_lt(stock).any_true();
            let singles = stock.simd_eq(1).select(homes, u8x32::splat(simd, 255));
            let fewest = singles.reduce_min();
            if u32::from(fewest) < least.min(255) {
                least = fewest.into();
                item = Item::Kind(
                    32 * group + singles.simd_eq(fewest).to_bitmask().trailing_zeros() as usize,
                );
            }
        }
        (!dead).then_some(item)
    }

    /// The ways in which `kind` fits `cell`, as bits.
    #[inline(always)]
    fn ways<const SMALL: bool>(&self, cell: usize, kind: usize) -> u32 {
        let (groups, width, _) = self.size::<SMALL>();
        let lanes = self.choices[cell * width..][..width].as_flattened();
        u32::from(lanes[kind])
            | if width > groups { u32::from(lanes[32 * groups + kind]) << 8 } else { 0 }
    }

    #[inline(always)]
    fn list<S: Simd, const SMALL: bool>(&self, simd: S, item: Item, mut add: impl FnMut(Move)) {
        let mut add_ways = |cell: usize, kind: usize| {
            let mut ways = self.ways::<SMALL>(cell, kind);
            while ways != 0 {
                add(Move {
                    cell: cell as u16,
                    way: Way::new(kind, ways.trailing_zeros() as usize),
                });
                ways &= ways - 1;
            }
        };
        let (groups, width, _) = self.size::<SMALL>();
        match item {
            Item::Kind(kind) => {
                for cells in self.open_cells().chunks(64) {
                    let fits = |&cell: &u16| u64::from(self.ways::<SMALL>(cell.into(), kind) != 0);
                    let mut homes =
                        cells.iter().rev().fold(0, |homes, cell| homes << 1 | fits(cell));
                    while homes != 0 {
                        add_ways(cells[homes.trailing_zeros() as usize].into(), kind);
                        homes &= homes - 1;
                    }
                }
            }
            Item::Cell(cell) => {
                for group in 0..groups {
                    let ways = load(simd, &self.choices[cell * width + group])
                        | load(simd, &self.choices[cell * width + width - groups + group]);
                    let mut kinds =
                        ways.min(load(simd, &self.stock_lanes[group])).simd_ne(0).to_bitmask();
                    while kinds != 0 {
                        add_ways(cell, 32 * group + kinds.trailing_zeros() as usize);
                        kinds &= kinds - 1;
                    }
                }
            }
        }
    }

    /// The moves that settle `item`, in order.
    pub(super) fn moves_of(&self, item: Item) -> Vec<Move> {
        let mut moves = Vec::new();
        dispatch!(self.tables.level, simd => self.list::<_, false>(simd, item, |step| moves.push(step)));
        // The order of the open cells depends on what was tried before.
        moves.sort_unstable();
        moves
    }

    /// The moves that the search tries next. The board must not be full.
    pub(super) fn next_moves(&mut self) -> Vec<Move> {
        let item = dispatch!(self.tables.level, simd => self.tightest::<_, false>(simd));
        item.map_or(Vec::new(), |item| self.moves_of(item))
    }

    /// The open cell that the fewest kinds fit, be it none. The board must not be full.
    pub(super) fn tightest_cell(&mut self) -> usize {
        dispatch!(self.tables.level, simd => self.weigh_cells::<_, false>(simd)).0
    }

    /// Every item, with the number of its moves.
    pub(super) fn items(&self) -> Vec<(Item, usize)> {
        let mut of_kind = vec![0; self.stock.len()];
        let mut items = Vec::new();
        for cell in self.open_cells().iter().map(|&cell| usize::from(cell)) {
            let mut of_cell = 0;
            for kind in (0..self.stock.len()).filter(|&kind| self.stock[kind] > 0) {
                let moves = self.ways::<false>(cell, kind).count_ones() as usize;
                of_kind[kind] += moves;
                of_cell += moves;
            }
            items.push((Item::Cell(cell), of_cell));
        }
        let singles = (0..self.stock.len()).filter(|&kind| self.stock[kind] == 1);
        items.extend(singles.map(|kind| (Item::Kind(kind), of_kind[kind])));
        items
    }

    fn is_small(&self) -> bool {
        self.tables.width == 1 && self.size::<false>().2
    }

    /// Searches below the board as it lies. `arrange` orders each node's moves, last tried first.
    pub(super) fn search_on(
        &mut self,
        sink: &mut dyn Sink,
        report_steps: u64,
        mut arrange: impl FnMut(&mut [(u16, Move)]),
    ) -> ControlFlow<()> {
        dispatch!(self.tables.level, simd => match self.is_small() {
            true => self.descend::<_, true>(simd, sink, report_steps, &mut arrange),
            false => self.descend::<_, false>(simd, sink, report_steps, &mut arrange),
        })
    }

    #[inline(always)]
    fn descend<S: Simd, const SMALL: bool>(
        &mut self,
        simd: S,
        sink: &mut dyn Sink,
        report_steps: u64,
        arrange: &mut impl FnMut(&mut [(u16, Move)]),
    ) -> ControlFlow<()> {
        let mut untried: Vec<(u16, Move)> = Vec::new();
        self.steps = 0;
        loop {
            if self.open == 0 {
                sink.picture(&self.picture)?;
            } else if let Some(item) = self.tightest::<S, SMALL>(simd) {
                let (before, depth) = (untried.len(), self.path.len() as u16);
                self.list::<S, SMALL>(simd, item, |step| untried.push((depth, step)));
                arrange(&mut untried[before..]);
            }
            let Some((depth, step)) = untried.pop() else {
                // The search is complete, whatever the sink would now like.
                let _ = sink.spend(self.take_steps());
                return Continue(());
            };
            if self.steps >= report_steps {
                sink.spend(self.take_steps())?;
            }
            while self.path.len() > depth.into() {
                self.pop::<S, SMALL>(simd);
            }
            self.push::<S, SMALL>(simd, step);
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes) -> u8x32<S> {
    u8x32::load_array_ref(simd, lanes)
}

impl Tree for Fewest<'_> {
    type Node = Vec<Move>;

    fn root(&self) -> Vec<Move> {
        self.opening.clone()
    }

    fn height(&self) -> usize {
        self.tables.model.cells - self.opening.len()
    }

    fn expand(&mut self, node: &Vec<Move>, _: usize, children: &mut Vec<Vec<Move>>) -> u64 {
        self.seek(node);
        self.steps = 0;
        children.extend(self.next_moves().into_iter().map(|step| [&node[..], &[step]].concat()));
        self.take_steps()
    }

    fn exhaust(&mut self, path: &[u32], sink: &mut dyn Sink) -> ControlFlow<()> {
        self.seek(&self.opening.clone());
        for &choice in path {
            let step = self.next_moves()[choice as usize];
            self.make(step);
        }
        self.search_on(sink, REPORT_STEPS, |_| {})
    }
}
