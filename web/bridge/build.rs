//! How the module is linked.

fn main() {
    // The library's limits on nesting assume the stack of a main thread.
    println!("cargo::rustc-link-arg-cdylib=-zstack-size={}", 8 << 20);
    // Otherwise every call and address is padded to five bytes.
    println!("cargo::rustc-link-arg-cdylib=--compress-relocations");
    println!("cargo::rustc-link-arg-cdylib=--strip-debug");
}
