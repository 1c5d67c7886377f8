//! `stress` and the default test data against faulty programs.
//!
//! Called as `solve PUZZLE MISTAKE` or `table FIRST DIRECTION ROWS`, this binary is itself the program under test.

mod solutions;
mod tables;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use libtest_mimic::{Arguments, Trial};
use rotamatch_core::cubes::Rotation;
use rotamatch_io::contest::Problem;
use serde_json::Value;

const ROTAMATCH: &str = env!("CARGO_BIN_EXE_rotamatch");

fn rotamatch(folder: &Path, arguments: &[&str]) -> Output {
    Command::new(ROTAMATCH)
        .args(arguments)
        .current_dir(folder)
        .env("NO_COLOR", "1")
        .output()
        .unwrap()
}

/// The status, the report and the saved input of a stress run.
fn stress(puzzle: &str, flags: &[&str], program: &[&str]) -> (Option<i32>, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let output = rotamatch(folder.path(), &[&["stress", puzzle], flags, &["--"], program].concat());
    let saved = fs::read_to_string(folder.path().join("failing.in")).unwrap_or_default();
    assert!(
        saved.is_empty()
            || rotamatch(folder.path(), &["validate", puzzle, "failing.in"]).status.success()
    );
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), saved)
}

fn own_path() -> String {
    env::current_exe().unwrap().to_str().unwrap().to_owned()
}

/// A folder with the suite and the first default file of each puzzle.
fn generated() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for puzzle in ["cubes", "hexagon"] {
        for (name, flags) in
            [("suite", &["--suite", "--cases", "3"][..]), ("default", &["--files", "1"])]
        {
            let out = format!("{puzzle}/{name}");
            let arguments = [&["generate", puzzle, "--out", &out], flags].concat();
            assert!(rotamatch(folder.path(), &arguments).status.success());
        }
    }
    folder
}

/// The verdict of `stress --tests` on the suite.
fn on_the_suite(generated: &Path, puzzle: &str, mistakes: &str) -> Value {
    let folder = generated.join(puzzle).join("suite");
    let flags = ["--tests", folder.to_str().unwrap(), "--json", "--timeout", "60"];
    serde_json::from_str(&stress(puzzle, &flags, &[&own_path(), "solve", puzzle, mistakes]).1)
        .unwrap()
}

fn a_coachs_files_get_a_verdict_each(generated: &Path) {
    let verdict = on_the_suite(generated, "hexagon", "skipped-permutation");
    let tests = verdict["tests"].as_array().unwrap();
    assert_eq!(
        [&tests[0]["verdict"], &tests[6]["verdict"], &verdict["mistake"]],
        ["ok", "wrong answer", "skipped-permutation"]
    );
    assert_eq!(
        [&verdict["output"], &verdict["expected"]],
        ["Case 1: No solution\n", "Case 1: 0 1 2 3 4 5 6\n"]
    );
}

fn diagnosed(puzzle: &str, mistakes: &str) -> (String, String) {
    let (status, report, saved) = stress(
        puzzle,
        &["--duration", "120", "--timeout", "60"],
        &[&own_path(), "solve", puzzle, mistakes],
    );
    assert_eq!(status, Some(1));
    (report, saved)
}

