//! What blocks in an LDtk level. Nothing standard says, so it is chosen by name from what the level offers.

use std::collections::{BTreeMap, BTreeSet};

use super::pieces::{Kind, Piece, tile_traits, value_traits};
use super::project::{Definitions, Layer};
use crate::base::error::{Error, Result};
use crate::base::names::list;
use crate::base::setting::Setting;
use crate::formats::account::Account;
use crate::formats::editor::blocker::{Blocker, Blockers, or_name_what_blocks};
use crate::formats::editor::costs::has_cost;
use crate::formats::editor::traits::truth;
use crate::formats::editor::words::{Sense, Words};
use crate::formats::guess::Guess;
use crate::formats::reader::Reader;

/// What a layer is called by someone who has only one, and paints the walls in it.
const BLAND_NAMES: &str = "int grid intgrid layer map level tile main maze";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    Wall,
    LikelierWall,
    LikelierFloor,
    Floor,
}

impl Verdict {
    /// Whether a piece blocks in this reading.
    pub(super) fn blocks(self, piece: &Piece<'_>, reader: &Reader) -> bool {
        let ask = |guess: fn(String, &str) -> Guess| {
            reader.guess(or_name_what_blocks(guess(subject(piece), &piece.describe())))
        };
        match self {
            Self::Wall => true,
            Self::LikelierWall => !ask(Guess::may_be_floor),
            Self::LikelierFloor => ask(Guess::may_be_wall),
            Self::Floor => false,
        }
    }
}

fn subject(piece: &Piece<'_>) -> String {
    match (piece.kind, piece.traits.class.as_str()) {
        (Kind::Value(number), "") => format!("{} {number}", piece.layer.name),
        (_, "") => piece.traits.claims().first().map_or_else(|| piece.layer.name.clone(), |claim| claim.0.subject()),
        (_, name) => name.into(),
    }
}

fn meets(piece: &Piece<'_>, blockers: &Blockers) -> bool {
    // The tiles of an IntGrid layer are only the pictures of its values.
    let is_content = piece.is_value() || piece.layer.kind != "IntGrid";
    is_content && blockers.contains(&Blocker::Layer(piece.layer.name.clone()))
        || matches!(piece.kind, Kind::Value(number) if blockers.contains(&Blocker::Tile(number)))
        || piece.traits.meets(blockers)
}

/// The verdicts of the settings. A name that the project lacks is refused, as are numbers that are all unused.
pub(super) fn named(
    pieces: &[Piece<'_>],
    layers: &[Layer],
    definitions: &Definitions,
    reader: &Reader,
    account: &mut Account,
) -> Result<Vec<Verdict>> {
    let mut unused = Vec::new();
    for blocker in &reader.blockers {
        let is_known = match blocker {
            Blocker::Layer(name) => layers.iter().any(|layer| layer.name == *name),
            Blocker::Property(name, _) => {
                let values = layers.iter().flat_map(|layer| value_traits(layer, definitions).into_values());
                let mut defined =
                    values.chain(definitions.tilesets.iter().flat_map(|set| tile_traits(set).into_values()));
                pieces.iter().any(|piece| piece.traits.mentions(name)) || defined.any(|traits| traits.mentions(name))
            }
            _ => {
                let only = Blockers::from([blocker.clone()]);
                if !pieces.iter().any(|piece| meets(piece, &only)) {
                    unused.push(blocker);
                    account.warn(format!("{blocker} blocks no tile of the level"));
                }
                unused.len() < reader.blockers.len()
            }
        };
        if !is_known {
            return Err(offer(pieces, format!("the level does not have {blocker}")));
        }
    }
    let blockers: Blockers = reader.blockers.iter().cloned().collect();
    let is_unclear = |(name, value): (&str, &str)| {
        truth(value).is_none() && blockers.contains(&Blocker::Property(name.into(), true))
    };
    let verdict = |piece: &Piece<'_>| match piece.is_end() {
        false if meets(piece, &blockers) => Verdict::Wall,
        false if piece.traits.properties().any(is_unclear) => Verdict::LikelierFloor,
        _ => Verdict::Floor,
    };
    Ok(pieces.iter().map(verdict).collect())
}

