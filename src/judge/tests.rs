//! Every way of reading against a naive reader.

use num_bigint::BigInt;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::shape::{LineRun, LineShape, WINDOW};
use super::*;
use crate::base::testing::config;

/// The verdicts, and the line of the error if there is one.
type Answer = (String, Option<usize>);

/// Reads the whole text at once, knowing only the forms that `input` writes.
fn naive(input: &str) -> Answer {
    let input = input
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ");
    let (mut verdicts, mut count, mut separator, mut cases) = (String::new(), None, None, 0);
    for (index, line) in input.lines().enumerate() {
        let line = line
            .split('#')
            .next()
            .unwrap()
            .trim()
            .trim_end_matches([',', ';', ' ']);
        if line.is_empty() {
            continue;
        }
        let here = separator.unwrap_or_else(|| [';', ','].into_iter().find(|&c| line.contains(c)));
        let cells: Vec<&str> = here.map_or_else(
            || line.split_whitespace().collect(),
            |c| line.split(c).collect(),
        );
        let numbers: Option<Vec<BigInt>> = cells
            .iter()
            .map(|cell| {
                let cell = cell.trim();
                let cell = cell
                    .strip_prefix('"')
                    .and_then(|cell| cell.strip_suffix('"'))
                    .unwrap_or(cell);
                let cell = cell.strip_prefix('+').unwrap_or(cell);
                cell.parse()
                    .ok()
                    .filter(|_| cell.bytes().all(|byte| byte.is_ascii_digit()))
            })
            .collect();
        match numbers.as_deref() {
            Some([first]) if count.is_none() && cases == 0 => count = Some(first.clone()),
            Some([x, y]) if count != Some(cases.into()) => {
                let wins = *x >= y + 2 || (x + 2 > *y && x.min(y).bit(0));
                verdicts += if wins { "Chef\n" } else { "Chefina\n" };
                (separator, cases) = (Some(here), cases + 1);
            }
            _ => return (verdicts, Some(index + 1)),
        }
    }
    (
        verdicts,
        count
            .filter(|count| *count != cases.into())
            .map(|_| input.lines().count()),
    )
}

/// How a run of lines is written.
#[derive(Clone, Debug)]
struct Form {
    /// What stands before a number, and on both sides of it.
    marks: (&'static str, &'static str),
    separator: Index,
    tail: &'static str,
}

fn digits(longest: usize) -> impl Strategy<Value = String> {
    vec(b'0'..=b'9', 1..=longest).prop_map(|digits| String::from_utf8(digits).unwrap())
}

/// Up to `most` cases of one form. Half of them lie near the diagonal, where the rule turns.
fn run_of_lines(most: usize) -> impl Strategy<Value = (Form, Vec<[String; 2]>)> {
    let marks = select(&[("", ""), ("", ""), (" ", ""), ("+", ""), ("", "\"")][..]);
    let tails = select(
        &[
            "\n",
            "\n",
            "\r\n",
            "\r",
            " \n",
            ";;\r\n",
            " # 7 up\n",
            "#\n",
            "\n\n",
        ][..],
    );
    let form = (marks, any::<Index>(), tails).prop_map(|(marks, separator, tail)| Form {
        marks,
        separator,
        tail,
    });
    let cases = select(&[1, 3, 10, 16, 17, 19, 45][..]).prop_flat_map(move |longest| {
        let case =
            (digits(longest), digits(longest), option::of(-2..=2)).prop_map(|(x, y, gap)| {
                let near = |gap: i32| (x.parse::<BigInt>().unwrap() + gap).magnitude().to_string();
                [x.clone(), gap.map_or(y, near)]
            });
        vec(case, 1..=most)
    });
    (form, cases)
}

