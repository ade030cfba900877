//! What blocks in a Tiled map. Nothing standard says, so it is chosen by name from what the map offers.

use std::collections::{BTreeMap, BTreeSet};

use super::chunk::ID_BITS;
use super::doubts::Survey;
use super::model::TiledMap;
use super::paint::Painting;
use crate::base::error::{Error, Result};
use crate::base::names::list;
use crate::base::setting::Setting;
use crate::formats::account::{Account, some_names};
use crate::formats::editor::blocker::{Blocker, Blockers};
use crate::formats::editor::traits::{Traits, truth};
use crate::formats::editor::walls::Walls;
use crate::formats::editor::words::{Sense, without_number};
use crate::formats::ends::{Marks, gaps};
use crate::formats::reader::Reader;

/// More candidates than this are not compared, since each takes a pass over the map.
const MOST_COMPARED: usize = 6;

/// What goes by one kind of name.
#[derive(Default)]
struct Candidates {
    /// Layers of tiles and tiles' properties. A map can have one for each kind of unit.
    rivals: Blockers,
    /// Objects, groups and classes, which add up.
    additions: Blockers,
}

impl Candidates {
    fn of(map: &TiledMap, sense: Sense) -> Self {
        let mut found = Self::default();
        for layer in &map.layers {
            let Some(label) = layer.labels.iter().find(|label| label.sense == sense) else { continue };
            let is_group = label.name != layer.name();
            let kind = if layer.has_tiles && !is_group { &mut found.rivals } else { &mut found.additions };
            kind.insert(Blocker::Contents(label.name.clone()));
        }
        let claims = |traits: &Traits| traits.claims().into_iter().filter(move |claim| claim.1 == sense);
        for (blocker, _) in map.tiles().flat_map(|tile| claims(&tile.traits)) {
            let kind = if matches!(blocker, Blocker::Class(_)) { &mut found.additions } else { &mut found.rivals };
            kind.insert(blocker);
        }
        let objects = map.objects().filter(|object| !object.is_end());
        found.additions.extend(objects.flat_map(|object| claims(&object.traits)).map(|claim| claim.0));
        found.additions.retain(|blocker| !found.rivals.contains(blocker));
        found
    }
}

fn walls_of<'a>(map: &'a TiledMap, blockers: impl IntoIterator<Item = Blocker>) -> Result<Walls<'a>> {
    Ok(Painting::of(map, &blockers.into_iter().collect())?.walls)
}

/// What the settings name. A name that the map lacks is refused, and so are ids of which it has none.
pub(super) fn named(map: &TiledMap, reader: &Reader, account: &mut Account) -> Result<Blockers> {
    let mut chosen = Blockers::from([Blocker::Bridged]);
    let mut unused = Blockers::new();
    for blocker in &reader.blockers {
        let (blocker, is_known) = match blocker {
            Blocker::Layer(name) => (blocker, map.layers.iter().any(|layer| layer.is_in(name))),
            Blocker::Property(name, _) if *name == Blocker::Shapes.subject() => (&Blocker::Shapes, map.has_shapes()),
            Blocker::Property(name, _) => (blocker, map.all_traits().any(|traits| traits.mentions(name))),
            _ => {
                unused.insert(blocker.clone());
                (blocker, true)
            }
        };
        if !is_known {
            return Err(offer(map, format!("the map does not have {blocker}")));
        }
        chosen.insert(blocker.clone());
    }
    for layer in &map.layers {
        if !unused.is_empty() {
            map.for_each_tile(layer, |_, id| drop(unused.take(&Blocker::Tile(id & ID_BITS))))?;
        }
    }
    if reader.blockers.iter().all(|blocker| unused.contains(blocker)) {
        return Err(offer(map, format!("the map does not have {}", list(&unused))));
    }
    for blocker in &unused {
        account.warn(format!("{blocker} blocks no tile of the map"));
    }
    let additions = Survey::of(map, &chosen, reader)?.beside_named()?;
    chosen.extend(additions);
    Ok(chosen)
}

