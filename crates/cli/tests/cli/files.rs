//! The one rule for files that are written: every flag that writes one, against every kind of target.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::path::Path;

use crate::command;
use crate::streams::in_shell;

const CUBES: &str = "2\na b c d e f\nf b c d e a\n0\n";
const INPUTS: [(&str, &str); 6] = [
    ("cubes.in", CUBES),
    ("cubes.out", "2\n"),
    (
        "hexagon.in",
        "1\n1 2 3 4 5 6 2 3 4 5 6 1 6 5 4 3 2 1 1 3 5 2 4 6 2 4 6 1 3 5 3 2 1 6 5 4 1 6 2 5 3 4\n",
    ),
    ("puzzle", "1 2 3 4\n"),
    ("layout", r#"{"status":"solved","placements":[{"piece":0,"row":0,"col":0,"turn":0}]}"#),
    ("wrong.sh", "echo 99\n"),
];

const OWN_DRAWING: &str = "<svg>\n<!-- Drawn by rotamatch, digest 67297c4be5951893 -->\n</svg>\n";

/// A file of each kind, as an earlier run or a person left it.
const KINDS: [(&str, &str); 11] = [
    ("drawing", OWN_DRAWING),
    (
        "touched-up drawing",
        "<svg><g/>\n<!-- Drawn by rotamatch, digest 67297c4be5951893 -->\n</svg>\n",
    ),
    ("logo", "<?xml version=\"1.0\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\"/>\n"),
    (
        "board",
        "{\"status\":\"unknown\",\"matched\":0,\"seams\":0,\"optimal\":false,\"placements\":[]}\n",
    ),
    ("report", "1,000 cases\n"),
    ("judge input", "1\nz z z z z z\n0\n"),
    ("answers", "3\n"),
    ("a program's output", "case 1: No solution\n"),
    ("puzzle", "{\"pieces\":[[1,2,3,4]]}\n"),
    ("page", "<html><svg/></html>\n"),
    ("program", "print(0)\n"),
];

/// The arguments, the file that they write, the kind that it may replace, and an input.
const WRITERS: [(&str, &str, &str, Option<&str>); 14] = [
    ("cubes cubes.in --svg T", "T", "drawing", Some("cubes.in")),
    ("hexagon hexagon.in --svg T", "T", "drawing", Some("hexagon.in")),
    ("tiles puzzle --svg T", "T", "drawing", Some("puzzle")),
    ("tiles puzzle --verify layout --svg T", "T", "drawing", Some("layout")),
    ("tiles puzzle --best --save T", "T", "board", Some("puzzle")),
    ("generate tiles --board 2x2 --svg T", "T", "drawing", None),
    ("generate cubes --cases 1 --files 2 --out .", "02.in", "", None),
    ("generate cubes --cases 1 --files 2 --out .", "02.ans", "", None),
    ("generate hexagon --cases 1 --files 1 --out . --layout oj", "01.out", "", None),
    ("check cubes cubes.in cubes.out cubes.out T", "T", "report", Some("cubes.out")),
    ("check cubes cubes.in cubes.out cubes.out T -appes", "T", "report", Some("cubes.in")),
    ("check cubes --kattis cubes.in cubes.out .", "judgemessage.txt", "report", Some("cubes.in")),
    ("validate cubes cubes.in --testOverviewLogFileName T", "T", "", Some("cubes.in")),
    ("stress cubes --kind one-cube --save T -- sh wrong.sh", "T", "judge input", Some("wrong.sh")),
];

#[derive(Clone, Copy, Debug)]
enum Target {
    Absent,
    Empty,
    Holding(&'static str, &'static str),
    LinkTo(&'static str, &'static str),
    ReadOnly,
    Folder,
    LinkToInput,
    HardLinkToInput,
    LinkIntoNoFolder,
}

fn contents(folder: &Path) -> BTreeMap<String, Option<Vec<u8>>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).ok()))
        .collect()
}

