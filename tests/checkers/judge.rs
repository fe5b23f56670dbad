//! The program under online-judge-tools, on generated cases.

use std::process::Command;

use crate::support::*;

/// Notes that the installed versions were just looked up, so that `oj` asks no server for updates.
const OFFLINE: &str = "
import json, pathlib, time
from importlib.metadata import version
from onlinejudge.utils import user_cache_dir
user_cache_dir.mkdir(parents=True)
names = ['online-judge-tools', 'online-judge-api-client']
(user_cache_dir / 'pypi.json').write_text(json.dumps({name: {'time': int(time.time()), 'version': version(name)} for name in names}))
";

#[test]
fn oj_passes_the_program_and_fails_a_wrong_one() {
    let folder = tempfile::tempdir().unwrap();
    let tool = |program: &str, arguments: &[&str], input: &str| {
        let mut command = Command::new(program);
        run_command(
            command
                .args(arguments)
                .current_dir(&folder)
                .env("HOME", folder.path())
                .env("XDG_CACHE_HOME", folder.path()),
            input,
        )
    };
    tool("python3", &["-c", OFFLINE], "").ok();
    std::fs::create_dir(folder.path().join("test")).unwrap();
    let reference = run(&["export", "python"]).ok();
    for (seed, max) in ["10", "10**9", "10**18"].into_iter().enumerate() {
        let input = run(&["cases", "--max", max, "--seed", &seed.to_string()]).ok();
        std::fs::write(
            folder.path().join(format!("test/{seed}.out")),
            tool("python3", &["-c", &reference], &input).ok(),
        )
        .unwrap();
        std::fs::write(folder.path().join(format!("test/{seed}.in")), input).unwrap();
    }
    let passed = tool("oj", &["test", "-c", &format!("'{PROGRAM}'")], "").ok();
    assert!(passed.contains("3 cases"), "{passed}");
    assert_eq!(
        tool(
            "oj",
            &[
                "test",
                "-c",
                &format!("'{PROGRAM}' -g own-boxes --players Chef,Chefina")
            ],
            ""
        )
        .code,
        1
    );
}
