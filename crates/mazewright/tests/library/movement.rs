//! Geometry, profiles, blockers, terrain, unit size and edits, all drawn at random and judged by the model.

use std::collections::{BTreeMap, BTreeSet};

use mazewright::*;
use proptest::prelude::*;

use crate::model::{Model, Unit, dijkstra, pick, reversed, walk};
use crate::oracle::{STRAIGHT, config, key};

/// Calls `check` with one of a few units that avoids some tiles, and a start for it, between edits.
fn rounds(seed: u64, mut check: impl FnMut(&Model, &Unit, Point, &mut Random)) {
    let mut rng = Random::new(seed, 0);
    let mut model = Model::random(&mut rng);
    let mut units = [Unit::plain(), Unit::random(&model, &mut rng), Unit::random(&model, &mut rng)];
    for _ in 0..8 {
        let unit = &mut units[rng.below(3) as usize];
        unit.draw_avoided(&model, &mut rng);
        let starts: Vec<Point> = (0..20).map(|_| model.any_tile(&mut rng)).collect();
        if let Some(start) = starts.into_iter().find(|&at| model.can_stand(at, &model.standing(at, unit))) {
            check(&model, unit, start, &mut rng);
        }
        if rng.below(3) > 0 {
            model.edit(&mut rng);
        }
    }
}

/// A way to say where a route may end, and the positions that it comes to.
fn draw_ends<'a>(
    model: &Model,
    unit: &Unit,
    start: Point,
    goals: &'a mut Vec<Point>,
    rng: &mut Random,
) -> Option<(Query<'a>, BTreeSet<Point>)> {
    let area = Area::new(model.any_tile(rng), model.any_tile(rng));
    let is_to_area = rng.below(4) == 0;
    let (within, in_sight) = pick(&[(0, None), (0, None), (0, None), (1, None), (2, None), (0, Some(4))], rng);
    let count = pick(&[1, 1, 3, 15], rng);
    *goals = if is_to_area { area.points().collect() } else { (0..count).map(|_| model.any_tile(rng)).collect() };
    if is_to_area && within > 0 && goals.len() > 12 {
        return None;
    }
    goals.retain(|&goal| within > 0 || in_sight.is_some() || model.is_enterable(goal, unit));
    let mut ends: BTreeSet<Point> = goals.iter().copied().collect();
    ends.first()?;
    for _ in 0..within {
        ends.extend(ends.iter().flat_map(|&end| model.next_to(end, unit)).collect::<Vec<_>>());
    }
    let mut query = if is_to_area { Query::to_area(start, area) } else { Query::to_any(start, goals) }.within(within);
    if let Some(range) = in_sight {
        let sight = Sight::new().moves(model.moves);
        let sees = |at: &Point| goals.iter().any(|&goal| sight.can_see(&model.grid, *at, goal, range).unwrap());
        ends = model.points().into_iter().filter(sees).collect();
        query = query.in_sight(range);
    }
    Some((query, if within > 0 || in_sight.is_some() { model.covering(&ends, unit.size) } else { ends }))
}

