//! The mistakes that people make in Hexagon Perplexagon.

use rotamatch_core::Random;
use rotamatch_core::hexagon::Kind::*;
use rotamatch_core::hexagon::{self, Layout, Pieces, generate};

use super::{Hexagon, first_or_last, line};
use crate::contest::catalogue::Catalogue;
use crate::contest::mistake::{Answers, Mistake, STALE_STATE, WrongSolver};

const RING_TURNED: Mistake = Mistake {
    id: "ring-turned",
    advice: "The program finds the right ring, and its edges do agree, but it prints the ring from another \
             place. The statement wants the centre turned so that its 1 is on top, and the ring from the \
             piece that touches that 1. Turn the centre before the search, or the ring before printing it.",
};
const RING_OPEN: Mistake = Mistake {
    id: "ring-open",
    advice: "The program checks only five of the six edges between the pieces of the ring, so it accepts \
             rings that do not close. After laying the sixth piece, compare it with the first.",
};
const ANTICLOCKWISE: Mistake = Mistake {
    id: "anticlockwise",
    advice: "The program goes round the wrong way: in the ring, in the pieces, or in which edge meets \
             the next piece. The input lists edges clockwise, and the output wants the ring clockwise. \
             A piece meets the next with the edge before the one at the centre, and the next meets it \
             with the edge after its own.",
};
const SKIPPED_PERMUTATION: Mistake = Mistake {
    id: "skipped-permutation",
    advice: "The program never tries the first or the last order of the pieces, and says that there is \
             no solution if that is the one. `while (next_permutation(…))` skips the first: write \
             `do … while`. Check too that a counted loop makes all 5,040 rounds.",
};
const SKIPPED_CENTRE: Mistake = Mistake {
    id: "skipped-centre",
    advice: "The program never tries some of the pieces in the centre, and says that there is no solution \
             if one of them belongs there. Any of the seven may. Look for a loop that runs to six.",
};
const PIECES_FROM_ONE: Mistake = Mistake {
    id: "pieces-from-one",
    advice: "The layout is right, but the program numbers the pieces from 1. The statement numbers them from 0.",
};
const INVERSE_LAYOUT: Mistake = Mistake {
    id: "inverse-layout",
    advice: "The layout is right, but the program prints the place of each piece. The statement wants the \
             piece in each place: first the one in the centre, then those of the ring. If `place[piece]` \
             is what the search fills in, make `order[place[piece]] = piece`, and print that.",
};
const CASE_NUMBER: Mistake = Mistake {
    id: "case-number",
    advice: "The layouts are right, but the number after `Case` is not. It starts at 1 and goes up by one. \
             Look for a counter that starts at 0, is never raised, or is the one that counts the cases down.",
};

/// The centre, then the ring clockwise from the top.
type Order = [u8; 7];

fn solution(pieces: &Pieces) -> Option<Order> {
    hexagon::solve(pieces).map(Layout::order)
}

/// The side of the centre on which it lists its 1.
fn side_of_one(pieces: &Pieces, order: Order) -> usize {
    pieces[usize::from(order[0])].edges().iter().take_while(|&&value| value != 1).count()
}

/// Every layout in which each piece of the ring meets the next with its edge `steps[0]` on from the one
/// at the centre, and the next meets it with that `steps[1]` on. The seam after `open` is not checked.
fn layouts(pieces: &Pieces, steps: [usize; 2], open: Option<usize>) -> Vec<Order> {
    let beside = |piece: u8, value: u8, step: usize| {
        let edges = pieces[usize::from(piece)].edges();
        edges[(edges.iter().take_while(|&&edge| edge != value).count() + step) % 6]
    };
    let fits = |order: &[u8], place: usize| {
        let shown = |place: usize, step| beside(order[1 + place], beside(order[0], 1, place), step);
        open == Some(place) || shown(place, steps[0]) == shown((place + 1) % 6, steps[1])
    };
    let mut orders = vec![Vec::new()];
    for laid in 0..7 {
        let longer = |order: &Vec<u8>| {
            (0..7)
                .filter(|piece| !order.contains(piece))
                .map(|piece| [&order[..], &[piece]].concat())
                .collect::<Vec<_>>()
        };
        orders = orders
            .iter()
            .flat_map(longer)
            .filter(|order| laid < 2 || fits(order, laid - 2))
            .collect();
    }
    orders
        .into_iter()
        .filter(|order| fits(order, 5))
        .filter_map(|order| order.try_into().ok())
        .collect()
}

