//! A paste from a program, or JSON: the pieces are the innermost lists.

use std::collections::{BTreeMap, HashSet};

use super::innermost::{self, List};
use crate::diagnostic::{Cure, Diagnostic};
use crate::lists::assumption::{Assumption, Form};
use crate::lists::keys::stem;
use crate::lists::listing::Listing;
use crate::lists::schema::Schema;
use crate::lists::source::{Line, OPENING_BRACKETS, Source, Word};
use crate::lists::syntax::{self, Item};
use crate::lists::table::{Row, Table, commonest, is_full_set};
use crate::text::token;
use crate::words::counted;

/// The longest piece has six labels and a name.
const LONGEST_PIECE: usize = 7;

pub(super) fn read(listing: &Listing, schema: &dyn Schema) -> Result<Option<Table>, Diagnostic> {
    let source = listing.source;
    if !listing.lines.iter().any(|line| listing.content(line).contains(OPENING_BRACKETS)) {
        return Ok(None);
    }
    let paste = match syntax::parse(source, &listing.taken) {
        Ok(paste) => paste,
        Err(_) if listing.plain_pieces.is_some() => return Ok(None),
        Err(fault) => return Err(fault),
    };
    let mut lists = likeliest(innermost::find(&paste.items, schema), schema);
    let Some(first) = lists.first() else { return refuse_bracketed_lines(listing, schema) };
    let fields = first.item.group().map_or(&[][..], |group| &group.items);
    let keys = fields.iter().map(|field| field.key().to_owned()).collect();
    drop_common_callee(source, &mut lists);

    let mut table = Table::of(rows(source, &lists, schema));
    if !outweighs_plain_lines(listing, &paste.items, &table, schema) {
        return refuse_bracketed_lines(listing, schema);
    }
    table.heads = keys;
    table.order = lists.iter().find_map(|list| list.order.clone());
    table.assumed.push(Assumption::Form(Form::Paste));
    table.doubt_of_size = several_puzzles(source, &lists, schema);
    if let Some(fault) =
        unkeyed_among_keyed(source, &lists).or_else(|| one_long_list(source, &table))
    {
        return Err(fault.having_read(table.as_read(schema)));
    }
    table.paste = Some(paste);
    Ok(Some(table))
}

/// Declines the file, unless most of its lines are lists in brackets. As plain words, those would
/// lend their brackets to their first and last labels.
fn refuse_bracketed_lines(
    listing: &Listing,
    schema: &dyn Schema,
) -> Result<Option<Table>, Diagnostic> {
    let is_list = |line: &&Line| {
        let text = listing.content(line).trim_end_matches(|c| token::is_separator(c) || c == '.');
        let inside =
            text.strip_suffix([')', ']', '}']).and_then(|text| text.split_once(OPENING_BRACKETS));
        inside.is_some_and(|(_, inside)| {
            !inside.contains(token::BRACKETS) && token::values(inside).count() >= 3
        })
    };
    let lists: Vec<&Line> = listing.lines.iter().filter(is_list).collect();
    if listing.plain_pieces.is_none_or(|pieces| 2 * lists.len() <= pieces) {
        return Ok(None);
    }
    let fault =
        listing.source.fault(&lists[0].words[0].span, "these lists in brackets are not all alike");
    Err(fault.help(format!("write all pieces in one way, such as `{}`", schema.example())))
}

/// The lists that are the pieces. What a key calls pieces goes before what has no key, and of those
/// the lists win that are alike in their depth and their callee.
fn likeliest<'a>(mut lists: Vec<List<'a>>, schema: &dyn Schema) -> Vec<List<'a>> {
    let names_sides = |list: &List| {
        let texts: Vec<&str> =
            list.cells.iter().take(LONGEST_PIECE).map(|cell| &*cell.text).collect();
        let places = (schema.side_names().places)(&texts);
        list.item.key.is_some() && places.is_some_and(|places| places.len() == list.cells.len())
    };
    // One list of the sides under a key is their order. Several are pieces with such labels.
    if lists.iter().filter(|list| names_sides(list)).count() == 1 {
        lists.retain(|list| !names_sides(list));
    }
    let is_piece_like = |list: &&List| {
        list.cells.len() >= 3 || list.cells.last().is_some_and(|cell| is_whole_piece(cell, schema))
    };
    let best = lists.iter().filter(is_piece_like).map(|list| list.called).max();
    lists.retain(|list| Some(list.called) == best);
    let setting =
        |list: &List<'a>| (list.depth, list.item.callee().map(|callee| callee.text.as_str()));
    let usual = commonest(lists.iter().filter(is_piece_like).map(setting)).map(|usual| usual.item);
    lists.retain(|list| Some(setting(list)) == usual);
    drop_legend(&mut lists);
    lists
}

