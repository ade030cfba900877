//! A picture of a level that can be pointed at.

use mazewright::{Area, Level, OutputFormat, Point, Writer};
use serde::Serialize;

use crate::error::Result;

/// The blank round the drawing in an SVG.
const MARGIN: f64 = 1.0;
/// With more tiles a side, a browser is slow to paint an SVG, and a PNG is plain rows of tiles with no margin.
const LARGEST_DRAWING: u32 = 601;

/// A place in the plane of [`Level::centre`].
pub type Spot = (f64, f64);

pub(crate) fn distance(from: Spot, to: Spot) -> f64 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

/// The part of a level's plane that a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Frame {
    /// What lies round the plane's origin, to its left and above it.
    pub margin: f64,
    /// The whole width.
    pub width: f64,
    /// The whole height.
    pub height: f64,
}

/// A level and a route, in the units in which a picture shows them.
#[derive(Clone, Debug)]
pub struct Sheet<'a> {
    own: &'a Level,
    route: &'a [Point],
    shown: Level,
    format: OutputFormat,
}

impl<'a> Sheet<'a> {
    /// Chooses between cells and tiles as the library's writers do.
    pub fn of(level: &'a Level, route: &'a [Point]) -> Self {
        let corner = level.tile((level.width(), level.height()));
        let is_large = corner.x.max(corner.y) > LARGEST_DRAWING && !matches!(level.moves(), mazewright::Moves::Hex(_));
        if let Some(tiles) = is_large.then(|| level.to_tiles().ok()).flatten() {
            return Self { own: level, route, shown: tiles, format: OutputFormat::Png };
        }
        let is_straight = route.windows(2).all(|step| step[0].x == step[1].x || step[0].y == step[1].y);
        let shown = level.to_cells().filter(|_| is_straight).unwrap_or_else(|| level.clone());
        Self { own: level, route, shown, format: OutputFormat::Svg }
    }

    /// The level in the units of the [`frame`](Self::frame).
    pub fn shown(&self) -> &Level {
        &self.shown
    }

    /// SVG, or for a large level PNG.
    pub fn format(&self) -> OutputFormat {
        self.format
    }

    /// What the picture covers.
    pub fn frame(&self) -> Frame {
        let margin = if self.format == OutputFormat::Svg { MARGIN } else { 0.0 };
        let (width, height) = self.shown.extent();
        Frame { margin, width: width + 2.0 * margin, height: height + 2.0 * margin }
    }

    /// The picture's file.
    ///
    /// # Errors
    /// If an end or the route is off the map or in a wall.
    pub fn picture(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        Writer::new(self.format).route(self.route).write(self.own, &mut file)?;
        Ok(file)
    }

    /// The open position nearest to a place in the picture, which is given in shares of its width and its height.
    ///
    /// It is in the level's own units. `None` if the level has no floor near there.
    pub fn position_at(&self, across: f64, down: f64) -> Option<Point> {
        let frame = self.frame();
        let spot = (across * frame.width - frame.margin, down * frame.height - frame.margin);
        let away = |at: &Point| self.shown.centre(*at).map_or(f64::INFINITY, |centre| distance(centre, spot));
        let in_own_units = |at: Point| Some((at, self.own.position(self.shown.tile(at))?));
        let places: Vec<(Point, Point)> = match (self.shown.maze(), self.shown.grid()) {
            (Some(maze), _) => maze.cells().filter_map(in_own_units).collect(),
            (None, grid) => self
                .window(across, down)
                .points()
                .filter(|&at| grid.is_some_and(|grid| grid.is_open(at)))
                .filter_map(in_own_units)
                .collect(),
        };
        places.into_iter().min_by(|one, other| away(&one.0).total_cmp(&away(&other.0))).map(|(_, own)| own)
    }

    /// Where one of the level's own positions is in the picture, in shares of its width and its height.
    pub fn place_of(&self, at: Point) -> Option<Spot> {
        let frame = self.frame();
        let (x, y) = self.shown.centre(self.shown.position(self.own.tile(at))?)?;
        Some(((x + frame.margin) / frame.width, (y + frame.margin) / frame.height))
    }

    /// The tiles round a place in the picture, as far as a finger may be off.
    fn window(&self, across: f64, down: f64) -> Area {
        let reach = 3 + self.shown.width().max(self.shown.height()) / 25;
        let x = (across.clamp(0.0, 1.0) * f64::from(self.shown.width())) as u32;
        let y = (down.clamp(0.0, 1.0) * f64::from(self.shown.height())) as u32;
        Area::new((x.saturating_sub(reach), y.saturating_sub(reach)), (x + reach, y + reach))
    }
}
