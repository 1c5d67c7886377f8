//! The manual's `console` examples print what it says that they print.

use std::fs;

use crate::{root, run};

#[test]
fn console_examples_are_current() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut checked = 0;
    for page in pages
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([root().join("README.md")])
    {
        let text = fs::read_to_string(&page).unwrap();
        let blocks =
            text.split("```console\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
        for example in blocks.flat_map(|block| block.split("$ rotamatch ").skip(1)) {
            let (arguments, shown) = example.split_once('\n').unwrap();
            let outcome = run(arguments, "");
            // A page leaves out the rest with an ellipsis, and shows notes where a terminal would.
            let printed =
                [outcome.stdout.clone() + &outcome.stderr, outcome.stderr + &outcome.stdout];
            let agrees = |printed: &String| {
                shown
                    .strip_suffix("…\n")
                    .map_or(printed == shown, |start| printed.starts_with(start))
            };
            assert!(
                printed.iter().any(agrees),
                "{}: `{arguments}` prints\n{}",
                page.display(),
                printed[0]
            );
            checked += 1;
        }
    }
    assert!(checked >= 10);
}
