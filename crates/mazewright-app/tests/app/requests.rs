use std::cell::Cell;
use std::time::Duration;

use mazewright::Setting;
use mazewright::{Axes, Corners, Moves, Place, Point, Reader, Trips};
use mazewright_app::parse::{self, BadValue};
use mazewright_app::{Cause, Endpoints, Input, Movement, Position, Size, batch, check, field, inspect, patrol, solve};
use serde_json::json;

use crate::level;

#[test]
fn sentences_follow_the_axes_and_serialised_reports_do_not() {
    let maze = level("S..\n##G");
    let solved = solve::Request { turns: solve::TurnOptions { waypoints: true, smooth: false }, ..Default::default() }
        .run(&maze)
        .unwrap();
    let summary = solved.summary(Axes::RowColumn);
    assert!(summary.contains("from (0,0) to (1,2)") && summary.ends_with("(0,0) (0,2) (1,2)"), "{summary}");
    assert_eq!(json!(solved)["goal"], json!([2, 1]));

    let checked = check::Request::default().run_on_text(&maze, b"EN").unwrap();
    assert_eq!(checked.summary(Axes::RowColumn), "Not legal: at step 2, (-1,1) is off the map.");
    assert_eq!(json!(checked)["wrong_position"], json!([1, -1]));

    let reading = Reader::new().read(b"S..\n##G").unwrap();
    let rows = inspect::Request::default().run(&reading).unwrap().rows(Axes::RowColumn);
    assert!(rows.contains(&("size", "2x3 tiles".into())), "{rows:?}");
}

#[test]
fn an_error_has_a_typed_cause_input_place_and_options() {
    let ends = Endpoints { start: None, goals: vec![Point::new(7, 1)] };
    let off_map =
        solve::Request { trip: mazewright_app::route::Trip { ends, ..Default::default() }, ..Default::default() }
            .run(&level("S.G"))
            .unwrap_err();
    assert_eq!(off_map.input(), Some(Input::Map));
    assert_eq!(off_map.place(), Some(Place::Map(Point::new(7, 1))));
    assert_eq!(off_map.describe(Axes::RowColumn), "the goal (1,7) is outside the 1x3 map");

    let no_route = check::Request::default().run_on_text(&level("S.G"), b"zz").unwrap_err();
    assert_eq!(no_route.input(), Some(Input::Route));

    let too_long = patrol::Request { trips: u32::MAX, ..Default::default() }.run(None).unwrap_err();
    assert!(matches!(too_long.cause(), Cause::PatrolTooLong(_)));
    assert_eq!(too_long.input(), None);
    assert_eq!(too_long.options(), [Setting::Trips]);

    let walled = patrol::Request::default().run(Some(level("S#G"))).unwrap_err();
    assert!(walled.describe(Axes::RowColumn).contains("destination (0,2)"));
}

#[test]
fn corners_alone_ask_for_diagonals() {
    let maze = level("S.G").with_moves(Moves::Eight(Corners::Always));
    let eight = Moves::Eight(Corners::Never);
    for (moves, corners, chosen) in [
        (None, None, maze.moves()),
        (None, Some(Corners::One), Moves::Eight(Corners::One)),
        (Some(eight), None, eight),
        (Some(eight), Some(Corners::One), Moves::Eight(Corners::One)),
        (Some(Moves::Four), Some(Corners::One), Moves::Four),
    ] {
        assert_eq!(Movement { moves, corners, diagonal: None }.on(&maze), chosen);
    }
}

#[test]
fn text_becomes_values() {
    assert_eq!(parse::position("(3, 5)"), Ok(Position { at: Point::new(3, 5), floor: None }));
    assert_eq!(parse::size("30×20"), Ok(Size::new(30, 20)));
    assert_eq!(parse::position("-1,0"), Err(BadValue::Position.into()));
    assert_eq!(parse::size("99999999999"), Err(BadValue::HugeSize.into()));
    assert_eq!(parse::order("NES"), Err(BadValue::Order.into()));
    assert_eq!(parse::cost_rule("~=many"), Err(BadValue::Cost.into()));
}

#[cfg(feature = "pdf")]
#[test]
fn a_difficulty_is_named_or_numbered() {
    use mazewright_app::book::Difficulty;
    assert_eq!("medium..9".parse(), Ok(Difficulty { first: 5, last: 9 }));
    assert_eq!("expert".parse(), Ok(Difficulty { first: 10, last: 10 }));
    assert_eq!("tough".parse::<Difficulty>(), Err(BadValue::Difficulty.into()));
}

#[test]
fn a_field_has_no_cost_off_the_map_or_out_of_range() {
    let report = field::Request { range: Some(1), ..Default::default() }.run(&level("G..\n.#.")).unwrap();
    assert_eq!([(1, 0), (2, 0), (3, 0)].map(|at| report.cost(at.into())), [Some(1.0), None, None]);
    assert_eq!(json!(report)["costs"], json!([[0.0, 1.0, null], [1.0, null, null]]));
}

#[test]
fn a_batch_is_timed_by_the_front_ends_clock() {
    let seconds = Cell::new(1);
    let clock = || Duration::from_secs(seconds.replace(seconds.get() * 3));
    let trips = Trips::read(b"0,0,2,0,2").unwrap();
    let report = batch::Request::default().run(&level("S.G"), &trips, clock, || {}).unwrap();
    assert_eq!(report.build_seconds, 2.0);
    assert_eq!(report.summary(), "1 queries: 1 matched, 0 mismatched, 0 invalid, in 6.000 s");
}
