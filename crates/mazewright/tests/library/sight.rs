use mazewright::*;
use proptest::prelude::*;

use crate::oracle::*;

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn sight_is_symmetric_and_agrees_with_lines(grid in grids(), radius in 0..40_u32, seed: u64) {
        let (from, mut sight, mut back) = (open_tile(&grid, &mut Random::new(seed, 0)), Sight::new(), Sight::new());
        let view = sight.look(&grid, from, radius).unwrap();
        for to in grid.open_tiles() {
            let is_near = from.x.abs_diff(to.x).pow(2) + from.y.abs_diff(to.y).pow(2) <= radius * radius;
            prop_assert_eq!(view.contains(to), back.look(&grid, to, radius).unwrap().contains(from));
            prop_assert_eq!(view.contains(to), is_near && grid.has_line_of_sight(from, to), "{} to {}", from, to);
            prop_assert_eq!(grid.has_line_of_sight(from, to), grid.has_line_of_sight(to, from));
        }
        let listed: std::collections::BTreeSet<_> = view.tiles().iter().collect();
        prop_assert!(listed.len() == view.tiles().len() && listed.iter().all(|&&at| view.contains(at)));
    }
}

#[test]
fn a_room_is_seen_with_all_its_walls_and_nothing_beyond() {
    let grid = Grid::from_fn(12, 7, |at| at.x != 0 && at.x != 6 && at.y != 0 && at.y != 6).unwrap();
    assert_eq!(Sight::new().look(&grid, (2, 2), u32::MAX).unwrap().tiles().len(), 7 * 7);
}