#[test]
fn every_flag_keeps_or_rightly_replaces_every_kind_of_target() {
    use Target::*;
    let mut targets =
        vec![Absent, Empty, ReadOnly, Folder, LinkToInput, HardLinkToInput, LinkIntoNoFolder];
    targets.extend(KINDS.map(|(kind, text)| Holding(kind, text)));
    targets.extend([KINDS[0], KINDS[10]].map(|(kind, text)| LinkTo(kind, text)));
    for (arguments, name, own_kind, input) in WRITERS {
        for (&target, force) in targets.iter().flat_map(|target| [(target, false), (target, true)])
        {
            let folder = tempfile::tempdir().unwrap();
            let at = |name: &str| folder.path().join(name);
            let path = folder.path().join(name);
            for (name, text) in INPUTS.iter() {
                fs::write(at(name), text).unwrap();
            }
            let (made, may_replace) = match (target, input) {
                (Absent, _) => (Ok(()), true),
                (Empty, _) => (fs::write(&path, ""), true),
                (Holding(kind, text), _) => (fs::write(&path, text), force || kind == own_kind),
                (LinkTo(kind, text), _) => (
                    fs::write(at("real"), text).and(symlink("real", &path)),
                    force || kind == own_kind,
                ),
                (ReadOnly, _) => (
                    fs::write(&path, "")
                        .and(fs::set_permissions(&path, PermissionsExt::from_mode(0o444))),
                    false,
                ),
                (Folder, _) => (fs::create_dir(&path), false),
                (LinkIntoNoFolder, _) => (symlink("nowhere/file", &path), false),
                (LinkToInput, Some(input)) => (symlink(input, &path), false),
                (HardLinkToInput, Some(input)) => (fs::hard_link(at(input), &path), false),
                (_, None) => continue,
            };
            made.unwrap();
            let before = contents(folder.path());
            let (start, program) =
                arguments.split_at(arguments.find(" -- ").unwrap_or(arguments.len()));
            let arguments = format!("{start}{}{program}", if force { " --force" } else { "" });
            let run = command(&arguments).current_dir(&folder).output().unwrap();
            let after = contents(folder.path());
            let stderr = String::from_utf8(run.stderr).unwrap();
            let context = format!("{arguments}, onto {target:?}: {stderr}");
            if may_replace {
                let is_written = after[name] != before.get(name).cloned().flatten()
                    || after[name] == Some(vec![]);
                assert!(is_written && !stderr.contains("cannot write"), "{context}");
                assert_eq!(
                    after[name] == Some(vec![]),
                    arguments.starts_with("validate"),
                    "{context}"
                );
                assert_eq!(path.is_symlink(), matches!(target, LinkTo(..)), "{context}");
                assert!(INPUTS.iter().all(|(name, _)| after[*name] == before[*name]), "{context}");
                assert!(after.keys().all(|name| !name.starts_with('.')), "{context}");
            } else {
                let usage = if arguments.starts_with("check") { 3 } else { 2 };
                assert_eq!(
                    (run.status.code(), &run.stdout[..]),
                    (Some(usage), &b""[..]),
                    "{context}"
                );
                assert!(after == before && stderr.contains(&format!("{name}: ")), "{context}");
            }
        }
    }
}

/// What makes the old file `F`, the arguments that would spoil it, and a part of the refusal.
const REFUSALS: [(&str, &str, &str); 17] = [
    (
        "rotamatch tiles p.txt --svg F; sed -i.old s/white/pink/\\;s/fff/fee/ F",
        "tiles p.txt --svg F",
        "no unchanged drawing",
    ),
    ("echo 0 > F; echo > F.a", "stress cubes --force --save F -- echo 9", "F.a lies beside it"),
    ("echo 0 > F; echo > F.out", "stress cubes --force --save F -- echo 9", "F.out lies beside it"),
    ("echo > F; echo > 01.ans", "stress cubes --save 01.in -- echo 9", "01.ans lies beside it"),
    (SAVE, "tiles p.txt --best --save F --flip", "`flip` differs"),
    (SAVE, "tiles p.txt --best --save F --uniform-border", "`uniform-border` differs"),
    (
        "rotamatch tiles p.txt --best --save F --border 1",
        "tiles p.txt --best --save F --border none",
        "`border` differs",
    ),
    (SAVE, "tiles p.txt --best --from F --flip", "`flip` differs"),
    (SAVE, "tiles p.txt --best --flip --save F --svg o.svg --force", "`--force` is for `--svg`"),
    (
        "echo mine > F",
        "tiles p.txt --best --save F --svg o.svg --force",
        "`--force` is for `--svg`",
    ),
    ("echo > F", "tiles p.txt --svg o.svg > o.svg", "standard output goes there too"),
    (
        "echo > F",
        "tiles p.txt --best --save b.json --json > b.json",
        "standard output goes there too",
    ),
    ("echo > F", "tiles p.txt --svg - --json", "cannot both go to standard output"),
    ("echo > F", "tiles p.txt --best --save -", "write ./-"),
    ("echo > F", "tiles p.txt --svg a.pdf --force", "print it to a PDF"),
    ("echo > F", "generate tiles --svg a.PNG", "name it a.svg"),
    ("echo > F", "generate tower --svg a.dxf", "not DXF"),
];

const SAVE: &str = "rotamatch tiles p.txt --best --save F";

#[test]
fn what_would_lose_work_or_mislead_is_refused() {
    for (before, arguments, refusal) in REFUSALS {
        let script = format!(
            "({before}) > /dev/null; cp F old; rotamatch {arguments} 2> said; echo $?; cmp F old; cat said"
        );
        let said = in_shell(&script);
        assert!(
            said.starts_with("2\n") && !said.contains("differ:") && said.contains(refusal),
            "{arguments}: {said}"
        );
    }
}

