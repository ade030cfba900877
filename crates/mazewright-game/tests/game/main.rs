//! The rules, played through.

mod bot;

use std::collections::BTreeSet;

use mazewright::{Direction, Field, Grid, Level, Moves, Point, Query, Random, Stats};
use mazewright_game::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn game(seed: u64, level: u8) -> Game {
    Game::new(Setup { seed, level, map: None }).unwrap()
}

/// Plays one level for up to three minutes. Returns whether it was won, and whether the player was ever caught.
fn play(seed: u64, level: u8, mut choose: impl FnMut(&Game) -> Option<Input>) -> (bool, bool) {
    let mut game = game(seed, level);
    while game.outcome() == Outcome::Unfinished && game.ticks() < 180 * 30 {
        game.tick(choose(&game)).unwrap();
        if game.news().0 == News::Took(Item::Exit) {
            return (true, game.lives() < 3);
        }
    }
    (false, game.lives() < 3)
}

fn careful_wins(level: u8) -> usize {
    let wins = |&seed: &u64| {
        let mut bot = bot::Careful::default();
        play(seed, level, |game| bot.choose(game)).0
    };
    (0..100).filter(wins).count()
}

#[test]
fn care_pays_and_levels_grow_harder() {
    let first = careful_wins(1);
    let last = careful_wins(10);
    let caught = (0..100).filter(|&seed| play(seed, 1, bot::blind).1).count();
    println!(
        "of 100 seeds, the careful bot wins {first} at level 1 and {last} at level 10; the blind one is caught on {caught}"
    );
    assert!(first >= 95 && last < first && last > 0 && caught >= 50);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn levels_can_be_finished_and_start_safely(seed: u64, level in 1..=LEVELS) {
        let game = game(seed, level);
        let stage = game.stage();
        let mut field = Field::new(Moves::Four);
        let from_start = field.toward(&stage.grid, &[stage.start]).unwrap();
        prop_assert!(game.monsters().all(|monster| from_start.cost(monster.at).is_none_or(|cost| cost.straight() >= 10)));
        prop_assert!(game.monsters().count() >= 2 && Stats::of(&Level::from(stage.grid.clone())).unwrap().loops >= 4);

        let place_of = |wanted: Item| stage.items.iter().filter(move |&(_, &item)| item == wanted).map(|(&at, _)| at);
        let can_reach = |grid: &Grid, at: Point| Query::new(stage.start, at).solve(grid).unwrap().route().is_some();
        let mut grid = stage.grid.clone();
        let exit = place_of(Item::Exit).next().unwrap();
        for (number, key) in (0..).map_while(|number| Some((number, place_of(Item::Key(number)).next()?))) {
            prop_assert!(can_reach(&grid, key) && !can_reach(&grid, exit));
            place_of(Item::Door(number)).for_each(|door| grid.set_open(door, true).unwrap());
        }
        prop_assert!(can_reach(&grid, exit));
    }
}

/// A player that mostly knows the way.
fn erratic(game: &Game, random: &mut Random) -> Option<Input> {
    match random.below(40) {
        0 => Some(Input::Hint),
        roll @ 1..5 => Some(Input::Move(Direction::STRAIGHT[roll as usize - 1])),
        _ => bot::blind(game),
    }
}

#[test]
fn monsters_never_overlap_and_never_pass_through_the_player() {
    let mut moods = Vec::new();
    for seed in 0..40 {
        let mut game = game(seed, 1 + seed as u8 % LEVELS);
        let mut random = Random::new(seed, 0);
        while game.outcome() == Outcome::Unfinished && game.ticks() < 3000 {
            let before: BTreeSet<Point> = game.monsters().map(|monster| monster.at).collect();
            let lives = game.lives();
            let was_at = game.player();
            let was_charmed = game.charm_ticks() > 1;
            game.tick(erratic(&game, &mut random)).unwrap();
            let after: BTreeSet<Point> = game.monsters().map(|monster| monster.at).collect();
            assert_eq!(after.len(), game.monsters().count());
            assert!(game.stage().haven.iter().all(|at| !after.contains(at)));
            let walked_into_one =
                game.player() != was_at && before.contains(&game.player()) && game.news() != (News::Began, 0);
            assert!(!walked_into_one || was_charmed || game.lives() < lives);
            moods.extend(
                game.monsters()
                    .map(|monster| (monster.kind, monster.mood))
                    .filter(|seen| !moods.contains(seen))
                    .collect::<Vec<_>>(),
            );
        }
    }
    for mood in [Mood::Calm, Mood::Chasing, Mood::Searching, Mood::Returning, Mood::Fleeing] {
        assert!(moods.contains(&(Kind::Hunter, mood)), "{mood:?}");
    }
    assert!(moods.contains(&(Kind::Ambusher, Mood::CuttingOff)) && !moods.contains(&(Kind::Patroller, Mood::Chasing)));
}

