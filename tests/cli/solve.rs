use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::support::*;

const VERDICTS: &str = "Chef\nChefina\nChef\n";

#[test]
fn ordinary_forms_read_as_a_clean_file() {
    let utf16: Vec<u8> = "\u{feff}3\r\n1 1\r\n2 2\r\n5 2\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let forms: [&[u8]; 17] = [
        b"3\n1 1\n2 2\n5 2\n",
        b"1 1\n2 2\n5 2",
        b"3\r\n1 1\r\n2 2\r\n5 2\r\n",
        b"3\r1 1\r2 2\r5 2\r",
        b"\xEF\xBB\xBF3\n1 1\n2 2\n5 2\n",
        &utf16,
        b"\n 3 \n\n\t1\t1\n  2   2 \n5\xC2\xA02\xC2\xA0\n\n",
        b"+03\n001 +1\n2 02\n5 2\n",
        b"3\n1 1\n2 2\n5 2\n\x1a",
        b"3\n1 1\n2 2\n5 2\x1a",
        b"# cases\n3 # count\n1 1 # 4 4\n2 2#\n5 2\n",
        b"1 1 # \x1a\n2 2 # \x1a\n5 2\n",
        b"3,\n1,1,,\n2, 2\n,,\n5,2\n",
        b"\"3\";\"\"\n\"1\";\"1\";\"\"\n2;2\n\"5\";2\n",
        b"Round 7\n\"x\",\"y\"\n1,1\n2,2\n5,2\n",
        b"T\n3\nX Y\n1 1\n2 2\n5 2\n",
        "Übung\n1 1\n2 2\n5 2\n".as_bytes(),
    ];
    for form in forms {
        assert_eq!(feed(&[], form).ok(), VERDICTS, "{}", form.escape_ascii());
    }
    assert!(
        feed(&[], "x y\n1 1\n")
            .err
            .contains("line 1: skipped the heading `x y`")
    );
}

#[test]
fn bad_lines_are_named_after_the_verdicts_before_them() {
    for (line, cause) in [
        ("-1 2", "`-1` is negative"),
        ("1.5 2", "`1.5` is a fraction"),
        ("1e9 2", "`1e9` has an exponent"),
        ("one 2", "`one` is not a number"),
        ("1,000 2", "`1,000` is a fraction, or has grouped digits"),
        (
            "1,2",
            "`1,2` is separated by commas, but the first case by blanks",
        ),
        ("#DIV/0! 2", "`#DIV/0!` is not a number"),
        ("1", "too few numbers"),
        ("1 2 3 4 5", "too many numbers"),
        ("\x1b[2J 1", "`\\u{1b}[2J` is not a number"),
        (
            &format!("1{} 1", "0".repeat(1_000_000)),
            "a number of 1000001 digits is past the limit",
        ),
    ] {
        assert_eq!(
            feed(&[], format!("3\n1 1\n{line}\n2 2\n"))
                .fails(2, &format!("line 3: {cause}"))
                .out,
            "Chef\n"
        );
    }
    feed(&[], "2\n1 1\n").fails(
        2,
        "line 2: the input ends after 1 case, but the count on line 1 is 2",
    );
    assert_eq!(
        feed(&[], "1\n1 1\n2 2\n")
            .fails(2, "line 3: more cases than the count")
            .out,
        "Chef\n"
    );
    feed(&[], "").fails(2, "no input");
    feed(&[], "x,y\nNaN,1\n2,2\n").fails(2, "line 2: `NaN` is not a number");
    feed(&["--input", "zeros"], "1 1\n0\n2 2\n").fails(2, "line 2: too few numbers");
    feed(&[], "99999999999999999999999\n").fails(2, "line 1: the count");
    feed(&[], "1 1\n2\x1a2 2\n").fails(2, "line 2: `2\\u{1a}2` is not a number");
    feed(&[], "1\0 \x001\0\n\0").fails(2, "NUL");
    feed(&[], vec![b'7'; 9_000_000]).fails(2, "line 1: the line is past the limit");
}

#[test]
fn a_byte_that_is_not_utf8_has_one_message() {
    const MESSAGE: &str = "line 2: a byte is not UTF-8; save the file as UTF-8";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.game");
    // The page's decoder hands the library U+FFFD for such a byte.
    for stray in [&b"\xA0"[..], b"\xDC", "\u{fffd}".as_bytes()] {
        let with_stray = |text: &str| {
            text.split('?')
                .map(str::as_bytes)
                .collect::<Vec<_>>()
                .join(stray)
        };
        for cases in ["1\n1?1\n", "\ny?x\n5 2\n", "\n?bung\n1 1\n"] {
            feed(&[], with_stray(cases)).fails(2, MESSAGE);
        }
        feed(&["-g", "hdu1846"], with_stray("1\n1?1\n")).fails(2, MESSAGE);
        assert_eq!(feed(&[], with_stray("1 1 # ?\n")).ok(), "Chef\n");
        for line in [
            "both:?n -= 1",
            "play: mis?re",
            "players: A, ?",
            "?both: n -= 1",
        ] {
            std::fs::write(&path, with_stray(&format!("piles: n\n{line}"))).unwrap();
            run(&["-g", path.to_str().unwrap()]).fails(2, MESSAGE);
        }
    }
}

