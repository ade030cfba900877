//! Turns running out of memory into a plain refusal, where Rust would abort.
#![expect(unsafe_code, reason = "only a global allocator sees every failed allocation")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

struct Refusing;

#[global_allocator]
static ALLOCATOR: Refusing = Refusing;

#[inline]
fn checked(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        // Neither of these allocates, and exiting does not unwind.
        crate::screens::restore_terminal();
        let message = b"error: there is not enough memory for this\n  fix: free some memory, or use a smaller maze\n";
        let _ = std::io::stderr().write_all(message);
        std::process::exit(2);
    }
    memory
}

// SAFETY: every call goes to the system allocator with its arguments unchanged, and its result comes back unchanged.
unsafe impl GlobalAlloc for Refusing {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        checked(unsafe { System.realloc(memory, layout, new_size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}
