//! Checking an answer before it is given. No ink is ever taken away because that would give a route.

use super::ink::Ink;
use super::opinion::{self, Crossing};
use super::outline::Outline;
use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::{Bounds, distance};
use super::pixels::patches::Patches;
use super::site::Site;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::{Direction, Point};
use crate::base::setting::Setting;
use crate::base::wording::Wording;
use crate::formats::account::Account;
use crate::formats::guess::{FLOOR, Guess, WALL};
use crate::formats::reader::Reader;
use crate::map::level::Level;

/// A maze that needs more walls taken away than this to be solved has been misread.
const MOST_BARRIERS: usize = 3;
/// So has one whose way would squeeze through more places than this.
const MOST_NARROWS: usize = 6;
/// The floor's darkest shade along a route, under any shadow, is at least one part in so many of its lightest.
const DEEPEST_SHADOW: u32 = 5;

/// Refuses ends that were read from the picture and are the same place.
pub(super) fn check_length(level: &Level, site: &Site) -> Result<()> {
    let Some(start) = level.start else { return Ok(()) };
    let is_at_start = |&goal: &Point| goal == start || site.is_elaborate && 2 * distance(start, goal) < site.corridor;
    if level.goals.iter().any(is_at_start) {
        return Err(no_length(start));
    }
    Ok(())
}

pub(super) fn no_length(at: Point) -> Error {
    wants_ends(Wording::about("both ends seem to be at", at, "and the route would have no length"))
}

/// Refuses ends that were guessed, if a door is unlike one, or the way between them leaves most of the maze untouched.
pub(super) fn check_guessed_ends(route: &[Point], site: &Site, outline: &Outline, ink: &Ink) -> Result<()> {
    let inner = Bounds { low: ink.crop.low.shifted(2, 2), high: ink.crop.high.shifted(-2, -2) };
    let is_at_edge = |at: &Point| ink.is_photograph && site.has_side_margin() && !inner.holds(Bounds::of(*at));
    let refuse =
        |fault: &str| Err(wants_ends(Wording::about("the ends that were seen, one of them at", route[0], fault)));
    if let Some(at) = [route[0], route[route.len() - 1]].into_iter().find(is_at_edge) {
        Err(wants_ends(Wording::about("the maze runs off the picture at", at, "which may be no opening")))
    } else if !outline.main_floor.as_ref().is_some_and(|main| route.iter().any(|&at| main.has(at))) {
        refuse("lie apart from most of the maze")
    } else if outline.has_gaping_door {
        Err(wants_ends("one opening is so wide that it may be a piece of the outer wall that was not seen"))
    } else if site.is_elaborate && 2 * route.len() < site.bounds.length() as usize {
        refuse("are too close to be the maze's")
    } else {
        Ok(())
    }
}

pub(super) fn joins(floor: &Bitmap, (start, goals): (Point, &[Point])) -> bool {
    let parts = Patches::of_floor(floor);
    goals.iter().any(|&goal| parts.at(goal).is_some() && parts.at(goal) == parts.at(start))
}

pub(super) fn wants_ends(cause: impl Into<Wording>) -> Error {
    let error = Error::ambiguous(cause).with_fix_by_position("give the start and the goal");
    error.with_settings(&[Setting::From, Setting::To])
}

fn misread(cause: impl Into<Wording>) -> Error {
    let error = Error::ambiguous(cause).with_fix("crop the picture to the maze, or name its walls as light or dark");
    error.with_settings(&[Setting::Crop, Setting::Wall])
}

/// Puts the questions about one reading's floor, and changes it as the user has answered them.
pub(super) struct Inquiry<'a> {
    pub(super) reader: &'a Reader,
    pub(super) ink: &'a Ink,
    pub(super) site: &'a Site,
    pub(super) walls: &'a Bitmap,
    /// All that is inside the maze's outline.
    pub(super) area: &'a Bitmap,
    /// What is floor beyond question: marks, and what the user has drawn or agreed to.
    pub(super) certain: Bitmap,
    /// The subject and the place of each question so far.
    pub(super) asked: Vec<(&'static str, Point)>,
}

