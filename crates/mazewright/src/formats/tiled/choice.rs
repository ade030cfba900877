//! What blocks in a Tiled map. Nothing standard says, so it is chosen by name from what the map offers.

use std::collections::{BTreeMap, BTreeSet};

use super::chunk::ID_BITS;
use super::model::TiledMap;
use super::tileset::Tile;
use super::traits::Traits;
use super::walls::{SHAPES, Walls};
use crate::base::error::{Error, Result};
use crate::base::names::list;
use crate::base::setting::settings;
use crate::formats::account::{Account, some_names};
use crate::formats::editor::blocker::Blocker;
use crate::formats::editor::words::{is_collision, is_wall};
use crate::formats::ends::{Marks, gaps};

/// More candidates than this are not compared, since each takes a pass over the map.
const MOST_COMPARED: usize = 6;

/// What goes by one kind of name.
#[derive(Default)]
struct Candidates {
    /// Layers of tiles and tiles' properties. A map can have several for different units, so they must agree.
    rivals: BTreeSet<Blocker>,
    /// Objects, classes and shapes, which add up.
    additions: BTreeSet<Blocker>,
}

impl TiledMap {
    fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.tilesets.iter().flat_map(|(_, set)| set.tiles.values())
    }

    fn object_traits(&self) -> impl Iterator<Item = &Traits> {
        self.layers.iter().flat_map(|layer| &layer.objects).map(|object| &object.traits)
    }

    fn all_traits(&self) -> impl Iterator<Item = &Traits> {
        self.tiles().map(|tile| &tile.traits).chain(self.object_traits())
    }

    fn has_shapes(&self) -> bool {
        let mut objects = self.layers.iter().flat_map(|layer| &layer.objects);
        self.tiles().any(|tile| !tile.shapes.is_empty()) || objects.any(|object| !object.shapes.is_empty())
    }

    fn candidates(&self, is_named: fn(&str) -> bool) -> Candidates {
        let mut found = Candidates::default();
        let says_so = |(name, traits): &(String, Traits)| {
            is_named(name) || is_named(&traits.class) || traits.blocking_properties(is_named).next().is_some()
        };
        for layer in &self.layers {
            let Some(label) = layer.labels.iter().find(|label| says_so(label)) else { continue };
            let is_group = label.0 != layer.name();
            let kind = if layer.has_tiles && !is_group { &mut found.rivals } else { &mut found.additions };
            kind.insert(Blocker::Layer(label.0.clone()));
        }
        found.rivals.extend(self.tiles().flat_map(|tile| tile.traits.blocking_properties(is_named)));
        found.additions.extend(self.object_traits().flat_map(|traits| traits.blocking_properties(is_named)));
        let classes = self.all_traits().filter(|traits| is_named(&traits.class));
        found.additions.extend(classes.map(|traits| Blocker::Class(traits.class.clone())));
        found.additions.retain(|blocker| !found.rivals.contains(blocker));
        found
    }
}

/// Refuses a name that the map does not have, and warns of an id that it does not.
pub(super) fn check(map: &TiledMap, blockers: &[Blocker], account: &mut Account) -> Result<()> {
    for blocker in blockers {
        let is_known = match blocker {
            Blocker::Layer(name) => map.layers.iter().any(|layer| layer.is_in(name)),
            Blocker::Property(name, _) if name == SHAPES => map.has_shapes(),
            Blocker::Property(name, _) => {
                map.all_traits().any(|traits| traits.flags.contains_key(name) || traits.class == *name)
            }
            _ => true,
        };
        if !is_known {
            return Err(offer(map, format!("the map does not have {blocker}")));
        }
    }
    for blocker in blockers.iter().take(MOST_COMPARED) {
        if Walls::of(map, std::slice::from_ref(blocker))?.count() == 0 {
            account.warn(format!("{blocker} blocks no tile of the map"));
        }
    }
    Ok(())
}

