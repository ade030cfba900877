//! A maze as text with a route drawn in. `marks` finds what was drawn, and this puts it in order.

mod marks;

use std::collections::HashSet;

use crate::base::error::{Error, Place, Result};
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::base::wording::Wording;
use crate::map::level::Level;

/// Marks that touch can be walked in very many orders. A search takes back at most so many steps.
const MOST_RETREATS: usize = 200_000;

/// `None` if the text does not show this level.
pub(super) fn read(text: &str, level: &Level, moves: Moves, start: Point) -> Option<Result<Vec<Point>>> {
    let (marked, in_tiles) = match marks::in_cells(text, level) {
        Some(marked) => (marked, None),
        None => {
            let tiles = level.to_tiles().ok()?;
            (marks::in_tiles(text, tiles.grid()?)?, Some(tiles))
        }
    };
    let Some(tiles) = in_tiles.filter(|_| level.maze().is_some()) else {
        return Some(Drawing::new(level, moves, start, marked).route());
    };
    // The tiles between cells say which way the route goes. Those in the outer wall are its doors.
    let is_inner = |at: &Point| (1..tiles.width() - 1).contains(&at.x) && (1..tiles.height() - 1).contains(&at.y);
    let marked = marked.into_iter().filter(is_inner).collect();
    let route = Drawing::new(&tiles, Moves::Four, level.tile(start), marked).route();
    Some(route.and_then(|route| in_cells(&route, level)))
}

/// A wall between two cells is left for the verdict to name. A post would vanish, and leave a step that may be legal.
fn in_cells(tiles: &[Point], level: &Level) -> Result<Vec<Point>> {
    if let Some(&post) = tiles.iter().find(|tile| (tile.x | tile.y) & 1 == 0) {
        let error = Error::malformed(Wording::about("the drawn route crosses the tile", post, "where walls meet"));
        return Err(error.with_fix("draw it through the cells and the gaps between them"));
    }
    Ok(tiles.iter().filter_map(|&tile| level.position(tile)).collect())
}

struct Drawing<'a> {
    level: &'a Level,
    moves: Moves,
    start: Point,
    /// Without the ends.
    marks: HashSet<Point>,
}

#[derive(Clone, Copy)]
struct Leeway {
    passes_walls: bool,
    ends_anywhere: bool,
}

impl<'a> Drawing<'a> {
    fn new(level: &'a Level, moves: Moves, start: Point, mut marks: HashSet<Point>) -> Self {
        for end in level.goals.iter().chain([&start]) {
            marks.remove(end);
        }
        Self { level, moves, start, marks }
    }

    /// One line from the start through every mark. A right one comes first, and else one whose fault can be named.
    fn route(&self) -> Result<Vec<Point>> {
        let mut farthest = vec![self.start];
        for (passes_walls, ends_anywhere) in [(false, false), (false, true), (true, false), (true, true)] {
            match self.line(Leeway { passes_walls, ends_anywhere }) {
                Ok(line) if line.len() > 1 || self.level.goals.contains(&self.start) => return Ok(line),
                Ok(_) => {
                    let error = Error::malformed("this is the maze, but no route is drawn in it");
                    return Err(error.with_fix("mark each position of the route, as with *"));
                }
                Err(attempt) if attempt.len() > farthest.len() => farthest = attempt,
                Err(_) => {}
            }
        }
        let walked: HashSet<&Point> = farthest.iter().collect();
        let missed = self.marks.iter().filter(|mark| !walked.contains(mark)).min_by_key(|mark| (mark.y, mark.x));
        let at = missed.copied().unwrap_or(self.start);
        let cause =
            Wording::about("the drawn route forks or has a gap: the mark at", at, "is not on one line from the start");
        Err(Error::malformed(cause).at(Place::Map(at)).with_fix("mark each position of one route, and nothing else"))
    }

    /// Searches depth first. The error is the longest line that was tried.
    fn line(&self, leeway: Leeway) -> std::result::Result<Vec<Point>, Vec<Point>> {
        let mut unused = self.marks.clone();
        let mut line = vec![self.start];
        let mut choices = vec![self.choices(self.start, &unused, leeway)];
        let mut longest = Vec::new();
        let mut retreats = 0;
        while let (Some(&at), Some(left)) = (line.last(), choices.last_mut()) {
            if unused.is_empty() {
                let goal = self.beside(at, leeway).into_iter().find(|next| self.level.goals.contains(next));
                if goal.is_some() || leeway.ends_anywhere {
                    line.extend(goal);
                    return Ok(line);
                }
            }
            if let Some(next) = left.pop() {
                unused.remove(&next);
                line.push(next);
                choices.push(self.choices(next, &unused, leeway));
                continue;
            }
            if line.len() > longest.len() {
                longest.clone_from(&line);
            }
            retreats += 1;
            if retreats > MOST_RETREATS {
                break;
            }
            unused.extend(line.pop());
            choices.pop();
        }
        Err(longest)
    }

    /// The marks to go on to. The one with the fewest ways on is last, to be tried first, lest it be cut off.
    fn choices(&self, at: Point, unused: &HashSet<Point>, leeway: Leeway) -> Vec<Point> {
        let onward = |at| self.beside(at, leeway).into_iter().filter(|next| unused.contains(next));
        let mut choices: Vec<Point> = onward(at).collect();
        let is_straight = |next: Point| next.x == at.x || next.y == at.y;
        choices.sort_by_key(|&next| (is_straight(next), std::cmp::Reverse(onward(next).count())));
        choices
    }

    fn beside(&self, at: Point, leeway: Leeway) -> Vec<Point> {
        match (self.level.grid(), self.level.maze()) {
            (Some(grid), _) if !leeway.passes_walls => {
                let linked = grid.links().filter(|&(from, ..)| from == at).map(|(_, to, _)| to);
                grid.neighbours(at, self.moves).map(|(_, next)| next).chain(linked).collect()
            }
            (_, Some(maze)) if !leeway.passes_walls => maze.passages(at).map(|(_, next)| next).collect(),
            _ if self.moves == Moves::Four => Direction::STRAIGHT.map(|way| at.step(way)).into(),
            _ => Direction::ALL.map(|way| at.step(way)).into(),
        }
    }
}
