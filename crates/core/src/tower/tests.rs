//! The graph method against trying poses.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::cubes::{Colour, Cube, Rotation};
use crate::testing::seeded;
use crate::{Control, Random};

type Ring = [Colour; 4];

fn ring(cube: &Cube, rotation: Rotation) -> Ring {
    SIDES.map(|side| rotation.apply(cube)[side as usize])
}

fn suits(stack: &[Ring], ring: &Ring) -> bool {
    stack.iter().all(|other| (0..4).all(|side| other[side] != ring[side]))
}

/// Pictures and distinct stacks.
fn by_poses(cubes: &[Cube]) -> (usize, usize) {
    let mut stacks = vec![Vec::new()];
    for cube in cubes {
        let rings = BTreeSet::from_iter(Rotation::all().map(|rotation| ring(cube, rotation)));
        let higher = |stack: &Vec<Ring>| {
            rings
                .iter()
                .filter(|ring| suits(stack, ring))
                .map(|&ring| [&stack[..], &[ring]].concat())
                .collect::<Vec<_>>()
        };
        stacks = stacks.iter().flat_map(higher).collect();
    }
    let view = |stack: &[Ring], motion: usize| {
        let sides = [0, 1, 2, 3].map(|side| (motion / 2 + [1, 3][motion % 2] * side) % 4);
        stack.iter().map(|ring| sides.map(|side| ring[side])).collect::<Vec<_>>()
    };
    let least = stacks.iter().map(|stack| (0..8).map(|motion| view(stack, motion)).min());
    (stacks.len(), BTreeSet::from_iter(least).len())
}

fn is_stack(cubes: &[Cube], rotations: &[Rotation]) -> bool {
    let rings: Vec<_> =
        cubes.iter().zip(rotations).map(|(cube, &rotation)| ring(cube, rotation)).collect();
    rings.len() == cubes.len() && (0..rings.len()).all(|at| suits(&rings[..at], &rings[at]))
}

/// Each colour has as many faces as any other, give or take one.
fn balanced(random: &mut Random, cubes: usize, colours: usize) -> Vec<Cube> {
    let mut faces: Vec<_> = (0..6 * cubes).map(|face| 7 * (face % colours) as Colour).collect();
    random.shuffle(&mut faces);
    faces.as_chunks().0.to_vec()
}

fn random_set(random: &mut Random) -> Vec<Cube> {
    let cubes = random.between(1, 5);
    let colours = (cubes + random.pick(&[0, 1, 1, 1, 2, 3])).saturating_sub(1).max(1);
    let mut set = balanced(random, cubes, colours);
    for _ in 0..random.pick(&[0, 0, 1, 3, 8]) {
        let [to, from] = [(); 2].map(|()| random.below(cubes));
        let face = random.below(6);
        match random.below(5) {
            0 => set[to] = set[from],
            1 => set[to][face] = set[to][5 - face],
            2 => set[to] = [set[to][face]; 6],
            _ => set[to][face] = set[from][random.below(6)],
        }
    }
    set
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn counts_and_verdicts_are_those_of_trying_poses(seed: u64) {
        let set = random_set(&mut Random::new(seed));
let (pictures, distinct) = by_poses(&set); let control = Control::new();
        prop_assert_eq!(count(&set, &control), Count { pictures: pictures.into(), distinct: distinct.into(), complete: true }, "{:?}", set);
        match solve(&set, &control) {
            Outcome::Solved(rotations) => prop_assert!(is_stack(&set, &rotations), "{set:?}"),
            outcome => prop_assert_eq!((outcome, pictures), (Outcome::NoSolution, 0), "{:?}", set),
        }
    }
}

#[test]
fn long_searches_do_not_depend_on_threads_or_on_the_order_of_cubes() {
    for (cubes, colours) in [(38, 38), (26, 28)] {
        let mut set = balanced(&mut Random::new(1), cubes, colours);
        let one = Control::new();
        let three = Control::new().with_threads(3);
        let counted = count(&set, &one);
        assert!(one.steps() > 3_000_000, "the search must take several rounds");
        assert_eq!(solve(&set, &one), solve(&set, &three));
        set.reverse();
        assert_eq!(count(&set, &three), counted);
    }
}

#[test]
fn the_largest_set_is_stacked_if_colours_are_plenty() {
    for colours in [320, 500, 1536] {
        let set = balanced(&mut Random::new(1), MOST_CUBES, colours);
        let outcome = solve(&set, &Control::new().with_step_limit(200_000_000));
        assert!(matches!(outcome, Outcome::Solved(rotations) if is_stack(&set, &rotations)));
    }
}

#[test]
fn a_stopped_search_claims_nothing() {
    let set = balanced(&mut Random::new(1), 100, 100);
    let control = Control::new().with_step_limit(5_000_000);
    assert_eq!(solve(&set, &control), Outcome::Unknown);
    assert!(!count(&set, &control).complete && control.steps() < 10_000_000);
}

#[test]
fn a_design_has_one_stack() {
    for (cubes, seed) in (1..=7).flat_map(|cubes| (0..10).map(move |seed| (cubes, seed))) {
        let set = design(cubes, seed, &Control::new()).unwrap();
        assert_eq!((set.len(), by_poses(&set).1), (cubes, 1));
    }
}
