//! A board in the course of being filled, with what still fits each cell.
//!
//! Each cell has a byte for each kind, and in it a bit for each way that agrees with the rim and
//! with the neighbours so far. To lay a piece is to AND a row of [`Fits`] into each neighbour:
//!
//! ```text
//! kind:            0         1         2
//! the neighbour   0000_1111 0000_0101 0000_0011
//! fits "a" here   0000_0100 0000_0000 0000_1001
//! afterwards      0000_0100 0000_0000 0000_0001    way 2 of kind 0, and way 0 of kind 2
//! ```

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use super::fits::{Fits, Lanes};
use crate::tiles::model::index::{CellId, Id, KindId, Move, Per, Picture, Way};
use crate::tiles::model::merged::Model;

/// Something that every solution uses exactly once: an item of the exact cover, in Knuth's words.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Item {
    Cell(CellId),
    /// A kind with one piece left.
    Kind(KindId),
}

/// The fields of [`Fits`] that a small puzzle has as constants.
struct Size {
    groups: usize,
    width: usize,
    compares_all: bool,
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
pub(crate) struct Position<'a> {
    fits: &'a Fits<'a>,
    choices: Vec<Lanes>,
    /// The neighbours' choices before each move.
    trail: Vec<Lanes>,
    stock: Per<KindId, u16>,
    /// `stock`, up to 255.
    stock_lanes: Vec<Lanes>,
    /// The first `open` cells are empty; `slots` is the inverse.
    cells: Vec<CellId>,
    slots: Per<CellId, u16>,
    open: usize,
    /// How many neighbours of each cell are filled. Kept on large boards only.
    touching: Per<CellId, u8>,
    /// For each kind, how many cells it fits.
    homes: Vec<Lanes>,
    path: Vec<Move>,
    pub(crate) picture: Picture,
    steps: u64,
}

impl<'a> Position<'a> {
    pub(crate) fn new(fits: &'a Fits) -> Self {
        let Fits { model, groups, width, .. } = *fits;
        let mut choices = vec![[0; 32]; (model.cells + 1) * width];
        let planes = width / groups;
        for (at, lanes) in choices.chunks_mut(groups).enumerate().take(model.cells * planes) {
            let cell = at / planes;
            let plane = at % planes;
            for (lane, allowed) in
                lanes.as_flattened_mut().iter_mut().zip(model.allowed(CellId::new(cell)).iter())
            {
                *lane = (allowed >> (8 * plane)) as u8;
            }
        }
        let stock = model.stock();
        let mut stock_lanes = vec![[0; 32]; groups];
        for (lane, &stock) in stock_lanes.as_flattened_mut().iter_mut().zip(stock.iter()) {
            *lane = stock.min(255) as u8;
        }
        Self {
            fits,
            choices,
            trail: vec![[0; 32]; model.cells * model.sides * width],
            stock,
            stock_lanes,
            slots: (0..model.cells as u16).collect(),
            cells: CellId::all(model.cells).collect(),
            open: model.cells,
            touching: Per::filled(model.cells + 1, 0),
            homes: vec![[0; 32]; groups],
            path: Vec::new(),
            picture: Per::filled(model.cells, Way::default()),
            steps: 0,
        }
    }

    pub(crate) fn model(&self) -> &'a Model<'a> {
        self.fits.model
    }

    pub(crate) fn path(&self) -> &[Move] {
        &self.path
    }

    pub(crate) fn open_cells(&self) -> &[CellId] {
        &self.cells[..self.open]
    }

    pub(crate) fn stock(&self) -> &Per<KindId, u16> {
        &self.stock
    }

    pub(super) fn level(&self) -> Level {
        self.fits.level
    }

    #[inline(always)]
    pub(super) fn steps(&self) -> u64 {
        self.steps
    }

    /// The steps taken since the last call.
    pub(crate) fn take_steps(&mut self) -> u64 {
        std::mem::take(&mut self.steps)
    }

    /// Takes back and makes moves until `path` is what lies on the board.
    pub(crate) fn seek(&mut self, path: &[Move]) {
        let shared = self.path.iter().zip(path).take_while(|(a, b)| a == b).count();
        self.steps +=
            ((self.path.len() + path.len() - 2 * shared) * (10 + 4 * self.fits.width)) as u64;
        while self.path.len() > shared {
            self.take_back();
        }
        for &mv in &path[shared..] {
            self.make(mv);
        }
    }

    pub(crate) fn make(&mut self, mv: Move) {
        dispatch!(self.fits.level, simd => self.push::<_, false>(simd, mv));
    }

    pub(crate) fn take_back(&mut self) {
        dispatch!(self.fits.level, simd => self.pop::<_, false>(simd));
    }

