//! `generate tiles`, and the difficulty.

use crate::{answer, json, quoted, run, transcript};

#[test]
fn designs_are_pinned_unique_and_reproduced_by_their_comment() {
    let requests = [
        "--board 3x3 --labels 4 --match sign",
        "--board hexagon:2 --labels 6 --candidates 5",
        "--board 5x5 --labels 7 --border 0 --seed 9",
        "--board triangle:3 --labels 4 --match case --border 'the sea'",
        "--board 3x2 --no-turn",
        "--board 20x1",
        "--labels cat,dog,fox,owl --match halves",
        "--board 2x2 --match halves",
        "--board 2x2 --labels 'none、3:00; #1,rim,\"1,000\",🐱🐶' --match halves",
        "--board 2x1 --border 0 --allow-alike",
        "--board 3x2 --difficulty 1000",
    ];
    let designs = requests.map(|request| {
        let file = answer(&format!("generate tiles {request} --threads 3"), "");
        let count = run("tiles --count --json", &file);
        assert_eq!((&json(&count.stdout)["distinct"], &count.stderr[..]), (&1.into(), ""));
        let recorded = file.lines().next().unwrap().strip_prefix("# rotamatch ").unwrap();
        assert_eq!(answer(&format!("{recorded} --threads 1"), ""), file);
        file
    });
    assert_snapshot!(designs.join("\n"));
}

#[test]
fn the_header_repeats_a_design_whose_candidates_were_cut_short() {
    let cut = run(
        "generate tiles --board 2x2 --labels 7 --candidates 1000000000 --time-limit 1 --json",
        "",
    );
    let design = json(&cut.stdout);
    assert_eq!((cut.status, &design["complete"]), (3, &false.into()));
    let command = design["command"].as_str().unwrap().strip_prefix("rotamatch ").unwrap();
    assert_eq!(answer(command, ""), design["file"]);
}

#[test]
fn a_design_has_the_difficulty_that_its_file_is_rated() {
    for (request, range) in
        [("--difficulty 5000", 2500..=10_000), ("--board 5x5 --labels 9 --border 0", 1..=u64::MAX)]
    {
        let design = json(&answer(&format!("generate tiles {request} --json"), ""));
        let rating = json(&answer("tiles --rate --json", design["file"].as_str().unwrap()));
        assert_eq!(design["difficulty"], rating["difficulty"]);
        assert!(range.contains(&rating["difficulty"].as_u64().unwrap()));
    }
}

#[test]
fn what_a_maker_is_told() {
    let answers = transcript(
        0,
        &[
            ("a rating", "tiles --rate fixtures/tiles/framed-4x4.txt", b""),
            ("an estimate", "tiles --rate --json", crate::tiles::loose_puzzle().as_bytes()),
            (
                "unused words",
                "generate tiles --board 2x1 --border 0 --match halves --labels cat,dog --json",
                b"",
            ),
        ],
    );
    let refusals = transcript(
        2,
        &[
            ("out of reach", "generate tiles --board 2x2 --difficulty 1e9", b""),
            ("no level", "generate tiles --difficulty tough", b""),
            ("alike", "generate tiles --board 2x1 --border 0", b""),
            ("twice", "generate tiles --labels cat,dog,cat", b""),
            ("mates", "generate tiles --labels 3,-3 --match sign", b""),
        ],
    );
    assert_snapshot!(answers + &refusals);
}

#[test]
fn a_sheet_grows_for_its_words_and_says_what_will_not_print_well() {
    let folder = tempfile::tempdir().unwrap();
    let words = "--labels photosynthesis,Schmetterling,éléphant,熊猫 --match halves";
    let told = |flags: &str| {
        run(&format!("generate tiles {words} {flags} --svg {}", quoted(&folder, "sheet.svg")), "")
            .stderr
    };
    assert_eq!(told("--board triangle:3") + &told("--board hexagon:2"), "");
    assert!(told("--size 20").contains("`photosynthesis` prints in only"));
    assert!(told("--size 90").contains("larger than A4"));
}

const PAIRS: &[u8] =
    "6 × 4\t24\n3 × 8\t24\n√16\t4\n2²\t4\nx + ½ = 1\tx = ½\nchien\tdog\n7 × 8\t56\n9 × 9\t81\n"
        .as_bytes();

