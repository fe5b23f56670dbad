//! Every way of reading against a naive reader.

use fastrand::Rng;
use num_bigint::BigInt;

use super::shape::{Run, Shape, WINDOW};
use super::*;

/// The verdicts, and the line of the error if there is one.
type Answer = (String, Option<usize>);

/// Reads the whole text at once, knowing only the forms that `random_input` writes.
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

fn random_number(rng: &mut Rng, longest: usize) -> String {
    (0..rng.usize(1..=longest)).map(|_| rng.digit(10)).collect()
}

/// Long runs of one form of line, with changes of form and perhaps a fault.
fn random_input(rng: &mut Rng, cases: usize) -> String {
    let separators: &[&str] = [
        &[" ", "\t", "  ", "\u{a0}"][..],
        &[",", ", "],
        &[";", " ; "],
    ][rng.usize(..3)];
    let mut text = if rng.bool() {
        format!("{}\n", cases - 1 + [1, 1, 1, 0, 2][rng.usize(..5)])
    } else {
        String::new()
    };
    let fault = rng.usize(1..2 * cases);
    let mut form = ("", "", "", "", 0);
    for case in 0..cases {
        if case == 0 || rng.usize(..60) == 0 {
            let tail = rng
                .choice([
                    "\n",
                    "\n",
                    "\r\n",
                    "\r",
                    " \n",
                    ";;\r\n",
                    " # 7 up\n",
                    "#\n",
                    "\n\n",
                ])
                .unwrap();
            let (lead, quote) = rng
                .choice([("", ""), ("", ""), (" ", ""), ("+", ""), ("", "\"")])
                .unwrap();
            form = (
                lead,
                quote,
                *rng.choice(separators).unwrap(),
                tail,
                rng.choice([1, 3, 10, 16, 17, 19, 45]).unwrap(),
            );
        }
        let (lead, quote, separator, tail, longest) = form;
        let x = random_number(rng, longest);
        let near = (x.parse::<BigInt>().unwrap() + rng.i32(-2..=2))
            .magnitude()
            .to_string();
        let mut y = if rng.bool() {
            near
        } else {
            random_number(rng, longest)
        };
        if case == fault {
            y = rng
                .choice(["-1", "1.5", "1e3", "x", "", "1 2", "1:2", "/1", "1,2"])
                .unwrap()
                .into();
        }
        text += &format!("{lead}{quote}{x}{quote}{separator}{quote}{y}{quote}{tail}");
    }
    if rng.bool() {
        text.trim_end().into()
    } else {
        text
    }
}

fn answer(feed: impl FnOnce(&mut Reader<'_>) -> Result<()>) -> Answer {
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

#[test]
fn agrees_with_the_naive_reader_at_every_split() {
    for seed in 0..60 {
        let input = random_input(&mut Rng::with_seed(seed), 40);
        let expected = naive(&input);
        for split in 0..=input.len() {
            let (head, tail) = input.as_bytes().split_at(split);
            let actual = answer(|reader| reader.feed(head).and_then(|()| reader.feed(tail)));
            assert_eq!(actual, expected, "seed {seed}, split {split}");
        }
    }
}

#[test]
fn agrees_with_the_naive_reader_in_blocks_of_any_size() {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let input = random_input(rng, 1500);
        let expected = naive(&input);
        for size in [
            rng.usize(1..8),
            rng.usize(8..500),
            rng.usize(500..9000),
            BLOCK,
        ] {
            let in_order = answer(|reader| {
                input
                    .as_bytes()
                    .chunks(size)
                    .try_for_each(|block| reader.feed(block))
            });
            assert_eq!(in_order, expected, "seed {seed}, size {size}");
            #[cfg(unix)]
            {
                let read_at = |buffer: &mut [u8], offset| {
                    input
                        .as_bytes()
                        .get(offset as usize..)
                        .unwrap_or_default()
                        .read(buffer)
                };
                assert_eq!(
                    answer(|reader| parallel::feed(reader, &read_at, 3, size)),
                    expected,
                    "seed {seed}, size {size}"
                );
            }
        }
    }
}

#[test]
fn both_fast_readers_read_the_numbers_and_stop_at_a_wrong_byte() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..1200 {
        let (piles, longest, tail) = (
            1 + round % 4,
            rng.choice([1, 9, 16, 18]).unwrap(),
            rng.choice(["\n", "\r\n"]).unwrap(),
        );
        let lines: Vec<Vec<String>> = (0..300)
            .map(|_| (0..piles).map(|_| random_number(rng, longest)).collect())
            .collect();
        let texts: Vec<String> = lines.iter().map(|line| line.join(" ") + tail).collect();
        let start = rng.usize(32..96);
        let mut text = [vec![b'\n'; start], texts.concat().into_bytes()].concat();
        let (damaged, byte) = (rng.usize(start..text.len()), rng.u8(..));
        let mut good_lines = lines.len();
        if !byte.is_ascii_digit() && !b" \r\n".contains(&byte) {
            good_lines = text[start..damaged]
                .iter()
                .filter(|&&byte| byte == b'\n')
                .count();
            text[damaged] = byte;
        }
        let shape = Shape::of(texts[0].as_bytes(), piles).unwrap();
        let (mut chosen, mut portable) = (Run::new(), Run::new());
        shape.read(&text, start, WINDOW, &mut chosen);
        shape.read_portably(&text[start..], WINDOW, &mut portable);
        for run in [chosen, portable] {
            assert!(
                (good_lines.min(30)..=good_lines).contains(&(run.lines + 4).min(good_lines))
                    && run.lines <= good_lines
            );
            let expected: Vec<i64> = lines[..run.lines]
                .iter()
                .flatten()
                .map(|number| number.parse().unwrap())
                .collect();
            assert_eq!(run.values[..expected.len()], expected);
            assert_eq!(
                shape.length(&run, run.lines),
                texts[..run.lines].concat().len()
            );
        }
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
