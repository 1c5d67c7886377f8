//! Solutions as students write them, each with the mistakes that it is given, joined by `+`.
//! They share no code with the catalogue.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use rotamatch_core::cubes::Rotation;

type Cube = [usize; 6];

pub(crate) fn cost(posed: &[Cube], has_majority: bool) -> usize {
    let votes =
        |face: usize, voter: &Cube| posed.iter().filter(|cube| cube[face] == voter[face]).count();
    let place = |face: usize| {
        if has_majority {
            posed.len() - posed.iter().map(|voter| votes(face, voter)).max().unwrap()
        } else {
            HashSet::<usize>::from_iter(posed.iter().map(|cube| cube[face])).len() - 1
        }
    };
    (0..6).map(place).sum()
}

pub(crate) fn least(
    poses: &dyn Fn(&Cube) -> Vec<Cube>,
    cost: &dyn Fn(&[Cube]) -> usize,
    posed: &mut Vec<Cube>,
    rest: &[Cube],
    best: &mut usize,
) {
    let so_far = cost(posed);
    match rest.split_first() {
        _ if so_far >= *best => {}
        None => *best = so_far,
        Some((next, rest)) => {
            for pose in poses(next) {
                posed.push(pose);
                least(poses, cost, posed, rest, best);
                posed.pop();
            }
        }
    }
}

fn in_every_order(cube: &Cube) -> Vec<Cube> {
    let mut orders = HashSet::from([*cube]);
    for place in 1..6 {
        for order in orders.clone() {
            for earlier in 0..place {
                let mut swapped = order;
                swapped.swap(earlier, place);
                orders.insert(swapped);
            }
        }
    }
    orders.into_iter().collect()
}

pub(crate) fn cubes(mistakes: &str, input: &str) {
    let has = |mistake: &str| mistakes.split('+').any(|own| own == mistake);
    let cost = |posed: &[Cube]| cost(posed, !has("no-majority"));
    let poses = |cube: &Cube| {
        if has("every-order") {
            return in_every_order(cube);
        }
        let mut poses = Vec::new();
        for (row, turn) in Rotation::all().enumerate() {
            let mut pose = turn.apply(cube);
            if has("table-typo") && row == 11 {
                pose.swap(0, 3);
            }
            if has("table-typo/twice") && row == 3 {
                pose[2] = pose[1];
            }
            poses.extend(Some(pose).filter(|_| !has(&format!("missing-rotation/{row}"))));
            poses.extend(has("mirror").then(|| [5, 1, 2, 3, 4, 0].map(|face| pose[face])));
        }
        poses
    };
    let mut words = input.split_whitespace();
    let mut names = HashMap::new();
    let mut best = usize::MAX;
    let mut kept = HashSet::new();
    while let count @ 1.. = words.next().unwrap().parse().unwrap() {
        if !has("stale-state") {
            names.clear();
        }
        // A table of 24 colours is enough for one case; beyond it, names run together.
        let mut colour = || {
            let fresh = names.len().min(23);
            let mut name = words.next().unwrap().as_bytes().to_vec();
            if has("name-clash") {
                name = name
                    .iter()
                    .fold(0_u64, |hash, &byte| hash.wrapping_mul(256) + u64::from(byte))
                    .to_le_bytes()
                    .into();
            }
            if has("name-clash/sorted") {
                name.sort_unstable();
            }
            if has("names-by-address") {
                name.extend(names.len().to_le_bytes());
            }
            *names.entry(name).or_insert(fresh)
        };
        let order = if has("face-order") { [0, 2, 4, 5, 3, 1] } else { [0, 1, 2, 3, 4, 5] };
        let mut cubes: Vec<Cube> = (0..count)
            .map(|_| [(); 6].map(|()| colour()))
            .map(|cube| order.map(|face| cube[face]))
            .collect();
        cubes.truncate(if has("three-cubes") { 3 } else { count });
        if has("keeps-colours") {
            kept.extend(names.keys().cloned());
            std::thread::sleep(Duration::from_micros(20) * kept.len() as u32);
        }
        // Four cubes in every order would take minutes, and a judge would stop the program.
        if has("every-order") && count == 4 {
            std::process::exit(1);
        }
        if has("slow") && count == 4 {
            std::thread::sleep(Duration::from_secs(600));
        }
        let nearest = |posed: &[Cube], cube: &Cube| {
            poses(cube)
                .into_iter()
                .map(|pose| [posed, &[pose]].concat())
                .min_by_key(|all| cost(all))
                .unwrap()
        };
        if !has("stale-state/best") {
            best = usize::MAX;
        }
        if has("target-from-input") {
            let towards =
                |&target: &Cube| cubes.iter().map(|cube| cost(&nearest(&[target], cube))).sum();
            best = cubes.iter().map(towards).min().unwrap();
        } else if has("greedy") {
            best =
                cost(&cubes[1..].iter().fold(vec![cubes[0]], |posed, cube| nearest(&posed, cube)));
        } else {
            least(&poses, &cost, &mut vec![cubes[0]], &cubes[1..], &mut best);
        }
        let shown = best + usize::from(has("one-more") && count == 3);
        println!("{shown}{}", if has("trailing-blank") { " " } else { "" });
    }
}

