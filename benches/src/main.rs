//! Mazewright beside other crates, in one run. It checks every answer, and prints the tables of `docs/performance.md`.
//!
//! `cargo run --release --manifest-path benches/Cargo.toml -- CORPUS [TABLE...]`, where `CORPUS` has the folders
//! `movingai`, `terrain` and `mapf` with the files that `maps.rs` names. With only `colony`, it prints that map for the
//! benchmarks in C#.

mod agents;
mod armies;
mod crowded_maps;
mod crowds;
mod edits;
mod flat;
mod generators;
mod growth;
mod landscape;
mod maps;
mod measure;
mod memory;
mod movement;
mod peers;
mod questions;
mod routes;
mod steps;
mod terrain;
mod worlds;

use std::path::Path;
use std::process::ExitCode;

use crate::maps::Corpus;

/// Prints a table.
type Section = fn(&Corpus);

const SECTIONS: [(&str, Section); 26] = [
    ("terrain", terrain::routes),
    ("flat", flat::routes),
    ("steps", steps::routes),
    ("hierarchical", terrain::hierarchical),
    ("edits", edits::repairs),
    ("clicks", edits::clicks),
    ("crowded", crowded_maps::questions),
    ("large", growth::large_maps),
    ("eight", routes::eight_way),
    ("four", routes::four_way),
    ("tree", growth::tree_distance),
    ("threads", routes::threads),
    ("rules", movement::rules),
    ("units", movement::large_units),
    ("hexagons", movement::hexagons),
    ("fields", agents::fields),
    ("agents", agents::chase),
    ("crowds", crowds::many_goals),
    ("armies", armies::armies),
    ("arrivals", armies::arrivals),
    ("questions", questions::questions),
    ("angles", questions::any_angle),
    ("plans", crowds::plans),
    ("sight", agents::sight),
    ("generators", generators::beside_peers),
    ("growth", growth::growth),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments == ["colony"] {
        let colony = worlds::colony().expect("its size is allowed");
        println!("{}", serde_json::to_string(&colony).expect("a grid has a saved form"));
        return ExitCode::SUCCESS;
    }
    let is_known = |name: &String| SECTIONS.iter().any(|(known, _)| known == name);
    let Some((folder, wanted)) = arguments.split_first().filter(|(_, wanted)| wanted.iter().all(is_known)) else {
        eprintln!("usage: mazewright-benches CORPUS [{}]...", SECTIONS.map(|(name, _)| name).join("|"));
        return ExitCode::from(2);
    };
    let corpus = match Corpus::load(Path::new(folder)) {
        Ok(corpus) => corpus,
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::from(2);
        }
    };
    for (_, section) in
        SECTIONS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        section(&corpus);
    }
    ExitCode::SUCCESS
}
