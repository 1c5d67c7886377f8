//! The ways to make a Colored Cubes file simpler: fewer cubes, fewer colours, shorter names.

use super::data::{Data, Name};
use crate::words::letters;

/// Each name once, in order of appearance.
fn names_in(cases: &[Data]) -> Vec<Name> {
    let mut seen = std::collections::HashSet::new();
    cases.iter().flatten().flatten().filter(|&name| seen.insert(name)).cloned().collect()
}

fn renamed(cases: &[Data], rename: impl Fn(&Name) -> Name) -> Vec<Data> {
    cases
        .iter()
        .map(|case| case.iter().map(|cube| cube.each_ref().map(&rename)).collect())
        .collect()
}

fn replaced(cases: &[Data], old: &Name, new: &Name) -> Vec<Data> {
    renamed(cases, |name| if name == old { new } else { name }.clone())
}

fn with_case(cases: &[Data], index: usize, case: Data) -> Vec<Data> {
    [&cases[..index], &[case], &cases[index + 1..]].concat()
}

/// What every step must lessen, so that shrinking ends.
fn size(cases: &[Data]) -> (usize, usize, usize) {
    let colours = cases.iter().map(|case| names_in(std::slice::from_ref(case)).len()).sum();
    (
        cases.iter().map(Vec::len).sum(),
        colours,
        cases.iter().flatten().flatten().map(|name| name.len()).sum(),
    )
}

pub(super) fn files(cases: &[Data]) -> impl Iterator<Item = Vec<Data>> {
    let names = names_in(cases);
    let before = size(cases);
    let trivial = vec![vec![[(); 6].map(|()| Name::from("a"))]; cases.len()];
    let lettered = renamed(cases, |name| {
        letters(names.iter().take_while(|&other| other != name).count()).into()
    });
    let fewer_cubes = cases.iter().enumerate().filter(|(_, case)| case.len() > 1).flat_map(
        move |(index, case)| {
            (0..case.len()).map(move |cube| {
                with_case(cases, index, [&case[..cube], &case[cube + 1..]].concat())
            })
        },
    );
    let fewer_colours = (0..cases.len()).flat_map(move |index| {
        let case = &cases[index..=index];
        let names = names_in(&cases[index..=index]);
        let pairs: Vec<_> =
            (0..names.len()).rev().flat_map(|old| (0..old).map(move |new| (old, new))).collect();
        pairs.into_iter().map(move |(old, new)| {
            with_case(cases, index, replaced(case, &names[old], &names[new]).remove(0))
        })
    });
    let unused =
        (0..).map(letters).map(Name::from).find(|name| !names.contains(name)).unwrap_or_default();
    let shorter_names = names.into_iter().flat_map(move |name| {
        let cuts = [name.len() / 2, name.len() - 1]
            .map(|length| Name::from(name[..length].trim_end_matches('-')));
        [unused.clone()]
            .into_iter()
            .chain(cuts)
            .filter(|new| !new.is_empty())
            .map(move |new| replaced(cases, &name, &new))
    });
    [trivial, lettered]
        .into_iter()
        .chain(fewer_cubes)
        .chain(fewer_colours)
        .chain(shorter_names)
        .filter(move |simpler| size(simpler) < before)
}
