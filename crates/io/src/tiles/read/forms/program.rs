//! A paste from a program, or JSON: the pieces are the innermost lists.

use std::collections::{BTreeMap, HashSet};

use super::fields;
use super::lists::{self, List};
use super::page::{Claim, Page};
use super::syntax::{self, Excess, Item, MOST_DEPTH};
use crate::diagnostic::{Cure, Diagnostic};
use crate::tiles::assumption::{Assumption, Form};
use crate::tiles::read::frame;
use crate::tiles::read::source::{Line, Word};
use crate::tiles::read::table::{Row, Table, commonest, shape_with};
use crate::tiles::read::topic::Topic;
use crate::words::counted;

/// Six labels and a name.
const LONGEST_PIECE: usize = 7;

pub(super) fn read(page: &Page) -> Claim {
    let has_bracket = |line: &Line| page.content(line).contains(['(', '[', '{']);
    let first_bracket = page.lines.iter().position(has_bracket)?;
    let items = match syntax::parse(&without_rule_lines(page)) {
        Ok(items) => items,
        Err(excess) => return page.plain_pieces.is_none().then(|| Err(refusal(page, &excess))),
    };
    let mut lists = lists::find(&items);
    // What a key calls pieces goes before what has no key, and that before what is called otherwise.
    let rank = |list: &List| (list.topic == Some(Topic::Pieces), list.topic.is_none());
    let best = lists.iter().filter(|list| is_piece_like(list)).map(rank).max()?;
    lists.retain(|list| rank(list) == best);
    let likely = lists.iter().filter(|list| is_piece_like(list));
    let setting = commonest(likely.map(|list| &list.setting))?.0.clone();
    lists.retain(|list| list.setting == setting);
    drop_common_callee(page, &mut lists);

    let (doubt, order) = (doubt(page, &lists), lists.iter().find_map(|list| list.order.clone()));
    let mut table = Table { order, ..Table::of(rows(page, lists)) };
    outweighs_plain_lines(page, &items, &table).then_some(())?;
    table.assumed.push(Assumption::Form(Form::Program));
    fields::take(page, &items, &mut table);
    let doubt = doubt.filter(|(_, is_of_board)| {
        !is_of_board || table.stated.board.or(table.header.board).is_none()
    });
    let doubt = doubt.map(|(fault, _)| fault).or_else(|| one_long_list(page, &table));
    Some(match doubt {
        Some(fault) => Err(fault.having_read(table.as_read())),
        None => page.refuse_unknown_keys(&page.lines[..first_bracket]).map(|()| table),
    })
}

/// In `Edge(cat, head)` the callee only names a type, but `Head(cat)` differs from `Tail(cat)`.
fn drop_common_callee(page: &Page, lists: &mut [List]) {
    let callee = |cell: &Word| {
        let (callee, _) = cell.text.split_once(' ')?;
        page.source.text[cell.span.clone()]
            .strip_prefix(callee)?
            .starts_with(['(', '[', '{'])
            .then(|| callee.to_owned())
    };
    let callees: HashSet<Option<String>> =
        lists.iter().flat_map(|list| &list.cells).map(callee).collect();
    if let [Some(callee)] = &Vec::from_iter(callees)[..] {
        lists
            .iter_mut()
            .flat_map(|list| &mut list.cells)
            .for_each(|cell| _ = cell.text.drain(..=callee.len()));
    }
}

/// Why the lists may not be the pieces of one puzzle, and whether a stated board would settle that.
fn doubt(page: &Page, lists: &[List]) -> Option<(Diagnostic, bool)> {
    let fault = |list: &List, message: String| page.source.fault(&list.cells[0].span, message);
    if let Some(cube) = lists.iter().find(|list| list.is_cube) {
        let message = "this has a front and a back, so it is a cube and no flat piece".to_owned();
        return Some((fault(cube, message).cure(Cure::Cubes), false));
    }
    let mut by_parent: BTreeMap<Option<usize>, Vec<&List>> = BTreeMap::new();
    lists.iter().for_each(|list| by_parent.entry(list.parent).or_default().push(list));
    let groups = Vec::from_iter(by_parent.into_values());
    (groups.len() > 1
        && groups.iter().all(|group| group.len() > 1)
        && !page.settings.states_board())
    .then_some(())?;
    let is_puzzle =
        |group: &Vec<&List>| page.settings.is_filled_by(group.iter().map(|list| &list.cells[..]));
    let is_piece = groups.iter().all(|group| group.len() == groups[0].len())
        && shape_with(groups[0].len())
            .is_some_and(|shape| frame::outline(shape, &vec![0; groups.len()], true).is_some());
    let others = [
        groups.iter().all(is_puzzle).then(|| counted(groups.len(), "puzzle")),
        is_piece.then(|| format!("{} with a list for each side", counted(groups.len(), "piece"))),
    ];
    let others = Some(Vec::from_iter(others.into_iter().flatten()).join(", or "))
        .filter(|others| !others.is_empty())?;
    let fault = fault(
        groups[1][0],
        format!("these lists may be one puzzle of {}, or {others}", counted(lists.len(), "piece")),
    );
    Some((fault.help("keep one puzzle in the file, with one value for each side; if it is one, give its `board`"), true))
}

