//! Hexagon Perplexagon.

use rotamatch_core::hexagon as solver;
use rotamatch_io::hexagon::{self as format, Case};

use crate::event::{Outcome, post, written};
use crate::judge::File;
use crate::message::{Answer, CaseModel, Event, Input};

pub(crate) fn open(input: &Input) -> Outcome<File<Case>> {
    File::read(format::read(input.text.as_bytes()), input.case)
}

pub(crate) fn model(input: &Input) -> Outcome<CaseModel> {
    let file = open(input)?;
    let rows =
        file.case().pieces().map(|piece| piece.edges().map(|value| value.to_string()).into());
    let swatches =
        rotamatch_io::tiles::swatches(&format::to_tiles(file.case(), None).0).split_off(1);
    let pieces = rows.len();
    Ok(file.into_model(rows.into(), pieces, swatches))
}

pub(crate) fn solve(input: &Input) -> Outcome {
    let file = open(input)?;
    let case = file.case();
    let layout = solver::solve(file.case().pieces());
    let (headline, panel) = match layout {
        Some(_) => ("the ring closes", format::panel(case, layout)),
        None => ("no solution", format::dead_end_panel(case)),
    };
    post(&Event::Answer(Answer {
        headline: headline.to_owned(),
        solved: Some(layout.is_some()),
        svg: Some(panel.into_svg()),
        notes: format::reasons(case, layout),
        json: written(|out| format::write_json(out, case, layout)),
        ..Answer::default()
    }));
    Ok(())
}

pub(crate) fn output(text: &str) -> Outcome {
    File::read(format::read(text.as_bytes()), 0)?.post_output(
        |_| false,
        |out, case| format::write_answer(out, case, solver::solve(case.pieces())),
    )
}
