//! Puzzles as people write them: every form gives the counts of the plain file.

#[path = "common/same.rs"]
mod same;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rotamatch_core::tiles::{self as solver, Board, Scope, Shape};
use rotamatch_core::{Control, Random};
use rotamatch_io::tiles::{self, Document, Options};

fn read(file: &str) -> Document {
    tiles::read(file.as_bytes(), &Options::default())
        .unwrap_or_else(|fault| panic!("{fault}\n{file}"))
}

fn counts(file: &str) -> (u64, u64) {
    let count = solver::count(read(file).puzzle(), Scope::default(), &Control::new());
    (count.pictures, count.distinct)
}

/// Shuffled, turned pieces of a solved board. The rim shows 0 if it `is_framed`.
fn planted(
    board: &Board,
    labels: usize,
    is_signed: bool,
    is_framed: bool,
    seed: u64,
) -> Vec<Vec<i32>> {
    let random = &mut Random::new(seed);
    let sides = board.shape().sides();
    let mut pieces = Vec::<Vec<i32>>::new();
    let mut dealt = 0;
    for cell in 0..board.cells().len() {
        let label = |side| match board.neighbour(cell, side) {
            Some((other, facing)) if other < cell => {
                pieces[other][facing] * if is_signed { -1 } else { 1 }
            }
            None if is_framed => 0,
            neighbour => {
                // Each label comes up on a seam, so that both of its halves appear.
                dealt += usize::from(neighbour.is_some());
                let label = if neighbour.is_some() && dealt <= labels {
                    dealt
                } else {
                    random.between(1, labels)
                };
                label as i32 * if is_signed { random.pick(&[1, -1]) } else { 1 }
            }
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

/// A line for each piece: `{n}` is its number from 1, `{a}` a letter, `{}` its labels.
fn lines(pieces: &[Vec<String>], pattern: &str, gap: &str) -> String {
    let line = |(at, piece): (usize, &Vec<String>)| {
        let named = pattern
            .replace("{n}", &(at + 1).to_string())
            .replace("{a}", &char::from(b'm' + at as u8).to_string());
        named.replace("{}", &piece.join(gap)) + "\n"
    };
    pieces.iter().enumerate().map(line).collect()
}

fn spelled(pieces: &[Vec<i32>], spell: impl Fn(i32) -> String) -> Vec<Vec<String>> {
    pieces.iter().map(|piece| piece.iter().map(|&label| spell(label)).collect()).collect()
}

/// What stands before the pieces, the pattern of each, the gap between labels, and what follows.
type Layout = (&'static str, &'static str, &'static str, &'static str);

/// These keep blanks inside a label.
const WITH_CELLS: [Layout; 24] = [
    ("name: Set\ntiles:\n", "  - [{}]", ", ", ""),
    ("", "{n}. {}", ", ", ""),
    ("Cards\n", "{n}) {}.", ", ", ""),
    ("", "- {}", ", ", ""),
    ("", "* Card {n}: {}", "; ", ""),
    ("", "{}", ", ", ""),
    ("", "{}", ";", ""),
    ("My cards\n\n", "{}", "\t", ""),
    ("Pictures: a few, or more\n", "{n}: {}", ", ", ""),
    ("", "Card {n}: {}", ", ", ""),
    ("", "Card {n}:\n{}", ", ", ""),
    ("", "Card {n}\t{}", "\t", ""),
    ("", "{n},{}", ",", ""),
    ("", "| {} |", " | ", ""),
    ("+----+\n", "│ {n} │ {} │\n+----+", " │ ", ""),
    ("", "[{}],", ", ", ""),
    ("cards = [  # all of them (nine, or seven, or so)\n", "  ('{}'),  # card {n}", "', '", "]\n"),
    ("const char *cards[9][4] = {\n", "  { \"{}\" }, /* {n} */", "\", \"", "};\n"),
    ("", "deck.add(new Card(\"{}\")); // {n}", "\", \"", ""),
    ("", "{a} = Piece([\"{}\"], '{a}')", "\", \"", ""),
    ("", "tile({n}, ['{}']).", "','", ""),
    (
        "{\"colours\": [\"grey\", \"pink\"], \"pieces\": [\n",
        "{\"id\": {n}, \"edges\": [\n\"{}\"]},",
        "\",\n\"",
        "]}",
    ),
    ("{\n", "\"{a}\": [\"{}\"],", "\",\"", "}"),
    ("char *flat[] = {\n", "\"{}\",", "\", \"", "};"),
];

const WITH_WORDS: [Layout; 7] = [
    ("", "{}", " ", ""),
    ("", "{n}. {}", " ", ""),
    ("", "{a}: {}", " ", ""),
    ("", "{} // card {n} of the set", " ", ""),
    ("'(", "({})", " ", ")"),
    ("", "[:{}],", ", :", ""),
    ("[", "\"{}\",", " ", "]"),
];

const STEMS: [[&str; 4]; 5] = [
    ["R", "G", "B", "Y"],
    ["cat", "dog", "fox", "owl"],
    ["1", "2", "3", "4"],
    ["кот", "пёс", "лис", "сыч"],
    ["猫", "犬", "狐", "鳥"],
];

/// The stems, and the two halves with `{}` for the stem.
const HALVES: [(usize, &str, &str); 12] = [
    (0, "{}H", "{}T"),
    (0, "H{}", "T{}"),
    (0, "{}+", "{}-"),
    (1, "{}", "{}'"),
    (1, "{} head", "{} tail"),
    (1, "{}/top", "{}/bottom"),
    (1, "front_{}", "back_{}"),
    (1, "{} Kopf", "{} Schwanz"),
    (2, "{}a", "{}b"),
    (2, "{}", "-{}"),
    (3, "{}-голова", "{}-хвост"),
    (4, "{}頭", "{}尾"),
];

fn boards() -> [Board; 3] {
    [Board::rectangle(3, 3), Board::triangle(Shape::Triangle, 3), Board::hexagon(Shape::Hexagon, 2)]
        .map(Result::unwrap)
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() })]

    #[test]
    fn halves_in_every_form(seed: u64, shape in 0..3usize, style in 0..HALVES.len()) {
        let pieces = planted(&boards()[shape], 4, true, false, seed);
        let expected = counts(&format!("match: sign\n{}", lines(&spelled(&pieces, |label| label.to_string()), "{}", " ")));
        let (stems, first, second) = HALVES[style];
        let pieces = spelled(&pieces, |label| {
            [second, first][usize::from(label > 0)].replace("{}", STEMS[stems][label.unsigned_abs() as usize - 1])
        });
        let layouts = WITH_CELLS.iter().chain(WITH_WORDS.iter().filter(|_| !first.contains(' ')));
        for (before, pattern, gap, after) in layouts.filter(|layout| !(second.ends_with('\'') && layout.2.contains('\''))) {
            // Numbered rows of three numbers are also squares, so they need a `board`.
            if shape == 1 && second == "-{}" && ["{n},", "│ {n}"].iter().any(|start| pattern.starts_with(start)) {
                continue;
            }
            let file = format!("{before}{}{after}", lines(&pieces, pattern, gap));
            prop_assert_eq!(counts(&file), expected, "{}", file);
            let tiles::Cleaned { document, file: clean, .. } = tiles::clean(file.as_bytes(), &Options::default()).unwrap();
            same::assert_reads_back(&document, &clean);
            let mut written = Vec::new();
            tiles::write_file(&mut written, &read(&file), &[]).unwrap();
let again = read(str::from_utf8(&written).unwrap()); let document = read(&file);
            prop_assert_eq!((again.puzzle(), again.piece_name(2)), (document.puzzle(), document.piece_name(2)));
        }
    }

    #[test]
    fn packed_pieces(seed: u64, shape in 0..3usize) {
        let pieces = planted(&boards()[shape], 4, true, false, seed);
        let expected = counts(&lines(&spelled(&pieces, |label| label.to_string()), "{}", " "));
        let letters = spelled(&pieces, |label| char::from(if label > 0 { 64 + label } else { 96 - label } as u8).to_string());
        for (before, pattern, after) in [("", "{}", ""), ("", "{n}: {}", ""), ("", "{n} {}", ""), ("[", "\"{}\",", "]"), ("", "add('{}')", "")] {
            let file = format!("{before}{}{after}", lines(&letters, pattern, ""));
            prop_assert_eq!(counts(&file), expected, "{}", file);
        }
    }

    #[test]
    fn framed_boards_under_every_header(seed: u64, size in prop::sample::select(vec![(4, 4), (5, 3), (3, 3), (4, 2)])) {
let (width, height) = size; let count = size.0 * size.1;
        let pieces = planted(&Board::rectangle(width, height).unwrap(), 7, false, true, seed);
        let listed = |order: [usize; 4]| {
            spelled(&pieces.iter().map(|piece| order.map(|side| piece[side]).to_vec()).collect::<Vec<_>>(), |label| label.to_string())
        };
let clockwise = listed([0, 1, 2, 3]); let paired = listed([0, 2, 3, 1]);
        let plain = lines(&clockwise, "{}", " ");
        let expected = counts(&format!("board: {width}x{height}\nborder: 0\n{plain}"));
        let keyed = clockwise.iter().map(|p| format!("{{left: {}, top: {}, right: {}, bottom: {}}},\n", p[3], p[0], p[1], p[2]));
        let mut files = vec![
            format!("{width} {height}\n{plain}"),
            format!("{height} {width}\n{plain}"),
            format!("{width}x{height}\n{}", lines(&clockwise, "{}", "")),
            format!("{count}\n{plain}"),
            format!("7\n{count}\n{plain}"),
            format!("0 \r\n{}", plain.replace('\n', " \r\n")),
            format!("1 0 {width} {height}\n{plain}"),
            format!("N S W E\n{}", lines(&paired, "{}", " ")),
            format!("sides: NSWE\n{}", lines(&paired, "{}", " ")),
            format!("Top,Bottom,Left,Right,Name\n{}", lines(&paired, "{},p{n}", ",")),
            format!("| # | N | S | W | E |\n|---|:-:|---|---|---|\n{}", lines(&paired, "| {n} | {} |", " | ")),
            format!("Note,North,South,West,East,Id\n{}", lines(&paired, "worn,{},{n}", ",")),
            format!("edge1,edge2,edge3,edge4\n{}", lines(&clockwise, "{}", ",")),
            keyed.collect(),
        ];
        if width == height {
            files.push(format!("{width}\n{plain}"));
            files.push(clockwise.chunks(width).map(|row| row.concat().join(" ") + "\n").collect());
        }
        for file in files {
            prop_assert_eq!(counts(&file), expected, "{}", file);
        }
        // Another order shows where a corner has its rim on the first and the third side.
        let mut turned = pieces.clone();
        for corner in turned.iter_mut().filter(|piece| piece.iter().filter(|&&label| label == 0).count() == 2) {
            while [corner[0], corner[3]] != [0, 0] {
                corner.rotate_left(1);
            }
        }
        let paired = spelled(&turned.iter().map(|p| vec![p[0], p[2], p[3], p[1]]).collect::<Vec<_>>(), |label| label.to_string());
        let unannounced = lines(&paired, "{}", " ");
        prop_assert!(assumed(&unannounced).contains("top,bottom,left,right"), "{}", unannounced);
        prop_assert_eq!(counts(&unannounced), expected, "{}", unannounced);
    }
}

