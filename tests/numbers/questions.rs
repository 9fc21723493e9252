//! Questions for `calculator.patlang`, with the answers that Rust's numbers give.

use std::fmt::Display;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{FromPrimitive, One, Signed, ToPrimitive, Zero};

use crate::generator::Generator;

#[derive(Default)]
pub struct Questions(pub Vec<(String, String)>);

impl Questions {
    pub fn generate(seed: u64) -> Questions {
        let (mut questions, random) = (Questions::default(), &mut Generator(seed));
        // The sizes straddle each change of algorithm.
        for (limbs, count) in [(1, 200), (2, 200), (5, 150), (30, 60), (130, 30), (400, 6)] {
            for _ in 0..count {
                questions.about_integers(random, limbs);
            }
        }
        for _ in 0..2 {
            questions.about_long_integers(random);
        }
        for (limbs, count) in [(0, 200), (1, 100), (3, 60), (20, 10)] {
            for _ in 0..count {
                questions.about_rationals(random, limbs);
            }
        }
        for exponent in 0..2047 {
            questions.about_printing(f64::from_bits(exponent << 52));
            questions.about_float(random);
        }
        for number in [f64::MAX, f64::from_bits(1), 2f64.powi(50) + 0.25, 1e23, 9007199254740993.0] {
            questions.about_printing(number);
        }
        for text in ["5.", ".5", "-0.0", "1e400", "1e-400", "2.4703282292062327e-324", "2.4703282292062328e-324"] {
            questions.about_parsing(text);
        }
        questions
    }

    fn ask(&mut self, question: String, answer: impl Display) {
        self.0.push((question, answer.to_string()));
    }

    fn ask_exact(&mut self, question: String, answer: impl Into<BigRational>) {
        let answer = answer.into();
        let kind = match answer.numer().to_i64() {
            _ if !answer.is_integer() => "rational",
            Some(_) => "int",
            None => "bigint",
        };
        self.ask(question, format!("{answer} {kind}"));
    }

    fn about_integers(&mut self, random: &mut Generator, limbs: u64) {
        let (a, b, c) = (random.integer(limbs), random.nonzero(limbs), random.nonzero(limbs));
        let near = &a + random.integer(1);
        self.ask_exact(format!("+ {a} {b}"), &a + &b);
        self.ask_exact(format!("- {a} {b}"), &a - &b);
        self.ask_exact(format!("- {a} {near}"), &a - &near);
        self.ask_exact(format!("add_to_fresh {a} {b}"), &a * 3 + &b * 2);
        self.ask_exact(format!("* {a} {b}"), &a * &b);
        self.ask_exact(format!("root {}", &a * &a), a.abs());
        self.ask_exact(format!("gcd {} {}", &a * &c, &b * &c), a.gcd(&b) * c.abs());
        self.ask(format!("order {a} {near}"), format!("{:?}", [a < near, a == near, a > near]));
        self.ask(format!("float {a}"), a.to_f64().unwrap().to_bits() as i64);
        for dividend in [a.clone(), &b * &c + random.below(3) - 1, &b * &c + &a, &b * random.integer(1) - 1] {
            self.ask_exact(format!("% {dividend} {b}"), &dividend % &b);
            self.ask_exact(format!("floor_quotient {dividend} {b}"), dividend.div_floor(&b));
        }
        if limbs <= 30 {
            let (exponent, base) = (random.below(12) as u32, 2 + random.below(35) as u32);
            self.ask_exact(format!("pow {a} {exponent}"), a.pow(exponent));
            self.ask_exact(format!("/ {} {}", &a * &c, &b * &c), BigRational::new(a.clone(), b.clone()));
            self.ask(format!("radix {a} {base}"), format!("{} true", a.to_str_radix(base)));
            let power_of_two = BigInt::one() << [1, 8, 32, 63, 64, 65][random.below(6) as usize];
            for modulus in [c.abs() + 1, power_of_two] {
                self.about_residues(&a, &b, &modulus);
            }
        }
    }