impl Inquiry<'_> {
    /// Whether the user has chosen the second answer. A second gap is `gap-2`, but all the outside has one answer.
    fn ask(&mut self, topic: &'static str, answers: [&'static str; 2], at: Point, question: Wording) -> bool {
        self.asked.push((topic, at));
        let number = self.asked.iter().filter(|asked| asked.0 == topic).count();
        let subject = if number == 1 || topic == "outside" { topic.into() } else { format!("{topic}-{number}") };
        self.reader.guess(Guess::new(subject, answers, question).at(Place::Map(at)).shown_in_reading())
    }

    fn around(&self, crossings: &[Crossing], radius: u32) -> Bitmap {
        let mut bitmap = Bitmap::empty(self.area.size());
        crossings.iter().flatten().for_each(|&at| bitmap.put(at, true));
        bitmap.grown(radius)
    }

    /// Asks about a route that passes ink or a crack. Returns whether that has closed it.
    pub(super) fn about_gaps(&mut self, route: &[Point], floor: &mut Bitmap) -> Result<bool> {
        let Site { corridor, narrowest, .. } = *self.site;
        let (ends, side) = ([route[0], route[route.len() - 1]], opinion::block_side(self.site));
        let band = self.around(&[route.to_vec()], corridor).and(&self.area.clone().or(floor));
        // A way through needs a whole clean block, which is part of the width that a gap must have.
        let narrow = self.walls.clone().grown((corridor / 12).min(narrowest / 6).saturating_sub(side / 2));
        let found = opinion::crossings((self.ink, self.site), [&band, &narrow, &self.certain], (ends[0], &ends[1..]))?;
        // An end may itself be close beside a wall.
        let is_at_end = |crossing: &Crossing| {
            ends.iter().any(|&end| crossing.iter().all(|&at| distance(at, end) <= corridor / 2 + side))
        };
        let gaps: Vec<Crossing> = found.into_iter().flatten().filter(|crossing| !is_at_end(crossing)).collect();
        let Some(at) = gaps.first().map(|gap| gap[gap.len() / 2]) else { return Ok(false) };
        let question = Wording::about("the route would pass", at, "where the ink is nearly a wall");
        let is_wall = self.ask("gap", [FLOOR, WALL], at, question);
        if is_wall {
            let plugs = narrow.or(&self.ink.faint()).grown(side).and(&self.around(&gaps, 4 * corridor));
            *floor = floor.clone().without(&plugs.without(&self.certain));
            ends.into_iter().for_each(|end| floor.put(end, true));
        }
        Ok(is_wall)
    }

    /// Asks about a route that runs along the outside of the maze. Returns whether that has been closed.
    pub(super) fn about_outside(&mut self, route: &[Point], floor: &mut Bitmap) -> bool {
        let corridor = self.site.corridor;
        let sees_out = |at: Point, way: Direction| {
            let end = (0..=2 * corridor)
                .map(|steps| at.advance(way, steps))
                .find(|&at| self.walls.has(at) || !self.area.has(at) || !self.site.hull.inside.has(at));
            end.is_some_and(|end| !self.walls.has(end))
        };
        let samples = route.iter().step_by(1 + corridor as usize / 8).filter(|&&at| !self.certain.has(at));
        let samples: Vec<(Point, bool)> =
            samples.map(|&at| (at, Direction::STRAIGHT.into_iter().any(|way| sees_out(at, way)))).collect();
        let extent = |part: &[(Point, bool)]| {
            part.iter().map(|sample| Bounds::of(sample.0)).reduce(Bounds::joined).map_or(0, Bounds::length)
        };
        let mut parts = samples.chunk_by(|one, other| one.1 == other.1);
        let Some(part) = parts.find(|part| part[0].1 && extent(part) > 5 * corridor) else { return false };
        let at = part[part.len() / 2].0;
        let question =
            Wording::about("the route would pass", at, "outside the maze, or where its outer wall was not seen");
        let is_wall = self.ask("outside", [FLOOR, WALL], at, question);
        if is_wall {
            let mut stretch = Bitmap::empty(floor.size());
            let near = Bounds::of(at).grown(2 * corridor, floor.size()).points();
            near.filter(|&at| Direction::STRAIGHT.into_iter().any(|way| sees_out(at, way)))
                .for_each(|at| stretch.put(at, true));
            *floor = floor.clone().without(&stretch);
        }
        is_wall
    }

    /// Refuses a route over both light and dark ground, one of which must be wall.
    pub(super) fn check_ground(&self, route: &[Point]) -> Result<()> {
        let uncertain = route.iter().filter(|&&at| !self.certain.has(at));
        let mut shades: Vec<(u32, Point)> = uncertain.filter_map(|&at| Some((self.ink.paper_at(at)?, at))).collect();
        shades.sort_unstable();
        match [shades.len() / 16, shades.len() * 15 / 16].map(|place| shades.get(place)) {
            [Some(&(dark, at)), Some(&(light, _))] if DEEPEST_SHADOW * dark < light => {
                let cause = Wording::about("the route would cross both light ground and, at", at, "dark ground");
                Err(misread(cause).at(Place::Map(at)))
            }
            _ => Ok(()),
        }
    }

    /// Opens the widest gaps of clean paper that the `seal` has closed, if a few of them join the ends. Returns whether it has.
    pub(super) fn widen_gap(
        &mut self,
        (start, goals): (Point, &[Point]),
        seal: u32,
        floor: &mut Bitmap,
        account: &mut Account,
    ) -> Result<bool> {
        let least = (self.site.corridor / 20).max(1);
        let mut seals = (least..seal).rev().step_by(1 + seal as usize / 8);
        let joined = seals.find_map(|seal| {
            let wider = self.walls.clone().grown(seal).inverted().and(self.area).or(floor);
            joins(&wider, (start, goals)).then_some(wider)
        });
        let Some(wider) = joined.filter(|_| self.asked.is_empty()) else { return Ok(false) };
        let found =
            opinion::crossings((self.ink, self.site), [&wider, &floor.clone().inverted(), floor], (start, goals))?;
        let gaps = found.unwrap_or_default();
        if !(1..=MOST_NARROWS).contains(&gaps.len()) {
            return Ok(false);
        }
        let (at, around) = (gaps[0][gaps[0].len() / 2], self.around(&gaps, self.site.corridor / 3));
        *floor = floor.clone().or(&wider.and(&around));
        self.certain = self.certain.clone().or(&around);
        account.warn(Wording::about("the only way is through a narrow gap at", at, "where the paper is clean"));
        Ok(true)
    }

    /// Asks about what keeps the ends apart. Returns whether it has been opened.
    pub(super) fn about_barrier(
        &mut self,
        ends: (Point, &[Point]),
        are_guessed: bool,
        floor: &mut Bitmap,
    ) -> Result<bool> {
        let (within, closed) = (self.area.clone().or(floor), floor.clone().inverted());
        let found = opinion::crossings((self.ink, self.site), [&within, &closed, floor], ends)?;
        let barriers = found.unwrap_or_default();
        if are_guessed && barriers.len() != 1 {
            return Err(wants_ends("there seems to be no way, but the ends were guessed"));
        } else if !(1..=MOST_BARRIERS).contains(&barriers.len()) || !self.asked.is_empty() {
            return Err(misread("so many walls part the ends that the picture seems to be misread"));
        }
        let at = barriers[0][barriers[0].len() / 2];
        let question = Wording::about("there seems to be no way, but only the line at", at, "closes it");
        let is_floor = self.ask("barrier", [WALL, FLOOR], at, question);
        if is_floor {
            let opened = self.around(&barriers, 2 * opinion::block_side(self.site));
            self.certain = self.certain.clone().or(&opened.clone().grown(self.site.corridor / 3));
            *floor = floor.clone().or(&opened);
        }
        Ok(is_floor)
    }
}
