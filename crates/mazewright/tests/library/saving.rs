//! Saved games, and maze JSON version 2.

use mazewright::*;
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::model::{Model, Unit, pick};
use crate::oracle::{add_terrain, any_tile, config, edit, level, open_tile, text_of};

#[derive(Serialize, Deserialize)]
struct Game {
    grid: Grid,
    crowd: Crowd,
    patrol: Patrol,
    guard: Point,
    route: Option<Route>,
    random: Random,
}

impl Game {
    /// Everything that a player could see happen in one turn.
    fn turn(&mut self) -> String {
        let tile = Point::new(self.random.below(self.grid.width()), self.random.below(self.grid.height()));
        match self.random.below(4) {
            0 => self.grid.set_open(tile, !self.grid.is_open(tile)).unwrap(),
            1 => self.grid.set_kind(tile, self.random.below(4) as u8).unwrap(),
            _ => {}
        }
        self.crowd.step(&self.grid).unwrap();
        self.guard = self.patrol.next(&self.grid, self.guard).unwrap_or(self.guard);
        let route = self.route.as_ref().map(|route| (route.holds(&self.grid, 0), route.smoothed(&self.grid)));
        format!("{:?} {} {route:?}", self.crowd, self.guard)
    }
}

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn through_bytes<T: Serialize + DeserializeOwned>(value: &T) -> T {
    postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap()
}

fn game(seed: u64) -> Game {
    let mut random = Random::new(seed, 0);
    let mut model = Model::random(&mut random);
    (0..4).for_each(|_| model.edit(&mut random));
    let mut unit = Unit::random(&model, &mut random);
    unit.draw_avoided(&model, &mut random);
    let tiles: Vec<Point> = (0..16).map(|_| model.any_tile(&mut random)).collect();
    let mut crowd = Crowd::new(model.moves);
    let agents: Vec<Agent> =
        tiles.windows(2).filter_map(|ends| crowd.add(&model.grid, ends[0], ends[1]).ok()).collect();
    agents.iter().step_by(5).for_each(|&agent| crowd.remove(agent));
    agents.iter().step_by(4).for_each(|&agent| crowd.set_held(agent, true));
    let mut patrol = Patrol::circuit(&tiles[..3], model.moves).unwrap().unit_size(unit.size);
    if let Some(profile) = &unit.profile {
        patrol = patrol.profile(profile);
    }
    let answer = unit.asks(Query::new(tiles[0], tiles[1]), model.moves).solve(&model.grid);
    Game { crowd, patrol, guard: tiles[0], route: answer.ok().and_then(Answer::into_route), random, grid: model.grid }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_loaded_game_goes_on_as_if_it_had_not_stopped(seed: u64) {
        let (mut steady, mut stopped) = (game(seed), game(seed));
        for turn in 0..24 {
            prop_assert_eq!(stopped.turn(), steady.turn());
            match turn % 5 {
                1 => stopped = through_json(&stopped),
                3 => stopped = through_bytes(&stopped),
                _ => {}
            }
        }
        prop_assert_eq!(stopped.grid, steady.grid);
        prop_assert_eq!(stopped.route, steady.route);
    }

    #[test]
    fn every_state_of_a_crowd_and_its_grid_loads(seed: u64) {
        let mut random = Random::new(seed, 0);
        let mut model = Model::random(&mut random);
        let (mut crowd, mut agents) = (Crowd::new(model.moves), Vec::new());
        for _ in 0..30 {
            let (tile, goal, unit) = (model.any_tile(&mut random), model.any_tile(&mut random), Unit::random(&model, &mut random));
            agents.extend(crowd.add_unit(&model.grid, tile, goal, unit.size, unit.profile.as_ref()));
            let mut grid = model.grid.clone();
            match (random.below(7), (!agents.is_empty()).then(|| pick(&agents, &mut random))) {
                (0, Some(agent)) => crowd.remove(agent),
                (1, Some(agent)) => crowd.set_goal(agent, goal),
                (2, Some(agent)) => crowd.set_held(agent, random.coin()),
                (3, Some(agent)) => drop(crowd.place(&grid, agent, goal)),
                (4, Some(agent)) => grid.set_open(crowd.position(agent).unwrap_or(tile), false).unwrap(),
                (5, _) => grid.set_wrap(pick(Wrap::ALL, &mut random)),
                _ => model.edit(&mut random),
            }
            let (mut loaded, loaded_grid) = (through_json(&crowd), through_bytes(&grid));
            prop_assert_eq!(&loaded_grid, &grid);
            prop_assert_eq!(loaded.check_loaded(&loaded_grid), Ok(()));
            prop_assert_eq!(loaded.step(&loaded_grid), crowd.step(&grid));
            prop_assert!(loaded.agents().eq(crowd.agents()));
        }
    }

    #[test]
    fn every_state_of_a_maze_loads_with_its_route(seed: u64) {
        let mut random = Random::new(seed, 0);
        let shape = pick(Shape::ALL, &mut random);
        let weave = if shape == Shape::Square { 0.8 } else { 0.0 };
        let generator = Generator::new(Algorithm::Backtracker, 7, 7).shape(shape).weave(weave).seed(seed);
        let mut level = generator.generate().unwrap();
        let cells: Vec<Point> = level.maze().unwrap().cells().collect();
        for _ in 0..30 {
            let (cell, side) = (pick(&cells, &mut random), pick(&Direction::ALL, &mut random));
            // A cell lacks some of the sides.
            let _ = level.maze_mut().unwrap().set_passage(cell, side, random.coin());
            let route = level.query().unwrap().solve(&level).unwrap().into_route();
            prop_assert_eq!(&through_json(&level), &level);
            prop_assert_eq!(through_bytes(&route), route);
        }
    }

    #[test]
    fn maze_json_keeps_every_rule(seed: u64) {
        let mut random = Random::new(seed, 0);
        let mut model = Model::random(&mut random);
        (0..4).for_each(|_| model.edit(&mut random));
        let level = Level::from(model.grid).with_moves(model.moves);
        prop_assert_eq!(text_of(&level, OutputFormat::Json).parse::<Level>().unwrap(), level);
    }

    #[test]
    fn a_damaged_save_is_refused_or_plays_without_a_panic(seed: u64) {
        let (mut saved, mut random) = (serde_json::to_value(game(seed)).unwrap(), Random::new(seed, 1));
        for _ in 0..3 {
            let mut part = &mut saved;
            while part.is_object() || part.as_array().is_some_and(|items| !items.is_empty()) {
                let mut inner: Vec<&mut Value> = match part {
                    Value::Object(fields) => fields.values_mut().collect(),
                    other => other.as_array_mut().unwrap().iter_mut().collect(),
                };
                part = inner.swap_remove(random.below(inner.len() as u32) as usize);
            }
            if part.is_number() {
                *part = json!([0, 1, 2, 99, u64::from(u32::MAX), u64::MAX][random.below(6) as usize]);
            }
        }
        if let Ok(mut game) = serde_json::from_value::<Game>(saved) {
            prop_assert!(game.crowd.check(&game.grid).is_err() || game.crowd.step(&game.grid).is_ok());
            let stepped = game.crowd.step(&game.grid);
            prop_assert!(stepped.is_err() || game.crowd.check_loaded(&game.grid).is_ok());
            let next = game.patrol.next(&game.grid, game.guard);
            prop_assert!(next.is_err() || next.is_ok_and(|at| at.x < game.grid.width()));
            prop_assert!(game.route.is_none_or(|route| route.holds(&game.grid, 0) || !route.smoothed(&game.grid).is_empty()));
        }
    }
}

