//! A document and a question go in, and a report comes out. Both front ends work this way.
//!
//! | File | Job |
//! |---|---|
//! | [`question`], [`report`] | What is asked, and what is found |
//! | [`search`] | Running the searches that a question needs |
//! | [`leads`], [`ranking`] | After "no solution": other readings that solve, and the likeliest repairs |
//! | [`resume`], [`merge`] | Going on from a saved file, and adding up shards |
//! | [`shard`], [`checksum`], [`figures`] | What those files hold |

pub(super) mod checksum;
mod figures;
mod leads;
mod merge;
mod question;
mod ranking;
mod report;
pub(super) mod resume;
mod search;
pub(super) mod shard;

pub use figures::Figures;
pub use merge::{Merger, Total, Winner, WinningBoard};
pub use question::{Mode, Question};
pub use ranking::{RankedRepair, Slip};
pub use report::{Finding, Report};
pub use search::{ask, ask_briefly};
