//! The program, run as its users run it.

mod answers;
mod books;
mod commands;
mod corpus;
mod doubts;
mod files;
mod json_page;
mod marking;
mod messages;
mod movement;
mod plans;
mod promises;
#[cfg(unix)]
mod readme;
mod run;
#[cfg(unix)]
mod screens;
#[cfg(unix)]
mod session;
#[cfg(unix)]
mod terminals;
