//! Putting words and mazes on one page.

use krilla::geom::Transform;
use krilla::surface::Surface;

use super::fonts::{Fonts, LEAST_TYPE};
use super::sheet::Slot;
use crate::base::error::Result;
use crate::draw::drawing::{Drawing, Print};
use crate::draw::ends::Door;
use crate::draw::palette::{BLACK, Colour};
use crate::draw::pdf::{self, Area, Placement};
use crate::draw::scene::Scene;
use crate::draw::style::{Ink, Style};
use crate::map::maze::Maze;

/// In points. Presses ask for 0.75, and a little more keeps rounding above that.
const LEAST_LINE: f32 = 0.76;
const LARGEST_CELL: f32 = 90.0;
/// From a word to the wall beside it.
const CLEARANCE: f32 = 2.5;
/// Letters that keep less than this share of their width are hard to read.
const NARROWEST_TYPE: f32 = 0.7;
const GREY: Colour = [0x66, 0x6A, 0x70];

#[derive(Clone, Copy)]
pub(super) enum Voice {
    Loud(f32),
    Quiet(f32),
}

pub(super) struct Press<'a, 'b> {
    pub(super) surface: &'a mut Surface<'b>,
    pub(super) fonts: &'a Fonts,
    pub(super) style: Style,
    /// A line that had to be set too narrow to read well.
    pub(super) cramped: Option<String>,
}

impl Press<'_, '_> {
    /// Chooses the colour, and returns the size.
    fn speak(&mut self, voice: Voice) -> f32 {
        let (size, colour) = match voice {
            Voice::Loud(size) => (size, self.style.text()),
            Voice::Quiet(size) => (size, GREY),
        };
        pdf::fill_with(self.surface, if self.style.ink == Ink::Black { BLACK } else { colour });
        size.max(LEAST_TYPE)
    }

    fn set(&mut self, text: &str, place: (f32, f32), size: f32, room: f32) {
        if self.fonts.draw(self.surface, text, place, size, room) < NARROWEST_TYPE {
            self.cramped = Some(text.into());
        }
    }

    /// As much of a text as fits a width at the least size, with an ellipsis if that is not all.
    pub(super) fn shortened(&self, text: &str, width: f32) -> String {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if LEAST_TYPE * self.fonts.width(&text) <= width {
            return text;
        }
        format!("{}…", self.fonts.wrapped(&text, width / LEAST_TYPE - 1.0)[0])
    }

    /// Draws in a slot, which may be turned on its side.
    pub(super) fn in_slot<T>(&mut self, slot: Slot, draw: impl FnOnce(&mut Self) -> T) -> T {
        let (x, y) = slot.maze().middle();
        self.surface.push_transform(&Transform::from_rotate_at(if slot.is_turned { -90.0 } else { 0.0 }, x, y));
        let outcome = draw(self);
        self.surface.pop();
        outcome
    }

    /// A line in the middle of an area's width. It shrinks to fit.
    pub(super) fn line(&mut self, text: &str, area: Area, baseline: f32, voice: Voice) {
        let size = self.speak(voice);
        self.set(text, (area.left + area.width / 2.0, baseline), size, area.width);
    }

    /// A line at the left or the right of an area.
    pub(super) fn line_at_side(&mut self, text: &str, area: Area, is_right: bool, baseline: f32, voice: Voice) {
        let width = (self.fonts.width(text) * self.speak(voice)).min(area.width);
        let left = if is_right { area.left + area.width - width } else { area.left };
        self.line(text, Area { left, width, ..area }, baseline, voice);
    }

