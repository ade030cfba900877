//! One `Unit`, put to every kind of question on a grid and on its index.

use mazewright::*;

const MUD: u8 = 1;
const EIGHT: Moves = Moves::Eight(Corners::Never);

/// A wall with a gap of one tile at the top and a gate of three at the bottom, among rough ground.
fn walled() -> Grid {
    let mut grid = Grid::from_fn(96, 96, |at| at.x != 48 || at.y == 0 || at.y > 92).unwrap();
    for at in grid.clone().open_tiles() {
        grid.set_cost(at, 1 + ((at.x / 5 + at.y / 7) % 3) as u8).unwrap();
        grid.set_kind(at, u8::from((at.x + at.y) % 11 == 0) * MUD).unwrap();
    }
    grid
}

fn tank() -> Unit {
    Unit::new(EIGHT).size(2).profile(Profile::new().cost(MUD, 9))
}

fn cost(map: &impl Map, unit: &Unit) -> Cost {
    Query::new((0, 0), (90, 0)).unit(unit).solve(map).unwrap().route().unwrap().cost()
}

#[test]
fn an_index_keeps_tables_for_each_unit_through_edits() {
    let (scout, tank) = (Unit::new(EIGHT), tank());
    let mut index = Index::new(walled(), EIGHT).unwrap();
    assert!(index.fallback_reason_for(&tank).is_some());
    index.add_unit(&tank).unwrap();
    index.add_unit(&tank).unwrap();
    assert_eq!(index.units(), [scout.clone(), tank.clone()]);

    let round_by_the_gate = cost(&index, &tank);
    assert!(cost(&index, &scout) < round_by_the_gate && round_by_the_gate == cost(index.grid(), &tank));
    index.grid_mut().set_open((48, 1), true).unwrap();
    assert!(cost(&index, &tank) < round_by_the_gate && cost(&index, &tank) == cost(index.grid(), &tank));
    assert_eq!([&scout, &tank].map(|unit| index.method_for(unit)), [IndexMethod::Overlay; 2]);
}

#[test]
fn units_share_one_budget() {
    let most = 8 * Index::new(walled(), EIGHT).unwrap().bytes();
    let mut index = Index::with_budget(walled(), EIGHT, IndexBudget::default().bytes(most)).unwrap();
    let units: Vec<Unit> = (2..14).map(|mud| Unit::new(EIGHT).profile(Profile::new().cost(MUD, mud))).collect();
    for unit in &units {
        index.add_unit(unit).unwrap();
        assert!(index.bytes() <= most);
        assert_eq!(cost(&index, unit), cost(index.grid(), unit));
    }
    assert_eq!([&units[0], &units[11]].map(|unit| index.method_for(unit)), [IndexMethod::Overlay, IndexMethod::Search]);
}

#[test]
fn fields_ranges_patrols_and_crowds_take_a_unit_and_an_index() {
    let (tank, mut index) = (tank(), Index::from(walled()));
    index.add_unit(&tank).unwrap();
    let (start, goal, cheapest) = (Point::new(0, 0), Point::new(90, 0), cost(index.grid(), &tank));

    let mut searcher = Searcher::new();
    let reach = searcher.reach(&index, RangeQuery::new(start, u64::MAX).unit(&tank)).unwrap();
    assert_eq!(reach.cost(goal), Some(cheapest));
    let mut field = Field::new(Moves::Four).unit(&tank);
    assert_eq!(field.toward(&index, &[start]).unwrap().cost((47, 0)), None, "it does not fit the gap");

    let passes_the_gate = |mut step: Box<dyn FnMut(Point) -> Point + '_>| {
        let walk: Vec<Point> =
            std::iter::successors(Some(start), |&at| (at != goal).then(|| step(at))).take(400).collect();
        walk.last() == Some(&goal) && walk.iter().any(|at| at.y > 92)
    };
    let mut patrol = Patrol::circuit(&[goal, start], Moves::Four).unwrap().unit(&tank);
    assert!(passes_the_gate(Box::new(|at| patrol.next(&index, at).unwrap())));
    let mut crowd = Crowd::new(EIGHT);
    crowd.add_as(&index, start, goal, &tank).unwrap();
    assert!(passes_the_gate(Box::new(|_| {
        crowd.step(&index).unwrap();
        crowd.agents().next().unwrap().1
    })));
    let refusal = crowd.add_as(&index, (5, 5), (9, 9), &Unit::new(Moves::Four)).unwrap_err();
    assert_eq!(refusal.options(), [Setting::Moves]);
}

#[test]
fn a_batch_by_search_builds_no_index() {
    let trips: Vec<_> = (0..3000).map(|trip| (Point::new(trip % 40, 5), Point::new(90, trip % 90))).collect();
    let has_index = |method| Batch::new(walled(), EIGHT, method, &trips).unwrap().index().is_some();
    assert!(has_index(BatchMethod::Auto) && !has_index(BatchMethod::Search));
}
