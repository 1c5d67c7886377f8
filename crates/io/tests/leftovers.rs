//! Data is used, refused or named, and a label that makes a rim is never taken for a free one.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use rotamatch_core::Random;
use rotamatch_core::tiles::{Board, Shape};
use rotamatch_io::tiles::{self, Document, Options};
use rotamatch_io::{Diagnostic, Ignored, tower};
use serde_json::{Value, json};

const LABELS: [&str; 4] = ["elm", "ash", "yew", "oak"];

fn pieces(sides: usize) -> Value {
    let random = &mut Random::new(3);
    (0..4).map(|_| (0..sides).map(|_| random.pick(&LABELS)).collect::<Value>()).collect()
}

fn read(file: &str) -> Result<Document, Diagnostic> {
    tiles::read(file.as_bytes(), &Options::default())
}

/// The pieces as they were read, and what was named as not read; or else the fault's message.
type Outcome = Result<(String, Vec<Ignored>), String>;

fn outcome(file: &str, sides: usize) -> Outcome {
    let outcome = match sides {
        4 => read(file)
            .map(|document| (format!("{:?}", document.puzzle()), document.ignored().to_vec())),
        _ => tower::open(file.as_bytes(), "FRUDLB".parse().ok())
            .map(|set| (format!("{:?}", set.cubes()), set.ignored().to_vec())),
    };
    outcome.map_err(|fault| fault.message().to_owned())
}

fn key() -> impl Strategy<Value = String> {
    let known =
        select(&["meta", "flip", "allowRotation", "frame", "count", "name", "data", "extra"][..]);
    prop_oneof![3 => "[a-z]{2,7}([A-Z_][a-z]{1,5})?", 1 => known.prop_map(String::from)]
}

fn value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        (-3..2000).prop_map(Value::from),
        any::<bool>().prop_map(Value::from),
        "[a-zA-Z0-9#:/.-][ -~]{0,12}".prop_map(Value::from),
        select(&LABELS[..]).prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 12, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 1..5).prop_map(Value::from),
            prop::collection::vec((key(), inner), 1..3)
                .prop_map(|fields| fields.into_iter().collect()),
        ]
    })
}

/// `value` under `keys`, the outermost first.
fn nested(keys: &[String], value: Value) -> Value {
    keys.iter().rev().fold(value, |inner, key| json!({ key: inner }))
}

fn beside_pieces(field: &Value, sides: usize) -> Value {
    let mut file = field.clone();
    file["pieces"] = pieces(sides);
    file
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(30), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_field_is_used_refused_or_named(keys in prop::collection::vec(key(), 1..4), value in value(), sides in select(&[4, 6][..])) {
        let (plain, _) = outcome(&pieces(sides).to_string(), sides).unwrap();
        let field = nested(&keys, value);
        let file = beside_pieces(&field, sides);
        let compact = outcome(&file.to_string(), sides);
        let spread = serde_json::to_string_pretty(&file).unwrap().replace("\": [\n", "\"\n : [\n");
        prop_assert_eq!(&outcome(&spread, sides), &compact, "{}", spread);

        let assignment = format!("{} = {}\npieces = {}\n", keys[0], field[&keys[0]], pieces(sides));
        for (file, outcome) in [(file.to_string(), compact), (assignment.clone(), outcome(&assignment, sides))] {
            if let Ok((read, ignored)) = outcome {
                // Only a key at the top can state a rule, which may be the one that holds anyway.
                let is_rule = keys.len() == 1 && ["flip", "frame"].contains(&keys[0].as_str()) && sides == 4;
                prop_assert!(is_rule || read == plain && ignored == [Ignored::Key(keys[0].clone())], "{:?}\n{}", ignored, file);
            }
        }
    }

    #[test]
    fn a_list_of_labels_or_numbers_and_a_rule_are_refused_at_any_depth(
        keys in prop::collection::vec("[a-z]{7,9}", 1..4),
        value in prop_oneof![
            prop::collection::vec(select(&LABELS[..]), 5..12).prop_map(Value::from),
            prop::collection::vec(0..500, 3..12).prop_map(Value::from),
            select(&["flip", "no-turn", "allow_rotation", "canFlip"][..]).prop_map(|rule| json!({ rule: true })),
            Just(json!("no-rotation")),
            Just(json!(["top", "bottom", "left", "right"])),
        ],
    ) {
        let file = beside_pieces(&nested(&keys, value), 4).to_string();
        prop_assert!(read(&file).is_err(), "{}", file);
    }

    #[test]
    fn a_column_is_refused_or_named(head in key(), values in prop::collection::vec(prop_oneof!["[2-9]", "[a-z]{4,8}"], 4)) {
        let rows = pieces(4);
        let line = |at: usize| format!("{},{}\n", rows[at].to_string().replace(['[', ']', '"'], ""), values[at]);
        let file = format!("N,E,S,W,{head}\n{}", (0..4).map(line).collect::<String>());
        if let Ok(document) = read(&file) {
            let is_named = document.ignored() == [Ignored::Column(head)] && !values.iter().any(|value| value.len() == 1);
            prop_assert!(is_named || document.piece_name(0) == Some(&values[0]), "{}", file);
        }
    }
}

const LIST: &str = "[[1,1,2,2],[1,2,1,2],[2,2,2,1],[1,1,1,2]]";

