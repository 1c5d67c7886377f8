//! What a program for Colored Cubes is asked, to find its mistake.

use std::collections::BTreeSet;

use rotamatch_core::Random;
use rotamatch_core::cubes::{self, Pattern};

use super::Cubes;
use super::data::{Data, Name};
use super::kinds::named;
use super::mistakes::{
    self, FACE_ORDER, MIRROR, MISSING_ROTATION, TABLE_TYPO, by_address, every_order, with_names,
    with_table, wrong_methods,
};
use super::table::{Row, Staying, Table, inverse, orders, pair, reflections};
use crate::contest::catalogue::{Catalogue, Diagnosis, Prober};
use crate::contest::mistake::{Mistake, WrongSolver};
use crate::contest::statement::Statement;
use crate::words::letters;

impl Catalogue for Cubes {
    fn wrong_solvers() -> Vec<WrongSolver<Data>> {
        mistakes::wrong_solvers()
    }

    fn suspects(
        failing: &[Data],
        program: &mut Prober,
        findings: &mut Diagnosis,
    ) -> Vec<WrongSolver<Data>> {
        suspects(failing, program, findings).unwrap_or_default()
    }

    fn probes() -> Vec<Vec<Data>> {
        files()
    }
}

/// The wrong solvers that have the program's table and its names.
fn suspects(
    failing: &[Data],
    program: &mut Prober,
    findings: &mut Diagnosis,
) -> Option<Vec<WrongSolver<Data>>> {
    // Two cubes of six colours need no paint just if a row of the table takes the second to the first.
    let orders = orders();
    let pairs: Vec<Data> = orders.iter().map(|&row| pair(row, Staying::First)).collect();
    let lines = program.lines::<Cubes>(&pairs)?;
    if lines == Cubes::right_lines(&pairs) {
        return Some(
            wrong_methods().into_iter().chain(name_clash(failing, program, findings)).collect(),
        );
    }
    let mut suspects = vec![every_order(), by_address()];
    suspects.retain(|solver| solver.agrees(&pairs, &lines));
    if !suspects.is_empty() {
        return Some(suspects);
    }
    let answers: Vec<usize> = lines.iter().map(|line| line.parse().ok()).collect::<Option<_>>()?;
    if answers.len() != orders.len() {
        return None;
    }
    for staying in [Staying::First, Staying::Last] {
        let as_seen = |&row: &Row| if staying == Staying::Last { inverse(row) } else { row };
        let distances: Vec<(Row, usize)> =
            orders.iter().map(as_seen).zip(answers.iter().copied()).collect();
        if let Some(rows) = rows_at(&distances, staying, program) {
            let table = Table::of(&rows, staying);
            suspects.push(with_table(mistake_in(&table), rows, staying));
            findings.table.get_or_insert(table);
        }
    }
    Some(suspects)
}

/// The program's table, from how many places each order is from the nearest of its rows.
fn rows_at(distances: &[(Row, usize)], staying: Staying, program: &mut Prober) -> Option<Vec<Row>> {
    let apart = |a: &Row, b: &Row| (0..6).filter(|&place| a[place] != b[place]).count();
    let mut rows: Vec<Row> =
        distances.iter().filter(|(_, distance)| *distance == 0).map(|&(row, _)| row).collect();
    let nearest = |order: &Row| rows.iter().map(|row| apart(row, order)).min();
    let so_far: Vec<usize> =
        distances.iter().map(|(order, _)| nearest(order)).collect::<Option<_>>()?;
    let explains = |typo: Option<&Row>| {
        distances.iter().zip(&so_far).all(|((order, distance), &so_far)| {
            *distance == typo.map_or(so_far, |typo| so_far.min(apart(typo, order)))
        })
    };
    if explains(None) {
        return Some(rows);
    }
    // A row with a face twice is never at 0, but it lowers other answers.
    let lacking = Table::of(&rows, staying).missing;
    if lacking.len() > 2 {
        return None;
    }
    // Read as `new[row[i]] = old[i]`, such a row also leaves one place as it was, so two can be wrong.
    let candidates: BTreeSet<Row> = lacking.into_iter().flat_map(slips).flat_map(slips).collect();
    let typos: Vec<Row> = candidates.into_iter().filter(|typo| explains(Some(typo))).collect();
    let pairs: Vec<Data> = typos.iter().map(|&typo| pair(typo, staying)).collect();
    let confirmed = program.lines::<Cubes>(&pairs)?.iter().position(|line| line == "0")?;
    rows.push(*typos.get(confirmed)?);
    Some(rows)
}

/// The rows that differ from `row` in one place at most.
fn slips(row: Row) -> impl Iterator<Item = Row> {
    (0..36).map(move |code| {
        let mut slip = row;
        slip[code / 6] = code % 6;
        slip
    })
}

fn mistake_in(table: &Table) -> &'static Mistake {
    let reflections = reflections();
    let are_mirrored =
        table.extra.len() > 2 && table.extra.iter().all(|row| reflections.contains(row));
    if table.face_order.is_some() {
        &FACE_ORDER
    } else if table.extra.is_empty() {
        &MISSING_ROTATION
    } else if are_mirrored && !table.blames_first_row {
        &MIRROR
    } else {
        &TABLE_TYPO
    }
}

/// Two cubes of one colour each need no paint just if the program takes their names for one.
fn name_clash(
    failing: &[Data],
    program: &mut Prober,
    findings: &mut Diagnosis,
) -> Option<WrongSolver<Data>> {
    let names: Vec<_> =
        BTreeSet::from_iter(failing.iter().flatten().flatten()).into_iter().take(24).collect();
    let pairs = (0..names.len())
        .flat_map(|b| (0..b).map(move |a| [a, b]))
        .map(|pair| pair.map(|at| names[at].clone()));
    let pairs: Vec<[Name; 2]> = pairs.collect();
    let case =
        |pair: &[Name; 2]| Vec::from(pair.each_ref().map(|name| [(); 6].map(|()| name.clone())));
    let lines = program.lines::<Cubes>(&pairs.iter().map(case).collect::<Vec<_>>())?;
    let clashes: Vec<_> = pairs
        .into_iter()
        .zip(lines)
        .filter(|(_, line)| line == "0")
        .map(|(pair, _)| pair)
        .collect();
    findings.clash = Some(clashes.first()?.each_ref().map(|name| name.to_string()));
    Some(with_names(move |a, b| {
        a == b || clashes.iter().any(|[x, y]| (&**x, &**y) == (a, b) || (&**x, &**y) == (b, a))
    }))
}

/// Cases of four cubes take a slow program a good part of a second, so they are few and come last.
fn files() -> Vec<Vec<Data>> {
    let random = &mut Random::new(0);
    let mut case =
        |pattern, count, colours| named(&cubes::generate(pattern, count, colours, random), letters);
    let small: Vec<_> =
        (1..=24).map(|number| case(Pattern::Random, 1 + number % 2, number)).collect();
    let patterns = [Pattern::Random, Pattern::HiddenTarget, Pattern::GreedyTrap];
    let middling: Vec<_> =
        (0..36).map(|number| case(patterns[number % 3], 3, 6 + number % 4)).collect();
    let pool: Vec<_> = (0..200).map(|number| case(Pattern::Random, 4, 3 + number % 6)).collect();
    let mut large = Vec::new();
    for solver in wrong_methods() {
        if !solver.fails::<Cubes>(&large) {
            large.extend(solver.failures::<Cubes>(&pool, 1).concat());
        }
    }
    vec![small, middling, large]
}