    fn about_residues(&mut self, a: &BigInt, b: &BigInt, modulus: &BigInt) {
        let results = [a + b, a - b, a * b, a.modpow(&(b.abs() % 1000), modulus)];
        self.ask(format!("modular {a} {b} {modulus}"), format!("{:?}", results.map(|n| n.mod_floor(modulus))));
        if let Some(inverse) = a.modinv(modulus) {
            self.ask(format!("inverse {a} {modulus}"), inverse);
        }
    }

    fn about_long_integers(&mut self, random: &mut Generator) {
        let mut long = || (random.nonzero(1000) << (64 * 2600usize)) + random.integer(2600);
        let (a, b, c) = (long(), long(), long());
        let all_ones = (BigInt::one() << a.bits()) - 1;
        self.ask_exact(format!("* {a} {b}"), &a * &b);
        self.ask_exact(format!("square {all_ones}"), &all_ones * &all_ones);
        let factor = random.nonzero(300);
        self.ask_exact(format!("gcd {} {}", &a * &factor, &b * &factor), a.gcd(&b) * factor.abs());
        let dividend = &a * &b + c;
        self.ask_exact(format!("floor_quotient {dividend} {b}"), dividend.div_floor(&b));
    }

    fn about_rationals(&mut self, random: &mut Generator, limbs: u64) {
        let (a, b) = (random.rational(limbs), random.rational(limbs));
        // With a denominator that shares a factor with that of `a`.
        let related = &b / a.denom();
        for b in [b, related] {
            self.ask_exact(format!("+ {a} {b}"), &a + &b);
            self.ask_exact(format!("- {a} {b}"), &a - &b);
            self.ask_exact(format!("* {a} {b}"), &a * &b);
            self.ask(format!("order {a} {b}"), format!("{:?}", [a < b, a == b, a > b]));
            if !b.is_zero() {
                self.ask_exact(format!("/ {a} {b}"), &a / &b);
                self.ask_exact(format!("% {a} {b}"), &a % &b);
                self.ask_exact(format!("pow {b} -3"), b.pow(-3));
            }
        }
        self.ask(format!("whole {a}"), format!("[{}, {}, {}, {}]", a.floor(), a.ceil(), a.trunc(), a.round()));
        let huge = BigRational::new(random.nonzero(20), (BigInt::one() << (1024 + random.below(400))) + 1);
        if huge.denom().bits() > 1024 {
            self.ask(format!("float {huge}"), (huge.to_f64().unwrap() + 0.0).to_bits() as i64);
        }
    }

    fn about_float(&mut self, random: &mut Generator) {
        let number = random.float();
        let (bits, places) = (number.to_bits() as i64, random.below(20) as usize);
        self.about_printing(number);
        self.about_printing(-random.float());
        self.ask(format!("fixed {bits} {places}"), format!("{number:.places$}"));
        self.ask_exact(format!("to_int {}", number.trunc().to_bits()), BigInt::from_f64(number.trunc()).unwrap());
        self.about_parsing(&format!("{number:e}"));
        self.about_parsing(&format!("{number:.places$E}"));
        self.about_parsing(&format!("{}.{}e{}", random.bits(), random.bits(), random.below(680) as i64 - 360));

        // Exactly halfway to the next float, and the least bit to each side.
        if let (0, Some(next)) = (random.below(8), BigRational::from_float(number.next_up())) {
            let sum = BigRational::from_float(number).unwrap() + next;
            let halfway = sum.numer() * BigInt::from(10).pow(1200) / sum.denom() / 2;
            for nudge in -1..=1 {
                self.about_parsing(&format!("{}e-1200", &halfway + nudge));
            }
        }
    }

    fn about_printing(&mut self, number: f64) {
        let is_int = number.fract() == 0.0 && number.abs() < 2f64.powi(63);
        let text = if is_int { (number as i64).to_string() } else { number.to_string() };
        self.ask(format!("print {}", number.to_bits() as i64), text);
    }

    fn about_parsing(&mut self, text: &str) {
        self.ask(format!("parse {text}"), text.parse::<f64>().unwrap().to_bits() as i64);
    }
}
