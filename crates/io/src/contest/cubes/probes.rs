//! What a program for Colored Cubes is asked, to find its mistake.

use std::collections::BTreeSet;

use rotamatch_core::Random;
use rotamatch_core::cubes::{self, Pattern};

use super::Cubes;
use super::data::{Data, Name};
use super::kinds::named;
use super::mistakes::{
    FACE_ORDER, MIRROR, MISSING_ROTATION, TABLE_TYPO, with_names, with_table, wrong_methods,
};
use super::table::{Row, Table, inverse, orders, reflections};
use crate::contest::diagnosis::{Diagnosis, Prober};
use crate::contest::mistake::WrongSolver;
use crate::contest::statement::Statement;
use crate::words::letters;

/// The wrong solvers that have the program's table and its names.
pub(super) fn suspects(
    failing: &[Data],
    program: &mut Prober,
    findings: &mut Diagnosis,
) -> Option<Vec<WrongSolver<Data>>> {
    // Two cubes of six colours need no paint just if a row of the table takes the second to the first.
    let rows = orders();
    let pair =
        |&row: &Row| named(&[[0, 1, 2, 3, 4, 5], inverse(row).map(|face| face as u32)], letters);
    let pairs = Vec::from_iter(rows.iter().map(pair));
    let lines = program.lines::<Cubes>(&pairs)?;
    if lines == Cubes::right_lines(&pairs) {
        return Some(
            wrong_methods().into_iter().chain(name_clash(failing, program, findings)).collect(),
        );
    }
    let accepted = Vec::from_iter(
        rows.iter().zip(&lines).filter(|(_, line)| *line == "0").map(|(&row, _)| row),
    );
    let mut suspects = Vec::new();
    for is_reversed in [false, true] {
        let own = Vec::from_iter(
            accepted.iter().map(|&row| if is_reversed { inverse(row) } else { row }),
        );
        // A row with a face twice is never accepted, but it lowers other answers.
        let lacking = Table::of(&own).missing;
        let typos = lacking.iter().filter(|_| lacking.len() <= 2).flat_map(|row| {
            (0..36).map(|code| {
                std::array::from_fn(|place| if place == code / 6 { code % 6 } else { row[place] })
            })
        });
        for typo in [None].into_iter().chain(typos.map(Some)).filter(|_| !own.is_empty()) {
            let rows = Vec::from_iter(own.iter().copied().chain(typo));
            if with_table(&TABLE_TYPO, rows.clone(), is_reversed).agrees(&pairs, &lines) {
                let table = Table::of(&rows);
                let mistake = match &table {
                    Table { face_order: Some(_), .. } => &FACE_ORDER,
                    Table { extra, .. } if extra.is_empty() => &MISSING_ROTATION,
                    Table { extra, .. }
                        if extra.len() > 2
                            && extra.iter().all(|row| reflections().contains(row)) =>
                    {
                        &MIRROR
                    }
                    _ => &TABLE_TYPO,
                };
                findings.table.get_or_insert(table);
                suspects.push(with_table(mistake, rows, is_reversed));
                break;
            }
        }
    }
    Some(suspects)
}

/// Two cubes of one colour each need no paint just if the program takes their names for one.
fn name_clash(
    failing: &[Data],
    program: &mut Prober,
    findings: &mut Diagnosis,
) -> Option<WrongSolver<Data>> {
    let names = Vec::from_iter(
        BTreeSet::from_iter(failing.iter().flatten().flatten()).into_iter().take(24),
    );
    let pairs = (0..names.len())
        .flat_map(|b| (0..b).map(move |a| [a, b]))
        .map(|pair| pair.map(|at| names[at].clone()));
    let pairs: Vec<[Name; 2]> = pairs.collect();
    let case =
        |pair: &[Name; 2]| Vec::from(pair.each_ref().map(|name| [(); 6].map(|()| name.clone())));
    let lines = program.lines::<Cubes>(&Vec::from_iter(pairs.iter().map(case)))?;
    let clashes = Vec::from_iter(
        pairs.into_iter().zip(lines).filter(|(_, line)| line == "0").map(|(pair, _)| pair),
    );
    findings.clash = Some(clashes.first()?.each_ref().map(|name| name.to_string()));
    Some(with_names(move |a, b| {
        a == b || clashes.iter().any(|[x, y]| (&**x, &**y) == (a, b) || (&**x, &**y) == (b, a))
    }))
}

/// Cases of four cubes take a slow program a good part of a second, so they are few and come last.
pub(super) fn files() -> Vec<Vec<Data>> {
    let random = &mut Random::new(0);
    let mut case =
        |pattern, count, colours| named(&cubes::generate(pattern, count, colours, random), letters);
    let small =
        Vec::from_iter((1..=24).map(|number| case(Pattern::Random, 1 + number % 2, number)));
    let patterns = [Pattern::Random, Pattern::HiddenTarget, Pattern::GreedyTrap];
    let middling =
        Vec::from_iter((0..36).map(|number| case(patterns[number % 3], 3, 6 + number % 4)));
    let pool = Vec::from_iter((0..200).map(|number| case(Pattern::Random, 4, 3 + number % 6)));
    let mut large = Vec::new();
    for solver in wrong_methods() {
        if !solver.fails::<Cubes>(&large) {
            large.extend(solver.failures::<Cubes>(&pool, 1).concat());
        }
    }
    vec![[small, middling].concat(), large]
}
