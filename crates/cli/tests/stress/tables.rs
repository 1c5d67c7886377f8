//! Programs that hold their rotations in a table, in each convention, and the student who mends one.

use std::collections::BTreeSet;

use rotamatch_core::cubes::Rotation;

use crate::solutions::{cost, least};
use crate::{own_path, stress};

type Row = [usize; 6];

/// `first` is the row that lays the first cube, or `-` for none. `direction` is `gather` for
/// `new[i] = old[row[i]]`, or `scatter` for `new[row[i]] = old[i]`.
pub(crate) fn solve(first: &str, direction: &str, table: &str, input: &str) {
    let table = rows_in(table);
    // As in C, a place that a row does not write keeps what it had.
    let poses = |cube: &Row| {
        let mut new = *cube;
        let lay = |row: &Row| {
            for i in 0..6 {
                if direction == "gather" { new[i] = cube[row[i]] } else { new[row[i]] = cube[i] }
            }
            new
        };
        table.iter().map(lay).collect::<Vec<Row>>()
    };
    let mut words = input.split_whitespace();
    while let count @ 1.. = words.next().unwrap().parse().unwrap() {
        let names: Vec<&str> = words.by_ref().take(6 * count).collect();
        let colour = |at: usize| names.iter().position(|&name| name == names[at]).unwrap();
        let cubes: Vec<Row> =
            (0..count).map(|cube| std::array::from_fn(|face| colour(6 * cube + face))).collect();
        let laid = first.parse().map_or(cubes[0], |row: usize| poses(&cubes[0])[row]);
        let mut best = usize::MAX;
        least(&poses, &|posed| cost(posed, true), &mut vec![laid], &cubes[1..], &mut best);
        println!("{best}");
    }
}

fn rows_in(text: &str) -> Vec<Row> {
    let row = |part: &str| std::array::from_fn(|at| usize::from(part.as_bytes()[2 * at] - b'0'));
    text.split('{').skip(1).map(row).collect()
}

fn source(table: &[Row]) -> String {
    table.iter().map(|row| format!("{{{}}}", row.map(|face| face.to_string()).join(","))).collect()
}

/// The right table in an order of its own, with the `mistake` made in row `at`.
fn wrong_table(mistake: &str, at: usize) -> Vec<Row> {
    let mut table: Vec<Row> = Rotation::all().map(|turn| turn.apply(&[0, 1, 2, 3, 4, 5])).collect();
    table.rotate_left(7);
    let mirrored = |row: &Row| [5, 1, 2, 3, 4, 0].map(|face| row[face]);
    let renumbered = |face: usize| [1, 0, 2, 3, 4, 5][face];
    match mistake {
        "missing-rotation" => table[at] = table[20],
        "table-typo" => table[at].swap(0, 1),
        "table-typo/opposite" => table[at].swap(2, 3),
        "table-typo/twice" => table[at][4] = table[at][1],
        "mirror" => table.extend(table.clone().iter().map(mirrored)),
        _ => {
            table = table
                .iter()
                .map(|row| std::array::from_fn(|i| renumbered(row[renumbered(i)])))
                .collect()
        }
    }
    table
}

/// Each mistake, and the row in which it is made. Row 0 lays the first cube in some conventions.
pub(crate) const MISTAKES: [(&str, usize); 8] = [
    ("missing-rotation", 5),
    ("missing-rotation", 0),
    ("table-typo", 9),
    ("table-typo", 0),
    ("table-typo/opposite", 0),
    ("table-typo/twice", 14),
    ("mirror", 0),
    ("face-order", 0),
];

pub(crate) fn the_cure_works(first: &str, direction: &str, (mistake, at): (&str, usize)) {
    let own = own_path();
    let run = |table: &[Row]| {
        stress(
            "cubes",
            &["--duration", "0", "--timeout", "60"],
            &[&own, "table", first, direction, &source(table)],
        )
    };
    let mut table = wrong_table(mistake, at);
    let (_, report, _) = run(&table);
    let id = mistake.split('/').next().unwrap();
    assert!(report.contains(&format!("The mistake: {id}\n")), "{report}");

    let (shown, cure) = report.split_once("Number the faces").unwrap();
    let (missed, invented) = shown.split_once("that no turn gives").unwrap_or((shown, ""));
    assert!(shown.contains("\n  2  "));
    for (part, is_painted) in [(missed, true), (invented, false)] {
        for case in part.lines().filter(|line| line.starts_with("  2  ")) {
            let program = answer(&[&own, "table", first, direction, &source(&table)], case);
            let right = answer(&[crate::ROTAMATCH, "cubes"], case);
            assert_eq!([program > 0, right == 0], [is_painted; 2], "{case}: {report}");
        }
    }

    // The student strikes out what is not in the printed table or stands twice, and writes in the rest.
    let (listed, recipe) = cure.split_once("Or build it").unwrap();
    let printed: BTreeSet<Row> = rows_in(listed).into_iter().collect();
    let mut lacking: Vec<Row> =
        printed.iter().filter(|row| !table.contains(row)).copied().collect();
    let mut seen = BTreeSet::new();
    table = table
        .into_iter()
        .filter_map(|row| {
            if printed.contains(&row) && seen.insert(row) { Some(row) } else { lacking.pop() }
        })
        .collect();
    assert_eq!(run(&table).0, Some(0));

    let [start, turns @ ..] = &rows_in(recipe)[..] else { panic!("{recipe}") };
    let mut built = BTreeSet::from([*start]);
    for _ in 0..24 {
        for row in built.clone() {
            built.extend(turns.iter().map(|turn| turn.map(|face| row[face])));
        }
    }
    assert_eq!(built, printed);
}

fn answer(program: &[&str], case: &str) -> usize {
    let input = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&input, format!("{case}\n0\n")).unwrap();
    let mut command = std::process::Command::new(program[0]);
    let output = command.args(&program[1..]).stdin(input.reopen().unwrap()).output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().parse().unwrap()
}
