//! Pipes, devices and signals.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::{Arc, Once};

use rustix::process::{Pid, Signal, kill_process};

use crate::{answer, command, run};

/// A child inherits the signals that are ignored, as under `nohup`, but not those that are handled.
fn heed_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, Arc::new(true.into())).unwrap();
        }
    });
}

/// `rotamatch cubes` on pipes, once it has answered a first case.
fn dialogue() -> (Child, ChildStdin, impl Iterator<Item = String>) {
    heed_signals();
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
fn answers_come_as_cases_arrive_and_the_pipe_is_read_to_its_end() {
    for (late, status) in [("", 0), ("1\n", 2)] {
        let (mut child, mut stdin, mut answers) = dialogue();
        stdin.write_all(b"a a a b b b\n0\n").unwrap();
        assert_eq!(answers.next().unwrap(), "3");
        std::thread::sleep(std::time::Duration::from_millis(400));
        stdin.write_all(late.as_bytes()).unwrap();
        drop(stdin);
        assert_eq!(child.wait().unwrap().code(), Some(status));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_that_the_shell_ignores_stays_ignored() {
    let script = "mkfifo in out; trap '' INT HUP; rotamatch cubes < in > out & exec 3> in 4< out
        echo 1 a b c d e f >&3; read first <&4; kill -INT $!; kill -HUP $!; sleep 0.5
        echo 1 a b c d e f >&3; exec 3>&-; cat <&4; wait $!; echo $?";
    assert_eq!(in_shell(script), "0\n0\n");
}

#[test]
fn a_full_pipe_does_not_defeat_a_stop() {
    let start = "rotamatch generate hexagon --cases 2000 > in; mkfifo out; exec 3<> out; rotamatch hexagon in --json";
    assert_eq!(in_shell(&format!("{start} --time-limit 0.2 > out 2>&1; echo $?")), "3\n");
    let script = format!("{start} > out & read line <&3; kill $!; wait $!; echo $?");
    assert_eq!(in_shell(&script), "3\n");
}

#[test]
fn a_closed_pipe_keeps_a_failing_status() {
    let folder = tempfile::tempdir().unwrap();
    let puzzle = "tiles fixtures/tiles/one-typo.txt";
    std::fs::write(folder.path().join("link"), answer(&format!("{puzzle} --best --url"), ""))
        .unwrap();
    let (_, unread) = std::io::pipe().unwrap();
    let verify = format!("{puzzle} --verify {}", crate::quoted(&folder, "link"));
    assert_eq!(command(&verify).stdout(unread).output().unwrap().status.code(), Some(1));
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

/// Runs a shell `script` in a fresh folder that holds `p.txt`; `rotamatch` is the binary.
pub(crate) fn in_shell(script: &str) -> String {
    heed_signals();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("p.txt"), "1 2 3 4\n").unwrap();
    let binary = std::path::Path::new(env!("CARGO_BIN_EXE_rotamatch"));
    let path = format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", script]).env("PATH", path).current_dir(&folder).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn no_output_path_replaces_a_standard_stream() {
    assert_eq!(in_shell("rotamatch tiles --svg p.txt < p.txt; echo $?; cat p.txt"), "2\n1 2 3 4\n");
    assert_eq!(in_shell("ln p.txt q.txt; rotamatch tiles p.txt --svg q.txt; echo $?"), "2\n");
    let log = in_shell("echo old > log; rotamatch tiles p.txt --svg /dev/stdout >> log; cat log");
    assert!(log.starts_with("old\n<svg") && log.ends_with("</svg>\n"), "{log}");
    for redirection in [">> log", "2>> log"] {
        let script = format!(
            "echo old > log; rotamatch tiles p.txt --force --svg log {redirection}; echo $?; head -n 1 log"
        );
        assert_eq!(in_shell(&script), "2\nold\n");
    }
}

#[test]
fn a_dangling_link_stays_a_link() {
    let script = "ln -s real.svg link; rotamatch tiles p.txt --svg link > /dev/null; readlink link; head -c 4 real.svg";
    assert_eq!(in_shell(script), "real.svg\n<svg");
}

#[test]
fn a_drawing_is_written_though_the_reader_has_gone() {
    let folder = tempfile::tempdir().unwrap();
    let runs = [
        "tiles fixtures/tiles/ring.txt --all",
        "cubes fixtures/cubes/three-cases.txt",
        "hexagon fixtures/hexagon/two-cases.txt",
        "generate tiles",
    ];
    for (name, arguments) in ["a", "b", "c", "d"].into_iter().zip(runs) {
        let (_, unread) = std::io::pipe().unwrap();
        let output = command(&format!("{arguments} --svg {}", crate::quoted(&folder, name)))
            .stdout(unread)
            .output()
            .unwrap();
        assert!(output.status.success() && folder.path().join(name).is_file(), "{arguments}");
    }
}

#[test]
fn sigterm_and_sighup_print_what_is_known() {
    heed_signals();
    for signal in [Signal::TERM, Signal::HUP] {
        let mut child = command("tiles --count --json")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(crate::tiles::loose_puzzle().as_bytes()).unwrap();
        // The note comes once the signals are listened for.
        let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(notes.next().unwrap().unwrap().starts_with("note: assuming"));
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(3));
        assert_eq!(crate::json(str::from_utf8(&output.stdout).unwrap())["complete"], false);
    }
}

#[test]
fn sigterm_takes_the_stressed_program_down() {
    let script = "rotamatch stress cubes --timeout 600 -- sh -c 'echo $$ > pid; exec sleep 600' > /dev/null &
        until [ -s pid ]; do sleep 0.05; done; kill $!; wait $!; echo $?; kill -0 $(cat pid) || echo gone";
    assert_eq!(in_shell(script), "3\ngone\n");
}

#[test]
fn a_time_limit_ends_the_wait_for_a_pipe_and_json_still_comes() {
    let waited = |flags: &str| {
        in_shell(&format!("mkfifo pipe; rotamatch {flags} --time-limit 0.05; echo $?"))
    };
    assert_eq!(waited("cubes pipe"), "3\n");
    assert_eq!(waited("tiles pipe --json"), "{\"status\":\"unknown\",\"placements\":[]}\n3\n");
    assert!(
        waited("tiles pipe --json --count --shard 1/2").contains("\"complete\":false,\"shard\":1")
    );
    assert!(waited("tiles pipe --json --estimate").starts_with("{\"steps\":null"));
    assert!(waited("tiles p.txt --svg pipe").ends_with("+\n3\n"));
}
