//! Finding the ends: marks first, then the gaps in the border, then the corners of a map that has no border.

use super::border::{ring, runs};
use super::reading::Reading;
use crate::base::error::{Error, Place};
use crate::base::geometry::Point;
use crate::base::names::list;
use crate::base::wording::Wording;
use crate::map::grid::Grid;
use crate::map::level::Level;
use crate::map::maze::Opening;

/// The letters that can mark the start, in either case, each with the letters that can then mark a goal.
const LETTERS: [(char, &str); 3] = [('S', "GEF"), ('A', "B"), ('P', "GEF")];

/// Which letters mark the start and the goals, given those that a file has. They come back in upper case.
pub(super) fn choose_letters(has: impl Fn(char) -> bool) -> (Option<char>, Option<char>) {
    let has = |letter: &char| has(*letter) || has(letter.to_ascii_lowercase());
    match LETTERS.iter().find(|(start, _)| has(start)) {
        Some(&(start, goals)) => (Some(start), goals.chars().find(has)),
        None => (None, "GEFB".chars().find(has)),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Start,
    Goal,
}

impl End {
    pub(super) fn name(self) -> &'static str {
        if self == End::Start { "start" } else { "goal" }
    }
}

/// The marks found in a file.
#[derive(Default)]
pub(super) struct Marks {
    pub(super) starts: Vec<(Point, Place)>,
    pub(super) goals: Vec<Point>,
    /// Why the start that the file names cannot be used. No gap or corner then stands in for it.
    pub(super) lost_start: Option<Error>,
    /// The same for a goal.
    pub(super) lost_goal: Option<Error>,
}

impl Marks {
    /// Adds a start or a goal that an editor's map has at `at`, which is `None` if that is off the map.
    #[cfg(feature = "tiled")]
    pub(super) fn add(&mut self, end: End, at: Option<Point>, grid: &Grid) {
        let what = format!("the map's {}", end.name());
        let cause = match (at, end) {
            (Some(at), End::Start) if grid.is_open(at) => return self.starts.push((at, Place::Map(at))),
            (Some(at), End::Goal) if grid.is_open(at) => return self.goals.push(at),
            (Some(at), _) => Wording::about(&what, at, "is inside a wall"),
            (None, _) => format!("{what} is outside the map").into(),
        };
        let lost = if end == End::Start { &mut self.lost_start } else { &mut self.lost_goal };
        lost.get_or_insert_with(|| Error::invalid(cause).with_fix_by_position("move it, or give a position"));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.starts.is_empty() && self.goals.is_empty() && self.lost_start.is_none() && self.lost_goal.is_none()
    }
}

/// The middle of each gap in a grid's border that holds no mark. `None` if the grid has no border to speak of.
pub(super) fn gaps(grid: &Grid, marks: &Marks) -> Option<Vec<Point>> {
    let width = grid.width();
    let height = grid.height();
    let open = ring(width, height).filter(|&at| grid.is_open(at)).count();
    if width.min(height) < 3 || 2 * open > ring(width, height).count() || has_open_corners(grid) {
        return None;
    }
    let on_border = |at: &Point| at.x == 0 || at.y == 0 || at.x == width - 1 || at.y == height - 1;
    let mut marked: Vec<Point> =
        marks.starts.iter().map(|start| start.0).chain(marks.goals.iter().copied()).filter(on_border).collect();
    marked.sort_unstable();
    let unmarked = runs(ring(width, height), |at| grid.is_open(at)).into_iter();
    Some(
        unmarked
            .filter(|run| run.iter().all(|at| marked.binary_search(at).is_err()))
            .map(|run| run[run.len() / 2])
            .collect(),
    )
}

fn has_open_corners(grid: &Grid) -> bool {
    grid.is_open((0, 0)) && grid.is_open((grid.width() - 1, grid.height() - 1))
}

/// Whether a level is a single cell or tile, which cannot show both marks.
pub(super) fn is_one_place(level: &Level) -> bool {
    match (level.grid(), level.maze()) {
        (Some(grid), _) if grid.open_tiles().nth(1).is_none() => true,
        (Some(grid), _) => (grid.width(), grid.height()) == (3, 3) && level.to_cells().is_some(),
        (_, maze) => maze.is_some_and(|maze| maze.cells().nth(1).is_none()),
    }
}

