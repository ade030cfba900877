//! The maze of a lesson, while it is drawn.

use mazewright::{Area, Direction, Grid, Index, Level, Point, Searcher};
use mazewright_app::Movement;
use mazewright_app::watch::{self, Edit};
use mazewright_wasm_shared::refusal::{Problem, Refusal, Result};
use mazewright_wasm_shared::values::{flat, from_json, to_json};
use wasm_bindgen::prelude::*;

use crate::lesson::fences;

/// A page paints every tile of every pane, which a larger maze would make slow.
const MOST_TILES: u64 = 1 << 20;
/// On so many tiles with terrain, a plain search can take longer than a frame.
const FEWEST_INDEXED: usize = 100_000;

fn side(is_south: bool) -> Direction {
    if is_south { Direction::South } else { Direction::East }
}

#[wasm_bindgen]
pub struct Sketch {
    inner: watch::Sketch,
    searcher: Searcher,
    index: Option<Index>,
    /// What the drag that is under way does.
    stroke: Edit,
}

#[wasm_bindgen]
impl Sketch {
    /// `moves` are in place of the saved maze's own.
    #[wasm_bindgen(constructor)]
    pub fn new(saved: &str, moves: Option<String>) -> Result<Sketch, Problem> {
        let level: Level = from_json(saved)?;
        let corner = level.tile((level.width(), level.height()));
        if u64::from(corner.x) * u64::from(corner.y) > MOST_TILES {
            return Err(Refusal::of_value("this maze is too large for a lesson; use at most a million tiles").into());
        }
        let movement = Movement { moves: moves.map(|name| name.parse()).transpose()?, ..Movement::default() };
        let inner = watch::Sketch::new(&level, movement.on(&level))?;
        Ok(Self { inner, searcher: Searcher::new(), index: None, stroke: Edit::MoveStart })
    }

    /// The saved form of rows of `#`, `.`, `S`, `G` and digits.
    pub fn saved_rows(rows: &str) -> Result<String, Problem> {
        let rows: Vec<&[u8]> = rows.lines().map(str::as_bytes).collect();
        let cost = |symbol: &u8| match symbol {
            b'#' => 0,
            b'1'..=b'9' => symbol - b'0',
            _ => 1,
        };
        let costs: Vec<u8> = rows.concat().iter().map(cost).collect();
        let width = rows.first().map_or(0, |row| row.len()) as u32;
        let find = |mark: u8| rows.concat().iter().position(|&symbol| symbol == mark);
        let place = |offset: usize| Point::new(offset as u32 % width, offset as u32 / width);
        let level = Level::from(Grid::from_costs(width, rows.len() as u32, &costs)?);
        Ok(to_json(&level.with_ends(find(b'S').map(place), find(b'G').map(place)))?)
    }

    pub fn save(&self) -> Result<String, Problem> {
        Ok(to_json(&self.inner.level())?)
    }

    pub fn size(&self) -> Vec<u32> {
        vec![self.inner.grid().width(), self.inner.grid().height()]
    }

    pub fn has_diagonals(&self) -> bool {
        self.inner.moves() != mazewright::Moves::Four
    }

    /// No shade is darker than that of 255.
    pub fn costs(&self) -> Result<Vec<u8>, Problem> {
        Ok(self.inner.grid().to_wide_costs()?.into_iter().map(|cost| cost.try_into().unwrap_or(u8::MAX)).collect())
    }

    /// The start, and then the goals.
    pub fn ends(&self) -> Vec<u32> {
        flat([self.inner.start()].into_iter().chain(self.inner.goals().iter().copied()))
    }

    pub fn fences(&self) -> Vec<u32> {
        fences(self.inner.grid())
    }

    pub fn has_fence(&self, x: u32, y: u32, is_south: bool) -> bool {
        self.inner.has_fence(Point::new(x, y), side(is_south))
    }

