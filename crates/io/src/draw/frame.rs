//! A frame that is larger than a page, in parts that end where cells do, so that no cut meets a word.

use std::fmt::Write;

use super::panel::{DARK, Panel, Point, polygon};

/// The top left and the bottom right of a rectangle.
type Bounds = [Point; 2];

/// A cell of the board, with what the frame shows beside it.
pub(crate) struct FrameCell {
    /// In SVG, where it lies in the whole frame.
    pub(crate) body: String,
    pub(crate) corners: Vec<Point>,
    /// The outer tips of the frame's wedges.
    pub(crate) tips: Vec<Point>,
    pub(crate) neighbours: Vec<usize>,
}

pub(crate) struct Frame {
    pub(crate) cells: Vec<FrameCell>,
    /// The cells that have a label beside them, in their order round the board.
    pub(crate) rim: Vec<usize>,
}

impl Frame {
    fn bounds(&self, part: &[usize]) -> Bounds {
        let cells = part.iter().map(|&cell| &self.cells[cell]);
        let mut low = [f64::MAX; 2];
        let mut high = [f64::MIN; 2];
        for point in cells.flat_map(|cell| cell.corners.iter().chain(&cell.tips)) {
            low = [0, 1].map(|axis| low[axis].min(point[axis]));
            high = [0, 1].map(|axis| high[axis].max(point[axis]));
        }
        [low, high]
    }

    fn fits(&self, part: &[usize], room: Point) -> bool {
        let [low, high] = self.bounds(part);
        (0..2).all(|axis| high[axis] - low[axis] <= room[axis])
    }

    /// Whether the frame can be cut into parts that fit this `room`.
    pub(super) fn can_be_cut(&self, room: Point) -> bool {
        self.rim.iter().all(|&cell| self.fits(&[cell], room))
    }

    /// Stretches of the rim from its cell number `start` on, each as long as fits, up to `longest`.
    fn stretches(&self, start: usize, longest: usize, room: Point) -> Vec<Vec<usize>> {
        let mut parts: Vec<Vec<usize>> = Vec::new();
        for &cell in self.rim[start..].iter().chain(&self.rim[..start]) {
            match parts.last_mut() {
                Some(part)
                    if part.len() < longest && self.fits(&[part, &[cell][..]].concat(), room) =>
                {
                    part.push(cell);
                }
                _ => parts.push(vec![cell]),
            }
        }
        parts
    }

    /// The cells of as few parts as fit the `room`, and of those the most even. Each part has a label. A cell
    /// that none has room for is left out, since it lies inside the frame.
    pub(super) fn parts(&self, room: Point) -> Vec<Vec<usize>> {
        let count = self.rim.len();
        let starts = 0..count;
        let fewest = starts.clone().map(|start| self.stretches(start, count, room).len()).min();
        let Some(fewest) = fewest else { return Vec::new() };
        let tries = [count.div_ceil(fewest), count].into_iter().flat_map(|longest| {
            starts.clone().map(move |start| self.stretches(start, longest, room))
        });
        let shortest = |parts: &Vec<Vec<usize>>| parts.iter().map(Vec::len).min();
        let evenest = tries.filter(|parts| parts.len() == fewest).rev().max_by_key(shortest);
        let mut parts = evenest.unwrap_or_default();
        self.fill_in(&mut parts, room);
        parts
    }

    /// Lets the parts grow inwards, a layer of cells at a time.
    fn fill_in(&self, parts: &mut [Vec<usize>], room: Point) {
        let mut is_taken = vec![false; self.cells.len()];
        for &cell in &self.rim {
            is_taken[cell] = true;
        }
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for part in parts.iter_mut() {
                let neighbours = part.iter().flat_map(|&cell| &self.cells[cell].neighbours);
                for cell in neighbours.copied().collect::<Vec<_>>() {
                    if !is_taken[cell] && self.fits(&[part, &[cell][..]].concat(), room) {
                        is_taken[cell] = true;
                        part.push(cell);
                        has_grown = true;
                    }
                }
            }
        }
    }

    /// The cells of `part`, as `draw` writes each, in the top left corner of a panel.
    fn panel(&self, part: &[usize], draw: impl Fn(&mut String, usize)) -> Panel {
        let [low, high] = self.bounds(part);
        let mut panel = Panel::default();
        let _ = writeln!(panel.body, r#"<g transform="translate({:.1} {:.1})">"#, -low[0], -low[1]);
        for &cell in part {
            draw(&mut panel.body, cell);
        }
        panel.body.push_str("</g>\n");
        panel.reach([high[0] - low[0], high[1] - low[1]]);
        panel
    }

    pub(super) fn drawing(&self, part: &[usize]) -> Panel {
        self.panel(part, |svg, cell| svg.push_str(&self.cells[cell].body))
    }

    /// The whole board, with the cells of `part` shaded.
    pub(super) fn map(&self, part: &[usize]) -> Panel {
        let all: Vec<usize> = (0..self.cells.len()).collect();
        self.panel(&all, |svg, cell| {
            let fill = if part.contains(&cell) { "#aaa" } else { "none" };
            let look = format_args!(r#"fill="{fill}" stroke="{DARK}" stroke-width="5""#);
            polygon(svg, &self.cells[cell].corners, look);
        })
    }
}
