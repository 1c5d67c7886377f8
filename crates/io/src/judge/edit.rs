//! Changing one case of a judge file, and nothing else in it: no comment, no layout, no other case.

use super::cases::Cases;
use super::tail::ROW_VALUES;
use crate::diagnostic::Diagnostic;
use crate::text::{Span, read_text, token};

/// A change to a case. Pieces count from 0, and sides are in the judge's order.
#[derive(Clone, Debug, serde::Deserialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[expect(missing_docs, reason = "the fields say what they are")]
pub enum Change {
    Set { piece: usize, side: usize, value: String },
    Add { values: Vec<String> },
    Remove { piece: usize },
}

/// `file` with `changes` to the case of this `number`. `read` must trace the values that it takes.
pub(crate) fn edit<Case>(
    file: &str,
    number: u64,
    changes: &[Change],
    read: fn(&[u8]) -> Cases<'_, Case>,
) -> Result<String, Diagnostic> {
    let before = read_text(file.as_bytes(), usize::MAX >> 1)?;
    let (spans, order) = read(before.as_bytes()).trace(number);
    let after = changed(before.clone(), &spans, order, changes)?;
    let cases = |file: &str| read(file.as_bytes()).take_while(Result::is_ok).count();
    if cases(&after) == cases(&before) {
        return Ok(after);
    }
    Err(read(after.as_bytes())
        .find_map(Result::err)
        .unwrap_or(Diagnostic::new("that would change other cases too")))
}

/// `file` with `changes` to the values at `spans`: perhaps a count, and then the pieces, each in `order`.
pub(crate) fn changed(
    mut file: String,
    spans: &[Span],
    order: [usize; 6],
    changes: &[Change],
) -> Result<String, Diagnostic> {
    let (count, values) = spans.split_at(spans.len() % ROW_VALUES);
    let rows = values.as_chunks::<ROW_VALUES>().0;
    let missing = || Diagnostic::new("the case has no such piece");
    let mut splices = Vec::new();
    let mut pieces = rows.len();
    for change in changes {
        splices.push(match change {
            Change::Set { piece, side, value } => {
                let (row, &at) = rows.get(*piece).zip(order.get(*side)).ok_or_else(missing)?;
                (row[at].clone(), token::spelled(value))
            }
            Change::Add { values } => {
                let mut listed: Vec<_> = order.iter().zip(values).collect();
                listed.sort_unstable();
                let line = listed
                    .into_iter()
                    .map(|(_, value)| token::spelled(value))
                    .collect::<Vec<_>>()
                    .join(" ");
                let end = spans.last().ok_or_else(missing)?.end;
                let rest = file[end..].lines().next().unwrap_or_default();
                let end = end + if token::values(rest).next().is_none() { rest.len() } else { 0 };
                pieces += 1;
                (end..end, format!("\n{line}"))
            }
            Change::Remove { piece } => {
                let row = rows.get(*piece).filter(|_| pieces > 1).ok_or_else(missing)?;
                pieces -= 1;
                (with_its_line(&file, row[0].start..row[ROW_VALUES - 1].end), String::new())
            }
        });
    }
    splices.extend(
        count
            .first()
            .filter(|_| pieces != rows.len())
            .map(|span| (span.clone(), pieces.to_string())),
    );
    splices.sort_by_key(|(span, _)| span.start);
    if splices.windows(2).any(|pair| pair[0].0.end > pair[1].0.start) {
        return Err(Diagnostic::new("two changes meet in one place"));
    }
    for (span, text) in splices.into_iter().rev() {
        file.replace_range(span, &text);
    }
    Ok(file)
}

/// `span`, or its whole line if that holds nothing else.
fn with_its_line(file: &str, span: Span) -> Span {
    let start = file[..span.start].trim_end_matches(token::is_separator).len();
    let rest = file[span.end..].trim_start_matches(token::is_separator);
    let is_alone = file[..start].ends_with('\n') && (rest.is_empty() || rest.starts_with('\n'));
    match file.len() - rest.len() {
        end if is_alone => start - 1..end,
        end if start == 0 && rest.starts_with('\n') => 0..end + 1,
        _ => span,
    }
}
