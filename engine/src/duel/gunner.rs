//! Choosing a shot by probability density: fire where the most ships could lie.

use domain::Cell;
use fastrand::Rng;

use super::chart::{Chart, Mark};
use crate::Level;

/// How much likelier a berth is for each hit that it would explain.
const HIT_WEIGHT: f64 = 30.0;

#[derive(Clone, Copy)]
struct Skill {
    /// The chance, in percent, that it leaves a damaged ship and fires elsewhere.
    distraction: u8,
    /// The chance that it fires beside a hit without working out how the ship must lie.
    haste: u8,
    /// The chance that it hunts by guessing, without working out where ships still fit.
    guessing: u8,
}

const fn skill(distraction: u8, haste: u8, guessing: u8) -> Skill {
    Skill { distraction, haste, guessing }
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

pub fn aim(chart: &Chart, level: Level, rng: &mut Rng) -> Option<Cell> {
    let skill = level.of(&SKILLS);
    let mut happens = |percent| rng.u8(0..100) < percent;
    let appeal = match chart.marks.contains(&Mark::Hit) && !happens(skill.distraction) {
        true if happens(skill.haste) => beside_hits(chart),
        false if happens(skill.guessing) => vec![0.0; chart.marks.len()],
        _ => density(chart),
    };
    let unknown = || (0..chart.marks.len()).filter(|&square| chart.marks[square] == Mark::Unknown);
    let best = unknown().map(|square| appeal[square]).fold(0.0, f64::max);
    let tied: Vec<_> = unknown().filter(|&square| appeal[square] >= best * (1.0 - 1e-9)).collect();
    // A `usize` would be drawn differently on 32-bit targets.
    let choice = rng.u32(0..tied.len().max(1) as u32);
    tied.get(choice as usize).map(|&square| chart.cell(square))
}

/// For each square, the sum over the ships afloat of the chance that the ship covers it.
fn density(chart: &Chart) -> Vec<f64> {
    let mut density = vec![0.0; chart.marks.len()];
    let mut cover = density.clone();
    for &length in &chart.afloat {
        let mut total = 0.0;
        cover.fill(0.0);
        chart.berths(length, |berth, hits| {
            let weight = (0..hits).fold(1.0, |weight, _| weight * HIT_WEIGHT);
            total += weight;
            berth.squares().for_each(|square| cover[square] += weight);
        });
        density.iter_mut().zip(&cover).for_each(|(sum, cover)| *sum += cover / total.max(1.0));
    }
    density
}

fn beside_hits(chart: &Chart) -> Vec<f64> {
    let mut appeal = vec![0.0; chart.marks.len()];
    chart.berths(2, |berth, hits| {
        berth.squares().filter(|_| hits > 0).for_each(|square| appeal[square] = 1.0);
    });
    appeal
}
