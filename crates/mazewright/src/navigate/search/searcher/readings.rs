//! A route on a level that has several readings. It stands only if it is as good in all of them.

use super::Searcher;
use crate::base::error::Result;
use crate::base::event::Observer;
use crate::base::geometry::Point;
use crate::map::graph::Graph;
use crate::map::level::Level;
use crate::navigate::search::answer::Answer;
use crate::navigate::search::query::Query;
use crate::navigate::search::route::cost_if_legal;

/// A query's answer in one reading.
struct Solved<'a> {
    level: &'a Level,
    query: Query<'a>,
    searcher: Searcher,
    answer: Answer,
}

impl<'a> Solved<'a> {
    fn new(level: &'a Level, query: Query<'a>) -> Result<Self> {
        let mut searcher = Searcher::new();
        let answer = searcher.search(level.map_ref(), &query.budget(u64::MAX), Observer::SILENT)?.clone();
        Ok(Self { level, query, searcher, answer })
    }

    fn is_aligned_with(&self, other: &Self) -> bool {
        (self.level.width(), self.level.height()) == (other.level.width(), other.level.height())
    }

    /// Whether another reading's answer is as good an answer in this one.
    fn accepts(&self, other: &Self) -> bool {
        let (Some(own), Some(route)) = (self.answer.route(), other.answer.route()) else {
            return self.answer.status() == other.answer.status();
        };
        // A margin that only one of them counts moves the whole route.
        let (from, to) = (route.points[0], if self.is_aligned_with(other) { route.points[0] } else { own.points[0] });
        let moved = |at: &Point| at.shifted(to.x.wrapping_sub(from.x) as i32, to.y.wrapping_sub(from.y) as i32);
        let end = moved(&route.points[route.steps()]);
        let graph = Graph::new(self.searcher.asked.searched(self.level.map_ref()), own.moves);
        self.answer.status() == other.answer.status()
            && own.cost == route.cost
            && own.points[0] == to
            && (own.points[own.steps()] == end || self.query.is_goal(end))
            && cost_if_legal(&graph, route.points.iter().map(moved)).is_some()
    }
}

/// The answer that holds in every reading, where that is not the one that the likeliest reading gives by itself.
///
/// # Errors
/// The doubt that changes the answer.
pub(super) fn common_answer<'a>(level: &'a Level, query: Query<'a>) -> Result<Option<Answer>> {
    let mut others = Vec::new();
    for rival in &level.rivals {
        let solved = rival.ask(|other| Solved::new(other, query.for_reading(level, other)?).ok())?;
        others.extend(solved.map(|solved| (solved, &rival.doubt)));
    }
    let likeliest =
        Solved::new(level, query).map_err(|error| others.first().map_or(error, |(_, doubt)| (*doubt).clone()))?;
    let objection = |solved: &Solved<'a>| others.iter().find(|(other, _)| !other.accepts(solved));
    let Some(&(_, doubt)) = objection(&likeliest) else { return Ok(None) };
    // An equally cheap route may keep clear of all that is in doubt.
    let holds = |solved: &&Solved<'a>| {
        solved.is_aligned_with(&likeliest) && likeliest.accepts(solved) && objection(solved).is_none()
    };
    let common = others.iter().map(|(solved, _)| solved).find(holds);
    common.map(|solved| Some(solved.answer.clone())).ok_or_else(|| doubt.clone())
}
