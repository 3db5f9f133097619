//! Both Battleship games: the duel, and the marking board online and on this device.

mod cell_field;
mod device;
mod duel;
mod marking;
mod remark;
mod sea;
mod shared;
mod words;

pub use device::App as MarkingApp;
pub use duel::{DuelRulesFields, DuelTable};
pub use marking::{MarkingTable, reducer::Moment};
pub use shared::Shared;
pub use words::{duel_summary, marking_summary};

/// From the browser's secure source, since an opponent must not be able to guess a shuffled fleet.
fn seed() -> u64 {
    let mut bytes = [0; 8];
    let crypto = crate::host::window().crypto();
    crypto
        .and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes))
        .expect("a browser that runs WebAssembly has random numbers");
    u64::from_le_bytes(bytes)
}