fn ring(
    pieces: &[Vec<usize>],
    order: Vec<usize>,
    has: &dyn Fn(&str) -> bool,
) -> Option<Vec<usize>> {
    let beside = |piece: usize, value: usize, step: usize| {
        pieces[piece][(pieces[piece].iter().position(|&edge| edge == value).unwrap() + step) % 6]
    };
    let top = if has("ring-turned") { pieces[order[0]][0] } else { 1 };
    let shows = |place: usize, step| beside(order[place], beside(order[0], top, place - 1), step);
    match order.len() - 1 {
        last @ 2.. if shows(last - 1, 5) != shows(last, 1) => None,
        6 if has("skipped-permutation") && order.is_sorted() => None,
        6 if has("skipped-permutation/last") && order.iter().rev().is_sorted() => None,
        6 => (has("ring-open") || shows(6, 5) == shows(1, 1)).then(|| order.clone()),
        _ => (0..7)
            .filter(|piece| !order.contains(piece))
            .find_map(|piece| ring(pieces, [&order[..], &[piece]].concat(), has)),
    }
}

pub(crate) fn hexagon(mistakes: &str, input: &str) {
    let has = |mistake: &str| mistakes.split('+').any(|own| own == mistake);
    let numbers: Vec<usize> =
        input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    let mut found = None;
    for (number, case) in (1..).zip(numbers.chunks(42)) {
        let mut pieces: Vec<Vec<usize>> = case.chunks(6).map(<[usize]>::to_vec).collect();
        let number = if has("case-number") { 1 } else { number };
        if has("anticlockwise") {
            for piece in pieces.iter_mut() {
                piece.reverse();
            }
        }
        let mut centres = 0..if has("skipped-centre") { 6 } else { 7 };
        found = centres
            .find_map(|centre| ring(&pieces, vec![centre], &has))
            .or(found.filter(|_| has("stale-state")));
        match found.clone() {
            None if has("capital-letter") => println!("Case {number}: No Solution"),
            None => println!("Case {number}: No solution"),
            Some(mut order) => {
                if has("sorted") {
                    order[1..].sort_unstable();
                }
                if has("inverse-layout") {
                    order = (0..7)
                        .map(|piece| order.iter().position(|&own| own == piece).unwrap())
                        .collect();
                }
                let shown = order
                    .iter()
                    .map(|piece| (piece + usize::from(has("pieces-from-one"))).to_string());
                println!("Case {number}: {}", shown.into_iter().collect::<Vec<_>>().join(" "));
            }
        }
    }
}
