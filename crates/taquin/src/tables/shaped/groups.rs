//! Parting tiles into groups whose homes lie close together, since such tiles hinder each other most.

use crate::puzzle::shaped::Shape;
use crate::random::Random;

/// Later variants add up to this part of the whole to how remote a tile seems.
const NOISE: f64 = 0.5;

/// Groups of up to `most` tiles, each in rising order. Each begins with the most remote tile that is
/// left, so that none is left stranded.
pub(super) fn groups(
    shape: &Shape,
    tiles: &[usize],
    homes: &[usize],
    most: usize,
    variant: usize,
) -> Vec<Vec<usize>> {
    if most == 1 {
        return tiles.iter().map(|&tile| vec![tile]).collect();
    }
    let from = Vec::from_iter(homes.iter().map(|&home| shape.distances(&[home])));
    let apart = |tile: usize, others: &[usize]| {
        others.iter().map(|&other| f64::from(from[tile][homes[other]])).sum::<f64>()
    };
    let (mut left, mut groups, mut random) =
        (tiles.to_vec(), Vec::new(), Random::new(variant as u64));
    let mut take_least = |left: &mut Vec<usize>, cost: &dyn Fn(usize) -> f64, noise: f64| {
        let costs = left.iter().map(|&tile| cost(tile) * (1.0 + noise * random.fraction()));
        let least = costs.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        least.map(|(at, _)| left.remove(at))
    };
    // The least noise only breaks ties.
    let noise = if variant == 0 { f64::EPSILON } else { NOISE };
    while !left.is_empty() {
        let (all, mut group) = (left.clone(), Vec::new());
        group.extend(take_least(&mut left, &|tile| -apart(tile, &all), noise));
        for _ in 1..most {
            let next = take_least(&mut left, &|tile| apart(tile, &group), noise / 2.0);
            group.extend(next);
        }
        group.sort_unstable();
        groups.push(group);
    }
    groups
}
