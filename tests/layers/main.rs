//! The layout of the source: imports go one way, and some words belong to one layer.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Each imports only from those before it.
const LAYERS: [&str; 17] = [
    "base", "kernel", "bounds", "notation", "play", "machine", "table", "find", "solver", "judge",
    "check", "generate", "program", "report", "render", "library", "cli",
];

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                files(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

/// Each source file of a layer with its code, less its tests and comments.
fn sources(layer: &str) -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Vec::new();
    for path in files(&root.join(layer)) {
        let path = path.strip_prefix(&root).unwrap().to_path_buf();
        if path.extension().unwrap() == "rs" && !path.to_string_lossy().contains("test") {
            let text = std::fs::read_to_string(root.join(&path)).unwrap();
            let lines = text
                .lines()
                .take_while(|line| !line.starts_with("mod tests {"));
            let code: Vec<&str> = lines
                .filter(|line| !line.trim_start().starts_with("//"))
                .collect();
            sources.push((path, code.join("\n")));
        }
    }
    assert!(!sources.is_empty(), "{layer}");
    sources
}

/// The first name of each path in `code` that starts at the crate's root, from a module `depth` below it.
fn imports(code: &str, depth: usize) -> Vec<&str> {
    let by_crate = code.split("crate::").skip(1);
    let root = "super::".repeat(depth);
    let by_super: Vec<&str> = code.split(&root).skip(1).collect();
    let name = |rest| {
        str::split(rest, |c: char| !c.is_alphanumeric())
            .next()
            .unwrap()
    };
    by_crate.chain(by_super).map(name).collect()
}

#[test]
fn imports_go_one_way() {
    for (index, layer) in LAYERS.iter().enumerate() {
        for (path, code) in sources(layer) {
            let depth = path.components().count() - usize::from(path.ends_with("mod.rs"));
            for name in imports(&code, depth) {
                assert!(
                    LAYERS[..=index].contains(&name),
                    "{} imports `{name}`",
                    path.display()
                );
            }
        }
    }
    assert_eq!(
        imports("use crate::find::x; crate::{a}; super::super::cli", 2),
        ["find", "", "cli"]
    );
}

#[test]
fn every_folder_is_a_layer() {
    for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(
            LAYERS.contains(&name.as_str()) || ["lib.rs", "main.rs"].contains(&name.as_str()),
            "{name}"
        );
    }
}

/// Other code may ask for "a proved rule", but needs a theorem to call anything proved.
#[test]
fn only_the_kernel_says_proved() {
    for (path, code) in LAYERS
        .iter()
        .filter(|&&layer| layer != "kernel")
        .flat_map(|layer| sources(layer))
    {
        let code = code
            .replace("a proved rule", "")
            .replace("0 done or proved", "");
        assert!(
            !words(&code).any(|word| word == "proved"),
            "{}",
            path.display()
        );
        assert!(
            !code.contains("\"Proved") && !code.contains("}Proved"),
            "{}",
            path.display()
        );
    }
}

/// A problem carries intervals that were inferred outside the kernel.
#[test]
fn the_kernel_reads_no_inferred_bounds() {
    for (path, code) in sources("kernel") {
        assert!(!code.contains(".bounds"), "{}", path.display());
        // Those two only carry them, for a case and for a function.
        if !path.ends_with("game/problem.rs") && !path.ends_with("expr/builtin.rs") {
            assert!(
                !code.contains("Interval") && !code.contains("bounds"),
                "{}",
                path.display()
            );
        }
    }
}

#[test]
fn only_the_command_line_names_a_flag_or_prints() {
    for (path, code) in LAYERS
        .iter()
        .filter(|&&layer| layer != "cli")
        .flat_map(|layer| sources(layer))
    {
        let is_flag = |rest: &str| rest.starts_with(|c: char| c.is_ascii_lowercase());
        assert!(
            ![" --", "`--", "\"--"]
                .iter()
                .any(|lead| code.split(lead).skip(1).any(is_flag)),
            "{}",
            path.display()
        );
        assert!(
            !code.contains("use clap") && !code.contains("use anstream"),
            "{}",
            path.display()
        );
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// A report may ask a prover while it is made, but keeps none, and `render` never sees one.
#[test]
fn reports_are_plain_data() {
    let is_a_prover = |word: &str| word.ends_with("Prover") || ["Solved", "solved"].contains(&word);
    for (path, code) in sources("render") {
        assert!(
            !words(&code).any(|word| is_a_prover(word) || word == "Solver"),
            "{}",
            path.display()
        );
    }
    for (path, code) in sources("report") {
        let types = code
            .split("struct ")
            .skip(1)
            .chain(code.split("enum ").skip(1));
        for fields in types.map(|rest| rest.split("\n}").next().unwrap()) {
            assert!(
                !words(fields).any(|word| is_a_prover(word) || word == "Export"),
                "{}: {fields}",
                path.display()
            );
        }
    }
}

/// Files that import each other because what they describe is recursive.
const RECURSIVE: &[&[&str]] = &[
    &[
        "notation/parse",
        "notation/typed",
        "notation/lists",
        "notation/generators",
        "notation/calls",
        "notation/definitions",
    ],
    &["find/rule/phrase", "find/rule/stretches"],
];

/// For each file or folder of a layer, as in `render/words`, the siblings that it names after `super::`.
fn sibling_imports(layer: &str) -> BTreeMap<PathBuf, BTreeSet<PathBuf>> {
    let mut graph = BTreeMap::new();
    for (path, code) in sources(layer) {
        let module = match path.ends_with("mod.rs") {
            true => path.parent().unwrap().to_path_buf(),
            false => path.with_extension(""),
        };
        let names = code
            .split("super::")
            .skip(1)
            .flat_map(|rest| match rest.strip_prefix('{') {
                Some(group) => group.split('}').next().unwrap().split(',').collect(),
                None => vec![rest],
            });
        let siblings = names.filter_map(|name| words(name.trim()).next());
        let siblings = siblings.map(|name| module.with_file_name(name)).collect();
        graph.insert(module, siblings);
    }
    graph
}

#[test]
fn sibling_files_import_one_way() {
    let mut circles: Vec<(PathBuf, PathBuf)> = Vec::new();
    for graph in LAYERS.map(sibling_imports) {
        let reached_from = |start: &PathBuf| {
            let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
            while let Some(module) = pending.pop() {
                let imports = graph.get(module).into_iter().flatten();
                pending.extend(imports.filter(|&import| reached.insert(import.clone())));
            }
            reached
        };
        for (module, imports) in &graph {
            let is_allowed = |import: &PathBuf| {
                let has =
                    |group: &[&str], path: &Path| group.iter().any(|own| Path::new(own) == path);
                RECURSIVE
                    .iter()
                    .any(|group| has(group, module) && has(group, import))
            };
            let closing = imports
                .iter()
                .filter(|import| !is_allowed(import) && reached_from(import).contains(module));
            circles.extend(closing.map(|import| (module.clone(), import.clone())));
        }
    }
    assert_eq!(circles, []);
    assert!(sibling_imports("check")[Path::new("check/settle")].contains(Path::new("check/step")));
}
