//! One picture's way through the stages.

use super::doubt;
use super::given::{Ground, partners};
use super::glyphs::Glyphs;
use super::ink::{Ink, Leaning};
use super::marks::{self, Shown};
use super::outline::Outline;
use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::{Bounds, distance};
use super::seen::Seen;
use super::site::Site;
use super::tubes::Tubes;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;
use crate::base::names::list;
use crate::base::setting::Setting;
use crate::base::wording::Wording;
use crate::formats::account::Account;
use crate::formats::ends::Marks;
use crate::formats::guess::{Guess, WALL};
use crate::formats::reader::Reader;
use crate::formats::reading::{InputFormat, Reading};
use crate::map::grid::Grid;
use crate::map::level::Level;

const MOST_CANDIDATES_NAMED: usize = 8;

pub(super) struct Scan<'a> {
    reader: &'a Reader,
    leaning: Leaning,
    ink: Ink,
    lines: Bitmap,
    /// The lines without their specks.
    walls: Bitmap,
    site: Site,
    /// Tubes are followed only in a drawing. In a photograph they are a reason for doubt.
    tubes: Option<Tubes>,
    looks_like_tubes: bool,
    /// Ink that is no wall: arrows, and grey marks.
    erased: Bitmap,
    /// How much the walls are thickened, to close the cracks that a camera leaves in them.
    seal: u32,
    outline: Outline,
    shown: Shown,
}

impl<'a> Scan<'a> {
    pub(super) fn of(mut ink: Ink, leaning: Leaning, reader: &'a Reader, account: &mut Account) -> Self {
        if leaning != Leaning::ToWall && ink.drop_ruling() {
            account.skip("the faint lines that rule the picture into squares");
        }
        let mut lines = ink.lines(leaning);
        let given: Vec<Point> = reader.start.iter().chain(&reader.goals).copied().collect();
        let mut site = Site::find(&lines, &ink, &given);
        if let Some(at) = site.second {
            account.skip("the picture's other maze");
            let question =
                Wording::by_axes(|axes| format!("the picture shows a second maze, around {}", axes.position(at)));
            if given.is_empty() && reader.guess(Guess::new("maze", ["first", "second"], question).at(Place::Map(at))) {
                site = Site::find(&lines, &ink, &[at]);
            }
        }
        let bars = coloured_bars(&ink, &lines, &site);
        if let Some(bar) = bars.first() {
            let question = Wording::about("the coloured line at", bar.middle(), "may be a mark or a wall");
            if reader.guess(Guess::new("coloured-line", ["mark", WALL], question).at(Place::Map(bar.middle()))) {
                bars.iter().for_each(|&bar| ink.take_for_wall(bar));
                lines = ink.lines(leaning);
                site = Site::find(&lines, &ink, &[site.bounds.middle()]);
            }
        }
        let tubes = Tubes::find(&lines, &site);
        let looks_like_tubes = tubes.is_some();
        let tubes = tubes.filter(|tubes| tubes.holds_together && !ink.is_photograph);
        if let Some(tubes) = &tubes {
            site.corridor = tubes.width;
        }
        let seal = seal_for(&ink, &site, leaning);
        let mut glyphs = Glyphs::find(&ink, &site);
        let mut erased = glyphs.to_erase(&ink, &site);
        ink.ignore_specks(site.corridor / 2);
        let walls = if ink.is_photograph { ink.lines(leaning) } else { lines.clone() };
        let outline_without = |erased: &Bitmap| {
            let open = walls.clone().without(erased).grown(seal).inverted();
            Outline::find(&site, &tubes.as_ref().and_then(|tubes| tubes.corridors(&open, &site)).unwrap_or(open), seal)
        };
        let mut outline = outline_without(&erased);
        // With no outer wall there is no telling a piece of wall from an arrow or a mark.
        if outline.doors.is_none() && erased.count() > 0 {
            glyphs.all.clear();
            erased = Bitmap::empty(lines.size());
            outline = outline_without(&erased);
        }
        let shown = Shown::find(&ink.colours, &glyphs.all, &site, &outline);
        Self { reader, leaning, ink, lines, walls, site, tubes, looks_like_tubes, erased, seal, outline, shown }
    }

    /// Whether the floor stops at the outline.
    fn is_cut(&self) -> bool {
        self.ink.is_photograph || self.outline.doors.is_some() && !self.shown.uses_margin
    }

    /// The floor, if faint ink leans another way.
    fn floor_leaning(&self, leaning: Leaning) -> Bitmap {
        let seal = seal_for(&self.ink, &self.site, leaning);
        let open = self.ink.lines(leaning).without(&self.erased).grown(seal).inverted();
        if self.is_cut() { open.and(&self.outline.area) } else { open }
    }

    fn tunnels(&self) -> &[[Point; 2]] {
        self.tubes.as_ref().map_or(&[], |tubes| &tubes.tunnels)
    }

