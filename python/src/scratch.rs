//! The memory that one question leaves for the next. To get new memory can take longer than to fill it.

use mazewright::{Field, Level, Point, Profile, Searcher};
use mazewright_app::Movement;

use crate::options::Options;
use crate::refusal::Result;

#[derive(Default)]
pub(crate) struct Scratch {
    pub(crate) searcher: Searcher,
    last_field: Option<(Rules, Field)>,
}

/// Who moves in a field or a range, and how far.
#[derive(PartialEq)]
pub(crate) struct Rules {
    pub(crate) movement: Movement,
    pub(crate) limit: u64,
    pub(crate) profile: Option<Profile>,
    pub(crate) unit_size: u32,
    pub(crate) avoid: Vec<Point>,
}

impl Rules {
    pub(crate) fn of(options: &mut Options<'_>) -> Result<Self> {
        Ok(Self {
            movement: options.movement()?,
            limit: options.or("limit", u64::MAX)?,
            profile: options.get("profile")?,
            unit_size: options.or("unit_size", 1)?,
            avoid: options.or("avoid", Vec::new())?,
        })
    }

    fn field(&self, level: &Level) -> Field {
        let field = Field::new(self.movement.on(level)).range(self.limit).unit_size(self.unit_size);
        match &self.profile {
            Some(profile) => field.profile(profile),
            None => field,
        }
    }
}

impl Scratch {
    pub(crate) fn field(&mut self, mut rules: Rules, level: &Level) -> &mut Field {
        let avoid = std::mem::take(&mut rules.avoid);
        let same = self.last_field.take().filter(|(known, _)| *known == rules);
        let field = same.map_or_else(|| rules.field(level), |(_, field)| field);
        let (_, field) = self.last_field.insert((rules, field));
        field.set_avoided(&avoid);
        field
    }
}
