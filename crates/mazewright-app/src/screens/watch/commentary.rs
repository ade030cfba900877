//! Saying in words what an algorithm is doing.

use std::cmp::Reverse;

use mazewright::{Algorithm, Axes, Direction, Point, Solver};

use super::run::Run;
use super::subject::Subject;
use super::timeline::{Deed, Id, NONE, Node, Verb};
use crate::words::{counted, figure, listed};

/// The most entries of a worklist that are listed.
const MOST_LISTED: usize = 16;

fn way(from: Point, to: Point) -> String {
    from.direction_to(to).map_or(String::new(), |direction| direction.to_string())
}

/// The direction that a deed tries from a tile, if it tries one.
fn tries(deed: &Deed, from: Point) -> Option<Direction> {
    match deed.verb {
        _ if deed.from != from => None,
        Verb::Blocked(direction) | Verb::Seen(direction) => Some(direction),
        Verb::Advance | Verb::Found(_) => from.direction_to(deed.to),
        _ => None,
    }
}

/// The commentary.
impl Run {
    /// One plain sentence on the current step, or a few on the ending.
    pub fn sentence(&self, axes: Axes) -> String {
        match (self.deed(), self.subject()) {
            _ if self.is_over() => self.recording.ending.clone(),
            _ if self.step() == 0 => "Ready to begin.".into(),
            _ if self.is_racing => self.on_expansion(axes),
            (Some(deed), Subject::Solver(_)) => self.on_solving(deed, axes),
            (Some(deed), Subject::Generator(algorithm)) => on_making(deed, algorithm, axes),
            (None, _) => String::new(),
        }
    }

    fn on_solving(&self, deed: &Deed, axes: Axes) -> String {
        let from = axes.position(deed.from);
        let to = axes.position(deed.to);
        let way = way(deed.from, deed.to);
        let next = self.recording.timeline.deeds.get(self.time as usize).and_then(|next| tries(next, deed.from));
        let then = next.map_or("and that was the last way".into(), |next| format!("trying {next}"));
        let numbers = |id: Id| self.numbers_of(self.recording.timeline.node(id)?).map(|numbers| numbers.to_string());
        match deed.verb {
            Verb::Blocked(direction) if self.grid().step(deed.from, direction) == Some(0) => {
                format!("At {from}, {direction} is a fence, {then}.")
            }
            Verb::Blocked(direction) => format!("At {from}, {direction} is a wall, {then}."),
            Verb::Seen(direction) => format!("At {from}, {direction} has been reached already, {then}."),
            Verb::Found(id) if deed.from == deed.to => {
                format!("The {} {to} goes on the frontier.", if self.is_backward(id) { "goal" } else { "start" })
            }
            Verb::Found(id) if self.is_best_first() => {
                format!("Reached {to} with {}, so it joins the frontier.", numbers(id).unwrap_or_default())
            }
            Verb::Found(_) => format!("At {from}, {way} is new, so {to} joins the queue."),
            Verb::Improved(id) => format!("Found a cheaper way to {to}, with {}.", numbers(id).unwrap_or_default()),
            Verb::Expand => format!("{}.", self.took(deed, axes)),
            Verb::Scan => format!("Scanned {way} from {from} to {to}."),
            Verb::Advance => format!("At {from}, {way} is open, so it steps to {to}."),
            Verb::Retreat => format!("Nothing is left to try at {from}, so it steps back to {to}."),
            _ => format!("{to} is a dead end, so it is filled in."),
        }
    }

    /// A whole step of a race.
    fn on_expansion(&self, axes: Axes) -> String {
        let at = axes.position(self.recording.order[self.step() - 1]);
        let deeds =
            &self.recording.timeline.deeds[self.recording.beginnings[self.step() - 1] as usize..self.time as usize];
        let added = deeds.iter().filter(|deed| matches!(deed.verb, Verb::Found(_)) && deed.from != deed.to).count();
        match (deeds.first(), deeds.last()) {
            (Some(first), _) if first.verb == Verb::Expand => {
                format!("{}, and added {}.", self.took(first, axes), counted(added, "tile"))
            }
            (Some(first), _) if first.verb == Verb::Fill => self.on_solving(first, axes),
            (_, Some(last)) if last.verb == Verb::Retreat => {
                format!("Entered {at}, a dead end, and went back to {}.", axes.position(last.to))
            }
            _ => format!("Entered {at}."),
        }
    }

