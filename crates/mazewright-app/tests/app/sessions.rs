use std::time::Duration;

use mazewright::Direction::{self, East, North, South, West};
use mazewright::Point;
use mazewright_app::{patrol, play, replay};
use mazewright_game::{Input, Item};

use crate::level;

const SECOND: Duration = Duration::from_secs(1);

#[test]
fn a_run_follows_the_corridor_and_is_recorded() {
    let game = play::Request::default().game(Some(&level("S..\n##.\nG.."))).unwrap();
    let mut session = play::Session::live(game, 0);
    session.press(Input::Move(Direction::East), true);
    for _ in 0..3 {
        session.advance(SECOND).unwrap();
    }
    assert_eq!(session.ending().unwrap().title, "You escaped!");
    assert_eq!(session.score_to_keep(), None, "a game on the user's own map is not scored");
    assert_eq!(replay::run(session.replay()).unwrap().score, session.game().score());
}

#[test]
fn a_resumed_game_goes_on_from_its_recording() {
    let mut session = live(play::Request::default(), Some("S..\n##.\nG.."));
    session.press(Input::Move(East), false);
    session.advance(SECOND).unwrap();
    let mut resumed = play::Session::resumed(session.replay().clone(), 0).unwrap();
    assert_eq!(resumed.game().player(), Point::new(1, 0));
    resumed.press(Input::Move(East), true);
    for _ in 0..3 {
        resumed.advance(SECOND).unwrap();
    }
    assert_eq!(resumed.ending().unwrap().title, "You escaped!");
    assert_eq!(replay::run(resumed.replay()).unwrap().score, resumed.game().score());
}

fn live(request: play::Request, map: Option<&str>) -> play::Session {
    play::Session::live(request.game(map.map(level).as_ref()).unwrap(), 0)
}

fn pass(session: &mut play::Session, ticks: u32) {
    for _ in 0..ticks {
        session.advance(SECOND / 30 + Duration::from_nanos(1)).unwrap();
    }
}

#[test]
fn a_run_never_steps_onto_a_monster() {
    let mut stops = 0;
    for seed in 0..12 {
        let mut session = live(play::Request { seed, level: 3 }, None);
        for _ in 0..1500 {
            let game = session.game();
            let (at, lives) = (game.player(), game.lives());
            let monsters: Vec<Point> = game.monsters().map(|monster| monster.at).collect();
            if let Some(way) = game.way().get(1).and_then(|&next| at.direction_to(next)).filter(|_| game.is_ready()) {
                session.press(Input::Move(way), true);
            }
            pass(&mut session, 1);
            let game = session.game();
            assert!(game.lives() >= lives || !monsters.contains(&game.player()), "seed {seed}");
            stops +=
                u32::from(matches!(session.bulletin(), play::Bulletin::News(news) if news.contains("stop running")));
        }
    }
    assert!(stops > 0);
}

#[test]
fn two_runs_on_seed_7_leave_time_to_turn_back() {
    for level in [1, 2] {
        for (wait, gap) in (0..400).step_by(7).flat_map(|wait| [4, 12, 30].map(|gap| (wait, gap))) {
            let mut session = live(play::Request { seed: 7, level }, None);
            for ticks in [wait, gap] {
                pass(&mut session, ticks);
                session.press(Input::Move(North), true);
            }
            let mut ticks_still = 0;
            while ticks_still < 20 {
                let before = session.game().player();
                pass(&mut session, 1);
                ticks_still = if session.game().player() == before { ticks_still + 1 } else { 0 };
                assert_eq!(session.game().lives(), 3, "level {level}, after {wait}, {gap} and {ticks_still} ticks");
            }
        }
    }
}

#[test]
fn a_turn_that_is_a_tile_early_is_kept() {
    const MAP: &str = "S....\n##.##\n#G.##";
    for (runs, pause, end) in [(true, 0, (2, 1)), (false, 5, (2, 1)), (false, 30, (1, 0))] {
        let mut session = live(play::Request::default(), Some(MAP));
        session.press(Input::Move(East), runs);
        pass(&mut session, 1 + pause);
        session.press(Input::Move(South), false);
        pass(&mut session, 20);
        assert_eq!(session.game().player(), end.into(), "{runs} {pause}");
        assert_eq!(replay::run(session.replay()).unwrap().ticks, session.game().ticks());
    }
    let mut session = live(play::Request::default(), Some(MAP));
    [East, North, West].into_iter().for_each(|way| session.press(Input::Move(way), false));
    pass(&mut session, 20);
    assert_eq!(session.game().player(), Point::new(0, 0), "a press into a wall with no turn ahead does nothing");
}

#[test]
fn the_player_is_told_which_key_is_wanted() {
    // A player who walks straight on is often caught, so not every game gets as far as the second key.
    let wants_of = |seed| {
        let mut game = play::Request { seed, level: 6 }.game(None).unwrap();
        let mut wants = vec![play::wanted(&game)];
        while wants.len() < 3 && game.lives() > 0 {
            let way = game.way().get(1).and_then(|&next| game.player().direction_to(next));
            game.tick(way.map(Input::Move)).unwrap();
            wants.push(play::wanted(&game));
            wants.dedup();
        }
        wants
    };
    let all: Vec<Vec<Item>> = (0..30).map(wants_of).collect();
    assert!(all.iter().all(|wants| [Item::Key(0), Item::Door(0), Item::Key(1)].starts_with(wants)), "{all:?}");
    assert!(all.iter().any(|wants| wants.len() == 3));
}

#[test]
fn a_patrol_ends_unless_it_is_for_ever() {
    for (forever, progress) in [(false, "patrol over"), (true, "leg 7")] {
        let request = patrol::Request { trips: 1, forever, ..Default::default() };
        let mut session = request.session(Some(level("S.G"))).unwrap();
        session.advance(SECOND);
        assert_eq!(session.progress(), progress);
    }
}
