//! A guard patrols until it sees a thief, who flees. Run it with `cargo run --example guard`.

use mazewright::{Field, Grid, Moves, Patrol, Point, Result, Sight};

fn main() -> Result<()> {
    let grid = Grid::from_fn(21, 11, |at| !(3..18).contains(&at.x) || !(3..8).contains(&at.y))?;
    let mut patrol = Patrol::circuit(&[(1, 1), (19, 1), (19, 9), (1, 9)].map(Point::from), Moves::Four)?;
    let (mut sight, mut field) = (Sight::new(), Field::new(Moves::Four));
    let (mut guard, mut thief) = (Point::new(1, 1), Point::new(19, 6));
    for tick in 0..30 {
        if sight.look(&grid, guard, 8)?.contains(thief) {
            guard = field.toward(&grid, &[thief])?.next(guard).unwrap_or(guard);
            thief = field.away_from(&grid, &[guard])?.next(thief).unwrap_or(thief);
            println!("tick {tick}: the guard at {guard} chases the thief at {thief}");
        } else {
            guard = patrol.next(&grid, guard)?;
            println!("tick {tick}: the guard patrols at {guard}");
        }
    }
    Ok(())
}