/// Large enough for routes, shared tables, an index and paused searches.
#[test]
fn a_large_crowd_goes_on_as_if_it_had_not_stopped() {
    for seed in 0..12 {
        let mut random = Random::new(seed, 0);
        let moves = [Moves::Four, Moves::Eight(Corners::Never), Moves::Hex(Stagger::OddRows)][seed as usize % 3];
        let mut grid = Grid::from_fn(90, 70, |_| random.below(9) > 0).unwrap();
        add_terrain(&mut grid, &mut random);
        let (mut steady, rally) = (Crowd::new(moves), open_tile(&grid, &mut random));
        let mut agents = Vec::new();
        for index in 0..240 {
            let goal = if index % 3 == 0 { rally } else { any_tile(&grid, &mut random) };
            let size = if index % 40 == 1 { 2 } else { 1 };
            agents.extend(steady.add_unit(&grid, any_tile(&grid, &mut random), goal, size, None));
        }
        let mut stopped = steady.clone();
        for tick in 0..60 {
            let (agent, goal, is_held) = (pick(&agents, &mut random), any_tile(&grid, &mut random), random.coin());
            if random.coin() {
                edit(&mut grid, &mut random);
            }
            if tick % 7 == 6 {
                stopped = through_bytes(&stopped);
            }
            for crowd in [&mut steady, &mut stopped] {
                crowd.set_goal(agent, goal);
                crowd.set_held(agent, is_held);
                crowd.step_within(&grid, if seed % 2 == 0 { u64::MAX } else { 2500 }).unwrap();
            }
            assert!(stopped.agents().eq(steady.agents()) && stopped.stuck(5).eq(steady.stuck(5)), "{seed} {tick}");
        }
    }
}