/// The text with blanks in place of all but the page's lines, so that offsets hold.
fn without_rule_lines(page: &Page) -> String {
    let mut text = String::new();
    for line in page.lines {
        text.extend(std::iter::repeat_n(' ', line.whole.start - text.len()));
        text.push_str(&page.source.text[line.whole.clone()]);
        text.push('\n');
    }
    // A bracket that is never closed ends with this text, which must not be longer than the file.
    text.pop();
    text
}

fn refusal(page: &Page, excess: &Excess) -> Diagnostic {
    match *excess {
        Excess::Depth(at) => {
            (page.source.fault(&(at..at + 1), "the brackets are nested too deeply"))
                .expected(format!("at most {MOST_DEPTH} levels"))
        }
        Excess::Items(at) => page.source.fault(&(at..at), "there are too many values"),
    }
}

/// Whether a string holds all the labels of a piece, packed or apart.
fn is_whole_piece(cell: &Word) -> bool {
    let words = cell.text.split([' ', ',']).filter(|word| !word.is_empty()).count();
    cell.is_quoted
        && shape_with(if words == 1 { cell.text.chars().count() } else { words }).is_some()
}

fn is_piece_like(list: &List) -> bool {
    list.cells.len() >= 3 || list.cells.last().is_some_and(is_whole_piece)
}

fn rows(page: &Page, mut pieces: Vec<List>) -> Vec<Row> {
    let line_of = |cell: &Word| page.line_number(cell.span.start);
    if let [List { cells, .. }] = &mut pieces[..] {
        // One long list holds a piece in each string, or on each line.
        let is_tall = line_of(&cells[0]) != line_of(&cells[cells.len() - 1]);
        let lines = cells.chunk_by(|a, b| line_of(a) == line_of(b));
        let has_piece_lines = lines.clone().all(|line| shape_with(line.len()).is_some());
        if cells.iter().all(is_whole_piece)
            && !has_piece_lines
            && (is_tall || cells.len() > LONGEST_PIECE)
        {
            return cells.drain(..).map(|cell| Row::new(line_of(&cell), vec![cell])).collect();
        }
        if cells.len() > LONGEST_PIECE {
            return lines.map(|cells| Row::new(line_of(&cells[0]), cells.to_vec())).collect();
        }
    }
    let names: HashSet<_> =
        pieces.iter().flat_map(|list| &list.name).map(|name| &name.text).collect();
    let are_named = names.len() == pieces.len() && pieces.len() > 1;
    let row = |List { name, cells, .. }| Row {
        line: line_of(&cells[0]),
        name: name.filter(|_| are_named),
        cells,
    };
    pieces.into_iter().map(row).collect()
}

/// Brackets in a title, a remark or a label do not make a file a program.
fn outweighs_plain_lines(page: &Page, items: &[Item], table: &Table) -> bool {
    let start = |item: &Item| item.span().start;
    let lines = items.chunk_by(|a, b| page.line_number(start(a)) == page.line_number(start(b)));
    let plain_length = |line: &[Item]| {
        let words = line.iter().take_while(|item| item.word().is_some()).count();
        let is_declaration =
            page.source.text[start(&line[0])..start(&line[line.len() - 1])].contains('=');
        ((words >= 3 || words == line.len()) && !is_declaration).then_some(words)
    };
    let plain = commonest(lines.filter_map(plain_length)).map_or(0, |(_, count)| count);
    let usual = table.usual_length();
    let pieces = table.rows.iter().filter(|row| row.cells.len() == usual).count();
    let is_as_good = |count: usize| {
        let is_whole = |row: &Row| {
            row.cells.len() == usual && (usual >= 3 || row.cells.iter().any(is_whole_piece))
        };
        4 * pieces >= 3 * count
            && table.rows.iter().all(is_whole)
            && (pieces > 1 || page.lines.len() == 1)
    };
    plain < pieces && page.plain_pieces.is_none_or(is_as_good)
}

fn one_long_list(page: &Page, table: &Table) -> Option<Diagnostic> {
    let [only] = &table.rows[..] else { return None };
    let fault = page
        .source
        .fault(&only.cells.get(LONGEST_PIECE)?.span, "this one list seems to hold all the pieces");
    Some(fault.expected("each piece on a line, or in brackets, of its own"))
}