/// What is named for collisions, or else for walls, or else the tile that forms a border.
pub(super) fn guess(map: &TiledMap, account: &mut Account) -> Result<Vec<Blocker>> {
    let mut collisions = map.candidates(is_collision);
    if map.has_shapes() && Walls::of(map, &[Blocker::Shapes])?.count() > 0 {
        collisions.additions.insert(Blocker::Shapes);
    }
    let walls = map.candidates(is_wall);
    let marked = agree(map, &collisions.rivals)?;
    let is_marked = marked.is_some();
    let mut chosen: Vec<Blocker> = marked.into_iter().chain(collisions.additions).collect();
    let named_walls: Vec<Blocker> = walls.rivals.union(&walls.additions).cloned().collect();
    if !named_walls.is_empty() {
        let scenery = Walls::of(map, &named_walls)?;
        let uncovered = scenery.count_outside(&Walls::of(map, &chosen)?);
        // Where the collisions were drawn over the walls, they know better. Where they were not, they add to them.
        if chosen.is_empty() || !is_marked && 2 * uncovered > scenery.count() {
            chosen.extend(agree(map, &walls.rivals)?.into_iter().chain(walls.additions));
        } else if uncovered > 0 {
            account.warn(format!("{uncovered} tiles of {} have no collision, and count as floor", list(&named_walls)));
        }
    }
    if !chosen.is_empty() {
        return Ok(chosen);
    }
    if let Some(border) = bordering_tile(map)? {
        account.warn(format!("{border} was taken for wall, since it forms the border"));
        return Ok(vec![border]);
    }
    let refusal = offer(map, "nothing in the map says what blocks".into());
    if map.projection.stagger.is_none() {
        return Err(refusal);
    }
    // A map of hexagons is mostly terrain, and often has no walls at all.
    account.warn(format!("{}, so all of it is floor; {}", refusal.cause(), refusal.fix().unwrap_or("")));
    Ok(Vec::new())
}

/// Warns of a property that could say what blocks, but has a value that is neither true nor false.
pub(super) fn check_values(map: &TiledMap, chosen: &[Blocker], account: &mut Account) {
    let is_chosen =
        |name: &str| chosen.iter().any(|blocker| matches!(blocker, Blocker::Property(known, _) if known == name));
    let flags = map.all_traits().flat_map(|traits| &traits.flags);
    let unclear = flags.filter(|(name, value)| value.is_none() && (is_collision(name) || is_chosen(name)));
    for name in unclear.map(|(name, _)| name).collect::<BTreeSet<_>>() {
        account.warn(format!("where the property {name:?} is neither true, false, 1 nor 0, it does not block"));
    }
}

/// One of the candidates, if all of them that block anything block the same tiles.
fn agree(map: &TiledMap, candidates: &BTreeSet<Blocker>) -> Result<Option<Blocker>> {
    let disagreement = || {
        let some = list(candidates.iter().take(MOST_COMPARED));
        offer(map, format!("more than one thing could say what blocks: {some}"))
    };
    if candidates.len() <= 1 {
        return Ok(candidates.first().cloned());
    } else if candidates.len() > MOST_COMPARED {
        return Err(disagreement());
    }
    let mut agreed: Option<(&Blocker, Walls<'_>)> = None;
    for candidate in candidates {
        let walls = Walls::of(map, std::slice::from_ref(candidate))?;
        match &agreed {
            _ if walls.count() == 0 => {}
            None => agreed = Some((candidate, walls)),
            Some((_, first)) if first.count() == walls.count() && walls.count_outside(first) == 0 => {}
            Some(_) => return Err(disagreement()),
        }
    }
    Ok(agreed.map(|(candidate, _)| candidate).or(candidates.first()).cloned())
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
        let grid = Walls::of(map, &[Blocker::Tile(id)])?.grid()?;
        if gaps(&grid, &Marks::default()).is_some_and(|gaps| gaps.len() <= 2) && grid.open_tiles().next().is_some() {
            return Ok(Some(Blocker::Tile(id)));
        }
    }
    Ok(None)
}

/// An error that lists what there is to choose from.
fn offer(map: &TiledMap, cause: String) -> Error {
    let layers: BTreeSet<&String> = map.layers.iter().flat_map(|layer| &layer.labels).map(|label| &label.0).collect();
    let mut properties = BTreeSet::new();
    for traits in map.all_traits() {
        properties.extend(traits.flags.iter().filter(|(_, value)| value.is_some()).map(|(name, _)| name.as_str()));
        properties.insert(&traits.class);
    }
    if map.has_shapes() {
        properties.insert(SHAPES);
    }
    properties.remove("");
    let ids = match tile_counts(map) {
        Ok(counts) => list(counts.iter().take(12).map(|(id, count)| format!("{id} ({count} tiles)"))),
        Err(error) => return error,
    };
    Error::ambiguous(cause)
        .with_fix(format!(
            "choose from the layers: {}; the properties and classes: {}; or tile ids such as: {ids}",
            some_names(layers),
            some_names(properties)
        ))
        .with_settings(settings!(Layer, Property, TileIds))
}
