//! From a list of pieces to a set of cubes: their number, the order of their faces, and their colours.

use rotamatch_core::cubes::Cube;
use rotamatch_core::tower::MOST_CUBES;

use super::document::Document;
use super::schema::{Rules, offer_orders};
use crate::cubes::colour_name::without_syntax;
use crate::cubes::names::Interner;
use crate::cubes::{Case, FaceOrder};
use crate::diagnostic::{Cure, Diagnostic};
use crate::lines::Line;
use crate::lists::{self, Listing, Pieces, Row, RuleLine, Source, Table, Unread, Word};
use crate::text::{LetterCase, Spelled, Spelling};
use crate::words::{counted, grouped, parts_of, quoted};

/// How the order of faces is settled where the file does not give it.
#[derive(Clone, Copy)]
pub(super) struct Faces {
    /// This order goes before the file's own `faces` line.
    pub(super) stated: Option<FaceOrder>,
    /// This order holds if nothing else gives one.
    pub(super) otherwise: Option<FaceOrder>,
}

/// The set in `source`. Its faces are listed in the order `faces`, or in the one that it gives itself.
///
/// # Errors
/// If the file is no set of cubes, could be more than one, or has no order of faces.
pub fn open<'a>(
    source: impl Into<Spelled<'a>>,
    faces: Option<FaceOrder>,
) -> Result<Document, Diagnostic> {
    load(source.into(), Faces { stated: faces, otherwise: None }, Unread::Refuse)
}

/// The set on `line`, as [`open`] finds it in a file of just that line. Of the `spelling` only letter case
/// counts, as lines are text.
///
/// # Errors
/// As [`open`].
pub fn open_line(
    line: &Line,
    spelling: Spelling,
    faces: Option<FaceOrder>,
) -> Result<Document, Diagnostic> {
    let spelling = Spelling { encoding: None, ..spelling };
    let mut document = line.read(|text| open(spelling.of(text), faces))?;
    document.assumed.retain(|layout| !layout.is_of_form());
    Ok(document)
}

/// Just the cubes in `source`. If neither `faces` nor the file gives their order, it is that of
/// Colored Cubes.
///
/// # Errors
/// If the file is no set of cubes, or could be more than one.
pub fn read<'a>(
    source: impl Into<Spelled<'a>>,
    faces: Option<FaceOrder>,
) -> Result<Case, Diagnostic> {
    let faces = Faces { stated: faces, otherwise: Some(FaceOrder::JUDGE) };
    load(source.into(), faces, Unread::Refuse).map(|document| document.case)
}

pub(super) fn load(spelled: Spelled, faces: Faces, unread: Unread) -> Result<Document, Diagnostic> {
    let case_sensitive = spelled.spelling.case_sensitive;
    let source = &Source::load(spelled)?;
    read_set(source, faces, case_sensitive, unread)
        .map_err(|fault| fault.or_several_puzzles(&source.text))
}

fn read_set(
    source: &Source,
    faces: Faces,
    case_sensitive: Option<bool>,
    unread: Unread,
) -> Result<Document, Diagnostic> {
    let (mut listing, rule_lines) = Listing::read(source, &["faces", "case-sensitive"])?;
    let stated = Stated::by_lines(&rule_lines, source)?;
    let mut rules = Rules { faces: faces.stated.or(stated.faces) };
    let mut table = lists::forms::cut(&mut listing, &rules)?;
    rules.faces = take_faces_key(&mut table).filter(|_| rules.faces.is_none()).or(rules.faces);
    take_closing_zero(&mut table, source)?;
    lists::rows::keep_pieces(&mut table, source, &rules)?;
    check_count(&table, source)?;
    let Pieces { mut table, ignored, left_over, remarks } =
        lists::close(table, &listing, &rules, unread)?;
    refuse_cut_name(&table, source)?;

    let own_order = table.order.as_ref().and_then(|order| FaceOrder::with_places(&order.places));
    let Some(order) = own_order.or(rules.faces).or(faces.otherwise) else {
        let fault =
            source.fault(&table.rows[0].span(), "nothing says in which order the faces are listed");
        return Err(offer_orders(fault, None).cure(Cure::FaceOrder));
    };
    if own_order.is_none() {
        for row in &mut table.rows {
            row.cells = lists::arranged(&row.cells, &order.places());
        }
    }
    let mut spans: Vec<_> = table
        .header
        .iter()
        .map(Row::span)
        .chain(table.cells().map(|cell| cell.span.clone()))
        .collect();
    spans.sort_by_key(|span| span.start);
    let case_sensitive = case_sensitive.or(stated.case_sensitive);
    Ok(Document {
        case: number_colours(&table, source, case_sensitive.into())?,
        cube_names: table
            .rows
            .iter()
            .map(|row| Some(row.name.clone()?.text))
            .collect::<Option<_>>()
            .unwrap_or_default(),
        faces: order,
        assumed: table.assumed,
        ignored,
        warnings: table.warnings,
        left_over,
        remarks,
        spans,
    })
}