#[test]
fn a_game_file_may_have_marks_at_both_ends() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.game");
    std::fs::write(&path, "\u{feff}piles: n\r\nboth: n -= 1\r\n\x1a").unwrap();
    assert_eq!(
        verdicts(&["-g", path.to_str().unwrap()], "2\n3\n4\n"),
        [true, false]
    );
}

#[test]
fn options_change_the_starter_the_names_and_the_framing() {
    assert_eq!(
        feed(&["--first", "right"], "1 1\n2 2\n5 2\n").ok(),
        "Chefina\nChef\nChef\n"
    );
    assert_eq!(
        feed(&["solve", "-", "--players", "A,B", "--first", "B"], "1 1\n").ok(),
        "B\n"
    );
    let long = ["--players", "the first of the two players,the second"];
    assert_eq!(
        feed(&long, "1 1\n".repeat(200)).ok(),
        "the first of the two players\n".repeat(200)
    );
    assert_eq!(
        feed(&["--input", "zeros"], "1 1\n".repeat(200) + "0 0\nrest").ok(),
        "Chef\n".repeat(200)
    );
    assert_eq!(feed(&[], "0\n").ok(), "");
    feed(&["--input", "count"], "1 1\n").fails(2, "expected the count");
    feed(&["--input", "lines"], "1\n1 1\n").fails(2, "too few");
    feed(&["--first", "Bob"], "").fails(2, "not a player");
    assert!(run(&["completions", "bash"]).ok().contains("--players"));
}

#[test]
fn piles_may_have_a_million_digits() {
    let (nines, below) = ("9".repeat(1_000_000), "9".repeat(999_999) + "8");
    assert_eq!(
        feed(
            &[],
            format!("{nines} {nines}\n{nines} {below}\n{below} 7\n")
        )
        .ok(),
        VERDICTS
    );
}

#[test]
fn an_error_deep_in_a_large_file_has_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cases.txt");
    std::fs::write(
        &path,
        format!(
            "\u{feff}{}1 -1\r\n{}",
            "1001 1001\r\n".repeat(400_000),
            "2 2\r\n".repeat(100_000)
        ),
    )
    .unwrap();
    assert_eq!(
        run(&[path.to_str().unwrap()])
            .fails(2, "line 400001: `-1`")
            .out,
        "Chef\n".repeat(400_000)
    );
}

#[test]
fn each_line_is_answered_as_it_arrives_and_a_closed_pipe_is_quiet() {
    let mut child = Command::new(PROGRAM)
        .args(["--input", "lines", "-e", "piles: n; both: n -= 1"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut line) = (child.stdin.take().unwrap(), String::new());
    input.write_all(b"1\n").unwrap();
    BufReader::new(child.stdout.take().unwrap())
        .read_line(&mut line)
        .unwrap();
    assert_eq!(line, "Left\n");
    input.write_all(b"2\n").unwrap();
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_an_error() {
    for arguments in ["", "--help", "completions zsh"] {
        run_command(
            Command::new("sh").args(["-c", &format!("\"$0\" {arguments} > /dev/full"), PROGRAM]),
            "1 1\n",
        )
        .fails(2, "cannot write");
    }
}

#[test]
fn a_row_with_a_gap_is_no_comment_or_heading() {
    for (row, cause) in [
        ("#N/A,#REF!", "a spreadsheet's error"),
        ("#WERT!,3", "a spreadsheet's error"),
        ("#ДЕЛ/0!,#ЗНАЧ!", "a spreadsheet's error"),
        ("#¡VALOR!,#NV", "a spreadsheet's error"),
        ("\"#N/D\",3", "a spreadsheet's error"),
        ("3,#NOM?", "a spreadsheet's error"),
        ("####,3", "a narrow column"),
        ("3,####", "a narrow column"),
        ("NA,3", "a missing value"),
        (",3", ""),
    ] {
        let ran = feed(&[], format!("1,1\n{row}\n2,2\n")).fails(2, cause);
        assert!(ran.out == "Chef\n" && ran.err.contains("line 2"), "{ran:?}");
        feed(&[], format!("x,y\n{row}\n2,2\n")).fails(2, "line 2");
    }
    for comment in ["####", "## 2", "# N/A", "#TODO", "#note, 3", "#### Round 2"] {
        assert_eq!(
            feed(&[], format!("1 1\n{comment}\n2 2\n5 2\n")).ok(),
            VERDICTS
        );
    }
}

#[test]
fn a_heading_of_the_piles_sets_the_order_of_the_columns() {
    for heading in ["y,x", "Y, X", "\"y\",\"x\"", "'Y';'x'", "Round 1\ny\tx"] {
        assert_eq!(
            feed(&[], format!("{heading}\n5,2\n")).ok(),
            "Chefina\n",
            "{heading}"
        );
    }
    assert_eq!(feed(&[], "b,a\n5,2\n").ok(), "Chef\n");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cases.csv");
    std::fs::write(&path, format!("y,x\n{}", "5,2\n2,5\n".repeat(400_000))).unwrap();
    assert!(run(&[path.to_str().unwrap()]).ok() == "Chefina\nChef\n".repeat(400_000));
}
