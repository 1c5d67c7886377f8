//! `cubes` and `hexagon`: answers, plans and faults.

use crate::{answer, json, run, transcript};

const PIECES: &str =
    "1 2 3 4 5 6 2 3 4 5 6 1 6 5 4 3 2 1 1 3 5 2 4 6 2 4 6 1 3 5 3 2 1 6 5 4 1 6 2 5 3 4";

#[test]
fn answers() {
    assert_snapshot!(transcript(
        0,
        &[
            ("judge text", "cubes fixtures/cubes/three-cases.txt", b""),
            ("plans", "cubes fixtures/cubes/three-cases.txt --json", b""),
            ("one case, explained", "cubes fixtures/cubes/three-cases.txt --case 1 --explain", b""),
            (
                "names as first seen",
                "cubes - --json",
                "2\nRed \"é\"\"\" a\x1bb d e f\nRED red d e f g\n".as_bytes()
            ),
            (
                "hostile names",
                "cubes --explain",
                "2\n赤 \"\x1b[2J\" \u{202e}x d e f\n赤 赤 d e f g\n".as_bytes()
            ),
            ("judge text", "hexagon fixtures/hexagon/two-cases.txt", b""),
            ("placements", "hexagon fixtures/hexagon/two-cases.txt --json", b""),
            ("explained", "hexagon fixtures/hexagon/two-cases.txt --explain", b""),
            ("one case", "hexagon fixtures/hexagon/two-cases.txt --case 2", b""),
            ("several solutions: the least", "hexagon fixtures/hexagon/several-solutions.txt", b""),
            ("several solutions: all", "hexagon fixtures/hexagon/several-solutions.txt --all", b""),
        ]
    ));
}

#[test]
fn nothing_is_left_unanswered() {
    assert_snapshot!(transcript(
        2,
        &[
            ("data after the closing 0", "cubes", b"1\na b c d e f\n0\n# fine\n1\n"),
            ("data after the last case", "hexagon", format!("1\n{PIECES}\n{PIECES}\n").as_bytes()),
            ("a colour taken for the end", "cubes", b"1\n1 1 1 1 1 1\n0 1 1 1 1 1\n0\n"),
            ("a cube taken for a comment", "cubes", b"1\na b c d e f\n#bad b c d e f\n0\n"),
            ("data after a sample's output", "cubes", b"0\nSample Output\n1\na b c d e f\n"),
            ("cut off in the last name", "cubes", b"2\na b c d e pink\na b c d e pi"),
            ("a fault after the chosen case", "cubes --case 1", b"1\na b c d e f\nf b c d e a\n"),
        ]
    ));
}

#[test]
fn a_pasted_sample_output_is_no_data() {
    for heading in ["Sample Output", "Output for the Sample Input", "## 样例输出\n样例输出"]
    {
        assert_eq!(answer("cubes", format!("1\na b c d e f\n0\n\n{heading}\n0\n12\n")), "0\n");
        let hexagon = format!("1\n{PIECES}\n");
        let pasted = format!("{hexagon}{heading}\nCase 1: 3 0 5 6 1 4 2\nCase 2: No solution\n");
        assert_eq!(answer("hexagon", pasted), answer("hexagon", hexagon));
    }
}

#[test]
fn a_title_that_orders_the_faces_is_obeyed() {
    // A quarter turn about the top, if the faces are listed in opposite pairs.
    let cubes = "2\nt b l r f k\nt b f k r l\n0\n";
    assert_eq!(answer("cubes", cubes), "3\n");
    for title in [
        "top bottom left right front back",
        "Faces: Top, Bottom, Left, Right, Front and Back",
        "Six colours to a cube\n# order: up/down/left/right/front/rear",
        "U,D,L,R,F,B",
        "top face,bottom face,left face,right face,front face,back face",
    ] {
        assert_eq!(answer("cubes", format!("{title}\n{cubes}")), "0\n", "{title}");
    }
    assert_eq!(answer("cubes", format!("front right top bottom left back\n{cubes}")), "3\n");
    assert_eq!(answer("cubes --faces UDLRFB", format!("faces: FRUDLB\n{cubes}")), "0\n");
    for title in [
        "Faces: top bottom left right front bak",
        "# order: top bottom left right front bak",
        "U D L R F B\nF R U D L B",
        "# top and bottom, left and right, front and back",
    ] {
        assert_eq!(run("cubes", format!("{title}\n{cubes}")).status, 2, "{title}");
    }
}

#[test]
fn brackets_and_stops_are_no_part_of_a_colour() {
    for cubes in [
        "[a, b, c, d, e, f]\n[b, f, c, d, a, e]",
        "[\"a\", \"b\", \"c\", \"d\", \"e\", \"f\"],\n[\"b\", \"f\", \"c\", \"d\", \"a\", \"e\"],",
        "{ a b c d e f }\n(b f c d a e).",
        "a b c d e f.\nb f c d a e.",
    ] {
        assert_eq!(
            answer("cubes", format!("1\na a a a a a\n2\n{cubes}\n0\n")),
            "0\n0\n",
            "{cubes}"
        );
    }
    assert!(run("cubes", "1\nCube(a, b, c, d, e, f)\n0\n").stderr.contains("bracket"));
    assert_eq!(answer("cubes", "2\n\"(a)\" a a a a a\na a a a a a\n0\n"), "1\n");
}

