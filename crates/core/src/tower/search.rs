//! The search for two [subgraphs](super::graph), as an exact cover with multiplicities.
//!
//! An *option* is an edge in one of the subgraphs. It is picked or dropped, and it touches four *items*, each
//! of which counts the picks that it has room for and the options that it has left:
//!
//! | Item | Room |
//! |---|---|
//! | Its cube, in that subgraph | 1, and it must be filled |
//! | Each of its two colours, in that subgraph | 2, and the colours to spare limit the room that may stay empty |
//! | The edge itself | Its pairs of faces |
//!
//! ```text
//! search(node):
//!     option = the open one of the first unfinished subgraph whose items have the least freedom
//!     search(node with it picked); search(node with it dropped)
//! after each decision:
//!     an item without room drops its options; one with no option to spare picks them
//! ```
//!
//! Subgraphs are rare, so the search finishes one before it branches on the other, which on 40 cubes takes
//! a tenth of the nodes of branching on both. Swapping the subgraphs gives nothing new, so one cube's
//! edges get a fixed order.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::graph::{Edge, Graph, Subgraph};
use crate::control::Control;
use crate::parallel::parallel_map;

/// A round gives a turn to this many open nodes. It does not depend on the threads, so neither does the answer.
const ROUND_NODES: usize = 64;

/// The steps of one turn.
const TURN_STEPS: u64 = 1_000_000;

/// Up to this many open nodes, the oldest go first, so that an early mistake cannot hold the search up.
const FAIR_NODES: usize = 1024;

/// What a decision costs, what weighing an option does, and what a solution does for each cube.
const DECIDING_STEPS: u64 = 12;
const WEIGHING_STEPS: u64 = 3;
const SOLUTION_STEPS: u64 = 150;

/// The freedom of a colour that has room for all its options, which are best left to the end.
const UNCONTESTED: i32 = 1000;

/// Which solutions a search is after.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    First,
    All,
}

#[derive(Clone, Copy, Default)]
struct Item {
    room: i16,
    options: i16,
}

#[derive(Clone)]
struct Node {
    items: Vec<Item>,
    /// A bit for each open option, and after those one for each picked option.
    bits: Vec<u64>,
    /// The room that may stay empty: in cubes, and in the colours of each subgraph.
    spare: [i32; 3],
}

pub(super) struct Search<'a> {
    graph: &'a Graph,
    /// The words of one subgraph's bits.
    words: usize,
    /// The cube, the colours and the edge of each option.
    items_of: Vec<[u16; 4]>,
    options_of: Vec<Vec<u16>>,
    /// A cube whose three edges differ, as the first of them.
    pivot: Option<usize>,
    /// Whether the hidden pairs make a subgraph too, as they do if each colour has six faces and none is spare.
    has_third_subgraph: bool,
}

/// One thread's scratch space.
#[derive(Default)]
struct Worker {
    /// Items whose options are settled.
    due: Vec<u16>,
    steps: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(graph: &'a Graph) -> Self {
        let words = graph.edges.len().div_ceil(64);
        let per_subgraph = graph.cubes + graph.colours.len();
        let mut items_of = vec![[0; 4]; 2 * 64 * words];
        let mut options_of = vec![Vec::new(); 2 * per_subgraph + graph.edges.len()];
        let mut faces = vec![0; graph.colours.len()];
        for (at, edge) in graph.edges.iter().enumerate() {
            for end in edge.ends {
                faces[end] += edge.pairs;
            }
            for subgraph in 0..2 {
                let [a, b] = edge.ends.map(|end| subgraph * per_subgraph + graph.cubes + end);
                let option = subgraph * 64 * words + at;
                let items = [subgraph * per_subgraph + edge.cube, a, b, 2 * per_subgraph + at];
                for item in items {
                    options_of[item].push(option as u16);
                }
                items_of[option] = items.map(|item| item as u16);
            }
        }
        let pivot = graph.edges.windows(3).position(|edges| edges[0].cube == edges[2].cube);
        let has_third_subgraph = pivot.is_some() && faces.iter().all(|&faces| faces == 6);
        Self { graph, words, items_of, options_of, pivot, has_third_subgraph }
    }

