//! Times work through the API of the first release alone, so that `benches/beside-release` can build it with either.
//!
//! It prints a line for each piece of work: its name, microseconds, and a sum of its answers, with tabs between.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Instant;

use mazewright::{Corners, Field, Index, Level, Moves, Query, Reader, Searcher, Trip, Trips};

const MAPS: [&str; 7] =
    ["brc202d", "maze512-1-0", "maze512-8-0", "random512-10-0", "16room_000", "Berlin_0_512", "Aftershock"];
const MOVES: [(u8, Moves); 2] = [(8, Moves::Eight(Corners::Never)), (4, Moves::Four)];

fn trips(file: &Path, count: usize) -> Result<Vec<Trip>, Box<dyn Error>> {
    let all = Trips::read(&std::fs::read(file)?)?.trips;
    Ok((0..count).map(|index| all[index * all.len() / count]).collect())
}

/// Prints the mean time for a trip, in the fastest round of a fifth of a second.
fn report(name: &str, trips: &[Trip], mut cost: impl FnMut(&Trip) -> Option<f64>) {
    let (began, mut best, mut sum) = (Instant::now(), f64::MAX, 0.0);
    while began.elapsed().as_secs_f64() < 0.2 {
        let round = Instant::now();
        sum = trips.iter().map(|trip| cost(trip).expect("every query has a route")).sum();
        best = best.min(round.elapsed().as_secs_f64());
    }
    println!("{name}\t{}\t{sum:.3}", best * 1e6 / trips.len() as f64);
}

fn main() -> Result<(), Box<dyn Error>> {
    let corpus = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: released_api CORPUS")?);
    let mut searcher = Searcher::new();
    for name in ["terrain512", "terrain1024"] {
        let text = std::fs::read(corpus.join(format!("terrain/{name}.txt")))?;
        let grid = Reader::new().digit_costs(true).read(&text)?.level().to_grid()?;
        let trips = trips(&corpus.join(format!("terrain/{name}-8.csv")), 4)?;
        for (ways, moves) in MOVES {
            let mut field = Field::new(moves);
            report(&format!("{name}, {ways}, field"), &trips, |trip| {
                Some(field.toward(&grid, &[trip.goal]).ok()?.cost(trip.start)?.to_f64())
            });
        }
    }
    for name in MAPS {
        let grid = Level::open(corpus.join(format!("movingai/{name}.map")))?.to_grid()?;
        let trips = trips(&corpus.join(format!("movingai/{name}.map.scen")), 200)?;
        for (ways, moves) in MOVES {
            report(&format!("{name}, {ways}, no index"), &trips, |trip| {
                Some(
                    searcher.find(&grid, Query::new(trip.start, trip.goal).moves(moves)).ok()?.route()?.cost().to_f64(),
                )
            });
            let index = Index::new(grid.clone(), moves)?;
            report(&format!("{name}, {ways}, index"), &trips, |trip| {
                Some(index.find(&mut searcher, trip.start, trip.goal).ok()?.route()?.cost().to_f64())
            });
        }
    }
    Ok(())
}
