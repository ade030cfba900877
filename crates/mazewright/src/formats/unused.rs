//! Settings that the file gave nothing to act on.

use super::account::Account;
use super::reader::Reader;
use super::reading::{InputFormat, Reading};
use crate::base::error::{Error, Result};
use crate::base::setting::Setting;
use crate::map::grid::Grid;

impl Reader {
    /// Refuses costs and arrows where there are no symbols to have them, and warns of any other setting that is idle.
    pub(super) fn check_settings_were_used(&self, reading: &mut Reading) -> Result<()> {
        let format = reading.format;
        let refusal = |what: &str| {
            Error::invalid(format!("{what} are for maps of symbols, and this file was read as {format}"))
                .with_fix("leave them out, or convert it to tile text first")
        };
        if !reading.has_symbols && (self.digit_costs || !self.costs.is_empty()) {
            return Err(refusal("costs").with_settings(&[Setting::Cost]));
        }
        if !reading.has_symbols && self.arrows {
            return Err(refusal("arrows").with_settings(&[Setting::Arrows]));
        }
        if format != InputFormat::Picture && (self.crop.is_some() || !self.strokes.is_empty()) {
            return Err(Error::invalid(format!(
                "a crop and strokes are for pictures, and this file was read as {format}"
            ))
            .with_fix("leave them out")
            .with_settings(&[Setting::Crop, Setting::Stroke]));
        }
        if self.arrows && !reading.level.grid().is_some_and(Grid::has_one_way_tiles) {
            reading.account.warn("arrows were asked for, and the map has none of ^ > v <");
        }
        if self.has_scale() && !reading.has_costs() {
            reading.account.warn(format!("a scale was given, and the costs of a {format} file are whole already"));
        }
        let mut warn =
            |what: &str| reading.account.warn(format!("{what} was named, which means nothing in a {format} file"));
        if !reading.has_symbols && self.wall.is_some() && format != InputFormat::Picture {
            warn("a wall symbol");
        }
        if !reading.has_symbols && self.floor.is_some() && format != InputFormat::Picture {
            warn("a floor symbol");
        }
        #[cfg(feature = "tiled")]
        if !self.blockers.is_empty() && !matches!(format, InputFormat::Tiled | InputFormat::Ldtk) {
            warn("a layer, a property or a tile id");
        }
        #[cfg(feature = "tiled")]
        if self.level.is_some() && format != InputFormat::Ldtk {
            warn("a level");
        }
        Ok(())
    }

    /// Warns of each cost whose symbol the map does not have.
    pub(super) fn check_costs_occur(&self, occurs: impl Fn(char) -> bool, has_digits: bool, account: &mut Account) {
        for &(symbol, _) in self.costs.iter().filter(|&&(symbol, _)| !occurs(symbol)) {
            account.warn(format!("{symbol:?} was given a cost, and the map has no such tile"));
        }
        if self.digit_costs && !has_digits {
            account.warn("digits were to be costs, and the map has none");
        }
    }
}