#[test]
fn what_works_on_the_list_of_pieces_is_refused() {
    for paste in [
        "cards = L * 4",
        "cards = 4 * L",
        "cards = 4*L",
        "cards = L*4",
        "cards = L[:3]",
        "cards = L + extra",
        "cards = L.map(mirror)",
        "cards = L\n  .reverse()",
        "cards = L\ncards *= 4",
        "cards = L\ncards.pop()",
        "cards = L\ndel cards[0]",
        "cards = L\ncards = cards[1:]",
        "cards = [[1,1,2,2] for _ in range(4)]",
        "let cards = vec![[1,1,2,2]; 4];",
        "[[1,1,2,2], [1,2,1,2], [2,2,2,1], [1,1,1,2], ...others]",
        "[([1,1,2,2], 2), ([1,2,1,2], 2), ([2,2,2,1], 1), ([1,1,1,2], 4)]",
        "[1,1,2,2] x2\n[1,2,1,2]\n[2,2,2,1]\n[1,1,1,2]",
    ] {
        let fault = read(&paste.replace('L', LIST)).expect_err(paste);
        assert!(fault.message().contains("not understood"), "{paste}: {fault}");
    }
}

#[test]
fn declarations_are_syntax_and_the_rest_is_named() {
    for (paste, ignored) in [
        ("const cards: [[i32; 4]; 4] = L;", ""),
        ("static int cards[4][4] = L;", ""),
        ("int[][] cards = new int[][] L;", ""),
        ("cards = np.array(L, dtype=int)", "`dtype`"),
        ("import sys\ncards = L\nprint(solve(cards))", "line 1, `print`"),
        ("Game(2, 2, L)", "line 1"),
        (
            "colours = {1: 'red', 2: 'blue'}\nlabels = [1, 2]\nN = 77\ncards = L",
            "`colours`, `labels`, `N`",
        ),
        (
            r#"{"created": "2024-05-01", "maxScore": 4, "hints": [], "pieces": L}"#,
            "`created`, `maxScore`",
        ),
    ] {
        let document = read(&paste.replace('L', LIST)).unwrap_or_else(|fault| panic!("{fault}"));
        assert_eq!(document.puzzle(), read(LIST).unwrap().puzzle(), "{paste}");
        let names: Vec<String> = document.ignored().iter().map(ToString::to_string).collect();
        assert_eq!(names.join(", "), ignored, "{paste}");
    }
}

#[test]
fn the_line_that_the_help_offers_clears_the_fault() {
    for (file, line) in [
        ("Game(4, 1, L)", "board: 4x1"),
        ("rotation = none\nL", "no-turn: yes"),
        (r#"{"meta": {"flip": true}, "pieces": L}"#, "flip: yes"),
        ("boarder 1\nL", "border: 1"),
        ("outer = [1, 1, 2, 2, 1, 1, 2, 1]\npieces = L", "frame: 1 1 2 2 1 1 2 1"),
    ] {
        let file = file.replace('L', LIST);
        let fault = read(&file).expect_err(&file);
        assert!(fault.advice().unwrap().contains(&format!("`{line}`")), "{fault}");
        read(&format!("{line}\n{file}")).unwrap_or_else(|fault| panic!("{fault}"));
    }
}

/// The shuffled, turned pieces of a solved board. Its rim shows `grey` if it `has_border`.
fn planted(
    board: &Board,
    labels: usize,
    has_border: bool,
    random: &mut Random,
) -> Vec<Vec<String>> {
    let sides = board.shape().sides();
    let mut pieces: Vec<Vec<String>> = Vec::new();
    for cell in 0..board.cells().len() {
        let label = |side| match board.neighbour(cell, side) {
            Some((other, facing)) if other < cell => pieces[other][facing].clone(),
            None if has_border => "grey".to_owned(),
            _ => random.between(1, labels).to_string(),
        };
        let piece = (0..sides).map(label).collect();
        pieces.push(piece);
    }
    for piece in pieces.iter_mut() {
        piece.rotate_left(random.below(sides));
    }
    random.shuffle(&mut pieces);
    pieces
}

fn has_free_rim(pieces: &[Vec<String>]) -> bool {
    let file: String = pieces.iter().map(|piece| piece.join(" ") + "\n").collect();
    read(&file).is_ok_and(|document| document.puzzle().rules().border.is_none())
}

#[test]
fn a_rim_of_any_label_is_found_and_one_by_chance_hardly_ever() {
    let random = &mut Random::new(30);
    let boards = [
        Board::rectangle(4, 4),
        Board::rectangle(5, 5),
        Board::rectangle(8, 2),
        Board::hexagon(Shape::Hexagon, 2),
    ];
    let mut taken_for_a_border = 0;
    for board in boards.map(Result::unwrap) {
        for round in 0..100 {
            let labels = 7 + round % 4;
            let mut pieces = planted(&board, labels, true, random);
            assert!(!has_free_rim(&pieces), "{pieces:?}");
            *pieces.iter_mut().flatten().find(|label| *label == "grey").unwrap() = "1".to_owned();
            assert!(!has_free_rim(&pieces), "{pieces:?}");
            taken_for_a_border +=
                usize::from(!has_free_rim(&planted(&board, labels, false, random)));
        }
    }
    assert!(taken_for_a_border <= 2, "{taken_for_a_border}");
    assert!(has_free_rim(&planted(&Board::rectangle(2, 2).unwrap(), 9, true, random)));
}