/// Runs of lines, perhaps with a count that may be off by one, and perhaps with a fault.
fn input(runs: usize, most: usize) -> impl Strategy<Value = String> {
    let separators = select(vec![
        &[" ", "\t", "  ", "\u{a0}"][..],
        &[",", ", "],
        &[";", " ; "],
    ]);
    let count = option::of(select(&[1, 1, 1, 0, 2][..]));
    let faults = select(&["-1", "1.5", "1e3", "x", "", "1 2", "1:2", "/1", "1,2"][..]);
    let parts = (
        vec(run_of_lines(most), 1..=runs),
        separators,
        count,
        option::of((any::<Index>(), faults)),
        any::<bool>(),
    );
    parts.prop_map(|(runs, separators, count, fault, is_trimmed)| {
        let mut cases: Vec<(&Form, [String; 2])> = runs
            .iter()
            .flat_map(|(form, cases)| cases.iter().map(move |case| (form, case.clone())))
            .collect();
        if let Some((index, cell)) = fault.filter(|_| cases.len() > 1) {
            index.get_mut(&mut cases[1..]).1[1] = cell.into();
        }
        let mut text = count.map_or_else(String::new, |off: usize| {
            format!("{}\n", cases.len() - 1 + off)
        });
        for (
            Form {
                marks: (lead, quote),
                separator,
                tail,
            },
            [x, y],
        ) in cases
        {
            let separator = separator.get(separators);
            text += &format!("{lead}{quote}{x}{quote}{separator}{quote}{y}{quote}{tail}");
        }
        if is_trimmed {
            text.trim_end().into()
        } else {
            text
        }
    })
}

