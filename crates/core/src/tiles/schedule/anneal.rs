//! Local search, for boards with so few labels that solutions are everywhere.
//!
//! A search that lays piece after piece uses up the handy pieces, and dies in the last rows. This one
//! lays them all at once, and then mends the board. It can never show that there is no solution.
//!
//! ```text
//! until no edge is wrong:
//!     swap two pieces, perhaps a spare one, of which the first mostly has a wrong edge, and give each its best pose
//!     if more edges are wrong than before, take that back, but for a small chance
//! ```
//!
//! That is simulated annealing, at a temperature that stays low.

use crate::random::Random;
use crate::tiles::model::index::{CellId, Id, KindId, Per, Picture, Way};
use crate::tiles::model::merged::{Model, Rim};

/// The steps of a swap: at all, and for each side of each pose that it tries.
const SWAP_STEPS: u64 = 60;
const SIDE_STEPS: u64 = 1;

pub(crate) struct Annealer<'a> {
    model: &'a Model<'a>,
    pub(crate) picture: Picture,
    neighbours: Per<CellId, [Option<(CellId, usize)>; 6]>,
    rims: Per<CellId, Rim>,
    spare: Vec<KindId>,
    /// The cells without a hint, by their number of sides that must show a label of the rim.
    loose: Vec<Vec<CellId>>,
    /// That number for each cell without a hint.
    rim_counts: Per<CellId, Option<usize>>,
    /// The cells with a wrong edge.
    wrong: Vec<CellId>,
    /// Where each of those is in `wrong`.
    places: Per<CellId, Option<usize>>,
    random: Random,
}

impl<'a> Annealer<'a> {
    /// `None` if a hint cannot be laid.
    pub(crate) fn new(model: &'a Model, seed: u64) -> Option<Self> {
        let mut picture = Per::filled(model.cells, Way::default());
        let mut stock = model.stock();
        let rims: Per<CellId, Rim> = (0..model.cells).map(|cell| model.rim(cell)).collect();
        let is_kept = |label: &_| model.rim_only.contains(label) || Some(*label) == model.border;
        let fixed_sides =
            |cell: CellId| rims[cell].iter().flatten().filter(|label| is_kept(label)).count();
        let mut rim_counts: Per<CellId, _> =
            CellId::all(model.cells).map(|cell| Some(fixed_sides(cell))).collect();
        for cell in model.hinted_cells() {
            picture[cell] = model.ways().find(|&way| model.allows(cell, way))?;
            stock[picture[cell].kind()] -= 1;
            rim_counts[cell] = None;
        }
        // The pieces with the most border go to the cells that need the most.
        let mut random = Random::new(seed);
        let mut loose = vec![Vec::new(); model.sides + 1];
        for (cell, rim_count) in
            rim_counts.entries().filter_map(|(cell, &rim_count)| Some((cell, rim_count?)))
        {
            loose[rim_count].push(cell);
        }
        let mut pieces: Vec<_> =
            stock.entries().flat_map(|(kind, &count)| vec![kind; count.into()]).collect();
        random.shuffle(&mut pieces);
        let mut spare = vec![Vec::new(); model.sides + 1];
        for kind in pieces {
            spare[model.labels_of(kind).iter().filter(|label| is_kept(label)).count()].push(kind)
        }
        for (rim_count, cell) in (0..loose.len())
            .rev()
            .flat_map(|rim_count| loose[rim_count].iter().map(move |&cell| (rim_count, cell)))
        {
            let kind = (rim_count..loose.len())
                .chain((0..rim_count).rev())
                .find_map(|rim_count| spare[rim_count].pop())?;
            picture[cell] = Way::of(kind, 0);
        }

        let across = |cell| {
            std::array::from_fn(|side| {
                (side < model.sides).then(|| model.neighbour(cell, side)).flatten()
            })
        };
        let neighbours = CellId::all(model.cells).map(across).collect();
        let places = Per::filled(model.cells, None);
        let mut annealer = Self {
            model,
            picture,
            neighbours,
            rims,
            spare: spare.concat(),
            loose,
            rim_counts,
            wrong: Vec::new(),
            places,
            random,
        };
        for cell in CellId::all(model.cells) {
            annealer.review(cell);
        }
        Some(annealer)
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.wrong.is_empty()
    }

