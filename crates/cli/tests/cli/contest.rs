//! `generate`, `validate` and `check`.

use std::fs;

use rotamatch_io::contest::Problem;

use crate::{answer, json, quoted, run, transcript};

#[test]
fn generated_bytes_are_pinned() {
    assert_snapshot!(transcript(
        0,
        &[
            ("cubes", "generate cubes --cases 11 --seed 42", b""),
            ("hexagon", "generate hexagon --cases 5 --seed 42", b"")
        ]
    ));
}

#[test]
fn all_that_is_generated_within_the_limits_is_valid() {
    for (name, problem) in [("cubes", Problem::Cubes), ("hexagon", Problem::Hexagon)] {
        let kinds = problem.kinds().into_iter().map(|(kind, _)| format!("--kind {kind}"));
        let sizes = [
            "",
            "--cubes 1",
            "--cubes 2 --colours 1",
            "--cubes 3 --colours 4",
            "--cubes 4 --colours 24",
            "--colours 5000",
        ];
        for (seed, flags) in kinds
            .chain(sizes.map(str::to_owned).into_iter().take(if name == "cubes" { 6 } else { 1 }))
            .enumerate()
        {
            let input = answer(&format!("generate {name} --cases 150 --seed {seed} {flags}"), "");
            assert_eq!(answer(&format!("validate {name}"), input), "valid: 150 cases\n", "{flags}");
        }
    }
}

#[test]
fn kinds_are_what_they_say() {
    let answers = |puzzle: &str, flags: &str| {
        answer(puzzle, answer(&format!("generate {puzzle} --cases 14 {flags}"), ""))
    };
    assert_eq!(answers("cubes", "--kind alike"), "0\n".repeat(14));
    assert_eq!(answers("cubes", "--kind mirror --cubes 2"), "2\n".repeat(14));
    assert_eq!(answers("cubes", "--kind all-different"), "18\n".repeat(14));
    for plan in
        answer("cubes --json", answer("generate cubes --kind hidden-target", "")).lines().map(json)
    {
        assert!(
            plan["cubes"].as_array().unwrap().iter().all(|cube| cube["repaint"][0].is_object())
        );
    }
    for kind in ["none", "open-ring", "needs-flip"] {
        assert_eq!(
            answers("hexagon", &format!("--kind {kind}")).matches("No solution").count(),
            14
        );
    }
    assert!(!answers("hexagon", "--kind unique").contains("No"));
    let centres: String = answers("hexagon", "--kind each-centre")
        .lines()
        .map(|line| line.split(' ').nth(2).unwrap())
        .collect();
    assert_eq!(centres, "01234560123456");
}

#[test]
fn out_writes_inputs_with_their_answers() {
    for (layout, ending) in [("kattis", "ans"), ("oj", "out")] {
        let folder = tempfile::tempdir().unwrap();
        answer(
            &format!(
                "generate hexagon --cases 4 --files 2 --layout {layout} --out {}",
                quoted(&folder, "data")
            ),
            "",
        );
        let read = |name: &str| fs::read_to_string(folder.path().join("data").join(name)).unwrap();
        assert_eq!(fs::read_dir(folder.path().join("data")).unwrap().count(), 4);
        assert_eq!(answer("hexagon", read("02.in")), read(&format!("02.{ending}")));
        assert_ne!(read("01.in"), read("02.in"));
    }
}

#[test]
fn impossible_requests() {
    assert_snapshot!(transcript(
        2,
        &[
            ("an unknown kind", "generate hexagon --kind hard", b""),
            ("a kind without room", "generate cubes --kind mirror --cubes 1", b""),
        ]
    ));
}

