//! Both searches against plain enumeration of poses and of targets.

use fearless_simd::Level;
use proptest::prelude::*;

use super::colour_counts::ColourCounts;
use super::solve::{fewest_repaints_each_at, solve_at};
use super::*;
use crate::testing::{levels, seeded};
use crate::{Control, Random};

fn random_cubes(random: &mut Random, count: usize, colours: usize) -> Vec<Cube> {
    (0..count).map(|_| [(); 6].map(|()| random.below(colours) as Colour)).collect()
}

fn by_poses(posed: &mut Vec<Cube>, rest: &[Cube]) -> usize {
    let Some((next, rest)) = rest.split_first() else {
        let votes = |face: usize, voter: &Cube| {
            posed.iter().filter(|cube| cube[face] == voter[face]).count()
        };
        return (0..6)
            .map(|face| posed.len() - posed.iter().map(|voter| votes(face, voter)).max().unwrap())
            .sum();
    };
    let turns = Rotation::all().take(if posed.is_empty() { 1 } else { 24 });
    let cost = |turn: Rotation| {
        posed.push(turn.apply(next));
        let cost = by_poses(posed, rest);
        posed.pop();
        cost
    };
    turns.map(cost).min().unwrap()
}

fn by_targets(cubes: &[Cube], colours: u32) -> usize {
    let targets = (0..colours.pow(6))
        .map(|code| [0, 1, 2, 3, 4, 5].map(|face| code / colours.pow(face) % colours));
    let poses = |target: Cube| Rotation::all().map(|turn| turn.apply(&target)).collect::<Vec<_>>();
    let distance = |a: &Cube, b: &Cube| a.iter().zip(b).filter(|(a, b)| a != b).count();
    targets
        .filter(|&target| poses(target).iter().all(|&pose| pose >= target))
        .map(poses)
        .map(|poses| {
            cubes
                .iter()
                .map(|cube| poses.iter().map(|pose| distance(cube, pose)).min().unwrap())
                .sum()
        })
        .min()
        .unwrap()
}

fn assert_makes_alike(plan: &Plan, cubes: &[Cube]) {
    let mut painted = 0;
    for (index, cube) in cubes.iter().enumerate() {
        let mut faces = *cube;
        for repaint in plan.repaints_of(index, cube) {
            assert_eq!(faces[repaint.face as usize], repaint.from);
            faces[repaint.face as usize] = repaint.to;
            painted += 1;
        }
        assert_eq!(plan.rotations()[index].apply(&faces), plan.target());
    }
    assert_eq!(painted, plan.repaints());
    assert_eq!(plan.rotations()[0], Rotation::IDENTITY);
}

