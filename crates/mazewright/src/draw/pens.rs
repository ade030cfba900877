//! The widths and the colours that a style comes to for one scene.

use super::palette::{self, BLACK, Colour, PAPER};
use super::scene::Scene;
use super::style::Ink;
use crate::map::maze::topology::Shape;

/// Sizes, in cells.
pub(super) const WALL_WIDTH: f64 = 0.125;
const TUBE_WALL_WIDTH: f64 = 0.08;
const ROUTE_WIDTH: f64 = 0.3;
/// Presses hold a grey of 10% and more.
const PALE_GREY: Colour = [0xE0; 3];
const SKY: Colour = [0x7F, 0xB2, 0xF0];
const LIGHT_GREY: Colour = [0xCC; 3];
const MIDDLE_GREY: Colour = [0x88; 3];

pub(super) struct Pens {
    /// The width of a wall, of a route, and the least of any line.
    pub(super) line: f64,
    pub(super) route: f64,
    pub(super) least: f64,
    /// The width of a tube with its walls, if corridors are drawn so.
    pub(super) tube: Option<f64>,
    /// Whether corners are cut with a curve, and whether lines have round ends.
    pub(super) is_rounded: bool,
    pub(super) is_round: bool,
    pub(super) wall: Colour,
    pub(super) floor: Colour,
    pub(super) answer: Colour,
    pub(super) start: Colour,
    pub(super) goal: Colour,
    /// For what lies behind a maze.
    pub(super) tint: Colour,
    /// For the floor of a word's letters.
    pub(super) letter: Colour,
    ink: Ink,
}

impl Pens {
    pub(super) fn of(scene: &Scene<'_>, least: f64) -> Self {
        let style = scene.style;
        let maze = scene.level.maze();
        let shape = maze.map_or(Shape::Square, |maze| maze.shape());
        let has_tubes = scene.has_tubes();
        let tube = has_tubes.then_some(if shape == Shape::Triangle { 0.66 } else { 0.76 });
        let usual = if has_tubes { TUBE_WALL_WIDTH } else { WALL_WIDTH };
        let wanted = style.line.map_or(usual, |line| f64::from(line) / 1000.0);
        // A tube has two walls to a cell, and must keep its hollow.
        let line = if has_tubes { (wanted * TUBE_WALL_WIDTH / usual).min(0.14) } else { wanted }.max(least);
        let is_rounded = style.is_rounded || style.has_tubes;
        let mut pens = Self {
            line,
            route: ROUTE_WIDTH.max((1.8 * least).min(0.45)).min(tube.map_or(1.0, |tube| tube - 2.0 * line)).max(least),
            least,
            tube,
            is_rounded,
            is_round: is_rounded || shape != Shape::Square,
            wall: style.wall,
            floor: style.floor,
            answer: style.answer,
            start: style.start,
            goal: style.goal,
            tint: palette::mix(PAPER, style.wall, 0.13),
            letter: palette::mix(style.floor, SKY, 0.4),
            ink: style.ink,
        };
        // In a small answer, dark walls would hide the route, above all on a grey print.
        if !scene.route.is_empty() && 2.0 * least > usual {
            pens.wall = palette::mix(style.wall, PAPER, 0.55);
            pens.answer = palette::mix(style.answer, BLACK, 0.4);
        }
        if style.ink == Ink::Black {
            pens.wall = if scene.route.is_empty() { BLACK } else { MIDDLE_GREY };
            pens.floor = PAPER;
            pens.answer = BLACK;
            pens.start = BLACK;
            pens.goal = BLACK;
            pens.tint = PALE_GREY;
            pens.letter = LIGHT_GREY;
        }
        pens
    }

    /// One of the palette's colours, as this ink prints it.
    pub(super) fn tone(&self, colour: Colour) -> Colour {
        match self.ink {
            _ if colour == palette::WALL => self.wall,
            Ink::Black => [palette::luma(colour); 3],
            Ink::Colour => colour,
        }
    }
}
