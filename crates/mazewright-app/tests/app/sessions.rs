use std::time::Duration;

use mazewright::{Algorithm, Axes, Direction, Point, Solver};
use mazewright_app::watch::{Edit, Look, Subject};
use mazewright_app::{Cause, Size, patrol, play, replay, watch};
use mazewright_game::Input;

use crate::level;

const SECOND: Duration = Duration::from_secs(1);

fn looks(run: &watch::Run) -> Vec<Look> {
    run.grid().open_tiles().map(|at| run.look(at)).collect()
}

#[test]
fn every_algorithm_looks_the_same_on_the_way_back() {
    for subject in Subject::all() {
        let request = watch::Request { subjects: vec![subject], size: Some(Size::new(6, 5)), ..Default::default() };
        let mut session = request.session(None).unwrap();
        let middle = session.length() / 2;
        session.pause_at(middle);
        let on_the_way_out = looks(&session.runs()[0]);
        session.pause_at(usize::MAX);
        assert!(looks(&session.runs()[0]).contains(&Look::Goal), "{subject:?}");
        session.pause_at(middle);
        assert_eq!(looks(&session.runs()[0]), on_the_way_out, "{subject:?}");
    }
}

#[test]
fn a_lesson_plays_at_its_speed_and_stops_at_its_end() {
    let mut session = watch::Request::default().session(Some(level("S..\n##G"))).unwrap();
    session.slower();
    assert!(session.advance(SECOND / 5));
    assert_eq!(session.step(), 3);
    assert!(session.runs()[0].worklist(Axes::RowColumn).contains("(0,1) (0,0)"));
    session.advance(SECOND);
    assert!(!session.is_playing() && session.step() == session.length());
    session.play_or_pause().unwrap();
    assert!(session.is_playing() && session.step() == 0);
}

#[test]
fn an_edit_shows_the_new_ending_and_spares_the_ends() {
    let mut session = watch::Request::default().session(Some(level("S#G"))).unwrap();
    let wall = Point::new(1, 0);
    session.edit(Edit::MoveStart, wall).unwrap();
    session.edit(Edit::SetOpen(false), session.start()).unwrap();
    session.edit(session.edit_for(wall), wall).unwrap();
    assert_eq!(session.runs()[0].sentence(Axes::XY), "Found a route of 2 steps that costs 2.");
    assert!(session.edit(Edit::SetOpen(true), Point::new(9, 9)).is_err());
}

#[test]
fn a_generator_is_switched_to_a_solver_before_it_is_edited() {
    let mut session = watch::Request { generator: Some(Algorithm::Prim), ..Default::default() }.session(None).unwrap();
    let refused = session.edit(Edit::MoveGoal, Point::new(3, 3)).unwrap_err();
    assert_eq!(refused.cause(), &Cause::EditNeedsSolver);
    session.pause_at(usize::MAX);
    let made = session.runs()[0].grid().clone();
    session.switch_sides().unwrap();
    assert!(session.is_editable() && *session.grid() == made);
    session.new_maze().unwrap();
    assert!(*session.grid() != made);
}

#[test]
fn a_solver_that_cannot_run_can_be_passed_over() {
    let mut maze = level("S.G");
    maze.grid_mut().unwrap().set_cost((1, 0), 9).unwrap();
    let request = watch::Request { subjects: vec![Subject::Solver(Solver::AStar)], ..Default::default() };
    let mut session = request.session(Some(maze)).unwrap();
    assert!(session.next_algorithm(0).is_err());
    assert_eq!(session.runs()[0].subject().name(), "astar");
    session.next_algorithm(0).unwrap();
    assert_eq!(session.runs()[0].subject().name(), "wall-follower");
}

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
fn a_patrol_ends_unless_it_is_for_ever() {
    for (forever, progress) in [(false, "patrol over"), (true, "leg 7")] {
        let request = patrol::Request { trips: 1, forever, ..Default::default() };
        let mut session = request.session(Some(level("S.G"))).unwrap();
        session.advance(SECOND);
        assert_eq!(session.progress(), progress);
    }
}