#[test]
fn a_dash_is_the_drawing_alone() {
    for run in ["tiles p.txt", "cubes in", "generate tiles --board 2x2", "generate tower"] {
        let script = format!(
            "printf '1\\na b c d e f\\n0\\n' > in; rotamatch {run} --svg file > /dev/null
            for name in - /dev/stdout; do rotamatch {run} --svg $name > out; cmp out file; done; ls"
        );
        assert_eq!(in_shell(&script), "file\nin\nout\np.txt\n", "{run}");
    }
}

#[test]
fn a_drawing_is_ours_with_either_line_end() {
    let script =
        "rotamatch tiles p.txt --svg a > /dev/null; awk '{ printf \"%s\\r\\n\", $0 }' a > b
        rotamatch tiles p.txt --svg b > /dev/null; cmp a b && echo same";
    assert_eq!(in_shell(script), "same\n");
}

#[test]
fn a_replaced_file_keeps_its_owner() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("T");
    fs::write(&path, OWN_DRAWING).unwrap();
    // Only root can give the file away. Anyone else tests that their own stays theirs.
    let _ = chown(&path, Some(1234), Some(4321));
    let owner = || fs::metadata(&path).map(|file| (file.uid(), file.gid())).unwrap();
    let before = owner();
    let run = command("generate tiles --svg T").current_dir(&folder).output().unwrap();
    assert!(run.status.success());
    assert_eq!(owner(), before);
}

#[test]
fn a_run_clears_the_drafts_of_a_killed_one_and_of_no_living_one() {
    let script = "g() { rotamatch generate cubes --files 1 --out d --force \"$@\"; }
        drafts() { find d -name '.*' -size +0 | grep -c .; }
        g; rotamatch generate cubes --files 1 --out d --force --cases 2000000000 &
        until drafts > /dev/null; do sleep 0.01; done
        g; drafts; kill -9 $!; wait $!; drafts; g; ls -A d";
    assert_eq!(in_shell(script), "1\n1\n01.ans\n01.in\n");
}

#[test]
fn every_report_is_known_again() {
    let script = "printf '1\\na b c d e f\\n0\\n' > in; echo 0 > right; echo 1 > wrong; echo 0 0 > long; echo x > bad
        for files in 'in right right' 'in wrong right' 'in long right' 'in right wrong' 'bad right right' \
            'in none right' 'none right right' 'in right right'; do
            rotamatch check cubes $files plain 2>&1; rotamatch check cubes $files xml -appes 2>&1
        done | grep -c 'cannot write'; cat plain";
    assert_eq!(in_shell(script), "0\n1 case\n");
}

#[test]
fn two_outputs_cannot_share_a_file() {
    for svg in ["s", "./s", "link"] {
        let script = format!(
            "ln -s s link; rotamatch tiles p.txt --best --force --save s --svg {svg}; echo $?; ls"
        );
        assert_eq!(in_shell(&script), "2\nlink\np.txt\n");
    }
}

#[test]
fn stress_takes_a_fresh_name() {
    let script = "echo mine > failing.in; for n in 1 2; do rotamatch stress cubes --kind one-cube -- echo 9 | tail -n 1; done; cat failing.in";
    assert_eq!(
        in_shell(script),
        "The input is saved as failing-2.in.\nThe input is saved as failing-3.in.\nmine\n"
    );
}

#[test]
fn no_answer_goes_stale_beside_a_new_input() {
    let script = "g() { rotamatch generate cubes --files 1 --out d \"$@\"; echo $?; }
        g --layout oj; rm d/01.in; g --seed 2; g --seed 2 --force
        rotamatch cubes d/01.in > right; cmp right d/01.ans && cmp right d/01.out && echo right";
    assert_eq!(in_shell(script), "0\n2\n0\nright\n");
}

#[test]
fn a_full_disk_or_a_signal_leaves_the_old_test_and_nothing_else() {
    let again = "rotamatch generate cubes --files 1 --out d --force --cases 2000000000";
    for run in [
        format!("(ulimit -f 8; {again}); echo $?"),
        format!(
            "{again} & until find d -name '.*' -size +0 | grep -q .; do sleep 0.01; done; kill $!; wait $!; echo $(($? - 1))"
        ),
    ] {
        let script = format!(
            "rotamatch generate cubes --files 1 --out d; cp -r d old; {run}; diff -r d old && echo same"
        );
        assert_eq!(in_shell(&script), "2\nsame\n");
    }
}

#[test]
fn a_stop_before_any_case_keeps_the_old_drawing() {
    let script = "echo '<svg/>' > old.svg; mkfifo pipe; rotamatch cubes pipe --force --svg old.svg --time-limit 0.05; echo $?; cat old.svg";
    assert_eq!(in_shell(script), "3\n<svg/>\n");
}
