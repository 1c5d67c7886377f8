//! The puzzle file: what is assumed, what overrides what, and the writer.

use rotamatch_core::Control;
use rotamatch_core::tiles::{self as solver, Scope};
use rotamatch_io::tiles::{self, Document, Options};

fn read(file: &str) -> Document {
    tiles::read(file.as_bytes(), &Options::default()).unwrap()
}

fn distinct(document: &Document) -> u64 {
    solver::count(document.puzzle(), Scope::default(), &Control::new()).distinct
}

fn fits(document: &Document, a: usize, b: usize) -> bool {
    let piece = &document.puzzle().pieces()[0];
    document.puzzle().mate(piece[a]) == piece[b]
}

const FRAMED_3X2: &str = "0 1 2 0\n0 3 4 1\n0 0 5 3\n2 6 0 0\n4 7 0 6\n5 0 0 7\n";

#[test]
fn bare_files_get_the_rules_that_they_suggest() {
    let expectations = [
        (FRAMED_3X2.to_owned(), "board 3x2; equal labels fit; `0` on the rim"),
        (format!("2 3\n{FRAMED_3X2}"), "board 2x3; equal labels fit; `0` on the rim"),
        (
            "0 0 0 0\n0 0 0 0\n1 1 1 1\n1 1 1 1\n".to_owned(),
            "board 2x2; equal labels fit; a free rim",
        ),
        ("1 2 3 -1\n".repeat(9), "board 3x3; `n` fits `-n`; a free rim"),
        ("+a -a b c\n".to_owned(), "board 1x1; `n` fits `-n`; a free rim"),
        ("1 2 3 4 5 6\n".repeat(19), "board hexagon:3; equal labels fit; a free rim"),
        ("1 2 3 4 5 6\n".repeat(37), "board hexagon:4; equal labels fit; a free rim"),
        ("a b c\n".repeat(24), "board hexagon:2; equal labels fit; a free rim"),
        (
            format!("My own four cards\n{}", "1 2 3 4\n".repeat(4)),
            "line 1 is a title; board 2x2; equal labels fit; a free rim",
        ),
        (
            format!("not a title here\n{}", "1 2 3 4\n".repeat(3)),
            "board 2x2; equal labels fit; a free rim",
        ),
        ("a b c\n".repeat(9), "board triangle:3; equal labels fit; a free rim"),
        (
            "north,south,west,east\n1,2,3,4\n".to_owned(),
            "line 1 names the sides; board 1x1; equal labels fit; a free rim",
        ),
    ];
    for (file, assumed) in expectations {
        assert_eq!(read(&file).assumptions().join("; "), assumed);
    }
}

#[test]
fn pieces_that_cannot_turn_tell_width_from_height() {
    let tall = "no-turn: yes\n0 2 1 0\n0 0 6 2\n1 4 3 0\n6 0 7 4\n3 5 0 0\n7 0 0 5\n";
    assert_eq!(read(tall).assumptions()[0], "board 2x3");
    assert_eq!(distinct(&read(tall)), 1);
}

#[test]
fn each_rule_pairs_its_labels() {
    let same = read("match: same\nRed red -red blue\n");
    assert!(fits(&same, 0, 1) && !fits(&same, 0, 2));
    let sign = read("match: sign\n3 -3 +3 0 \u{2212}3 3.0\n");
    assert!(
        fits(&sign, 0, 1)
            && fits(&sign, 1, 2)
            && fits(&sign, 3, 3)
            && fits(&sign, 4, 5)
            && !fits(&sign, 0, 2)
    );
    let case = read("match: case\nA a 7 Fox fox b\n");
    assert!(
        fits(&case, 0, 1)
            && fits(&case, 2, 2)
            && fits(&case, 3, 4)
            && !fits(&case, 0, 0)
            && !fits(&case, 5, 5)
    );
    let named = read("pair: head tail\npair: X x\nhead tail X x cat:1 cat:1\n");
    assert!(
        fits(&named, 0, 1)
            && fits(&named, 2, 3)
            && fits(&named, 4, 5)
            && !fits(&named, 0, 0)
            && !fits(&named, 2, 2)
    );
}

#[test]
fn options_override_each_key() {
    let file = "board: 1x2\nmatch: sign\nborder: 1\nno-turn: yes\nflip: yes\nsides: left right top bottom\n1 2 3 4\n1 2 3 4\n";
    let mut options = Options::default();
    options.board = "2x1".parse().ok();
    options.matching = "same".parse().ok();
    options.border = Some("none".to_owned());
    options.no_turn = Some(false);
    options.flip = Some(false);
    options.sides = "top,right,bottom,left".parse().ok();
    assert_eq!(
        tiles::read(file.as_bytes(), &options).unwrap().puzzle(),
        read("board: 2x1\n1 2 3 4\n1 2 3 4\n").puzzle()
    );

    let own = read(file);
    assert_eq!(
        own.puzzle().pieces()[0].iter().map(|&label| own.name(label)).collect::<Vec<_>>(),
        ["3", "2", "4", "1"]
    );
}

#[test]
fn a_written_file_reads_back_as_the_same_puzzle() {
    let files = [
        FRAMED_3X2,
        "border: none\n0 0 0 0\n",
        "row: .x\nrow: .\nrow: xx\nflip: yes\nhint: 2 0 1 3 flipped\nhint: 0 2 0\n\"a b\" \"\"\"q\" c d\n1 -1 2 2\n1 2 3 4\n",
        "row: ^v^\nrow: v\nno-turn: yes\nmatch: case\npair: up down\nup down a\nA a b\nb b b\nc c c\n",
        "row: x.\nrow: .x\npair: X x\nborder: o\nX o o o o o\nx o o o o o\n",
    ];
    for file in files {
        let document = read(file);
        let mut written = Vec::new();
        tiles::write_file(&mut written, &document, &["two\nlines".to_owned()]).unwrap();
        let again = read(str::from_utf8(&written).unwrap());
        assert_eq!(again.puzzle(), document.puzzle(), "{file}");
        assert!(again.assumptions().is_empty(), "{file}");
    }
}

#[test]
fn a_puzzle_from_code_can_be_written_and_read_back() {
    let mut rules = solver::Rules::default().with_pairs([(7, u32::MAX)]);
    rules.border = Some(0);
    rules.flip = true;
    let board = solver::Board::triangle(solver::Shape::Triangle, 2).unwrap();
    let pieces = vec![vec![0, 0, 7], vec![0, 0, 7], vec![0, 0, 5], vec![u32::MAX, u32::MAX, 5]];
    let document =
        Document::new(&solver::Puzzle::new(board, pieces, rules, Vec::new()).unwrap(), |label| {
            label.to_string()
        })
        .unwrap();
    let mut file = Vec::new();
    tiles::write_file(&mut file, &document, &[]).unwrap();
    assert!(file.starts_with(b"board: triangle:2\n"));
    assert_eq!(
        (read(str::from_utf8(&file).unwrap()).puzzle(), distinct(&document)),
        (document.puzzle(), 1)
    );
}
