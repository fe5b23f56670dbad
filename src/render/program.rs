//! A solution to submit.

use super::syntax::{Language, Writer, identifiers};
use super::wrapped;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::find::rule::Rule;
use crate::judge::Framing;
use crate::kernel::Claim;
use crate::kernel::automaton::{Automaton, State};
use crate::kernel::expr::{Expr, Interval};
use crate::report::export::Export;

const MAX_PILE: i64 = 10_i64.pow(18);
/// Binary digits read from each pile: those of `MAX_PILE`, after a leading zero.
const DIGITS: usize = 61;

/// A program that reads cases in this framing and prints each one's winner.
pub fn program(export: &Export, language: Language) -> Result<String> {
    let Export {
        solved,
        first,
        framing,
    } = export;
    let (first, framing) = (*first, *framing);
    let game = solved.game();
    let claim = solved.solution().claim(first);
    let piles = vec![Interval::new(0, MAX_PILE); game.piles.len()];
    let bits = if let Claim::Formula(formula) = claim {
        formula.widest(&piles).unwrap_or(usize::MAX)
    } else {
        0
    };
    let integer = match (language, bits) {
        (Language::Python, _) => "int",
        (Language::Cpp, ..=63) => "long long",
        (Language::Rust, ..=63) => "i64",
        (Language::Cpp, ..=126) => "Wide",
        (Language::Rust, ..=126) => "i128",
        _ => {
            return Err(Error::undecided(
                "the rule needs more than 128 bits; export python instead",
            ));
        }
    };
    let writer = Writer {
        language,
        names: identifiers(&game.piles),
        piles,
        integer,
        definitions: Default::default(),
    };
    let (body, used, cost) = match (claim, solved.solution().rules()) {
        (Claim::Set(set), _) => (
            automaton(&writer, set),
            set.tracks().to_vec(),
            "one step for each binary digit",
        ),
        (Claim::Formula(formula), Some(rules)) => {
            let used =
                (0..game.piles.len()).filter(|&pile| formula.mentions(|variable| variable == pile));
            (
                conditions(&writer, &rules[first])?,
                used.collect(),
                "constant time",
            )
        }
        (Claim::Formula(_), None) => {
            return Err(Error::undecided("the rule has no cases to write out"));
        }
    };
    let (comment, inputs) = (
        if language == Language::Python {
            "#"
        } else {
            "//"
        },
        game.piles.join(" "),
    );
    let input = match framing {
        Framing::Lines => format!("lines \"{inputs}\" until the end"),
        Framing::Zeros => format!("lines \"{inputs}\" until a line of zeros"),
        _ => format!("a count, then that many lines \"{inputs}\""),
    };
    let status = solved.theorem.status();
    let header = format!(
        "{comment} Written by oneortwo from a rule {status} for all pile sizes.\n\
         {comment} Input: {input}. Piles are at most 10^18. Each case takes {cost}.\n"
    );
    let verdicts = [first, first.opponent()].map(|player| language.string(game.name(player)));
    let parts = Parts {
        writer: &writer,
        body,
        used,
        framing,
        verdicts,
    };
    Ok(header
        + &match language {
            Language::Cpp => parts.cpp(),
            Language::Python => parts
                .python(game.name(Player::Left).is_ascii() && game.name(Player::Right).is_ascii()),
            Language::Rust => parts.rust(),
        })
}

/// The body of `first_wins` for a formula: a test for each exception and case.
fn conditions(writer: &Writer, rule: &Rule) -> Result<String> {
    let exceptions = [false, true].map(|wins| (rule.exception_set(wins), Expr::int(wins)));
    let cases = rule
        .clauses
        .iter()
        .map(|case| (case.when.clone(), case.wins.clone()));
    let mut body = String::new();
    for (when, wins) in exceptions
        .into_iter()
        .chain(cases)
        .filter(|case| case.0 != Expr::FALSE)
    {
        let (when, wins) = (writer.condition(&when)?, writer.condition(&wins)?);
        body += &match writer.language {
            Language::Cpp => format!("    if ({when}) return {wins};\n"),
            Language::Python => format!("    if {when}:\n        return {wins}\n"),
            Language::Rust => format!("    if {when} {{\n        return {wins};\n    }}\n"),
        };
    }
    let otherwise = writer.condition(&rule.otherwise)?;
    Ok(body
        + &match writer.language {
            Language::Cpp => format!("    return {otherwise};\n"),
            Language::Python => format!("    return {otherwise}\n"),
            Language::Rust => format!("    {otherwise}\n"),
        })
}