#[test]
fn questions_and_answers() {
    let designs = [
        ("the board that suits them", "generate tiles --pairs - --title 'Class 4: #1'", PAIRS),
        ("decoys", "generate tiles --pairs - --board 2x2 --decoys '13, 56, 5 × 5' --json", PAIRS),
        ("answers again", "generate tiles --pairs - --pieces triangle --rim answers", PAIRS),
    ];
    let refusals: [(&str, &str, &[u8]); 9] = [
        ("too few", "generate tiles --pairs - --board 4x4", PAIRS),
        ("no answer", "generate tiles --pairs -", b"a,b\nc,\n"),
        ("no question", "generate tiles --pairs -", b"a,b\n\n,d\n"),
        ("a third column", "generate tiles --pairs -", b"a,b\nc,1,000\n"),
        ("two answers", "generate tiles --pairs -", b"a,b\nc,d\na,e\n"),
        ("two dividers", "generate tiles --pairs -", b"1,5;3\n"),
        ("a chain", "generate tiles --pairs -", b"1,2\n2,4\n4,8\n"),
        ("one answer to all", "generate tiles --pairs -", b"a,1\nb,1\nc,1\n"),
        ("a question as a decoy", "generate tiles --pairs - --decoys chien", PAIRS),
    ];
    assert_snapshot!(transcript(0, &designs) + &transcript(2, &refusals));
}

#[test]
fn a_sheet_of_questions_gives_no_pair_away() {
    let folder = tempfile::tempdir().unwrap();
    let path = quoted(&folder, "sheet.svg");
    answer(&format!("generate tiles --pairs - --title '<Sums>' --svg {path}"), PAIRS);
    let sheet = std::fs::read_to_string(folder.path().join("sheet.svg")).unwrap();
    let sheet = roxmltree::Document::parse(&sheet).unwrap();
    let tagged = |name| sheet.descendants().filter(move |node| node.has_tag_name(name));
    assert!(
        tagged("polygon").all(|node| matches!(node.attribute("fill"), Some("none" | "#ffffff")))
    );
    assert_eq!(tagged("path").count(), 1, "only the line for the scale");
    let text = tagged("text").filter_map(|node| node.text()).collect::<Vec<_>>().join(" ");
    for words in ["<Sums>", "a question meets its answer", "x + ½ = 1", "√16", "2²"] {
        assert!(text.contains(words), "{words}: {text}");
    }
    assert_eq!(text.matches("blank").count(), 1, "only in the rule");
}

#[test]
fn questions_with_one_answer_can_change_places() {
    let file = "board: 3x1\nmatch: answers\npair: 6×4 24\npair: 3×8 24\nborder: -\n\
        6×4 - - -\n3×8 - - -\n24 - 24 -\n";
    let decoys = "board: 2x1\nmatch: answers\npair: q a\nq x x x\nx x x x\n";
    assert_snapshot!(transcript(
        0,
        &[
            ("solved", "tiles --json", file.as_bytes()),
            ("counted", "tiles --count", file.as_bytes()),
            ("decoys do not fit each other", "tiles --repairs", decoys.as_bytes()),
        ]
    ));
    let alike = "board: 2x2\nmatch: same\npair: p a\npair: q a\npair: r a\npair: s a\nborder: -\n\
        p a - -\nq a - -\nr a - -\ns a - -\n";
    assert_eq!(json(&answer("tiles --count --json", alike))["distinct"], 6);
}

#[test]
fn a_level_says_how_many_words_it_needs_and_those_suffice() {
    let request = "generate tiles --match halves --difficulty easy --labels";
    let refused = run(&format!("{request} cat,dog,fox,owl"), "");
    let needed = refused.stderr.split(' ').find_map(|word| word.parse::<usize>().ok()).unwrap();
    assert_eq!(refused.status, 2);
    let difficulty = |words: usize| {
        let words: Vec<String> = (0..words).map(|at| format!("word{at}")).collect();
        json(&answer(&format!("{request} {} --json", words.join(",")), ""))["difficulty"].clone()
    };
    assert_eq!(difficulty(needed), difficulty(2 * needed));
    assert!(run("generate tiles --board 2x2 --difficulty easy", "").stderr.contains("too small"));
}

#[test]
fn a_level_is_reached_where_the_border_and_each_seam_need_a_label_of_their_own() {
    for board in ["5x1", "10x1"] {
        let request = format!("generate tiles --board {board} --uniform-border --difficulty easy");
        let file = answer(&request, "");
        assert_eq!(json(&answer("tiles --count --json", &file))["distinct"], 1);
    }
}