/// The verdicts of the names in the level.
pub(super) fn guess(pieces: &[Piece<'_>], layers: &[Layer]) -> Result<Vec<Verdict>> {
    let is_painted = |piece: &&Piece<'_>| piece.is_value() && !piece.is_end();
    // In each layer, the commonest value that is not there to be walked on.
    let mut commonest: BTreeMap<&str, usize> = BTreeMap::new();
    let mut tiles: BTreeMap<&str, usize> = BTreeMap::new();
    for piece in pieces {
        if is_painted(&piece) && piece.traits.sense() != Sense::Passage {
            let most = commonest.entry(&piece.layer.name).or_default();
            *most = piece.patches.len().max(*most);
        } else if piece.kind == Kind::Tile {
            *tiles.entry(&piece.layer.name).or_default() += piece.patches.len();
        }
    }
    let of_value = |piece: &Piece<'_>| value(piece, commonest.get(&*piece.layer.name) == Some(&piece.patches.len()));
    let walls: Vec<_> = pieces.iter().filter(is_painted).filter(|piece| of_value(piece) == Verdict::Wall).collect();
    let has_collisions = walls.iter().any(|piece| Sense::of(&piece.layer.name) == Sense::Collision);
    let verdict = |piece: &Piece<'_>| {
        let area = piece.layer.width as usize * piece.layer.height as usize;
        let is_sparse = piece.kind == Kind::Tile && 2 * tiles[&*piece.layer.name] <= area;
        let own = piece.traits.sense();
        let of_layer = if piece.layer.kind == "IntGrid" { Sense::Scenery } else { Sense::of(&piece.layer.name) };
        match piece.kind {
            _ if piece.is_end() => Verdict::Floor,
            Kind::Value(_) => of_value(piece),
            _ if own.blocks() => Verdict::Wall,
            _ if own == Sense::OneSided => Verdict::LikelierWall,
            Kind::Tile | Kind::AutoTile if has_cost(&piece.traits) && !of_layer.blocks() => Verdict::Floor,
            _ if own == Sense::Hazard => Verdict::LikelierFloor,
            _ if own == Sense::Passage => Verdict::Floor,
            _ if of_layer == Sense::Collision => Verdict::Wall,
            // Beside painted walls, such tiles may be their pictures.
            _ if of_layer == Sense::Wall && (walls.is_empty() || piece.kind == Kind::Entity) => Verdict::Wall,
            _ if of_layer <= Sense::Hazard => Verdict::LikelierFloor,
            Kind::Entity if own.min(of_layer).may_block() => Verdict::LikelierFloor,
            _ if !has_collisions && (own.may_block() || is_sparse && !own.is_floor() && !of_layer.is_floor()) => {
                Verdict::LikelierFloor
            }
            _ => Verdict::Floor,
        }
    };
    let mut verdicts: Vec<Verdict> = pieces.iter().map(verdict).collect();
    if verdicts.iter().any(|&verdict| verdict <= Verdict::LikelierWall) {
        return Ok(verdicts);
    }
    let painted: Vec<usize> = (0..pieces.len()).filter(|&index| is_painted(&&pieces[index])).collect();
    match painted[..] {
        [] if layers.iter().all(|layer| layer.kind != "IntGrid") => {
            return Err(offer(pieces, "nothing in the level says what blocks".into()));
        }
        [only] if pieces[only].traits.class.is_empty() && verdicts[only] != Verdict::Floor => {
            let is_bland = Words::of(&pieces[only].layer.name).are_all_in(&[BLAND_NAMES]);
            verdicts[only] = if is_bland { Verdict::Wall } else { Verdict::LikelierWall };
        }
        _ => {}
    }
    Ok(verdicts)
}

/// What a value's name says, or else its group's, or else its layer's.
fn value(piece: &Piece<'_>, is_commonest: bool) -> Verdict {
    let own = Sense::of(&piece.traits.class);
    let group = piece.traits.tags.first().map_or(Sense::Unknown, |name| Sense::of(name));
    let layer = Sense::of(&piece.layer.name);
    if own.blocks() || group.blocks() && own != Sense::Passage {
        Verdict::Wall
    } else if group.blocks() {
        Verdict::LikelierWall
    } else if own == Sense::Passage || group == Sense::Passage {
        Verdict::Floor
    } else if layer.blocks() {
        // Such a layer also holds water, platforms and triggers.
        let is_plain = own == Sense::Obstacle || is_commonest && !own.min(group).may_block();
        if is_plain { Verdict::Wall } else { Verdict::LikelierWall }
    } else if own.min(group).is_floor() || layer.is_floor() && piece.traits.labels().next().is_none() && is_commonest {
        Verdict::Floor
    } else {
        Verdict::LikelierFloor
    }
}

fn offer(pieces: &[Piece<'_>], cause: String) -> Error {
    let all: BTreeSet<String> = pieces.iter().filter(|piece| !piece.is_end()).map(Piece::describe).collect();
    Error::ambiguous(cause)
        .with_fix(format!("choose layers, names or numbers from: {}", list(all.iter().take(24))))
        .with_settings(&[Setting::Layer, Setting::Property, Setting::TileIds])
}