/// The body of `first_wins` for an automaton: a walk through its table.
fn automaton(writer: &Writer, set: &Automaton) -> String {
    let (states, letters, language) = (set.states(), set.letters(), writer.language);
    let list = |items: String| {
        if language == Language::Cpp {
            format!("{{{items}}}")
        } else {
            format!("[{items}]")
        }
    };
    let row = |state: State| {
        list(
            (0..letters)
                .map(|letter| set.step(state, letter).to_string())
                .collect::<Vec<String>>()
                .join(", "),
        )
    };
    let block = |items: &dyn Fn(State) -> String| {
        list(format!(
            "\n{}\n",
            wrapped((0..states as State).map(items), "    ")
        ))
    };
    let (next, wins) = (
        block(&row),
        block(&|state| u8::from(set.accepts(state)).to_string()),
    );
    let digit = |(place, &pile): (usize, &usize)| match (
        format!("({} >> digit) & 1", writer.names[pile]),
        place,
    ) {
        (digit, _) if letters == 2 => digit,
        (digit, 0) => format!("({digit})"),
        (digit, _) => format!("{} * ({digit})", 1 << place),
    };
    let letter = set
        .tracks()
        .iter()
        .enumerate()
        .map(digit)
        .collect::<Vec<String>>()
        .join(" + ");
    let about = "The state after one more binary digit of each pile, and whether a state is a win.";
    let (tables, body) = match language {
        Language::Cpp => (
            format!(
                "// {about}\nconst int NEXT[{states}][{letters}] = {next};\nconst bool WINS[{states}] = {wins};"
            ),
            format!(
                "    int state = 0;\n    for (int digit = {DIGITS} - 1; digit >= 0; digit--) {{\n        state = NEXT[state][{letter}];\n    }}\n    return WINS[state];\n"
            ),
        ),
        Language::Python => (
            format!("# {about}\nNEXT = {next}\nWINS = {wins}"),
            format!(
                "    state = 0\n    for digit in range(({}).bit_length(), -1, -1):\n        state = NEXT[state][{letter}]\n    return WINS[state] == 1\n",
                writer.names.join(" | ")
            ),
        ),
        Language::Rust => (
            format!(
                "// {about}\nstatic NEXT: [[usize; {letters}]; {states}] = {next};\nstatic WINS: [u8; {states}] = {wins};"
            ),
            format!(
                "    let mut state = 0;\n    for digit in (0..{DIGITS}).rev() {{\n        let letter = {letter};\n        state = NEXT[state][letter as usize];\n    }}\n    WINS[state] == 1\n"
            ),
        ),
    };
    writer.define(tables);
    body
}

/// What each language's program is put together from.
struct Parts<'a> {
    writer: &'a Writer,
    body: String,
    /// The piles that the body reads.
    used: Vec<usize>,
    framing: Framing,
    /// Literals for a win and for a loss of the starting player.
    verdicts: [String; 2],
}