/// Beside `a = [..]`, `b = [..]` and so on, a list under another kind of key is no piece if it has
/// every label once.
fn drop_legend(lists: &mut Vec<List>) {
    let Some(usual) = commonest(lists.iter().map(|list| stem(list.item.key()))) else { return };
    let labels: HashSet<String> =
        lists.iter().flat_map(|list| &list.cells).map(|cell| cell.text.clone()).collect();
    let is_legend = |list: &List| {
        let own: HashSet<&str> = list.cells.iter().map(|cell| cell.text.as_str()).collect();
        let is_apart = list.item.key.is_some() && stem(list.item.key()) != usual.item;
        is_apart && own.len() == list.cells.len() && own.len() == labels.len()
    };
    if usual.count > 1 && usual.count + 1 == lists.len() {
        lists.retain(|list| !is_legend(list));
    }
}

/// In `Edge(cat, head)` the callee only names a type, but `Head(cat)` differs from `Tail(cat)`.
fn drop_common_callee(source: &Source, lists: &mut [List]) {
    let callee = |cell: &Word| {
        let (callee, _) = cell.text.split_once(' ')?;
        let after = source.text[cell.span.clone()].strip_prefix(callee)?;
        after.starts_with(OPENING_BRACKETS).then(|| callee.to_owned())
    };
    let Some(common) = callee(&lists[0].cells[0]) else { return };
    if lists.iter().flat_map(|list| &list.cells).all(|cell| callee(cell).as_ref() == Some(&common))
    {
        for cell in lists.iter_mut().flat_map(|list| &mut list.cells) {
            cell.text.drain(..=common.len());
        }
    }
}

/// Keys give the order only for the pieces that have them.
fn unkeyed_among_keyed(source: &Source, lists: &[List]) -> Option<Diagnostic> {
    let keyed = lists.iter().find(|list| list.order.is_some())?;
    let is_unkeyed = |list: &&List| list.order.is_none() && list.cells.len() == keyed.cells.len();
    let unkeyed = lists.iter().find(is_unkeyed)?;
    let fault = source
        .fault(&unkeyed.cells[0].span, "other pieces name their sides, and this one does not");
    Some(fault.help("give all pieces the same keys"))
}

/// Why the lists may not be the pieces of one puzzle, if they stand in several groups.
fn several_puzzles(source: &Source, lists: &[List], schema: &dyn Schema) -> Option<Diagnostic> {
    let mut by_parent: BTreeMap<Option<usize>, Vec<&List>> = BTreeMap::new();
    for list in lists {
        by_parent.entry(list.parent).or_default().push(list);
    }
    let groups: Vec<Vec<&List>> = by_parent.into_values().collect();
    if groups.len() < 2 || groups.iter().any(|group| group.len() < 2) {
        return None;
    }
    let mut readings = Vec::new();
    if groups.iter().all(|group| is_full_set(schema, group.iter().map(|list| &list.cells[..]))) {
        readings.push(counted(groups.len(), "puzzle"));
    }
    let sides = groups[0].len();
    let are_even = groups.iter().all(|group| group.len() == sides);
    if are_even && schema.obvious_board(sides, groups.len()).is_some() {
        readings.push(format!("{} with a list for each side", counted(groups.len(), "piece")));
    }
    if readings.is_empty() {
        return None;
    }
    let message = format!(
        "these lists may be one puzzle of {}, or {}",
        counted(lists.len(), "piece"),
        readings.join(", or ")
    );
    let fault = source.fault(&groups[1][0].cells[0].span, message).cure(Cure::Each);
    let help = "keep one puzzle in the file, with one value for each side";
    Some(match schema.obvious_board(lists[0].cells.len(), lists.len()) {
        Some(board) => {
            let help = format!("{help}; if it is one, add `board: {board}`");
            fault.help(help).cure(Cure::Rule("board", board))
        }
        None => fault.help(format!("{help} and all pieces in one list")),
    })
}

