//! Designs of questions and answers, against a plain search that knows only the maker's list.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rotamatch_core::tiles::{Board, DesignError, Scope, Shape, count};
use rotamatch_core::{Control, Random};
use rotamatch_io::Printing;
use rotamatch_io::tiles::{self, DesignRequest, Options, Quiz, QuizRim, Refusal, read_pairs};

/// Boards, with the turns that map each onto itself.
const BOARDS: [(&str, Shape, usize); 6] = [
    ("triangle:3", Shape::Triangle, 3),
    ("hexagon:1", Shape::Triangle, 6),
    ("3x2", Shape::Square, 2),
    ("3x3", Shape::Square, 4),
    ("triangle:3", Shape::Hexagon, 3),
    ("hexagon:2", Shape::Hexagon, 6),
];

const ANSWERS: [&str; 9] = ["24", "2.0", "2", "blank", "none", "x = ½", "Co", "CO", "-1"];

/// Every way to lay the pieces so that each seam has a question and its answer. The rim may show anything.
fn layouts(
    board: &Board,
    pieces: &[Vec<String>],
    pairs: &BTreeSet<[&str; 2]>,
    laid: &mut Vec<(usize, usize)>,
) -> usize {
    let cell = laid.len();
    if cell == pieces.len() {
        return 1;
    }
    let sides = board.shape().sides();
    let shown = |(piece, turn): (usize, usize), side: usize| &*pieces[piece][(side + turn) % sides];
    let mut found = 0;
    for way in (0..pieces.len()).flat_map(|piece| (0..sides).map(move |turn| (piece, turn))) {
        let fits = |side| match board.neighbour(cell, side) {
            Some((other, facing)) if other < cell => {
                let [a, b] = [shown(way, side), shown(laid[other], facing)];
                pairs.contains(&[a, b]) || pairs.contains(&[b, a])
            }
            _ => true,
        };
        if laid.iter().all(|other| other.0 != way.0) && (0..sides).all(fits) {
            laid.push(way);
            found += layouts(board, pieces, pairs, laid);
            laid.pop();
        }
    }
    found
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, max_global_rejects: 30, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_quiz_has_one_solution_under_its_true_rule(seed: u64) {
        let random = &mut Random::new(seed);
        let (outline, shape, turns) = random.pick(&BOARDS);
        let answers = &ANSWERS[..random.between(4, 9)];
        let list: String = (0..14).map(|at| format!("{at} × {at}, \"{}\"\n", random.pick(answers))).collect();
        let mut quiz = Quiz::new(read_pairs(list.as_bytes()).unwrap());
        quiz.rim = match random.below(3) {
            0 => QuizRim::Blank,
            1 => QuizRim::Answers,
            _ => QuizRim::Decoys(["7", "8", "24", "13 × 13"].map(str::to_owned).into()),
        };
        let mut request = DesignRequest::new(outline.parse().unwrap(), shape);
        request.quiz = Some(quiz.clone());
        request.seed = seed;
        let designed = request.design(&Control::new(), drop);
        prop_assume!(!matches!(designed, Err(Refusal::Quiz(DesignError::Ambiguous | DesignError::Alike))));
        let designed = designed.unwrap();
        let mut json = Vec::new();
        designed.write_json(&mut json).unwrap();
        let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
        let pieces: Vec<Vec<String>> = serde_json::from_value(json["pieces"].clone()).unwrap();

        let pairs = quiz.pairs.iter().map(|pair| [&*pair.question, &*pair.answer]).collect();
        let board = designed.document.puzzle().board();
        prop_assert_eq!(layouts(board, &pieces, &pairs, &mut Vec::new()), turns, "{}", json);
        let times = |text: &str| pieces.iter().flatten().filter(|shown| *shown == text).count();
        let used = quiz.pairs.len() - designed.left_out.len();
        prop_assert!(quiz.pairs[..used].iter().all(|pair| times(&pair.question) == 1));
        prop_assert_eq!(times(""), if quiz.rim == QuizRim::Blank { board.rim_length() } else { 0 });

        let file = json["file"].as_str().unwrap();
        let document = tiles::read(file.as_bytes(), &Options::default()).unwrap();
        prop_assert!(document.warnings().is_empty() && document.assumptions().is_empty(), "{file}");
        prop_assert_eq!(count(document.puzzle(), Scope::default(), &Control::new()).distinct, 1);
        let deck = tiles::Deck::of(&document).to_file().unwrap();
        let edited = tiles::read(deck.as_bytes(), &Options::default()).unwrap();
        let pages = |document| tiles::pages(document, Printing::new(40.0)).unwrap().files;
        prop_assert_eq!(pages(&document), pages(&designed.document));
        prop_assert_eq!(pages(&edited), pages(&designed.document));
    }
}

#[test]
fn each_usual_spelling_of_a_list_reads_alike() {
    let texts = |list: &str| -> Vec<[String; 2]> {
        read_pairs(list.as_bytes())
            .unwrap()
            .into_iter()
            .map(|pair| [pair.question, pair.answer])
            .collect()
    };
    for list in [
        "1,5 + 1\t2,5\n\"Hi\" in French\tsalut",
        "\u{feff}Question\tAnswer\r\n1,5 + 1\t2,5\t\r\n\t\r\n\"\"\"Hi\"\" in\nFrench\"\tsa\u{200b}lut\r\n",
        "\"1,5 + 1\", \"2,5\"\n\n\"Hi\" in  French , salut,\n\"1,5 + 1\",\"2,5\"\n",
        "\tAnswer\tQuestion\n\t2,5\t1,5 + 1\n\tsalut\t\"Hi\" in French\n",
        "1,5 + 1;2,5\r\"Hi\" in French;salut\r",
    ] {
        assert_eq!(texts(list), [["1,5 + 1", "2,5"], ["\"Hi\" in French", "salut"]], "{list:?}");
    }
}

#[test]
fn the_board_suits_the_number_of_pairs() {
    for (pairs, outline, sides) in [
        (1, "2x1", 4),
        (9, "triangle:3", 3),
        (12, "3x3", 4),
        (20, "triangle:4", 3),
        (24, "4x4", 4),
        (30, "hexagon:2", 3),
    ] {
        let list: String = (0..pairs).map(|at| format!("q{at},a{at}\n")).collect();
        let (chosen, shape) =
            Quiz::new(read_pairs(list.as_bytes()).unwrap()).board(None, None).unwrap();
        assert_eq!((&*chosen.to_string(), shape.sides()), (outline, sides));
    }
}

#[test]
fn any_title_is_written_so_that_it_reads_back() {
    let cleaned = |file: &str| tiles::clean(file.as_bytes(), &Options::default()).unwrap().file;
    for title in ["Sums, part 2".to_owned(), "\u{8}".repeat(100), "é ".repeat(200)] {
        let file = cleaned(&format!("title: {title}\nboard: 1x1\na b c d\n"));
        assert!(file.starts_with("title: "), "{file}");
        assert_eq!(cleaned(&file), file);
    }
    assert!(cleaned("title: Sums, part 2\nboard: 1x1\na b c d\n").contains("\"Sums, part 2\""));
}
