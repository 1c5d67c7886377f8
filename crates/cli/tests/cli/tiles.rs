//! `tiles`.

use crate::{answer, json, run, transcript};

const PINWHEELS: &[u8] = b"1 1 2 2\n1 1 2 2\n1 1 2 2\n1 1 2 2\n";

/// Far more solutions than can be counted.
pub(crate) fn loose_puzzle() -> String {
    (0..100u32)
        .map(|piece| {
            format!("{} {} {} {}\n", piece % 2, piece / 2 % 2, piece / 4 % 2, piece / 8 % 2)
        })
        .collect()
}

#[test]
fn answers() {
    assert_snapshot!(transcript(
        0,
        &[
            ("squares", "tiles fixtures/tiles/nine-cards.txt --explain", b""),
            ("triangles", "tiles fixtures/tiles/nine-triangles.txt --explain", b""),
            ("hexagons", "tiles fixtures/tiles/seven-hexagons.txt", b""),
            ("a size line", "tiles fixtures/tiles/framed-4x4.txt", b""),
            ("a drawn board with a hint", "tiles fixtures/tiles/ring.txt", b""),
            (
                "placements",
                "tiles --json --board triangle:2 --border 0 --flip",
                b"0 0 1\n0 0 2\n0 0 3\n1 2 3\n"
            ),
            (
                "a flip",
                "tiles --explain --board 2x1 --no-turn --flip --border 0",
                b"0 1 0 0\n0 1 0 0\n"
            ),
            (
                "long and hostile labels",
                "tiles",
                "赤 \x1b[2J a-label-that-is-far-too-long x\n".as_bytes()
            ),
            ("counts", "tiles --count", PINWHEELS),
            ("counts in JSON", "tiles --count --json", PINWHEELS),
            ("a limit", "tiles --count --limit 2", PINWHEELS),
            ("a test of uniqueness", "tiles --limit 2 --board 2x1", b"1 2 3 4\n4 5 6 7\n"),
        ]
    ));
}

#[test]
fn no_solution() {
    let mistyped = std::fs::read_to_string(crate::root().join("fixtures/tiles/framed-4x4.txt"))
        .unwrap()
        .replace("4 2 3 2", "4 2 3 5");
    let mirrored = mistyped.replace("4 2 3 5", "4 2 3 2").replace("5 2 1 0", "1 2 5 0");
    assert_snapshot!(transcript(
        0,
        &[
            (
                "halves that do not pair off",
                "tiles --border 0",
                b"pair: head tail\n0 head head 0\n0 0 head tail\ntail head 0 0\ntail 0 0 head\n"
            ),
            (
                "a corner short",
                "tiles --board 2x2 --border 0 --json",
                b"0 1 1 0\n0 0 1 1\n1 1 0 0\n1 1 0 1\n"
            ),
            (
                "sides in another order",
                "tiles --count --sides NESW",
                b"2 2\n0 1 0 2\n0 3 2 0\n1 0 0 4\n3 0 4 0\n"
            ),
            (
                "the right order",
                "tiles --count --sides top,bottom,left,right",
                b"2 2\n0 1 0 2\n0 3 2 0\n1 0 0 4\n3 0 4 0\n"
            ),
            (
                "only the search can tell",
                "tiles --explain",
                b"1 1 1 1\n1 1 1 1\n1 1 1 1\n2 2 2 2\n"
            ),
            ("a rim piece typed anticlockwise", "tiles", mirrored.as_bytes()),
            (
                "the middle of a strip",
                "tiles --board 3x1 --border 0",
                b"0 1 0 0\n0 1 0 1\n0 1 0 1\n"
            ),
            (
                "a cell that a hint took",
                "tiles",
                format!(
                    "hint: 0 1 1\n1 1 1 1\n2 2 2 2\nborder: 0\n{}{}",
                    "0 0 1 1\n".repeat(4),
                    "0 1 1 1\n".repeat(3)
                )
                .as_bytes()
            ),
            (
                "a hinted piece stays",
                "tiles --explain --board 3x1",
                b"hint: 0 0 1\na b a c\nd e d f\ng f g h\n"
            ),
            ("another reading solves", "tiles --no-turn", b"abcd\nefdg\nbhij\nfkjl\n"),
            ("a mistyped card", "tiles --explain", mistyped.as_bytes()),
        ]
    ));
}

