//! The ring search against trying all 5,040 layouts, and blocks against the ring search.

use fearless_simd::{SimdBase, dispatch, u8x64};
use proptest::prelude::*;

use super::solve::solve_each_at;
use super::*;
use crate::Random;
use crate::testing::{levels, seeded};

fn by_trying_all(pieces: &Pieces, order: &mut Vec<u8>, solutions: &mut Vec<Layout>) {
    if let Ok(full) = <[u8; 7]>::try_from(&order[..]) {
        solutions.extend(Layout::new(full).filter(|layout| layout.clash(pieces).is_none()));
    }
    for piece in 0..7 {
        if !order.contains(&piece) {
            order.push(piece);
            by_trying_all(pieces, order, solutions);
            order.pop();
        }
    }
}

/// A planted or a random case, with some pieces then replaced by copies of others.
fn case(seed: u64, copies: usize) -> Pieces {
    let random = &mut Random::new(seed);
    let mut pieces = if seed.is_multiple_of(3) {
        generate::random_pieces(random)
    } else {
        generate::planted(random)
    };
    for _ in 0..copies {
        pieces[random.below(7)] = pieces[random.below(7)];
    }
    pieces
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_solution_is_found_in_order(seed: u64, copies in prop::sample::select(vec![0, 0, 1, 2, 8])) {
        let pieces = case(seed, copies);
        let mut expected = Vec::new();
        by_trying_all(&pieces, &mut Vec::new(), &mut expected);
        prop_assert_eq!(&solve_all(&pieces), &expected);
        prop_assert_eq!(solve(&pieces), expected.first().copied());
        for centre in 0..7 {
            let solvable = expected.iter().any(|layout| usize::from(layout.order()[0]) == centre);
            prop_assert_eq!(dead_end(&pieces, centre).is_none(), solvable);
        }
    }
}

#[test]
fn blocks_of_every_length_agree_with_single_cases() {
    let cases: Vec<Pieces> =
        (0..1100).map(|seed| case(seed, [0, 0, 1, 2, 8][seed as usize % 5])).collect();
    let expected: Vec<_> = cases.iter().map(solve).collect();
    assert!(
        expected.iter().any(Option::is_none)
            && cases.iter().any(|pieces| solve_all(pieces).len() > 1)
    );
    for length in (0..=70).chain(505..=530).chain([1023, 1024, 1025, 1040]) {
        let level = levels()[length % 3];
        let start = length % 50;
        let batch: Vec<_> = cases[start..start + length].iter().collect();
        assert_eq!(solve_each_at(level, &batch), expected[start..start + length], "{length} cases");
    }
}

#[test]
fn ties_go_to_the_least_list() {
    let tied = (0..200).map(|seed| case(seed, 0)).filter(|pieces| solve_all(pieces).len() > 1);
    let checked =
        tied.inspect(|pieces| assert_eq!(solve(pieces), solve_all(pieces).into_iter().min()));
    assert!(checked.count() > 20);
}

#[test]
fn only_permutations_are_pieces() {
    for edges in [[0, 1, 2, 3, 4, 5], [2, 3, 4, 5, 6, 7], [1, 1, 3, 4, 5, 6], [33, 2, 3, 4, 5, 6]] {
        assert_eq!(Piece::new(edges), None);
    }
}

#[test]
fn a_vector_of_values_is_checked_as_each_piece_is() {
    let pieces = [[1, 2, 3, 4, 5, 6], [6, 5, 4, 3, 2, 1], [2, 4, 6, 1, 3, 5]];
    let valid: [u8; 64] = std::array::from_fn(|at| pieces[at / 6 % 3][at % 6]);
    for (at, value) in (0..64).flat_map(|at| (0..=u8::MAX).map(move |value| (at, value))) {
        let mut values = valid;
        values[at] = value;
        let expected: Option<Vec<Piece>> =
            values.as_chunks().0[..7].iter().map(|&edges| Piece::new(edges)).collect();
        for level in levels() {
            let found =
                dispatch!(level, simd => Piece::seven(simd, u8x64::load_array(simd, values)));
            assert_eq!(found.map(Vec::from), expected);
        }
    }
}
