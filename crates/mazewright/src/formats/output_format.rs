//! The kinds of file that can be written.

use crate::base::error::{Error, Result};
use crate::base::geometry::{Direction, Point};
use crate::base::moves::{Corners, Moves};
use crate::base::names::named_enum;
use crate::base::setting::Setting;
use crate::draw::scene::{Scene, any_shape_formats};
use crate::map::grid::Grid;
use crate::map::surface::Wrap;

named_enum! {
    /// A kind of file that a [`Writer`](crate::Writer) makes.
    pub enum OutputFormat: "output format" {
        /// One character a tile: `#`, space, `S`, `G`, `o` for a route, and digits for costs up to 9. The floor of a map
        /// with no outer wall is `.`. Lines under the map say what the symbols cannot.
        Text = "text",
        /// Walls between cells, drawn with `+--+`.
        Plus = "plus",
        /// Walls between cells, drawn with box-drawing characters.
        Box = "box",
        /// Micromouse text, drawn with `o---o`.
        Micromouse = "micromouse",
        /// A Moving AI benchmark map, which has no place for ends or a route.
        MovingAi = "movingai",
        /// This library's JSON, which keeps everything. Needs the `json` feature.
        Json = "json",
        /// A Tiled map as JSON. Needs the `tiled` feature.
        Tmj = "tmj",
        /// A Tiled map as XML. Needs the `tiled` feature.
        Tmx = "tmx",
        /// A picture. Needs the `pictures` feature.
        Png = "png",
        /// A drawing.
        Svg = "svg",
        /// A drawing on one page. Needs the `pdf` feature.
        Pdf = "pdf",
    }
}

impl OutputFormat {
    /// The name and the contents of a file that belongs in the same folder as any of this format.
    ///
    /// Only a `.tmj` map has one: the picture of its walls, without which Tiled shows them as red crosses.
    pub fn companion(self) -> Option<(&'static str, &'static [u8])> {
        match self {
            #[cfg(feature = "tiled")]
            Self::Tmj => Some(super::tiled::write::WALL_PICTURE),
            _ => None,
        }
    }
}

impl Scene<'_> {
    pub(super) fn in_cells(self, format: OutputFormat) -> Result<Self> {
        if self.level.moves.has_diagonals() && self.level.moves.corners() != Some(Corners::Never) {
            return Err(cannot_hold(format, "diagonal moves"));
        }
        let scene = self.prefer_cells();
        match scene.level.maze() {
            Some(maze) => maze.require_square(format.name()).map_err(any_shape_formats)?,
            None => {
                return Err(Error::invalid(format!(
                    "{format} draws walls between cells, and these tiles are not such a maze"
                ))
                .with_fix("write text, json or a picture")
                .with_settings(&[Setting::Format]));
            }
        }
        Ok(scene)
    }

    /// Refuses to lose anything that a format has no way to write.
    pub(super) fn plain_enough(self, format: OutputFormat, highest_cost: u16) -> Result<Self> {
        let is_costly =
            |grid: &Grid| grid.has_terrain() && grid.open_bits().ones().any(|slot| grid.terrain(slot) > highest_cost);
        let has_symbol = |grid: &Grid, at: Point, way: Direction| {
            let is_end = self.level.start == Some(at) || self.level.goals.contains(&at);
            format == OutputFormat::Text && !way.is_diagonal() && grid.cost(at) == Some(1) && !is_end
        };
        let lost = match self.level.grid() {
            Some(_) if self.level.scale != 1.0 => "scaled costs".into(),
            Some(grid) if is_costly(grid) => format!("costs above {highest_cost}"),
            Some(grid) if grid.has_water() && format != OutputFormat::MovingAi => "water".into(),
            Some(_) if self.level.moves.stagger().is_some() => "hexagons".into(),
            Some(grid) if grid.has_kinds() => "kinds of tile".into(),
            Some(grid) if grid.has_opacities() => "opacity".into(),
            Some(grid) if grid.has_opaque_edges() => "edges that stop sight".into(),
            Some(grid) if grid.has_steps() => "fences and costs on steps".into(),
            Some(grid) if grid.has_step_kinds() => "kinds of step".into(),
            Some(grid) if grid.floors() > 1 && format != OutputFormat::Text => "floors".into(),
            Some(grid) if grid.has_links() => "links".into(),
            Some(grid) if grid.wrap() != Wrap::None => "joined edges".into(),
            Some(grid) if !grid.one_way_tiles().all(|(at, way)| has_symbol(grid, at, way)) => "one-way tiles".into(),
            // A generator's mazes are not made for any one rule.
            Some(grid)
                if format == OutputFormat::MovingAi
                    && self.level.origin.is_none()
                    && !is_octile(grid, self.level.moves) =>
            {
                let cause = format!("{format} maps have 8-way moves, and this map's would give other routes");
                return Err(Error::of_setting(
                    cause,
                    "give it 8-way moves, or write json",
                    &[Setting::Moves, Setting::Format],
                ));
            }
            _ => return Ok(self),
        };
        Err(cannot_hold(format, &lost))
    }
}

fn cannot_hold(format: OutputFormat, lost: &str) -> Error {
    Error::of_setting(format!("{format} cannot hold this map's {lost}"), "write json or a picture", &[Setting::Format])
}

/// Whether these moves are those of a Moving AI map, or the grid has no room to tell them apart.
fn is_octile(grid: &Grid, moves: Moves) -> bool {
    let is_roomy = |at: Point| [(1, 0), (0, 1), (1, 1)].into_iter().all(|(dx, dy)| grid.is_open(at.shifted(dx, dy)));
    moves == Moves::Eight(Corners::Never) || moves == Moves::Four && !grid.open_tiles().any(is_roomy)
}
