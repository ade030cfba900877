//! One table of distances for each goal that some agent has.

use std::collections::BTreeMap;

use super::Member;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::navigate::field::Field;
use crate::store::limits::grow;
use crate::store::revision::Revision;

/// The distance of a tile from which the goal cannot be reached.
pub(super) const FAR: u32 = u32::MAX;

#[derive(Clone)]
pub(super) struct Guides {
    field: Field,
    /// Distances with diagonals lose this many low bits to fit a table. A step is still dozens of units.
    pub(super) shift: u32,
    revision: Revision,
    tables: Vec<Vec<u32>>,
    /// Each goal's table, and whether an agent still wants it.
    by_goal: BTreeMap<Point, (usize, bool)>,
    spare: Vec<usize>,
}

impl Guides {
    pub(super) fn new(moves: Moves) -> Self {
        Self {
            field: Field::new(moves),
            shift: if moves.has_long_diagonals() { 24 } else { 0 },
            revision: Revision::default(),
            tables: Vec::new(),
            by_goal: BTreeMap::new(),
            spare: Vec::new(),
        }
    }

    /// Points each member at an up-to-date table for its goal.
    pub(super) fn assign(&mut self, grid: &Grid, members: &mut [Member]) -> Result<()> {
        if std::mem::replace(&mut self.revision, grid.revision()) == grid.revision() {
            for member in members.iter() {
                self.by_goal.entry(member.goal).and_modify(|(_, is_wanted)| *is_wanted = true);
            }
        }
        self.by_goal.retain(|_, (table, is_wanted)| {
            if !*is_wanted {
                self.spare.push(*table);
            }
            std::mem::take(is_wanted)
        });
        for member in members {
            member.guide = match self.by_goal.get(&member.goal) {
                Some(&(table, _)) => table,
                None => self.make(grid, member.goal)?,
            };
        }
        Ok(())
    }

    fn make(&mut self, grid: &Grid, goal: Point) -> Result<usize> {
        let index = self.spare.pop().unwrap_or_else(|| {
            self.tables.push(Vec::new());
            self.tables.len() - 1
        });
        let table = &mut self.tables[index];
        grow(table, grid.layout().slots())?;
        table.fill(FAR);
        if grid.is_open(goal) {
            let narrowed = |key: u64| (key >> self.shift).min(u64::from(FAR - 1)) as u32;
            self.field.toward(grid, &[goal])?.for_each(|slot, key| table[slot] = narrowed(key));
        }
        self.by_goal.insert(goal, (index, false));
        Ok(index)
    }

    #[inline]
    pub(super) fn distance(&self, member: &Member, slot: usize) -> u32 {
        self.tables[member.guide][slot]
    }
}
