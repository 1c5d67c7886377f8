//! The smallest part of a set that cannot be stacked.
//!
//! Dropping cubes for as long as the rest still fails gives a first answer. To prove or improve it: whenever
//! some cubes do stack, every obstacle must have one of the *others*. So an obstacle is a hitting set of all
//! such lists of others, and the lists are found as they are needed:
//!
//! ```text
//! search(chosen):
//!     give up if it cannot stay smaller than the best obstacle
//!     if it has a cube of every list so far:
//!         if it does not stack: it is an obstacle; drop what it can spare, and return
//!         else add cubes while they stack; those that are left are a new list
//!     for each cube of the shortest list that it misses:  search(chosen and that cube), then ban the cube
//! ```

use std::ops::ControlFlow::{self, Break, Continue};

use super::graph::MOST_CUBES;
use super::parts::{Part, reduced};
use super::solve::{Attempt, attempt, everything};
use crate::control::Control;
use crate::cubes::Cube;

/// The steps of a try to add one more cube to a stack. A list of others is true, however long.
const GROWING_STEPS: u64 = 3_000_000;

/// The steps of comparing the chosen cubes with one list.
const COMPARING_STEPS: u64 = 4;

/// What is known of the smallest part that cannot be stacked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Smallest {
    /// The whole set stacks.
    None,
    /// A part that has no stack.
    Found {
        /// The numbers of its cubes, from 0 and in order.
        cubes: Vec<usize>,
        /// Whether it is proven that no smaller part lacks one.
        optimal: bool,
    },
    /// The search was stopped before it knew whether the set stacks.
    Unknown,
}

/// A bit for each cube.
#[derive(Clone, Copy, Default, PartialEq)]
struct Set([u64; MOST_CUBES / 64]);

impl Set {
    fn of(cubes: &[usize]) -> Self {
        cubes.iter().fold(Self::default(), |set, &cube| set.with(cube))
    }

    fn with(mut self, cube: usize) -> Self {
        self.0[cube / 64] |= 1 << (cube % 64);
        self
    }

    fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    fn meets(self, other: Self) -> bool {
        self.without(other) != self
    }

    fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn cubes(self) -> Part {
        (0..MOST_CUBES).filter(|cube| self.0[cube / 64] >> (cube % 64) & 1 == 1).collect()
    }
}

struct Hunt<'a> {
    cubes: &'a [Cube],
    control: &'a Control,
    best: Part,
    improved: &'a mut dyn FnMut(&[usize]),
    /// The cubes of the independent part that is being searched.
    part: Set,
    /// Every obstacle in that part has a cube of each of these lists.
    lists: Vec<Set>,
}

