//! Conversions between JavaScript's values and the library's, which more than one module needs.
//!
//! Options come as JSON unless they are asked for often, and many positions go as flat arrays of x and y.
//! A map passes between modules in its saved form.

pub mod making;
pub mod refusal;
pub mod routes;
pub mod rules;
pub mod values;