#[test]
fn invalid_files() {
    let hexagon = |first: &str| format!("1\n{first}{}\n", " 1 2 3 4 5 6".repeat(6)).into_bytes();
    assert_snapshot!(transcript(
        1,
        &[
            ("CRLF", "validate cubes", b"1\r\na b c d e f\r\n0\r\n"),
            ("a byte-order mark", "validate cubes", b"\xef\xbb\xbf0\n"),
            ("a trailing blank", "validate cubes", b"1\na b c d e f \n0\n"),
            ("two blanks", "validate cubes", b"1\na b  c d e f\n0\n"),
            ("a tab", "validate cubes", b"1\na\tb c d e f\n0\n"),
            ("a no-break space", "validate cubes", b"1\na\xc2\xa0b c d e f\n0\n"),
            ("a blank line", "validate cubes", b"1\n\na b c d e f\n0\n"),
            ("five names", "validate cubes", b"1\na b c d e\n0\n"),
            ("seven names", "validate cubes", b"1\na b c d e f g\n0\n"),
            ("a capital", "validate cubes", b"1\na b c d e f\n1\na b cYan d e f\n0\n"),
            ("a long name", "validate cubes", b"1\nabcdefghijklmnopqrstuvwxy b c d e f\n0\n"),
            ("two hyphens", "validate cubes", b"1\na--b b c d e f\n0\n"),
            ("only a hyphen", "validate cubes", b"1\n- b c d e f\n0\n"),
            ("a hyphen at the end", "validate cubes", b"1\na b c d e f-\n0\n"),
            ("a piece twice, turned", "validate hexagon", &hexagon("3 4 5 6 1 2")),
            ("five cubes", "validate cubes", b"5\n"),
            ("a leading zero", "validate cubes", b"01\n"),
            ("no closing 0", "validate cubes", b"1\na b c d e f\n"),
            ("no final line end", "validate cubes", b"0"),
            ("more after the end", "validate cubes", b"0\n\n"),
            ("empty", "validate hexagon", b""),
            ("out of range", "validate hexagon", &hexagon("1 2 3 4 5 7")),
            ("no permutation", "validate hexagon", &hexagon("1 2 3 4 5 5")),
            ("several solutions", "validate hexagon fixtures/hexagon/several-solutions.txt", b""),
        ]
    ));
    assert_eq!(
        [&b"0\n"[..], b"0"].map(|input| run("validate cubes --kattis", input).status),
        [42, 43]
    );
}

const CUBES: &str = "check cubes fixtures/cubes/three-cases.txt -";
const HEXAGON: &str = "check hexagon fixtures/hexagon/two-cases.txt -";

#[test]
fn verdicts() {
    let any_solution = answer("hexagon fixtures/hexagon/several-solutions.txt --all", "")
        .lines()
        .last()
        .unwrap()
        .to_owned();
    let verdicts = [
        transcript(
            0,
            &[
                ("other white space", CUBES, b"2 2\r\n\r\n0"),
                ("other letter case", HEXAGON, b"case 1: 0 4 5 1 2 6 3\nCASE 2: no SOLUTION\n"),
                (
                    "any valid layout",
                    "check hexagon fixtures/hexagon/several-solutions.txt -",
                    any_solution.as_bytes(),
                ),
            ],
        ),
        transcript(
            1,
            &[
                ("too many repaints", CUBES, b"2\n4\n0\n"),
                ("too few", CUBES, b"2\n0\n0\n"),
                ("edges that disagree", HEXAGON, b"Case 1: 0 4 5 1 2 3 6\n"),
                ("a piece twice", HEXAGON, b"Case 1: 0 4 5 1 2 6 6\n"),
                ("a missed solution", HEXAGON, b"Case 1: No solution\n"),
                (
                    "an invented solution",
                    HEXAGON,
                    b"Case 1: 0 4 5 1 2 6 3\nCase 2: 0 1 2 3 4 5 6\n",
                ),
            ],
        ),
        transcript(
            2,
            &[
                ("a leading zero", CUBES, b"02\n2\n0\n"),
                ("too short", CUBES, b"2\n2\n"),
                ("too long", CUBES, b"2\n2\n0\n\x1b[0m"),
                ("the wrong case number", HEXAGON, b"Case 0: No solution\n"),
                ("no output file", "check cubes fixtures/cubes/three-cases.txt missing.txt", b""),
            ],
        ),
        transcript(
            3,
            &[
                ("a broken input", "check cubes fixtures/hexagon/two-cases.txt -", b""),
                (
                    "a broken answer",
                    &format!("{CUBES} fixtures/cubes/three-cases.txt"),
                    b"2\n2\n0\n",
                ),
                ("wrong usage", "check cubes only-one.txt", b""),
                ("no answer file", &format!("{CUBES} missing.txt"), b"2\n2\n0\n"),
            ],
        ),
    ];
    assert_snapshot!(verdicts.concat());
}

