//! Writing one character a tile.

use std::io::Write;

use super::key::Key;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::draw::scene::Scene;
use crate::draw::tile_rows::{TileRows, code};
use crate::formats::beside::write_ends;
use crate::formats::border::ring;
use crate::formats::ends::is_one_place;
use crate::formats::reader::ARROWS;
use crate::map::grid::Grid;

/// The scene must be in tiles.
pub(crate) fn write(scene: &Scene<'_>, out: &mut dyn Write) -> Result<()> {
    let level = &scene.level;
    let Some(grid) = level.grid() else { unreachable!("the scene is in tiles") };
    // A seed keeps its text. The generators' only open maps are single corridors, which read back right.
    let is_corridor = level.origin.is_some() && grid.width().min(grid.height()) < 3;
    // Spaces at the edge of an open map could not be told from indentation and padding.
    let floor = if is_corridor || is_walled(grid) { b' ' } else { b'.' };
    let hides_tile = |&at: &Point| grid.cost(at) != Some(1);
    let is_goal_implied = || is_corridor || is_one_place(level) && gaps(grid).len() != 1;
    let hides_goal = level.start.is_some_and(|start| level.goals.contains(&start)) && !is_goal_implied();
    let has_route = scene.route.len() > 1;
    // A mark would hide a cost, a wall or the other mark, so the ends are named under the map.
    let names_ends = hides_goal || !has_route && level.start.iter().chain(&level.goals).any(hides_tile);
    let bare = names_ends.then(|| level.as_ref().clone().with_ends(None, []));
    let shown = Scene::new(bare.as_ref().unwrap_or(level), if has_route { &scene.route } else { &[] }, false)?;
    let rows = TileRows::of(&shown)?.with_arrows();
    if grid.floors() == 1 {
        write_tiles(rows, floor, out)?;
    } else {
        let mut text = Vec::new();
        write_tiles(rows, floor, &mut text)?;
        let floors: Vec<&[u8]> = text.chunks(text.len() / grid.floors() as usize).collect();
        out.write_all(&floors.join(&b'\n'))?;
    }
    let key = key_of(&shown, grid);
    if names_ends || key != Key::default() {
        writeln!(out)?;
    }
    if names_ends {
        write_ends(level, out)?;
    }
    key.write(out)
}

/// What a reader cannot tell from the symbols of a scene.
fn key_of(scene: &Scene<'_>, grid: &Grid) -> Key {
    let (level, route) = (&scene.level, &scene.route);
    let painted = route.iter().chain(&level.start).chain(&level.goals);
    let mut covered: Vec<(Point, u16)> =
        painted.map(|&at| (at, grid.cost(at).unwrap_or(0))).filter(|&(_, cost)| cost != 1).collect();
    covered.sort_unstable();
    covered.dedup();
    let is_whole_route = route.first() == level.start.as_ref()
        && route.last().is_some_and(|end| level.goals.contains(end))
        && route.windows(2).all(|step| step[0].gap(step[1]).0.max(step[0].gap(step[1]).1) <= 1);
    let is_costly = |&at: &Point| grid.cost(at) > Some(1) && covered.binary_search_by_key(&at, |tile| tile.0).is_err();
    Key {
        has_digits: grid.has_terrain() && grid.open_tiles().any(|at| is_costly(&at)),
        has_arrows: grid.one_way_tiles().next().is_some(),
        moves: Some(level.moves).filter(|&moves| moves != Moves::Four),
        floors: Some(grid.floors()).filter(|&floors| floors > 1),
        covered: (!covered.is_empty() || !route.is_empty() && !is_whole_route).then_some(covered),
    }
}

/// The first three open tiles of the border.
fn gaps(grid: &Grid) -> Vec<Point> {
    ring(grid.width(), grid.height()).filter(|&at| grid.is_open(at)).take(3).collect()
}

/// Whether a map has an outer wall with two gaps at most, as all that is generated has.
fn is_walled(grid: &Grid) -> bool {
    let is_corner = |at: &Point| [0, grid.width() - 1].contains(&at.x) && [0, grid.height() - 1].contains(&at.y);
    let gaps = gaps(grid);
    grid.width().min(grid.height()) > 2 && gaps.len() <= 2 && !gaps.iter().any(is_corner)
}

pub(crate) fn write_tiles(rows: TileRows<'_>, floor: u8, out: &mut dyn Write) -> Result<()> {
    write_rows(rows, out, |code| match code {
        code::WALL => b'#',
        code::START => b'S',
        code::GOAL => b'G',
        code::ROUTE => b'o',
        code::TERRAIN..code::HEAT => b'0' + code - code::TERRAIN,
        code::ARROW.. => ARROWS.as_bytes()[usize::from(code - code::ARROW) / 2 % 4],
        _ => floor,
    })
}

pub(crate) fn write_rows(rows: TileRows<'_>, out: &mut dyn Write, symbol: impl Fn(u8) -> u8) -> Result<()> {
    let symbols: [u8; 256] = std::array::from_fn(|code| symbol(code as u8));
    let mut line = Vec::new();
    rows.for_each(|codes| {
        line.clear();
        line.extend(codes.iter().map(|&code| symbols[usize::from(code)]));
        line.push(b'\n');
        Ok(out.write_all(&line)?)
    })
}