#[test]
fn one_letter_in_both_cases_needs_a_decision() {
    let cubes = "2\nB b r g y w\nb B r g y w\n0\n";
    let tiles = "board: 2x1\nmatch: same\nB 1 2 3\nb 4 5 6\n";
    assert_snapshot!(transcript(
        2,
        &[("cubes", "cubes", cubes.as_bytes()), ("tiles", "tiles", tiles.as_bytes())]
    ));
    for (flag, repaints, pictures) in
        [("--case-sensitive", "2\n", 0), ("--case-sensitive=false", "0\n", 2)]
    {
        assert_eq!(answer(&format!("cubes {flag}"), cubes), repaints);
        assert_eq!(
            json(&answer(&format!("tiles --count --json {flag}"), tiles))["pictures"],
            pictures
        );
    }
    assert_eq!(answer("cubes", "1\nB r r r r r\n1\nb r r r r r\n"), "0\n0\n");
}

#[test]
fn another_encoding_must_be_named() {
    // Two greens in Big5, whose bytes differ as Windows-1252's capitals and small letters do.
    let big5 = b"2\n\xba\xf1 a a a a a\n\xba\xd1 a a a a a\n";
    assert_eq!(
        json(&answer("cubes --encoding big5 --json", big5))["cubes"][1]["repaint"][0]["from"],
        "碧"
    );
    assert_snapshot!(transcript(
        2,
        &[
            ("Big5", "cubes", big5),
            ("in a comment", "hexagon", b"0\n# gr\xfcn\n"),
            ("UTF-16 without its mark", "tiles", b"1\0 \x002\0"),
            ("the wrong encoding", "cubes --encoding shift_jis", b"1\n\x81 b c d e f\n"),
            ("a shard", "merge -", b"\n{\xff}"),
            ("no encoding", "cubes --encoding klingon", b""),
        ]
    ));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let hostile = "\x1b[2J\u{9b}2J";
    for arguments in [
        "cubes --H",
        "H",
        "cubes --case H",
        "cubes a H",
        "check cubes a b c d H",
        "generate cubes --kind H",
    ] {
        let stderr = run(&arguments.replace('H', hostile), "").stderr;
        assert!(
            stderr.contains(r"\u{1b}[2J\u{9b}2J") && !stderr.contains(['\x1b', '\u{9b}']),
            "{stderr}"
        );
    }
    for (arguments, input) in
        [("cubes --json", "1\nH H H H H H\n"), ("tiles --json", "match: same\n\"H\" a b c\n")]
    {
        let stdout = answer(arguments, input.replace('H', "a\u{9b}\x7f\u{202e}"));
        assert!(stdout.contains(r#""a\u009b\u007f\u202e""#), "{stdout}");
    }
}

#[test]
fn faults_in_cubes() {
    let long = "n".repeat(257);
    let hexagon = format!("2\n{PIECES}\n{PIECES}\n");
    assert_snapshot!(transcript(
        2,
        &[
            ("cut off between cubes", "cubes", b"1\na b c d e f\n3\na b c d e f\n"),
            ("too few cubes", "cubes", b"3\na b c d e f\na b c d e f\n0\n"),
            ("too many cubes", "cubes", b"1\na b c d e f\na b c d e f\n0\n"),
            ("a short line", "cubes", b"1\na b c d e f\n2\na b c d e\nf a b c d e f\n0\n"),
            ("cut off in a line", "cubes", "1\nгрязный 赤\tc".as_bytes()),
            ("a long line", "cubes", b"1\na b c d e f g\n0\n"),
            (
                "blanks in unquoted cells",
                "cubes",
                b"2\nlight a,light b,light c,light d,light e,light f\n"
            ),
            ("a missing count", "cubes", b"a b c d e f\n0\n"),
            ("only a title", "cubes", b"Sample Input\n"),
            ("a negative count", "cubes", b"1\na b c d e f\n-2\n"),
            ("a fraction", "cubes", b"2.5\n"),
            ("past the limit", "cubes", b"1000001\n"),
            ("an absurd count", "cubes", b"99999999999999999999999999\n"),
            ("a count at the limit, and no cubes", "cubes", b"1000000\n"),
            ("a name past the limit", "cubes", format!("1\na {long} c d e f\n0\n").as_bytes()),
            ("empty", "cubes", b""),
            ("binary", "cubes", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
            ("binary after a case", "cubes", b"1\na b c d e f\n1\na\0"),
            ("cut off in a character", "cubes", b"\xff\xfe1\0\n\0a\0b"),
            ("the other puzzle", "cubes", hexagon.as_bytes()),
            ("no such case", "cubes fixtures/cubes/three-cases.txt --case 4", b""),
            ("no such file", "cubes missing.txt", b""),
        ]
    ));
}

#[test]
fn faults_in_hexagon() {
    let file = |text: &str| text.replace('P', PIECES).replace('Q', &PIECES[12..]).into_bytes();
    assert_snapshot!(transcript(
        2,
        &[
            ("too few cases", "hexagon", &file("3\nP\nP\n")),
            ("cut off in a case", "hexagon", &file("2\nP\n1 2 3 4 5 6 1 2")),
            ("a missing piece", "hexagon", &file("3\nP\nQ\nP\n")),
            ("out of range", "hexagon", &file("2\nP\nQ 1 2 3 7 5 6\n")),
            ("zero", "hexagon", &file("1\n0 1 2 3 4 5 Q\n")),
            ("a repeated value", "hexagon", &file("1\n1 2 3 2 5 6 Q\n")),
            ("a missing count", "hexagon", &file("P\nP\n")),
            ("a negative count", "hexagon", b"-1\n"),
            ("an absurd count", "hexagon", b"99999999999999999999999999\n"),
            ("empty", "hexagon", b"\n# nothing\n"),
            ("binary", "hexagon", b"\x1f\x8b\x08\0"),
            ("the other puzzle", "hexagon fixtures/cubes/three-cases.txt", b""),
        ]
    ));
}

#[test]
fn a_json_plan_makes_the_cubes_alike() {
    const FACES: [&str; 6] = ["front", "right", "top", "bottom", "left", "back"];
    let input = answer("generate cubes --cases 1 --kind random --cubes 300 --colours 9", "");
    let plan = json(&answer("cubes --json", &input));
    let mut painted = 0;
    for (line, cube) in input.lines().skip(1).zip(plan["cubes"].as_array().unwrap()) {
        let mut faces: Vec<&str> = line.split(' ').collect();
        for repaint in cube["repaint"].as_array().unwrap() {
            let face = FACES.iter().position(|name| repaint["face"] == *name).unwrap();
            assert_eq!(repaint["from"], faces[face]);
            faces[face] = repaint["to"].as_str().unwrap();
            painted += 1;
        }
        assert!(
            (0..6).all(|face| plan["target"][cube["rotation"][face].as_u64().unwrap() as usize]
                == faces[face])
        );
    }
    assert_eq!(
        (&plan["repaints"], &plan["lower_bound"], &plan["optimal"]),
        (&painted.into(), &painted.into(), &true.into())
    );
    assert_eq!(answer("cubes", &input), format!("{painted}\n"));
}

#[test]
fn all_solutions_in_json_start_with_the_least() {
    let all = json(&answer("hexagon fixtures/hexagon/several-solutions.txt --all --json", ""));
    assert_eq!(
        all["solutions"].as_array().unwrap().len(),
        answer("hexagon fixtures/hexagon/several-solutions.txt --all", "").lines().count()
    );
    assert_eq!(
        all["solutions"][0],
        json(&answer("hexagon fixtures/hexagon/several-solutions.txt --json", ""))["placements"]
    );
}

#[test]
fn threads_keep_the_order_and_the_answers_before_a_fault() {
    for puzzle in ["cubes", "hexagon"] {
        let input = answer(&format!("generate {puzzle} --cases 6000"), "");
        let expected = answer(&format!("{puzzle} --threads 1"), &input);
        assert_eq!(answer(&format!("{puzzle} --threads 5"), &input), expected);
        let cut = run(
            &format!("{puzzle} --threads 5"),
            format!("{}\n", input.trim_end().rsplit_once(' ').unwrap().0),
        );
        assert_eq!((cut.status, cut.stdout.lines().count()), (2, 5999));
        assert!(expected.starts_with(&cut.stdout));
    }
}

#[test]
fn a_stopped_case_is_never_a_bare_number() {
    let hard = answer("generate cubes --cases 2 --kind random --cubes 20000 --colours 40", "");
    let input = format!("1\na b c d e f\n{hard}");
    let plain = run("cubes --time-limit 1", &input);
    let lines: Vec<&str> = plain.stdout.lines().collect();
    assert_eq!((plain.status, lines.len(), lines[0]), (3, 2, "0"));
    assert!(lines[1].starts_with("unproven: at least "));

    let plan = json(&run("cubes --time-limit 1 --json --case 2", &input).stdout);
    assert_eq!(plan["optimal"], false);
    assert!(plan["lower_bound"].as_u64() < plan["repaints"].as_u64());
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let explained = |variables: &[&str]| {
        let mut command = crate::command("cubes fixtures/cubes/three-cases.txt --explain");
        command
            .envs(variables.iter().map(|name| (name, "1")))
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert!(
        explained(&["CLICOLOR_FORCE"])
            && !explained(&[])
            && !explained(&["CLICOLOR_FORCE", "NO_COLOR"])
    );
}