#[test]
fn kattis_gets_its_statuses_and_its_message() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = format!(
        "check cubes --kattis fixtures/cubes/three-cases.txt {} {}",
        quoted(&folder, "1.ans"),
        quoted(&folder, "")
    );
    fs::write(folder.path().join("1.ans"), "2\n2\n0\n").unwrap();
    assert_eq!(
        ["2 2 0", "2 2", "2 2 1"].map(|output| run(&arguments, output).status),
        [42, 43, 43]
    );
    assert!(
        fs::read_to_string(folder.path().join("judgemessage.txt"))
            .unwrap()
            .contains("case 3: the output says 1, but 0 repaints are enough")
    );
    fs::write(folder.path().join("1.ans"), "9\n2\n0\n").unwrap();
    assert_eq!(run(&arguments, "2 2 0").status, 3);
}

#[test]
fn kattis_arguments_tighten_the_check_and_an_answer_may_be_empty() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("1.ans"), "").unwrap();
    let status = |arguments: &str, output: &str| {
        let files = format!(
            "fixtures/hexagon/two-cases.txt {} {}",
            quoted(&folder, "1.ans"),
            quoted(&folder, "")
        );
        run(
            &format!("check hexagon --kattis {files} {arguments}"),
            format!("Case 1: 0 4 5 1 2 6 3\n{output}"),
        )
        .status
    };
    let outputs = ["Case 2: No solution\n", "Case 2: No Solution\n", "Case 2:\x0bNo solution"];
    assert_eq!(outputs.map(|output| status("float_tolerance 1e-6", output)), [42, 42, 42]);
    assert_eq!(outputs.map(|output| status("case_sensitive", output)), [42, 43, 42]);
    assert_eq!(outputs.map(|output| status("space_change_sensitive", output)), [42, 42, 43]);
    assert_eq!(run("validate cubes --kattis small --max-n 4", "0\n").status, 42);
    assert_eq!(run("validate cubes --kattis missing.in", "0\n").status, 2);
}

#[test]
fn no_word_of_a_package_takes_the_place_of_standard_input() {
    let script = "echo 0 > words.txt; cp words.txt good.in; echo x > bad
        v() { rotamatch validate cubes \"$@\" 2> /dev/null; echo $?; }
        v --kattis words.txt < bad; cat bad | v --kattis words.txt; v --kattis good.in < bad
        v --kattis good.in < /dev/null; v words.txt --kattis < bad";
    assert_eq!(crate::streams::in_shell(script), "43\n43\n43\n42\n42\n");
}

#[test]
fn the_tests_of_a_package_that_must_be_bad_are_skipped() {
    let script = "mkdir -p data/invalid_input data/invalid_output; rotamatch generate cubes --files 1 --out data/secret
        echo x > data/invalid_input/a.in; cp data/secret/01.in data/invalid_output; echo 99 > data/invalid_output/01.out
        rotamatch stress cubes --timeout 60 --tests data -- rotamatch cubes | tail -n 1";
    assert_eq!(crate::streams::in_shell(script), "1 file passed\n");
}

#[test]
fn testlib_gets_its_report_and_its_log() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("ans"), "2\n2\n0\n").unwrap();
    let report = |appes: &str, output: &str| {
        let arguments =
            format!("{CUBES} {} {} {appes}", quoted(&folder, "ans"), quoted(&folder, "report"));
        let status =
            run(&arguments.replace("cubes ", "cubes --testset tests --group 1 "), output).status;
        (status, fs::read_to_string(folder.path().join("report")).unwrap())
    };
    assert_eq!(report("", "2 2 0"), (0, "3 cases\n".to_owned()));
    let (status, xml) = report("-appes", "2 <b>");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    assert_eq!((status, xml.root_element().attribute("outcome")), (2, Some("presentation-error")));
    let arguments = format!(
        "validate cubes --testset tests --group 1 --testOverviewLogFileName {}",
        quoted(&folder, "log")
    );
    assert_eq!(answer(&arguments, "0\n"), "valid: 0 cases\n");
    assert!(folder.path().join("log").is_file());
}