fn answer(feed: impl FnOnce(&mut LineReader<'_>) -> Result<()>) -> Answer {
    let mut output = Vec::new();
    let error = Judge::oneortwo().drive(&mut output, feed).err();
    let line = error.map(|error| {
        error
            .to_string()
            .strip_prefix("line ")
            .unwrap()
            .split(':')
            .next()
            .unwrap()
            .parse()
            .unwrap()
    });
    (String::from_utf8(output).unwrap(), line)
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn agrees_with_the_naive_reader_at_every_split(input in input(2, 40)) {
        let expected = naive(&input);
        for split in 0..=input.len() {
            let (head, tail) = input.as_bytes().split_at(split);
            let actual = answer(|reader| reader.feed(head).and_then(|()| reader.feed(tail)));
            prop_assert_eq!(&actual, &expected, "split {}", split);
        }
    }

    #[test]
    fn agrees_with_the_naive_reader_in_blocks_of_any_size(input in input(25, 150), sizes in [1..8_usize, 8..500, 500..9000, BLOCK..BLOCK + 1]) {
        let expected = naive(&input);
        for size in sizes {
            let mut blocks = input.as_bytes().chunks(size);
            prop_assert_eq!(&answer(|reader| blocks.try_for_each(|block| reader.feed(block))), &expected);
            #[cfg(unix)]
            {
                let read_at = |buffer: &mut [u8], offset| input.as_bytes().get(offset as usize..).unwrap_or_default().read(buffer);
                prop_assert_eq!(&answer(|reader| parallel::feed(reader, &read_at, 3, size)), &expected);
            }
        }
    }
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn both_fast_readers_read_the_numbers_and_stop_at_a_wrong_byte(
        numbers in select(&[1, 9, 16, 18][..]).prop_flat_map(|longest| vec(digits(longest), 4..900)),
        piles in 1..=4_usize,
        tail in select(&["\n", "\r\n"][..]),
        start in 32..96_usize,
        (damaged, byte) in any::<(Index, u8)>(),
    ) {
        let lines: Vec<String> = numbers.chunks_exact(piles).map(|line| line.join(" ") + tail).collect();
        let mut text = [vec![b'\n'; start], lines.concat().into_bytes()].concat();
        let mut good_lines = lines.len();
        if !byte.is_ascii_digit() && !b" \r\n".contains(&byte) {
            let damaged = start + damaged.index(text.len() - start);
            good_lines = memchr::memchr_iter(b'\n', &text[start..damaged]).count();
            text[damaged] = byte;
        }
        let shape = LineShape::of(lines[0].as_bytes(), piles).unwrap();
        let mut runs = [LineRun::new(), LineRun::new()];
        shape.read(&text, start, WINDOW, &mut runs[0]);
        shape.read_portably(&text[start..], WINDOW, &mut runs[1]);
        for run in runs {
            // A reader may leave the last few lines to the careful one.
            prop_assert!(run.lines <= good_lines && (lines.len() < 100 || run.lines + 4 >= good_lines.min(30)));
            let expected: Vec<i64> = numbers[..run.lines * piles].iter().map(|number| number.parse().unwrap()).collect();
            prop_assert_eq!(&run.values[..expected.len()], expected);
            prop_assert_eq!(shape.length(&run, run.lines), lines[..run.lines].concat().len());
        }
    }

    #[test]
    fn a_stream_of_numbers_is_the_words_of_its_lines(words in words(), most in 0..40_usize, size in prop_oneof![1..300_usize, 300..9000_usize]) {
        let text: String = words.iter().map(|(sign, digits, after)| format!("{sign}{digits}{after}")).collect();
        let mut expected: Vec<(String, u64)> = Vec::new();
        let mut line = 1;
        for (sign, digits, after) in &words {
            expected.push((format!("{sign}{digits}").parse::<BigInt>().unwrap().to_string(), line));
            line += after.replace("\r\n", "\n").matches(['\n', '\r']).count() as u64;
        }
        let (mut unread, mut before_waiting) = (text.as_bytes(), || Ok(()));
        let mut next_block = |block: &mut NumberBlock| block.fill(|buffer| unread.read(buffer));
        let mut numbers = NumberStream::new(NumberBlock::new(size), &mut next_block, &mut before_waiting);
        let mut actual: Vec<(String, u64)> = Vec::new();
        while let Some(number) = numbers.next(1).unwrap() {
            let (line, width) = (numbers.line, 1 + actual.len() % 2);
            actual.push((number.to_string(), line));
            let (mut run, mut records) = (Vec::new(), Vec::new());
            prop_assert!(numbers.run(most, &mut run) == run.len() && run.len() <= most);
            prop_assert!(numbers.records(width, most, &mut records) * width == records.len() && records.len() <= most * width);
            actual.extend(run.iter().map(|number| (number.to_string(), line)));
            actual.extend(records.iter().enumerate().map(|(at, number)| (number.to_string(), line + 1 + (at / width) as u64)));
        }
        prop_assert_eq!(actual, expected);
    }
}

/// Stretches of numbers, each with its sign and what follows it. Some stretches are clean enough for the vector reader.
fn words() -> impl Strategy<Value = Vec<(&'static str, String, &'static str)>> {
    const PLAIN: &[&str] = &[" ", " ", " ", "\n", "\r\n", "\r", "\t ", " \n\n"];
    const ODD: &[&str] = &[
        " ",
        " ",
        " ",
        "\n",
        "\r\n",
        " # 1\n",
        "#a\r",
        "\u{a0}",
        "                              ",
    ];
    let forms = vec![
        (&[""][..], &[" "][..]),
        (&[""], &["\r\n"]),
        (&[""], PLAIN),
        (&["", "", "", "", "-", "+"], ODD),
    ];
    let stretch = (select(forms), select(&[1, 9, 16, 18, 19, 40][..])).prop_flat_map(
        |((signs, gaps), longest)| vec((select(signs), digits(longest), select(gaps)), 0..120),
    );
    vec(stretch, 0..4).prop_map(|stretches| stretches.concat())
}

#[cfg(unix)]
#[test]
fn a_file_is_read_in_place_just_when_decoding_only_drops_its_mark() {
    for start in ["1 1", "é1", "\u{feff}", "\u{feff}\u{feff}"]
        .map(str::as_bytes)
        .into_iter()
        .chain([&b"\xFF\xFE1"[..], b"\xFE\xFF\0"])
    {
        let (bytes, mut decoded) = ([start, b" 2 \xFF\n"].concat(), Vec::new());
        text::decode(&bytes[..])
            .unwrap()
            .read_to_end(&mut decoded)
            .unwrap();
        let unchanged = [0, 3].into_iter().find(|&mark| bytes[mark..] == decoded);
        assert_eq!(
            text::utf8_start(bytes.first_chunk().unwrap()),
            unchanged,
            "{start:?}"
        );
    }
}

#[test]
fn decodes_utf16_cut_anywhere() {
    let text = "\u{feff}# 😀\r\n1 1\r\n";
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(unit).collect();
        for split in 0..bytes.len() {
            let mut decoded = String::new();
            text::decode(bytes[..split].chain(&bytes[split..]))
                .unwrap()
                .read_to_string(&mut decoded)
                .unwrap();
            assert_eq!(decoded, text[3..]);
        }
    }
}
