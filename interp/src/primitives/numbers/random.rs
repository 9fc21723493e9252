//! Each thread's generator: SplitMix64 (Steele, Lea and Flood, 2014).

use std::cell::Cell;

thread_local! {
    static STATE: Cell<u64> = const { Cell::new(0) };
}

pub fn seed(seed: i64) {
    STATE.set(seed as u64);
}

/// The top 63 bits of the next output.
pub fn bits() -> i64 {
    let mut mixed = STATE.get().wrapping_add(0x9e37_79b9_7f4a_7c15);
    STATE.set(mixed);
    mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    ((mixed ^ (mixed >> 31)) >> 1) as i64
}
