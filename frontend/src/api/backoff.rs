//! How long to wait before trying again.

const FIRST_MS: u32 = 400;
const LONGEST_MS: u32 = 10_000;

/// The pause after `failures` earlier pauses. It is random, so that browsers which lost the same
/// server do not all come back at once.
pub fn pause_ms(failures: u32) -> u32 {
    jittered(failures, js_sys::Math::random())
}

fn jittered(failures: u32, chance: f64) -> u32 {
    let ceiling = FIRST_MS.saturating_mul(2u32.saturating_pow(failures)).min(LONGEST_MS);
    (f64::from(ceiling) * (1.0 + chance) / 2.0) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_double_up_to_a_ceiling() {
        let pauses = [0, 1, 2, 5, u32::MAX].map(|failures| jittered(failures, 1.0));

        assert_eq!(pauses, [400, 800, 1600, 10_000, 10_000]);
    }

    #[test]
    fn chance_takes_off_at_most_half() {
        assert_eq!(jittered(2, 0.0), 800);
    }
}
