//! Telling one puzzle's file from another's, so that a mix-up gets advice and no answer.

use rotamatch_core::hexagon::Piece;

use crate::text::token;

/// Whether `rest`, which follows a file's first count, is hexagon pieces and cannot be that many
/// cubes with numbers for colours.
pub(crate) fn is_hexagon_cases(count: u64, rest: &str) -> bool {
    let mut values = Vec::new();
    let mut first_line = 0;
    for line in rest.lines() {
        for value in token::values(line) {
            match token::whole_number(&value) {
                Some(value @ 1..=6) => values.push(value as u8),
                _ => return false,
            }
        }
        if first_line == 0 {
            first_line = values.len();
        }
    }
    let pieces = values.as_chunks().0;
    pieces.len() >= 7
        && pieces.iter().all(|&edges| Piece::new(edges).is_some())
        && (pieces.len() as u64 > count || first_line == 42 && pieces.len() as u64 != count)
}

/// Whether `line` holds a cube: six values, mostly words.
pub(crate) fn is_cube(line: &str) -> bool {
    let values: Vec<_> = token::values(line).take(7).collect();
    values.len() >= 6 && values.iter().filter(|value| !token::looks_numeric(value)).count() > 3
}
