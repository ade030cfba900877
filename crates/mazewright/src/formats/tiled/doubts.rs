//! What may block besides that which surely does. Each such thing is a guess.

use std::collections::{BTreeMap, BTreeSet};

use super::chunk::ID_BITS;
use super::model::{Layer, TiledMap};
use super::object::{Object, find_tile};
use super::paint::Painting;
use super::tileset::Tileset;
use crate::base::error::{Error, Result};
use crate::base::setting::Setting;
use crate::formats::account::Account;
use crate::formats::editor::blocker::{Blocker, Blockers};
use crate::formats::editor::costs::has_cost;
use crate::formats::editor::end_names::end_of;
use crate::formats::editor::traits::{Traits, truth};
use crate::formats::editor::words::Sense;
use crate::formats::guess::{FLOOR, Guess, WALL};
use crate::formats::reader::Reader;

/// What lies on the floor that the sure blockers leave.
pub(super) struct Survey<'a> {
    map: &'a TiledMap,
    reader: &'a Reader,
    sure: &'a Blockers,
    /// How many tiles are floor.
    floor: usize,
    /// For each layer, how many tiles without a cost it has on them, and how many tiles on the walls.
    by_layer: Vec<[usize; 2]>,
    /// How often each id is on them.
    by_id: BTreeMap<u32, usize>,
    /// The blockers to ask about, and whether each is likelier wall.
    doubts: BTreeMap<Blocker, bool>,
}

impl<'a> Survey<'a> {
    pub(super) fn of(map: &'a TiledMap, sure: &'a Blockers, reader: &'a Reader) -> Result<Self> {
        let painting = Painting::of(map, sure)?;
        let mut by_id = BTreeMap::new();
        let mut by_layer = Vec::new();
        for layer in &map.layers {
            let mut counts = [0; 2];
            let mut costed = BTreeMap::new();
            map.for_each_tile(layer, |at, id| {
                if painting.walls.is_open(at) {
                    let has_own_cost = || map.tile(id).is_some_and(|(_, tile)| has_cost(&tile.traits));
                    counts[0] += usize::from(!*costed.entry(id).or_insert_with(has_own_cost));
                    *by_id.entry(id & ID_BITS).or_default() += 1;
                } else {
                    counts[1] += 1;
                }
            })?;
            by_layer.push(counts);
        }
        let doubts = painting.unused.iter().map(|blocker| (blocker.clone(), *blocker == Blocker::Bridged)).collect();
        Ok(Self { map, reader, sure, floor: painting.walls.count_open(), by_layer, by_id, doubts })
    }

    /// What blocks besides that which the settings name. Only a property that cannot be told is in doubt.
    pub(super) fn beside_named(mut self) -> Result<Blockers> {
        self.doubts.clear();
        for traits in self.tile_traits().into_iter().chain(self.objects().map(|object| &object.traits)) {
            for (name, value) in traits.properties().filter(|(_, value)| truth(value).is_none()) {
                if self.sure.contains(&Blocker::Property(name.into(), true)) {
                    self.doubts.insert(Blocker::Value(name.into(), value.into()), false);
                }
            }
        }
        let needs_files = self.sure.iter().any(|blocker| matches!(blocker, Blocker::Property(..) | Blocker::Shapes));
        self.ask_about_templates(|layer| {
            needs_files || layer.names().any(|name| self.sure.contains(&Blocker::Layer(name.into())))
        })?;
        let mut chosen = if needs_files { self.ask_about_tilesets()? } else { Blockers::new() };
        chosen.extend(self.ask());
        Ok(chosen)
    }

