//! A level that is edited and asked again and again, as in a game.

use mazewright::{Answer, Grid, Index, Level, Moves, Point, Query, Route, Searcher};

use crate::error::{Cause, Result};
use crate::solve;

/// A level with an index for each rule of movement that was given one. The indexes follow its edits.
///
/// ```
/// use mazewright::{Index, Level, Moves, Searcher};
/// use mazewright_app::{board::Board, solve};
///
/// let mut board = Board::from("S.G\n...".parse::<Level>()?);
/// board.adopt(Index::new(board.grid()?.clone(), Moves::Four)?, Moves::Four);
/// board.edit(|grid| grid.set_open((1, 0), false))?;
/// let mut searcher = Searcher::new();
/// let answer = board.find(&solve::Request::default(), &mut searcher)?;
/// assert_eq!(answer.route().map(|route| route.steps()), Some(4));
/// # Ok::<(), mazewright_app::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    level: Level,
    indexes: Vec<(Moves, Index)>,
}

impl From<Level> for Board {
    fn from(level: Level) -> Self {
        Self { level, indexes: Vec::new() }
    }
}

impl Board {
    /// The level as it is now.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Its tiles.
    ///
    /// # Errors
    /// If it is a maze of cells.
    pub fn grid(&self) -> Result<&Grid> {
        Ok(self.level.grid().ok_or(Cause::NeedsTiles)?)
    }

    /// Makes an edit, on the map and on each index's copy of it.
    ///
    /// # Errors
    /// If it is a maze of cells, or what `edit` returns. The copies then have as much of the edit as the map has.
    pub fn edit<T>(&mut self, edit: impl Fn(&mut Grid) -> mazewright::Result<T>) -> Result<T> {
        for (_, index) in &mut self.indexes {
            // The map gives the same outcome.
            let _ = edit(index.grid_mut());
        }
        Ok(edit(self.level.grid_mut().ok_or(Cause::NeedsTiles)?)?)
    }

    /// Keeps an index, which must have been built for these moves from the tiles as they are now.
    pub fn adopt(&mut self, index: Index, moves: Moves) {
        self.indexes.retain(|&(known, _)| known != moves);
        self.indexes.push((moves, index));
    }

    /// The index for some moves.
    pub fn index(&self, moves: Moves) -> Option<&Index> {
        self.indexes.iter().find(|&&(known, _)| known == moves).map(|(_, index)| index)
    }

    /// The moves that have an index.
    pub fn indexed(&self) -> impl Iterator<Item = Moves> {
        self.indexes.iter().map(|&(moves, _)| moves)
    }

    /// Answers a request: from an index if it is plain and its moves have one, and otherwise by a search.
    ///
    /// # Errors
    /// As [`solve::Request::run`].
    pub fn find<'a>(&self, request: &solve::Request, searcher: &'a mut Searcher) -> Result<&'a Answer> {
        Ok(match self.indexed_trip(request) {
            Some((index, [start, goal])) => index.find(searcher, start, goal)?,
            None => searcher.find(&self.level, request.query(&self.level)?)?,
        })
    }

    /// The index that answers a request, if one does, with the start and the goal.
    pub fn indexed_trip(&self, request: &solve::Request) -> Option<(&Index, [Point; 2])> {
        let index = self.index(request.movement.on(&self.level)).filter(|_| request.is_plain())?;
        let &[goal] = request.ends.goals_on(&self.level) else { return None };
        Some((index, [request.ends.start_on(&self.level)?, goal]))
    }

    /// What to show for the request that `searcher` has just given up on, which has not proved that there is no route.
    ///
    /// It is the way to the position nearest a goal, or else the start alone.
    ///
    /// # Errors
    /// If the map has been edited since.
    pub fn best_so_far(&self, request: &solve::Request, searcher: &mut Searcher) -> Result<Route> {
        if let Some(route) = searcher.route_so_far(&self.level)? {
            return Ok(route.clone());
        }
        let start = request.ends.start_on(&self.level).unwrap_or_default();
        let mut stay = Query::new(start, start);
        if let Some(profile) = &request.profile {
            stay = stay.profile(profile);
        }
        Ok(stay.solve(&self.level)?.into_route().expect("a start is its own route"))
    }
}

/// Sets a tile by one number: its cost, or 0 for a wall.
///
/// # Errors
/// If it is off the map.
pub fn set_cost(grid: &mut Grid, at: Point, cost: u8) -> mazewright::Result<()> {
    // An index repairs whatever was edited, so what stays the same is left alone.
    if grid.cost(at) == Some(cost) {
        return Ok(());
    }
    if cost > 0 {
        grid.set_cost(at, cost)?;
    }
    grid.set_open(at, cost > 0)
}