    /// Takes `cell` out of the open ones. Cells come back in the opposite order.
    #[inline(always)]
    pub(crate) fn close(&mut self, cell: CellId) {
        debug_assert!(self.open_cells().contains(&cell));
        self.open -= 1;
        let slot = self.slots[cell];
        let last = self.cells[self.open];
        self.cells[usize::from(slot)] = last;
        self.slots[last] = slot;
        self.cells[self.open] = cell;
    }

    #[inline(always)]
    pub(crate) fn reopen(&mut self) {
        self.slots[self.cells[self.open]] = self.open as u16;
        self.open += 1;
    }

    /// `SMALL` promises one vector to a cell, and that all open cells are compared.
    #[inline(always)]
    fn size<const SMALL: bool>(&self) -> Size {
        let Fits { groups, width, compares_all, .. } = *self.fits;
        if SMALL {
            Size { groups: 1, width: 1, compares_all: true }
        } else {
            Size { groups, width, compares_all }
        }
    }

    #[inline(always)]
    pub(super) fn push<S: Simd, const SMALL: bool>(&mut self, simd: S, mv: Move) {
        let Fits { model, fitting, neighbours, .. } = self.fits;
        let Size { width, compares_all, .. } = self.size::<SMALL>();
        let cell = mv.cell;
        let kind = mv.way.kind();
        let sides = model.sides;
        debug_assert!(self.ways::<SMALL>(cell, kind) >> mv.way.pose() & 1 == 1);
        let trail = &mut self.trail[self.path.len() * sides * width..][..sides * width];
        for (side, (&other, &label)) in
            neighbours[cell].iter().zip(model.edges(mv.way)).take(sides).enumerate()
        {
            let row = label.get() * sides + side;
            for vector in 0..width {
                let choices = &mut self.choices[other.get() * width + vector];
                trail[side * width + vector] = *choices;
                (load(simd, choices) & load(simd, &fitting[row * width + vector]))
                    .store_array(choices);
            }
            if !compares_all {
                self.touching[other] = self.touching[other].wrapping_add(1);
            }
        }
        if self.stock[kind] <= 255 {
            let lanes = &mut self.stock_lanes[kind.get() / 32];
            (load(simd, lanes) - load(simd, &ONE_HOT[kind.get() % 32])).store_array(lanes);
        }
        self.stock[kind] -= 1;
        self.picture[cell] = mv.way;
        self.close(cell);
        self.path.push(mv);
    }

    #[inline(always)]
    pub(super) fn pop<S: Simd, const SMALL: bool>(&mut self, simd: S) {
        let Some(mv) = self.path.pop() else { return };
        let Fits { model, neighbours, .. } = self.fits;
        let Size { width, compares_all, .. } = self.size::<SMALL>();
        let kind = mv.way.kind();
        let sides = model.sides;
        let trail = &self.trail[self.path.len() * sides * width..][..sides * width];
        for (&other, before) in neighbours[mv.cell].iter().zip(trail.chunks_exact(width)) {
            self.choices[other.get() * width..][..width].copy_from_slice(before);
            if !compares_all {
                self.touching[other] = self.touching[other].wrapping_sub(1);
            }
        }
        self.stock[kind] += 1;
        if self.stock[kind] <= 255 {
            let lanes = &mut self.stock_lanes[kind.get() / 32];
            (load(simd, lanes) + load(simd, &ONE_HOT[kind.get() % 32])).store_array(lanes);
        }
        self.reopen();
    }

    /// The open cell that the fewest kinds fit, and their number. Fills in `homes`.
    #[inline(always)]
    fn count_candidates<S: Simd, const SMALL: bool>(&mut self, simd: S) -> (CellId, u32) {
        let Size { groups, width, compares_all } = self.size::<SMALL>();
        let open = &self.cells[..self.open];
        let all = compares_all || open.iter().all(|&cell| self.touching[cell] == 0);
        let zero = u8x32::splat(simd, 0);
        let mut least = u32::MAX;
        let mut vectors = 0;
        let mut first_homes = zero;
        self.homes[1..groups].fill([0; 32]);
        for &cell in open {
            if !all && self.touching[cell] == 0 {
                continue;
            }
            let choices = &self.choices[cell.get() * width..][..width];
            let mut kinds = 0;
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
            least = least.min(kinds << 16 | cell.get() as u32);
            vectors += width;
        }
        first_homes.store_array(&mut self.homes[0]);
        self.steps +=
            (if width == 1 { 50 } else { 90 + 20 * width } + 2 * vectors + self.open) as u64;
        (CellId::new(least as usize & 0xffff), least >> 16)
    }