#[test]
fn mazes_of_every_shape_and_their_routes_come_back() {
    for &shape in Shape::ALL {
        let level = Generator::new(Algorithm::Wilson, 7, 7).shape(shape).ends(Ends::Border).generate().unwrap();
        let route = level.query().unwrap().solve(&level).unwrap().into_route().unwrap();
        assert_eq!(through_bytes(&level), level);
        assert_eq!(&through_json(level.maze().unwrap()), level.maze().unwrap());
        assert_eq!(through_bytes(&route).waypoints(), route.waypoints());
        let as_grid = serde_json::from_value::<Grid>(serde_json::to_value(&level).unwrap());
        assert!(as_grid.unwrap_err().to_string().contains("load it as a Maze"));
    }
}

/// The first version of each form, which every later release must load.
const SAVED: &str = r#"{
"grid": {"format":"mazewright-maze","version":2,"shape":"tiles","width":4,"height":2,"moves":"4","start":null,"goals":[],
    "rows":["..#.","...."],"costs":[[1,1,3]],"extras":{"wrap":"y","kinds":["00000100","00000000"],"opaque":[[0,1]],
    "clear":[[2,0]],"one_way":[[[2,1],"east"]],"links":[[[3,1],[0,0],2]]}},
"crowd": {"version":1,"moves":"king","classic":false,"map_size":[4,2],"next_id":2,
    "random":{"version":1,"state":[1,2,3,4,5,6,7,8]},"idle":0,"credit":0,"units":[{"size":1,"profile":null}],
    "agents":[{"id":1,"at":[3,0],"goal":[0,0],"unit":0,"held":false,"guidance":"route","way":[[0,0],[3,1],[3,0]],
    "nearest":[[3,0],3],"waited":0,"queued":0,"stalled":0,"looked":0,"detours":0}]},
"patrol": {"version":1,"moves":"4","unit":{"size":1,"profile":{"version":1,"cost":[[2,5]],"through":[[1,1]]}},
    "stops":[[0,0],[3,0]],"heading_for":1,"ahead":[[3,0],[2,0],[1,0]]},
"guard": [1,0],
"route": {"version":1,"moves":"4","unit":{"size":1,"profile":null},"cost":[2,0],"points":[[3,1],[0,0]],"avoided":[],
    "cells":null,"headings":[]},
"random": {"version":1,"state":[8,7,6,5,4,3,2,1]}
}"#;

fn refusal(from: &str, to: &str) -> String {
    assert!(SAVED.contains(from));
    serde_json::from_str::<Game>(&SAVED.replacen(from, to, 1)).err().unwrap().to_string()
}

#[test]
fn the_first_saves_load_whole() {
    let mut game: Game = serde_json::from_str(SAVED).unwrap();
    assert_eq!(serde_json::to_value(&game).unwrap(), serde_json::from_str::<Value>(SAVED).unwrap());
    assert_eq!(game.patrol.next(&game.grid, game.guard).unwrap(), Point::new(2, 0));
    assert!(game.route.unwrap().holds(&game.grid, 0) && !game.grid.is_opaque((2, 0)));
    (0..2).for_each(|_| game.crowd.step(&game.grid).unwrap());
    assert!(game.crowd.has_arrived());
}

