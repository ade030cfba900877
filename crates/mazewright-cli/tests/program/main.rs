//! The program, run as its users run it.

mod commands;
mod corpus;
mod promises;
mod readme;
mod run;
#[cfg(unix)]
mod screens;
