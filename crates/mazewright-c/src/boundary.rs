//! Crossing between C and Rust: statuses, the last error, pointers and lists.

use std::cell::Cell;
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

use mazewright::ErrorKind;

/// How a call ended.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum mw_status {
    /// It did what was asked. A search that finds no route is not a failure.
    MW_OK = 0,
    /// A handle or another pointer that is needed is null.
    MW_NULL = 1,
    /// The buffer is too short. The length that it needs has been written, and its contents are unspecified.
    MW_SHORT_BUFFER = 2,
    /// A number or an enum is out of range, or settings do not go together.
    MW_INVALID = 3,
    /// A position is off the map.
    MW_OFF_MAP = 4,
    /// A position is in a wall, or the unit does not fit there.
    MW_BLOCKED = 5,
    /// What was saved is damaged, or is from a later release.
    MW_MALFORMED = 6,
    /// A size is past the limits, or memory for it cannot be had.
    MW_TOO_LARGE = 7,
    /// A fault in the library. Free the handles that the call was given, and please report it.
    MW_INTERNAL = 8,
}

pub struct Failure(pub mw_status, pub String);

pub type Result<T> = std::result::Result<T, Failure>;

/// Where a call puts a result.
pub type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

/// A handle that a call changes. It does so under the handle's lock, so the reference is shared.
pub type Changed<'a, T> = Option<&'a T>;

impl From<mazewright::Error> for Failure {
    fn from(error: mazewright::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::OffMap => mw_status::MW_OFF_MAP,
            ErrorKind::Blocked => mw_status::MW_BLOCKED,
            ErrorKind::Malformed | ErrorKind::Ambiguous => mw_status::MW_MALFORMED,
            ErrorKind::TooLarge => mw_status::MW_TOO_LARGE,
            _ => mw_status::MW_INVALID,
        };
        Self(status, error.to_string())
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self(mw_status::MW_MALFORMED, format!("what was saved cannot be loaded: {error}"))
    }
}

impl<T> From<PoisonError<T>> for Failure {
    fn from(_: PoisonError<T>) -> Self {
        Self(mw_status::MW_INTERNAL, "an earlier fault has left this handle unusable; free it".into())
    }
}

const ERROR_BYTES: usize = 512;

thread_local! {
    /// It has nothing to drop, so the library can be unloaded while threads live.
    static LAST_ERROR: Cell<[u8; ERROR_BYTES]> = const { Cell::new([0; ERROR_BYTES]) };
}

/// What went wrong in the last call that failed on this thread, and what to do about it, in UTF-8. It is never null, and
/// lasts until the next failure on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn mw_last_error() -> *const c_char {
    LAST_ERROR.with(|text| text.as_ptr().cast_const().cast())
}

/// Runs the body of a call, and lets no panic out of it.
#[inline]
pub fn call(body: impl FnOnce() -> Result<()>) -> mw_status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => mw_status::MW_OK,
        Ok(Err(failure)) => remember(failure),
        Err(_) => remember(Failure(mw_status::MW_INTERNAL, "a fault in Mazewright; please report it".into())),
    }
}

#[cold]
fn remember(Failure(status, sentence): Failure) -> mw_status {
    let kept = &sentence[..sentence.floor_char_boundary(ERROR_BYTES - 1)];
    let mut text = [0; ERROR_BYTES];
    text[..kept.len()].copy_from_slice(kept.as_bytes());
    LAST_ERROR.set(text);
    status
}

pub fn invalid(sentence: impl Into<String>) -> Failure {
    Failure(mw_status::MW_INVALID, sentence.into())
}

#[inline]
pub fn need<T>(name: &str, pointer: Option<T>) -> Result<T> {
    pointer.ok_or_else(|| Failure(mw_status::MW_NULL, format!("{name} is null")))
}

#[inline]
pub fn lock<'a, T>(name: &str, handle: Option<&'a Mutex<T>>) -> Result<MutexGuard<'a, T>> {
    Ok(need(name, handle)?.lock()?)
}

