//! `stress` and the default test data against faulty programs.
//!
//! Called as `solve PUZZLE MISTAKE`, this binary is itself the program under test.

mod solutions;

use std::path::Path;
use std::process::{Command, Output};
use std::{env, fs};

use libtest_mimic::{Arguments, Trial};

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

fn status_on_default_data(puzzle: &str, mistake: &str) -> Option<i32> {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in"), folder.path().join("out"));
    fs::write(&input, rotamatch(folder.path(), &["generate", puzzle]).stdout).unwrap();
    let mut program = Command::new(own_path());
    program
        .args(["solve", puzzle, mistake])
        .stdin(fs::File::open(input).unwrap())
        .stdout(fs::File::create(output).unwrap());
    assert!(program.status().unwrap().success());
    rotamatch(folder.path(), &["check", puzzle, "in", "out"]).status.code()
}

fn is_caught(puzzle: &str, mistake: &str) {
    assert_eq!(status_on_default_data(puzzle, mistake), Some(1));
    let (status, report, saved) = stress(
        puzzle,
        &["--duration", "120", "--timeout", "60"],
        &[&own_path(), "solve", puzzle, mistake],
    );
    assert_eq!(status, Some(1));
    assert!(report.starts_with("wrong answer: case"), "{report}");
    let most_lines = if mistake == "names-kept" { 12 } else { 6 };
    assert!(
        saved.lines().count() <= most_lines && saved.split_whitespace().all(|word| word.len() <= 2),
        "{saved}"
    );
    if ["mirror-images", "names-kept", "ring-not-closed"].contains(&mistake) {
        insta::assert_snapshot!(mistake, report);
    }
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
    ["own", "my program"].iter().for_each(|name| fs::write(folder.path().join(name), "").unwrap());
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

fn passes(puzzle: &str) {
    assert_eq!(status_on_default_data(puzzle, "none"), Some(0));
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
    if let [_, "solve", puzzle, mistake] =
        Vec::from_iter(env::args()).iter().map(String::as_str).collect::<Vec<_>>()[..]
    {
        let solve = if puzzle == "cubes" { solutions::cubes } else { solutions::hexagon };
        return solve(mistake, &std::io::read_to_string(std::io::stdin()).unwrap());
    }
    let in_cubes =
        ["mirror-images", "target-from-input", "greedy", "names-kept"].map(str::to_owned);
    let in_cubes = in_cubes
        .into_iter()
        .chain((0..24).map(|row| format!("missing-rotation-{row}")))
        .map(|mistake| ("cubes", mistake));
    let in_hexagon = ["ring-not-closed", "read-anticlockwise", "wrong-order"]
        .map(|mistake| ("hexagon", mistake.to_owned()));
    let mut mistakes: Vec<_> = in_cubes.chain(in_hexagon).collect();
    let mut trials: Vec<Trial> = (mistakes.iter().cloned())
        .map(|(puzzle, mistake)| trial(mistake.clone(), move || is_caught(puzzle, &mistake)))
        .collect();
    trials.extend(
        ["cubes", "hexagon"].map(|puzzle| {
            trial(format!("a right {puzzle} program passes"), move || passes(puzzle))
        }),
    );
    mistakes.push(("hexagon", "always-case-1".to_owned()));
    trials.extend([
        trial("slow starts", move || are_caught_though_slow_to_start(&mistakes))
            .with_ignored_flag(!cfg!(unix)),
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
        ("a hang", "sleep 600 & echo $! >> $0; wait", "0.3", "allow more with `--timeout`"),
        ("a flood", "yes", "60", "too much output"),
        ("a crash", "echo oops >&2; kill -KILL $$", "60", "crash"),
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
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
