//! What rotamatch writes, it reads: clean files and links, under all rules.

#[path = "common/same.rs"]
mod same;

use std::ops::ControlFlow::Continue;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rotamatch_core::{Control, Random};
use rotamatch_io::Format;
use rotamatch_io::tiles::{self, Document, Layout, Mode, Options, Question};

/// Each board's rule lines, its sides, and its rows of cells; `^` points up.
const BOARDS: [(&str, usize, &[&str]); 8] = [
    ("board: 1x1", 4, &["x"]),
    ("board: 2x1", 4, &["xx"]),
    ("board: 2x3", 4, &["xx", "xx", "xx"]),
    ("board: 4x4", 4, &["xxxx"; 4]),
    ("row: xxx\nrow: x.x\nrow: xxx", 4, &["xxx", "x.x", "xxx"]),
    ("board: triangle:2", 3, &[".^", "^v^"]),
    ("row: v^v", 3, &["v^v"]),
    ("board: triangle:2", 6, &["x", ".x", "x"]),
];

/// A rule, and labels in pairs that fit under it.
const MATCHES: [(&str, &[[&str; 2]]); 6] = [
    ("match: same", &[["1", "1"], ["Red", "red"], ["\"a b\"", "\"a b\""], ["none", "none"]]),
    (
        "match: same",
        &[
            ["\"#1\"", "\"#1\""],
            ["\"3.0\"", "3"],
            ["\"a:\"", "\"a:\""],
            ["\"[\"", "\"[\""],
            ["\"//\"", "\"//\""],
        ],
    ),
    ("match: sign", &[["1", "-1"], ["2", "−2"], ["cat", "-cat"]]),
    ("match: case", &[["A", "a"], ["Ж", "ж"], ["7", "7"]]),
    ("match: halves", &[["cat-head", "cat-tail"], ["car-front", "car-back"]]),
    ("pair: X x\npair: key lock", &[["X", "x"], ["key", "lock"]]),
];

/// A solvable puzzle under random rules, its pieces in their places and poses.
fn puzzle(seed: u64) -> String {
    let random = &mut Random::new(seed);
    let (board, sides, rows) = random.pick(&BOARDS);
    let (matching, pairs) = random.pick(&MATCHES);
    let marks = rows.iter().enumerate().flat_map(|(row, marks)| {
        marks.char_indices().map(move |(col, mark)| ([row as i32, col as i32], mark))
    });
    let cells: Vec<_> = marks.filter(|cell| cell.1 != '.').collect();
    let is_framed = random.below(2) == 0;
    let turns = random.below(3) > 0;
    let flips = random.below(3) == 0;
    let are_named = random.below(3) == 0;
    let mut pieces: Vec<Vec<[&str; 2]>> = Vec::new();
    for &([row, col], mark) in &cells {
        let offsets: &[[i32; 2]] = match (sides, mark) {
            (3, '^') => &[[1, 0], [0, -1], [0, 1]],
            (3, _) => &[[-1, 0], [0, 1], [0, -1]],
            (4, _) => &[[-1, 0], [0, 1], [1, 0], [0, -1]],
            _ => &[[-2, 0], [-1, 1], [1, 1], [2, 0], [1, -1], [-1, -1]],
        };
        let edge = |(side, [down, across]): (usize, &[i32; 2])| match cells
            .iter()
            .position(|cell| cell.0 == [row + down, col + across])
        {
            Some(other) if other < pieces.len() => {
                let [own, mate] =
                    pieces[other][if sides == 3 { side } else { (side + sides / 2) % sides }];
                [mate, own]
            }
            None if is_framed => ["0"; 2],
            _ => {
                let mut pair = random.pick(pairs);
                random.shuffle(&mut pair);
                pair
            }
        };
        let piece = offsets.iter().enumerate().map(edge).collect();
        pieces.push(piece);
    }
    let mut file = format!(
        "{board}\n{matching}\nborder: {}\nno-turn: {}\nflip: {flips}\n",
        if is_framed { "0" } else { "" },
        !turns
    );
    let is_rim = |shown: &&[&str; 2]| shown[0] == "0";
    match random.below(6) {
        0 if is_framed => file = file.replace("border: 0", "uniform-border: yes"),
        1 if is_framed => {
            file += &format!(
                "frame: {}\n",
                pieces
                    .iter()
                    .flatten()
                    .filter(is_rim)
                    .map(|_| random.pick(&["0", "."]))
                    .collect::<Vec<_>>()
                    .join(" ")
            )
        }
        1 if cells.len() == 1 => {
            file += &format!(
                "frame: {}\n",
                pieces[0].iter().map(|edge| edge[1]).collect::<Vec<_>>().join(" ")
            )
        }
        _ => {}
    }
    for (number, (piece, ([row, col], _))) in pieces.iter_mut().zip(&cells).enumerate() {
        let turn = if turns { random.below(sides) } else { 0 };
        let is_flipped = flips && random.below(2) == 0;
        piece.rotate_left(turn);
        if is_flipped {
            piece[1..].reverse();
        }
        let name = if are_named { format!("p{number}") } else { number.to_string() };
        match random.below(8) {
            0 => file += &format!("hint: {name} {row} {col}\n"),
            1 => {
                file += &format!(
                    "hint: {name} {row} {col} {turn}{}\n",
                    if is_flipped { " flipped" } else { "" }
                )
            }
            _ => {}
        }
        let caption = if are_named { format!("{name}: ") } else { String::new() };
        file += &format!(
            "{caption}{}\n",
            piece.iter().map(|edge| edge[0]).collect::<Vec<_>>().join(" ")
        );
    }
    if random.below(6) == 0 {
        let labels = (0..sides).map(|_| random.pick(pairs)[0]).collect::<Vec<_>>().join(" ");
        file += &format!("spare: yes\n{}{labels}\n", if are_named { "more: " } else { "" });
    }
    file
}

