//! Saying in words what an algorithm is doing.

use mazewright::{Algorithm, Cost, Direction, Event, Point, Solver};

use super::lesson::Subject;
use super::run::Run;
use crate::values::counted;

fn way(from: Point, to: Point) -> String {
    from.direction_to(to).map_or(String::new(), |direction| direction.to_string())
}

fn costs(cost: Cost, estimate: Option<Cost>) -> String {
    estimate.map_or(format!("g={cost:.1}"), |estimate| format!("g={cost:.1} h={estimate:.1} f={:.1}", cost + estimate))
}

/// The direction that an event tries from a tile, if it tries one.
fn tries(event: Event, from: Point) -> Option<Direction> {
    match event {
        Event::Blocked(at, direction) | Event::Seen(at, direction) if at == from => Some(direction),
        Event::Advance(at, to) | Event::Discover { from: Some(at), at: to, .. } if at == from => at.direction_to(to),
        _ => None,
    }
}

/// One plain sentence on the current step.
pub(super) fn sentence(run: &Run) -> String {
    let Some(event) = run.event() else {
        return if run.is_over() { run.ending.clone() } else { "Ready to begin.".into() };
    };
    let then = |at| {
        run.next_event()
            .and_then(|next| tries(next, at))
            .map_or(", and that was the last way".into(), |next| format!(", trying {next}"))
    };
    match (event, run.subject) {
        (Event::Blocked(at, direction), _) => format!("At {at}, {direction} is a wall{}.", then(at)),
        (Event::Seen(at, direction), _) => format!("At {at}, {direction} has been reached already{}.", then(at)),
        (Event::Discover { at, from: None, .. }, _) => format!("The start {at} goes on the frontier."),
        (Event::Discover { at, cost: Some(cost), estimate, .. }, _) => {
            format!("Reached {at} with {}, so it joins the frontier.", costs(cost, estimate))
        }
        (Event::Discover { at, .. }, Subject::Generator(_)) => {
            format!("The cell {at} touches the maze, so it joins the frontier.")
        }
        (Event::Discover { at, from: Some(from), .. }, _) => {
            format!("At {from}, {} is new, so {at} joins the queue.", way(from, at))
        }
        (Event::Expand(at), Subject::Solver(Solver::Bfs | Solver::DeadEndFill)) => {
            format!("Took {at} from the front of the queue.")
        }
        (Event::Expand(at), Subject::Solver(Solver::Dijkstra)) => {
            format!("Took {at}, the cheapest tile on the frontier.")
        }
        (Event::Expand(at), _) => format!("Took {at}, the most promising tile on the frontier."),
        (Event::Scan(from, to), _) => format!("Scanned {} from {from} to {to}.", way(from, to)),
        (Event::Advance(from, to), Subject::Solver(_)) => {
            format!("At {from}, {} is open, so it steps to {to}.", way(from, to))
        }
        (Event::Advance(from, to), _) => format!("The random walk goes {} to {to}.", way(from, to)),
        (Event::Retreat(from, to), _) => format!("Nothing is left to try at {from}, so it steps back to {to}."),
        (Event::Fill(at), Subject::Solver(_)) => format!("{at} is a dead end, so it is filled in."),
        (Event::Fill(at), _) => format!("{at} has mostly rock around it, so it turns to rock."),
        (Event::Open(at), Subject::Generator(Algorithm::Caves | Algorithm::Dungeon)) => format!("Dug out {at}."),
        (Event::Open(at), _) => format!("Starts from the cell {at}."),
        (Event::Carve(from, to), _) => format!("Carved {} from {from} to {to}.", way(from, to)),
        (Event::Build(from, to), _) => format!("Built a wall between {from} and {to}."),
        (Event::Clear, _) => "Took down every inner wall, to divide the room.".into(),
        _ => "Working.".into(),
    }
}

/// The counters, and the costs of the current tile.
pub(super) fn counters(run: &Run) -> String {
    let state = &run.state;
    let work = match run.subject {
        Subject::Solver(_) => format!("visited {}", state.work),
        Subject::Generator(_) => counted(state.work, "change"),
    };
    let here = state.current.and_then(|at| state.costs.get(&at)).filter(|_| !run.is_over());
    format!("{work}  {}", here.map_or(String::new(), |&(cost, estimate)| costs(cost, estimate)))
}

/// The stack from its top, or the frontier from its front.
pub(super) fn worklist(run: &Run) -> String {
    const SHOWN: usize = 16;
    let state = &run.state;
    if state.is_depth_first() || !state.stack.is_empty() {
        let top: Vec<String> = state.stack.iter().rev().take(SHOWN).map(ToString::to_string).collect();
        return format!(
            "{} {}: {}",
            if state.is_depth_first() { "stack" } else { "walk" },
            state.stack.len(),
            top.join(" ")
        );
    }
    let entry = |((total, _), at): (&(Cost, u64), &Point)| {
        if state.costs.is_empty() { at.to_string() } else { format!("{at}={total:.1}") }
    };
    let name =
        if matches!(run.subject, Subject::Solver(Solver::Bfs | Solver::DeadEndFill)) { "queue" } else { "frontier" };
    match state.frontier.len() {
        0 => String::new(),
        count => {
            format!("{name} {count}: {}", state.frontier.iter().take(SHOWN).map(entry).collect::<Vec<_>>().join(" "))
        }
    }
}