#[test]
fn guesses_and_typos() {
    assert_snapshot!(transcript(
        0,
        &[
            ("the user's names", "tiles --explain --board 2x1", b"Card 1: cat head, dog tail, cat tail, cat tail\nCard 2: dog head, dog tail, dog tail, dog tail\n"),
            ("names in JSON", "tiles --json --board 2x1", b"p = [1, 2, 3, 4]\nq = [4, 5, 6, 7]\n"),
            ("a rim that is not 0", "tiles --count", b"X a b X\nX X c a\nb d X X\nc X X d\n"),
            ("a misspelt label", "tiles --count", b"fox fox owl owl\nfxo fox owl owl\nfox fox owl owl\nfox fox owl owl\n"),
            ("a letter among numbers", "tiles --count", b"0 1 2 O\n0 0 3 1\n2 4 0 0\n3 0 0 4\n"),
            ("pieces that also fit unturned", "tiles", b"1 2 3 4\n5 6 7 2\n3 8 9 4\n7 6 5 8\n"),
            ("numbers that add up", "tiles --count", b"0 1 2 0\n0 0 3 6\n5 1 0 0\n4 0 0 6\n"),
            ("as it was read", "tiles --clean", b"id,N,S,W,E\nA,cat head,dog tail,cat tail,dog head\n"),
            ("left-over data as comments", "tiles --clean", b"{\"fixed\": [1, 2, 2, 1], \"pieces\": [[1, 2, 2, 1]]}"),
            ("two sizes", "tiles --count", &[b"board: 2x2\n9 7\n", PINWHEELS].concat()),
            ("an error beside a piece", "tiles --count", &[b"#REF!\n", PINWHEELS].concat()),
        ]
    ));
}