impl Reading {
    /// Sets the level's ends. `gaps` is `None` for a map with no border.
    pub(super) fn with_ends(mut self, marks: Marks, gaps: Option<Vec<Point>>) -> Self {
        let level = &mut self.level;
        let width = u64::from(level.width());
        let height = u64::from(level.height());
        let has_no_marks = marks.is_empty();
        level.start = marks.starts.first().map(|start| start.0);
        level.goals = marks.goals;
        if !has_no_marks {
            self.ends = "the marks";
        }
        self.is_marked = [!marks.starts.is_empty(), !level.goals.is_empty()];
        let mut gaps = gaps;
        for (lost, has_other) in [marks.lost_start, marks.lost_goal].into_iter().zip(self.is_marked) {
            match lost {
                Some(error) if has_other => self.account.warn(format!("{}, and was skipped", error.cause())),
                Some(error) => {
                    level.doubt_about_ends = Some(error);
                    gaps = Some(Vec::new());
                }
                None => {}
            }
        }
        match (&marks.starts[..], level.goals.is_empty(), gaps.as_deref()) {
            ([(first, _), (second, place), ..], ..) => {
                level.start = None;
                let doubt = Error::ambiguous(Wording::by_axes(|axes| {
                    format!(
                        "the maze has more than one start: {} and {}",
                        axes.position(*first),
                        axes.position(*second)
                    )
                }));
                level.doubt_about_ends = Some(doubt.at(*place).with_fix_by_position("keep one, or give the position"));
            }
            ([_], false, _) => {}
            ([_], true, Some(&[gap])) => {
                level.goals = vec![gap];
                self.ends = "the start mark, and the gap in the border";
            }
            ([_], true, _) if is_one_place(level) => level.goals.extend(level.start),
            ([], false, Some(&[gap])) => {
                level.start = Some(gap);
                self.ends = "the gap in the border, and the goal mark";
            }
            ([], true, Some(&[one, other])) => {
                let depth = |at: Point| u64::from(at.x) * height + u64::from(at.y) * width;
                let (start, goal) = if depth(one) <= depth(other) { (one, other) } else { (other, one) };
                level.start = Some(start);
                level.goals = vec![goal];
                self.ends = "the two gaps in the border";
            }
            ([], true, Some(gaps)) if gaps.len() > 2 => {
                let doubt = Error::ambiguous(Wording::by_axes(|axes| {
                    let some = list(gaps.iter().take(4).map(|&gap| axes.position(gap)));
                    format!("the maze has no marks, and {} gaps in its border, such as {some}", gaps.len())
                }));
                level.doubt_about_ends = Some(doubt.with_fix_by_position("give the start and the goal"));
            }
            ([], true, None) if level.grid().is_some_and(has_open_corners) => {
                level.start = Some(Point::default());
                level.goals = vec![Point::new(width as u32 - 1, height as u32 - 1)];
                self.ends = "the top-left and bottom-right corners";
            }
            _ => {}
        }
        self
    }

    /// Sets the ends of a maze of cells. Side by side gaps count as one, and a gap at a marked cell as none.
    pub(super) fn with_cell_ends(self, marks: Marks) -> Self {
        let openings = self.level.maze().map_or(&[][..], |maze| maze.openings());
        let is_marked =
            |at: &Point| marks.starts.first().is_some_and(|start| start.0 == *at) || marks.goals.first() == Some(at);
        let continues = |&(at, side): &Opening| {
            openings.len() > 2
                && [at.shifted(-1, 0), at.shifted(0, -1)]
                    .iter()
                    .any(|&before| openings.binary_search(&(before, side)).is_ok())
        };
        let gaps = openings
            .iter()
            .filter(|opening| !continues(opening))
            .map(|opening| opening.0)
            .filter(|at| !is_marked(at))
            .collect();
        self.with_ends(marks, Some(gaps))
    }
}