impl Parts<'_> {
    /// Something for each pile, given its name and whether the body reads it.
    fn each(&self, separator: &str, item: impl Fn(&str, bool) -> String) -> String {
        self.writer
            .names
            .iter()
            .enumerate()
            .map(|(pile, name)| item(name, self.used.contains(&pile)))
            .collect::<Vec<String>>()
            .join(separator)
    }

    fn definitions(&self, gap: &str) -> String {
        self.writer
            .definitions
            .borrow()
            .iter()
            .map(|definition| format!("{definition}{gap}"))
            .collect()
    }

    fn cpp(&self) -> String {
        let ([win, loss], integer, body) = (&self.verdicts, self.writer.integer, &self.body);
        let (names, definitions) = (self.writer.names.join(", "), self.definitions("\n\n"));
        let wide = if integer == "Wide" {
            "__extension__ typedef __int128 Wide;\n\n"
        } else {
            ""
        };
        let parameters = self.each(", ", |name, used| {
            if used {
                format!("{integer} {name}")
            } else {
                format!("{integer} /* {name} */")
            }
        });
        let read = format!("std::cin >> {}", self.writer.names.join(" >> "));
        let (count, more) = match self.framing {
            Framing::Lines => ("", read),
            Framing::Zeros => (
                "",
                format!(
                    "{read} && ({})",
                    self.each(" || ", |name, _| format!("{name} != 0"))
                ),
            ),
            _ => (
                "    long long cases = 0;\n    std::cin >> cases;\n",
                format!("cases-- > 0 && {read}"),
            ),
        };
        format!(
            "#include <algorithm>
#include <iostream>

{wide}{definitions}bool first_wins({parameters}) {{
{body}}}

int main() {{
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
{count}    long long {names};
    while ({more}) {{
        std::cout << (first_wins({names}) ? {win} : {loss}) << '\\n';
    }}
}}
"
        )
    }

    fn python(&self, is_ascii: bool) -> String {
        let ([win, loss], body, definitions) =
            (&self.verdicts, &self.body, self.definitions("\n\n\n"));
        let (parameters, piles) = (
            self.each(", ", |name, _| format!("{name}: int")),
            self.writer.names.len(),
        );
        let encoding = if is_ascii {
            ""
        } else {
            "    sys.stdout.reconfigure(encoding=\"utf-8\")\n"
        };
        let all = format!("zip({})", vec!["numbers"; piles].join(", "));
        let (import, cases) = match self.framing {
            Framing::Lines => ("", all),
            Framing::Zeros => (
                "from itertools import takewhile\n",
                format!("takewhile(any, {all})"),
            ),
            _ => (
                "from itertools import islice\n",
                format!("islice({all}, next(numbers))"),
            ),
        };
        format!(
            "import sys
{import}

{definitions}def first_wins({parameters}) -> bool:
{body}

def main() -> None:
{encoding}    numbers = map(int, sys.stdin.buffer.read().split())
    cases = {cases}
    sys.stdout.write(\"\".join(({win} if first_wins(*piles) else {loss}) + \"\\n\" for piles in cases))


if __name__ == \"__main__\":
    main()
"
        )
    }

    fn rust(&self) -> String {
        let ([win, loss], integer, body) = (&self.verdicts, self.writer.integer, &self.body);
        let (definitions, piles) = (self.definitions("\n\n"), self.writer.names.len());
        let parameters = self.each(", ", |name, used| {
            format!("{}{name}: {integer}", if used { "" } else { "_" })
        });
        let arguments = (0..piles)
            .map(|pile| format!("piles[{pile}]"))
            .collect::<Vec<String>>()
            .join(", ");
        let cases = match self.framing {
            Framing::Lines => format!("numbers.chunks_exact({piles})"),
            Framing::Zeros => {
                format!(
                    "numbers.chunks_exact({piles}).take_while(|piles| piles.iter().any(|&pile| pile != 0))"
                )
            }
            _ => format!("numbers[1..].chunks_exact({piles}).take(numbers[0] as usize)"),
        };
        format!(
            "use std::io::Read;

{definitions}fn first_wins({parameters}) -> bool {{
{body}}}

fn main() {{
    let (mut input, mut output) = (String::new(), String::new());
    std::io::stdin().read_to_string(&mut input).unwrap();
    let numbers: Vec<{integer}> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    for piles in {cases} {{
        output += if first_wins({arguments}) {{ {win} }} else {{ {loss} }};
        output.push('\\n');
    }}
    print!(\"{{}}\", output);
}}
"
        )
    }
}