fn is_named(generated: &Path, puzzle: &str, mistake: &str) {
    let id = mistake.split('/').next().unwrap();
    let (report, saved) = diagnosed(puzzle, mistake);
    assert!(report.contains(&format!("The mistake: {id}\n")), "{report}");
    assert!(saved.lines().count() <= if id == "stale-state" { 12 } else { 6 }, "{saved}");
    assert!(id == "name-clash" || saved.split_whitespace().all(|word| word.len() <= 2), "{saved}");
    if let Some(row) = mistake.strip_prefix("missing-rotation/") {
        let turn = Rotation::all().nth(row.parse().unwrap()).unwrap();
        let turned = turn.apply(&["a", "b", "c", "d", "e", "f"]).join(" ");
        assert!(report.contains(&format!("\n  2  {turned}  a b c d e f\n")), "{report}");
    }
    if ["mirror", "face-order", "table-typo", "name-clash", "ring-turned"].contains(&mistake) {
        insta::assert_snapshot!(mistake, report);
    }
    for (folder, file) in [("suite", id), ("default", "01")] {
        let fails = |path: PathBuf| {
            let mut program = Command::new(own_path());
            program.args(["solve", puzzle, mistake]).stdin(fs::File::open(&path).unwrap());
            program.output().unwrap().stdout != fs::read(path.with_extension("ans")).unwrap()
        };
        let paths = fs::read_dir(generated.join(puzzle).join(folder))
            .unwrap()
            .map(|entry| entry.unwrap().path());
        assert!(
            paths.filter(|path| path.to_str().unwrap().ends_with(&format!("{file}.in"))).any(fails),
            "{folder}"
        );
    }
}

fn is_not_misnamed(puzzle: &str, mistakes: &str) {
    let (report, _) = diagnosed(puzzle, mistakes);
    let is_true =
        |own: &str| report.contains(&format!("The mistake: {}\n", own.split('/').next().unwrap()));
    assert!(
        report.contains("none that rotamatch knows") || mistakes.split('+').any(is_true),
        "{report}"
    );
}

/// `script` runs after a right program.
fn after_a_right_program(flags: &[&str], script: &str) -> (Option<i32>, String) {
    let flags = [&["--duration", "0", "--timeout", "60"], flags].concat();
    let (status, report, _) =
        stress("cubes", &flags, &["sh", "-c", &format!("\"$0\" cubes {script}"), ROTAMATCH]);
    (status, report)
}

fn a_sanitizer_fails_a_program_but_not_for_a_leak() {
    let undefined = "a.cpp:9:14: runtime error: index 24 out of bounds for type int [24]";
    let (status, report) =
        after_a_right_program(&[], &format!("; seq 9000 >&2; echo '{undefined}' >&2"));
    assert!(
        status == Some(1) && report.starts_with("sanitizer") && report.contains(undefined),
        "{report}"
    );
    let leak = "; echo '==7==ERROR: LeakSanitizer: detected memory leaks' >&2; exit 23";
    assert_eq!(after_a_right_program(&[], leak).0, Some(0));
    assert_eq!(after_a_right_program(&[], "; echo 'debug: runtime error: none' >&2").0, Some(0));
}

fn a_time_out_shows_how_the_time_grows() {
    let program = [&own_path(), "solve", "cubes", "slow"];
    let (_, report, _) = stress("cubes", &["--kind", "all-different", "--timeout", "1"], &program);
    let is_stopped = |line: &str| line.contains("1 case of 4 cubes") && line.ends_with("stopped");
    assert!(report.lines().any(is_stopped) && report.contains("13,824"), "{report}");
}

fn a_program_that_keeps_its_colours_fails() {
    let program = [&own_path(), "solve", "cubes", "keeps-colours"];
    let (status, report, _) =
        stress("cubes", &["--duration", "0.001", "--timeout", "60"], &program);
    assert!(status == Some(1) && report.starts_with("slowdown: "), "{report}");
}

fn a_byte_order_mark_is_never_forgiven() {
    let (status, report) =
        after_a_right_program(&["--lenient"], "| (printf '\\357\\273\\277'; cat)");
    assert!(
        status == Some(1) && report.contains("a byte-order mark") && !report.contains("--lenient"),
        "{report}"
    );
}

/// With the default flags. The programs mostly sleep, so all of them run at once.
fn are_caught_though_slow_to_start(mistakes: &[(&str, String)]) {
    std::thread::scope(|scope| {
        for (puzzle, mistake) in mistakes {
            scope.spawn(move || {
                let program = [
                    "sh",
                    "-c",
                    "sleep 0.7; exec \"$@\"",
                    "sh",
                    &own_path(),
                    "solve",
                    puzzle,
                    mistake,
                ];
                let (status, report, _) = stress(puzzle, &[], &program);
                assert!(status == Some(1) && report.contains(": case "), "{mistake}: {report}");
            });
        }
    });
}

