//! Mazewright beside other crates, in one run. It checks every answer, and prints the tables of `docs/performance.md`.
//!
//! `cargo run --release --manifest-path benches/Cargo.toml -- MAPS [TABLE...]`, where `MAPS` is a folder with the
//! Moving AI maps of `maps.rs` and their scenarios.

mod agents;
mod generators;
mod growth;
mod maps;
mod measure;
mod peers;
mod routes;

use std::path::Path;
use std::process::ExitCode;

use crate::maps::Map;

/// Prints a table.
type Section = fn(&[Map]);

const SECTIONS: [(&str, Section); 9] = [
    ("eight", routes::eight_way),
    ("four", routes::four_way),
    ("tree", growth::tree_distance),
    ("threads", routes::threads),
    ("fields", agents::fields),
    ("agents", agents::chase),
    ("sight", agents::sight),
    ("generators", generators::beside_peers),
    ("growth", growth::growth),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let is_known = |name: &String| SECTIONS.iter().any(|(known, _)| known == name);
    let Some((folder, wanted)) = arguments.split_first().filter(|(_, wanted)| wanted.iter().all(is_known)) else {
        eprintln!("usage: mazewright-benches MAPS [{}]...", SECTIONS.map(|(name, _)| name).join("|"));
        return ExitCode::from(2);
    };
    let maps = match maps::load(Path::new(folder)) {
        Ok(maps) => maps,
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::from(2);
        }
    };
    for (_, section) in
        SECTIONS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        section(&maps);
    }
    ExitCode::SUCCESS
}
