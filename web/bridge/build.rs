//! The library's limits on nesting assume the stack of a main thread.

fn main() {
    println!("cargo::rustc-link-arg-cdylib=-zstack-size={}", 8 << 20);
}
