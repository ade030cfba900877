//! Saying in words what an algorithm is doing.

use mazewright::{Algorithm, Axes, Cost, Direction, Event, Point, Solver};

use super::run::Run;
use super::subject::Subject;
use crate::words::{counted, listed};

/// The most entries of a worklist that are listed.
const MOST_LISTED: usize = 16;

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

/// The commentary.
impl Run {
    /// One plain sentence on the current step.
    pub fn sentence(&self, axes: Axes) -> String {
        let Some(event) = self.event() else {
            return if self.is_over() { self.ending() } else { "Ready to begin." }.into();
        };
        let name = |at: Point| axes.position(at);
        let then = |at| match self.next_event().and_then(|next| tries(next, at)) {
            Some(next) => format!("trying {next}"),
            None => "and that was the last way".into(),
        };
        match (event, self.subject()) {
            (Event::Blocked(at, direction), _) => format!("At {}, {direction} is a wall, {}.", name(at), then(at)),
            (Event::Seen(at, direction), _) => {
                format!("At {}, {direction} has been reached already, {}.", name(at), then(at))
            }
            (Event::Discover { at, from: None, .. }, _) => format!("The start {} goes on the frontier.", name(at)),
            (Event::Discover { at, cost: Some(cost), estimate, .. }, _) => {
                format!("Reached {} with {}, so it joins the frontier.", name(at), costs(cost, estimate))
            }
            (Event::Discover { at, .. }, Subject::Generator(_)) => {
                format!("The cell {} touches the maze, so it joins the frontier.", name(at))
            }
            (Event::Discover { at, from: Some(from), .. }, _) => {
                format!("At {}, {} is new, so {} joins the queue.", name(from), way(from, at), name(at))
            }
            (Event::Expand(at), Subject::Solver(Solver::Bfs | Solver::DeadEndFill)) => {
                format!("Took {} from the front of the queue.", name(at))
            }
            (Event::Expand(at), Subject::Solver(Solver::Dijkstra)) => {
                format!("Took {}, the cheapest tile on the frontier.", name(at))
            }
            (Event::Expand(at), _) => format!("Took {}, the most promising tile on the frontier.", name(at)),
            (Event::Scan(from, to), _) => format!("Scanned {} from {} to {}.", way(from, to), name(from), name(to)),
            (Event::Advance(from, to), Subject::Solver(_)) => {
                format!("At {}, {} is open, so it steps to {}.", name(from), way(from, to), name(to))
            }
            (Event::Advance(from, to), _) => format!("The random walk goes {} to {}.", way(from, to), name(to)),
            (Event::Retreat(from, to), _) => {
                format!("Nothing is left to try at {}, so it steps back to {}.", name(from), name(to))
            }
            (Event::Fill(at), Subject::Solver(_)) => format!("{} is a dead end, so it is filled in.", name(at)),
            (Event::Fill(at), _) => format!("{} has mostly rock around it, so it turns to rock.", name(at)),
            (Event::Open(at), Subject::Generator(Algorithm::Caves | Algorithm::Dungeon)) => {
                format!("Dug out {}.", name(at))
            }
            (Event::Open(at), _) => format!("Starts from the cell {}.", name(at)),
            (Event::Carve(from, to), _) => format!("Carved {} from {} to {}.", way(from, to), name(from), name(to)),
            (Event::Build(from, to), _) => format!("Built a wall between {} and {}.", name(from), name(to)),
            (Event::Clear, _) => "Took down every inner wall, to divide the room.".into(),
            _ => "Working.".into(),
        }
    }

    /// The counters, and the costs of the current tile.
    pub fn counters(&self) -> String {
        let state = self.state();
        let work = match self.subject() {
            Subject::Solver(_) => format!("visited {}", state.work),
            Subject::Generator(_) => counted(state.work, "change"),
        };
        match state.current.and_then(|at| state.costs.get(&at)) {
            Some(&(cost, estimate)) if !self.is_over() => format!("{work}  {}", costs(cost, estimate)),
            _ => work,
        }
    }

    /// The stack from its top, or the frontier from its front. Empty if the algorithm has neither.
    pub fn worklist(&self, axes: Axes) -> String {
        let state = self.state();
        if state.is_depth_first() || !state.stack.is_empty() {
            let name = if state.is_depth_first() { "stack" } else { "walk" };
            let top = listed(state.stack.iter().rev().take(MOST_LISTED), " ", axes);
            return format!("{name} {}: {top}", state.stack.len());
        }
        if state.frontier.is_empty() {
            return String::new();
        }
        let mut front = Vec::new();
        for (&(total, _), &at) in state.frontier.iter().take(MOST_LISTED) {
            let at = axes.position(at);
            front.push(if state.costs.is_empty() { at } else { format!("{at}={total:.1}") });
        }
        let is_queue = matches!(self.subject(), Subject::Solver(Solver::Bfs | Solver::DeadEndFill));
        format!("{} {}: {}", if is_queue { "queue" } else { "frontier" }, state.frontier.len(), front.join(" "))
    }
}