    /// Puts up or takes down the fence on the east or the south of a tile. Returns whether anything changed.
    pub fn set_fence(&mut self, x: u32, y: u32, is_south: bool, is_up: bool) -> Result<bool, Problem> {
        let has_changed = self.inner.edit(Edit::SetFence(side(is_south), is_up), Point::new(x, y))?;
        self.index.take_if(|_| has_changed);
        Ok(has_changed)
    }

    /// The saved form at another size, with what still fits. An end that does not moves to the nearest tile that does.
    pub fn resized(&self, width: u32, height: u32) -> Result<String, Problem> {
        let old = self.inner.grid();
        let mut grid = Grid::from_fn(width, height, |_| true)?;
        let is_kept = |at: Point| at.x < width && at.y < height;
        for at in Area::new((0, 0), (old.width().min(width) - 1, old.height().min(height) - 1)).points() {
            grid.set_tile(at, old.cost(at).unwrap_or(0))?;
        }
        for (at, side, cost) in old.steps().filter(|&(at, side, _)| is_kept(at) && is_kept(at.step(side))) {
            grid.set_step(at, side, Some(cost))?;
        }
        let mut ends: Vec<Point> = Vec::new();
        for end in [self.inner.start()].iter().chain(self.inner.goals()) {
            let mut at = Point::new(end.x.min(width - 1), end.y.min(height - 1));
            if ends.contains(&at) {
                at.x = at.x.checked_sub(1).unwrap_or(1);
            }
            grid.set_open(at, true)?;
            ends.push(at);
        }
        Ok(to_json(&Level::from(grid).with_ends(Some(ends[0]), ends[1..].to_vec()).with_moves(self.inner.moves()))?)
    }

    /// Decides what a drag from a tile does. On an end it carries the end, whatever the tool.
    pub fn begin(&mut self, tool: &str, cost: u8, x: u32, y: u32) {
        let at = Point::new(x, y);
        self.stroke = match (self.inner.edit_for(at), tool) {
            (carry @ (Edit::MoveStart | Edit::MoveGoal), _) => carry,
            (_, "terrain") => Edit::SetCost(cost),
            (_, "erase") => Edit::SetCost(1),
            (_, "start") => Edit::MoveStart,
            (_, "goal") => Edit::MoveGoal,
            (Edit::SetOpen(true), _) => Edit::SetCost(1),
            (wall, _) => wall,
        };
    }

    pub fn is_carrying(&self) -> bool {
        matches!(self.stroke, Edit::MoveStart | Edit::MoveGoal)
    }

    /// Drags along a line, so that a fast hand leaves no gaps. Returns whether anything changed.
    pub fn drag(&mut self, x: u32, y: u32, to_x: u32, to_y: u32) -> Result<bool, Problem> {
        let mut has_changed = false;
        for at in mazewright::Sight::new().line(self.inner.grid(), (x, y), (to_x, to_y))? {
            has_changed |= self.inner.edit(self.stroke, at)?;
            if let Some(index) = &mut self.index {
                index.grid_mut().set_tile(at, self.inner.grid().cost(at).unwrap_or(0))?;
            }
        }
        Ok(has_changed)
    }

    /// Builds an index if the maze needs one. That takes many frames, so it is done between drags.
    pub fn prepare(&mut self) -> Result<(), Problem> {
        let costs = self.costs()?;
        if self.index.is_none() && costs.len() >= FEWEST_INDEXED && costs.iter().any(|&cost| cost > 1) {
            self.index = Some(Index::new(self.inner.grid().clone(), self.inner.moves())?);
        }
        Ok(())
    }

    /// The cost of a cheapest route, and then its positions. Empty if there is none.
    pub fn route(&mut self) -> Result<Vec<f64>, Problem> {
        let answer = match (&self.index, self.inner.goals()) {
            (Some(index), &[goal]) => index.find(&mut self.searcher, self.inner.start(), goal)?,
            _ => self.searcher.find(self.inner.grid(), self.inner.query())?,
        };
        let Some(route) = answer.route() else { return Ok(Vec::new()) };
        Ok([route.cost().to_f64()].into_iter().chain(flat(route.waypoints()).into_iter().map(f64::from)).collect())
    }
}
