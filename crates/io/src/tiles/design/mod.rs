//! New puzzles: the maker's words or questions, the request, and the files of the result.

mod designed;
mod designing;
mod named;
mod pairs;
mod quiz;
mod request;
mod vocabulary;

pub use designed::{Designed, read_target};
pub use designing::Refusal;
pub use pairs::{Pair, read_pairs, split_pairs};
pub use quiz::{Quiz, QuizRim};
pub use request::DesignRequest;
pub(super) use vocabulary::is_emoji;
pub use vocabulary::{MOST_LABELS, Vocabulary, read_words, write_words};
