//! What a property says that a tile costs to enter.

use super::frame::Frame;
use super::outline::Outline;
use super::traits::Traits;
use super::words::Words;
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::setting::Setting;
use crate::formats::guess::Guess;
use crate::formats::reader::Reader;
use crate::map::grid::Grid;

/// The words that may stand beside "cost" in the name of a cost of movement. Grid Engine's names begin with "ge".
const MOVEMENT: &str = "move movement walk walking travel traversal path pathfinding nav terrain tile step enter ge";
const FACTORS: &str = "factor multiplier modifier";

#[derive(Clone, Copy)]
pub(in crate::formats) enum Toll {
    Cost(u16),
    Wall,
}

impl Toll {
    /// What the properties of something make its tiles cost. The cost of an item is as likely to be its price.
    pub(in crate::formats) fn of(traits: &Traits, is_item: bool, reader: &Reader) -> Result<Option<Self>> {
        let mut toll = None;
        for (name, value) in traits.properties() {
            let Some((cost, is_sure)) = stated(name, value, is_item) else { continue };
            let question = format!("the property {name:?} may or may not be what a tile costs to enter");
            // One that was in doubt and is counted comes before a sure one, or counting it would change nothing.
            if is_sure && toll.is_none() || !is_sure && reader.guess(Guess::new(name, ["ignored", "cost"], question)) {
                toll = Some(Self::held(name, value, cost, reader)?);
            }
        }
        Ok(toll)
    }

    /// The nearest that a grid can hold.
    fn held(name: &str, value: &str, cost: f64, reader: &Reader) -> Result<Self> {
        let subject = format!("{name} {value}");
        let whole = reader.whole_cost(cost);
        let nearest = whole.or_else(|| reader.whole_cost(cost.round().clamp(1.0, u16::MAX.into()))).unwrap_or(1);
        let what = format!("a tile whose {name:?} is {value:?}");
        // People write such a number for "never".
        let is_all_nines = cost > 255.0 && value.bytes().all(|digit| digit == b'9');
        let is_wall = if cost == f64::INFINITY {
            true
        } else if cost == 0.0 {
            reader.guess(Guess::may_be_wall(subject, &what))
        } else if cost.is_sign_negative() || is_all_nines || whole.is_none() && cost > u16::MAX.into() {
            !reader.guess(Guess::may_be_floor(subject, &what))
        } else if whole.is_none() {
            let cause = format!("the property {name:?} is {value:?}");
            if reader.has_scale() && !cost.is_nan() {
                return Err(reader.bad_cost(cause, cost));
            }
            let cause = cause + ", and costs are whole numbers from 1 to 65,535 unless they are scaled";
            let guess = Guess::new(name.to_owned() + " values", ["rounded", "exact"], cause.clone());
            if reader.guess(guess) {
                let error = Error::ambiguous(cause).with_fix("give a scale, such as 10 or auto");
                return Err(error.with_settings(&[Setting::Scale]));
            }
            false
        } else {
            false
        };
        Ok(if is_wall { Self::Wall } else { Self::Cost(nearest) })
    }

    pub(in crate::formats) fn charge(self, grid: &mut Grid, at: Point) -> Result<()> {
        match self {
            Self::Cost(cost) if grid.is_open(at) => grid.set_cost(at, cost),
            _ => grid.set_open(at, false),
        }
    }

    /// Charges each tile whose middle an outline covers.
    pub(in crate::formats) fn charge_under(self, outline: &Outline, frame: &Frame, grid: &mut Grid) -> Result<()> {
        let mut outcome = Ok(());
        outline.cover(&frame.projection, &frame.extent, &mut |y, run| {
            if outcome.is_ok() {
                outcome = run.filter_map(|x| frame.position([x, y])).try_for_each(|at| self.charge(grid, at));
            }
        });
        outcome
    }
}

/// Whether a property of something may be a cost.
pub(in crate::formats) fn has_cost(traits: &Traits) -> bool {
    traits.properties().any(|(name, value)| stated(name, value, false).is_some())
}

/// The cost that a property gives, which is NaN for a word, and whether it is surely one of movement.
fn stated(name: &str, value: &str, is_item: bool) -> Option<(f64, bool)> {
    let words = Words::of(name);
    let number: f64 = value.parse().unwrap_or(f64::NAN);
    let is_only = |heads: &str| words.has(heads) && words.are_all_in(&[heads, MOVEMENT, FACTORS]);
    if is_only("cost movecost movementcost walkcost") {
        Some((number, !is_item || words.has(MOVEMENT)))
    } else if is_item || number.is_nan() {
        None
    } else if words.has("cost") || is_only("weight penalty difficulty") {
        Some((number, false))
    } else {
        (is_only("speed") && number < 1.0).then(|| (number.recip().ceil(), false))
    }
}