    fn with_tunnels(&self, mut floor: Grid, account: &mut Account) -> Result<Grid> {
        for &[one, other] in self.tunnels() {
            if floor.is_open(one) && floor.is_open(other) {
                floor.put_link(one, other, distance(one, other))?;
                floor.put_link(other, one, distance(one, other))?;
                account.warn("corridors pass over and under each other, and the way under a bridge counts as one step");
            }
        }
        Ok(floor)
    }

    pub(super) fn into_reading(mut self, mut account: Account) -> Result<Reading> {
        let mut floor = if self.is_cut() { self.outline.floor.clone() } else { self.floor_leaning(self.leaning) };
        for mark in self.shown.starts.iter_mut().chain(&mut self.shown.goals) {
            // A mark is floor, even where it is so small that it was trimmed away with a wall's edge.
            *mark = floor.nearest(*mark, 2 * self.seal).unwrap_or(*mark);
            floor.put(*mark, true);
        }
        account.skip("the picture's own pixels");
        if self.shown.has_overlay {
            account.warn("a coloured line or patch was taken for floor");
        }
        let [walls, paper] = if self.ink.has_light_walls { ["light", "dark"] } else { ["dark", "light"] };
        let bound = if self.is_cut() { " inside the outer wall" } else { "" };
        let level = Level::from(self.with_tunnels(floor.to_grid()?, &mut account)?);
        let mut reading =
            Reading::new(level, InputFormat::Picture, format!("{walls} pixels"), format!("{paper} pixels{bound}"));
        reading.account = account;
        reading = self.with_shown_ends(reading);
        let verdict = self.fit_given_ends(&mut reading, &floor).and_then(|()| self.check(&reading.level));
        let level = &mut reading.level;
        let ends = (level.start, level.goals.clone());
        if let Err(doubt) = verdict {
            level.start = None;
            level.goals.clear();
            level.doubt_about_ends = Some(doubt);
        }
        level.doubt_about_ends = level.doubt_about_ends.take().map(Error::shown_in_reading);
        let is_cut = self.is_cut();
        let walls = self.walls.without(&self.erased);
        let area = if is_cut { self.outline.area } else { Bitmap::empty(floor.size()).inverted() };
        let mut seen = Seen::new(self.lines, walls, area, &self.site, self.shown.candidates, ends);
        if self.tubes.is_some() {
            seen.frame = None;
        }
        reading.seen = Some(Box::new(seen));
        Ok(reading)
    }

    fn with_shown_ends(&mut self, mut reading: Reading) -> Reading {
        let shown = &self.shown;
        let candidates = shown.candidates.clone();
        let lack = Wording::by_axes(|axes| {
            let numbered = (1..).zip(&candidates).map(|(number, &at)| format!("{number} at {}", axes.position(at)));
            match candidates.len() {
                0 => "the picture does not show a start and a goal: it has neither two marks nor two openings".into(),
                _ => format!(
                    "the picture does not show both a start and a goal; the candidates are {}",
                    list(numbered.take(MOST_CANDIDATES_NAMED))
                ),
            }
        });
        let fix = "mark the start green or blue and the goal red, or give their pixels";
        reading.level.doubt_about_ends = Some(Error::invalid(lack).with_fix_by_position(fix));
        let starts = shown.starts.iter().map(|&at| (at, Place::Map(at))).collect();
        let marks = Marks { starts, goals: shown.goals.clone(), ..Marks::default() };
        // Only a map of tiles runs from corner to corner.
        let has_corners = self.site.is_blocky() && !self.ink.is_photograph;
        let doors = shown.free_doors.clone().or_else(|| (!has_corners).then(Vec::new));
        let mut reading = reading.with_ends(marks, doors);
        if shown.uses_glyphs {
            reading.account.warn("a mark or a letter with no colour was taken for an end");
        }
        self.join_centre(&mut reading);
        reading
    }

    /// A maze with one door and nothing else leads to its centre.
    fn join_centre(&mut self, reading: &mut Reading) {
        let (&[only], Some([_])) = (&self.shown.candidates[..], self.outline.doors.as_deref()) else { return };
        let level = &mut reading.level;
        let is_whole =
            level.start.is_some() && !level.goals.is_empty() && doubt::check_length(level, &self.site).is_ok();
        let is_at_door = |&at: &Point| distance(at, only) <= 3 * self.site.corridor;
        let is_wanted = self.reader.goals.is_empty() && self.reader.start.iter().all(is_at_door);
        let is_near_door = level.start.iter().chain(&level.goals).all(is_at_door);
        if !is_wanted || is_whole && !is_near_door {
            return;
        }
        if let Some(centre) = marks::centre(&self.site, &self.outline, self.seal) {
            level.start = Some(only);
            level.goals = vec![centre];
            reading.ends = "the gap in the border, and the centre";
            reading.account.warn("the maze has one opening, so its centre was taken for the goal");
            self.shown.candidates.push(centre);
        }
    }

