//! The form in which a tuning is written down.

/// Declares one solver's tuning. A value is `name: type = default, in lowest..=highest`.
macro_rules! tuning {
    (
        $name:ident
        values { $($(#[doc = $meaning:literal])+ $value:ident: $type:ty = $default:expr, in $range:expr;)* }
        heuristics { $(#[doc = $about:literal] $heuristic:ident,)* }
    ) => {
        #[derive(Clone, Debug)]
        pub(crate) struct $name {
            $($(#[doc = $meaning])+ pub(crate) $value: $type,)*
            $(#[doc = $about] pub(crate) $heuristic: bool,)*
        }

        impl $name {
            pub(crate) const DEFAULT: &Self = &Self { $($value: $default,)* $($heuristic: true,)* };

            /// The default, unless a test or the benchmark has given `control` another tuning.
            pub(crate) fn of(control: &$crate::Control) -> &'static Self {
                control.setting().unwrap_or(Self::DEFAULT)
            }

            /// Each heuristic's name, and what it does.
            #[cfg(feature = "ablation")]
            pub(crate) const HEURISTICS: &[[&str; 2]] = &[$([stringify!($heuristic), $about],)*];

            /// Switches off the heuristic of this name, or sets `name=value`. Returns whether it could.
            #[cfg(feature = "ablation")]
            pub(crate) fn change(&mut self, change: &str) -> bool {
                match change.split_once('=') {
                    $(Some((stringify!($value), text)) => match text.parse() {
                        Ok(value) => self.$value = value,
                        Err(_) => return false,
                    },)*
                    $(None if change == stringify!($heuristic) => self.$heuristic = false,)*
                    _ => return false,
                }
                true
            }

            /// Each value at its default or at an end of its range, and each heuristic on or off.
            #[cfg(test)]
            pub(crate) fn drawn(random: &mut $crate::Random) -> Self {
                $(assert!($range.contains(&Self::DEFAULT.$value), stringify!($value));)*
                Self {
                    $($value: random.pick(&[*$range.start(), $default, *$range.end()]),)*
                    $($heuristic: random.below(4) > 0,)*
                }
            }
        }
    };
}
pub(super) use tuning;
