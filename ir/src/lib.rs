//! Typed SSA, lowering and optimisation.
