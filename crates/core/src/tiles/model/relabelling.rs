//! The permutations of labels that, after a motion, map the pieces onto themselves.
//!
//! Labels get their images one by one, and a piece is checked as soon as all of its labels have one. A
//! label can only go to one of its own *role*. At first that is how often it and its mate are used. A
//! thorough search refines the roles by those of the labels on the same pieces, again and again, as is
//! usual for the symmetries of graphs. In most sets that leaves each label alone in its role.

use std::collections::{BTreeMap, BTreeSet};

use super::index::{Id, KindId, LabelId, Per, Way};
use super::merged::{Edges, Model};
use crate::tiles::puzzle::board::Motion;

pub(super) type Relabelling = Per<LabelId, LabelId>;

type Roles = Per<LabelId, usize>;

/// How much the search for one motion may take.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) relabellings: usize,
    pub(crate) tries: usize,
    /// Whether to prepare for a hard search. The planner of a count does not.
    pub(crate) is_thorough: bool,
}

/// The part of the [`Effort`] that was not enough.
pub(crate) enum Excess {
    Relabellings,
    Tries,
}

pub(super) fn relabellings(
    model: &Model,
    motion: &Motion,
    effort: Effort,
) -> Result<Vec<Relabelling>, Excess> {
    let mut roles = first_roles(model);
    let mut kinds: Vec<KindId> = model.kinds.ids().collect();
    if effort.is_thorough {
        roles = refined(model, roles);
        kinds = in_connected_order(model, kinds);
    }
    let mut search = Search {
        model,
        motion,
        order: label_order(model, &kinds),
        roles,
        images: model.labels.ids().collect(),
        taken: Per::filled(model.labels.len(), false),
        tries: 0,
        effort,
        found: Vec::new(),
    };
    search.extend(0)?;
    Ok(search.found)
}

/// A synonym keeps its name. A puzzle that has any is given no relabelling but the identity.
pub(super) fn renamed(labels: &Relabelling, label: LabelId) -> LabelId {
    labels.get(label.get()).copied().unwrap_or(label)
}

/// What `way` shows after the motion and the relabelling.
pub(super) fn mapped(model: &Model, way: Way, motion: &Motion, labels: &Relabelling) -> Edges {
    let mut edges = Edges::default();
    for side in 0..model.sides {
        edges[motion.sides[side]] = renamed(labels, model.look(way)[side]);
    }
    edges
}

/// Numbers from 0 on, which are equal where the `traits` are.
fn numbered<T: Ord>(traits: impl Iterator<Item = T>) -> Vec<usize> {
    let mut numbers = BTreeMap::new();
    let number = |own: T| {
        let next = numbers.len();
        *numbers.entry(own).or_insert(next)
    };
    traits.map(number).collect()
}

fn first_roles(model: &Model) -> Roles {
    let uses = model.supply();
    let traits = |label: LabelId| {
        let mate = model.mates[label];
        let is_border = [label, mate].map(|label| model.border == Some(label));
        (uses[label], uses[mate], label == mate, is_border)
    };
    numbered(model.labels.ids().map(traits)).into()
}

/// Splits the roles until the labels of each lie on pieces that look alike in roles.
fn refined(model: &Model, mut roles: Roles) -> Roles {
    loop {
        let mut places: Per<LabelId, Vec<(usize, Vec<usize>)>> =
            Per::filled(roles.len(), Vec::new());
        for (id, kind) in model.kinds.entries() {
            let labels = model.labels_of(id);
            for (side, &label) in labels.iter().enumerate() {
                // The others are read both ways round, since the motion may be a mirror image.
                let others = labels[side + 1..].iter().chain(&labels[..side]);
                let clockwise: Vec<usize> = others.map(|&other| roles[other]).collect();
                let backwards: Vec<usize> = clockwise.iter().rev().copied().collect();
                places[label].push((kind.pieces.len(), clockwise.min(backwards)));
            }
        }
        for places in places.iter_mut() {
            places.sort_unstable();
        }
        let traits = |label: LabelId| (roles[label], roles[model.mates[label]], &places[label]);
        let finer: Roles = numbered(model.labels.ids().map(traits)).into();
        if finer.iter().max() == roles.iter().max() {
            return roles;
        }
        roles = finer;
    }
}

/// Each kind brings as few new labels as it can, so that a wrong image is found out soon.
fn in_connected_order(model: &Model, mut left: Vec<KindId>) -> Vec<KindId> {
    let mut known = BTreeSet::new();
    let mut order = Vec::new();
    loop {
        let new_labels = |&at: &usize| {
            model.labels_of(left[at]).iter().filter(|label| !known.contains(*label)).count()
        };
        let Some(next) = (0..left.len()).min_by_key(new_labels) else { return order };
        let kind = left.swap_remove(next);
        known.extend(model.labels_of(kind).iter().flat_map(|&label| [label, model.mates[label]]));
        order.push(kind);
    }
}

/// One label of each pair, as `kinds` bring them, with the kinds whose labels are all known once it is.
fn label_order(model: &Model, kinds: &[KindId]) -> Vec<(LabelId, Vec<KindId>)> {
    let mut order = Vec::new();
    let mut depth_of = Per::filled(model.labels.len(), None);
    for &kind in kinds {
        let mut last_depth = 0;
        for &label in model.labels_of(kind) {
            let depth = *depth_of[label.min(model.mates[label])].get_or_insert_with(|| {
                order.push((label, Vec::new()));
                order.len() - 1
            });
            last_depth = last_depth.max(depth);
        }
        order[last_depth].1.push(kind);
    }
    order
}

struct Search<'a> {
    model: &'a Model<'a>,
    motion: &'a Motion,
    order: Vec<(LabelId, Vec<KindId>)>,
    roles: Roles,
    images: Relabelling,
    taken: Per<LabelId, bool>,
    tries: usize,
    effort: Effort,
    found: Vec<Relabelling>,
}

impl Search<'_> {
    fn extend(&mut self, depth: usize) -> Result<(), Excess> {
        let Some(&(label, _)) = self.order.get(depth) else {
            if self.found.len() == self.effort.relabellings {
                return Err(Excess::Relabellings);
            }
            self.found.push(self.images.clone());
            return Ok(());
        };
        for image in self.images.ids() {
            if self.taken[image] || self.roles[image] != self.roles[label] {
                continue;
            }
            self.tries += 1;
            if self.tries > self.effort.tries {
                return Err(Excess::Tries);
            }
            self.images[label] = image;
            self.images[self.model.mates[label]] = self.model.mates[image];
            if self.order[depth].1.iter().all(|&kind| self.has_twin(kind)) {
                self.set_taken(image, true);
                self.extend(depth + 1)?;
                self.set_taken(image, false);
            }
        }
        Ok(())
    }

    fn set_taken(&mut self, label: LabelId, is_taken: bool) {
        self.taken[label] = is_taken;
        self.taken[self.model.mates[label]] = is_taken;
    }

    fn has_twin(&self, kind: KindId) -> bool {
        let Model { kinds, way_showing, .. } = self.model;
        let twin =
            way_showing.get(&mapped(self.model, Way::of(kind, 0), self.motion, &self.images));
        twin.is_some_and(|twin| kinds[twin.kind()].pieces.len() == kinds[kind].pieces.len())
    }
}
