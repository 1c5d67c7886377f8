//! Small random puzzles that reach every shape, rule and kind of symmetry.

use crate::Random;
use crate::tiles::{Board, Hint, Label, Placement, Pose, Puzzle, Rules, Shape};

impl Rules {
    pub(super) fn with_border(self, label: Label) -> Self {
        Self { border: Some(label), ..self }
    }

    pub(super) fn with_turning(self, turn: bool) -> Self {
        Self { turn, ..self }
    }

    pub(super) fn with_flipping(self, flip: bool) -> Self {
        Self { flip, ..self }
    }
}

pub(super) fn random_board(random: &mut Random) -> Board {
    let whole = match random.below(9) {
        0..=3 => Board::rectangle(random.between(1, 4), random.between(1, 3)),
        4 => Board::hexagon(Shape::Triangle, 1),
        5 => Board::triangle(Shape::Triangle, random.between(1, 3)),
        6 => Board::triangle(Shape::Hexagon, random.between(1, 3)),
        _ => Board::hexagon(Shape::Hexagon, 2),
    }
    .unwrap();
    let mut cells = whole.cells().to_vec();
    match random.below(6) {
        _ if cells.len() < 3 => {}
        0 => drop(cells.remove(cells.len() / 2)),
        1 => drop(cells.remove(random.below(cells.len()))),
        _ => {}
    }
    Board::from_cells(whole.shape(), cells).unwrap()
}

/// Pieces cut from a solved board, in the order of its cells.
pub(crate) fn planted(
    random: &mut Random,
    board: &Board,
    rules: &Rules,
    labels: &[Label],
) -> Vec<Vec<Label>> {
    let mate = |label| {
        rules
            .pairs
            .iter()
            .find_map(|&(a, b)| (label == a).then_some(b).or((label == b).then_some(a)))
            .unwrap_or(label)
    };
    let mut pieces: Vec<Vec<Label>> = Vec::new();
    for cell in 0..board.cells().len() {
        let label = |side| match (board.neighbour(cell, side), rules.border) {
            (Some((other, facing)), _) if other < cell => mate(pieces[other][facing]),
            (None, Some(border)) => border,
            _ => random.pick(labels),
        };
        let piece = (0..board.shape().sides()).map(label).collect();
        pieces.push(piece);
    }
    pieces
}

/// Every other time: spare pieces, a frame or a uniform border, for pieces that are listed as they lie.
pub(super) fn with_newer_rules(random: &mut Random, solved: Puzzle) -> Puzzle {
    if random.below(2) == 0 {
        return solved;
    }
    let board = solved.board();
    let mut pieces = solved.pieces().to_vec();
    let mut rules = solved.rules().clone();
    rules.spare = random.below(2) == 0;
    for _ in 0..if rules.spare { random.between(1, 2) } else { 0 } {
        let mut spare = pieces[random.below(pieces.len())].clone();
        spare[random.below(3)] = random.pick(&pieces[0]);
        pieces.push(spare);
    }
    if let share @ 1.. = random.below(8).saturating_sub(3) {
        let printed = |(cell, side): (usize, usize)| {
            (random.below(4) < share).then(|| solved.mate(pieces[cell][side]))
        };
        rules.frame = board.rim().into_iter().map(printed).collect();
    }
    if rules.border.is_some() && random.below(2) == 0 {
        rules.border = None;
        rules.uniform_border = true;
    }
    Puzzle::new(board.clone(), pieces, rules, Vec::new()).unwrap()
}

pub(super) fn random_puzzle(seed: u64) -> Puzzle {
    let random = &mut Random::new(seed);
    let board = random_board(random);
    let rules = Rules {
        pairs: [(1, 2), (3, 4), (0, 5)][..random.pick(&[0, 0, 0, 1, 2, 3])].to_vec(),
        border: random.pick(&[None, Some(0)]),
        turn: random.below(5) > 0,
        flip: random.below(4) == 0,
        ..Rules::default()
    };
    let first = random.below(2) as Label;
    let labels: Vec<Label> = (first..first + random.pick(&[1, 2, 2, 2, 3, 3, 4, 6])).collect();
    let pieces = planted(random, &board, &rules, &labels);
    let cells = pieces.len();
    let sides = board.shape().sides();
    let whole = with_newer_rules(
        &mut Random::new(!seed),
        Puzzle::new(board.clone(), pieces, rules, Vec::new()).unwrap(),
    );
    let mut pieces = whole.pieces().to_vec();
    let rules = whole.rules().clone();
    if random.below(6) == 0 {
        pieces[random.below(cells)].swap(random.below(sides), random.below(sides));
    }

    let solved = Puzzle::new(board.clone(), pieces, rules.clone(), Vec::new()).unwrap();
    let poses: Vec<_> = solved.poses().collect();
    let mut order: Vec<usize> = (0..solved.pieces().len()).collect();
    random.shuffle(&mut order);
    let mut pieces = Vec::new();
    let mut hints = Vec::new();
    let hint_count = random.pick(&[0, 0, 0, 1, 2]);
    for (piece, &cell) in order.iter().enumerate() {
        let Pose { turn, flipped } = random.pick(&poses);
        pieces.push(solved.edges(&Placement { piece: cell, cell, turn, flipped }));
        if piece < hint_count && cell < cells {
            let back = Pose { turn: if flipped { turn } else { (sides - turn) % sides }, flipped };
            hints.push(Hint::new(piece, cell, random.pick(&[None, Some(back)])));
        }
    }
    let with = |hints| Puzzle::new(board.clone(), pieces.clone(), rules.clone(), hints);
    with(hints).or_else(|_| with(Vec::new())).unwrap()
}

/// The puzzle with a synonym for about half of the labels 1 and 3, if those are paired.
pub(super) fn with_synonyms(random: &mut Random, puzzle: &Puzzle) -> Option<Puzzle> {
    let mut rules = puzzle.rules().clone();
    let mut pieces = puzzle.pieces().to_vec();
    for (label, synonym) in [(1, 11), (3, 13)] {
        let mate = puzzle.mate(label);
        if mate == label {
            continue;
        }
        rules.pairs.push((synonym, mate));
        for shown in pieces.iter_mut().flatten().chain(rules.frame.iter_mut().flatten()) {
            if *shown == label {
                *shown = random.pick(&[label, synonym]);
            }
        }
    }
    let puzzle = Puzzle::new(puzzle.board().clone(), pieces, rules, puzzle.hints().to_vec());
    puzzle.ok().filter(Puzzle::has_synonyms)
}

/// Every piece that `colours` labels make, each once: a set with many symmetries.
pub(super) fn complete_set(sides: usize, colours: Label) -> Vec<Vec<Label>> {
    let all = (0..colours.pow(sides as u32))
        .map(|code| (0..sides as u32).map(|side| code / colours.pow(side) % colours).collect());
    all.filter(|piece: &Vec<Label>| {
        (0..sides).all(|turn| [&piece[turn..], &piece[..turn]].concat() >= *piece)
    })
    .collect()
}
