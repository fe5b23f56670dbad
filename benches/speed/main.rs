//! Whole-process timings beside their baselines. `cargo bench --bench speed [-- PART]`.

mod check;
mod commands;
mod digits;
mod games;
mod growth;
mod map;
mod octal;
mod problems;
mod solve;
mod sums;
mod timing;

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let parts: &[(&str, fn())] = &[
        ("solve", solve::run),
        ("games", games::run),
        ("map", map::run),
        ("check", check::run),
        ("digits", digits::run),
        ("octal", octal::run),
        ("sums", sums::run),
        ("problems", problems::run),
        ("growth", growth::run),
        ("commands", commands::run),
    ];
    for &(name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            run();
        }
    }
}
