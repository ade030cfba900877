//! From a scanned picture to its level: the floor, the ends, and the questions that the answer raises.

use super::doubt::{self, Inquiry};
use super::given::{End, Ground, partners};
use super::ink::Leaning;
use super::marks;
use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::distance;
use super::scan::{Scan, open_ground};
use super::seen::Seen;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;
use crate::base::names::list;
use crate::base::wording::Wording;
use crate::formats::account::Account;
use crate::formats::ends::Marks;
use crate::formats::reader::Reader;
use crate::formats::reading::{InputFormat, Reading};
use crate::map::level::Level;

const MOST_CANDIDATES_NAMED: usize = 8;
/// Each answer that changes the floor can lead to another question.
const MOST_ROUNDS: usize = 8;

impl Scan<'_> {
    /// Whether the floor stops at the outline.
    fn is_cut(&self) -> bool {
        self.ink.is_photograph || self.outline.doors.is_some() && !self.shown.uses_margin
    }

    fn tunnels(&self) -> &[[Point; 2]] {
        self.tubes.as_ref().map_or(&[], |tubes| &tubes.tunnels)
    }

    /// Gives a reading's level this floor, with its tunnels.
    fn lay_floor(&self, reading: &mut Reading, floor: &Bitmap) -> Result<()> {
        let mut grid = floor.to_grid()?;
        for &[one, other] in self.tunnels().iter().filter(|mouths| mouths.iter().all(|&mouth| floor.has(mouth))) {
            grid.put_link(one, other, distance(one, other))?;
            grid.put_link(other, one, distance(one, other))?;
            let note = "corridors pass over and under each other, and the way under a bridge counts as one step";
            reading.account.warn(note);
        }
        let old = std::mem::replace(&mut reading.level, Level::from(grid));
        (reading.level.start, reading.level.goals) = (old.start, old.goals);
        reading.level.doubt_about_ends = old.doubt_about_ends;
        Ok(())
    }

    pub(super) fn into_reading(mut self, mut account: Account) -> Result<Reading> {
        let walls = self.walls.clone().without(&self.erased);
        let mut floor =
            if self.is_cut() { self.outline.floor.clone() } else { open_ground(&walls, self.seal, &self.ink) };
        for mark in self.shown.starts.iter_mut().chain(&mut self.shown.goals) {
            // A mark is floor, even where it is so small that it was trimmed away with a wall's edge.
            *mark = floor.nearest(*mark, 2 * self.seal).unwrap_or(*mark);
            floor.put(*mark, true);
        }
        account.skip("the picture's own pixels");
        if self.shown.has_overlay {
            account.warn("a coloured line or patch was taken for floor");
        }
        let [dark, paper] = if self.ink.has_light_walls { ["light", "dark"] } else { ["dark", "light"] };
        let bound = if self.is_cut() { " inside the outer wall" } else { "" };
        let level = Level::from(floor.to_grid()?);
        let mut reading =
            Reading::new(level, InputFormat::Picture, format!("{dark} pixels"), format!("{paper} pixels{bound}"));
        reading.account = account;
        reading = self.with_shown_ends(reading);
        let area = if self.is_cut() { self.outline.area.clone() } else { Bitmap::of_box(floor.size(), self.ink.crop) };
        let marks = self.ink.colours.pixels.clone().grown(self.site.thickness);
        let certain = marks.or(&self.ink.drawn_floor).or(&self.erased);
        let (reader, ink, site) = (self.reader, &self.ink, &self.site);
        let mut inquiry = Inquiry { reader, ink, site, walls: &walls, area: &area, certain, asked: Vec::new() };
        let mut entries = Vec::new();
        let verdict = self.fit_given_ends(&mut reading, &floor).and_then(|ends| {
            for end in ends.iter().filter(|end| end.at != end.entry) {
                let approach = Bitmap::of_stroke(floor.size(), &[end.at, end.entry], 1);
                floor.put_runs(approach.runs(), true);
                inquiry.certain.put_runs(approach.grown(site.corridor / 2).runs(), true);
            }
            entries = ends;
            self.check(&mut reading, &mut floor, &mut inquiry)
        });
        let places = inquiry.asked.iter().map(|asked| asked.1).collect();
        // The seal is there to close cracks. Anywhere else it would lengthen each turn of a route.
        floor.spread(&area.clone().without(&walls), self.seal);
        self.lay_floor(&mut reading, &floor)?;
        let level = &mut reading.level;
        let ends = (level.start, level.goals.clone());
        if let Err(doubt) = verdict {
            level.start = None;
            level.goals.clear();
            level.doubt_about_ends = Some(doubt);
        }
        level.doubt_about_ends = level.doubt_about_ends.take().map(Error::shown_in_reading);
        let mut seen = Seen::new(self.lines, walls, area, &self.site, self.shown.candidates, ends);
        (seen.doubts, seen.entries) = (places, entries);
        if self.ink.is_photograph {
            seen.pale = self.ink.at_least(self.site.strength / 4).grown(self.site.thickness).inverted();
        }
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
        if !is_wanted || !self.ink.is_exact && !self.site.is_elaborate || is_whole && !is_near_door {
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

    /// Returns those that were given.
    fn fit_given_ends(&self, reading: &mut Reading, floor: &Bitmap) -> Result<Vec<End>> {
        let Reader { start, goals, .. } = self.reader;
        if start.is_none() && goals.is_empty() {
            return Ok(Vec::new());
        }
        let Reading { level, account, ends, .. } = reading;
        let ground = Ground::new(&self.site, &self.outline, &self.lines, floor, self.seal);
        let first = start.map(|at| ground.settle("the start", at, account)).transpose()?;
        let last: Vec<End> = goals.iter().map(|&at| ground.settle("the goal", at, account)).collect::<Result<_>>()?;
        let is_at_start = |end: &&End| first.is_some_and(|first| first.entry == end.entry && first.at != end.at);
        if let Some(end) = last.iter().find(is_at_start) {
            return Err(doubt::no_length(end.entry));
        }
        let shown_start: Vec<Point> = level.start.into_iter().collect();
        let reach = 2 * self.site.corridor;
        let candidates = &self.shown.candidates;
        match (first.map(|end| end.entry), last.first().map(|end| end.entry)) {
            (Some(start), None) => level.goals = partners(start, &level.goals, &shown_start, candidates, reach),
            (None, Some(goal)) => level.start = partners(goal, &shown_start, &level.goals, candidates, reach).pop(),
            _ => {}
        }
        level.start = first.map(|end| end.at).or(level.start);
        *ends = "the positions that were given";
        if !last.is_empty() {
            level.goals = last.iter().map(|end| end.at).collect();
        }
        Ok(first.into_iter().chain(last).collect())
    }

    /// Asks about whatever the answer turns on, and changes the floor as the user has answered.
    fn check(&self, reading: &mut Reading, floor: &mut Bitmap, inquiry: &mut Inquiry<'_>) -> Result<()> {
        let (site, level, area) = (&self.site, &reading.level, inquiry.area);
        if level.query().is_err() {
            return Ok(());
        }
        if self.reader.start != level.start || self.reader.goals != level.goals {
            doubt::check_length(level, site)?;
        }
        let are_guessed = self.reader.start.is_none() || self.reader.goals.is_empty();
        let are_plain = self.shown.candidates.len() <= 2 && !self.shown.uses_glyphs || site.is_blocky();
        let is_settled = self.ink.is_exact || !self.tunnels().is_empty() || self.leaning != Leaning::Neither;
        let may_stray = site.is_elaborate && site.has_margin && !site.is_blocky() && self.tunnels().is_empty();
        // Even a drawing can have a pale line that is no wall, such as a watermark.
        let is_plain_drawing = self.ink.is_exact && self.leaning == Leaning::Neither && self.tunnels().is_empty();
        let firm = is_plain_drawing.then(|| self.ink.lines(Leaning::ToFloor));
        let firm = firm.filter(|firm| firm.count() < self.lines.count());
        if is_settled && !may_stray && firm.is_none() && !self.looks_like_tubes() && (are_plain || !are_guessed) {
            return Ok(());
        }
        let mut had_route = false;
        for _ in 0..MOST_ROUNDS {
            self.lay_floor(reading, floor)?;
            let level = &reading.level;
            // An end that is off the picture is refused when the level is solved.
            let (Ok(ends), Ok(answer)) = (level.ends(), level.query().and_then(|query| query.solve(level))) else {
                break;
            };
            let is_barred_by_pale_lines =
                || firm.clone().is_some_and(|firm| doubt::joins(&firm.inverted().and(area), ends));
            let has_changed = match answer.route().map(|route| route.points()) {
                Some(route) => {
                    had_route = true;
                    inquiry.check_ground(route)?;
                    if are_guessed && !is_settled && !self.shown.are_coloured() {
                        doubt::check_guessed_ends(route, site, &self.outline, &self.ink)?;
                    }
                    may_stray && inquiry.about_outside(route, floor)
                        || !is_settled && site.corridor > 2 && inquiry.about_gaps(route, floor)?
                }
                None if self.looks_like_tubes() => {
                    let cause = "there seems to be no way, but the maze is drawn as tubes, and a tunnel or an end may be missed";
                    return Err(doubt::wants_ends(cause).with_fix_by_position(
                        "use the drawing itself at a larger size, or give the start and the goal",
                    ));
                }
                None if is_settled && are_guessed && !are_plain => {
                    return Err(doubt::wants_ends("there seems to be no way, but the ends were guessed"));
                }
                // A wall that the user has just agreed to needs no second question.
                None if had_route => false,
                None if is_settled && !is_barred_by_pale_lines() => false,
                None => {
                    inquiry.widen_gap(ends, self.seal, floor, &mut reading.account)?
                        || inquiry.about_barrier(ends, are_guessed, floor)?
                }
            };
            if !has_changed {
                break;
            }
        }
        Ok(())
    }
}
