//! Mazewright for C. The header and the C# declarations are generated from these files, with their comments.
//!
//! A pointer to one thing is an `Option` of a reference, so a null is checked like any other value. An enum is a
//! `MaybeUninit`, since C can pass any number. Each handle holds a lock, so threads cannot corrupt one. What is left to the
//! caller is in `boundary`: that a pointer which is not null is live, and that a list has the length that is given.

#![expect(non_camel_case_types, reason = "these are the names that C sees")]
#![expect(dead_code, reason = "it is C that makes the values of an enum")]

mod boundary;
mod crowd;
mod edits;
mod field;
mod generate;
mod grid;
mod range;
mod regions;
mod route;
mod sight;
mod unit;
mod values;