const FRAME: &str = "0 1 2 0\n0 0 3 1\n2 4 0 0\n3 0 0 4\n";

fn assumed(file: &str) -> String {
    read(file).assumptions().join("; ")
}

#[test]
fn hints_and_locked_cells_hold() {
    assert_eq!(counts(FRAME), (4, 1));
    let heule = read(&format!("1\n1 2 1 1\n{FRAME}"));
    assert_eq!(heule.puzzle().hints(), [solver::Hint::new(0, 1, Some(solver::Pose::turned(1)))]);
    let editor = read("0 1 2 0  [0 0 3 1]\n2 4 0 0  3 0 0 4 # a remark\n");
    assert_eq!(editor.puzzle().hints(), [solver::Hint::new(1, 1, Some(solver::Pose::turned(0)))]);
    let named = read("hint: 3 0 0\n1: 0 1 2 0\n2: 0 0 3 1\n3: 2 4 0 0\n4: 3 0 0 4\n");
    assert_eq!(named.puzzle().hints()[0].piece, 2);
}

#[test]
fn the_frame_tells_the_order_of_sides_and_a_free_rim() {
    assert!(
        assumed("0 1 0 2\n0 3 2 0\n1 0 0 4\n3 0 4 0\n").ends_with("listed top,bottom,left,right")
    );
    assert!(assumed("2 2\n0 1 2 3\n4 5 6 1\n2 7 8 9\n6 3 0 7\n").ends_with("a free rim"));
    assert!(assumed(&format!("2 2\n{}", FRAME.replacen('0', "9", 1))).ends_with("`0` on the rim"));
}

