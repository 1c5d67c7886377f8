//! Colour in a terminal.

use anstyle::{Ansi256Color, Style};

use super::palette::Paint;

/// Whether text may carry terminal colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// Text alone.
    Plain,
    /// With escape codes for 256 colours.
    Colour,
}

impl Ink {
    fn styled(self, style: Style, text: &str) -> String {
        if self == Self::Colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    pub(crate) fn bold(self, text: &str) -> String {
        self.styled(Style::new().bold(), text)
    }

    /// `text` on a background of `colour`.
    pub(crate) fn on(self, colour: Paint, text: &str) -> String {
        let level = |channel: u8| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 };
        let background = Ansi256Color(
            16 + colour.rgb.into_iter().fold(0, |code, channel| 6 * code + level(channel)),
        );
        let foreground = Ansi256Color(if colour.is_light() { 16 } else { 231 });
        self.styled(foreground.on(background), text)
    }
}
