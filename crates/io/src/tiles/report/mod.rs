//! A document and a question go in, and a report comes out. Both front ends work this way.
//!
//! [`ask`] runs the searches, [`finding`] is what they found, and the other files render that.

mod ask;
mod drawing;
mod finding;
mod json;
mod question;
mod resume;
mod rules;
mod summary;
mod text;

pub use ask::ask;
pub use finding::{Report, Verdict};
pub(super) use json::Rating;
pub use question::{Mode, Question};
pub(super) use rules::Rules;
pub use summary::{Instruction, Summary, Suspect};
pub use text::Format;