impl Hunt<'_> {
    /// The cubes to blame, if `set` does not stack.
    fn blamed(&self, set: Set) -> ControlFlow<(), Option<Part>> {
        self.control.spend(0)?;
        match attempt(self.cubes, &set.cubes(), self.control) {
            Attempt::Stacks(_) => Continue(None),
            Attempt::Fails(part) => Continue(Some(part)),
            Attempt::Stopped => Break(()),
        }
    }

    fn offer(&mut self, obstacle: &[usize]) {
        if obstacle.len() < self.best.len() {
            self.best = obstacle.to_vec();
            (self.improved)(obstacle);
        }
    }

    /// Drops every cube that `obstacle` can spare.
    fn shrink(&mut self, mut obstacle: Part) -> ControlFlow<()> {
        self.offer(&obstacle);
        for cube in obstacle.clone() {
            let rest = Set::of(&obstacle).without(Set::of(&[cube]));
            let is_known_to_stack = self.lists.iter().any(|list| !list.meets(rest));
            if !obstacle.contains(&cube) || is_known_to_stack {
                continue;
            }
            match self.blamed(rest)? {
                Some(smaller) => {
                    obstacle = smaller;
                    self.offer(&obstacle);
                }
                None => self.lists.push(self.part.without(rest)),
            }
        }
        Continue(())
    }

    /// Adds to a `stack` the cubes that easily go with it, and lists the others. Cubes that are `banned` come
    /// last, since those make the list no longer for this branch.
    fn grow(&mut self, mut stack: Set, banned: Set) {
        let others = self.part.without(stack);
        for cube in [others.without(banned).cubes(), banned.cubes()].concat() {
            let control = self.control.part().with_threads(1).with_step_limit(GROWING_STEPS);
            if let Attempt::Stacks(_) = attempt(self.cubes, &stack.with(cube).cubes(), &control) {
                stack = stack.with(cube);
            }
        }
        let list = self.part.without(stack);
        self.lists.retain(|longer| list.without(*longer).len() > 0);
        self.lists.push(list);
    }

    /// What `chosen` could still take of each list that it misses, the shortest first.
    fn missed(&self, chosen: Set, banned: Set) -> Vec<Set> {
        let missed = self.lists.iter().filter(|list| !list.meets(chosen));
        let mut missed: Vec<Set> = missed.map(|list| list.without(banned)).collect();
        missed.sort_by_key(|list| list.len());
        missed
    }

    fn search(&mut self, chosen: Set, mut banned: Set) -> ControlFlow<()> {
        loop {
            self.control.spend(COMPARING_STEPS * (self.lists.len() as u64 + 10))?;
            let missed = self.missed(chosen, banned);
            if chosen.len() + disjoint(&missed) >= self.best.len() {
                return Continue(());
            }
            let Some(shortest) = missed.first() else {
                match self.blamed(chosen)? {
                    Some(obstacle) => return self.shrink(obstacle),
                    None => self.grow(chosen, banned),
                }
                continue;
            };
            let hits =
                |cube: &usize| missed.iter().filter(|list| list.meets(Set::of(&[*cube]))).count();
            let Some(cube) = shortest.cubes().into_iter().max_by_key(hits) else {
                return Continue(());
            };
            self.search(chosen.with(cube), banned)?;
            banned = banned.with(cube);
        }
    }

    /// First makes each part that fails as small as dropping does, and then searches them in turn.
    fn run(&mut self, parts: Vec<Part>) -> ControlFlow<()> {
        let mut failing = Vec::new();
        let known = self.best.clone();
        for part in parts {
            self.part = Set::of(&part);
            if part == known || self.blamed(self.part)?.is_some() {
                self.shrink(part)?;
                failing.push((self.part, std::mem::take(&mut self.lists)));
            }
        }
        for (part, lists) in failing {
            self.part = part;
            self.lists = lists;
            self.search(Set::default(), Set::default())?;
        }
        Continue(())
    }
}

/// How many of `lists` share no cube, as far as taking them in turn finds. Each needs a cube of its own.
fn disjoint(lists: &[Set]) -> usize {
    let mut taken = Set::default();
    let mut count = 0;
    for &list in lists {
        if !list.meets(taken) {
            taken = taken.or(list);
            count += 1;
        }
    }
    count
}

/// A smallest part of `cubes` that cannot be stacked. `improved` is shown each part on the way that has no
/// stack either, and after a stop the last of those is the answer.
///
/// # Panics
/// If there are more than [`MOST_CUBES`].
pub fn smallest_obstacle(
    cubes: &[Cube],
    control: &Control,
    mut improved: impl FnMut(&[usize]),
) -> Smallest {
    let all = everything(cubes);
    let best = match attempt(cubes, &all, control) {
        Attempt::Stacks(_) => return Smallest::None,
        Attempt::Fails(part) => part,
        Attempt::Stopped => return Smallest::Unknown,
    };
    improved(&best);
    let mut hunt = Hunt {
        cubes,
        control,
        best,
        improved: &mut improved,
        part: Set::default(),
        lists: Vec::new(),
    };
    let optimal = hunt.run(reduced(cubes, &all).parts).is_continue();
    Smallest::Found { cubes: hunt.best, optimal }
}