/// Whether a string holds all the labels of a piece, packed or apart.
fn is_whole_piece(cell: &Word, schema: &dyn Schema) -> bool {
    let words = cell.text.split([' ', ',']).filter(|word| !word.is_empty()).count();
    let labels = if words == 1 { cell.text.chars().count() } else { words };
    cell.is_quoted && schema.is_piece_length(labels)
}

fn rows(source: &Source, pieces: &[List], schema: &dyn Schema) -> Vec<Row> {
    let row = |cells: &[Word]| Row::new(source.line_number(cells[0].span.start), cells.to_vec());
    if let [List { cells, order: None, .. }] = pieces {
        // One long list holds a piece in each string, or on each line.
        let lines = cells.chunk_by(|a, b| source.are_on_one_line(a.span.start, b.span.start));
        let is_long = cells.len() > LONGEST_PIECE;
        let is_tall = lines.clone().count() > 1;
        let has_piece_lines =
            is_tall && lines.clone().all(|line| schema.is_piece_length(line.len()));
        // Labels repeat, whereas pieces hardly do.
        let different: HashSet<&str> = cells.iter().map(|cell| cell.text.as_str()).collect();
        let are_labels = is_long && !is_tall && 2 * different.len() < cells.len();
        let are_pieces = cells.iter().all(|cell| is_whole_piece(cell, schema));
        let is_several = !schema.is_piece_length(cells.len()) || is_tall || source.is_json();
        if are_pieces && is_several && !has_piece_lines && !are_labels {
            return cells.chunks(1).map(row).collect();
        }
        if is_long {
            return lines.map(row).collect();
        }
    }
    let names: HashSet<&str> =
        pieces.iter().filter_map(|list| list.name).map(|name| name.text.as_str()).collect();
    let are_named = names.len() == pieces.len() && pieces.len() > 1;
    let named_row =
        |list: &List| Row { name: list.name.filter(|_| are_named).cloned(), ..row(&list.cells) };
    pieces.iter().map(named_row).collect()
}

/// Brackets in a title, a remark or a label do not make a file a paste.
fn outweighs_plain_lines(
    listing: &Listing,
    items: &[Item],
    table: &Table,
    schema: &dyn Schema,
) -> bool {
    let source = listing.source;
    let lines = items.chunk_by(|a, b| source.are_on_one_line(a.span().start, b.span().start));
    let plain_length = |line: &[Item]| {
        let words = line.iter().take_while(|item| item.word().is_some()).count();
        let text = &source.text[line[0].span().start..line[line.len() - 1].span().start];
        let is_assignment = text.contains('=') || words < 3 && line[0].key.is_some();
        let is_plain = words >= 3 || words == line.len();
        (is_plain && !is_assignment).then_some(words)
    };
    let plain_lines = commonest(lines.filter_map(plain_length)).map_or(0, |usual| usual.count);
    let usual = table.usual_length();
    let pieces = table.rows.iter().filter(|row| row.cells.len() == usual).count();
    let is_whole = |row: &Row| {
        let has_piece = row.cells.iter().any(|cell| is_whole_piece(cell, schema));
        row.cells.len() == usual && (usual >= 3 || has_piece)
    };
    let is_as_good = |plain_pieces: usize| {
        4 * pieces >= 3 * plain_pieces
            && table.rows.iter().all(is_whole)
            && (pieces > 1 || listing.lines.len() == 1)
    };
    plain_lines < pieces && listing.plain_pieces.is_none_or(is_as_good)
}

fn one_long_list(source: &Source, table: &Table) -> Option<Diagnostic> {
    let [only] = &table.rows[..] else { return None };
    let extra = only.cells.get(LONGEST_PIECE)?;
    let fault = source.fault(&extra.span, "this one list seems to hold all the pieces");
    Some(fault.expected("each piece in brackets of its own"))
}