fn field_for(unit: &Unit, moves: Moves, range: u64) -> Field {
    let field = Field::new(moves).unit_size(unit.size).range(range);
    match &unit.profile {
        Some(profile) => field.profile(profile),
        None => field,
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn routes_are_cheapest_under_every_mix_of_rules(seed: u64) {
        let mut searcher = Searcher::new();
        rounds(seed, |model, unit, start, rng| {
            let standing = model.standing(start, unit);
            let mut goals = Vec::new();
            let Some((query, ends)) = draw_ends(model, &standing, start, &mut goals, rng) else { return };
            let moveset = model.moveset(&standing);
            let costs = dijkstra(&moveset, [(start, 0)]);
            let best = ends.iter().filter_map(|end| costs.get(end).copied()).min();
            for &solver in Solver::ALL {
                let answer = match searcher.find(&model.grid, unit.asks(query, model.moves).solver(solver)) {
                    Err(error) if solver == Solver::Jps && error.cause().starts_with("jump point search needs") => continue,
                    answer => answer.unwrap(),
                };
                let Some(route) = answer.route() else {
                    assert!(best.is_none() || solver == Solver::WallFollower, "{solver} {query:?} {unit:?} {model:?}");
                    continue;
                };
                assert_eq!(route.points()[0], start);
                assert!(ends.contains(route.points().last().unwrap()), "{solver} {query:?} {unit:?} {model:?}");
                assert_eq!(walk(&moveset, route.points()), Some(key(route.cost())), "{solver} {unit:?} {model:?}");
                if matches!(solver, Solver::Auto | Solver::AStar | Solver::Dijkstra | Solver::Jps) {
                    assert_eq!(Some(key(route.cost())), best, "{solver} {query:?} {unit:?} {model:?}");
                }
            }
            let straightest = searcher.find(&model.grid, unit.asks(query, model.moves).fewest_turns(true));
            assert_eq!(straightest.is_err(), model.has_links());
            if let Ok(answer) = straightest {
                assert_eq!(answer.route().and_then(|route| walk(&moveset, route.points())), best);
            }
        });
    }

    #[test]
    fn with_no_route_the_region_is_counted_and_the_nearest_tile_is_reached(seed: u64) {
        let mut searcher = Searcher::new();
        rounds(seed, |model, unit, start, rng| {
            let (moveset, goal) = (model.moveset(&model.standing(start, unit)), model.any_tile(rng));
            let costs = dijkstra(&moveset, [(start, 0)]);
            let query = unit.asks(Query::new(start, goal), model.moves).nearest(true);
            let answer = searcher.find(&model.grid, query).unwrap().clone();
            let route = answer.route().unwrap();
            let end = *route.points().last().unwrap();
            assert_eq!(answer.status() == Status::Found, costs.contains_key(&goal));
            assert_eq!(walk(&moveset, route.points()), Some(costs[&end]));
            if let Some(impasse) = searcher.explain(&model.grid).unwrap() {
                assert_eq!((impasse.region, impasse.closest), (costs.len() as u64, end));
                let mut bare = Grid::new(model.grid.width(), model.grid.height()).unwrap();
                bare.set_wrap(model.grid.wrap());
                bare.set_floors(model.grid.floors()).unwrap();
                let moves = match model.moves {
                    Moves::Eight(_) => Moves::Eight(Corners::Always),
                    Moves::Priced(_, price) => Moves::Priced(Corners::Always, price),
                    moves => moves,
                };
                let mut field = Field::new(moves);
                let gaps = field.toward(&bare, &[goal]).unwrap();
                assert_eq!(gaps.cost(end), costs.keys().filter_map(|&at| gaps.cost(at)).min(), "{goal} {model:?}");
            }
        });
    }

    #[test]
    fn a_paused_search_and_a_kept_route_mind_every_edit(seed: u64) {
        rounds(seed, |model, unit, start, rng| {
            let goals: Vec<Point> = model.points().into_iter().filter(|&at| model.is_enterable(at, unit)).collect();
            let (mut model, mut searcher, goal) = (model.clone(), Searcher::new(), pick(&goals, rng));
            let query = unit.asks(Query::new(start, goal), model.moves);
            let kept = query.solve(&model.grid).unwrap().into_route();
            let mut is_paused = searcher.find(&model.grid, query.budget(2)).unwrap().can_resume();
            for round in 0..4 {
                model.edit(rng);
                if let Some(route) = &kept {
                    let taken = round.min(route.steps());
                    let free = Unit { avoided: Vec::new(), ..unit.clone() };
                    let is_legal = walk(&model.moveset(&free), &route.points()[taken..]).is_some();
                    let may_walk_out = unit.profile.is_some() && !model.can_stand(route.points()[taken], &free);
                    assert!(route.holds(&model.grid, taken) == is_legal || may_walk_out, "{route:?} {model:?}");
                }
                let standing = model.standing(start, unit);
                is_paused &= model.can_stand(start, &standing) && model.is_enterable(goal, unit);
                if is_paused {
                    let answer = searcher.resume(&model.grid, if round < 3 { 3 } else { u64::MAX }).unwrap();
                    is_paused = answer.can_resume();
                    let moveset = model.moveset(&standing);
                    let found = answer.route().map(|route| walk(&moveset, route.points()).unwrap());
                    assert!(is_paused || found == dijkstra(&moveset, [(start, 0)]).get(&goal).copied(), "{model:?}");
                }
            }
        });
    }

    #[test]
    fn ranges_have_every_tile_that_the_points_pay_for(seed: u64) {
        let mut searcher = Searcher::new();
        rounds(seed, |model, unit, start, rng| {
            let points = pick(&[0, 1, 3, 8, 300, u64::MAX], rng);
            let stops: Vec<Point> = (0..pick(&[0, 2, 10], rng)).map(|_| model.any_tile(rng)).collect();
            let mut moveset = model.moveset(&model.standing(start, unit));
            for stop in model.covering(&stops.iter().copied().collect(), unit.size) {
                moveset.entry(stop).and_modify(|moves| moves.retain(|_| stop == start));
            }
            let mut wanted = dijkstra(&moveset, [(start, 0)]);
            wanted.retain(|_, cost| *cost <= points.saturating_mul(STRAIGHT));

            let mut query = RangeQuery::new(start, points).moves(model.moves).unit_size(unit.size);
            if let Some(profile) = &unit.profile {
                query = query.profile(profile);
            }
            let reach = searcher.reach(&model.grid, query.avoid(&unit.avoided).stop_at(&stops)).unwrap();
            assert_eq!(reach.tiles().map(|(at, cost)| (at, key(cost))).collect::<BTreeMap<_, _>>(), wanted);
            assert_eq!(reach.tiles().count(), wanted.len());
            for at in model.points() {
                assert_eq!(reach.cost(at).map(key), wanted.get(&at).copied());
                let walked = |route: Route| (route.points()[0], route.points()[route.steps()], walk(&moveset, route.points()));
                assert_eq!(reach.route(at).map(walked), wanted.get(&at).map(|&cost| (start, at, Some(cost))));
            }
        });
    }

    #[test]
    fn fields_give_the_cost_and_the_way_from_every_tile(seed: u64) {
        let mut fields = BTreeMap::new();
        let range = if seed % 3 == 0 { 6 } else { u64::MAX };
        rounds(seed, |model, unit, _, rng| {
            let most_cost = pick(&[1, 1, 9], rng);
            let sources: Vec<_> = (0..=rng.below(3)).map(|_| (model.any_tile(rng), rng.below(most_cost))).collect();
            let mut seeds = Vec::new();
            for &(source, cost) in &sources {
                let can_enter = model.can_stand(source, &Unit { size: 1, ..unit.clone() });
                let tiles = if can_enter { vec![source] } else { model.next_to(source, unit) };
                let positions = model.covering(&tiles.into_iter().collect(), unit.size);
                seeds.extend(positions.into_iter().map(|at| (at, u64::from(cost) * STRAIGHT)));
            }
            let moveset = model.moveset(unit);
            let mut wanted = dijkstra(&reversed(&moveset), seeds.clone());
            wanted.retain(|_, cost| *cost <= range.saturating_mul(STRAIGHT));

            let name = format!("{} {:?}", unit.size, unit.profile);
            let field = fields.entry(name).or_insert_with(|| field_for(unit, model.moves, range));
            field.set_avoided(&unit.avoided);
            let distances = field.toward_weighted(&model.grid, &sources).unwrap();
            for at in model.points() {
                assert_eq!(distances.cost(at).map(key), wanted.get(&at).copied(), "{at} {sources:?} {unit:?} {model:?}");
                match (distances.next(at), wanted.get(&at)) {
                    (Some(next), Some(&cost)) => assert_eq!(walk(&moveset, &[at, next]), Some(cost - wanted[&next])),
                    (None, Some(&cost)) => assert!(seeds.contains(&(at, cost))),
                    (Some(next), None) => {
                        let free = Unit { avoided: Vec::new(), ..unit.clone() };
                        let is_legal = walk(&model.moveset(&free), &[at, next]).is_some();
                        assert!(wanted.contains_key(&next) && is_legal, "{at} {next} {is_legal} {unit:?} {model:?}");
                    }
                    (None, None) => {}
                }
            }
            if model.is_enterable(sources[0].0, unit) {
                let escape = field.away_from(&model.grid, &[sources[0].0]).unwrap();
                for (&at, next) in moveset.keys().filter_map(|at| Some((at, escape.next(*at)?))) {
                    assert!(walk(&moveset, &[at, next]).is_some());
                }
            }
        });
    }

    #[test]
    fn an_index_ignores_no_rule(seed: u64) {
        let mut rng = Random::new(seed, 0);
        let mut model = Model::random(&mut rng);
        let (mut index, mut searcher) = (Index::new(model.grid.clone(), model.moves).unwrap(), Searcher::new());
        for _ in 0..4 {
            let moveset = model.moveset(&Unit::plain());
            let open: Vec<Point> = moveset.keys().copied().collect();
            for _ in 0..open.len().min(4) {
                let (start, goal) = (pick(&open, &mut rng), pick(&open, &mut rng));
                let best = dijkstra(&moveset, [(start, 0)]).get(&goal).copied();
                assert_eq!(index.distance(&mut searcher, start, goal).unwrap().map(key), best, "{model:?}");
                let route = index.find(&mut searcher, start, goal).unwrap().route();
                assert_eq!(route.map(|route| walk(&moveset, route.points()).unwrap()), best);
            }
            model.edit(&mut rng);
            *index.grid_mut() = model.grid.clone();
        }
    }

    #[test]
    fn an_index_answers_every_unit_as_its_grid_does(seed: u64) {
        let mut rng = Random::new(seed, 0);
        let mut model = Model::random(&mut rng);
        let units = [Unit::random(&model, &mut rng), Unit::random(&model, &mut rng), Unit::random(&model, &mut rng)];
        let (mut index, mut searcher) = (Index::from(model.grid.clone()), Searcher::new());
        // The last one has no tables.
        units[..2].iter().for_each(|unit| index.add_unit(&unit.moving(model.moves)).unwrap());
        for round in 0..6 {
            let (unit, moving) = (&units[round % 3], units[round % 3].moving(model.moves));
            let moveset = model.moveset(unit);
            let places: Vec<Point> = moveset.keys().copied().collect();
            for _ in 0..places.len().min(3) {
                let (start, goal) = (pick(&places, &mut rng), pick(&places, &mut rng));
                let query = Query::new(start, goal).unit(&moving);
                let route = searcher.find(&index, query).unwrap().route();
                let best = dijkstra(&moveset, [(start, 0)]).get(&goal).copied();
                assert_eq!(route.map(|route| walk(&moveset, route.points()).unwrap()), best, "{unit:?} {model:?}");
                assert!(route.is_none_or(|route| route.holds(index.grid(), 0)));
                let impasse = searcher.explain(&index).unwrap();
                searcher.find(&model.grid, query).unwrap();
                assert_eq!(impasse, searcher.explain(&model.grid).unwrap());

                for query in [query.nearest(true), query.within(1), query.avoid(&places[..1])] {
                    let outcome = |answer: Answer| (answer.status(), answer.route().map(Route::cost));
                    assert_eq!(outcome(query.solve(&index).unwrap()), outcome(query.solve(&model.grid).unwrap()));
                }
            }
            model.edit(&mut rng);
            *index.grid_mut() = model.grid.clone();
        }
    }

    #[test]
    fn crowds_make_only_legal_moves_and_a_lone_agent_arrives(seed: u64) {
        let mut rng = Random::new(seed, 0);
        let model = Model::random(&mut rng);
        let moveset = model.moveset(&Unit::plain());
        let mut open: Vec<Point> = moveset.keys().copied().collect();
        rng.shuffle(&mut open);
        let count = pick(&[1, 3, 20], &mut rng).min(open.len() / 2);
        let mut crowd = Crowd::new(model.moves);
        for agent in 0..count {
            crowd.add(&model.grid, open[agent], open[count + agent]).unwrap();
        }
        for _ in 0..if count == 1 { open.len() } else { 30 } {
            let before: Vec<Point> = crowd.agents().map(|(_, at)| at).collect();
            crowd.step(&model.grid).unwrap();
            let moves: BTreeSet<_> = before.into_iter().zip(crowd.agents().map(|(_, at)| at)).collect();
            assert_eq!(moves.iter().map(|step| step.1).collect::<BTreeSet<_>>().len(), count);
            for &(from, to) in moves.iter().filter(|(from, to)| from != to) {
                assert!(walk(&moveset, &[from, to]).is_some() && !moves.contains(&(to, from)));
            }
        }
        if count == 1 {
            assert_eq!(crowd.has_arrived(), dijkstra(&moveset, [(open[0], 0)]).contains_key(&open[1]));
        }
    }

    #[test]
    fn sight_agrees_with_its_lines_and_is_the_same_from_both_ends(seed: u64) {
        let mut rng = Random::new(seed, 0);
        let mut model = Model::random(&mut rng);
        (0..8).for_each(|_| model.edit(&mut rng));
        let (grid, from, radius) = (&model.grid, model.any_tile(&mut rng), pick(&[3, 100], &mut rng));
        let mut sight = Sight::new().moves(model.moves);
        let seen: BTreeSet<Point> = sight.look(grid, from, radius).unwrap().tiles().iter().copied().collect();
        let mut bare = Grid::new(grid.width(), grid.height()).unwrap();
        bare.set_wrap(grid.wrap());
        bare.set_floors(grid.floors()).unwrap();
        let touching = if let Moves::Hex(_) = model.moves { model.moves } else { Moves::King(Corners::Always) };
        let mut searcher = Searcher::new();
        let steps = searcher.reach(&bare, RangeQuery::new(from, u64::MAX).moves(touching)).unwrap();
        for to in model.points() {
            let can_see = sight.can_see(grid, from, to, radius).unwrap();
            assert_eq!(can_see, sight.can_see(grid, to, from, radius).unwrap());
            assert!(can_see == seen.contains(&to) || !can_see && grid.is_opaque(to), "{from} {to} {model:?}");
            let line = sight.line(grid, from, to).unwrap();
            if grid.floor_of(from).1 != grid.floor_of(to).1 {
                assert!(line.is_empty() && !can_see);
                continue;
            }
            assert_eq!((line[0], line[line.len() - 1]), (from, to));
            assert_eq!(Some(line.len() as u64 - 1), steps.cost(to).map(Cost::straight));
            assert!(line.windows(2).all(|step| bare.neighbours(step[0], touching).any(|(_, next)| next == step[1])));
            let is_clear = line.iter().skip(1).rev().skip(1).all(|&at| !grid.is_opaque(at));
            assert_eq!(is_clear, sight.can_see(grid, from, to, u32::MAX).unwrap());
        }
    }

    #[test]
    fn a_maze_of_cells_is_walked_round_the_cells_to_avoid(seed: u64) {
        let mut rng = Random::new(seed, 0);
        let shape = pick(Shape::ALL, &mut rng);
        let level = Generator::new(Algorithm::Kruskal, 6, 5).shape(shape).braid(0.8).seed(seed).generate().unwrap();
        let (maze, mut searcher) = (level.maze().unwrap(), Searcher::new());
        let cells: Vec<Point> = maze.cells().collect();
        for _ in 0..4 {
            let (start, goal, within) = (pick(&cells, &mut rng), pick(&cells, &mut rng), rng.below(2));
            let avoided: Vec<Point> = (0..rng.below(5)).map(|_| pick(&cells, &mut rng)).collect();
            let is_free = |at: &Point| *at == start || !avoided.contains(at);
            let beside = |at: Point| maze.passages(at).map(|(_, next)| next);
            let moves = |&at: &Point| (at, beside(at).filter(is_free).map(|next| (next, 1)).collect());
            let costs = dijkstra(&cells.iter().filter(|at| is_free(at)).map(moves).collect(), [(start, 0)]);
            let best = beside(goal).filter(|_| within > 0).chain([goal]).filter_map(|end| costs.get(&end)).min();
            for solver in [Solver::Auto, Solver::AStar, if shape == Shape::Square { Solver::Jps } else { Solver::Bfs }] {
                let query = Query::new(start, goal).avoid(&avoided).within(within).solver(solver);
                let route = searcher.find(maze, query).unwrap().route();
                assert_eq!(route.map(|route| route.steps() as u64), best.copied());
                assert!(route.is_none_or(|route| route.points().iter().all(is_free)));
            }
        }
    }
}
