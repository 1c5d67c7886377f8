//! The ways of a small puzzle: which may lie in each cell, and which beside each other.

use crate::tiles::puzzle::checked::Puzzle;
use crate::tiles::puzzle::rules::{Label, Placement, Pose};

/// A bit for each way. Way `piece * poses + pose` has the poses in the order of [`Puzzle::poses`].
pub(super) type WaySet = u64;

/// The most ways, and so also the most pieces and cells.
pub(super) const MOST_WAYS: usize = WaySet::BITS as usize;

/// The most labels that the pieces may show.
const SLOTS: usize = 64;

/// A side that no piece has. Any way may lie beside it.
pub(super) const NO_SIDE: usize = 7;

/// The slot of the label on each side, with side 0 in the lowest byte.
type Look = u64;

/// What the search needs to know of one way.
#[derive(Clone, Copy, Default)]
pub(super) struct Way {
    /// The ways that fit across each of its sides.
    pub(super) beside: [WaySet; NO_SIDE + 1],
    /// Laying it changes these bits of the free ways. Its own piece goes, and the next equal one comes.
    pub(super) toggles: WaySet,
}

/// A hash table of the labels, whose places serve as their numbers.
struct Slots {
    labels: [Label; SLOTS],
    taken: u64,
}

impl Slots {
    /// The slot that has `label`, or else the empty one that would get it.
    fn place(&self, label: Label) -> Option<usize> {
        let mut probes = (0..SLOTS).map(|probe| (label as usize % SLOTS + probe) % SLOTS);
        probes.find(|&slot| (self.taken >> slot & 1 == 0) | (self.labels[slot] == label))
    }

    fn insert(&mut self, label: Label) -> Option<usize> {
        let slot = self.place(label)?;
        self.labels[slot] = label;
        self.taken |= 1 << slot;
        Some(slot)
    }
}

/// Each picture is met once. Of the poses that look alike only the first is ever free, and of equal
/// pieces only the first that is not laid.
pub(super) struct Ways<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) poses: usize,
    pub(super) ways: [Way; MOST_WAYS],
    /// The ways that are free on the empty board.
    pub(super) free: WaySet,
    /// The ways that suit the rim and the hints, by cell.
    pub(super) allowed: [WaySet; MOST_WAYS],
    /// For each way, the first that looks the same. Its piece is the way's *kind*.
    pub(super) first_alike: [u8; MOST_WAYS],
    slots: Slots,
    looks: [Look; MOST_WAYS],
    /// By slot and side, the ways that show the label there.
    showing: [[WaySet; 6]; SLOTS],
}

/// The numbers of the bits that are set.
pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize % MOST_WAYS);
        set &= set.wrapping_sub(1);
        lowest
    })
}

impl<'a> Ways<'a> {
    pub(super) fn fit_one_word(puzzle: &Puzzle) -> bool {
        puzzle.pieces().len() * puzzle.poses().count() <= MOST_WAYS
    }

