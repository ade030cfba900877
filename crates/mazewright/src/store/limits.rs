//! The size limit, and allocation that fails with an error instead of an abort.

use bytemuck::Zeroable;

use crate::base::error::{Error, Result};
use crate::base::wording::Wording;

/// The most tiles that a map may have.
pub(crate) const MAX_TILES: u64 = 1 << 30;

/// The most pixels that a picture may have.
#[cfg(feature = "pictures")]
pub(crate) const MAX_PIXELS: u64 = 256_000_000;

fn sized(before: &str, width: u64, height: u64, after: &str) -> Wording {
    Wording::by_axes(|axes| {
        let (first, second) = axes.order(width, height);
        format!("{before}{first}x{second} {after}")
    })
}

fn past_limit(width: u64, height: u64, units: &str) -> Error {
    Error::too_large(sized("", width, height, &format!("{units} is past the limit of 2^30 ({MAX_TILES}) tiles")))
}

/// Refuses a map of tiles that is empty or past the limit, before anything is allocated for it.
pub(crate) fn check_tiles(width: u64, height: u64) -> Result<(u32, u32)> {
    if width == 0 || height == 0 {
        return Err(Error::invalid(sized("a size of ", width, height, "is empty"))
            .with_fix("the width and the height must be at least 1"));
    }
    if width.saturating_mul(height) > MAX_TILES {
        return Err(past_limit(width, height, "tiles").with_fix("use a smaller map"));
    }
    Ok((width as u32, height as u32))
}

/// The same check for a maze of cells, which is as large as its form in tiles.
pub(crate) fn check_cells(width: u64, height: u64) -> Result<(u32, u32)> {
    let tiles = |cells: u64| cells.saturating_mul(2).saturating_add(1);
    if width > 0 && height > 0 && tiles(width).saturating_mul(tiles(height)) > MAX_TILES {
        return Err(past_limit(width, height, "cells")
            .with_fix("WxH cells take (2W+1)x(2H+1) tiles, so the largest square is 16383x16383"));
    }
    check_tiles(width, height)
}

/// A vector of zeros. The system hands out its pages as they are touched, so a search pays only for what it visits.
pub(crate) fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| {
        let megabytes = len.saturating_mul(size_of::<T>()).div_ceil(1 << 20);
        Error::too_large(format!("there is not enough memory for a table of {megabytes} MB"))
            .with_fix("free some memory, or use a smaller map")
    })
}

/// A vector of zeros that will be filled, and then read at random.
pub(crate) fn dense<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    #[cfg_attr(not(target_os = "linux"), expect(unused_mut))]
    let mut table = zeroed(len)?;
    #[cfg(target_os = "linux")]
    crate::store::huge_pages::advise(&mut table);
    Ok(table)
}

/// Makes a scratch table at least `len` long. Its contents are left over or zero.
pub(crate) fn grow<T: Zeroable>(table: &mut Vec<T>, len: usize) -> Result<()> {
    if table.len() < len {
        *table = zeroed(len)?;
    }
    Ok(())
}
