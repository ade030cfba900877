//! Monsters chase a player through a door that opens. Run it with `cargo run --example chase`.

use mazewright::{Crowd, Level, Moves, Point, Result};

const MAP: &str = "\
#################
#S....#.........#
#.....#...##....#
#.....#...##....#
#.....#.........#
#################";

fn main() -> Result<()> {
    let level: Level = MAP.parse()?;
    let (mut grid, player, door) = (level.to_grid()?, level.start().unwrap_or_default(), Point::new(6, 2));
    let mut monsters = Crowd::new(Moves::Four);
    for lair in [(15, 1), (15, 4), (12, 2)] {
        monsters.add(&grid, lair, player)?;
    }
    for tick in 0..16 {
        // Nothing has to be rebuilt after an edit.
        grid.set_open(door, tick >= 4)?;
        monsters.step(&grid)?;
        if tick % 5 == 0 {
            let symbol = |at: Point| match monsters.agents().any(|(_, monster)| monster == at) {
                true => 'M',
                false if at == player => '@',
                false if grid.is_open(at) => '.',
                false => '#',
            };
            println!("tick {tick}");
            for y in 0..grid.height() {
                println!("{}", (0..grid.width()).map(|x| symbol(Point::new(x, y))).collect::<String>());
            }
        }
    }
    Ok(())
}