#[test]
fn labels_that_only_look_like_syntax_stay_labels() {
    for labels in [
        ["(a)", "[b]", "c)", "{d"],
        ["1:2", "a:b", "x", "y"],
        ["--", "%", "//", "|"],
        ["(", ")", "+", "="],
    ] {
        let file = FRAME.chars().map(|c| {
            c.to_digit(10)
                .filter(|&d| d > 0)
                .map_or(c.to_string(), |d| labels[d as usize - 1].to_owned())
        });
        assert_eq!(counts(&String::from_iter(file)), (4, 1), "{labels:?}");
    }
    assert_eq!(
        read(&format!("Four cards (red, green, blue)\n{FRAME}")).puzzle(),
        read(FRAME).puzzle()
    );
}

#[test]
fn doubtful_halves_need_a_rule_whether_or_not_they_solve() {
    let fails = "0 A1 B1 0\n0 0 C1 A2\nB2 D1 0 0\nC2 0 0 D2\n";
    for file in ["A1 A2 B1 B2\nA1 B1 B2 A2\nB1 A1 A2 B2\nB2 A2 A1 A1\n", fails] {
        assert!(refusal(file).contains("`match: halves` if they fit each other"));
    }
    assert_eq!(
        [counts(&format!("match: same\n{fails}")), counts(&format!("match: halves\n{fails}"))],
        [(0, 0), (4, 1)]
    );
    assert!(assumed("0 RH RT 0\n0 0 BH RH\nRT BT 0 0\nBH 0 0 BT\n").contains("`RH` fits `RT`"));
}