    /// Text broken into lines, in the middle of an area. It shrinks to fit.
    pub(super) fn paragraph(&mut self, text: &str, area: Area, voice: Voice) {
        const LEADING: f32 = 1.35;
        /// In ems: more than any text has.
        const LONGEST_LINE: f32 = 10_000.0;
        let mut size = self.speak(voice);
        let mut room = area.width / size;
        let mut lines = self.fonts.wrapped(text, room);
        // Past the least size the lines grow longer, and are set narrower.
        while LEADING * size * lines.len() as f32 > area.height && lines.len() > 1 && room < LONGEST_LINE {
            size = (0.9 * size).max(LEAST_TYPE);
            room = if size > LEAST_TYPE { area.width / size } else { (1.05 * room).max(area.width / size) };
            lines = self.fonts.wrapped(text, room);
        }
        if LEADING * size * lines.len() as f32 > area.height && lines.len() > 1 {
            // It has more lines of its own than there is room for.
            return self.paragraph(&lines.join(" "), area, voice);
        }
        let top = area.top + (area.height - LEADING * size * lines.len() as f32) / 2.0;
        for (index, line) in lines.iter().enumerate() {
            let baseline = top + size * (1.0 + LEADING * index as f32);
            self.set(line, (area.left + area.width / 2.0, baseline), size, area.width);
        }
    }

    pub(super) fn maze(&mut self, scene: &Scene<'_>, area: Area) -> Result<Placement> {
        let placement = area.place(scene.level.extent(), scene.overhang(), LARGEST_CELL);
        let print = Print { least_line: (LEAST_LINE / placement.scale).into(), has_halos: true };
        pdf::paint(self.surface, &Drawing::for_print(scene, print)?, placement);
        Ok(placement)
    }

    /// A word outside a door, clear of the maze and within an area. It is turned on its side if only then does it fit.
    pub(super) fn label(&mut self, text: &str, size: f32, door: Door, rim: &Rim, area: Area) {
        let width = self.fonts.width(text) * size;
        let upright = rim.room_for(door, (width, size), area).map(|middle| (middle, 0.0));
        let turn = if door.outward.0 < 0.0 { -90.0 } else { 90.0 };
        let Some(((x, y), degrees)) = upright.or_else(|| Some((rim.room_for(door, (size, width), area)?, turn))) else {
            return;
        };
        let size = self.speak(Voice::Loud(size));
        self.surface.push_transform(&Transform::from_rotate_at(degrees, x, y));
        self.fonts.draw(self.surface, text, (x, y + 0.3 * size), size, f32::MAX);
        self.surface.pop();
    }
}

/// The edge of a maze on a page.
pub(super) struct Rim {
    placement: Placement,
    spots: Vec<(f32, f32)>,
    /// How far the drawing reaches beyond those.
    reach: f32,
}

impl Rim {
    pub(super) fn of(maze: &Maze, overhang: f64, placement: Placement) -> Self {
        let sides = maze.topology().outer_sides().map(|(slot, side)| maze.topology().side(maze.point(slot), side));
        let spots =
            sides.flat_map(|side| (0..=8).map(move |eighth| placement.on_page(side.at(f64::from(eighth) / 8.0))));
        Self { placement, spots: spots.collect(), reach: overhang as f32 * placement.scale + CLEARANCE }
    }

    /// The middle of the nearest box outside a door that touches nothing.
    fn room_for(&self, door: Door, (width, height): (f32, f32), area: Area) -> Option<(f32, f32)> {
        let (x, y) = self.placement.on_page(door.middle);
        let within =
            |wanted: f32, low: f32, length: f32, size: f32| wanted.max(low + size / 2.0).min(low + length - size / 2.0);
        let farthest = self.reach + width.max(height) + 3.0 * self.placement.scale;
        let mut middles = (0..farthest as u32).map(|step| {
            let [x, y] = [(x, door.outward.0), (y, door.outward.1)].map(|(from, way)| from + way as f32 * step as f32);
            (within(x, area.left, area.width, width), within(y, area.top, area.height, height))
        });
        let is_clear = |&(x, y): &(f32, f32)| {
            let gap = |spot: &(f32, f32)| {
                ((spot.0 - x).abs() - width / 2.0).max(0.0).hypot(((spot.1 - y).abs() - height / 2.0).max(0.0))
            };
            self.spots.iter().all(|spot| gap(spot) >= self.reach)
        };
        middles.find(is_clear).filter(|_| width <= area.width && height <= area.height)
    }
}