/// A solver that prints any of the layouts that it finds for a case.
fn solver<Found: IntoIterator<Item = Order>>(
    mistake: &'static Mistake,
    solve: impl Fn(&Pieces) -> Found + 'static,
) -> WrongSolver<Pieces> {
    let answers = move |number: usize, pieces: &Pieces| {
        let found =
            Answers::from_iter(solve(pieces).into_iter().map(|order| line(number, Some(order))));
        if found.is_empty() { [line(number, None)].into() } else { found }
    };
    WrongSolver::new(mistake, move |cases| {
        (1..).zip(cases).map(|(number, pieces)| answers(number, pieces)).collect()
    })
}

/// A solver that finds the solution, and then changes it.
fn misprinting(
    mistake: &'static Mistake,
    change: impl Fn(&Pieces, &mut Order) + 'static,
) -> WrongSolver<Pieces> {
    solver(mistake, move |pieces| {
        let mut order = solution(pieces)?;
        change(pieces, &mut order);
        Some(order)
    })
}

fn skipping(
    mistake: &'static Mistake,
    is_skipped: impl Fn(&Order) -> bool + 'static,
) -> WrongSolver<Pieces> {
    solver(mistake, move |pieces| solution(pieces).filter(|order| !is_skipped(order)))
}

impl Catalogue for Hexagon {
    fn wrong_solvers() -> Vec<WrongSolver<Pieces>> {
        wrong_solvers()
    }

    fn probes() -> Vec<Vec<Pieces>> {
        let random = &mut Random::new(0);
        let kinds = [Unique, OpenRing, NeedsFlip, OpenRing, Unsolvable];
        let kinds = kinds
            .into_iter()
            .cycle()
            .take(40)
            .chain((0..14).map(|number| Solution(first_or_last(number))));
        vec![kinds.map(|kind| generate(kind, random)).collect()]
    }
}

fn wrong_solvers() -> Vec<WrongSolver<Pieces>> {
    let mut solvers: Vec<_> = (1..6)
        .map(|places| misprinting(&RING_TURNED, move |_, order| order[1..].rotate_left(places)))
        .collect();
    // The centre is not turned, is turned the wrong way, or is tried in every turn.
    let turns: [fn(&Pieces, Order) -> usize; 3] = [
        side_of_one,
        |pieces, order| 2 * side_of_one(pieces, order) % 6,
        |_, order| {
            (0..6).max_by_key(|&place| 6 - order[1 + place]).map_or(0, |place| (6 - place) % 6)
        },
    ];
    solvers.extend(turns.map(|turn| {
        misprinting(&RING_TURNED, move |pieces, order| {
            let places = turn(pieces, *order);
            order[1..].rotate_right(places)
        })
    }));
    solvers.extend(
        [0, 5].map(|seam| solver(&RING_OPEN, move |pieces| layouts(pieces, [5, 1], Some(seam)))),
    );
    solvers.extend(
        [1, 2].map(|from| misprinting(&ANTICLOCKWISE, move |_, order| order[from..].reverse())),
    );
    solvers.push(solver(&ANTICLOCKWISE, |pieces| layouts(pieces, [1, 5], None)));
    // Among all orders, among those of each centre, and with the centre listed last.
    let ends: [&[usize]; 7] =
        [&[0], &[1], &[0, 1], &[0, 2, 4, 6, 8, 10, 12], &[1, 3, 5, 7, 9, 11, 13], &[12], &[13]];
    solvers.extend(ends.map(|ends| {
        skipping(&SKIPPED_PERMUTATION, move |order| {
            ends.iter().any(|&end| first_or_last(end).order() == *order)
        })
    }));
    solvers.extend(
        [0..1, 6..7, 1..7]
            .map(|centres| skipping(&SKIPPED_CENTRE, move |order| centres.contains(&order[0]))),
    );
    solvers.push(misprinting(&PIECES_FROM_ONE, |_, order| *order = order.map(|piece| piece + 1)));
    solvers.push(misprinting(&INVERSE_LAYOUT, |_, order| {
        for (place, piece) in (0..).zip(*order) {
            order[usize::from(piece)] = place;
        }
    }));
    // From the case's own number and that of all.
    let numbers: [fn(usize, usize) -> usize; 7] = [
        |_, _| 0,
        |_, _| 1,
        |own, _| own - 1,
        |own, _| own + 1,
        |_, all| all,
        |own, all| all - own,
        |own, all| all + 1 - own,
    ];
    solvers.extend(numbers.map(|number| {
        WrongSolver::new(&CASE_NUMBER, move |cases| {
            (1..)
                .zip(cases)
                .map(|(own, pieces)| [line(number(own, cases.len()), solution(pieces))].into())
                .collect()
        })
    }));
    solvers.push(WrongSolver::new(&STALE_STATE, |cases| {
        let mut found = None;
        let answer = |(number, pieces)| {
            found = solution(pieces).or(found);
            [line(number, found)].into()
        };
        (1..).zip(cases).map(answer).collect()
    }));
    solvers
}
