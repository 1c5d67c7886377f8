//! What the stages had to guess about the layout of a file.

use std::fmt;

/// Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Assumption {
    Form(Form),
    /// This line is a title.
    Title(u64),
    /// This line is a comment, though it could be a piece.
    Comment(u64),
    /// This line names the sides.
    SideNames(u64),
    /// Each character is a label.
    Packed,
    FirstColumnNames,
    LastColumnNames,
}

/// A form of file other than a piece to a line in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// Lists in brackets, from a program or from JSON.
    Paste,
    /// Cells with blanks in them.
    Cells,
    /// A table ruled with bars.
    Grid,
}

impl Assumption {
    /// Whether it only says that the file is brackets round lists.
    pub(crate) fn is_of_form(&self) -> bool {
        *self == Self::Form(Form::Paste)
    }
}

/// A phrase that can follow "assuming".
impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Form(Form::Paste) => f.write_str("the lists in brackets hold the pieces"),
            Self::Form(Form::Cells) => f.write_str("a label may have blanks in it"),
            Self::Form(Form::Grid) => f.write_str("each row of the table is a piece"),
            Self::Title(line) => write!(f, "line {line} is a title"),
            Self::Comment(line) => write!(f, "line {line} is a comment"),
            Self::SideNames(line) => write!(f, "line {line} names the sides"),
            Self::Packed => f.write_str("each character is a label"),
            Self::FirstColumnNames => f.write_str("the first column names the pieces"),
            Self::LastColumnNames => f.write_str("the last column names the pieces"),
        }
    }
}
