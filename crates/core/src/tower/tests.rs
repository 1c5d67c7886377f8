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

/// Every picture.
fn pictures(cubes: &[Cube]) -> Vec<Vec<Ring>> {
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
    stacks
}

fn least_view(stack: &[Ring]) -> Option<Vec<Ring>> {
    let view = |motion: usize| {
        let sides = [0, 1, 2, 3].map(|side| (motion / 2 + [1, 3][motion % 2] * side) % 4);
        stack.iter().map(|ring| sides.map(|side| ring[side])).collect()
    };
    (0..8).map(view).min()
}

/// Pictures and distinct stacks.
fn by_poses(cubes: &[Cube]) -> (usize, usize) {
    let stacks = pictures(cubes);
    (stacks.len(), BTreeSet::from_iter(stacks.iter().map(|stack| least_view(stack))).len())
}

fn stacks(cubes: &[Cube], laid: &[Ring]) -> bool {
    let Some((cube, rest)) = cubes.split_first() else { return true };
    let rings = BTreeSet::from_iter(Rotation::all().map(|rotation| ring(cube, rotation)));
    rings.into_iter().any(|ring| {
        let higher = [laid, &[ring]].concat();
        suits(laid, &ring) && stacks(rest, &higher)
    })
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

/// One set, or up to three small ones whose colours are apart, or all but apart.
fn set_of_parts(random: &mut Random, most: usize) -> Vec<Cube> {
    let mut set = Vec::new();
    for part in 0..random.between(1, 3) as Colour {
        set.extend(random_set(random).iter().map(|cube| cube.map(|colour| colour + 100 * part)));
    }
    random.shuffle(&mut set);
    set.truncate(most);
    if random.below(3) == 0 {
        let [to, from] = [(); 2].map(|()| random.below(set.len()));
        set[to][0] = set[from][1];
    }
    set
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn lists_and_arrangements_are_those_of_trying_poses(seed: u64) {
        let cubes = set_of_parts(&mut Random::new(seed), 4);
        let pictures = pictures(&cubes);
        prop_assume!(pictures.len() < 20_000);
        let expected = BTreeSet::from_iter(pictures.iter().map(|stack| least_view(stack)));
        let control = Control::new().with_threads(1 + seed as usize % 2);
        let mut listed = Vec::new();
        let is_all = for_each_stack(&cubes, &control, |rotations| {
            let rings: Vec<Ring> = cubes.iter().zip(rotations).map(|(cube, &rotation)| ring(cube, rotation)).collect();
            listed.push(least_view(&rings));
            std::ops::ControlFlow::Continue(())
        });
        listed.sort();
        prop_assert!(is_all);
        prop_assert!(listed.iter().eq(&expected), "{:?}", cubes);

        let turns = |(cube, shown): (&Cube, &Ring)| Rotation::all().filter(|&rotation| ring(cube, rotation) == *shown).count();
        let arrangements: usize = pictures.iter().map(|stack| cubes.iter().zip(stack).map(turns).product::<usize>()).sum();
        let counted = count(&cubes, &control);
        let figures = [counted.pictures, counted.distinct, counted.arrangements];
        prop_assert_eq!(figures, [pictures.len(), expected.len(), arrangements].map(Into::into), "{:?}", cubes);
    }

    #[test]
    fn the_smallest_obstacle_is_that_of_trying_every_part(seed: u64) {
        let random = &mut Random::new(seed);
        let cubes = if seed.is_multiple_of(2) { set_of_parts(random, 6) } else { balanced(random, 6, 5 + seed as usize / 2 % 2) };
        let part = |numbers: &[usize]| numbers.iter().map(|&cube| cubes[cube]).collect::<Vec<_>>();
        let mut parts: Vec<Vec<usize>> = (1..1 << cubes.len()).map(|bits| (0..cubes.len()).filter(|cube| bits >> cube & 1 == 1).collect()).collect();
        parts.sort_by_key(Vec::len);
        let expected = parts.iter().find(|numbers| !stacks(&part(numbers), &[])).map(Vec::len);
        let mut shown = Vec::new();
        match smallest_obstacle(&cubes, &Control::new(), |numbers| shown.push(numbers.to_vec())) {
            Smallest::Found { cubes: found, optimal } => {
                prop_assert_eq!((Some(found.len()), optimal), (expected, true), "{:?}", cubes);
                prop_assert_eq!(shown.last(), Some(&found));
                prop_assert!(shown.iter().all(|numbers| !stacks(&part(numbers), &[])));
            }
            other => prop_assert_eq!((other, expected), (Smallest::None, None)),
        }
        if let Outcome::Solved(rotations) = solve(&cubes, &Control::new()) {
            prop_assert!(is_stack(&cubes, &rotations));
        }
    }
}

#[test]
fn a_small_core_among_cubes_that_cannot_matter_takes_few_steps() {
    let random = &mut Random::new(1);
    let mut cores = std::iter::repeat_with(|| balanced(random, 4, 4));
    let core = cores.find(|core| obstacles(core).is_empty() && !stacks(core, &[])).unwrap();
    // Each of these has a colour of the core on top, so that the set is in one piece.
    let loose = (1..=60)
        .map(|cube| [1, 2, 0, 3, 4, 5].map(|face| if face == 0 { 0 } else { 100 * cube + face }));
    let cubes: Vec<Cube> = loose.chain(core).collect();
    let control = Control::new().with_step_limit(5_000_000);
    assert_eq!(solve(&cubes, &control), Outcome::NoSolution);
    assert_eq!(count(&cubes, &control), Count { complete: true, ..Count::default() });
    let Smallest::Found { cubes: found, optimal: true } =
        smallest_obstacle(&cubes, &control, |_| {})
    else {
        panic!()
    };
    assert!(found.iter().all(|&cube| cube >= 60));
}

#[test]
fn a_stop_leaves_a_true_obstacle() {
    let cubes = balanced(&mut Random::new(3), 14, 13);
    let found = smallest_obstacle(&cubes, &Control::new().with_step_limit(100_000), |_| {});
    let Smallest::Found { cubes: part, optimal: false } = found else { panic!("{found:?}") };
    let part: Vec<Cube> = part.iter().map(|&cube| cubes[cube]).collect();
    assert_eq!(solve(&part, &Control::new()), Outcome::NoSolution);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn counts_and_verdicts_are_those_of_trying_poses(seed: u64) {
        let set = random_set(&mut Random::new(seed));
        let (pictures, distinct) = by_poses(&set);
        let control = Control::new();
        let counted = count(&set, &control);
        prop_assert_eq!((counted.pictures, counted.distinct, counted.complete), (pictures.into(), distinct.into(), true), "{:?}", set);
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
