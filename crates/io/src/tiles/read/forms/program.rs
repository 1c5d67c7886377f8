//! A paste from a program, or JSON: the pieces are the innermost lists.

use std::collections::HashSet;

use super::lists::{self, List, has_key, word_of};
use super::page::{Claim, Page};
use super::syntax::{self, Excess, Item, MOST_DEPTH, Value};
use crate::diagnostic::Diagnostic;
use crate::tiles::assumption::{Assumption, Form};
use crate::tiles::read::source::{Line, Word};
use crate::tiles::read::table::{Row, Table, commonest, shape_with};
use crate::tiles::rules::{Outline, SideOrder};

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
    if lists.iter().any(|list| list.is_announced && is_piece_like(list)) {
        lists.retain(|list| list.is_announced);
    }
    let likely = lists.iter().filter(|list| is_piece_like(list));
    let setting = commonest(likely.map(|list| &list.setting))?.0.clone();
    let (pieces, others): (Vec<List>, _) =
        lists.into_iter().partition(|list| list.setting == setting);

    let mut table = Table::default();
    table.header.sides =
        pieces.iter().all(|list| list.has_side_keys).then_some(SideOrder::CLOCKWISE);
    table.rows = rows(page, pieces);
    outweighs_plain_lines(page, &items, &table).then_some(())?;
    table.assumed.push(Assumption::Form(Form::Program));
    let skipped = others.iter().filter(|list| list.cells.len() >= 3).take(3);
    table.assumed.extend(
        skipped.map(|list| Assumption::OtherList(page.line_number(list.cells[0].span.start))),
    );
    take_size(&items, &mut table);
    let checked =
        page.refuse_unknown_keys(&page.lines[..first_bracket]).and_then(|()| check(page, &table));
    Some(checked.map(|()| table))
}

/// The text with blanks in place of all but the page's lines, so that offsets hold.
fn without_rule_lines(page: &Page) -> String {
    let mut text = String::new();
    for line in page.lines {
        text.extend(std::iter::repeat_n(' ', line.whole.start - text.len()));
        text.push_str(&page.source.text[line.whole.clone()]);
        text.push('\n');
    }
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
    let start = |item: &Item| match &item.value {
        Value::Word(word) => word.span.start,
        Value::Group(group) => group.span.start,
    };
    let lines = items.chunk_by(|a, b| page.line_number(start(a)) == page.line_number(start(b)));
    let plain_length = |line: &[Item]| {
        let words = line.iter().take_while(|item| word_of(item).is_some()).count();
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

/// `width` and `height`, or `rows` and `columns`, beside the pieces.
fn take_size(items: &[Item], table: &mut Table) {
    let fields = match items {
        [Item { value: Value::Group(object), .. }] => &object.items,
        _ => items,
    };
    let field = |keys: &[&str]| fields.iter().find(|item| has_key(item, keys)).and_then(word_of);
    if let (Some(width), Some(height)) =
        (field(&["width", "columns", "cols"]), field(&["height", "rows"]))
        && let (Some(across), Some(down)) = (width.number(), height.number())
        && across.checked_mul(down) == Some(table.rows.len())
        && table.usual_length() == 4
    {
        table.header.board = Some(Outline::Rectangle(across, down));
        table.size_span = Some(width.span.clone());
    }
}

/// Fails at pieces that the lists do not part, or do not hold.
fn check(page: &Page, table: &Table) -> Result<(), Diagnostic> {
    if let [only] = &table.rows[..]
        && let Some(extra) = only.cells.get(LONGEST_PIECE)
    {
        let fault = page.source.fault(&extra.span, "this one list seems to hold all the pieces");
        return Err(fault.expected("each piece on a line, or in brackets, of its own"));
    }
    let cells = || table.rows.iter().flat_map(|row| &row.cells);
    let labels: HashSet<&str> = cells().map(|cell| cell.text.as_str()).collect();
    let used: HashSet<u64> = cells().map(|cell| page.line_number(cell.span.start)).collect();
    let is_label =
        |word: &Word| labels.contains(word.text.trim_matches(|c| "()[]{}\"':".contains(c)));
    let usual = table.usual_length();
    let is_stray = |line: &&Line| {
        let text = page.content(line);
        let is_list = text.contains(['(', '[', '{']) && text.contains([')', ']', '}']);
        let is_piece = line.words.len() == usual.max(3) && line.words.iter().all(is_label);
        is_piece && !is_list && !used.contains(&line.number)
    };
    page.lines.iter().find(is_stray).map_or(Ok(()), |line| {
        let fault =
            page.source.fault(&line.words[0].span, "this looks like a piece, but is not in a list");
        Err(fault.expected("brackets round it, like the others"))
    })
}
