//! The maze of a lesson, while it is drawn.

use mazewright::{Grid, Index, Level, Point, Searcher};
use mazewright_app::watch::{self, Edit};
use mazewright_app::{Movement, tiles};
use mazewright_wasm_shared::refusal::{Problem, Refusal, Result};
use mazewright_wasm_shared::values::{flat, from_json, to_json};
use wasm_bindgen::prelude::*;

/// A page paints every tile of every pane, which a larger maze would make slow.
const MOST_TILES: u64 = 1 << 20;
/// On so many tiles with terrain, a plain search can take longer than a frame.
const FEWEST_INDEXED: usize = 100_000;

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
                tiles::set_cost(index.grid_mut(), at, self.inner.grid().cost(at).unwrap_or(0))?;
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