    fn took(&self, deed: &Deed, axes: Axes) -> String {
        let why = match self.subject().solver() {
            Some(Solver::Bfs | Solver::DeadEndFill) => " from the front of the queue",
            Some(Solver::Bidirectional) if self.is_backward(deed.head) => ", the cheapest on the goal's side",
            Some(Solver::Bidirectional) => ", the cheapest on the start's side",
            Some(Solver::Dijkstra) => ", which has the lowest g",
            Some(Solver::Greedy) => ", which has the lowest h",
            _ => ", which has the lowest f",
        };
        format!("Took {}{why}", axes.position(deed.to))
    }

    fn is_backward(&self, id: Id) -> bool {
        self.recording.timeline.node(id).is_some_and(|node| node.is_backward)
    }

    fn is_best_first(&self) -> bool {
        self.subject().search().is_some_and(|search| search.is_best_first())
    }

    /// What it has done so far, each as a name and a number: for a solver, the tiles expanded, the size of its frontier
    /// or its stack, and the cost of the route that it is on or has found.
    pub fn counters(&self) -> Vec<String> {
        let deed = self.deed();
        let tally = deed.map_or(0, |deed| deed.tally);
        let Some(solver) = self.subject().solver() else { return vec![counted(tally, "change")] };
        let head = self.recording.timeline.node(deed.map_or(NONE, |deed| deed.head));
        let cost = if self.is_over() { self.recording.cost } else { Some(head.map_or(0.0, |head| head.cost)) };
        let mut counters =
            vec![format!("expanded {}", self.expanded()), format!("cost {}", cost.map_or("-".into(), figure))];
        match solver {
            Solver::Backtrack => counters.push(format!("stack {}", head.map_or(1, |head| head.depth + 1))),
            Solver::WallFollower => {}
            _ => counters.push(format!("frontier {}", deed.map_or(0, |deed| deed.waiting))),
        }
        // Jumps expand few tiles because they look at many.
        if solver == Solver::Jps {
            counters.push(format!("scanned {tally}"));
        }
        counters
    }

    /// The stack from its top, or the frontier from its front. Empty if the algorithm has neither, or is over.
    pub fn worklist(&self, axes: Axes) -> String {
        let Some(deed) = self.deed().filter(|_| !self.is_over()) else { return String::new() };
        let is_depth_first = self.subject().is_depth_first();
        if deed.waiting == 0 && (is_depth_first || self.subject().search().is_none()) {
            let top = listed(self.chain().take(MOST_LISTED).map(|node| &node.at), " ", axes);
            let name = if is_depth_first { "stack" } else { "walk" };
            return if top.is_empty() { top } else { format!("{name} {}: {top}", self.chain().count()) };
        }
        if deed.waiting == 0 {
            return String::new();
        }
        let total = |node: &Node| self.numbers_of(node)?.f;
        let mut nodes: Vec<&Node> = self.recording.timeline.waiting(self.time).collect();
        if self.is_best_first() {
            // Ties go as they do in the solvers: to the dearer tile, and then in reading order.
            let rounded = |cost: f64| (cost * 1e4).round() as u64;
            nodes.sort_by_key(|node| {
                (total(node).map(rounded), Reverse(rounded(node.cost)), node.is_backward, node.at.y, node.at.x)
            });
        }
        let entry = |node: &&Node| {
            let at = axes.position(node.at);
            total(node).map_or(at.clone(), |total| format!("{at}={}", figure(total)))
        };
        let front: Vec<String> = nodes.iter().take(MOST_LISTED).map(entry).collect();
        let is_queue = matches!(self.subject().solver(), Some(Solver::Bfs | Solver::DeadEndFill));
        format!("{} {}: {}", if is_queue { "queue" } else { "frontier" }, nodes.len(), front.join(" "))
    }
}

fn on_making(deed: &Deed, algorithm: Algorithm, axes: Axes) -> String {
    let from = axes.position(deed.from);
    let to = axes.position(deed.to);
    let way = way(deed.from, deed.to);
    match deed.verb {
        Verb::Found(_) | Verb::Improved(_) => format!("The cell at {to} touches the maze, so it joins the frontier."),
        Verb::Advance => format!("The random walk goes {way} to {to}."),
        Verb::Retreat => format!("Nothing is left to try at {from}, so it steps back to {to}."),
        Verb::Fill => format!("{to} has mostly rock around it, so it turns to rock."),
        Verb::Open if matches!(algorithm, Algorithm::Caves | Algorithm::Dungeon) => format!("Dug out {to}."),
        Verb::Open => format!("Starts from the cell at {to}."),
        Verb::Carve => format!("Carved {way} from {from} to {to}."),
        Verb::Build => format!("Built a wall between {from} and {to}."),
        Verb::Clear => "Took down every inner wall, to divide the room.".into(),
        Verb::Expand | Verb::Blocked(_) | Verb::Seen(_) | Verb::Scan => format!("Looks around {to}."),
    }
}
