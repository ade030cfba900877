use mazewright::*;
use proptest::prelude::*;

use crate::oracle::*;

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn fields_agree_with_dijkstra_through_edits(mut grid in grids(), moves in any_moves(), range in prop::option::of(0..12_u64), seed: u64) {
        let (mut rng, mut field) = (Random::new(seed, 0), Field::new(moves).range(range.unwrap_or(u64::MAX)));
        for round in 0..4 {
            let sources: Vec<Point> = (0..=rng.below(3)).map(|_| open_tile(&grid, &mut rng)).collect();
            let (walker, distances) = (Walker::new(&grid, moves), field.toward(&grid, &sources).unwrap());
            for at in (0..6).map(|_| any_tile(&grid, &mut rng)) {
                let costs = walker.dijkstra(at);
                let best = sources.iter().filter_map(|source| costs.get(source).copied()).min();
                let best = best.filter(|&best| grid.is_open(at) && range.is_none_or(|range| best <= range * STRAIGHT));
                prop_assert_eq!(distances.cost(at).map(key), best);
                let followed: Vec<Point> = std::iter::successors(Some(at), |&at| distances.next(at)).collect();
                prop_assert_eq!(walker.walk(&followed), best.unwrap_or(0));
            }
            match round {
                0 => {}
                1 => edit(&mut grid, &mut rng),
                _ => add_terrain(&mut grid, &mut rng),
            }
        }
    }

    #[test]
    fn fleeing_is_legal_and_ends_farther_away(grid in grids(), moves in any_moves(), seed: u64) {
        let (mut rng, mut field) = (Random::new(seed, 0), Field::new(moves));
        let (pursuer, runner) = (open_tile(&grid, &mut rng), open_tile(&grid, &mut rng));
        let (walker, escape) = (Walker::new(&grid, moves), field.away_from(&grid, &[pursuer]).unwrap());
        let run: Vec<Point> = std::iter::successors(Some(runner), |&at| escape.next(at)).collect();
        walker.walk(&run);
        let lead = walker.dijkstra(pursuer);
        prop_assert!(lead.get(&run[run.len() - 1]) >= lead.get(&runner));
        prop_assert!(runner != pursuer || lead.len() == 1 || run.len() > 1);
    }
}

#[test]
fn a_runner_slips_past_its_pursuer_and_not_into_the_dead_end() {
    let grid = Grid::new(40, 3).unwrap();
    let mut field = Field::new(Moves::Four);
    let (pursuer, escape) = (Point::new(4, 1), field.away_from(&grid, &[Point::new(4, 1)]).unwrap());
    let run: Vec<Point> = std::iter::successors(Some(Point::new(2, 1)), |&at| escape.next(at)).collect();
    assert_eq!(run[run.len() - 1].x, 39);
    assert!(!run.contains(&pursuer));
}

#[test]
fn the_same_question_after_an_edit_gets_a_new_answer() {
    let (mut grid, mut field) = (Grid::new(3, 1).unwrap(), Field::new(Moves::Four));
    assert!(field.toward(&grid, &[Point::new(0, 0)]).unwrap().cost((2, 0)).is_some());
    grid.set_open((1, 0), false).unwrap();
    assert!(field.toward(&grid, &[Point::new(0, 0)]).unwrap().cost((2, 0)).is_none());
    let to_the_wall = field.toward(&grid, &[Point::new(1, 0)]).unwrap();
    assert_eq!(to_the_wall.cost((2, 0)), Some(Cost::default()), "the way ends a step short");
}