/// The answer in `format`, unless it cannot be written.
fn answer(document: &Document, mode: Mode, format: Format) -> Option<String> {
    let mut question = Question::default();
    let mut out = Vec::new();
    question.mode = mode;
    let report = tiles::ask(document, &question, &Control::new(), |_| Continue(())).unwrap();
    report.write(&mut out, format).ok().map(|()| String::from_utf8(out).unwrap())
}

/// The verdict in JSON, and whether the board is a solution.
fn verified(document: &Document, board: &str) -> (Option<String>, bool) {
    let layouts = Layout::read(board.as_bytes(), document).unwrap();
    let is_solution = layouts.iter().all(Layout::is_solution);
    (answer(document, Mode::Verify(layouts), Format::Json), is_solution)
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..Config::default() })]

    #[test]
    fn clean_files_links_and_json_read_back(seed: u64) {
        let file = puzzle(seed);
        let cleaned = tiles::clean(file.as_bytes(), &Options::default());
        // A few pieces may show too few halves for their marks to be found.
        prop_assume!(cleaned.is_ok() || !file.contains("halves"));
        let tiles::Cleaned { document, file: clean, .. } = cleaned.unwrap_or_else(|fault| panic!("{fault}\n{file}"));
        same::assert_reads_back(&document, &clean);
        prop_assert_eq!(&tiles::clean(clean.as_bytes(), &Options::default()).unwrap().file, &clean);

        for board in [Format::Json, Format::Link].into_iter().filter_map(|format| answer(&document, Mode::Solve, format)) {
            prop_assume!(!file.contains("halves") || !board.contains("No solution") && !board.contains("\"none\""));
            let (faults, verdict) = verified(&document, &board);
            prop_assert_eq!(verdict, true, "{}{}{:?}", file, board, faults);
        }
    }
}

#[test]
fn what_the_fuzzer_found_reads_back() {
    for file in [
        "border:\n00 0' 0\" 1 2 3\n",
        "[[\"\" a, b c, d e]]",
        "match: halves\n[[0,0,1,1],[0+,0,0,8],[1+,8,0,0],[0,0,1,1+]]",
    ] {
        if let Ok(tiles::Cleaned { document, file: clean, .. }) =
            tiles::clean(file.as_bytes(), &Options::default())
        {
            same::assert_reads_back(&document, &clean);
        }
    }
}

#[test]
fn a_link_may_number_its_motifs_in_any_way() {
    let file = include_str!("../../../fixtures/tiles/framed-4x4.txt");
    let document = tiles::read(file.as_bytes(), &Options::default()).unwrap();
    let link = answer(&document, Mode::Solve, Format::Link).unwrap();
    let (start, rest) = link.split_once("board_edges=").unwrap();
    let (edges, end) = rest.split_once('&').unwrap();
    for seed in 0..20 {
        let mut letters: Vec<_> = ('a'..='w').collect();
        Random::new(seed).shuffle(&mut letters[1..]);
        let mut renamed: Vec<_> =
            edges.bytes().map(|letter| letters[usize::from(letter - b'a')]).collect();
        let link =
            |edges: &[char]| format!("{start}board_edges={}&{end}", String::from_iter(edges));
        let (json, verdict) = verified(&document, &link(&renamed));
        assert!(verdict && json.unwrap().contains(&format!(r#""{}":"1""#, letters[1])));
        // No renaming makes a board of other pieces right.
        renamed[1] = letters[20];
        let (json, verdict) = verified(&document, &link(&renamed));
        assert!(!verdict && !json.unwrap().contains("renamed"));
    }
}
