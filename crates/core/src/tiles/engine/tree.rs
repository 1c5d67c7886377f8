//! What the engines have in common: a tree that can be sampled, cut into tasks and searched to the end.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use crate::control::Control;
use crate::random::Random;
use crate::tiles::model::index::Picture;

/// Where a search reports. A break ends it.
pub(crate) trait Sink {
    /// Whether solutions must be shown, or may just be counted.
    fn wants_pictures(&self) -> bool;
    fn picture(&mut self, picture: &Picture) -> ControlFlow<()>;
    fn tally(&mut self, pictures: u64);
    fn spend(&mut self, steps: u64) -> ControlFlow<()>;
}

/// A search reports its steps in lumps of about this many.
pub(crate) const REPORT_STEPS: u64 = 100_000;

pub(crate) trait Tree {
    type Node: Clone;

    fn root(&self) -> Self::Node;

    /// The depth of the solutions.
    fn height(&self) -> usize;

    /// What it cost to expand the last node, beyond what a search would pay.
    fn upkeep(&mut self) -> u64 {
        0
    }

    /// Lists the children of `node`, always in one order, and returns the steps that a full search
    /// spends on that.
    fn expand(&mut self, node: &Self::Node, depth: usize, children: &mut Vec<Self::Node>) -> u64;

    /// Finds every solution below the node that `path`, a child's index for each level, leads to.
    /// Each node that it makes is counted in `nodes`, under its number of pieces.
    fn exhaust(&mut self, path: &[u32], nodes: &mut [u64], sink: &mut dyn Sink) -> ControlFlow<()>;
}

/// What a sample predicts of a whole tree.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WorkEstimate {
    pub(crate) steps: f64,
    pub(crate) pictures: f64,
    /// The steps that sampling took.
    pub(crate) sampling_steps: u64,
}

/// A [`Tree`], whatever its nodes. Sampling and splitting charge `control`, and give `None` at a stop.
pub(crate) trait Engine {
    /// Knuth's estimator (1975) follows one random path, and multiplies the numbers of children on
    /// it. This follows up to `width` paths at once, as in Rubinstein's stochastic enumeration.
    fn sample(
        &mut self,
        width: usize,
        random: &mut Random,
        control: &Control,
    ) -> Option<WorkEstimate>;

    /// About `wanted` paths whose subtrees hold each solution once.
    fn split(&mut self, wanted: usize, control: &Control) -> Option<Vec<Vec<u32>>>;

    fn search(&mut self, path: &[u32], nodes: &mut [u64], sink: &mut dyn Sink) -> ControlFlow<()>;
}

/// An engine's compiled tables, which threads share.
pub(crate) trait Tables: Send + Sync {
    fn engine(&self) -> Box<dyn Engine>;
}

/// Expands a node outside a search. Gives the steps that a search would take, and those that this did.
fn charged<T: Tree>(
    tree: &mut T,
    node: &T::Node,
    depth: usize,
    children: &mut Vec<T::Node>,
    control: &Control,
) -> Option<(u64, u64)> {
    let before = children.len();
    let steps = tree.expand(node, depth, children);
    let paid = 3 * steps + 16 * (children.len() - before) as u64 + tree.upkeep();
    control.spend(paid).continue_value().map(|()| (steps, paid))
}

impl<T: Tree> Engine for T {
    fn sample(
        &mut self,
        width: usize,
        random: &mut Random,
        control: &Control,
    ) -> Option<WorkEstimate> {
        let mut work = WorkEstimate::default();
        // How many nodes of the tree each sampled one stands for.
        let mut weight = 1.0;
        let mut nodes = vec![self.root()];
        let mut children = Vec::new();
        for depth in 0..self.height() {
            let mut steps = 0;
            let mut expanded = 0;
            children.clear();
            // Levels with thousands of children to a node would otherwise fill memory.
            while expanded < nodes.len() && children.len() < 16 * width {
                let (own, paid) = charged(self, &nodes[expanded], depth, &mut children, control)?;
                steps += own;
                expanded += 1;
                work.sampling_steps += paid;
            }
            let kept = children.len().min(width);
            weight *= nodes.len() as f64 / expanded as f64;
            work.steps += weight * steps as f64;
            nodes.clear();
            if kept == 0 {
                break;
            }
            // Evenly spaced picks spread over the parents better than independent ones.
            let offset = random.below(children.len());
            // The product needs more than 32 bits.
            let spot =
                |pick: usize| (pick as u64 * children.len() as u64 + offset as u64) / kept as u64;
            nodes.extend((0..kept).map(|pick| children[spot(pick) as usize].clone()));
            let turn = random.below(kept);
            nodes.rotate_left(turn);
            weight = (weight * (children.len() as f64 / kept as f64)).min(1e290);
        }
        work.pictures = weight * nodes.len() as f64;
        Some(work)
    }

    fn split(&mut self, wanted: usize, control: &Control) -> Option<Vec<Vec<u32>>> {
        let mut queue = VecDeque::from([(Vec::new(), self.root())]);
        let mut children = Vec::new();
        while queue.len() < wanted
            && let Some((path, node)) =
                queue.pop_front_if(|(path, _)| path.len() + 1 < self.height())
        {
            charged(self, &node, path.len(), &mut children, control)?;
            control.spend((children.len() * path.len() / 4) as u64).continue_value()?;
            queue.extend(
                (0..)
                    .zip(children.drain(..))
                    .map(|(choice, child)| ([&path[..], &[choice]].concat(), child)),
            );
        }
        Some(queue.into_iter().map(|(path, _)| path).collect())
    }

    fn search(&mut self, path: &[u32], nodes: &mut [u64], sink: &mut dyn Sink) -> ControlFlow<()> {
        self.exhaust(path, nodes, sink)
    }
}
