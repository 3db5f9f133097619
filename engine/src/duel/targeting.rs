//! Choosing a shot by probability density: fire where the most ships could lie.

use domain::Cell;
use fastrand::Rng;

use super::target_grid::{Mark, TargetGrid};
use crate::Level;

/// How much likelier a placement is for each hit that it would explain.
const HIT_WEIGHT: f64 = 30.0;

#[derive(Clone, Copy)]
struct Skill {
    /// The chance, in percent, that it leaves a damaged ship and fires elsewhere.
    abandon_rate: u8,
    /// The chance that it fires beside a hit without working out how the ship must lie.
    naive_target_rate: u8,
    /// The chance that it hunts at random, without working out where ships still fit.
    random_hunt_rate: u8,
}

const fn skill(abandon_rate: u8, naive_target_rate: u8, random_hunt_rate: u8) -> Skill {
    Skill { abandon_rate, naive_target_rate, random_hunt_rate }
}

const SKILLS: [Skill; 8] = [
    skill(55, 100, 100),
    skill(25, 100, 100),
    skill(0, 75, 100),
    skill(0, 30, 100),
    skill(0, 20, 75),
    skill(0, 10, 50),
    skill(0, 5, 25),
    skill(0, 0, 0),
];

pub fn aim(grid: &TargetGrid, level: Level, rng: &mut Rng) -> Option<Cell> {
    let skill = level.of(&SKILLS);
    let mut happens = |percent| rng.u8(0..100) < percent;
    let weights = match grid.marks.contains(&Mark::Hit) && !happens(skill.abandon_rate) {
        true if happens(skill.naive_target_rate) => beside_hits(grid),
        false if happens(skill.random_hunt_rate) => vec![0.0; grid.marks.len()],
        _ => density(grid),
    };
    let unknown = || (0..grid.marks.len()).filter(|&square| grid.marks[square] == Mark::Unknown);
    let best = unknown().map(|square| weights[square]).fold(0.0, f64::max);
    let tied: Vec<_> = unknown().filter(|&square| weights[square] >= best * (1.0 - 1e-9)).collect();
    // A `usize` would be drawn differently on 32-bit targets.
    let choice = rng.u32(0..tied.len().max(1) as u32);
    tied.get(choice as usize).map(|&square| grid.cell(square))
}

/// For each square, the sum over the ships afloat of the chance that the ship covers it.
fn density(grid: &TargetGrid) -> Vec<f64> {
    let mut density = vec![0.0; grid.marks.len()];
    let mut cover = density.clone();
    for &length in &grid.afloat {
        let mut total = 0.0;
        cover.fill(0.0);
        grid.placements(length, |placement, hits| {
            let weight = (0..hits).fold(1.0, |weight, _| weight * HIT_WEIGHT);
            total += weight;
            placement.squares().for_each(|square| cover[square] += weight);
        });
        density.iter_mut().zip(&cover).for_each(|(sum, cover)| *sum += cover / total.max(1.0));
    }
    density
}

fn beside_hits(grid: &TargetGrid) -> Vec<f64> {
    let mut weights = vec![0.0; grid.marks.len()];
    grid.placements(2, |placement, hits| {
        placement.squares().filter(|_| hits > 0).for_each(|square| weights[square] = 1.0);
    });
    weights
}
