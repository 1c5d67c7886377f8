//! Which labels to use up early.
//!
//! At the start all labels are about equally common, so a beam that looks one piece ahead has no
//! reason to prefer any. This looks further. It forgets the board, and picks the pieces that would be
//! best to have left for the last cells: those with the fewest labels among them. That finds labels
//! which share pieces, as Wortmann's rule does. The labels that are scarce among those pieces are the
//! ones to lay early.

use super::course::Course;
use super::deal::Deal;
use crate::random::Random;
use crate::tiles::model::index::{LabelId, Per, StackId};

/// The share of the cells that counts as the last ones.
const LAST: f64 = 0.5;

/// Swaps that are tried for each piece.
const TRIES: usize = 100;

/// For each label, half the logarithm of how much scarcer it should become.
pub(super) fn urgency(deal: &Deal, course: &Course, random: &mut Random) -> Per<LabelId, f32> {
    let model = deal.model;
    let mut pieces = Vec::from_iter(
        deal.lots
            .iter()
            .flat_map(|lot| std::iter::repeat_n((lot.group, lot.stack), lot.count.into())),
    );
    random.shuffle(&mut pieces);
    let mut room = vec![0; deal.lots.iter().map(|lot| lot.group + 1).max().unwrap_or(0)];
    course
        .stops
        .iter()
        .rev()
        .take((LAST * model.cells as f64) as usize)
        .for_each(|stop| room[deal.group_of[stop.cell]] += 1);
    let (mut kept, mut early): (Vec<_>, Vec<_>) = pieces.into_iter().partition(|&(group, _)| {
        room[group] -= 1;
        room[group] >= 0
    });

    let (supply, mut counts) =
        (model.supply(), Per::<LabelId, usize>::filled(model.labels.len(), 0));
    let logs = Vec::from_iter(
        (0..=supply.iter().copied().max().unwrap_or(0)).map(|count| (count as f32 + 2.0).ln()),
    );
    // Each returns the change in the logarithm of the ways to pair the kept edges off.
    let add = |counts: &mut Per<LabelId, usize>, stack: StackId| -> f32 {
        let change = |&label: &LabelId| {
            counts[label] += 1;
            logs[counts[model.mates[label]]]
        };
        model.labels_of(stack).iter().map(change).sum()
    };
    let remove = |counts: &mut Per<LabelId, usize>, stack: StackId| -> f32 {
        let change = |&label: &LabelId| {
            let change = -logs[counts[model.mates[label]]];
            counts[label] -= 1;
            change
        };
        model.labels_of(stack).iter().map(change).sum()
    };
    kept.iter().for_each(|&(_, stack)| _ = add(&mut counts, stack));
    let tries = if kept.is_empty() || early.is_empty() { 0 } else { TRIES * model.cells };
    for left in (0..tries).rev() {
        let (a, b) = (random.below(kept.len()), random.below(early.len()));
        if kept[a].0 == early[b].0 {
            // Early on a swap may also lose a little, so that the first choice is not final.
            let tolerance = 0.5 * left as f32 / tries as f32;
            if remove(&mut counts, kept[a].1) + add(&mut counts, early[b].1) > -tolerance {
                std::mem::swap(&mut kept[a], &mut early[b]);
            } else {
                remove(&mut counts, early[b].1);
                add(&mut counts, kept[a].1);
            }
        }
    }
    counts.entries().map(|(label, &count)| (logs[supply[label]] - logs[count]) / 2.0).collect()
}