#[test]
fn faults() {
    let too_many = "1 2 3 4\n".repeat(1025);
    assert_snapshot!(transcript(
        2,
        &[
            ("ambiguous letter case", "tiles", b"A b a c\n"),
            (
                "two plausible readings",
                "tiles --count",
                b"A1 A2 B1 B2\nA1 B1 B2 A2\nB1 A1 A2 B2\nB2 A2 A1 A1\n"
            ),
            (
                "a forgotten pair",
                "tiles --count --board 2x1",
                b"pair: RH RT\nRH RT YH RT\nYT RH RH RT\n"
            ),
            ("left-over data", "tiles", b"{\"fixed\": [1, 2, 2, 1], \"pieces\": [[1, 2, 2, 1]]}"),
            ("a column of copies", "tiles", b"a,b,c,count\n1,2,3,2\n"),
            ("nearly a rule", "tiles", b"no turn\n1 2 3 4\n"),
            (
                "several puzzles",
                "tiles",
                "[[1,1,1],[1,1,1],[1,1,1],[1,1,1]]\n".repeat(4).as_bytes()
            ),
            ("too few pieces", "tiles --board 3x3", PINWHEELS),
            ("too many pieces", "tiles --board 3x1", PINWHEELS),
            ("no obvious board", "tiles", b"1 2 3 4\n1 2 3 4\n"),
            ("a ragged row", "tiles", b"1 2 3 4\n1 2 3\n1 2 3 4\n1 2 3 4\n"),
            ("a ragged first row", "tiles", b"a b c\na b c d\na b c d\na b c d\n"),
            ("five sides", "tiles", b"1 2 3 4 5\n"),
            ("more than 1,024 pieces", "tiles", too_many.as_bytes()),
            ("an unknown key", "tiles", b"boarder: 0\n1 2 3 4\n"),
            ("a key twice", "tiles", b"flip: yes\nflip: no\n1 2 3 4\n"),
            ("a bad value", "tiles", b"board: big\n1 2 3 4\n"),
            ("a bad flag", "tiles --match colour", b""),
            ("an absurd board", "tiles", b"board: 99999x99999\n1 2 3 4\n"),
            ("a board of another shape", "tiles --board 1x1", b"1 2 3\n"),
            ("sides of a triangle", "tiles --sides top,bottom,left,right", b"1 2 3\n"),
            ("pairs in a chain", "tiles", b"pair: a b\npair: a c\npair: c d\na b c d\n"),
            ("a hint off the board", "tiles", b"hint: 0 0 1\n1 2 3 4\n"),
            ("a hint for no piece", "tiles", b"hint: 1 0 0\n1 2 3 4\n"),
            ("two hints for a cell", "tiles", &[b"hint: 0 0 0\nhint: 1 0 0\n", PINWHEELS].concat()),
            ("a hint that turns", "tiles --no-turn", b"hint: 0 0 0 1\n1 2 3 4\n"),
            (
                "a hint against the border",
                "tiles --border 1",
                &[b"hint: 0 0 0 0\n", PINWHEELS].concat()
            ),
            ("hints that clash", "tiles", &[b"hint: 0 0 0 0\nhint: 1 0 1 0\n", PINWHEELS].concat()),
            ("a drawing with a stray mark", "tiles", b"row: x?\n1 2 3 4\n"),
            ("hexagons off their grid", "tiles", b"row: xx\n1 2 3 4 5 6\n1 2 3 4 5 6\n"),
            ("empty", "tiles", b""),
            ("XML", "tiles", b"<cards>\n<card a='1'/>\n</cards>\n"),
            ("drawn cards", "tiles", b"  1    2\n3  4 5  6\n  7    8\n"),
            ("pixels", "tiles", b"Tile 1:\n.#.#\n#..#\n..##\n.###\n"),
            (
                "all pieces in one list",
                "tiles",
                b"deck = (1837, 6625, 5484, 4122, 6425, 1466, 7753, 7311, 8671)\n"
            ),
            (
                "a piece outside the lists",
                "tiles",
                b"[1, 2, 3, 4],\n[1, 2, 3, 4],\n4, 3, 2, 1,\n[1, 2, 3, 4],\n"
            ),
            ("a header that disagrees", "tiles", &[b"5\n", PINWHEELS].concat()),
            ("a spreadsheet's error", "tiles", b"1,2,3,4\n#REF!,2,3,4\n1,2,3,4\n1,2,3,4\n"),
            ("halves without marks", "tiles --match halves", b"cat dog fox owl\ncat dog fox owl\n"),
            ("a judge file", "tiles fixtures/hexagon/two-cases.txt", b""),
            ("no such shard", "tiles --shard 0/4", b""),
            ("too few labels to be unique", "generate tiles --labels 2", b""),
            ("a mirror image always solves", "generate tiles --no-turn --flip", b""),
            ("a corner can always be flipped", "generate tiles --board triangle:2 --flip", b""),
            (
                "a half turn always solves",
                "generate tiles --board hexagon:2 --pieces triangle --no-turn",
                b""
            ),
            ("a word twice", "generate tiles --labels cat,dog,Cat", b""),
            ("squares in a hexagon", "generate tiles --board hexagon:2 --pieces square", b""),
        ]
    ));
}

#[test]
fn shards_add_up_and_all_lists_each_solution_once() {
    let puzzle = "1 1 1 2\n1 1 2 2\n1 2 1 2\n1 2 2 2\n".repeat(3);
    let count = |flags: &str| {
        let count = json(&answer(&format!("tiles --board 4x3 --count --json {flags}"), &puzzle));
        assert_eq!(count["complete"], true);
        [&count["pictures"], &count["distinct"]].map(|number| number.as_u64().unwrap())
    };
    let parts: Vec<_> =
        (1..=3).map(|shard| count(&format!("--shard {shard}/3 --threads {shard}"))).collect();
    assert_eq!([0, 1].map(|at| parts.iter().map(|part| part[at]).sum::<u64>()), count(""));
    assert!(parts.iter().all(|part| part[1] > 0));
    assert_eq!(count("--shard 2/3 --threads 1"), parts[1]);

    let listed = answer("tiles --all --json", PINWHEELS);
    assert_eq!(listed.lines().collect::<std::collections::HashSet<_>>().len(), 6);
}

