//! The mistakes that people make in Colored Cubes.

use std::collections::{BTreeMap, BTreeSet};

use rotamatch_core::cubes::{Cube, fewest_repaints};

use super::data::{Data, Name, numbered};
use super::table::{Row, Staying, other_face_orders, reflections, rotations, rotations_in};
use crate::contest::mistake::{Answers, Mistake, STALE_STATE, WrongSolver};

pub(super) const MISSING_ROTATION: Mistake = Mistake {
    id: "missing-rotation",
    advice: "A cube can lie in 24 ways: any of 6 faces on top, then any of 4 in front. The program tries \
             fewer, so it misses the best one in some cases, and its answer is too high. Look for a row \
             that is left out or stands twice, or for a loop over the table that ends early.",
};
pub(super) const MIRROR: Mistake = Mistake {
    id: "mirror",
    advice: "The program also tries mirror images, which no turn of a real cube gives, so its answer is \
             too low. Keeping opposite faces opposite is not enough: of those 48 orders only half are \
             rotations. Make the table by turning a cube, and check that it has 24 rows.",
};
pub(super) const FACE_ORDER: Mistake = Mistake {
    id: "face-order",
    advice: "The program has all the rotations of a cube, but for another numbering of the faces. In the \
             statement's picture, faces 1 and 6 are opposite, as are 2 and 5, and 3 and 4. Keep the \
             faces in the order in which they are read, and make the table for that.",
};
pub(super) const TABLE_TYPO: Mistake = Mistake {
    id: "table-typo",
    advice: "A row of the table is no rotation, so the program tries a cube that does not exist. Compare \
             the table with the true one. A table that code makes from two quarter turns has no typos.",
};
const EVERY_ORDER: Mistake = Mistake {
    id: "every-order",
    advice: "The program tries all 720 orders of a cube's faces, as `next_permutation` gives them. Turning \
             a cube keeps opposite faces opposite, and gives only 24 of them, so its answer is too low. \
             Try each of the 6 faces on top, and with it each of the 4 in front.",
};
const NAMES_BY_ADDRESS: Mistake = Mistake {
    id: "names-by-address",
    advice: "The program never finds two names equal, so it paints all cubes but one whole. It seems to \
             compare where the names are stored, and not their letters. In Java write `a.equals(b)` for \
             `a == b`; in C use `strcmp`, and in C++ `std::string`, also as the key of a map.",
};
const GREEDY: Mistake = Mistake {
    id: "greedy",
    advice: "The program turns each cube to suit others, and then never turns it again. A pose that is \
             best for two cubes need not be best for all, so its answer is too high. Fix the first cube, \
             and try every combination of poses of the others: there are at most 13,824.",
};
const TARGET_FROM_INPUT: Mistake = Mistake {
    id: "target-from-input",
    advice: "The program paints the cubes to look like one of them. The cheapest target may be none of \
             them, so its answer is too high. For each combination of poses, give each place the colour \
             that most cubes show there.",
};
const NO_MAJORITY: Mistake = Mistake {
    id: "no-majority",
    advice: "The program counts one repaint for each further colour in a place. But where two cubes show \
             red and two blue, two faces need paint, so its answer is too low. A place costs the number \
             of cubes, less the count of its commonest colour.",
};
pub(super) const NAME_CLASH: Mistake = Mistake {
    id: "name-clash",
    advice: "The program takes two different names for one colour, so its answer is too low. A name has \
             up to 24 letters and hyphens, and each counts. Look for a hash that overflows or ignores \
             their order, or a buffer that is too short; compare whole strings instead.",
};

/// The repaints of one place, from the colours that the cubes show there.
type Cost = fn(&[u32]) -> usize;

fn by_majority(colours: &[u32]) -> usize {
    let votes = |colour: &u32| colours.iter().filter(|&other| other == colour).count();
    colours.len() - colours.iter().map(votes).max().unwrap_or(0)
}

fn by_variety(colours: &[u32]) -> usize {
    (1..colours.len()).filter(|&at| !colours[..at].contains(&colours[at])).count()
}

fn cost_of(posed: &[Cube], cost: Cost) -> usize {
    let mut colours = [0; 4];
    let place = |face: usize| {
        for (colour, cube) in colours.iter_mut().zip(posed) {
            *colour = cube[face];
        }
        cost(&colours[..posed.len()])
    };
    (0..6).map(place).sum()
}

