//! Solutions as students write them, each with one typical mistake, or with none.

use std::collections::HashMap;

use rotamatch_core::cubes::Rotation;

type Cube = [usize; 6];

fn cost(posed: &[Cube]) -> usize {
    let votes =
        |face: usize, voter: &Cube| posed.iter().filter(|cube| cube[face] == voter[face]).count();
    (0..6)
        .map(|face| posed.len() - posed.iter().map(|voter| votes(face, voter)).max().unwrap())
        .sum()
}

fn least(
    poses: &dyn Fn(&Cube) -> Vec<Cube>,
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
                least(poses, posed, rest, best);
                posed.pop();
            }
        }
    }
}

pub(crate) fn cubes(mistake: &str, input: &str) {
    let missing: Option<usize> =
        mistake.strip_prefix("missing-rotation-").map(|row| row.parse().unwrap());
    let poses = |cube: &Cube| {
        let mirrored = [cube[5], cube[1], cube[2], cube[3], cube[4], cube[0]];
        let turns = Rotation::all().enumerate().filter(|&(row, _)| Some(row) != missing);
        turns
            .flat_map(|(_, turn)| {
                [turn.apply(cube), turn.apply(&mirrored)]
                    .into_iter()
                    .take(1 + usize::from(mistake == "mirror-images"))
            })
            .collect::<Vec<_>>()
    };
    let (mut words, mut names) = (input.split_whitespace(), HashMap::new());
    while let count @ 1.. = words.next().unwrap().parse().unwrap() {
        if mistake != "names-kept" {
            names.clear();
        }
        // A table of 24 colours is enough for one case; beyond it, names run together.
        let mut colour = || {
            let fresh = names.len().min(23);
            *names.entry(words.next()).or_insert(fresh)
        };
        let cubes: Vec<Cube> = (0..count).map(|_| [(); 6].map(|()| colour())).collect();
        let nearest = |posed: &[Cube], cube: &Cube| {
            poses(cube)
                .into_iter()
                .map(|pose| [posed, &[pose]].concat())
                .min_by_key(|all| cost(all))
                .unwrap()
        };
        let mut best = usize::MAX;
        match mistake {
            "target-from-input" => {
                best = cubes
                    .iter()
                    .map(|&target| cubes.iter().map(|cube| cost(&nearest(&[target], cube))).sum())
                    .min()
                    .unwrap()
            }
            "greedy" => {
                best = cost(
                    &cubes[1..].iter().fold(vec![cubes[0]], |posed, cube| nearest(&posed, cube)),
                )
            }
            _ => least(&poses, &mut vec![cubes[0]], &cubes[1..], &mut best),
        }
        println!("{best}{}", if mistake == "trailing-blank" { " " } else { "" });
    }
}

fn ring(pieces: &[Vec<usize>], order: Vec<usize>, closes: bool) -> Option<Vec<usize>> {
    let beside = |piece: usize, value: usize, step: usize| {
        pieces[piece][(pieces[piece].iter().position(|&edge| edge == value).unwrap() + step) % 6]
    };
    let shows = |place: usize, step| beside(order[place], beside(order[0], 1, place - 1), step);
    match order.len() - 1 {
        last @ 2.. if shows(last - 1, 5) != shows(last, 1) => None,
        6 => (!closes || shows(6, 5) == shows(1, 1)).then(|| order.clone()),
        _ => (0..7)
            .filter(|piece| !order.contains(piece))
            .find_map(|piece| ring(pieces, [&order[..], &[piece]].concat(), closes)),
    }
}

pub(crate) fn hexagon(mistake: &str, input: &str) {
    let numbers: Vec<usize> =
        input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    for (number, case) in (1..).zip(numbers.chunks(42)) {
        let mut pieces: Vec<Vec<usize>> = case.chunks(6).map(<[usize]>::to_vec).collect();
        let number = if mistake == "always-case-1" { 1 } else { number };
        if mistake == "read-anticlockwise" {
            pieces.iter_mut().for_each(|piece| piece.reverse());
        }
        match (0..7).find_map(|centre| ring(&pieces, vec![centre], mistake != "ring-not-closed")) {
            None if mistake == "capital-letter" => println!("Case {number}: No Solution"),
            None => println!("Case {number}: No solution"),
            Some(mut order) => {
                if mistake == "wrong-order" {
                    order[1..].rotate_left(1);
                }
                println!(
                    "Case {number}: {}",
                    Vec::from_iter(order.iter().map(usize::to_string)).join(" ")
                );
            }
        }
    }
}
