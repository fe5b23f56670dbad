//! What `-o` does to the file that it names.

#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::Command;

use crate::support::*;

/// `$0` is the program.
fn shell(script: &str, folder: &Path) -> Ran {
    run_command(
        Command::new("sh")
            .args(["-c", script, PROGRAM])
            .current_dir(folder),
        "",
    )
}

fn names(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.csv"), "old").unwrap();
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" map --size 300 -o map.csv";
    shell(script, folder.path()).fails(2, "cannot write map.csv");
    assert_eq!(shell("cat *", folder.path()).ok(), "old");
}

#[test]
fn an_open_descriptor_is_written_to_and_not_replaced() {
    let expected = format!("keep\n{}", run(&["cases"]).ok());
    for target in [
        "/dev/stdout >> log",
        "/dev/stderr 2>> log",
        "/dev/fd/3 3>> log",
        "/proc/self/fd/1 >> log",
        "link >> log",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let script =
            format!("ln -s /dev/stdout link; echo keep > log; \"$0\" cases -o {target}; cat log");
        assert_eq!(shell(&script, folder.path()).ok(), expected, "{target}");
    }
}

#[test]
fn a_link_stays_and_its_target_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let script = "mkdir a; ln -s ../new a/b; ln -s a/b link; \"$0\" cases -o link && test -L link -a -L a/b && cat new";
    assert_eq!(shell(script, folder.path()).ok(), run(&["cases"]).ok());
    shell("ln -s loop loop; \"$0\" cases -o loop", folder.path()).fails(2, "symbolic links");
}

#[test]
fn a_signal_or_the_time_limit_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["map", "--size", "8000", "-o", "m.csv", "--time-limit"];
    for signal in ["INT", "TERM"] {
        let mut command = Command::new(PROGRAM);
        let mut child = command
            .args(arguments)
            .arg("600")
            .current_dir(&folder)
            .spawn()
            .unwrap();
        while names(folder.path()).is_empty() {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::yield_now();
        }
        shell(&format!("kill -{signal} {}", child.id()), folder.path()).ok();
        assert_eq!(child.wait().unwrap().code(), None);
        assert_eq!(names(folder.path()), [""; 0]);
    }
    shell(
        &format!("\"$0\" {} 0.2", arguments.join(" ")),
        folder.path(),
    )
    .fails(3, "time");
    assert_eq!(names(folder.path()), [""; 0]);
}
