//! Pipes, devices and signals.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::{answer, command, run};

/// `rotamatch cubes` on pipes, once it has answered a first case.
fn dialogue() -> (Child, ChildStdin, impl Iterator<Item = String>) {
    let mut child = command("cubes")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    stdin.write_all(b"2\na b c d e f\nf b c d e a\n2\na a a a a a\n").unwrap();
    assert_eq!(answers.next().unwrap(), "2");
    (child, stdin, answers)
}

#[test]
fn answers_come_as_cases_arrive_and_the_closing_zero_ends_the_run() {
    let (mut child, mut stdin, mut answers) = dialogue();
    stdin.write_all(b"a a a b b b\n").unwrap();
    assert_eq!(answers.next().unwrap(), "3");
    stdin.write_all(b"0\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn ctrl_c_is_heard_while_the_input_is_silent() {
    let (mut child, _stdin, mut answers) = dialogue();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!((child.wait().unwrap().code(), answers.next()), (Some(3), None));
}

#[test]
fn endless_zeros_are_refused() {
    for puzzle in ["cubes", "hexagon", "tiles"] {
        let outcome = run(&format!("{puzzle} /dev/zero"), "");
        assert!(outcome.status == 2 && outcome.stderr.contains("binary"), "{puzzle}");
    }
    assert_eq!(run("validate cubes /dev/zero", "").status, 1);
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(answer("generate hexagon --cases 3000", "").as_bytes()).unwrap();
    let hexagon = format!("hexagon '{}'", file.path().display());
    for arguments in
        [&hexagon, "generate cubes", "tiles fixtures/tiles/ring.txt --all", "completions bash"]
    {
        let (_, unread) = std::io::pipe().unwrap();
        let output = command(arguments).stdout(unread).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{arguments}");
        if let Ok(full) = std::fs::File::options().write(true).open("/dev/full") {
            assert_eq!(
                command(arguments).stdout(full).output().unwrap().status.code(),
                Some(2),
                "{arguments}"
            );
        }
    }
}