#[test]
fn a_recording_replays_to_the_same_state() {
    let own_map = Grid::from_fn(25, 15, |at| at.x % 4 == 0 || at.y % 2 == 0).unwrap();
    for map in [None, Some((own_map, Point::default(), None))] {
        let setup = Setup { seed: 9, level: 2, map };
        let mut replay = Replay::new(&setup);
        let mut game = Game::new(setup).unwrap();
        let mut random = Random::new(1, 0);
        for _ in 0..2000 {
            let input = erratic(&game, &mut random);
            replay.record(&mut game, input).unwrap();
        }
        let json = replay.to_json();
        let again = Replay::from_json(json.as_bytes()).unwrap().finish().unwrap();
        assert!(game.ticks() > 100 && again.monsters().eq(game.monsters()));
        assert_eq!(
            (again.player(), again.lives(), again.remembered()),
            (game.player(), game.lives(), game.remembered())
        );

        assert!(Replay::from_json(json.replace("\"score\":", "\"score\":1").as_bytes()).unwrap().finish().is_err());
        assert!(matches!(
            Replay::from_json(json.replace("\"version\":1", "\"version\":2").as_bytes()),
            Err(Error::Newer(2))
        ));
        assert!(Replay::from_json(&json.as_bytes()[..json.len() / 2]).is_err());
    }
}

#[test]
fn a_hint_costs_score_and_shows_the_way() {
    let mut game = game(3, 1);
    let mut bot = bot::Careful::default();
    while game.score() < 30 {
        assert!(game.outcome() == Outcome::Unfinished && game.ticks() < 10_000);
        game.tick(bot.choose(&game)).unwrap();
    }
    let score = game.score();
    assert!(game.hint().is_empty());
    game.tick(Some(Input::Hint)).unwrap();
    assert_eq!((game.score(), game.hint()[0]), (score - 25, game.player()));
}

#[test]
fn the_classic_beat_has_eleven_legs_and_a_fair_coin() {
    let grid = Grid::new(3, 1).unwrap();
    let ends = [Point::new(0, 0), Point::new(2, 0)];
    let walk = |seed| {
        let beat = Beat::new(&grid, ends[0], ends[1], 5, seed).unwrap();
        (0..beat.length()).map(|step| beat.at(step).x).collect::<Vec<_>>()
    };
    let forward = [&[2, 1, 0][..], &[0, 1, 2, 2, 1, 0].repeat(5)].concat();
    let backward: Vec<u32> = forward.iter().rev().copied().collect();
    assert!((0..200).all(|seed| [&forward, &backward].contains(&&walk(seed))));
    assert!((70..130).contains(&(0..200).filter(|&seed| walk(seed) == forward).count()));
    assert!(Beat::new(&Grid::from_fn(3, 1, |at| at.x != 1).unwrap(), ends[0], ends[1], 5, 0).is_err());
}

#[test]
fn tiles_show_only_what_the_player_knows() {
    let corridor = Grid::from_fn(30, 2, |at| at.y == 0).unwrap();
    let exit = Point::new(29, 0);
    let mut game = Game::new(Setup { seed: 1, level: 1, map: Some((corridor, Point::new(0, 0), Some(exit))) }).unwrap();
    let looks = [(0, 0), (1, 0), (0, 1), (29, 0)].map(|at| game.look(at.into()));
    assert_eq!(looks, [Look::Player, Look::Haven, Look::Wall, Look::Unseen]);
    assert_eq!(game.landmarks(), [(game.player(), Look::Player)]);

    while game.player().x < 25 {
        game.tick(Some(Input::Move(Direction::East))).unwrap();
    }
    let looks = [(5, 0), (0, 1), (24, 0), (29, 0)].map(|at| game.look(at.into()));
    assert_eq!(looks, [Look::RememberedFloor, Look::RememberedWall, Look::LitFloor, Look::Item(Item::Exit)]);
    assert_eq!(game.landmarks()[0], (exit, Look::Item(Item::Exit)));
}

#[test]
fn a_patrol_shows_the_rest_of_its_leg() {
    let grid = Grid::from_fn(3, 2, |at| at.y == 0).unwrap();
    let beat = Beat::new(&grid, Point::new(0, 0), Point::new(2, 0), 0, 1).unwrap();
    let view = beat.view(&grid, 1);
    let looks = [beat.at(0), beat.at(1), beat.at(2), Point::new(0, 1)].map(|at| view.look(at));
    assert_eq!(looks, [Look::Floor, Look::Walker, Look::Route, Look::Wall]);
}
