//! Letter case and white space, in an output whose tokens are right.

use super::strict::visible;
use super::tokens::is_space;

/// The white space before each token and the token; the last token is empty.
fn parts(mut text: &[u8]) -> impl Iterator<Item = [&[u8]; 2]> {
    let mut is_done = false;
    std::iter::from_fn(move || {
        let mut take = |spaces: bool| {
            let length = text.iter().take_while(|&&byte| is_space(byte) == spaces).count();
            text.split_off(..length).unwrap_or_default()
        };
        let part = [take(true), take(false)];
        (!std::mem::replace(&mut is_done, part[1].is_empty())).then_some(part)
    })
}

/// The line that holds the byte at `at`, with all that is invisible spelled out.
fn shown(text: &[u8], at: usize) -> String {
    let start = text[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    match text[start..].split_inclusive(|&byte| byte == b'\n').next() {
        Some(line) => format!(
            "`{}`",
            visible(&line.iter().take(80).copied().map(char::from).collect::<String>())
        ),
        None => "nothing".to_owned(),
    }
}

/// How `output` spells one case's `right` line differently.
pub(super) fn difference(
    output: &[u8],
    right: &[u8],
    letter_case: bool,
    white_space: bool,
) -> Option<String> {
    let mut at = [0, 0];
    for (own, due) in parts(output).zip(parts(right)) {
        let shared = own[0].iter().zip(due[0]).take_while(|(a, b)| a == b).count();
        // Another valid layout has other numbers.
        let is_word = !own[1].iter().all(u8::is_ascii_digit);
        let is_misspelt = letter_case && is_word && own[1] != due[1];
        let (what, at) = match () {
            () if white_space && own[0] != due[0] => ("white space", at.map(|at| at + shared)),
            () if is_misspelt => ("letter case", [at[0] + own[0].len(), at[1] + due[0].len()]),
            () => {
                at = [at[0] + own[0].len() + own[1].len(), at[1] + due[0].len() + due[1].len()];
                continue;
            }
        };
        let own = shown(output, at[0]);
        let due = shown(right, at[1]);
        return Some(format!("the {what} differs: {own} should be {due}"));
    }
    None
}
