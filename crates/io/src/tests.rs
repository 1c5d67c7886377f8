//! The judge readers' fast paths against their general ones.

use std::fmt::Debug;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::contest::{Generator, Problem, Recipe};
use crate::judge::Cases;
use crate::{cubes, hexagon};

/// The cases before any fault, and the fault.
fn outcome<Case: Debug>(reader: Cases<Case>) -> String {
    format!("{:?}", reader.map(|case| case.map_err(|fault| fault.to_string())).collect::<Vec<_>>())
}

fn assert_paths_agree(file: &[u8]) {
    let shown = String::from_utf8_lossy(file);
    assert_eq!(outcome(cubes::read(file)), outcome(cubes::read::read_slowly(file)), "{shown}");
    assert_eq!(outcome(hexagon::read(file)), outcome(hexagon::read::read_slowly(file)), "{shown}");
}

const INSERTS: [&str; 36] = [
    "",
    " ",
    "\n",
    "\t",
    ",",
    ";",
    "\r\n",
    "```",
    "```x",
    "``",
    "#",
    "#f00",
    "\"",
    "\"a b\"",
    "0",
    "1",
    "7",
    "12",
    "-",
    "é",
    "\u{a0}",
    "\x1a",
    "\x7f",
    "RED",
    "B b",
    "b",
    "a-name-of-many-bytes",
    "3.0",
    "+3",
    "\0",
    "[",
    "]",
    "{",
    "}",
    ".",
    "faces: UDLRFB\n",
];

#[test]
fn a_fence_is_no_colour() {
    let file = b"1\na b c d e ```\n1\na b c d e f\n0\n";
    assert_paths_agree(file);
    assert!(outcome(cubes::read(&file[..])).contains("the line stops after 5 colours"));
}

proptest! {
    #![proptest_config(Config { cases: 4000, rng_seed: RngSeed::Fixed(1352), failure_persistence: None, ..Config::default() })]

    #[test]
    fn fast_and_general_paths_give_the_same_cases_and_the_same_fault(
        problem in select(&[Problem::Cubes, Problem::Hexagon][..]),
        seed in 0..40u64,
        edits in prop::collection::vec((any::<Index>(), select(&INSERTS[..]), 0..3u8), 0..4),
    ) {
        let mut file = Vec::new();
        Generator::new(problem, &Recipe::default(), seed).unwrap().write(&mut file, 5).unwrap();
        let mut parts: Vec<String> = String::from_utf8(file).unwrap().split_inclusive([' ', '\n']).map(str::to_owned).collect();
        for (at, insert, edit) in edits {
            let part = at.get_mut(&mut parts);
            let gap = part.pop().map(String::from).unwrap_or_default();
            *part = match edit {
                0 => format!("{insert}{gap}"),
                1 => format!("{part}{insert}"),
                _ => format!("{part}{gap}{insert}"),
            };
        }
        assert_paths_agree(parts.concat().as_bytes());
    }
}