fn assert_costs(cubes: &[Cube], expected: usize) {
    let plans = levels().map(|level| solve_at(level, cubes, &Control::new()));
    assert!(plans.iter().all(|plan| *plan == plans[0]));
    assert_eq!((plans[0].repaints(), plans[0].lower_bound()), (expected, expected));
    assert_makes_alike(&plans[0], cubes);
    assert_eq!(fewest_repaints(cubes), expected);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn up_to_four_cubes_agree_with_poses(seed: u64, count in 1..=4usize, colours in 1..=24usize) {
        let cubes = random_cubes(&mut Random::new(seed), count, colours);
        assert_costs(&cubes, by_poses(&mut Vec::new(), &cubes));
    }

    #[test]
    fn the_two_searches_agree(seed: u64, count in 1..=4usize, colours in 1..=24usize) {
        let cubes = random_cubes(&mut Random::new(seed), count, colours);
        prop_assert_eq!(many::best_target(Level::new(), &cubes, &Control::new()).1, fewest_repaints(&cubes));
    }

    #[test]
    fn turning_shuffling_and_renaming_keep_the_cost(seed: u64, count in 1..40usize, colours in 1..40usize) {
        let random = &mut Random::new(seed);
        let cubes = random_cubes(random, count, colours);
        let rename = |colour: Colour| (colour ^ seed as u32).wrapping_mul(0x9e37_79b1);
        let mut other: Vec<Cube> =
            cubes.iter().map(|cube| Rotation(random.below(24) as u8).apply(&cube.map(rename))).collect();
        random.shuffle(&mut other);
        let plan = solve(&other, &Control::new());
        assert_makes_alike(&plan, &other);
        prop_assert_eq!(plan.repaints(), fewest_repaints(&cubes));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn five_cubes_agree_with_poses(seed: u64, colours in 2..=30usize) {
        let cubes = random_cubes(&mut Random::new(seed), 5, colours);
        assert_costs(&cubes, by_poses(&mut Vec::new(), &cubes));
    }

    #[test]
    fn hundreds_of_cubes_agree_with_targets(
        seed: u64,
        count in prop::sample::select(vec![63, 65, 255, 256, 257, 513, 700, 2049, 3000]),
        colours in 2..=5u32,
    ) {
        let mut cubes = random_cubes(&mut Random::new(seed), count, colours as usize);
        let expected = by_targets(&cubes, colours);
        assert_costs(&cubes, expected);
        // A cube of colours that nobody else has can match nothing worth having.
        cubes.push([100, 101, 102, 103, 104, 105]);
        assert_costs(&cubes, expected + 6);
    }

    #[test]
    fn threads_and_storage_keep_the_plan(seed: u64, count in 5..300usize, colours in 2..30usize, room in 0..2000usize) {
        let cubes = random_cubes(&mut Random::new(seed), count, colours);
        let colour_counts = ColourCounts::with_room(&cubes, room);
        prop_assert_eq!(
            many::search(Level::new(), &colour_counts, count, &Control::new().with_threads(4)),
            many::best_target(Level::new(), &cubes, &Control::new())
        );
    }
}

#[test]
fn batches_of_every_length_round_the_block_agree_with_single_cases() {
    let random = &mut Random::new(7);
    for length in (0..=76).chain([128, 129, 2000]) {
        let case = |_| {
            // Now and then a case has too many cubes, or colours too high, for a block.
            let (count, lowest) = match random.below(100) {
                0 => (5, 0),
                1 => (3, 126),
                2 => (4, 250),
                3..30 => (random.below(4), 0),
                _ => (4, 104),
            };
            let colours = 1 + random.below(24);
            random_cubes(random, count, colours)
                .iter()
                .map(|cube| cube.map(|colour| colour + lowest))
                .collect()
        };
        let cases: Vec<Vec<Cube>> = (0..length).map(case).collect();
        let cases: Vec<_> = cases.iter().map(Vec::as_slice).collect();
        let expected: Vec<_> = cases.iter().map(|cubes| fewest_repaints(cubes)).collect();
        for level in levels() {
            assert_eq!(fewest_repaints_each_at(level, &cases), expected);
        }
    }
}

#[test]
fn a_batch_meets_every_pose_and_no_mirror_image() {
    let cube = [0, 1, 2, 3, 4, 5];
    let mirrored = [5, 1, 2, 3, 4, 0];
    let turned = |cube: Cube, number: usize| Rotation((number % 24) as u8).apply(&cube);
    for (last, repaints) in [(cube, 0), (mirrored, 2)] {
        let cases: Vec<_> = (0..24 * 24 * 24)
            .map(|pose| {
                [cube, turned(cube, pose), turned(cube, pose / 24), turned(last, pose / 576)]
            })
            .collect();
        assert_eq!(
            fewest_repaints_each(cases.iter().map(|case| &case[..])),
            vec![repaints; cases.len()]
        );
    }
}

#[test]
fn a_stopped_search_brackets_the_optimum() {
    let cubes = random_cubes(&mut Random::new(3), 400, 14);
    let optimum = fewest_repaints(&cubes);
    for (steps, threads) in [(0, 1), (10_000, 1), (100_000, 3), (400_000, 1)] {
        let control = Control::new().with_step_limit(steps).with_threads(threads);
        let plan = solve(&cubes, &control);
        assert!(!plan.is_optimal(), "{steps} steps were enough");
        assert!((plan.lower_bound()..=plan.repaints()).contains(&optimum));
        assert_eq!(Progress::of(&control).best_cost, Some(plan.repaints()));
        assert_makes_alike(&plan, &cubes);
    }
}

#[test]
fn no_cubes_cost_nothing() {
    assert_eq!(fewest_repaints(&[]), 0);
    assert!(solve(&[], &Control::new()).is_optimal());
}

#[test]
fn each_rotation_has_its_inverse() {
    let cube = [0, 1, 2, 3, 4, 5];
    assert!(Rotation::all().all(|turn| turn.inverse().apply(&turn.apply(&cube)) == cube));
}

#[test]
fn two_rotations_make_a_rotation() {
    let cube = [0, 1, 2, 3, 4, 5];
    for (first, second) in
        Rotation::all().flat_map(|first| Rotation::all().map(move |second| (first, second)))
    {
        let twice = second.apply(&first.apply(&cube));
        assert!(Rotation::all().any(|once| once.apply(&cube) == twice));
    }
}
