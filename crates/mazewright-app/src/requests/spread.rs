//! What a game works out for every tile: fields and ranges.

use mazewright::{Distances, Field, Index, Level, Point, RangeQuery, Reach, Searcher, Unit};

use crate::error::{Cause, Result};
use crate::options::options;
use crate::values::UnitOptions;

options! {
    /// The rules of a field.
    pub struct FieldOptions {
        ..unit: UnitOptions,
        /// Close this position for this question.
        avoid: Vec<Point> = Vec::new(),
        /// Leave out the tiles that cost more than this.
        limit: u64 = u64::MAX,
        /// What each source starts with, so that one with less has a head start.
        source_costs: Vec<u32> = Vec::new(),
    }
}

options! {
    /// The rules of a flow field.
    pub struct FlowOptions {
        ..field: FieldOptions,
        /// Lead away from the sources.
        flee: bool = false,
    }
}

options! {
    /// The rules of a range of movement.
    pub struct RangeOptions {
        ..unit: UnitOptions,
        /// Close this position for this question.
        avoid: Vec<Point> = Vec::new(),
        /// End a move on this position, as a zone of control does.
        stop_at: Vec<Point> = Vec::new(),
    }
}

/// A field that is kept from one question to the next, since new memory can take longer to get than to fill.
#[derive(Debug, Default)]
pub struct KeptField(Option<(Unit, u64, Field)>);

impl FieldOptions {
    /// What it costs to walk from each tile to its nearest source.
    ///
    /// # Errors
    /// If a source is off the map, or the rules do not suit the map or each other.
    pub fn distances<'a>(
        &self,
        map: &'a Index<Level>,
        sources: &[Point],
        kept: &'a mut KeptField,
    ) -> Result<Distances<'a>> {
        let field = self.field(map.level(), kept);
        match self.source_costs.len() {
            0 => Ok(field.toward(map, sources)?),
            costs if costs == sources.len() => {
                let weighted: Vec<(Point, u32)> =
                    sources.iter().copied().zip(self.source_costs.iter().copied()).collect();
                Ok(field.toward_weighted(map, &weighted)?)
            }
            costs => Err(Cause::SourceCosts { costs, sources: sources.len() }.into()),
        }
    }

    fn field<'a>(&self, level: &Level, kept: &'a mut KeptField) -> &'a mut Field {
        let unit = self.unit.on(level);
        let same = kept.0.take().filter(|(known, limit, _)| (known, *limit) == (&unit, self.limit));
        let field = same.map_or_else(|| Field::new(unit.moves()).unit(&unit).range(self.limit), |(.., field)| field);
        let (.., field) = kept.0.insert((unit, self.limit, field));
        field.set_avoided(&self.avoid);
        field
    }
}

impl FlowOptions {
    /// Calls `visit` with each tile in reading order, and with its next step toward the sources or away from them.
    ///
    /// # Errors
    /// As [`FieldOptions::distances`], or if pursuers start with a cost.
    pub fn for_each_step(
        &self,
        map: &Index<Level>,
        sources: &[Point],
        kept: &mut KeptField,
        mut visit: impl FnMut(Point, Option<Point>),
    ) -> Result<()> {
        let level = map.level();
        let tiles = (0..level.height()).flat_map(|y| (0..level.width()).map(move |x| Point::new(x, y)));
        if !self.flee {
            let distances = self.field.distances(map, sources, kept)?;
            tiles.for_each(|at| visit(at, distances.next(at)));
        } else if self.field.source_costs.is_empty() {
            let escape = self.field.field(level, kept).away_from(map, sources)?;
            tiles.for_each(|at| visit(at, escape.next(at)));
        } else {
            return Err(Cause::PursuersWithCosts.into());
        }
        Ok(())
    }
}

impl RangeOptions {
    /// Everywhere that a unit can go from `start` for at most `limit`.
    ///
    /// # Errors
    /// If the unit cannot be at its start, or the rules do not suit the map or each other.
    pub fn reach<'a>(
        &self,
        map: &'a Index<Level>,
        start: Point,
        limit: u64,
        searcher: &'a mut Searcher,
    ) -> Result<Reach<'a>> {
        let unit = self.unit.on(map.level());
        Ok(searcher.reach(map, RangeQuery::new(start, limit).unit(&unit).avoid(&self.avoid).stop_at(&self.stop_at))?)
    }
}