    #[inline]
    fn wanted(&self, cell: CellId) -> Rim {
        let mut wanted = self.rims[cell];
        for (wanted, across) in wanted.iter_mut().zip(&self.neighbours[cell]).take(self.model.sides)
        {
            *wanted = across.map_or(*wanted, |(other, facing)| {
                Some(self.model.wanted(self.picture[other], facing))
            });
        }
        wanted
    }

    #[inline]
    fn misfits(&self, way: Way, wanted: &Rim) -> i32 {
        self.model
            .edges(way)
            .iter()
            .zip(wanted)
            .map(|(&label, wanted)| i32::from(wanted.is_some_and(|wanted| wanted != label)))
            .sum()
    }

    /// Lays `kind` in its best pose, and returns how many more edges are wrong then.
    #[inline]
    fn lay(&mut self, cell: CellId, kind: KindId) -> i32 {
        let wanted = self.wanted(cell);
        let ways = self.model.kinds[kind].ways;
        let first = self.random.below(ways);
        let is_hinted = self.rim_counts[cell].is_none();
        let poses = (first..ways).chain(0..first).map(|pose| Way::of(kind, pose));
        let poses = poses.filter(|&way| !is_hinted || self.model.allows(cell, way));
        let rated = poses.map(|way| (self.misfits(way, &wanted), way));
        let Some((misfits, way)) = rated.min_by_key(|rated| rated.0) else { return 0 };
        let before = std::mem::replace(&mut self.picture[cell], way);
        misfits - self.misfits(before, &wanted)
    }

    /// Brings the list of wrong cells up to date for `cell`.
    fn review(&mut self, cell: CellId) {
        match (self.misfits(self.picture[cell], &self.wanted(cell)) > 0, self.places[cell]) {
            (true, None) => {
                self.places[cell] = Some(self.wrong.len());
                self.wrong.push(cell);
            }
            (false, Some(place)) => {
                self.wrong.swap_remove(place);
                if let Some(&moved) = self.wrong.get(place) {
                    self.places[moved] = Some(place);
                }
                self.places[cell] = None;
            }
            _ => {}
        }
    }

    /// Tries one swap, and returns its steps.
    pub(crate) fn step(&mut self) -> u64 {
        let any = |random: &mut Random| CellId::new(random.below(self.model.cells));
        let roll = self.random.below(64);
        let wrong = |random: &mut Random| self.wrong.get(random.below(self.wrong.len())).copied();
        let first = wrong(&mut self.random)
            .filter(|_| !roll.is_multiple_of(4))
            .unwrap_or_else(|| any(&mut self.random));
        // Two wrong pieces may mend each other. A hinted piece can only turn, and another goes to a cell
        // like its own, unless the border may also lie inside.
        let other = if roll < 32 { Some(any(&mut self.random)) } else { wrong(&mut self.random) };
        let may_mix = roll < 4 && self.model.rim_only.is_empty();
        let second =
            match (self.rim_counts[first], other.map(|other| (other, self.rim_counts[other]))) {
                (None, _) => first,
                (Some(own), Some((other, Some(rim_count)))) if rim_count == own || may_mix => other,
                (Some(own), _) => self.random.pick(&self.loose[own]),
            };
        let is_drawn =
            roll.is_multiple_of(3) && !self.spare.is_empty() && self.rim_counts[first].is_some();
        let drawn = is_drawn.then(|| self.random.below(self.spare.len()));
        let before = [first, second].map(|cell| self.picture[cell]);
        let worse = match drawn {
            Some(at) => self.lay(first, self.spare[at]),
            None => self.lay(first, before[1].kind()) + self.lay(second, before[0].kind()),
        };
        let odds = self.model.tuning.annealing_odds;
        if (0..worse).all(|_| self.random.below(odds) == 0) {
            if let Some(at) = drawn {
                self.spare[at] = before[0].kind();
            }
            for cell in [first, second] {
                self.review(cell);
                for (other, _) in self.neighbours[cell].into_iter().flatten() {
                    self.review(other);
                }
            }
        } else {
            [self.picture[first], self.picture[second]] = before;
        }
        let poses = before.iter().map(|way| self.model.kinds[way.kind()].ways).sum::<usize>();
        SWAP_STEPS + SIDE_STEPS * (poses * self.model.sides) as u64
    }
}