/// What the rule lines say.
#[derive(Default)]
struct Stated {
    faces: Option<FaceOrder>,
    case_sensitive: Option<bool>,
}

impl Stated {
    fn by_lines(lines: &[RuleLine], source: &Source) -> Result<Self, Diagnostic> {
        let mut stated = Self::default();
        for line in lines {
            let is_repeated = if line.key.text == "faces" {
                let order =
                    line.value().parse().map_err(|expected| line.misread(source, expected))?;
                stated.faces.replace(order).is_some()
            } else {
                let switch = lists::switch(&line.value())
                    .map_err(|expected| line.misread(source, expected))?;
                stated.case_sensitive.replace(switch).is_some()
            };
            if is_repeated {
                return Err(line.given_twice(source));
            }
        }
        Ok(stated)
    }
}

/// The order under the key `faces` of a paste.
fn take_faces_key(table: &mut Table) -> Option<FaceOrder> {
    let fields = table.paste.as_ref()?.fields(&table.span());
    let field = fields.into_iter().find(|field| parts_of(field.key()) == ["faces"])?;
    let order = field.word().cloned().or_else(|| field.words())?.text.parse().ok()?;
    table.consume(field.span().clone());
    Some(order)
}

/// A set may end with a 0, as a case of Colored Cubes does.
fn take_closing_zero(table: &mut Table, source: &Source) -> Result<(), Diagnostic> {
    let is_count =
        |row: &Row| row.name.is_none() && row.cells.len() == 1 && row.numbers().is_some();
    let is_zero = |row: &Row| is_count(row) && row.cells[0].text == "0";
    let Some(count) = table.rows.iter().position(is_count) else { return Ok(()) };
    let Some(zero) = table.rows.iter().skip(count + 1).position(is_zero) else { return Ok(()) };
    let rest = table.rows.split_off(count + 1 + zero);
    if let Some(more) = rest.get(1) {
        let fault = source.fault(&more.cells[0].span, "there is more after the closing 0");
        return Err(fault.expected("one set of cubes"));
    }
    table.consume(rest[0].span());
    Ok(())
}

fn check_count(table: &Table, source: &Source) -> Result<(), Diagnostic> {
    let cubes = table.rows.len();
    if let Some(extra) = table.rows.get(MOST_CUBES) {
        let fault = source.fault(&extra.cells[0].span, "there are too many cubes");
        return Err(fault.expected(format!("at most {}", grouped(MOST_CUBES))));
    }
    let is_count = |at: usize| at == 0 && table.header[at].numbers() == Some(vec![cubes]);
    let Some(wrong) = (0..table.header.len()).find(|&at| !is_count(at)) else { return Ok(()) };
    let message = format!("this line does not count the {} below it", counted(cubes, "cube"));
    Err(source
        .fault(&table.header[wrong].span(), message)
        .expected(format!("one line with the number {cubes}, or none")))
}

/// A file that stops without a line end may have been cut off. That changes the answer if its last
/// name is new, and is the start of another.
fn refuse_cut_name(table: &Table, source: &Source) -> Result<(), Diagnostic> {
    let Some(last) =
        table.cells().find(|cell| cell.span.end == source.text.len() && !cell.is_quoted)
    else {
        return Ok(());
    };
    let mut others = table.cells().filter(|cell| cell.span != last.span);
    if others.clone().any(|cell| cell.text == last.text) {
        return Ok(());
    }
    let Some(whole) = others.find(|cell| cell.text.starts_with(&last.text)) else { return Ok(()) };
    let message = format!(
        "the input stops at {}, which may be {} cut off",
        quoted(&last.text),
        quoted(&whole.text)
    );
    Err(source.fault(&last.span, message).expected("a line end"))
}

/// Colours are numbered as the file first shows them.
fn number_colours(
    table: &Table,
    source: &Source,
    letter_case: LetterCase,
) -> Result<Case, Diagnostic> {
    let mut interner = Interner::new(letter_case);
    let mut colour = |cell: &Word| {
        let place = || source.place(&cell.span);
        let name =
            if cell.is_quoted { cell.text.clone() } else { without_syntax(&cell.text, place)? };
        source.check(&Word { text: name.clone(), ..cell.clone() })?;
        interner.colour(&name, place)
    };
    let mut cubes = Vec::new();
    for row in &table.rows {
        let mut faces: Vec<usize> = (0..6).collect();
        faces.sort_by_key(|&face| row.cells[face].span.start);
        let mut cube = Cube::default();
        for face in faces {
            cube[face] = colour(&row.cells[face])?;
        }
        cubes.push(cube);
    }
    Ok(Case { number: 1, cubes: cubes.into(), names: interner.take() })
}
