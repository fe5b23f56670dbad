//! An exported program, compiled with warnings as errors and with every check on.

use std::process::Command;

use tempfile::TempDir;

use crate::support::*;

pub const LANGUAGES: [&str; 3] = ["cpp", "python", "rust"];

pub struct Built {
    folder: TempDir,
    command: &'static str,
}

impl Built {
    #[track_caller]
    pub fn new(language: &str, options: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (file, compile, command) = match language {
            "cpp" => (
                "a.cpp",
                "c++ -std=c++11 -O1 -Wall -Wextra -Wshadow -Wconversion -pedantic -Werror -D_GLIBCXX_ASSERTIONS -fsanitize=undefined -fno-sanitize-recover=all a.cpp",
                "./a.out",
            ),
            "rust" => (
                "a.rs",
                "rustc -D warnings -C opt-level=1 -C overflow-checks a.rs",
                "./a",
            ),
            _ => ("a.py", "true", "python3 -W error a.py"),
        };
        let source = run(&[&["export", language], options].concat()).ok();
        std::fs::write(folder.path().join(file), &source).unwrap();
        let built = Self { folder, command };
        let compiled = built.shell(compile, "");
        assert_eq!(compiled.code, 0, "{}\n{source}", compiled.err);
        built
    }

    pub fn run(&self, input: &str) -> Ran {
        self.shell(self.command, input)
    }

    fn shell(&self, script: &str, input: &str) -> Ran {
        run_command(
            Command::new("sh")
                .args(["-c", script])
                .current_dir(&self.folder),
            input,
        )
    }
}