    fn fit_given_ends(&self, reading: &mut Reading, floor: &Bitmap) -> Result<()> {
        let Reader { start, goals, .. } = self.reader;
        if start.is_none() && goals.is_empty() {
            return Ok(());
        }
        let Reading { level, account, ends, .. } = reading;
        let ground = Ground::new(&self.site, &self.outline, &self.lines, floor, self.seal);
        let start = start.map(|at| ground.settle("the start", at, account)).transpose()?;
        let goals: Vec<Point> =
            goals.iter().map(|&at| ground.settle("the goal", at, account)).collect::<Result<_>>()?;
        let shown_start: Vec<Point> = level.start.into_iter().collect();
        let reach = 2 * self.site.corridor;
        let candidates = &self.shown.candidates;
        match (start, goals.first()) {
            (Some(start), None) => level.goals = partners(start, &level.goals, &shown_start, candidates, reach),
            (None, Some(&goal)) => level.start = partners(goal, &shown_start, &level.goals, candidates, reach).pop(),
            _ => {}
        }
        level.start = start.or(level.start);
        *ends = "the positions that were given";
        if !goals.is_empty() {
            level.goals = goals;
        }
        Ok(())
    }

    fn check(&self, level: &Level) -> Result<()> {
        let Ok(query) = level.query() else { return Ok(()) };
        if self.reader.start != level.start || self.reader.goals != level.goals {
            doubt::check_length(level, &self.site)?;
        }
        let is_settled = self.ink.is_exact
            || !self.tunnels().is_empty()
            || self.leaning != Leaning::Neither
            || self.site.corridor < 3;
        let may_stray = !self.is_cut() && self.site.is_elaborate && self.site.has_margin && !self.site.is_blocky();
        if self.looks_like_tubes && query.solve(level).is_ok_and(|answer| answer.route().is_none()) {
            return Err(Error::ambiguous(
                "there seems to be no way, but the maze is drawn as tubes, and a tunnel or an end may be missed",
            )
            .with_fix_by_position("use the drawing itself at a larger size, or give the start and the goal")
            .with_settings(&[Setting::From, Setting::To]));
        }
        if is_settled && !may_stray {
            return Ok(());
        }
        // An end that is off the picture is refused when the level is solved.
        let Ok(answer) = query.solve(level) else { return Ok(()) };
        let Some(route) = answer.route().map(|route| route.points()) else {
            return if is_settled { Ok(()) } else { doubt::check_no_way(level, &self.floor_leaning(Leaning::ToFloor)) };
        };
        if may_stray {
            self.check_inside(route)?;
        }
        if is_settled { Ok(()) } else { doubt::check_route(route, self.floor_leaning(Leaning::ToWall), &self.site) }
    }

    /// Refuses a route that leaves a maze with no outer wall to be seen, and comes back or goes round it.
    fn check_inside(&self, route: &[Point]) -> Result<()> {
        let inside = &self.site.hull.inside;
        let mut outside =
            route.chunk_by(|&one, &other| inside.has(one) == inside.has(other)).filter(|part| !inside.has(part[0]));
        let extent =
            |part: &[Point]| part.iter().map(|&at| Bounds::of(at)).reduce(Bounds::joined).map_or(0, Bounds::length);
        match outside.find(|part| extent(part) > 4 * self.site.corridor) {
            Some(part) => {
                let at = part[part.len() / 2];
                Err(Error::ambiguous(Wording::about(
                    "the route would pass",
                    at,
                    "outside the maze, whose outer wall was not seen",
                ))
                .at(Place::Map(at))
                .with_fix("crop the picture to the maze, or name the walls as faint")
                .with_settings(&[Setting::Wall]))
            }
            None => Ok(()),
        }
    }
}

/// The straight coloured lines inside the maze that are as thin as its walls, and join one wall to another.
fn coloured_bars(ink: &Ink, lines: &Bitmap, site: &Site) -> Vec<Bounds> {
    let is_bar = |bounds: &Bounds| {
        let thickness = bounds.width().min(bounds.height());
        let meets_wall = |end: Point| lines.nearest(end, thickness + 1).is_some();
        thickness <= 2 * site.thickness
            && bounds.length() >= (3 * thickness).max(site.corridor / 2)
            && site.bounds.holds(Bounds::of(bounds.middle()).grown(site.corridor / 2, lines.size()))
            && meets_wall(bounds.low)
            && meets_wall(bounds.high)
            && !meets_wall(bounds.middle())
    };
    ink.colours.blobs.iter().map(|blob| blob.bounds).filter(is_bar).collect()
}

fn seal_for(ink: &Ink, site: &Site, leaning: Leaning) -> u32 {
    let widest = (site.narrowest / 5).min(site.thickness + 2);
    match leaning {
        _ if !ink.is_photograph => 0,
        Leaning::ToWall => widest.min(site.corridor / 6),
        Leaning::Neither => widest.min(site.corridor / 7),
        Leaning::ToFloor => 0,
    }
}
