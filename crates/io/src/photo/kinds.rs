//! Groups the edges into kinds, and says how sure that is.

/// An edge is typically this far from its like even in a clean picture.
const LEAST_SCALE: f32 = 0.2;
const NEIGHBOURS: usize = 3;
/// Distances below this are noise, however they compare.
const LEAST_CONTRAST: f32 = 0.25;

pub(super) struct Grouping {
    /// The edges of each kind. Kinds are in the order of their first edges.
    pub(super) kinds: Vec<Vec<usize>>,
    /// For each edge, from -1 to 1: how much nearer it is to its own kind than to the nearest other.
    pub(super) sureness: Vec<f32>,
}

/// An edge under glare or out of focus is far from all others, and would make a kind of its own. So each
/// distance is measured against how far its two edges are from their nearest.
fn rescaled(distances: &[Vec<f32>]) -> Vec<Vec<f32>> {
    let scale = |row: &Vec<f32>| {
        let mut row = row.clone();
        row.sort_by(f32::total_cmp);
        LEAST_SCALE + row[1..=NEIGHBOURS].iter().sum::<f32>() / NEIGHBOURS as f32
    };
    let scales: Vec<f32> = distances.iter().map(scale).collect();
    let rescale = |(row, own): (&Vec<f32>, &f32)| {
        row.iter().zip(&scales).map(|(distance, other)| distance / (own * other).sqrt()).collect()
    };
    distances.iter().zip(&scales).map(rescale).collect()
}

fn mean_distance(distances: &[Vec<f32>], these: &[usize], those: &[usize]) -> f32 {
    let sum: f32 = these.iter().flat_map(|&a| those.iter().map(move |&b| distances[a][b])).sum();
    sum / (these.len() * those.len()) as f32
}

/// Begins with each edge as a kind, and joins the two that are nearest on average until `count` are left.
pub(super) fn group(distances: &[Vec<f32>], count: usize) -> Grouping {
    let distances = rescaled(distances);
    let mut kinds: Vec<Vec<usize>> = (0..distances.len()).map(|edge| vec![edge]).collect();
    while kinds.len() > count {
        let mut nearest = (f32::MAX, 0, 1);
        for later in 1..kinds.len() {
            for earlier in 0..later {
                let distance = mean_distance(&distances, &kinds[earlier], &kinds[later]);
                if distance < nearest.0 {
                    nearest = (distance, earlier, later);
                }
            }
        }
        let (_, earlier, later) = nearest;
        let joined = kinds.remove(later);
        kinds[earlier].extend(joined);
    }
    let mut sureness = vec![0.0; distances.len()];
    for kind in kinds.iter().filter(|kind| kind.len() > 1) {
        for &edge in kind {
            let fellows: Vec<usize> = kind.iter().copied().filter(|&other| other != edge).collect();
            let own = mean_distance(&distances, &[edge], &fellows);
            let others = kinds.iter().filter(|&other| other != kind);
            let other = others
                .map(|other| mean_distance(&distances, &[edge], other))
                .fold(f32::MAX, f32::min);
            sureness[edge] = (other - own) / other.max(own).max(LEAST_CONTRAST);
        }
    }
    Grouping { kinds, sureness }
}