fn refusal(file: &str) -> String {
    tiles::read(file.as_bytes(), &Options::default())
        .map(|read| read.assumptions().join("; "))
        .expect_err(file)
        .to_string()
}

#[test]
fn whatever_gives_the_order_of_sides_is_obeyed() {
    let first = |file: &str| {
        let document = read(file);
        document.puzzle().pieces()[0]
            .iter()
            .map(|&label| document.name(label))
            .collect::<Vec<_>>()
            .concat()
    };
    for file in [
        "[{leftEdge: 4, top_edge: 1, bottom_edge: 3, right_edge: 2}]",
        "Card(w=4, s=3, e=2, n=1)",
        "[{sw: 3, ne: 1, nw: 4, se: 2}]",
        "[{edge2: 2, edge1: 1, edge4: 4, edge3: 3}]",
        "Order: top, left, right and bottom\n1 4 2 3",
        "# order: NSWE\n1 3 4 2",
        "{\"sides\": [\"left\", \"right\", \"top\", \"bottom\"], \"pieces\": [[4, 2, 1, 3]]}",
    ] {
        assert_eq!(first(file), "1234", "{file}");
    }
    assert_eq!(first("id,nw,n,ne,sw,s,se\nx,6,1,2,5,4,3"), "123456");
    assert_eq!(first("sides: anticlockwise\n1 6 5 4 3 2"), "123456");
    assert_eq!(first("T(left=2, right=3, base=1)"), "123");
    let keyed = "[{top: 1, bottom: 3, left: 4, right: 2}]";
    assert_eq!(first(&format!("sides: top,bottom,left,right\n{keyed}")), "1234");
    assert!(refusal(&format!("sides: clockwise\n{keyed}")).contains("names the sides"));
}

