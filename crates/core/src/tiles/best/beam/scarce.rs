//! Which labels to use up early.
//!
//! At the start all labels are about equally common, so a beam that looks one piece ahead has no
//! reason to prefer any. This looks further. It forgets the board, and picks the pieces that would be
//! best to have left for the last cells: those with the fewest labels among them. That finds labels
//! which share pieces, as Wortmann's rule does. The labels that are scarce among those pieces are the
//! ones to lay early.

use super::assignment::Assignment;
use super::order::CellOrder;
use crate::random::Random;
use crate::tiles::model::index::{KindId, LabelId, Per};

/// Scarce labels are chosen to suit the pieces for this share of the cells, the last ones.
const LAST_SHARE: f64 = 0.48;

/// The choice of scarce labels adds this to each count of a label.
const SCARCE_SMOOTHING: f32 = 6.0;

/// The most that an early swap of scarce labels may lose, and still be made.
const SCARCE_TOLERANCE: f32 = 0.3;

/// The swaps that the choice of scarce labels tries, for each cell.
const SCARCE_SWAPS: usize = 100;

/// For each label, half the logarithm of how much scarcer it should become.
pub(crate) fn urgency(
    assignment: &Assignment,
    order: &CellOrder,
    random: &mut Random,
) -> Per<LabelId, f32> {
    let model = assignment.model;
    let tuning = assignment.tuning;
    let mut pieces: Vec<_> = assignment
        .piles
        .iter()
        .flat_map(|pile| std::iter::repeat_n((pile.group, pile.kind), pile.count.into()))
        .collect();
    random.shuffle(&mut pieces);
    let mut room = vec![0; assignment.piles.iter().map(|pile| pile.group + 1).max().unwrap_or(0)];
    let mut is_last = Per::filled(model.cells, false);
    for visit in order.visits.iter().rev().take((LAST_SHARE * model.cells as f64) as usize) {
        is_last[visit.cell] = true;
    }
    for visit in &order.visits {
        // A hint is laid first, but its labels are wanted when its neighbours are.
        let is_wanted_late =
            model.is_hinted(visit.cell) && visit.opens.iter().any(|seam| is_last[seam.other]);
        room[assignment.group_of[visit.cell]] += isize::from(is_last[visit.cell] || is_wanted_late);
    }
    let (mut kept, mut early): (Vec<_>, Vec<_>) = pieces.into_iter().partition(|&(group, _)| {
        room[group] -= 1;
        room[group] >= 0
    });

    let supply = model.supply();
    let mut counts: Per<LabelId, usize> = Per::filled(model.labels.len(), 0);
    let logs: Vec<_> = (0..=supply.iter().copied().max().unwrap_or(0))
        .map(|count| (count as f32 + SCARCE_SMOOTHING).ln())
        .collect();
    // Each returns the change in the logarithm of the ways to pair the kept edges off.
    let add = |counts: &mut Per<LabelId, usize>, kind: KindId| -> f32 {
        let change = |&label: &LabelId| {
            counts[label] += 1;
            logs[counts[model.mates[label]]]
        };
        model.labels_of(kind).iter().map(change).sum()
    };
    let remove = |counts: &mut Per<LabelId, usize>, kind: KindId| -> f32 {
        let change = |&label: &LabelId| {
            let change = -logs[counts[model.mates[label]]];
            counts[label] -= 1;
            change
        };
        model.labels_of(kind).iter().map(change).sum()
    };
    for &(_, kind) in &kept {
        add(&mut counts, kind);
    }
    let tries = if kept.is_empty() || early.is_empty() { 0 } else { SCARCE_SWAPS * model.cells };
    for left in (0..tries).rev() {
        let a = random.below(kept.len());
        let b = random.below(early.len());
        if kept[a].0 == early[b].0 {
            // Early on a swap may also lose a little, so that the first choice is not final.
            let tolerance = SCARCE_TOLERANCE * left as f32 / tries as f32;
            if remove(&mut counts, kept[a].1) + add(&mut counts, early[b].1) > -tolerance {
                std::mem::swap(&mut kept[a], &mut early[b]);
            } else {
                remove(&mut counts, early[b].1);
                add(&mut counts, kept[a].1);
            }
        }
    }
    let urgency = |(label, &count): (LabelId, &usize)| (logs[supply[label]] - logs[count]) / 2.0;
    counts.entries().map(|entry| if tuning.scarce_labels { urgency(entry) } else { 0.0 }).collect()
}
