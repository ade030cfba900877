//! A maze as tubes: each corridor is a wide dark line with a narrower light one down its middle.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::bends;
use super::ends::Door;
use super::figure::{Figures, Paint};
use super::palette;
use super::path::Path;
use super::pens::Pens;
use crate::base::geometry::Point;
use crate::map::maze::Maze;
use crate::map::maze::outline::{Side, Spot, heading, moved};

/// How far a tube sticks out of a door.
const SPOUT: f64 = 0.15;

/// A tube does not cut the corner at any of the `ends`, so that its mark is in its middle.
pub(super) fn draw(maze: &Maze, ends: &[Point], width: f64, heat: Option<&[u8]>, pens: &Pens, figures: &mut Figures) {
    let topology = maze.topology();
    let hollow = width - 2.0 * pens.line;
    let centre = |slot: usize| topology.centre(maze.point(slot));
    let passages = || {
        maze.open()
            .ones()
            .flat_map(|slot| maze.joined(slot).filter(move |&next| next > slot).map(move |next| [slot, next]))
    };
    let walk = |[from, to]: [usize; 2]| topology.walk(maze.point(from), maze.point(to));
    let doors: Vec<Door> = Door::all(maze).collect();

    // The first half of each spout is part of the network, so that it joins as a corridor does.
    let stubs = doors.iter().map(|door| Side::Line(door.centre, door.middle));
    let lone = maze.open().ones().filter(|&slot| maze.exits(slot).is_empty()).map(centre);
    let dots = lone
        .chain(ends.iter().map(|&at| topology.centre(at)))
        .map(|spot| Side::Line(spot, moved(spot, (1.0, 0.0), 0.002)));
    let network = bends::path_of(passages().flat_map(walk).chain(stubs).chain(dots), pens.is_rounded);
    let network = Rc::new(network);
    figures.push(network.clone(), Paint::line(width, pens.is_round), pens.wall);
    figures.push(network, Paint::line(hollow, pens.is_round), pens.floor);
    open_doors(&doors, width, pens, figures);

    let crossings = || maze.open().ones().filter(|&slot| maze.is_crossing(slot));
    let upper_way = |slot: usize| heading(centre(slot), centre(maze.joined(slot).next().unwrap_or(slot)));
    let deck = |middle: Spot, way: Spot| Side::Line(moved(middle, way, -width / 2.0), moved(middle, way, width / 2.0));
    if let Some(heat) = heat {
        let mut bands = BTreeMap::<u8, Path>::new();
        for passage in passages() {
            let path = bands.entry(heat[passage[0]].max(heat[passage[1]])).or_default();
            walk(passage).into_iter().for_each(|side| path.add(side));
        }
        // Heat follows straight lines, so in a bent tube it keeps clear of the walls.
        let warm = if pens.is_rounded { 0.45 * hollow } else { hollow };
        let colour = |band: u8| if band == 0 { pens.floor } else { pens.tone(palette::heat(band)) };
        bands.into_iter().for_each(|(band, path)| figures.push(path, Paint::line(warm, pens.is_round), colour(band)));
        for slot in crossings() {
            let bridge = || Path::from_iter([deck(centre(slot), upper_way(slot))]);
            figures.push(bridge(), Paint::flat(hollow), pens.floor);
            figures.push(bridge(), Paint::flat(warm), colour(heat[slot]));
        }
    }
    let rails = crossings().flat_map(|slot| {
        let way = upper_way(slot);
        [-0.5, 0.5].map(|side| deck(moved(centre(slot), (way.1, way.0), side * (width - pens.line)), way))
    });
    figures.push(rails.collect::<Path>(), Paint::flat(pens.line), pens.wall);
}

/// Cuts the cap off the tube at each door, and draws its walls on to an open end.
fn open_doors(doors: &[Door], width: f64, pens: &Pens, figures: &mut Figures) {
    let beyond = |from: f64, to: f64| -> Path {
        doors
            .iter()
            .map(|door| Side::Line(moved(door.middle, door.outward, from), moved(door.middle, door.outward, to)))
            .collect()
    };
    figures.push(beyond(0.0, width / 2.0 + 0.02), Paint::flat(width + 0.04), palette::PAPER);
    figures.push(beyond(-0.01, SPOUT), Paint::flat(width), pens.wall);
    figures.push(beyond(-0.03, SPOUT + 0.02), Paint::flat(width - 2.0 * pens.line), pens.floor);
}

/// The lines of a step of a route. One that passes under a crossing stops `gap` short of that cell's middle.
pub(super) fn step(maze: &Maze, from: Point, to: Point, gap: f64) -> Vec<Side> {
    let (columns, rows) = from.gap(to);
    if !maze.is_woven() || columns + rows != 2 {
        return maze.topology().walk(from, to);
    }
    let line = Side::Line(maze.topology().centre(from), maze.topology().centre(to));
    vec![line.part(0.0, (1.0 - gap) / 2.0), line.part((1.0 + gap) / 2.0, 1.0)]
}
