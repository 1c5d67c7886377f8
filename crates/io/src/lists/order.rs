//! Settles the order of the sides from what the file says: heads, keys and bare lists.

use super::assumption::Assumption;
use super::prose::Statement;
use super::schema::{RuleKind, Schema};
use super::source::Source;
use super::table::{Order, Table, arranged};
use crate::diagnostic::Diagnostic;
use crate::text::Span;

/// A comment, a title, or a value that no stage used.
pub(super) struct Prose {
    pub(super) text: String,
    pub(super) span: Span,
}

/// Obeys a bare list of the sides, unless something firmer gives their order. Fails if heads
/// contradict a rule, or if other prose may give an order and nothing else does.
pub(super) fn settle(
    table: &mut Table,
    prose: &[Prose],
    source: &Source,
    schema: &dyn Schema,
) -> Result<(), Diagnostic> {
    let sides = table.usual_length();
    let key = schema.rule_of_kind(RuleKind::Order).map_or("", |rule| rule.key);
    if let Some(order) = &table.order {
        if schema.states(key) && schema.stated_order(sides).as_ref() != Some(&order.places) {
            let message = format!("the file names the {key} here, in another order than the rule");
            return Err(source.fault(&order.span, message).help(format!("leave `{key}` out")));
        }
        return Ok(());
    }
    let mut possible = None;
    let mut obeyed: Option<Order> = None;
    for line in prose {
        match schema.side_names().read(&line.text, sides) {
            Some(Statement::Order(places)) => {
                let first =
                    obeyed.get_or_insert(Order { places: places.clone(), span: line.span.clone() });
                if first.places != places && !schema.states(key) {
                    let message = format!("an earlier line lists the {key} in another order");
                    let fault = source.fault(&line.span, message);
                    return Err(fault.help(format!("give the right one in a line `{key}: …`")));
                }
            }
            Some(Statement::Possible(order)) => {
                possible.get_or_insert((order, &line.span));
            }
            None => {}
        }
    }
    match (obeyed, possible) {
        (Some(order), _) if schema.states(key) => {
            if schema.stated_order(sides) != Some(order.places) {
                let message =
                    format!("this order is not used, since the rule `{key}` gives another");
                table.warnings.push(source.fault(&order.span, message));
            }
        }
        (Some(order), _) => obey(table, order, source),
        (None, Some((order, span))) if !schema.states(key) => {
            let message = format!("this may give the order of the {key}, or say something else");
            return Err(schema.offer_orders(source.fault(span, message), &order));
        }
        (None, _) => {}
    }
    Ok(())
}

fn obey(table: &mut Table, order: Order, source: &Source) {
    for row in &mut table.rows {
        row.cells = arranged(&row.cells, &order.places);
    }
    let line = source.line_number(order.span.start);
    table.assumed.retain(|assumption| *assumption != Assumption::Title(line));
    table.assumed.push(Assumption::SideNames(line));
    table.order = Some(order);
}