#[test]
fn a_stopped_search_is_marked_and_never_says_no_solution() {
    let count = run("tiles --count --json --time-limit 0.2", loose_puzzle());
    assert_eq!((count.status, &json(&count.stdout)["complete"]), (3, &false.into()));

    let hard: String = (0..256u32)
        .map(|piece| {
            (0..4)
                .map(|side| {
                    ((4 * piece + side).wrapping_mul(2_654_435_761) / 65_537 % 16).to_string()
                })
                .collect::<Vec<_>>()
                .join(" ")
                + "\n"
        })
        .collect();
    let unknown = run("tiles --time-limit 0.2", &hard);
    assert_eq!((unknown.status, unknown.stdout.split(':').next()), (3, Some("Unknown")));
    assert_eq!(json(&run("tiles --json --time-limit 0", &hard).stdout)["status"], "unknown");
}

#[test]
fn an_estimate_is_exact_for_a_small_puzzle_and_vast_for_a_loose_one() {
    let small = json(&answer("tiles --estimate --json", PINWHEELS));
    assert_eq!((&small["exact"], small["distinct"].as_f64()), (&true.into(), Some(6.0)));
    let loose = json(&answer("tiles --estimate --json", loose_puzzle()));
    assert!(
        loose["exact"] == false
            && loose["distinct"].as_f64() > Some(1e30)
            && loose["seconds"].as_f64() > Some(1e9)
    );
}

#[test]
fn an_estimate_marks_a_figure_that_overflowed() {
    let estimate = json(&answer("tiles --estimate --json", loose_puzzle().repeat(9)));
    assert_eq!((&estimate["overflow"], estimate["steps"].as_f64()), (&true.into(), Some(1e280)));
}

#[test]
fn a_puzzle_of_forced_moves_still_has_a_difficulty() {
    assert!(
        !answer("generate tiles --board 9x9 --labels 200 --border 0", "").contains("difficulty 0;")
    );
}

#[test]
fn statistics_tell_what_the_solver_did() {
    let framed = "tiles fixtures/tiles/framed-4x4.txt --flip --stats";
    assert_snapshot!(transcript(
        0,
        &[
            ("a count", &format!("{framed} --count"), b""),
            ("in JSON", &format!("{framed} --count --json"), b""),
            ("solved by restarts", framed, b""),
            ("a small puzzle", "tiles fixtures/tiles/ring.txt --count --stats", b""),
            ("refuted", "tiles fixtures/tiles/one-typo.txt --stats --shard 1/2", b""),
        ]
    ));
    let listed = answer(&format!("{framed} --all --json"), "");
    assert_eq!(
        listed.lines().map(|line| json(line)["stats"].is_object()).collect::<Vec<_>>(),
        [false, true]
    );
    let stopped = run("tiles --count --json --stats --time-limit 1", loose_puzzle());
    assert!(
        stopped.status == 3 && json(&stopped.stdout)["stats"]["symmetries"].as_u64() >= Some(4)
    );
}

#[test]
fn repairs() {
    let reversed = b"board: 2x2\nborder: 0\n0 1 2 0\n0 0 3 1\n2 4 0 0\n3 4 0 0\n";
    let by_axes = b"board: 2x2\nborder: 0\nsides: top,bottom,left,right\n0 2 0 1\n0 3 1 0\n2 0 0 4\n3 0 5 0\n";
    assert_snapshot!(transcript(
        0,
        &[
            ("a typo", "tiles fixtures/tiles/one-typo.txt --repairs", b""),
            ("a reversed piece", "tiles --repairs --json", reversed),
            ("sides count as they are listed", "tiles --repairs --json", by_axes),
            ("nothing to repair", "tiles fixtures/tiles/framed-4x4.txt --repairs", b""),
            ("no repair", "tiles --repairs --board 2x1 --border 0", b"1 2 3 4\n5 6 7 8\n"),
        ]
    ));
    let stopped = run("tiles --repairs --json --time-limit 0", by_axes);
    assert_eq!((stopped.status, &json(&stopped.stdout)["complete"]), (3, &false.into()));
}
