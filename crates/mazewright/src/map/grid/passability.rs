//! Where one unit can stand and step, worked out tile by tile with no copy of the map.

use super::Grid;
use super::steps::window_where;
use crate::base::error::{Error, ErrorKind, Place, Result};
use crate::base::geometry::{Direction, Directions, Point};
use crate::base::moves::Moves;
use crate::base::setting::Setting;
use crate::base::wording::Wording;
use crate::map::profile::Profile;
use crate::map::unit::Body;
use crate::store::bits::Bits;

/// What a unit stands on. A large one has the worst passability of its tiles.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Passability {
    Wall,
    Water,
    Land,
}

impl Grid {
    /// What a tile is to a unit of size 1, and what it costs. A tile that the profile gives a cost is land.
    #[inline]
    pub(super) fn tile_for(&self, slot: usize, profile: Option<&Profile>) -> (Passability, u16) {
        let is_open = self.open.get(slot);
        match profile.and_then(|profile| profile.price(self.kinds.get(slot), is_open)) {
            Some(0) => (Passability::Wall, 1),
            Some(cost) => (Passability::Land, cost),
            None if !is_open => (Passability::Wall, self.terrain(slot)),
            None if self.is_water(slot) => (Passability::Water, self.terrain(slot)),
            None => (Passability::Land, self.terrain(slot)),
        }
    }

    /// The passability of a unit whose top-left tile is `at`.
    #[inline]
    pub(crate) fn passability(&self, at: Point, unit: &Body) -> Passability {
        if unit.size == 1 && self.layout.contains(at) {
            return self.tile_for(self.layout.slot(at), unit.profile.as_ref()).0;
        }
        self.passability_of_square(at, unit)
    }

    fn passability_of_square(&self, at: Point, unit: &Body) -> Passability {
        if !self.has_room(at, unit.size) || self.straddles_a_fence(at, unit) {
            return Passability::Wall;
        }
        if let Some(profile) = &unit.profile {
            let surface = self.surface(Moves::Four);
            let slot = |part: Point| self.layout.slot(surface.shifted(at, part.x as i32, part.y as i32));
            let parts = Point::all(unit.size, unit.size).map(|part| self.tile_for(slot(part), Some(profile)).0);
            return parts.min().unwrap_or(Passability::Wall);
        }
        if self.covers_only(self.land_bits(), at, unit.size) {
            Passability::Land
        } else if self.has_water() && self.covers_only(&self.open, at, unit.size) {
            Passability::Water
        } else {
            Passability::Wall
        }
    }

