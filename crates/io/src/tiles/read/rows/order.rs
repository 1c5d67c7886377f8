//! A title or a comment above the pieces that gives the order of their sides.

use crate::tiles::assumption::Assumption;
use crate::tiles::read::accounts::Role;
use crate::tiles::read::settings::Settings;
use crate::tiles::read::source::Source;
use crate::tiles::read::table::{Table, arranged};
use crate::tiles::rules::{SideOrder, directions};

/// So many lines from the top are looked at.
const MOST_LINES: usize = 32;

/// Anything else that gives the order goes before such a remark. A design's comment lists its labels,
/// which may be any words.
pub(super) fn take_from_remarks(table: &mut Table, source: &Source, settings: &Settings) {
    let is_ours = source.text.starts_with("# rotamatch ");
    if table.order.is_some() || settings.options.sides.is_some() || is_ours {
        return;
    }
    let (sides, mut start) = (table.usual_length(), 0);
    let above =
        source.text.split_inclusive('\n').take(MOST_LINES.min(table.rows[0].line as usize - 1));
    for (number, line) in (1..).zip(above) {
        let span = start..start + line.trim_end().len();
        start += line.len();
        if let Some(places) = places_in(line, sides).filter(|_| !settings.lines.contains(&number)) {
            table.rows.iter_mut().for_each(|row| row.cells = arranged(&row.cells, &places));
            table.accounts.assign(&span, Role::Rule);
            table.assumed.retain(|known| *known != Assumption::Title(number));
            table.assumed.push(Assumption::SideNames(number));
            table.order = Some((places, span));
            return;
        }
    }
}

/// The sides' names in a row, or else the word "anticlockwise".
fn places_in(line: &str, sides: usize) -> Option<Vec<usize>> {
    let line = line.to_lowercase();
    let words = line.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_');
    let words =
        Vec::from_iter(words.filter(|word| !["", "-", "and", "then"].contains(word)).take(64));
    let named = words
        .windows(sides)
        .find_map(|words| directions::places(words).filter(|places| places.len() == sides));
    let initials = || {
        words
            .iter()
            .filter(|word| word.len() == 4)
            .find_map(|word| word.parse::<SideOrder>().ok())
            .filter(|_| line.contains("order"))
    };
    let is_reversed = ["anticlockwise", "counterclockwise"]
        .iter()
        .any(|word| line.replace(['-', ' '], "").contains(word));
    named.or_else(|| initials().or(is_reversed.then_some(SideOrder::ANTICLOCKWISE))?.places(sides))
}
