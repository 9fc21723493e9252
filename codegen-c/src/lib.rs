//! IR to portable C11.