#[test]
fn a_head_that_looks_like_a_remark_costs_no_side() {
    assert_eq!(counts(&format!("oben rechts unten links\n{FRAME}")), (4, 1));
    assert!(refusal(&format!("a b c source\n{FRAME}")).contains("the column `source`"));
}

#[test]
fn rules_and_hints_may_be_keys() {
    let pieces = r#""pieces": [[0,1,2,0],[0,0,3,1],[2,4,0,0],[3,0,0,4]]"#;
    let keyed = read(&format!(
        r#"{{"title": "No. 3", "width": 2, "height": 2, "noTurn": false, "flip": true, "border": 0, {pieces}, "hints": [{{"pos": 2, "piece": 1, "rot": 2}}]}}"#
    ));
    assert_eq!(keyed.puzzle(), read(&format!("flip: yes\nhint: 1 1 0 2\n{FRAME}")).puzzle());
    assert!(
        refusal(&format!(r#"{{"allowRotation": false, {pieces}}}"#)).contains("`allowRotation`")
    );
}

#[test]
fn a_line_that_is_nearly_a_rule_is_no_title() {
    for line in [
        "no turn",
        "No rotation",
        "border = 0",
        "boarder 0",
        "flip yes",
        "Match sign",
        "Hint 0 0 0",
        "size 3",
        "Frame: a b",
    ] {
        assert!(
            tiles::read(format!("{line}\n{FRAME}").as_bytes(), &Options::default()).is_err(),
            "{line}"
        );
    }
    for line in [
        "Board game from 1985",
        "Card game from Spain",
        "Puzzle 3",
        "A 2x2 puzzle",
        "Cards of 6x6 cm, all 4 pieces",
        "Match the colours",
        "Do not rotate the cards",
        "Turning Turtles",
        "A 3x3 puzzle",
        "All 9 cards",
        "author: me",
    ] {
        assert_eq!(counts(&format!("{line}\n{FRAME}")), (4, 1), "{line}");
    }
}

#[test]
fn one_typo_changes_no_rule_and_is_pointed_out() {
    let halves = "RH GT BH RT\n".repeat(2) + "GH BT RH GH\n" + "BT GH RT ";
    for (file, typo, rule) in [
        (FRAME.replacen('3', "-3", 1), "`-3`", "equal labels fit"),
        (format!("{halves}DY"), "`DY`", "halves"),
        (
            include_str!("../../../fixtures/tiles/heads-and-tails.txt")
                .replacen("owl tail", "owl tale", 1),
            "is it `owl tail`?",
            "halves",
        ),
    ] {
        assert!(
            read(&file).warnings().iter().any(|warning| warning.message().contains(typo)),
            "{file}"
        );
        assert!(assumed(&file).contains(rule), "{file}");
    }
    assert_eq!(counts(&format!("border: -1\n{}", FRAME.replace('0', "-1"))), (4, 1));
    assert!(assumed(&FRAME.replace('0', "-1")).contains("equal labels fit"));
    assert_eq!(counts(&format!("border: 0\n{}", FRAME.replacen('0', "00", 3))), (4, 1));
    assert!(
        refusal(&format!("border: grey\n{}", FRAME.replace('0', "gray")))
            .contains("`gray` is nearly that")
    );
}

#[test]
fn no_half_fits_itself() {
    let two_kinds = read(
        "board: 2x1\nmatch: halves\nfox-head fox-tail car-front car-back\nowl-head owl-tail car-front car-back\n",
    );
    assert_eq!([2, 3].map(|label| two_kinds.puzzle().mate(label)), [3, 2]);
    assert!(refusal("board: 2x1\nmatch: halves\nfox-head fox-tail car-x car-y\nowl-head owl-tail car-x car-y\n").contains("`pair: car-x car-y`"));
    assert!(
        refusal("board: 2x1\npair: RH RT\nRH RT YH RT\nYT RH RH RT\n").contains("`pair: YH YT`")
    );
}

#[test]
fn no_row_is_dropped_in_silence() {
    assert_eq!(read(&format!("#f00 a a a\n{}", "a a a a\n".repeat(3))).puzzle().pieces().len(), 4);
    assert!(assumed(&format!("#bad idea for now\n{FRAME}")).starts_with("line 1 is a comment"));
}

#[test]
fn spellings_that_pairs_name_stay_apart_and_as_typed() {
    let document =
        read("pair: cobalt Co\npair: gas CO\npair: three \"3.0\"\ncobalt Co gas \"3.0\"\n");
    let mate = |label| document.name(document.puzzle().mate(label));
    assert_eq!([0, 1, 2, 3].map(mate), ["Co", "cobalt", "CO", "three"]);
    assert_eq!(document.name(3), "3.0");
}

#[test]
fn a_verdict_on_a_guess_names_the_readings_that_solve() {
    let others = |file: &str| {
        let document = read(file);
        let question = tiles::Question::default();
        let report = tiles::ask(&document, &question, &Control::new(), |_| {
            std::ops::ControlFlow::Continue(())
        });
        report
            .unwrap()
            .leads
            .unwrap_or_default()
            .iter()
            .flatten()
            .map(ToString::to_string)
            .collect::<Vec<_>>()
    };
    let unframed = "no-turn: yes\na b c d\ne f d g\nb h i j\nf k j l\n";
    assert_eq!(
        (counts(unframed), others(unframed)),
        (
            (0, 0),
            ["sides: top,bottom,left,right", "sides: top,bottom,right,left"]
                .map(str::to_owned)
                .into()
        )
    );
    assert!(others(&format!("board: 2x2\nmatch: same\n{unframed}")).is_empty());
}

#[test]
fn the_largest_files_and_the_deepest_brackets_end() {
    let piece = |at: usize| {
        format!(
            "{{\"id\":{at},\"edges\":[\"{0}{at}h\",\"{0}{at}t\",\"b\",\"c\"]}}",
            "n".repeat(240)
        )
    };
    let json = format!("[{}]", (0..1024).map(piece).collect::<Vec<_>>().join(","));
    assert_eq!(read(&json).piece_name(1023), Some("1023"));
    for (text, fault) in [
        ("[", "nested too deeply"),
        ("(1,", "nested too deeply"),
        ("a\n", "too many"),
        ("\"", "1 label"),
    ] {
        let file = text.repeat(if text == "a\n" { 300_000 } else { 100_001 });
        assert!(
            tiles::read(file.as_bytes(), &Options::default())
                .unwrap_err()
                .message()
                .contains(fault),
            "{text}"
        );
    }
}

#[test]
fn a_stop_after_a_blank_leaves_no_blank() {
    assert_eq!(read("[a, b, c, d .]").name(3), "d");
}

#[test]
fn a_padded_zero_is_no_half() {
    let tiles::Cleaned { document, file: clean, .. } =
        tiles::clean(&b"0,0,(00,00,1,0"[..], &Options::default()).unwrap();
    same::assert_reads_back(&document, &clean);
}

#[test]
fn what_the_fuzzer_found_is_refused() {
    // The heading is as long as most rows only while it counts as one itself.
    let files = [
        "N S W red head E\n1 2 3 4 5 6\n1 2 3 4\n1 2 3 4\n7 7 7 7 7 7\n1 2 3 4\n",
        "[[1, 2, 3, 4], [1, 2",
        "T(top = r, left = l, right = p, x = r, y = s, bottom = l)\nT(a, b, c)\nT(a, b, c)",
        "x N S W E y\n1 2 3 4\n4 3 2 1\n1 2 3 4 5 6\n",
    ];
    for file in files {
        assert!(tiles::read(file.as_bytes(), &Options::default()).is_err(), "{file}");
    }
}

#[test]
fn blanks_inside_emphasis_are_no_part_of_a_label() {
    let clean =
        |file: &str| rotamatch_io::tiles::clean(file.as_bytes(), &Default::default()).unwrap().file;
    assert_eq!(clean("| ` a ` | **b ** | a | b |\n"), clean("a b a b\n"));
}