fn is_forgiven_only_if_lenient(puzzle: &str, mistake: &str, shown: &str) {
    let program = [&own_path(), "solve", puzzle, mistake];
    let (status, report, _) = stress(puzzle, &["--timeout", "60"], &program);
    assert!(
        status == Some(1) && report.contains(shown) && report.contains("--lenient"),
        "{report}"
    );
    assert_eq!(
        stress(puzzle, &["--lenient", "--duration", "0", "--timeout", "60"], &program).0,
        Some(0)
    );
}

fn a_failed_start_gets_its_cure() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["own", "my program"].iter() {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let cures = [
        (&["own"][..], "`./own`"),
        (&["./my", "program"], "needs quotes"),
        (&["python3 a.py"], "leave out the quotes"),
        (&["./own"], "interpreter"),
    ];
    for (program, cure) in cures {
        let output = rotamatch(folder.path(), &[&["stress", "cubes", "--"], program].concat());
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8(output.stderr).unwrap().contains(cure),
            "{cure}"
        );
    }
}

fn a_short_pass_says_what_it_left_out() {
    let (status, report, _) =
        stress("cubes", &["--duration", "0", "--timeout", "60"], &[ROTAMATCH, "cubes"]);
    assert!(
        status == Some(0) && report.contains("Not covered: the cases of 24 colours"),
        "{report}"
    );
}

fn passes(generated: &Path, puzzle: &str) {
    let verdict = on_the_suite(generated, puzzle, "none");
    assert!(
        verdict["verdict"] == "ok" && verdict["tests"].as_array().unwrap().len() > 10,
        "{verdict}"
    );
    let (status, report, saved) = stress(
        puzzle,
        &["--duration", "0.3", "--timeout", "60"],
        &[&own_path(), "solve", puzzle, "none"],
    );
    assert!(status == Some(0) && report.contains(" passed in ") && saved.is_empty(), "{report}");
}

/// `script` may write the number of a process that it starts to the file `$0`.
fn is_stopped(script: &str, timeout: &str, reported: &str) {
    let pids = tempfile::NamedTempFile::new().unwrap();
    let (status, report, saved) = stress(
        "cubes",
        &["--timeout", timeout],
        &["sh", "-c", script, pids.path().to_str().unwrap(), ROTAMATCH],
    );
    assert!(status == Some(1) && report.contains(reported), "{report}");
    assert_eq!(saved, "1\na a a a a a\n0\n");
    assert_eq!(report.contains("unfolded"), report.starts_with("wrong answer"), "{report}");
    for pid in fs::read_to_string(pids).unwrap().lines() {
        assert!(!Path::new("/proc").join(pid).exists(), "process {pid} survived");
    }
}

fn trial(name: impl Into<String>, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}

