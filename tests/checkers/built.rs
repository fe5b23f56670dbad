//! An exported program, compiled with warnings as errors and with every check on.

use std::path::Path;
use std::process::Command;
use std::rc::Rc;

use tempfile::TempDir;

use crate::support::*;

/// Those that are quick to build one at a time, with today's tools.
pub const LANGUAGES: [&str; 3] = ["cpp", "python", "rust"];

/// The oldest and oddest tools that the docs promise. Each starts with its language.
pub const OLD_TOOLS: [&str; 5] = [
    "java",
    "cpp on 32 bits",
    "python 3.6",
    "python by PyPy",
    "rust 1.41",
];

const CPP: &str = "c++ -std=c++11 -Wall -Wextra -Wshadow -pedantic-errors -Werror -D_GLIBCXX_ASSERTIONS \
    -fsanitize=undefined,float-cast-overflow -fno-sanitize-recover=all a.cpp";

pub struct Built {
    folder: Rc<TempDir>,
    command: String,
}

impl Built {
    #[track_caller]
    pub fn new(tool: &str, options: &[&str]) -> Self {
        Self::all(tool, &[export(tool, options)]).remove(0)
    }

    /// Java's compiler is slow to start, so it takes them together, each in a package of its own.
    #[track_caller]
    pub fn all(tool: &str, sources: &[String]) -> Vec<Self> {
        let (file, compile, start) = match tool {
            "cpp" => ("a.cpp", format!("{CPP} -O1 -Wconversion"), "./a.out"),
            "cpp on 32 bits" => ("a.cpp", format!("{CPP} -m32"), "./a.out"),
            "rust" => (
                "a.rs",
                "rustc -D warnings -C opt-level=1 -C overflow-checks a.rs".into(),
                "./a",
            ),
            "rust 1.41" => ("a.rs", "rustc-1.41 -D warnings a.rs".into(), "./a"),
            "python" => ("a.py", "true".into(), "python3 -W error a.py"),
            "python 3.6" => ("a.py", "true".into(), "LC_ALL=C python3.6 -W error a.py"),
            "python by PyPy" => ("a.py", "true".into(), "pypy3 -W error a.py"),
            "java" => (
                "Main.java",
                "true".into(),
                "java -XX:TieredStopAtLevel=1 -Xmx256m -cp .. ${PWD##*/}.Main",
            ),
            _ => panic!("{tool} is no tool"),
        };
        let folder = Rc::new(tempfile::tempdir().unwrap());
        let mut programs: Vec<Self> = Vec::new();
        for (number, source) in sources.iter().enumerate() {
            let (name, is_java) = (format!("program{number}"), tool == "java");
            let own = folder.path().join(&name);
            let package = if is_java {
                format!("package {name}; ")
            } else {
                String::new()
            };
            std::fs::create_dir(&own).unwrap();
            std::fs::write(own.join(file), package + source).unwrap();
            let compiled = shell(&own, &compile, "");
            assert_eq!(compiled.code, 0, "{}\n{source}", compiled.err);
            programs.push(Self {
                folder: Rc::clone(&folder),
                command: format!("cd {name} && {start}"),
            });
        }
        if tool == "java" {
            let javac = "javac -J-XX:TieredStopAtLevel=1 --release 8 -encoding ascii -Xlint:all,-options -Werror */Main.java";
            let compiled = shell(folder.path(), javac, "");
            assert_eq!(compiled.code, 0, "{}", compiled.err);
        }
        programs
    }

    pub fn run(&self, input: &str) -> Ran {
        shell(self.folder.path(), &self.command, input)
    }
}

pub fn language_of(tool: &str) -> &str {
    tool.split(' ').next().unwrap()
}

/// The source for `tool`.
#[track_caller]
pub fn export(tool: &str, options: &[&str]) -> String {
    run(&[&["export", language_of(tool)], options].concat()).ok()
}

fn shell(folder: &Path, script: &str, input: &str) -> Ran {
    run_command(
        Command::new("sh").args(["-c", script]).current_dir(folder),
        input,
    )
}
