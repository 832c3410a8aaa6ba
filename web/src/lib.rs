//! The studio's one function, for `site/worker.js` to call.
//!
//! Bytes cross in one buffer: the worker asks for room, writes a request there, calls `answer`, and reads the reply.

use std::cell::RefCell;

use dauber::studio::{Host, Studio, progress_message};

// SAFETY: the worker reads or writes only the range that it is given, and only during the call. One that throws
// never resumes this instance, so no Rust code sees a state that was left half changed.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Sends a message before the reply.
    fn tell(message: *const u8, length: usize);
    /// Throws if the font has yet to be fetched.
    fn font_length(path: *const u8, length: usize) -> usize;
    fn copy_font(path: *const u8, length: usize, to: *mut u8);
    /// Throws.
    safe fn need_whole() -> !;
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static STUDIO: RefCell<Studio> = {
        Host { font, need_whole: || need_whole() }.install();
        RefCell::default()
    };
}

fn font(path: &str) -> &'static [u8] {
    // SAFETY: `path` is whole, and `bytes` has the length of the font.
    unsafe {
        let bytes = vec![0; font_length(path.as_ptr(), path.len())].leak();
        copy_font(path.as_ptr(), path.len(), bytes.as_mut_ptr());
        bytes
    }
}

/// Makes the buffer so long, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn room_for(length: usize) -> *mut u8 {
    BUFFER.set(vec![0; length]);
    buffer()
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer() -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

/// Replaces the request in the buffer with its reply, and returns the length of that.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    let progress = |percent| {
        let message = progress_message(percent);
        // SAFETY: `message` is whole.
        unsafe { tell(message.as_ptr(), message.len()) };
        // The page cancels by ending the worker.
        true
    };
    BUFFER.set(STUDIO.with_borrow_mut(|studio| studio.answer(&BUFFER.take(), &progress)));
    BUFFER.with_borrow(Vec::len)
}