#[test]
fn a_suite_says_what_each_file_catches() {
    let folder = tempfile::tempdir().unwrap();
    let tables = ["cubes", "hexagon"].map(|puzzle| {
        answer(
            &format!("generate {puzzle} --suite --cases 20 --out {}", quoted(&folder, puzzle)),
            "",
        )
    });
    assert_snapshot!(tables.join("\n"));
    let read = |ending| {
        fs::read_to_string(folder.path().join("hexagon/01-smallest").with_extension(ending))
            .unwrap()
    };
    assert_eq!(answer("hexagon", read("in")), read("ans"));
}

#[test]
fn kinds_mix_in_no_fixed_pattern() {
    let solved = |flags: &str| {
        let answers =
            answer("hexagon", answer(&format!("generate hexagon --kind unique,none {flags}"), ""));
        answers.lines().map(|line| !line.contains("No")).collect::<Vec<_>>()
    };
    assert_eq!(solved("").iter().filter(|&&is_solved| is_solved).count(), 50);
    assert_ne!(solved(""), solved("--seed 2"));
}

#[test]
fn several_files_are_validated_and_the_tools_arguments_taken() {
    assert_snapshot!(transcript(
        1,
        &[
            (
                "several",
                "validate hexagon - fixtures/hexagon/several-solutions.txt fixtures/hexagon/two-cases.txt",
                b"0\n"
            ),
            ("mixed line ends", "validate cubes --crlf", b"1\r\na b c d e f\n0\r\n"),
        ]
    ));
    for (arguments, input, status) in [
        ("--crlf", "1\r\na b c d e f\r\n0\r\n", 0),
        ("--testMarkupFileName markup --testCase 1 --testCaseFileName case", "0\n", 0),
        ("--kattis 1.5 n/2 --group -h --help --kattis README.md --testCase x", "0\n", 42),
        ("--kattis 1.5 --help", "9\n", 43),
        ("missing.in -", "0\n", 2),
    ] {
        assert_eq!(
            run(&format!("validate cubes {arguments}"), input).status,
            status,
            "{arguments}"
        );
    }
}

#[test]
fn each_tool_is_as_strict_as_its_own_checker() {
    let folder = tempfile::tempdir().unwrap();
    let right = "Case 1: 0 4 5 1 2 6 3\nCase 2: No solution\n";
    fs::write(folder.path().join("ans"), right).unwrap();
    let ans = quoted(&folder, "ans");
    let feedback = quoted(&folder, "");
    let utf16: Vec<_> =
        format!("\u{feff}{right}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let outputs = [
        right.into(),
        right.replace("sol", "Sol").into(),
        right.replace('\n', " \n").into(),
        format!("\u{feff}{right}").into(),
        utf16,
    ];
    for (arguments, statuses) in [
        (format!("{HEXAGON} {ans}"), [0, 0, 0, 0, 0]),
        (format!("{HEXAGON} {ans} --strict"), [0, 2, 2, 2, 2]),
        (format!("{HEXAGON} {ans} case_sensitive"), [0, 2, 0, 2, 2]),
        (
            format!("check hexagon --kattis fixtures/hexagon/two-cases.txt {ans} {feedback}"),
            [42, 42, 42, 43, 43],
        ),
    ] {
        assert_eq!(
            outputs.each_ref().map(|output: &Vec<u8>| run(&arguments, output).status),
            statuses,
            "{arguments}"
        );
    }
    assert!(!crate::root().join("case_sensitive").exists());
}
