//! What a proved rule is handed over as.

mod editorial;
mod moves;
pub(crate) mod picture;
mod program;
mod smt;
mod steps;
mod syntax;
mod witness;

pub(crate) use self::editorial::editorial;
pub(crate) use self::program::program;
pub(crate) use self::smt::smt;
pub(crate) use self::syntax::Language;

/// `items` with commas between them, in lines that start with `indent` and stay short.
fn wrapped(items: impl IntoIterator<Item = String>, indent: &str) -> String {
    const WIDTH: usize = 100;
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines
            .last_mut()
            .filter(|line| line.len() + item.len() + 2 <= WIDTH)
        {
            Some(line) => *line += &format!(" {item},"),
            None => lines.push(format!("{indent}{item},")),
        }
    }
    lines.join("\n")
}
