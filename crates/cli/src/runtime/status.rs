//! Exit statuses.

use super::output;

/// An exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Status(pub(crate) u8);

impl Status {
    pub(crate) const ANSWERED: Self = Self(0);
    pub(crate) const REJECTED: Self = Self(1);
    pub(crate) const BAD_INPUT: Self = Self(2);
    pub(crate) const UNPROVEN: Self = Self(3);
    /// testlib's status for a fault that is not the contestant's.
    pub(crate) const CANNOT_JUDGE: Self = Self(3);
    pub(crate) const KATTIS_ACCEPTED: Self = Self(42);
    pub(crate) const KATTIS_REJECTED: Self = Self(43);

    /// Says what a stop came `before`, and gives the status for that.
    pub(crate) fn stopped(before: &str) -> Self {
        output::note(format_args!("stopped before {before}"));
        Self::UNPROVEN
    }
}
