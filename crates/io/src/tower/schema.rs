//! What the stages of [`lists`](crate::lists) need to know of a tower.

use crate::cubes::FaceOrder;
use crate::cubes::face_order::FACES;
use crate::diagnostic::Diagnostic;
use crate::lists::prose::{PossibleOrder, SideNames};
use crate::lists::{COPIES, RuleKind, RuleName, Schema, Word};

/// What each of the usual orders is.
const USUAL_ORDERS: [&str; 3] =
    ["as in Colored Cubes", "round the cube, then its ends", "opposite pairs"];

const RULES: [RuleName; 2] = [
    RuleName { key: "faces", kind: RuleKind::Order, words: "face order", offers: &["ORDER"] },
    COPIES,
];

/// The rules of a tower, as far as they are stated.
pub(super) struct Rules {
    pub(super) faces: Option<FaceOrder>,
}

/// Adds the usual orders to `fault`, after any that the file seems to name.
pub(super) fn offer_orders(fault: Diagnostic, named: Option<FaceOrder>) -> Diagnostic {
    let mut orders = Vec::new();
    let mut help = "add the line that tells how your cubes are listed:".to_owned();
    if let Some(order) = named.filter(|order| !FaceOrder::USUAL.contains(order)) {
        orders.push(order);
        help += &format!("\n    faces: {order}  # as named here");
    }
    for (order, meaning) in FaceOrder::USUAL.into_iter().zip(USUAL_ORDERS) {
        orders.push(order);
        help += &format!("\n    faces: {order}  # {meaning}");
    }
    FaceOrder::offer(fault.help(help), &orders)
}

impl Schema for Rules {
    fn piece_lengths(&self) -> &'static [usize] {
        &[6]
    }

    fn noun(&self, labels: usize) -> Option<&'static str> {
        (labels == 6).then_some("cube")
    }

    fn example(&self) -> &'static str {
        "R R B Y R G"
    }

    fn wrong_length(&self, fault: Diagnostic, labels: usize) -> Diagnostic {
        let fault = fault.expected("the six colours of a cube");
        match labels {
            3 => fault.help(
                "pieces with three labels are another puzzle; if each label is two opposite faces, put a blank between them",
            ),
            4 => fault.help("pieces with four labels are another puzzle, which `tiles` may solve"),
            _ => fault.help("put a name with a blank in it in double quotes, and take out any other column"),
        }
    }

    /// Any number of cubes makes a tower.
    fn is_full_set(&self, _rows: &[&[Word]]) -> bool {
        true
    }

    fn side_names(&self) -> &'static SideNames {
        &FACES
    }

    fn stated_order(&self, _labels: usize) -> Option<Vec<usize>> {
        self.faces.map(|order| order.places().into())
    }

    fn offer_orders(&self, fault: Diagnostic, possible: &PossibleOrder) -> Diagnostic {
        offer_orders(fault, possible.places.as_deref().and_then(FaceOrder::with_places))
    }

    fn rules(&self) -> &'static [RuleName] {
        &RULES
    }

    fn states(&self, key: &str) -> bool {
        key == "faces" && self.faces.is_some()
    }

    /// A `faces` line alone is too easily put among the cubes to mark where they start.
    fn states_all(&self) -> bool {
        false
    }

    fn accepts(&self, key: &str, value: &str) -> bool {
        key == "faces" && value.parse::<FaceOrder>().is_ok()
    }

    fn is_own_size(&self, _numbers: &[usize], _labels: usize, _pieces: usize) -> bool {
        false
    }
}
