//! The bullets of a list, which are syntax.

use crate::tiles::read::source::Line;

const BULLETS: [&str; 7] = ["-", "*", "+", "•", "◦", "–", "·"];

/// The lines without their bullets, if about all start with one that stands nowhere else.
pub(super) fn without(lines: &[Line]) -> Option<Vec<Line>> {
    let bullet = &lines.last()?.words[0].text;
    let has_bullet = |line: &Line| {
        line.words[0].text == *bullet && !line.words[0].is_quoted && line.words.len() > 1
    };
    let is_label = lines.iter().any(|line| line.words[1..].iter().any(|word| word.text == *bullet));
    let count = lines.iter().rev().take_while(|line| has_bullet(line)).count();
    (BULLETS.contains(&bullet.as_str()) && !is_label && count > 1 && count + 5 >= lines.len())
        .then_some(())?;
    let strip = |line: &Line| {
        let skipped = usize::from(has_bullet(line));
        let start = if skipped == 1 { line.words[0].span.end } else { line.content.start };
        let whole = start.max(line.whole.start)..line.whole.end;
        Line {
            number: line.number,
            whole,
            content: start..line.content.end,
            words: line.words[skipped..].to_vec(),
        }
    };
    Some(lines.iter().map(strip).collect())
}
