//! An allocator that makes a finding of any huge block, even one that is never touched.
//!
//! Inputs have a few kilobytes and large jobs are passed over, so only a size that was trusted
//! unchecked can ask for one.

use std::alloc::{GlobalAlloc, Layout, System};

const LARGEST_BLOCK: usize = 256 << 20;

#[global_allocator]
static ALLOCATOR: Wary = Wary;

struct Wary;

fn admit(size: usize) {
    if size > LARGEST_BLOCK {
        eprintln!("a block of {size} bytes was asked for");
        // An allocator must not unwind.
        std::process::abort();
    }
}

// SAFETY: every call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Wary {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        admit(layout.size());
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        admit(layout.size());
        // SAFETY: the caller's promise.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        admit(size);
        // SAFETY: the caller's promise.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }
}
