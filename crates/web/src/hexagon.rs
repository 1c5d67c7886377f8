//! Hexagon Perplexagon.

use rotamatch_io::hexagon::{self as format, Case, Question};
use rotamatch_io::{Format, Ink};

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
    let mut question = Question::default();
    question.explain = true;
    let report = format::ask(file.case(), &question);
    post(&Event::Answer(Answer {
        svg: Some(report.panel().into_svg()),
        json: written(|out| report.write(out, Format::Json)),
        ..report.summary().into()
    }));
    Ok(())
}

pub(crate) fn output(text: &str) -> Outcome {
    let question = Question::default();
    File::read(format::read(text.as_bytes()), 0)?.post_output(
        |_| false,
        |out, case| format::ask(case, &question).write(out, Format::Text(Ink::Plain)),
    )
}