    /// The tiles under a unit, each with its place in the square.
    fn parts(&self, at: Point, size: u32) -> impl Iterator<Item = (Point, Point)> + '_ {
        let surface = self.surface(Moves::Four);
        let parts = Point::all(size.min(self.width()), size.min(self.height()));
        parts
            .map(move |part| (part, surface.shifted(at, part.x as i32, part.y as i32)))
            .filter(|part| self.layout.contains(part.1))
    }

    /// A step that is forbidden only one way, as at a ledge, can be under a unit that is crossing it.
    fn straddles_a_fence(&self, at: Point, unit: &Body) -> bool {
        if !self.has_steps() && !self.has_step_kinds() {
            return false;
        }
        let is_barred =
            |tile: Point, side| self.step_for(self.layout.slot(tile), side, unit.profile.as_ref()) == Some(0);
        let is_fence = |tile: Point, side: Direction| {
            is_barred(tile, side) && is_barred(self.surface(Moves::Four).step(tile, side), side.opposite())
        };
        self.parts(at, unit.size).any(|(part, tile)| {
            part.x + 1 < unit.size && is_fence(tile, Direction::East)
                || part.y + 1 < unit.size && is_fence(tile, Direction::South)
        })
    }

    /// The headings that have their own cost at a unit's position, and those that any of its tiles may not take.
    pub(crate) fn steps_of_unit(&self, at: Point, unit: &Body) -> [Directions; 2] {
        if !self.layout.contains(at) || !self.has_steps() && !self.has_step_kinds() {
            return [Directions::NONE; 2];
        }
        let of = |tile: Point| self.given_and_barred(self.layout.slot(tile), unit.profile.as_ref());
        let barred = self.parts(at, unit.size).fold(0, |barred, (_, tile)| barred | of(tile)[1].0);
        [Directions(of(at)[0].0 | barred), Directions(barred)]
    }

    /// Refuses a unit that cannot move on this grid by this rule.
    #[inline]
    pub(crate) fn check_unit(&self, unit: &Body, moves: Moves) -> Result<()> {
        unit.check_size()?;
        if unit.size > 1 && moves.stagger().is_some() {
            return Err(Error::invalid("a large unit is a square of tiles, and these tiles are hexagons")
                .with_fix("use a unit of size 1, or square tiles")
                .with_settings(&[Setting::UnitSize, Setting::Moves]));
        }
        self.check_moves(moves)
    }

    /// Refuses a position where a unit cannot be. `what` names it in the message.
    #[inline]
    pub(crate) fn check_can_stand(&self, what: &str, at: Point, unit: &Body) -> Result<()> {
        let slot = self.slot_on_map(what, at)?;
        if self.tile_for(slot, unit.profile.as_ref()).0 == Passability::Wall {
            return Err(if self.open.get(slot) { self.blocked_kind(what, at) } else { Error::in_wall(what, at) });
        }
        let size = unit.size;
        if size == 1 || self.passability(at, unit) != Passability::Wall {
            return Ok(());
        }
        let cause =
            Wording::by_axes(|axes| format!("a unit of size {size} does not fit at {what} {}", axes.position(at)));
        Err(Error::new(ErrorKind::Blocked, cause)
            .at(Place::Map(at))
            .with_fix(format!("a unit's position is its top-left tile, and all its {size}x{size} tiles must be open, with no fence between them"))
            .with_settings(&[Setting::UnitSize]))
    }

    /// The same for the start of a walk, which may be on ground that the unit's profile blocks, such as a door.
    #[inline]
    pub(crate) fn check_can_leave(&self, at: Point, unit: &Body) -> Result<()> {
        let checked = self.check_can_stand("the start", at, unit);
        if checked.is_err() && self.forbidden_under(at, unit).is_some() { Ok(()) } else { checked }
    }

    /// The open tiles under a unit that its profile blocks, if it would fit there but for them.
    pub(crate) fn forbidden_under(&self, at: Point, unit: &Body) -> Option<Vec<Point>> {
        let profile = unit.profile.as_ref().filter(|_| self.passability(at, unit) == Passability::Wall)?;
        let is_blocked = |tile: &Point| self.tile_for(self.layout.slot(*tile), Some(profile)).0 == Passability::Wall;
        let has_room = self.has_room(at, unit.size) && !self.straddles_a_fence(at, unit);
        let blocked: Vec<Point> =
            self.parts(at, unit.size).map(|part| part.1).take_while(|_| has_room).filter(is_blocked).collect();
        (has_room && blocked.iter().all(|&tile| self.is_open(tile))).then_some(blocked)
    }

    /// What a legal step costs a unit, before its length.
    pub(crate) fn price_of_step_for(&self, from: Point, heading: Direction, to: Point, unit: &Body) -> u16 {
        self.step_for(self.layout.slot(from), heading, unit.profile.as_ref())
            .unwrap_or_else(|| self.price_for(to, unit))
    }

    /// Whether a tile is open, or is a wall that the unit goes through.
    #[inline]
    pub(crate) fn is_enterable(&self, at: Point, unit: &Body) -> bool {
        self.is_open(at) || self.tile_for(self.layout.slot(at), unit.profile.as_ref()).0 != Passability::Wall
    }

    fn blocked_kind(&self, what: &str, at: Point) -> Error {
        let fault = format!("is on a tile of kind {}, which the profile blocks", self.kind(at));
        Error::new(ErrorKind::Blocked, Wording::about(what, at, &fault))
            .at(Place::Map(at))
            .with_fix("choose another position, or give that kind a cost")
    }

    /// What it costs a unit to enter a position where it can stand.
    #[inline]
    pub(crate) fn price_for(&self, at: Point, unit: &Body) -> u16 {
        self.tile_for(self.layout.slot(at), unit.profile.as_ref()).1
    }

    /// Whether one step or one link takes a unit from a position on the map to another.
    #[inline]
    pub(crate) fn can_move(&self, from: Point, to: Point, unit: &Body, moves: Moves) -> bool {
        if unit.is_plain() && self.is_plain_for(moves) && !self.has_water() {
            let exits = self.land_exits(self.layout.slot(from), moves);
            return from.direction_to(to).is_some_and(|direction| exits.has(direction) && from.step(direction) == to);
        }
        self.can_move_by_any_rule(from, to, unit, moves)
    }

    fn can_move_by_any_rule(&self, from: Point, to: Point, unit: &Body, moves: Moves) -> bool {
        let can_take = || self.link_for(self.layout.slot(from), self.layout.slot(to), unit.profile.as_ref()).is_some();
        if self.has_link(from, to) && can_take() {
            return self.passability(to, unit) != Passability::Wall;
        }
        let ways = self.ways(moves);
        let mut exits = if unit.is_plain() {
            ways.exits(from)
        } else {
            // To a unit that is wholly on land, water is a wall.
            let least = self.passability(from, unit).max(Passability::Water);
            let surface = self.surface(moves);
            let window = window_where(|dx, dy| self.passability(surface.shifted(from, dx, dy), unit) >= least);
            ways.allowed(from, window, |at| self.steps_of_unit(at, unit)[1])
        };
        exits.any(|side| ways.beside(from, side) == to)
    }

    /// Whether a square lies on one floor, and does not meet itself round a joined edge.
    fn has_room(&self, at: Point, size: u32) -> bool {
        let room = |place: u32, length: u32, is_joined: bool| if is_joined { length } else { length - place };
        self.layout.contains(at)
            && size <= room(at.x, self.width(), self.wrap().joins_sides())
            && size <= room(self.floor_of(at).0.y, self.floor_height(), self.wrap().joins_ends())
    }

    fn covers_only(&self, plane: &Bits, at: Point, size: u32) -> bool {
        let is_set = |first: usize, length: u32| {
            let end = first + length as usize;
            plane.find(false, first, end) == end
        };
        let before_edge = size.min(self.width() - at.x);
        (0..size as i32).all(|dy| {
            let row = self.layout.row(self.surface(Moves::Four).shifted(at, 0, dy).y);
            is_set(row + at.x as usize, before_edge) && is_set(row, size - before_edge)
        })
    }

    /// The positions at which a square unit would cover a tile.
    #[inline]
    pub(crate) fn positions_over(&self, tile: Point, size: u32) -> impl Iterator<Item = Point> + use<> {
        let surface = self.surface(Moves::Four);
        let parts = Point::all(size.min(self.width()), size.min(self.floor_height()));
        let corners = parts.map(move |part| surface.shifted(tile, -(part.x as i32), -(part.y as i32)));
        corners.filter(move |&corner| surface.layout.contains(corner))
    }
}