    /// Whether each pair of subgraphs is found in only one of its two orders.
    pub(super) fn is_unordered(&self) -> bool {
        self.pivot.is_some()
    }

    fn root(&self, worker: &mut Worker) -> Option<Node> {
        let Graph { cubes, colours, edges } = self.graph;
        let subgraph = [vec![1; *cubes], vec![2; colours.len()]].concat();
        let rooms = subgraph
            .iter()
            .chain(&subgraph)
            .copied()
            .chain(edges.iter().map(|edge| edge.pairs as i16));
        let items: Vec<_> = rooms
            .zip(&self.options_of)
            .map(|(room, options)| Item { room, options: options.len() as i16 })
            .collect();
        let fillable: i32 = items[*cubes..subgraph.len()]
            .iter()
            .map(|item| i32::from(item.room.min(item.options)))
            .sum();
        let spare = fillable - 2 * *cubes as i32;
        let mut node = Node { items, bits: vec![0; 4 * self.words], spare: [0, spare, spare] };
        let second = 64 * self.words;
        for option in (0..edges.len()).flat_map(|at| [at, second + at]) {
            node.bits[option / 64] |= 1 << (option % 64);
        }

        let is_settled = |item: &usize| {
            node.items[*item].options <= node.items[*item].room
                && (item % subgraph.len() < *cubes || spare == 0)
        };
        worker.due = (0..2 * subgraph.len()).filter(is_settled).map(|item| item as u16).collect();
        let order = match self.pivot {
            Some(edge) if self.has_third_subgraph => vec![(edge, true), (second + edge + 1, true)],
            Some(edge) => vec![(edge + 2, false), (second + edge, false)],
            None => Vec::new(),
        };
        let holds = spare >= 0
            && order
                .into_iter()
                .all(|(option, picks)| self.decide(&mut node, option, picks, worker));
        (holds && self.propagate(&mut node, worker)).then_some(node)
    }

    /// Returns whether every item can still be met.
    #[inline(always)]
    fn decide(&self, node: &mut Node, option: usize, picks: bool, worker: &mut Worker) -> bool {
        node.bits[option / 64] &= !(1 << (option % 64));
        worker.steps += DECIDING_STEPS;
        let items = self.items_of[option];
        let subgraph = 1 + usize::from(option >= 64 * self.words);
        if picks {
            node.bits[2 * self.words + option / 64] |= 1 << (option % 64);
            return items.into_iter().all(|at| {
                let item = &mut node.items[usize::from(at)];
                item.room -= 1;
                item.options -= 1;
                worker.due.extend(Some(at).filter(|_| item.room == 0));
                item.room >= 0
            });
        }
        for (at, kind) in items.into_iter().zip([0, subgraph, subgraph]) {
            let item = &mut node.items[usize::from(at)];
            let spare = &mut node.spare[kind];
            item.options -= 1;
            *spare -= i32::from(item.options < item.room);
            if (item.options <= item.room) & (item.options > 0) & (*spare == 0) {
                worker.due.push(at);
            }
        }
        node.spare[0] | node.spare[subgraph] >= 0
    }

    fn propagate(&self, node: &mut Node, worker: &mut Worker) -> bool {
        while let Some(item) = worker.due.pop().map(usize::from) {
            let picks = node.items[item].room > 0;
            for option in self.options_of[item].iter().copied().map(usize::from) {
                if node.bits[option / 64] >> (option % 64) & 1 == 1
                    && !self.decide(node, option, picks, worker)
                {
                    return false;
                }
            }
        }
        true
    }

    fn child(
        &self,
        mut node: Node,
        option: usize,
        picks: bool,
        worker: &mut Worker,
    ) -> Option<Node> {
        worker.due.clear();
        (self.decide(&mut node, option, picks, worker) && self.propagate(&mut node, worker))
            .then_some(node)
    }