/// A call that has one result.
#[inline]
pub fn answer<T>(out: Out<'_, T>, body: impl FnOnce() -> Result<T>) -> mw_status {
    call(|| {
        need("the place for the result", out)?.write(body()?);
        Ok(())
    })
}

/// A call that makes a handle. If it fails, the handle is null.
pub fn make<T>(out: Out<'_, Option<Box<T>>>, body: impl FnOnce() -> Result<T>) -> mw_status {
    call(|| {
        let handle = need("the place for the handle", out)?.write(None);
        *handle = Some(Box::new(body()?));
        Ok(())
    })
}

/// What an enum stands for. `meanings` are in the order of its values, from 0.
#[inline]
pub fn meaning<E, T: Copy>(name: &str, given: MaybeUninit<E>, meanings: &[T]) -> Result<T> {
    const { assert!(size_of::<E>() == size_of::<i32>()) };
    // SAFETY: it is as large as an i32, and the caller has set it.
    let number = unsafe { given.as_ptr().cast::<i32>().read() };
    let known = usize::try_from(number).ok().and_then(|number| meanings.get(number));
    known.copied().ok_or_else(|| invalid(format!("{number} is no {name}; use 0 to {}", meanings.len() - 1)))
}

/// A number that must fit a smaller type.
#[inline]
pub fn within<T: TryFrom<i32>>(name: &str, number: i32, range: &str) -> Result<T> {
    number.try_into().map_err(|_| invalid(format!("{name} cannot be {number}; use {range}")))
}

fn check_list<T>(name: &str, first: *const T, count: usize) -> Result<()> {
    need(name, (!first.is_null()).then_some(()))?;
    let fits = count <= isize::MAX.cast_unsigned() / size_of::<T>();
    if fits { Ok(()) } else { Err(invalid(format!("{name} cannot have {count} items"))) }
}

/// The caller's list. An empty one may be null.
#[inline]
pub unsafe fn list<'a, T>(name: &str, first: *const T, count: usize) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_list(name, first, count)?;
    // SAFETY: the caller says that so many are there.
    Ok(unsafe { std::slice::from_raw_parts(first, count) })
}

/// The caller's buffer. One with no room may be null.
pub struct Buffer<'a, T>(&'a mut [MaybeUninit<T>]);

impl<T> Buffer<'_, T> {
    #[inline]
    pub unsafe fn new(first: *mut T, capacity: usize) -> Result<Self> {
        if capacity == 0 {
            return Ok(Self(&mut []));
        }
        check_list("the buffer", first, capacity)?;
        // SAFETY: the caller says that it has room for so many.
        Ok(Self(unsafe { std::slice::from_raw_parts_mut(first.cast(), capacity) }))
    }

    /// Writes the items, and how many there are.
    #[inline]
    pub fn fill(self, items: impl IntoIterator<Item = T>, count: &mut MaybeUninit<usize>) -> Result<()> {
        let (mut items, capacity) = (items.into_iter(), self.0.len());
        let written = self.0.iter_mut().zip(&mut items).map(|(place, item)| place.write(item)).count();
        let needed = *count.write(written + items.count());
        if needed <= capacity {
            return Ok(());
        }
        Err(Failure(mw_status::MW_SHORT_BUFFER, format!("the buffer has room for {capacity}, and {needed} are needed")))
    }
}

/// A call whose result is a list. `body` is given what writes it.
#[inline]
pub unsafe fn listing<T>(
    (first, capacity, count): (*mut T, usize, Out<'_, usize>),
    body: impl FnOnce(Listing<'_, T>) -> Result<()>,
) -> mw_status {
    call(|| body(Listing(unsafe { Buffer::new(first, capacity) }?, need("the place for the count", count)?)))
}

pub struct Listing<'a, T>(Buffer<'a, T>, &'a mut MaybeUninit<usize>);

impl<T> Listing<'_, T> {
    #[inline]
    pub fn of(self, items: impl IntoIterator<Item = impl Into<T>>) -> Result<()> {
        self.0.fill(items.into_iter().map(Into::into), self.1)
    }
}
