//! Test cases, each made to catch one kind of mistake.

use super::cube::{Colour, Cube};
use super::few;
use super::rotation::Rotation;
use super::solve::fewest_repaints;
use crate::random::Random;

/// A pattern that is checked is drawn at most this often; it fails only without room for it.
const MOST_DRAWS: usize = 10_000;

/// What generated cubes have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pattern {
    /// Nothing.
    Random,
    /// They are one cube, turned.
    Alike,
    /// They are a cube and its mirror image in turn. Needs two cubes and six colours.
    Mirrored,
    /// No cube is a best target. Needs three cubes and six colours.
    HiddenTarget,
    /// Turning each cube to suit those before it is not optimal. Needs three or four cubes and
    /// four colours.
    GreedyTrap,
    /// They are one cube, and only the rotations from this row of the table on, one for each cube
    /// after the first, show it. Needs six colours.
    Turned(usize),
}

/// `count` cubes in colours below `colours`. Without what it needs, a pattern is only approached.
pub fn generate(pattern: Pattern, count: usize, colours: usize, random: &mut Random) -> Vec<Cube> {
    let mut cubes = Vec::new();
    for _ in 0..MOST_DRAWS {
        cubes = draw(pattern, count, colours.max(1), random);
        let holds = match pattern {
            _ if count > few::MOST => true,
            Pattern::HiddenTarget => {
                let fewest = fewest_repaints(&cubes);
                cubes.iter().all(|target| cost_towards(target, &cubes) > fewest)
            }
            Pattern::GreedyTrap => {
                greedy_costs(&cubes[count.min(1)..], &mut cubes[..count.min(1)].to_vec())
                    > fewest_repaints(&cubes)
            }
            _ => true,
        };
        if holds {
            break;
        }
    }
    cubes
}

fn draw(pattern: Pattern, count: usize, colours: usize, random: &mut Random) -> Vec<Cube> {
    let any =
        |random: &mut Random, colours: usize| [(); 6].map(|()| random.below(colours) as Colour);
    let mut model = match pattern {
        Pattern::Alike => any(random, colours),
        _ => [0, 1, 2, 3, 4, 5].map(|colour| (colour % colours) as Colour),
    };
    random.shuffle(&mut model);
    let cube = |index: usize| {
        let mut cube = model;
        match pattern {
            Pattern::Random => return any(random, colours),
            Pattern::GreedyTrap => return any(random, colours.min(6)),
            Pattern::Turned(_) if index == 0 => return cube,
            Pattern::Turned(first) => {
                return Rotation(((first % 24 + index - 1) % 24) as u8).inverse().apply(&cube);
            }
            Pattern::Mirrored if index % 2 == 1 => cube.swap(0, 5),
            Pattern::HiddenTarget => {
                let shift = random.between(1, colours.max(2) - 1) as Colour;
                cube[index % 6] = (cube[index % 6] + shift) % colours as Colour;
            }
            Pattern::Alike | Pattern::Mirrored => {}
        }
        Rotation(random.below(24) as u8).apply(&cube)
    };
    (0..count).map(cube).collect()
}

fn cost_towards(target: &Cube, cubes: &[Cube]) -> usize {
    cubes.iter().map(|&cube| fewest_repaints(&[*target, cube])).sum()
}

fn cost_as_posed(cubes: &[Cube]) -> usize {
    let votes =
        |face: usize, voter: &Cube| cubes.iter().filter(|cube| cube[face] == voter[face]).count();
    (0..6)
        .map(|face| cubes.len() - cubes.iter().map(|voter| votes(face, voter)).max().unwrap_or(0))
        .sum()
}

/// The least that the greedy way can cost, however it breaks ties.
fn greedy_costs(rest: &[Cube], posed: &mut Vec<Cube>) -> usize {
    let Some((next, rest)) = rest.split_first() else { return cost_as_posed(posed) };
    let poses: Vec<(usize, Cube)> = Rotation::all()
        .map(|turn| turn.apply(next))
        .map(|pose| (cost_as_posed(&[&posed[..], &[pose]].concat()), pose))
        .collect();
    let least = poses.iter().map(|pose| pose.0).min();
    let finish = |&(_, pose): &(usize, Cube)| {
        posed.push(pose);
        let cost = greedy_costs(rest, posed);
        posed.pop();
        cost
    };
    poses.iter().filter(|pose| Some(pose.0) == least).map(finish).min().unwrap_or(0)
}
