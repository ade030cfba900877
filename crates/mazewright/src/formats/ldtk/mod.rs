//! Projects of the LDtk editor. `project` reads a level's layers, `pieces` sorts what lies in them, and `choice` says
//! what blocks. This file lays it all on one grid, and finds the ends.

mod choice;
mod pieces;
mod project;

use std::collections::BTreeSet;

use self::choice::Verdict;
use self::pieces::{Kind, Patch, Piece};
use self::project::Layer;
use super::account::{Account, some_names};
use super::editor::blocker::or_name_what_blocks;
use super::editor::costs::Toll;
use super::editor::end_names::{Naming, end_of, is_for_others};
use super::editor::frame::Frame;
use super::editor::outline::Outline;
use super::editor::projection::Projection;
use super::editor::walls::Walls;
use super::ends::{End, Marks, gaps};
use super::guess::Guess;
use super::reader::Reader;
use super::reading::{InputFormat, Reading};
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::names::list;
use crate::map::grid::Grid;
use crate::map::level::Level;
use crate::store::limits::check_tiles;

pub(super) fn read(text: &str, reader: &Reader) -> Result<Reading> {
    let mut account = Account::default();
    let mut project = project::parse(text)?;
    let layers = project.take_level(reader, &mut account)?;
    let pieces = pieces::pieces(&layers, &project.defs)?;
    let verdicts = match reader.blockers[..] {
        [] => choice::guess(&pieces, &layers)?,
        _ => choice::named(&pieces, &layers, &project.defs, reader, &mut account)?,
    };
    let board = Board::of(&layers, &pieces, &verdicts)?;
    let judged = pieces.iter().zip(&verdicts);
    let blocking: Vec<&Piece<'_>> =
        judged.filter(|(piece, verdict)| verdict.blocks(piece, reader)).map(|(piece, _)| piece).collect();
    let mut grid = board.walls(&blocking)?.grid(reader)?;
    if reader.blockers.is_empty() && verdicts.iter().all(|&verdict| verdict > Verdict::LikelierWall) {
        board.close_unpainted(&mut grid, reader)?;
    }
    // The topmost layer is charged last.
    for piece in pieces.iter().rev().filter(|piece| !piece.is_end()) {
        if let Some(toll) = Toll::of(&piece.traits, piece.kind == Kind::Entity, reader)? {
            for patch in board.patches(piece) {
                toll.charge_under(&outline(patch), &board.frame, &mut grid)?;
            }
        }
    }
    let marks = board.marks(&pieces, &grid);
    let gaps = gaps(&grid, &marks).unwrap_or_default();
    account.skip(format!(
        "all but the walls and the ends in the layers {}",
        some_names(layers.iter().map(|layer| &layer.name))
    ));

    let names: BTreeSet<String> = blocking.iter().map(|piece| piece.describe()).collect();
    let walls = if names.is_empty() { "nothing".into() } else { list(names.iter().take(24)) };
    let mut reading = Reading::new(Level::from(grid), InputFormat::Ldtk, walls, "every other tile");
    reading.account = account;
    reading.level.doubt_about_ends = Some(
        Error::invalid("the level does not have both a start and a goal")
            .with_fix_by_position("add entities named Player and Goal, or give them"),
    );
    Ok(reading.with_ends(marks, Some(gaps)))
}

fn outline(patch: Patch) -> Outline {
    Outline::rectangle(patch.size).placed(0.0, patch.corner)
}

/// The layer whose tiles the positions count. Each layer can have a grid and an offset of its own.
struct Board<'a> {
    layer: &'a Layer,
    frame: Frame,
}

impl<'a> Board<'a> {
    /// The finest IntGrid layer that has walls; or else any layer that has; or else the first IntGrid layer.
    fn of(layers: &'a [Layer], pieces: &[Piece<'a>], verdicts: &[Verdict]) -> Result<Self> {
        let walls = pieces.iter().zip(verdicts).filter(|(_, verdict)| **verdict <= Verdict::LikelierWall);
        let with_walls = walls.map(|(piece, _)| piece).min_by_key(|piece| (!piece.is_value(), piece.layer.tile_pixels));
        let first = || layers.iter().min_by_key(|layer| layer.kind != "IntGrid");
        let Some(layer) = with_walls.map(|piece| piece.layer).or_else(first) else {
            return Err(Error::malformed("the level has no layers").with_fix("paint its walls in an IntGrid layer"));
        };
        let size = check_tiles(layer.width.into(), layer.height.into())?;
        Ok(Self { layer, frame: Frame::new(Projection::from_above([layer.tile_pixels.into(); 2]), size.into()) })
    }

    /// Where a piece lies, in the pixels of this layer.
    fn patches(&self, piece: &Piece<'_>) -> impl Iterator<Item = Patch> {
        let offset = |layer: &Layer| [layer.offset_x, layer.offset_y].map(f64::from);
        let (own, ours) = (offset(piece.layer), offset(self.layer));
        piece.patches.iter().map(move |patch| Patch {
            corner: [0, 1].map(|axis| patch.corner[axis] + own[axis] - ours[axis]),
            size: patch.size,
        })
    }

    fn walls(&self, blocking: &[&Piece<'_>]) -> Result<Walls<'_>> {
        let projection = &self.frame.projection;
        let mut walls = Walls::new(&self.frame)?;
        for patch in blocking.iter().flat_map(|piece| self.patches(piece)) {
            let corner = projection.in_tiles(patch.corner);
            if patch.size == projection.tile_size && corner.iter().all(|tiles| tiles.fract() == 0.0) {
                let [x, y] = projection.tile_at(corner);
                walls.block(y, x..x + 1);
            } else {
                walls.cover(&outline(patch));
            }
        }
        Ok(walls)
    }

    /// Where only floor is painted, what is left empty may be the walls.
    fn close_unpainted(&self, grid: &mut Grid, reader: &Reader) -> Result<()> {
        let Layer { name, values, width, height, .. } = self.layer;
        let guess = Guess::may_be_wall("unpainted", &format!("what is not painted in {name:?}"));
        if values.iter().any(|&number| number != 0) && reader.guess(or_name_what_blocks(guess)) {
            let mut empty = Point::all(*width, *height).zip(values).filter(|(_, number)| **number == 0);
            empty.try_for_each(|(at, _)| grid.set_open(at, false))?;
        }
        Ok(())
    }

    /// The ends are the entities that are named for them, or else such values.
    fn marks(&self, pieces: &[Piece<'_>], grid: &Grid) -> Marks {
        let mut marks = Marks::default();
        for end in [End::Start, End::Goal] {
            let naming = |piece: &Piece<'_>| end_of(&piece.traits.class).filter(|found| found.0 == end);
            let is_own = |piece: &&Piece<'_>| {
                let context = piece.traits.labels().chain([piece.layer.name.as_str()]);
                naming(piece).is_some() && !is_for_others(&piece.traits.class, context)
            };
            let mut found: Vec<&Piece<'_>> = pieces.iter().filter(is_own).collect();
            if found.iter().any(|piece| !piece.is_value()) {
                found.retain(|piece| !piece.is_value());
            }
            if found.iter().any(|piece| naming(piece) == Some((end, Naming::Plain))) {
                found.retain(|piece| naming(piece) != Some((end, Naming::Loose)));
            }
            for patch in found.iter().flat_map(|piece| self.patches(piece)) {
                let middle = [0, 1].map(|axis| patch.corner[axis] + patch.size[axis] / 2.0);
                marks.add(end, self.frame.position_of_pixel(middle), grid);
            }
        }
        marks
    }
}