fn poses(cube: &Cube, table: &[Row]) -> BTreeSet<Cube> {
    table.iter().map(|row| row.map(|face| cube[face])).collect()
}

fn distance(a: &Cube, b: &Cube) -> usize {
    (0..6).filter(|&face| a[face] != b[face]).count()
}

/// The usual method: the first cube stays, and the others take every pose of the `table`.
fn cheapest(cubes: &[Cube], table: &[Row], cost: Cost) -> usize {
    fn extend(posed: &mut Vec<Cube>, rest: &[BTreeSet<Cube>], cost: Cost, best: &mut usize) {
        match (cost_of(posed, cost), rest.split_first()) {
            (so_far, _) if so_far >= *best => {}
            (all, None) => *best = all,
            (_, Some((poses, rest))) => poses.iter().for_each(|&pose| {
                posed.push(pose);
                extend(posed, rest, cost, best);
                posed.pop();
            }),
        }
    }
    let rest: Vec<_> = cubes[1..].iter().map(|cube| poses(cube, table)).collect();
    let mut best = usize::MAX;
    extend(&mut vec![cubes[0]], &rest, cost, &mut best);
    best
}

/// Every cost that can come of giving each cube in turn a pose with the least `misfit` to those before it.
fn greedy(cubes: &[Cube], misfit: fn(&[Cube], &Cube) -> usize) -> BTreeSet<usize> {
    let table = rotations();
    let mut layouts = vec![vec![cubes[0]]];
    for poses in cubes[1..].iter().map(|cube| poses(cube, &table)) {
        let extended = |posed: &Vec<Cube>| {
            let least = poses.iter().map(|pose| misfit(posed, pose)).min();
            let best = poses.iter().filter(|pose| Some(misfit(posed, pose)) == least);
            best.map(|&pose| [&posed[..], &[pose]].concat()).collect::<Vec<_>>()
        };
        layouts = layouts.iter().flat_map(extended).collect();
    }
    layouts.iter().map(|posed| cost_of(posed, by_majority)).collect()
}

/// The cubes with each in turn as the first.
fn with_each_first(cubes: &[Cube]) -> impl Iterator<Item = Vec<Cube>> {
    (0..cubes.len())
        .map(|first| [&cubes[first..=first], &cubes[..first], &cubes[first + 1..]].concat())
}

fn like_the_first(cubes: &[Cube]) -> usize {
    cubes.iter().map(|&cube| fewest_repaints(&[cubes[0], cube])).sum()
}

fn lines(costs: impl IntoIterator<Item = usize>) -> Answers {
    costs.into_iter().map(|cost| cost.to_string()).collect()
}

/// A solver that takes each case by itself, and reads its names rightly.
fn solver<Costs: IntoIterator<Item = usize>>(
    mistake: &'static Mistake,
    solve: impl Fn(&[Cube]) -> Costs + 'static,
) -> WrongSolver<Data> {
    WrongSolver::new(mistake, move |cases| {
        cases.iter().map(|case| lines(solve(&numbered(case, |a, b| a == b)))).collect()
    })
}

/// The usual method with this `table`.
pub(super) fn with_table(
    mistake: &'static Mistake,
    table: Vec<Row>,
    staying: Staying,
) -> WrongSolver<Data> {
    solver(mistake, move |cubes| {
        let mut cubes = cubes.to_vec();
        if staying == Staying::Last {
            cubes.reverse();
        }
        [cheapest(&cubes, &table, by_majority)]
    })
}

/// With faces in any order, only the six colours of the target matter. Its nth face of a colour spares
/// one repaint on each cube that has n of them.
pub(super) fn every_order() -> WrongSolver<Data> {
    solver(&EVERY_ORDER, |cubes| {
        let mut savings: BTreeMap<(u32, usize), usize> = BTreeMap::new();
        for cube in cubes {
            for (face, &colour) in cube.iter().enumerate() {
                let earlier = cube[..face].iter().filter(|&&other| other == colour).count();
                *savings.entry((colour, earlier)).or_default() += 1;
            }
        }
        let mut savings: Vec<usize> = savings.into_values().collect();
        savings.sort_unstable();
        [6 * cubes.len() - savings.iter().rev().take(6).sum::<usize>()]
    })
}

pub(super) fn by_address() -> WrongSolver<Data> {
    solver(&NAMES_BY_ADDRESS, |cubes| [6 * (cubes.len() - 1)])
}