    /// Empty tables, for a puzzle that [fits one word](Self::fit_one_word).
    #[inline]
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            poses: puzzle.poses().count(),
            ways: [Way::default(); MOST_WAYS],
            free: 0,
            allowed: [0; MOST_WAYS],
            first_alike: [0; MOST_WAYS],
            slots: Slots { labels: [0; SLOTS], taken: 0 },
            looks: [0; MOST_WAYS],
            showing: [[0; 6]; SLOTS],
        }
    }

    /// Fills the tables. `None` if there are too many labels.
    pub(super) fn tabulate(&mut self) -> Option<()> {
        // With the number of sides known, the compiler unrolls the loops over them.
        match self.puzzle.board().shape().sides() {
            3 => self.match_sides::<3>()?,
            4 => self.match_sides::<4>()?,
            _ => self.match_sides::<6>()?,
        }
        self.merge_alike();
        self.allowed.fill(WaySet::MAX);
        if self.puzzle.has_fixed_rim() {
            self.apply_rim();
        }
        self.apply_hints();
        Some(())
    }

    fn match_sides<const SIDES: usize>(&mut self) -> Option<()> {
        let mut own_sides = [[0; SIDES]; 12];
        for (own_sides, pose) in own_sides.iter_mut().zip(self.puzzle.poses()) {
            *own_sides = std::array::from_fn(|side| pose.own_side(SIDES, side));
        }
        let mut way = 0;
        for piece in self.puzzle.pieces() {
            let mut slots = [0; SIDES];
            for (slot, &label) in slots.iter_mut().zip(piece) {
                *slot = self.slots.insert(label)?;
            }
            for own_sides in &own_sides[..self.poses] {
                let mut look = 0;
                for (side, &own_side) in own_sides.iter().enumerate() {
                    self.showing[slots[own_side]][side] |= 1 << way;
                    look |= (slots[own_side] as Look) << (8 * side);
                }
                self.looks[way] = look;
                way += 1;
            }
        }

        let facing: [usize; SIDES] = std::array::from_fn(|side| self.puzzle.board().facing(side));
        let mut fitting = [[0; SIDES]; SLOTS];
        for slot in members(self.slots.taken) {
            let showing_mate = self.showing(self.puzzle.mate(self.slots.labels[slot]));
            fitting[slot] = facing.map(|side| showing_mate[side]);
        }
        for (way, look) in self.ways.iter_mut().zip(&self.looks).take(way) {
            for (side, &slot) in look.to_le_bytes()[..SIDES].iter().enumerate() {
                way.beside[side] = fitting[usize::from(slot) % SLOTS][side];
            }
            way.beside[NO_SIDE] = WaySet::MAX;
        }
        Some(())
    }

    /// For each side, the ways that show `label` there.
    fn showing(&self, label: Label) -> [WaySet; 6] {
        self.slots.place(label).map_or([0; 6], |slot| self.showing[slot])
    }

    /// The ways that look like `way`.
    pub(super) fn alike(&self, way: usize) -> WaySet {
        let slots = self.looks[way].to_le_bytes();
        let sides = self.puzzle.board().shape().sides();
        let showing = |side: usize| self.showing[usize::from(slots[side]) % SLOTS][side];
        (0..sides).fold(WaySet::MAX, |alike, side| alike & showing(side))
    }

    pub(super) fn of_piece(&self, piece: usize) -> WaySet {
        ((1 << self.poses) - 1) << (piece * self.poses)
    }

    fn merge_alike(&mut self) {
        for piece in 0..self.puzzle.pieces().len() {
            let own = self.of_piece(piece);
            let first = piece * self.poses;
            let alike = self.alike(first);
            // Most pieces equal no other, and look different in every pose.
            if alike == 1 << first {
                for way in first..first + self.poses {
                    self.first_alike[way] = way as u8;
                    self.ways[way].toggles = own;
                }
                self.free |= own;
                continue;
            }
            let mut different = 0;
            for way in members(own) {
                let alike = self.alike(way);
                self.first_alike[way] = alike.trailing_zeros() as u8;
                different |= 1 << (alike & own).trailing_zeros();
            }
            for way in members(own) {
                self.ways[way].toggles = different;
            }
            match members(alike & ((1 << first) - 1)).last() {
                None => self.free |= different,
                Some(earlier) => {
                    for way in members(self.of_piece(earlier / self.poses)) {
                        self.ways[way].toggles |= different;
                    }
                }
            }
        }
    }

    fn apply_rim(&mut self) {
        let board = self.puzzle.board();
        let sides = board.shape().sides();
        let mut demand = [0; SLOTS];
        for cell in 0..board.cells().len() {
            for side in board.rim_sides(cell) {
                let Some(label) = self.puzzle.rim_label(cell, side) else { continue };
                self.allowed[cell] &= self.showing(label)[side];
                if let Some(slot) = self.slots.place(label) {
                    demand[slot] += 1;
                }
            }
        }
        // A label of which the rim needs every copy can lie nowhere else.
        let unturned = members(WaySet::MAX).step_by(self.poses).fold(0, |set, way| set | 1 << way);
        let mut barred = [0; 6];
        for slot in members(self.slots.taken).filter(|&slot| demand[slot] > 0) {
            let showing = self.showing[slot];
            let supply: u32 = showing.iter().map(|ways: &u64| (ways & unturned).count_ones()).sum();
            if demand[slot] >= supply {
                barred = std::array::from_fn(|side| barred[side] | showing[side]);
            }
        }
        for cell in 0..board.cells().len() {
            for side in (0..sides).filter(|&side| self.puzzle.rim_label(cell, side).is_none()) {
                self.allowed[cell] &= !barred[side];
            }
        }
    }

    /// Any piece that equals the hinted one may stand in for it.
    fn apply_hints(&mut self) {
        for hint in self.puzzle.hints() {
            let mut hinted = 0;
            for (way, pose) in members(self.of_piece(hint.piece)).zip(self.puzzle.poses()) {
                if hint.pose.is_none_or(|wanted| wanted == pose) {
                    hinted |= self.alike(way);
                }
            }
            self.allowed[hint.cell] &= hinted;
        }
    }

    /// The first piece that equals the one of `way`.
    pub(super) fn kind(&self, way: usize) -> usize {
        usize::from(self.first_alike[way]) / self.poses
    }

    /// The ways of all the pieces that equal `piece`.
    pub(super) fn of_kind(&self, piece: usize) -> WaySet {
        members(self.of_piece(piece)).fold(0, |ways, way| ways | self.alike(way))
    }

    /// Gives each cell of `picture` a real piece, and hinted cells their own.
    pub(super) fn placements(&self, picture: &[u8]) -> Vec<Placement> {
        let hints = self.puzzle.hints();
        let mut loose =
            hints.iter().fold(WaySet::MAX, |ways, hint| ways & !self.of_piece(hint.piece));
        let mut placements = Vec::with_capacity(picture.len());
        for (cell, &shown) in picture.iter().enumerate() {
            let hint = hints.iter().find(|hint| hint.cell == cell);
            let candidates = hint.map_or(loose, |hint| self.of_piece(hint.piece));
            let way = (self.alike(shown.into()) & candidates).trailing_zeros() as usize;
            let piece = way / self.poses;
            let pose = hint.and_then(|hint| hint.pose).unwrap_or_else(|| self.pose(way));
            loose &= !self.of_piece(piece);
            placements.push(Placement::posed(piece, cell, pose));
        }
        placements
    }

    fn pose(&self, way: usize) -> Pose {
        self.puzzle.poses().nth(way % self.poses).unwrap_or_default()
    }
}