    /// What blocks besides that which is named for it. `has_collisions` is whether the map's author marked all that
    /// blocks, and did not merely draw walls.
    pub(super) fn beside_guessed(mut self, has_collisions: bool, account: &mut Account) -> Result<Blockers> {
        let is_in_doubt = |sense: Sense| sense <= Sense::Hazard || sense.may_block() && !has_collisions;
        let is_layer = |blocker: &Blocker| matches!(blocker, Blocker::Contents(_));
        let has_collision_layer = has_collisions && self.sure.iter().any(is_layer);
        self.doubt_layers(is_in_doubt, has_collisions);
        let tiles = self.tile_traits().into_iter().map(|traits| (traits, true));
        for (traits, is_tile) in tiles.chain(self.objects().map(|object| (&object.traits, false))) {
            let is_terrain = is_tile && has_cost(traits);
            for (blocker, sense) in traits.claims().into_iter().filter(|&(_, sense)| is_in_doubt(sense)) {
                if is_terrain && matches!(blocker, Blocker::Class(_)) && !sense.blocks() {
                    continue;
                }
                self.doubts.insert(blocker, sense == Sense::OneSided);
            }
            // A class may have been given properties in a project file that is not at hand.
            let sense = Sense::of(&traits.class);
            let is_suspect = sense.may_block() || is_tile && sense == Sense::Unknown && !has_collision_layer;
            if is_suspect && !is_terrain && !self.map.has_project && !traits.class.is_empty() && !traits.is_passable() {
                self.doubts.insert(Blocker::Class(traits.class.clone()), false);
            }
        }
        for (_, set) in self.map.tilesets.iter().filter(|(_, set)| set.traits.sense() <= Sense::Hazard) {
            self.doubts.insert(Blocker::Tileset(set.name.clone()), false);
        }
        self.doubt_unmarked(has_collisions);
        self.ask_about_templates(|_| true)?;

        // A map that keeps its collisions in a layer is often passed on without any of its art.
        let mut chosen = Blockers::new();
        if has_collision_layer && self.map.tilesets.iter().all(|(_, set)| set.is_missing) {
            for (_, set) in &self.map.tilesets {
                account
                    .warn(format!("the tileset {:?} could not be read, so only the layers say what blocks", set.name));
            }
        } else {
            chosen = self.ask_about_tilesets()?;
        }
        chosen.extend(self.ask());
        Ok(chosen)
    }

    fn ask(&self) -> impl Iterator<Item = Blocker> {
        let open = self.doubts.iter().filter(|(blocker, _)| !self.sure.contains(blocker));
        let walls =
            open.filter(|&(blocker, &is_likelier)| self.reader.guess(blocker.doubt(is_likelier)) != is_likelier);
        walls.map(|(blocker, _)| blocker.clone())
    }

    fn objects(&self) -> impl Iterator<Item = &'a Object> + use<'a> {
        self.map.objects().filter(|object| !object.is_end())
    }