/// A solver that is right, but for the names that it takes for the `same`.
pub(super) fn with_names(same: impl Fn(&str, &str) -> bool + 'static) -> WrongSolver<Data> {
    WrongSolver::new(&NAME_CLASH, move |cases| {
        cases.iter().map(|case| lines([fewest_repaints(&numbered(case, &same))])).collect()
    })
}

/// The wrong solvers that have the right table and the right names.
pub(super) fn wrong_methods() -> Vec<WrongSolver<Data>> {
    let misfits: [fn(&[Cube], &Cube) -> usize; 4] = [
        |posed, pose| distance(&posed[0], pose),
        |posed, pose| distance(&posed[posed.len() - 1], pose),
        |posed, pose| posed.iter().map(|other| distance(other, pose)).sum(),
        |posed, pose| cost_of(&[posed, &[*pose]].concat(), by_majority),
    ];
    let mut solvers: Vec<_> =
        misfits.map(|misfit| solver(&GREEDY, move |cubes| greedy(cubes, misfit))).into();
    solvers.extend([
        solver(&TARGET_FROM_INPUT, |cubes| [like_the_first(cubes)]),
        solver(&TARGET_FROM_INPUT, |cubes| {
            with_each_first(cubes).map(|cubes| like_the_first(&cubes)).min()
        }),
        solver(&NO_MAJORITY, |cubes| [cheapest(cubes, &rotations(), by_variety)]),
    ]);
    solvers
}

fn stale() -> [WrongSolver<Data>; 2] {
    let best_kept = |cases: &[Data]| {
        let mut best = usize::MAX;
        let answer = |case| {
            best = best.min(fewest_repaints(&numbered(case, |a, b| a == b)));
            lines([best])
        };
        cases.iter().map(answer).collect()
    };
    // Room for 24 names is enough for one case; past that, they run together.
    let names_kept = |cases: &[Data]| {
        let mut names: Vec<Name> = Vec::new();
        let mut number = |name: &Name| {
            if names.len() < 24 && !names.contains(name) {
                names.push(name.clone());
            }
            names.iter().take(23).take_while(|&other| other != name).count() as u32
        };
        let mut answer = |case: &Data| {
            fewest_repaints(
                &case.iter().map(|cube| cube.each_ref().map(&mut number)).collect::<Vec<_>>(),
            )
        };
        cases.iter().map(|case| lines([answer(case)])).collect()
    };
    [WrongSolver::new(&STALE_STATE, best_kept), WrongSolver::new(&STALE_STATE, names_kept)]
}

pub(super) fn wrong_solvers() -> Vec<WrongSolver<Data>> {
    let changed = |mistake, change: &dyn Fn(&mut Vec<Row>)| {
        let mut table = rotations();
        change(&mut table);
        with_table(mistake, table, Staying::First)
    };
    let mut solvers: Vec<_> =
        (0..24).map(|row| changed(&MISSING_ROTATION, &|table| _ = table.remove(row))).collect();
    solvers.push(changed(&MIRROR, &|table| table.extend(reflections())));
    solvers.extend(
        other_face_orders()
            .into_iter()
            .map(|order| with_table(&FACE_ORDER, rotations_in(order), Staying::First)),
    );
    solvers.extend((0..24).map(|row| changed(&TABLE_TYPO, &|table| table[row].swap(1, 2))));
    solvers.push(changed(&TABLE_TYPO, &|table| table[16][5] = table[16][4]));
    solvers.push(every_order());
    solvers.extend(wrong_methods());
    solvers.push(by_address());
    solvers.extend(stale());
    let hashes: [fn(&str) -> u64; 4] = [
        |name| name.bytes().fold(0, |hash, byte| hash << 5 ^ u64::from(byte)),
        |name| name.bytes().map(u64::from).sum(),
        |name| {
            name.bytes()
                .take(23)
                .fold(0, |hash, byte| hash.wrapping_mul(131).wrapping_add(byte.into()))
        },
        |name| {
            name.bytes()
                .filter(|&byte| byte != b'-')
                .fold(0, |hash, byte| hash.wrapping_mul(27).wrapping_add(byte.into()))
        },
    ];
    solvers.extend(hashes.map(|hash| with_names(move |a, b| hash(a) == hash(b))));
    solvers
}
