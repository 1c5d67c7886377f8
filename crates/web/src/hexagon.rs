//! Hexagon Perplexagon.

use rotamatch_core::hexagon as solver;
use rotamatch_io::Ink;
use rotamatch_io::hexagon as format;
use serde_json::json;

use crate::event::{Answer, Outcome, post, written};
use crate::judge::File;

pub(crate) fn solve(file: &[u8], open: usize) -> Outcome {
    let file = File::read(format::read(file), open)?;
    let (case, layout) = (file.case(), solver::solve(file.case().pieces()));
    let swatches = rotamatch_io::tiles::swatches(&format::to_tiles(case, None).0);
    file.post_model(
        |case| case.pieces().map(|piece| piece.edges()),
        json!({ "swatches": swatches[1..] }),
    );
    let (headline, panel) = match layout {
        Some(_) => ("The ring closes", format::panel(case, layout)),
        None => ("No solution: this is as far as it gets", format::dead_end_panel(case)),
    };
    let answer = Answer {
        headline: headline.to_owned(),
        solved: Some(layout.is_some()),
        svg: Some(panel.into_svg()),
        explanation: Some(written(|out| format::write_explanation(out, case, layout, Ink::Plain))),
        json: written(|out| format::write_json(out, case, layout)),
        ..Answer::default()
    };
    post("answer", answer);
    file.post_output(
        |_| false,
        |out, case| format::write_answer(out, case, solver::solve(case.pieces())),
    );
    Ok(())
}