/// What is named for collisions or for walls, or else the tile that forms a border; and what is guessed to block too.
pub(super) fn guess(map: &TiledMap, reader: &Reader, account: &mut Account) -> Result<Blockers> {
    let collisions = Candidates::of(map, Sense::Collision);
    let mut chosen = agree(map, &collisions.rivals, reader)?;
    chosen.extend(collisions.additions);
    if map.has_shapes() && !walls_of(map, [Blocker::Shapes])?.is_empty() {
        chosen.insert(Blocker::Shapes);
    }
    let is_marked = !collisions.rivals.is_empty();
    let mut has_collisions = is_marked || !chosen.is_empty();

    let Candidates { rivals: mut walls, additions } = Candidates::of(map, Sense::Wall);
    walls.extend(additions);
    if !walls.is_empty() {
        let (scenery, drawn) = (walls_of(map, walls.clone())?, walls_of(map, chosen.clone())?);
        // Where the collisions were not drawn over the walls, they only add to them.
        if drawn.is_empty() || !is_marked && 2 * scenery.count_outside(&drawn) > scenery.count() {
            chosen.extend(walls);
            has_collisions = false;
        }
    }
    let is_walkable = |traits: &Traits| traits.is_walkable() || traits.sense() == Sense::OneSided;
    if chosen.is_empty() && !is_marked && !map.has_terrain() && !map.tiles().any(|tile| is_walkable(&tile.traits)) {
        match bordering_tile(map)? {
            Some(border) => drop(chosen.insert(border)),
            None if map.frame.projection.stagger.is_none() => {
                return Err(offer(map, "nothing in the map says what blocks".into()));
            }
            // A map of hexagons is mostly terrain, and often has no walls at all.
            None => account.warn("nothing in the map says what blocks, so all of it is floor"),
        }
    }
    let additions = Survey::of(map, &chosen, reader)?.beside_guessed(has_collisions, account)?;
    chosen.extend(additions);
    Ok(chosen)
}

/// The candidates that block. One that blocks a tile which another leaves open is in doubt, unless they are numbered
/// parts of one whole.
fn agree(map: &TiledMap, candidates: &Blockers, reader: &Reader) -> Result<Blockers> {
    let names: BTreeSet<String> = candidates.iter().map(Blocker::subject).collect();
    let families: BTreeSet<&str> = names.iter().map(|name| without_number(name)).collect();
    if families.len() <= 1 {
        return Ok(candidates.clone());
    } else if candidates.len() > MOST_COMPARED {
        let some = list(candidates.iter().take(MOST_COMPARED));
        return Err(offer(map, format!("more than one thing could say what blocks: {some}")));
    }
    let mut painted = Vec::new();
    for candidate in candidates {
        painted.push((candidate, walls_of(map, [candidate.clone()])?));
    }
    let is_disputed =
        |walls: &Walls<'_>| painted.iter().any(|(_, other)| other.count() > 0 && walls.count_outside(other) > 0);
    let kept = painted.iter().filter(|(candidate, walls)| !is_disputed(walls) || !reader.guess(candidate.doubt(true)));
    Ok(kept.map(|&(candidate, _)| candidate.clone()).collect())
}

/// How often each id is used, for the first few dozen ids.
fn tile_counts(map: &TiledMap) -> Result<BTreeMap<u32, u64>> {
    let mut counts = BTreeMap::new();
    for layer in &map.layers {
        map.for_each_tile(layer, |_, id| {
            if counts.len() < 64 || counts.contains_key(&(id & ID_BITS)) {
                *counts.entry(id & ID_BITS).or_default() += 1;
            }
        })?;
    }
    Ok(counts)
}

/// In a map of at most two kinds of tile, the one that runs round the edge.
fn bordering_tile(map: &TiledMap) -> Result<Option<Blocker>> {
    let counts = tile_counts(map)?;
    let has_one_layer = map.layers.iter().filter(|layer| layer.has_tiles).count() == 1;
    for &id in counts.keys().filter(|_| counts.len() <= 2 && has_one_layer) {
        let grid = walls_of(map, [Blocker::Tile(id)])?.whole_tiles()?;
        if gaps(&grid, &Marks::default()).is_some_and(|gaps| gaps.len() <= 2) && grid.open_tiles().next().is_some() {
            return Ok(Some(Blocker::Tile(id)));
        }
    }
    Ok(None)
}

/// An error that lists what there is to choose from.
fn offer(map: &TiledMap, mut cause: String) -> Error {
    let layers: BTreeSet<&str> = map.layers.iter().flat_map(|layer| layer.names()).collect();
    let shapes = Blocker::Shapes.subject();
    let mut properties = BTreeSet::from_iter(map.has_shapes().then_some(shapes.as_str()));
    for traits in map.all_traits() {
        let flags = traits.properties().filter(|(_, value)| truth(value).is_some());
        properties.extend(flags.map(|(name, _)| name).chain([traits.class.as_str()]));
    }
    properties.remove("");
    let ids = match tile_counts(map) {
        Ok(counts) => list(counts.iter().take(12).map(|(id, count)| format!("{id} ({count} tiles)"))),
        Err(error) => return error,
    };
    if let Some((_, set)) = map.tilesets.iter().find(|(_, set)| set.is_missing) {
        cause += &format!(", and its tileset {:?} could not be read", set.name);
    }
    Error::ambiguous(cause)
        .with_fix(format!(
            "choose from the layers: {}; the properties and classes: {}; or tile ids such as: {ids}",
            some_names(layers),
            some_names(properties)
        ))
        .with_settings(&[Setting::Layer, Setting::Property, Setting::TileIds])
}
