//! The calls between this module and its worker. `web/src/worker/bridge.ts` is the other side.

#![allow(unsafe_code)]

use std::io::{self, Read};
use std::time::Duration;

mod imported {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn milliseconds() -> f64;
        /// Takes the share of a table that is filled.
        pub safe fn progress(share: f64);
        /// Copies at most `room` bytes of the input to `start`, and returns how many.
        pub fn read(start: *mut u8, room: usize) -> usize;
        /// Copies a file's name and its content.
        pub fn file(name: *const u8, name_length: usize, start: *const u8, length: usize);
        /// Copies the reply. A call that ends without one ran out of memory.
        pub fn reply(start: *const u8, length: usize);
    }
}

pub use imported::progress;

/// Answers the request that is the first line of the input.
// SAFETY: nothing else that is linked has this name.
#[unsafe(no_mangle)]
extern "C" fn answer() {
    oneortwo::report::set_clock(|| Duration::from_secs_f64(imported::milliseconds() / 1e3));
    std::panic::set_hook(Box::new(|panic| reply(&crate::fault(panic))));
    reply(&crate::answer(io::BufReader::with_capacity(1 << 20, Input)));
}

fn reply(reply: &serde_json::Value) {
    let reply = reply.to_string();
    // SAFETY: the host only reads the bytes of this string, and before it returns.
    unsafe { imported::reply(reply.as_ptr(), reply.len()) }
}

/// Adds a file to the reply.
pub fn attach(name: &str, content: &[u8]) {
    // SAFETY: the host only reads the bytes of these slices, and before it returns.
    unsafe { imported::file(name.as_ptr(), name.len(), content.as_ptr(), content.len()) }
}

struct Input;

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the host writes only within the buffer, and before it returns.
        Ok(unsafe { imported::read(buffer.as_mut_ptr(), buffer.len()) })
    }
}