    fn tile_traits(&self) -> Vec<&'a Traits> {
        self.by_id.keys().filter_map(|&id| self.map.tile(id)).map(|(_, tile)| &tile.traits).collect()
    }

    /// Whether so many tiles are too few to be the ground.
    fn is_sparse(&self, count: usize) -> bool {
        2 * count <= self.floor
    }

    fn doubt_layers(&mut self, is_in_doubt: impl Fn(Sense) -> bool, has_collisions: bool) {
        // With no walls and no other tiles, a layer is the ground however little it covers.
        let is_all_ground = self.sure.is_empty() && self.map.layers.iter().filter(|layer| layer.has_tiles).count() == 1;
        for (layer, &[count, covered]) in self.map.layers.iter().zip(&self.by_layer) {
            let Some(own) = layer.labels.last() else { continue };
            let label = layer.labels.iter().rfind(|label| label.sense != Sense::Unknown).unwrap_or(own);
            let contents = Blocker::Contents(label.name.clone());
            if label.sense == Sense::Collision {
                // What is left of it are tiles that say that they can be walked on.
                if count > 0 && self.sure.contains(&contents) {
                    self.doubts.insert(Blocker::Layer(label.name.clone()), true);
                }
            } else if has_collisions && covered > count || has_cost(&own.traits) && !label.sense.blocks() {
                // Collisions that were drawn over most of it know better, and what has a cost is floor.
            } else if label.sense == Sense::Unknown {
                if count > 0
                    && self.is_sparse(count)
                    && !has_collisions
                    && !is_all_ground
                    && end_of(&own.name).is_none()
                {
                    self.doubts.insert(contents, false);
                }
            } else if is_in_doubt(label.sense) && ((1..self.floor).contains(&count) || !layer.objects.is_empty()) {
                self.doubts.insert(contents, false);
            }
        }
    }

    /// Where tiles are marked walkable and none is marked otherwise, the rest may be the walls.
    fn doubt_unmarked(&mut self, has_collisions: bool) {
        let is_walkable = |id: u32| self.map.tile(id).is_some_and(|(_, tile)| tile.traits.is_walkable());
        let marked: usize = self.by_id.iter().filter(|&(&id, _)| is_walkable(id)).map(|(_, count)| count).sum();
        if !has_collisions && marked > 0 && (self.sure.is_empty() || !self.is_sparse(marked)) {
            self.doubts.insert(Blocker::Unmarked, false);
        }
    }

    /// An object whose template is missing could have any size, which also moves the middle of an end.
    fn ask_about_templates(&self, matters: impl Fn(&Layer) -> bool) -> Result<()> {
        let objects = self.map.layers.iter().flat_map(|layer| {
            let matters = matters(layer);
            layer.objects.iter().filter(move |object| matters || object.is_end())
        });
        let missing = objects.filter_map(|object| object.missing_template.as_deref());
        missing.collect::<BTreeSet<_>>().into_iter().try_for_each(|source| self.ask_to_do_without("template", source))
    }

    /// The missing sets whose tiles block.
    fn ask_about_tilesets(&self) -> Result<Blockers> {
        let in_layers =
            self.by_id.iter().filter_map(|(&id, &count)| Some((&**find_tile(&self.map.tilesets, id)?.0, count)));
        let in_objects = self.objects().filter_map(|object| Some((object.set.as_deref()?, 0)));
        // How many kinds of its tiles are on the floor, and how much of the floor they cover.
        let mut uses: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
        for (Tileset { name, .. }, count) in in_layers.chain(in_objects).filter(|(set, _)| set.is_missing) {
            let (kinds, tiles) = uses.entry(name).or_default();
            *kinds += 1;
            *tiles += count;
        }
        let mut chosen = Blockers::new();
        for (source, (kinds, tiles)) in uses {
            if self.is_sparse(tiles) {
                // An end on a tile shows that its kind is floor. With several kinds, that must not rule out the walls.
                let answers = if kinds == 1 { [FLOOR, WALL] } else { [WALL, FLOOR] };
                if self.reader.guess(missing("tileset", source, answers)) == (kinds == 1) {
                    chosen.insert(Blocker::Tileset(source.into()));
                }
            } else if kinds > 1 {
                self.ask_to_do_without("tileset", source)?;
            }
        }
        Ok(chosen)
    }

    /// Leaves the map unknown, unless the user takes all that the file describes for floor.
    fn ask_to_do_without(&self, kind: &str, source: &str) -> Result<()> {
        let guess = missing(kind, source, [FLOOR, "needed"]);
        let refusal = Error::ambiguous(guess.doubt.cause()).with_fix("keep that file where the map says that it is");
        if self.reader.guess(guess) { Err(refusal) } else { Ok(()) }
    }
}

fn missing(kind: &str, source: &str, answers: [&'static str; 2]) -> Guess {
    let question = format!("the {kind} {source:?} could not be read, so what it describes may be floor or wall");
    let fix = format!(
        "keep that file where the map says that it is, assume {:?}, or name the layers or the ids that block",
        format!("{source}={FLOOR}")
    );
    Guess::new(source, answers, question).settled_by(fix, &[Setting::Assume, Setting::Layer, Setting::TileIds])
}