    /// The option to branch on, unless both subgraphs are whole.
    fn tightest(&self, node: &Node, worker: &mut Worker) -> Option<usize> {
        let freedom = |item: u16| {
            let Item { room, options } = node.items[usize::from(item)];
            if options > room { i32::from(room) * i32::from(options - room) } else { UNCONTESTED }
        };
        let weigh = |option: usize| {
            let [cube, a, b, _] = self.items_of[option];
            worker.steps += WEIGHING_STEPS;
            (freedom(cube) + freedom(a) + freedom(b)) << 16 | option as i32
        };
        let subgraph = (0..2).find(|subgraph| {
            node.bits[subgraph * self.words..][..self.words].iter().any(|&word| word != 0)
        })?;
        let open = ones(&node.bits[subgraph * self.words..][..self.words])
            .map(|at| subgraph * 64 * self.words + at);
        open.map(weigh).min().map(|key| key as usize % (1 << 16))
    }

    /// The pairs of subgraphs that a full `node` stands for.
    fn solutions(&self, node: &Node) -> Vec<[Subgraph; 2]> {
        let [first, second] = [2, 3].map(|subgraph| {
            Subgraph::from_iter(ones(&node.bits[subgraph * self.words..][..self.words]))
        });
        if !self.has_third_subgraph {
            return vec![[first, second]];
        }
        let edges = self.graph.edges.iter().enumerate();
        let is_hidden = |(at, edge): &(usize, &Edge)| {
            edge.pairs
                > usize::from(first[edge.cube] == *at) + usize::from(second[edge.cube] == *at)
        };
        let third = Subgraph::from_iter(edges.filter(is_hidden).map(|(at, _)| at));
        vec![[first.clone(), second.clone()], [first, third.clone()], [second, third]]
    }

    /// Searches below `node` for one turn. Returns the nodes that are still open, the oldest first, and
    /// the solutions.
    fn turn(
        &self,
        node: Node,
        wanted: Wanted,
        worker: &mut Worker,
    ) -> (Vec<Node>, Vec<[Subgraph; 2]>) {
        let mut open = vec![node];
        let mut found = Vec::new();
        while worker.steps < TURN_STEPS
            && (wanted == Wanted::All || found.is_empty())
            && let Some(node) = open.pop()
        {
            let Some(option) = self.tightest(&node, worker) else {
                worker.steps += SOLUTION_STEPS * self.graph.cubes as u64;
                found.extend(self.solutions(&node));
                continue;
            };
            worker.steps += node.items.len() as u64 / 4;
            open.extend(self.child(node.clone(), option, false, worker));
            open.extend(self.child(node, option, true, worker));
        }
        (open, found)
    }

    /// Shows `visit` what `digest` makes of each solution, until it breaks. Returns whether that was all.
    /// If only the first is `wanted`, `visit` must break there.
    pub(super) fn run<T: Send>(
        &self,
        wanted: Wanted,
        control: &Control,
        digest: impl Fn([Subgraph; 2]) -> T + Sync,
        mut visit: impl FnMut(T) -> ControlFlow<()>,
    ) -> bool {
        let mut open = VecDeque::from_iter(self.root(&mut Worker::default()));
        while !open.is_empty() {
            let start = if open.len() < FAIR_NODES { 0 } else { open.len() - ROUND_NODES };
            let nodes: Vec<_> = open.drain(start..open.len().min(start + ROUND_NODES)).collect();
            let first_solved = AtomicUsize::new(usize::MAX);
            let turns =
                parallel_map(control.threads(), nodes.len(), Worker::default, |worker, at| {
                    // The first node always gets its turn, so that a small set is answered after any stop.
                    if at > first_solved.load(Relaxed) || at > 0 && control.is_stopped() {
                        return (vec![nodes[at].clone()], Vec::new());
                    }
                    let (open, found) = self.turn(nodes[at].clone(), wanted, worker);
                    if wanted == Wanted::First && !found.is_empty() {
                        first_solved.fetch_min(at, Relaxed);
                    }
                    let _ = control.spend(std::mem::take(&mut worker.steps));
                    (open, found.into_iter().map(&digest).collect::<Vec<_>>())
                });
            for (more, found) in turns {
                open.extend(more);
                if let Break(()) = found.into_iter().try_for_each(&mut visit) {
                    return false;
                }
            }
            if control.spend(0) != Continue(()) {
                break;
            }
        }
        open.is_empty()
    }
}

/// The places of the bits that are set.
fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(at, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(move |rest| 64 * at + rest.trailing_zeros() as usize)
    })
}
