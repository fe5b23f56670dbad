//! How often a rule is guessed, and how often a guess is false.
//! `cargo bench --bench guesses [-- statements | FAMILY...]`; `SEED` picks other games and `VERBOSE` lists them.

mod false_offers;
mod families;
mod program;
mod statements;

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|word| word == name);
    if is_wanted("statements") {
        statements::run();
    }
    let seed: u64 = std::env::var("SEED").map_or(1, |seed| seed.parse().expect("SEED is a number"));
    let families = families::ALL.iter().filter(|family| is_wanted(family.name));
    false_offers::run(families, seed);
}
