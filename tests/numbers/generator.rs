//! Seeded operands that lean toward the places where carries, estimates and rounding go wrong.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;

pub struct Generator(pub u64);

impl Generator {
    /// SplitMix64.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        self.bits() % bound
    }

    fn limb(&mut self) -> u64 {
        match self.below(8) {
            0 => self.below(3),
            1 => u64::MAX - self.below(3),
            2 => (1u64 << [31, 32, 63][self.below(3) as usize]) - 1 + self.below(3),
            3 => self.bits() >> self.below(64),
            _ => self.bits(),
        }
    }

    /// Of either sign, and at most this many limbs. Some have long runs of one limb.
    pub fn integer(&mut self, limbs: u64) -> BigInt {
        let run = [1, 1, 1, limbs][self.below(4) as usize];
        let (mut bytes, mut limb) = (Vec::new(), self.limb());
        for _ in 0..=self.below(limbs) {
            bytes.extend(limb.to_le_bytes());
            if self.below(run) == 0 {
                limb = self.limb();
            }
        }
        let magnitude = BigInt::from(BigUint::from_bytes_le(&bytes));
        if self.below(2) == 0 { magnitude } else { -magnitude }
    }

    pub fn nonzero(&mut self, limbs: u64) -> BigInt {
        Some(self.integer(limbs)).filter(|integer| *integer != BigInt::ZERO).unwrap_or_else(|| 1.into())
    }

    pub fn rational(&mut self, limbs: u64) -> BigRational {
        if limbs == 0 {
            let mut part = || BigInt::from(1 + (self.bits() >> (32 + self.below(32))));
            return BigRational::new(part() - part(), part());
        }
        BigRational::new(self.integer(limbs), self.nonzero(limbs))
    }

    /// Finite and not negative.
    pub fn float(&mut self) -> f64 {
        let fraction = self.limb() & ((1 << 52) - 1);
        match self.below(4) {
            0 => self.below(1_000_000) as f64 / 10f64.powi(self.below(9) as i32),
            1 => f64::from_bits((1010 + self.below(80)) << 52 | fraction),
            _ => f64::from_bits(self.below(2047) << 52 | fraction),
        }
    }
}
