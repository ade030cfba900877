//! Many mazes with their solutions, as JSON Lines.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::ops::Range;

use crate::base::error::{Error, Result};
use crate::base::rng::Random;
use crate::base::setting::Setting;
use crate::formats::json;
use crate::generate::Generator;
use crate::map::either::MapRef;
use crate::map::level::Level;
use crate::navigate::search::{Route, Searcher};
use crate::store::parallel::Workers;

/// An endless list of different mazes, of which any stretch can be written. Needs the `json` feature.
///
/// A generator's settings and seed fix the list, so machines that write different stretches share no maze, and the
/// number of threads changes nothing. Each line is a maze in this library's JSON, with its `index` and `solution`.
///
/// Mazes of 17x17 cells and more never repeat, so a stretch starts at once. For smaller ones, the mazes before the
/// stretch are made again to find the repeats.
#[derive(Clone, Debug)]
#[must_use]
pub struct DataSet {
    generator: Generator,
    threads: usize,
}

/// The seeds of the list come from this stream of the first seed.
const SEEDS: u64 = 2;
/// Each maze before the start leaves a fingerprint of 16 bytes, so more would not fit in memory.
const LAST_START_AMONG_REPEATS: u64 = 1 << 32;
/// About how many cells are held at once.
const CELLS_AT_ONCE: u64 = 1 << 21;

impl DataSet {
    /// The list that a generator's settings and seed stand for.
    pub fn new(generator: Generator) -> Self {
        Self { generator, threads: 0 }
    }

    /// Sets the number of threads. The default, 0, uses every core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Whether a stretch starts without the mazes before it being made.
    pub fn starts_at_once(&self) -> bool {
        self.generator.never_repeats().unwrap_or(true)
    }

    /// Writes the mazes with these indexes.
    ///
    /// # Errors
    /// If there are not so many different mazes, or small ones start past index 2^32, and as [`Generator::generate`].
    pub fn write(&self, indexes: Range<u64>, mut out: impl Write) -> Result<()> {
        let workers = Workers::new(self.threads)?;
        self.make(indexes, &workers, |fresh| {
            for line in workers.map(&fresh, |searcher, (index, level)| line(searcher, *index, level)) {
                out.write_all(&line?)?;
            }
            Ok(())
        })?;
        Ok(out.flush()?)
    }

    /// Gives the mazes with these indexes to `take`, in order and some at a time, each with its solution.
    ///
    /// While the mazes before the stretch are made again, it is given none.
    ///
    /// ```
    /// use mazewright::{Algorithm, DataSet, Generator};
    ///
    /// let mut solved = 0;
    /// DataSet::new(Generator::new(Algorithm::Wilson, 5, 5)).visit(10..30, |mazes| {
    ///     solved += mazes.iter().filter(|(_, solution)| solution.is_some()).count();
    ///     Ok(())
    /// })?;
    /// assert_eq!(solved, 20);
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`write`](Self::write), or what `take` returns.
    pub fn visit(
        &self,
        indexes: Range<u64>,
        mut take: impl FnMut(Vec<(Level, Option<Route>)>) -> Result<()>,
    ) -> Result<()> {
        let workers = Workers::new(self.threads)?;
        self.make(indexes, &workers, |fresh| {
            let routes =
                workers.map(&fresh, |searcher, (_, level)| solution(searcher, level).map(|route| route.cloned()));
            let solved = fresh.into_iter().zip(routes).map(|((_, level), route)| Ok((level, route?)));
            take(solved.collect::<Result<_>>()?)
        })
    }

    fn make(
        &self,
        indexes: Range<u64>,
        workers: &Workers,
        mut take: impl FnMut(Vec<(u64, Level)>) -> Result<()>,
    ) -> Result<()> {
        let never_repeats = self.generator.never_repeats()?;
        if !never_repeats && indexes.start > LAST_START_AMONG_REPEATS {
            return Err(Error::too_large(format!(
                "mazes this small can repeat, and the {} before the start index are too many to check",
                indexes.start
            ))
            .with_fix("use 17x17 cells or more, or 64x64 tiles, which start anywhere at once; or a lower index")
            .with_settings(&[Setting::Size]));
        }
        let first_seed = Random::new(self.generator.seed, SEEDS).bits();
        let at_once =
            (CELLS_AT_ONCE / (u64::from(self.generator.width) * u64::from(self.generator.height))).clamp(2, 4096);
        let mut index = if never_repeats { indexes.start } else { 0 };
        let mut tried = index;
        let mut last_new = index;
        let mut seen = HashSet::new();
        while index < indexes.end {
            let wanted =
                if never_repeats { at_once.min(indexes.end - index) } else { at_once.min(16 + indexes.end - index) };
            // Seeds have 53 bits, so that any reader of JSON keeps them whole.
            let seeds: Vec<u64> =
                (0..wanted).map(|offset| first_seed.wrapping_add(tried + offset) & u64::MAX >> 11).collect();
            let mut fresh = Vec::new();
            for level in workers.map(&seeds, |(): &mut (), &seed| self.generator.clone().seed(seed).generate()) {
                let level = level?;
                tried += 1;
                if index < indexes.end && (never_repeats || seen.insert(fingerprint(&level))) {
                    if index >= indexes.start {
                        fresh.push((index, level));
                    }
                    index += 1;
                    last_new = tried;
                }
            }
            take(fresh)?;
            if index < indexes.end && tried - last_new > 2000 + 30 * index {
                return Err(Error::invalid(format!("only {index} different mazes could be found with these settings"))
                    .with_fix("ask for fewer, or use a larger size")
                    .with_settings(&[Setting::Count, Setting::Size]));
            }
        }
        Ok(())
    }
}

fn solution<'a>(searcher: &'a mut Searcher, level: &Level) -> Result<Option<&'a Route>> {
    Ok(searcher.find(level, level.query()?)?.route())
}

fn line(searcher: &mut Searcher, index: u64, level: &Level) -> Result<Vec<u8>> {
    let mut line = Vec::new();
    json::write::write(level, solution(searcher, level)?.map_or(&[], Route::points), Some(index), &mut line)?;
    Ok(line)
}

/// 128 bits, so that a clash never decides which mazes are in the list.
fn fingerprint(level: &Level) -> [u64; 2] {
    [0_u8, 1].map(|salt| {
        let mut hasher = DefaultHasher::new();
        match level.map_ref() {
            MapRef::Tiles(grid) => (salt, grid.open_bits()).hash(&mut hasher),
            MapRef::Cells(maze) => (salt, maze.planes()).hash(&mut hasher),
        }
        hasher.finish()
    })
}
