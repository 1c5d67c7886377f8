//! What the titles and the comments of a judge file say about the order of its faces.

use super::face_order::{FACES, FaceOrder};
use crate::diagnostic::{Diagnostic, Place};
use crate::lists::prose::Statement;
use crate::words::quoted;

/// The order of faces as far as the file has been read. A flag goes before a `faces:` line, that
/// before a bare list, and that before the judge's order.
#[derive(Default)]
pub(super) struct StatedOrder {
    by_flag: Option<FaceOrder>,
    by_rule: Option<FaceOrder>,
    by_list: Option<FaceOrder>,
    /// The fault of a line that left the order open. A line that states it may still follow.
    doubt: Option<Diagnostic>,
    /// Whether a cube has been read, so that the order can change no more.
    is_in_use: bool,
}

impl StatedOrder {
    pub(super) fn new(by_flag: Option<FaceOrder>) -> Self {
        Self { by_flag, ..Self::default() }
    }

    pub(super) fn get(&self) -> FaceOrder {
        self.by_flag.or(self.by_rule).or(self.by_list).unwrap_or(FaceOrder::JUDGE)
    }

    /// Takes `line` if it is a `faces:` line, and says whether it was.
    pub(super) fn take_rule(
        &mut self,
        line: &str,
        place: impl Fn() -> Place,
    ) -> Result<bool, Diagnostic> {
        let line = line.split('#').next().unwrap_or_default();
        let Some((key, list)) = line.split_once(':') else { return Ok(false) };
        if !key.trim_matches(|c: char| !c.is_alphanumeric()).eq_ignore_ascii_case("faces") {
            return Ok(false);
        }
        let order: FaceOrder = list
            .parse()
            .map_err(|expected| place().fault("this is no value for `faces`").expected(expected))?;
        if self.by_rule.is_some_and(|earlier| earlier != order) {
            return Err(place().fault("`faces` is given twice"));
        }
        if self.is_in_use && self.by_flag.is_none() && order != self.get() {
            return Err(self.too_late(&place(), Some(order)));
        }
        self.by_rule = Some(order);
        Ok(true)
    }

    /// Takes a title or a comment, and says whether it names the faces.
    pub(super) fn take_prose(
        &mut self,
        line: &str,
        place: impl Fn() -> Place,
    ) -> Result<bool, Diagnostic> {
        let Some(statement) = FACES.read(line, 6) else { return Ok(false) };
        if self.by_flag.or(self.by_rule).is_some() {
            return Ok(true);
        }
        let (places, is_list) = match statement {
            Statement::Order(places) => (Some(places), true),
            Statement::Possible(possible) => (possible.places, false),
        };
        let order = places.as_deref().and_then(FaceOrder::with_places);
        match self.by_list {
            _ if order == Some(self.get()) && (self.is_in_use || !is_list) => {}
            Some(_) if !is_list => {}
            _ if self.is_in_use => return Err(self.too_late(&place(), order)),
            Some(earlier) if order != Some(earlier) => {
                let fault = place().fault("an earlier line lists the faces in another order");
                self.doubt = Some(offer(fault, order, earlier, "is right"));
            }
            _ if is_list => {
                if self.by_list.is_none() {
                    self.doubt = None;
                }
                self.by_list = order;
            }
            _ => {
                let fault =
                    place().fault("this may give the order of the faces, or say something else");
                self.doubt.get_or_insert(offer(fault, order, FaceOrder::JUDGE, "gives the order"));
            }
        }
        Ok(true)
    }

    /// Fixes the order at the first cube. Fails if a line left it open and no rule settled it.
    pub(super) fn put_to_use(&mut self) -> Result<(), Diagnostic> {
        self.is_in_use = true;
        match self.doubt.take() {
            Some(doubt) if self.by_rule.is_none() => Err(doubt),
            _ => Ok(()),
        }
    }

    pub(super) fn is_in_use(&self) -> bool {
        self.is_in_use
    }

    fn too_late(&self, place: &Place, order: Option<FaceOrder>) -> Diagnostic {
        let fault =
            place.fault("this names the faces in another order than the cubes above were read in");
        offer(fault, order, self.get(), "gives the order")
    }
}

/// Offers the order that a line names, and the `other` one.
fn offer(
    fault: Diagnostic,
    named: Option<FaceOrder>,
    other: FaceOrder,
    condition: &str,
) -> Diagnostic {
    let first = named.map_or("ORDER".to_owned(), |order| order.to_string());
    let help = format!(
        "start the file with {} if this line {condition}, or with `faces: {other}` if not",
        quoted(&format!("faces: {first}"))
    );
    let orders: Vec<FaceOrder> = named.into_iter().chain([other]).collect();
    FaceOrder::offer(fault.help(help), &orders)
}