    /// The item to branch on, or `None` at a dead end.
    #[inline(always)]
    pub(super) fn most_constrained<S: Simd, const SMALL: bool>(&mut self, simd: S) -> Option<Item> {
        let Size { groups, compares_all, .. } = self.size::<SMALL>();
        let (cell, mut least) = self.count_candidates::<S, SMALL>(simd);
        let mut item = Item::Cell(cell);
        let mut dead = least == 0;
        for group in 0..if compares_all && self.fits.branches_on_pieces { groups } else { 0 } {
            let homes = load(simd, &self.homes[group]);
            let stock = load(simd, &self.stock_lanes[group]);
            dead |= homes.simd_lt(stock).any_true();
            let singles = stock.simd_eq(1).select(homes, u8x32::splat(simd, 255));
            let fewest = singles.reduce_min();
            if u32::from(fewest) < least.min(255) {
                least = fewest.into();
                item = Item::Kind(KindId::new(
                    32 * group + singles.simd_eq(fewest).to_bitmask().trailing_zeros() as usize,
                ));
            }
        }
        (!dead).then_some(item)
    }

    /// The ways in which `kind` fits `cell`, as bits.
    #[inline(always)]
    fn ways<const SMALL: bool>(&self, cell: CellId, kind: KindId) -> u32 {
        let cell = cell.get();
        let kind = kind.get();
        let Size { groups, width, .. } = self.size::<SMALL>();
        let lanes = self.choices[cell * width..][..width].as_flattened();
        u32::from(lanes[kind])
            | if width > groups { u32::from(lanes[32 * groups + kind]) << 8 } else { 0 }
    }

    #[inline(always)]
    pub(super) fn list<S: Simd, const SMALL: bool>(
        &self,
        simd: S,
        item: Item,
        mut add: impl FnMut(Move),
    ) {
        let mut add_ways = |cell: CellId, kind: KindId| {
            let mut ways = self.ways::<SMALL>(cell, kind);
            while ways != 0 {
                add(Move { cell, way: Way::of(kind, ways.trailing_zeros() as usize) });
                ways &= ways - 1;
            }
        };
        let Size { groups, width, .. } = self.size::<SMALL>();
        match item {
            Item::Kind(kind) => {
                for cells in self.open_cells().chunks(64) {
                    let fits = |&cell: &CellId| u64::from(self.ways::<SMALL>(cell, kind) != 0);
                    let mut homes =
                        cells.iter().rev().fold(0, |homes, cell| homes << 1 | fits(cell));
                    while homes != 0 {
                        add_ways(cells[homes.trailing_zeros() as usize], kind);
                        homes &= homes - 1;
                    }
                }
            }
            Item::Cell(cell) => {
                for group in 0..groups {
                    let ways = load(simd, &self.choices[cell.get() * width + group])
                        | load(simd, &self.choices[cell.get() * width + width - groups + group]);
                    let mut kinds =
                        ways.min(load(simd, &self.stock_lanes[group])).simd_ne(0).to_bitmask();
                    while kinds != 0 {
                        add_ways(cell, KindId::new(32 * group + kinds.trailing_zeros() as usize));
                        kinds &= kinds - 1;
                    }
                }
            }
        }
    }

    /// The moves that settle `item`, in order.
    pub(crate) fn moves_of(&self, item: Item) -> Vec<Move> {
        let mut moves = Vec::new();
        dispatch!(self.fits.level, simd => self.list::<_, false>(simd, item, |mv| moves.push(mv)));
        // The order of the open cells depends on what was tried before.
        moves.sort_unstable();
        moves
    }

    /// The moves that the search tries next. The board must not be full.
    pub(crate) fn next_moves(&mut self) -> Vec<Move> {
        let item = dispatch!(self.fits.level, simd => self.most_constrained::<_, false>(simd));
        item.map_or(Vec::new(), |item| self.moves_of(item))
    }

    /// The open cell that the fewest kinds fit, be it none. The board must not be full.
    pub(crate) fn most_constrained_cell(&mut self) -> CellId {
        dispatch!(self.fits.level, simd => self.count_candidates::<_, false>(simd)).0
    }

    /// Every item, with the number of its moves.
    pub(crate) fn items(&mut self) -> Vec<(Item, usize)> {
        self.steps += 2 * (self.open * self.stock.len()) as u64;
        let mut of_kind = Per::filled(self.stock.len(), 0);
        let mut items = Vec::new();
        for &cell in self.open_cells() {
            let mut of_cell = 0;
            for kind in self.stock.ids().filter(|&kind| self.stock[kind] > 0) {
                let moves = self.ways::<false>(cell, kind).count_ones() as usize;
                of_kind[kind] += moves;
                of_cell += moves;
            }
            items.push((Item::Cell(cell), of_cell));
        }
        let singles =
            self.stock.ids().filter(|&kind| self.stock[kind] == 1 && !self.fits.model.has_spare());
        items.extend(singles.map(|kind| (Item::Kind(kind), of_kind[kind])));
        items
    }

    pub(super) fn is_small(&self) -> bool {
        self.fits.width == 1 && self.size::<false>().compares_all
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes) -> u8x32<S> {
    u8x32::load_array_ref(simd, lanes)
}
