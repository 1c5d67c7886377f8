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