#[test]
fn a_save_that_makes_no_sense_is_refused_with_its_cause() {
    assert!(refusal(r#""crowd": {"version":1"#, r#""crowd": {"version":7"#).contains("upgrade Mazewright"));
    assert!(refusal(r#""version":2"#, r#""version":4"#).contains("upgrade Mazewright"));
    assert!(refusal(r#""next_id":2"#, r#""next_id":1"#).contains("ids that are out of order"));
    assert!(refusal(r#""heading_for":1"#, r#""heading_for":2"#).contains("waypoint that it does not have"));
    assert!(refusal(r#""points":[[3,1],[0,0]]"#, r#""points":[]"#).contains("route has no positions"));
    assert!(refusal("[8,7,6,5,4,3,2,1]", "[0,0,0,0,0,0,0,0]").contains("all zeros"));
    assert!(refusal(r#""links""#, r#""portals""#).contains("unknown field `portals`"));
    assert!(refusal("00000100", "000001").contains("two digits for each tile"));
    assert!(refusal("[[[3,1],[0,0],2]]", "[[[3,1],[0,9],2]]").contains("(0,9) is outside the 4x2 map"));
}

#[test]
fn a_saved_crowd_that_does_not_fit_its_map_is_an_error() {
    let mut game: Game = serde_json::from_str(SAVED).unwrap();
    let error = game.crowd.step(&Grid::new(9, 9).unwrap()).unwrap_err();
    assert_eq!(error.cause(), "the crowd is from a 4x2 map, and this one is 9x9");
    assert_eq!(game.crowd.agents().next().unwrap().1, Point::new(3, 0));
    game.crowd.check(&game.grid).unwrap();
    game.grid.set_open((3, 0), false).unwrap();
    assert_eq!(game.crowd.check(&game.grid).unwrap_err().cause(), "an agent at (3,0) is inside a wall");
}

#[test]
fn a_crowd_loads_while_it_is_being_brought_to_a_smaller_map() {
    let (large, small) = (Grid::new(9, 9).unwrap(), Grid::new(2, 2).unwrap());
    let mut crowd = Crowd::new(Moves::Four);
    let giant = crowd.add_unit(&large, (0, 0), (0, 0), 3, None).unwrap();
    crowd.remove(giant);
    let [first, second] = [(7, 7), (8, 8)].map(|at| crowd.add(&large, at, at).unwrap());
    crowd.place(&small, first, (0, 0)).unwrap();
    let mut loaded = through_json(&crowd);
    loaded.place(&small, second, (1, 1)).unwrap();
    loaded.set_goal(first, (1, 0));
    loaded.set_goal(second, (0, 1));
    loaded.step(&small).unwrap();
    assert!(loaded.has_arrived());
}

#[test]
fn version_2_is_written_only_while_it_is_needed() {
    let version =
        |level: &Level| serde_json::from_str::<Value>(&text_of(level, OutputFormat::Json)).unwrap()["version"].clone();
    let mut level = level("S3./..G");
    assert_eq!(version(&level), 1);
    assert_eq!(version(&level.clone().with_moves(Moves::King(Corners::Never))), 2);
    level.grid_mut().unwrap().set_kind((1, 1), 4).unwrap();
    assert_eq!(version(&level), 2);
    level.grid_mut().unwrap().set_kind((1, 1), 0).unwrap();
    assert_eq!(version(&level), 1);

    let with_own_key = text_of(&level, OutputFormat::Json).replace(r#""rows""#, r#""extras":"mine","rows""#);
    let reading = Reader::new().read(with_own_key.as_bytes()).unwrap();
    assert_eq!((reading.level(), reading.level().doubts().len()), (&level, 0));
    assert_eq!(reading.skipped(), ["the extras"]);
}

/// The second version of a crowd's form, in the middle of an order.
const CROWD_2: &str = r#"
{"version":2,"moves":"4","classic":false,"map_size":[8,4],"next_id":2,"random":{"version":1,
"state":[1425111482,1445579953,1259938291,1332832298,446340776,956912797,3904004636,785189484]},"idle":0,"credit":0,
"units":[{"size":1,"profile":null}],"agents":[{"id":0,"at":[1,0],"goal":[7,1],"unit":0,"held":false,
"guidance":"lane","way":[],"nearest":[[1,0],7],"waited":1,"queued":0,"stalled":0,"looked":0,"detours":0},{"id":1,
"at":[1,1],"goal":[7,1],"unit":0,"held":false,"guidance":"lane","way":[],"nearest":[[1,1],8],"waited":1,"queued":0,
"stalled":0,"looked":0,"detours":0}],"snapshot":{"runs":[8,4,1,3,8,8],"digests":[2076785886]},"lanes":[{"unit":0,
"tiles":[[0,0],[1,0],[2,0],[3,0],[4,0],[5,0],[5,1],[6,1],[7,1]],"jumps":[]}],"marches":[{"id":0,"ordered":true,
"pace":[0,[0,0],1073741824,0],"berth":[0,0,0],"leeway":3,"least_left":4294967295,"aside":0,"retreat":0,
"owed_to":null,"review":null,"still":0},{"id":1,"ordered":true,"pace":[2684354560,[0,1],2684354560,1610612736],
"berth":[0,0,0],"leeway":3,"least_left":4294967295,"aside":0,"retreat":0,"owed_to":null,"review":null,"still":0}]}"#;

#[test]
fn a_crowd_of_version_2_loads_and_finishes_its_order() {
    let grid = Grid::from_fn(8, 4, |at| at != Point::new(4, 1)).unwrap();
    let mut crowd: Crowd = serde_json::from_str(CROWD_2).unwrap();
    assert_eq!(serde_json::to_value(&crowd).unwrap(), serde_json::from_str::<serde_json::Value>(CROWD_2).unwrap());
    assert!((0..40).any(|_| crowd.step(&grid).is_ok() && crowd.has_arrived()));
}
