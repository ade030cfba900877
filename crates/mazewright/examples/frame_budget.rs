//! A long search spread over frames, then smoothed. Run it with `cargo run --example frame_budget`.

use mazewright::{Algorithm, Corners, Generator, Moves, Result, Searcher};

const EXPANSIONS_A_FRAME: u64 = 200;

fn main() -> Result<()> {
    let level = Generator::new(Algorithm::Caves, 300, 300).seed(1).generate()?;
    let grid = level.to_grid()?;
    let query = level.query()?.moves(Moves::Eight(Corners::Never)).budget(EXPANSIONS_A_FRAME);
    let (mut searcher, mut frames) = (Searcher::new(), 1);
    let mut answer = searcher.find(&grid, query)?;
    while answer.can_resume() {
        answer = searcher.resume(&grid, EXPANSIONS_A_FRAME)?;
        frames += 1;
    }
    if let Some(route) = answer.route() {
        println!("{} steps at a cost of {}, found in {frames} frames", route.steps(), route.cost());
        println!("{} turns, or {} waypoints when smoothed", route.waypoints().len() - 2, route.smoothed(&grid).len());
    }
    Ok(())
}
