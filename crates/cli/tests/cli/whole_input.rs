//! A judge file that is cut, joined or miscounted gets all its answers, or a failing status.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::{answer, quoted, run};

/// Names that could pass for a count, a comment, or each other when they are cut off.
const NAMES: [&str; 8] = ["0", "1", "2", "red", "gold", "#f00", "#bad", "navy"];

type Cubes = Vec<Vec<[&'static str; 6]>>;

#[derive(Clone, Debug)]
enum Damage {
    Cut(Index),
    Join(bool),
    Miscount(Index, isize),
}

/// A file as its counts, each with the lines under it; and what closes it.
struct File(Vec<(isize, String)>, &'static str);

impl File {
    fn text(&self) -> String {
        self.0.iter().map(|(count, lines)| format!("{count}\n{lines}")).collect::<String>() + self.1
    }
}

fn file(puzzle: &str, cubes: &Cubes, seed: u8) -> File {
    if puzzle == "cubes" {
        let lines = |case: &Vec<[&str; 6]>| case.iter().map(|cube| cube.join(" ") + "\n").collect();
        return File(cubes.iter().map(|case| (case.len() as isize, lines(case))).collect(), "0\n");
    }
    let text = answer(&format!("generate hexagon --cases {} --seed {seed}", cubes.len()), "");
    let lines = text.split_once('\n').unwrap().1;
    // Every other file has a piece to a line, where a case can borrow from the next.
    let wrap =
        |(at, c): (usize, char)| if at % 12 == 11 && seed.is_multiple_of(2) { '\n' } else { c };
    File(vec![(cubes.len() as isize, lines.char_indices().map(wrap).collect())], "")
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1352), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_file_gets_all_its_answers_or_a_failing_status(
        puzzle in select(&["cubes", "hexagon"][..]),
        cubes in prop::collection::vec(prop::collection::vec(prop::array::uniform6(select(&NAMES[..])), 1..4), 1..4),
        seed in any::<u8>(),
        chosen in any::<Index>(),
        damage in prop_oneof![
            any::<Index>().prop_map(Damage::Cut),
            any::<bool>().prop_map(Damage::Join),
            (any::<Index>(), select(&[-1, 1, -2][..])).prop_map(|(at, by)| Damage::Miscount(at, by)),
        ],
    ) {
        let mut file = file(puzzle, &cubes, seed);
        let clean = file.text();
        let answers: Vec<_> = answer(puzzle, &clean).split_inclusive('\n').map(str::to_owned).collect();
        // The damaged file, and the answers to the cases that it holds.
        let (damaged, owed) = match damage {
            Damage::Cut(at) => {
                let cut = &clean[..=at.index(clean.len())];
                let begun = |cases: &usize| File(file.0[..*cases].to_vec(), "").text().len() < cut.len();
                let cases = if puzzle == "cubes" { (0..cubes.len()).filter(begun).count() } else { cubes.len() };
                // A name that is cut down to one that the case does not have leaves no trace.
                prop_assume!(cut.ends_with(char::is_whitespace) || puzzle == "hexagon" || {
                    let start = cut.rsplit([' ', '\n']).next().unwrap();
                    let name = clean[cut.len() - start.len()..].split([' ', '\n']).next().unwrap();
                    start == name || cubes[cases - 1].as_flattened().iter().filter(|&&other| other == name).count() > 1
                });
                (cut.to_owned(), answers[..cases].to_vec())
            }
            Damage::Join(is_closed) => {
                file.1 = if is_closed { file.1 } else { "" };
                (file.text() + &clean, [&answers[..], &answers].concat())
            }
            Damage::Miscount(at, by) => {
                at.get_mut(&mut file.0).0 += by;
                (file.text(), answers)
            }
        };
        let whole = run(puzzle, &damaged);
        prop_assert!(whole.status == 2 || whole.status == 0 && whole.stdout == owed.concat(), "{damaged}");

        let case = chosen.index(owed.len().max(1));
        let one = run(&format!("{puzzle} --case {}", case + 1), &damaged);
        prop_assert_eq!(one.status, whole.status, "{}", damaged);
        prop_assert!(one.status == 2 || one.stdout == owed[case], "{damaged}");

        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("in"), &damaged).unwrap();
        let checked = run(&format!("check {puzzle} {} -", quoted(&folder, "in")), &whole.stdout);
        prop_assert_eq!(checked.status, if whole.status == 0 { 0 } else { 3 }, "{}", damaged);
    }
}
