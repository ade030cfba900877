//! From a file's costs, which may be fractions or very large, to a grid's whole ones.
//!
//! A reader leaves plain floor at 1, whatever the scale. So while a file is read, 1 and the scaled cost of plain floor
//! stand for each other, and [`Reader::apply_scale`] exchanges them at the end.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::reader::{Reader, Scaling};
use super::reading::Reading;
use crate::base::error::{Error, Result};
use crate::base::setting::Setting;
use crate::map::level::Level;

const MOST: f64 = u16::MAX as f64;

impl Reader {
    /// Multiplies the file's costs by this and rounds them, so that they can be fractions, or past 65,535. The numbers of
    /// a table are then costs, unless some symbol has [its own](Self::cost). The level [keeps the factor](Level::scale).
    ///
    /// ```
    /// use mazewright::Reader;
    ///
    /// let level = Reader::new().scale(10.0).read(b"S, 1.5, 0.2, G")?.into_level();
    /// let cost = level.query()?.solve(&level)?.route().map(|route| route.cost().to_f64() / level.scale());
    /// assert_eq!(cost, Some(2.7));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn scale(self, factor: f64) -> Self {
        Self { scaling: Scaling::Given(factor), ..self }
    }

    /// The same, by a round factor that makes the dearest tile nearly 65,535, and no tile less than 1.
    pub fn auto_scale(self) -> Self {
        Self { scaling: Scaling::Measuring(Arc::default()), ..self }
    }

    pub(super) fn has_scale(&self) -> bool {
        !matches!(self.scaling, Scaling::Whole)
    }

    /// This reader with its factor settled. `read` reads the file once.
    pub(super) fn with_factor(&self, read: impl Fn(&Reader) -> Result<Reading>) -> Result<Self> {
        let reader = match self.scaling {
            Scaling::Given(factor) if !(factor.is_normal() && (0.0..=MOST).contains(&factor)) => {
                let fix = "use a number above 0 and up to 65,535, or auto";
                return Err(Error::of_setting(format!("costs cannot be scaled by {factor}"), fix, &[Setting::Scale]));
            }
            Scaling::Measuring(_) => {
                let highest = Arc::new(AtomicU64::new(1_f64.to_bits()));
                read(&Self { scaling: Scaling::Measuring(highest.clone()), ..self.clone() })?;
                let most = MOST / f64::from_bits(highest.load(Ordering::Relaxed));
                // One digit and then zeros keeps costs with few decimals exact.
                let unit = f64::from(10_u32.pow((most as u32).max(1).ilog10()));
                let factor = if most < 1.0 { most } else { (most / unit).floor() * unit };
                Self { scaling: Scaling::Fitted(factor), ..self.clone() }
            }
            _ => self.clone(),
        };
        match reader.costs.iter().find(|&&(_, cost)| reader.whole_cost(cost).is_none()) {
            Some((symbol, cost)) => Err(reader.bad_cost(format!("{symbol:?} cannot have a cost of {cost}"), *cost)),
            None => Ok(reader),
        }
    }

    /// What to put in the grid for a cost in the file, or `None` if no tile can have it.
    pub(super) fn whole_cost(&self, cost: f64) -> Option<u16> {
        let whole = match &self.scaling {
            _ if cost <= 0.0 || !cost.is_finite() => return None,
            Scaling::Whole => Some(cost).filter(|cost| cost.fract() == 0.0)?,
            Scaling::Given(factor) => (cost * factor).round(),
            Scaling::Fitted(factor) => (cost * factor).round().max(1.0),
            Scaling::Measuring(highest) => {
                highest.fetch_max(cost.to_bits(), Ordering::Relaxed);
                if cost == 1.0 { 1.0 } else { 2.0 }
            }
        };
        (1.0..=MOST).contains(&whole).then(|| self.exchanged(whole as u16))
    }

    /// What to do about a number that has no [whole cost](Self::whole_cost).
    pub(super) fn advice_on_cost(&self, cost: f64) -> String {
        match self.scaling {
            _ if cost <= 0.0 || cost.is_nan() => "a step must cost something".into(),
            Scaling::Given(factor) => {
                format!("scaled it comes to {}, outside 1 to 65,535, so change the scale", cost * factor)
            }
            _ => {
                "costs are whole numbers from 1 to 65,535, unless a scale such as 10 or auto multiplies and rounds them"
                    .into()
            }
        }
    }

    pub(super) fn bad_cost(&self, cause: String, cost: f64) -> Error {
        Error::of_setting(
            cause,
            self.advice_on_cost(cost),
            if cost > 0.0 { &[Setting::Scale] } else { &[Setting::Cost] },
        )
    }

    fn factor(&self) -> f64 {
        if let Scaling::Given(factor) | Scaling::Fitted(factor) = self.scaling { factor } else { 1.0 }
    }

    fn exchanged(&self, cost: u16) -> u16 {
        match (self.factor().round() as u16).max(1) {
            plain if cost == 1 => plain,
            plain if cost == plain => 1,
            _ => cost,
        }
    }

    /// Finishes a level whose costs went through [`whole_cost`](Self::whole_cost).
    pub(super) fn apply_scale(&self, level: &mut Level) -> Result<()> {
        let Some(grid) = (self.factor() != 1.0).then(|| level.grid_mut()).flatten() else { return Ok(()) };
        for at in grid.open_tiles().collect::<Vec<_>>() {
            grid.set_cost(at, self.exchanged(grid.cost(at).unwrap_or(1)))?;
        }
        level.scale = self.factor();
        Ok(())
    }
}