fn main() {
    let arguments: Vec<String> = env::args().collect();
    let input = || std::io::read_to_string(std::io::stdin()).unwrap();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [_, "solve", "cubes", mistake] => return solutions::cubes(mistake, &input()),
        [_, "solve", _, mistake] => return solutions::hexagon(mistake, &input()),
        [_, "table", first, direction, rows] => {
            return tables::solve(first, direction, rows, &input());
        }
        _ => {}
    }
    let folder = generated();
    let generated: &Path = Box::leak(folder.path().into());
    let ids =
        |problem: Problem| problem.mistakes().into_iter().map(|mistake| mistake.id.to_owned());
    let in_cubes = (ids(Problem::Cubes).filter(|id| id != "missing-rotation"))
        .chain((0..24).map(|row| format!("missing-rotation/{row}")))
        .chain(["table-typo/twice", "stale-state/best", "name-clash/sorted"].map(str::to_owned));
    let in_hexagon = ids(Problem::Hexagon).chain(["skipped-permutation/last".to_owned()]);
    let mistakes: Vec<_> =
        in_cubes.map(|id| ("cubes", id)).chain(in_hexagon.map(|id| ("hexagon", id))).collect();
    let mut trials: Vec<Trial> = (mistakes.iter().cloned())
        .map(|(puzzle, mistake)| {
            trial(format!("{puzzle} {mistake}"), move || is_named(generated, puzzle, &mistake))
        })
        .collect();
    let others = [
        (
            "cubes",
            "three-cubes one-more greedy+mirror missing-rotation/5+target-from-input name-clash+greedy stale-state+face-order",
        ),
        (
            "hexagon",
            "sorted ring-open+ring-turned anticlockwise+case-number skipped-centre+pieces-from-one",
        ),
    ];
    for (puzzle, faults) in others {
        trials.extend(faults.split(' ').map(|fault| {
            trial(format!("{puzzle} {fault}"), move || is_not_misnamed(puzzle, fault))
        }));
    }
    trials.extend(["cubes", "hexagon"].map(|puzzle| {
        trial(format!("a right {puzzle} program passes"), move || passes(generated, puzzle))
    }));
    for (first, direction) in
        ["-", "0", "11"].into_iter().flat_map(|first| [(first, "gather"), (first, "scatter")])
    {
        trials.extend(tables::MISTAKES.map(|mistake| {
            trial(format!("cure {first} {direction} {mistake:?}"), move || {
                tables::the_cure_works(first, direction, mistake)
            })
        }));
    }
    trials.extend([
        trial("growth with the cubes", a_time_out_shows_how_the_time_grows),
        trial("growth with the cases", a_program_that_keeps_its_colours_fails),
        trial("slow starts", move || are_caught_though_slow_to_start(&mistakes))
            .with_ignored_flag(!cfg!(unix)),
        trial("sanitizers", a_sanitizer_fails_a_program_but_not_for_a_leak)
            .with_ignored_flag(!cfg!(unix)),
        trial("a byte-order mark", a_byte_order_mark_is_never_forgiven)
            .with_ignored_flag(!cfg!(unix)),
        trial("a coach's files", || a_coachs_files_get_a_verdict_each(generated)),
        trial("a program that cannot start", a_failed_start_gets_its_cure),
        trial("a short pass", a_short_pass_says_what_it_left_out),
        trial("letter case", || {
            is_forgiven_only_if_lenient("hexagon", "capital-letter", "No·Solution\\n` should be")
        }),
        trial("white space", || {
            is_forgiven_only_if_lenient("cubes", "trailing-blank", "`0·\\n` should be `0\\n`")
        }),
    ]);

    let unruly = [
        ("a hang", "sleep 600 & echo $! >> $0; wait", "0.3", "Even the smallest input"),
        ("a flood", "yes", "60", "too much output"),
        ("a crash", "echo oops >&2; kill -KILL $$", "60", "crash"),
        (
            "a crash of compiled code",
            "kill -SEGV $$",
            "60",
            "-fsanitize=address,undefined -D_GLIBCXX_ASSERTIONS",
        ),
        ("input never read", "echo 99", "60", "never to read its standard input"),
        (
            "a child left behind",
            "sleep 600 & echo $! >> $0; \"$1\" cubes",
            "60",
            "children left behind",
        ),
        (
            "a child that leaves the group",
            "setsid sleep 600 & echo $! >> $0; \"$1\" cubes",
            "60",
            "children left behind",
        ),
    ];
    let unruly = unruly.map(|(name, script, timeout, reported)| {
        trial(name, move || is_stopped(script, timeout, reported))
    });
    trials.extend(unruly.map(|trial| trial.with_ignored_flag(!cfg!(target_os = "linux"))));
    let conclusion = libtest_mimic::run(&Arguments::from_args(), trials);
    drop(folder);
    conclusion.exit();
}
