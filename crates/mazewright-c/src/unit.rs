//! Who is asking.

use std::mem::MaybeUninit;
use std::sync::LazyLock;

use mazewright::{Corners, Moves, Profile, Stagger, Unit};

use crate::boundary::{Out, Result, list, make, meaning, mw_status, need};
use crate::values::{any_cost, cost, kind, whole};

/// A kind of unit: its moves, its size and its own costs. It never changes, so any thread may use it.
///
/// Wherever one is taken, null stands for a unit of one tile that moves 4 ways.
pub struct mw_unit(Unit);

/// How a unit moves.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum mw_moves {
    /// Up, down, left and right.
    MW_MOVES_FOUR = 0,
    /// Also diagonally, at 1.414 times the cost.
    MW_MOVES_EIGHT = 1,
    /// Also diagonally, at the same cost.
    MW_MOVES_KING = 2,
    /// On hexagons whose odd rows are shifted right.
    MW_MOVES_HEX_ODD_ROWS = 3,
    /// On hexagons whose even rows are shifted right.
    MW_MOVES_HEX_EVEN_ROWS = 4,
    /// On hexagons whose odd columns are shifted down.
    MW_MOVES_HEX_ODD_COLUMNS = 5,
    /// On hexagons whose even columns are shifted down.
    MW_MOVES_HEX_EVEN_COLUMNS = 6,
}

/// Which blocked tiles a diagonal may pass.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum mw_corners {
    /// Neither of the two beside it.
    MW_CORNERS_NEVER = 0,
    /// One of them.
    MW_CORNERS_ONE = 1,
    /// Both.
    MW_CORNERS_ALWAYS = 2,
}

/// What a price is for.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum mw_priced {
    /// Open tiles of the kind. A cost of 0 closes them.
    MW_PRICED_TILES = 0,
    /// Walls of the kind, which the unit can then enter: a shut door, or deep water.
    MW_PRICED_WALLS = 1,
    /// Steps of the kind. A cost of 0 forbids them, and -1 leaves them to the tile that they enter.
    MW_PRICED_STEPS = 2,
    /// Links of the kind. A cost of -1 forbids them.
    MW_PRICED_LINKS = 3,
}

/// What one kind of thing costs one kind of unit, whatever the map says.
#[repr(C)]
pub struct mw_price {
    /// What it is for.
    pub what: MaybeUninit<mw_priced>,
    /// Its kind, from 0 to 255.
    pub kind: i32,
    /// Its cost.
    pub cost: i32,
}

/// A unit's rules. All zeros are a unit of one tile that moves 4 ways.
#[repr(C)]
pub struct mw_unit_options {
    /// How it moves.
    pub moves: MaybeUninit<mw_moves>,
    /// Which corners it cuts.
    pub corners: MaybeUninit<mw_corners>,
    /// With `MW_MOVES_EIGHT`, another price for a diagonal, from 1 to 2 with up to two decimals.
    pub diagonal: f64,
    /// The side of its square, whose top-left tile is its position.
    pub size: i32,
    /// Its own costs.
    pub prices: *const mw_price,
    /// How many there are.
    pub price_count: usize,
}

#[inline]
pub fn or_usual(unit: Option<&mw_unit>) -> &Unit {
    static USUAL: LazyLock<Unit> = LazyLock::new(|| Unit::new(Moves::Four));
    unit.map_or_else(|| &*USUAL, |unit| &unit.0)
}

fn with_price(profile: Profile, price: &mw_price) -> Result<Profile> {
    use mw_priced::*;
    let of = kind(price.kind)?;
    Ok(
        match meaning(
            "thing to price",
            price.what,
            &[MW_PRICED_TILES, MW_PRICED_WALLS, MW_PRICED_STEPS, MW_PRICED_LINKS],
        )? {
            MW_PRICED_TILES => profile.cost(of, cost(price.cost)?),
            MW_PRICED_WALLS => profile.through(of, cost(price.cost)?),
            MW_PRICED_STEPS => profile.step(of, any_cost(price.cost)?),
            MW_PRICED_LINKS => {
                profile.link(of, (price.cost != -1).then(|| whole("a link's cost", price.cost)).transpose()?)
            }
        },
    )
}

/// Makes a unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_unit_new(options: Option<&mw_unit_options>, unit: Out<Option<Box<mw_unit>>>) -> mw_status {
    make(unit, || {
        let options = need("the options", options)?;
        let corners = meaning("corner rule", options.corners, &[Corners::Never, Corners::One, Corners::Always])?;
        let [odd_rows, even_rows, odd_columns, even_columns] =
            [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns].map(Moves::Hex);
        let all =
            [Moves::Four, Moves::Eight(corners), Moves::King(corners), odd_rows, even_rows, odd_columns, even_columns];
        let mut moves = meaning("way to move", options.moves, &all)?;
        if options.diagonal != 0.0 {
            moves = moves.diagonal(options.diagonal)?;
        }
        let unit = Unit::new(moves).size(whole("a unit's size", options.size)?.max(1));
        Ok(mw_unit(match unsafe { list("the list of prices", options.prices, options.price_count) }? {
            [] => unit,
            prices => unit.profile(prices.iter().try_fold(Profile::new(), with_price)?),
        }))
    })
}

/// Frees a unit. What was made with it keeps its own copy.
#[unsafe(no_mangle)]
pub extern "C" fn mw_unit_free(unit: Option<Box<mw_unit>>) {
    drop(unit);
}
