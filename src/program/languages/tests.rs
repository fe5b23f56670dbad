//! Calls and printing, in a tree that is made by hand.

use super::Language;
use crate::base::interval::Interval;
use crate::kernel::expr::{Expr, Op};
use crate::program::tree::{Call, Instruction, Printed, Program, Returns, Routine, Rvalue, Slot};

/// Reads n, and prints `twice(n + 1)`, some text, whether n is above 3, and then that as a word.
fn printing(most: i64) -> Program {
    let twice = Routine {
        name: "twice".into(),
        about: String::new(),
        parameters: vec![Slot::Number(1)],
        returns: Returns::Number,
        body: vec![Instruction::Return(Expr::Var(1).with(Op::Mul, 2).into())],
    };
    let call = Call {
        name: twice.name.clone(),
        arguments: vec![Expr::Var(0).with(Op::Add, 1).into()],
        returns: twice.returns,
    };
    let is_large = Rvalue::Truth(Expr::Var(0).with(Op::Gt, 3));
    let range = Interval::new(-most, most);
    Program {
        names: vec!["n".into(), "x".into()],
        bounds: vec![range.clone(), range.clone()],
        functions: vec![twice],
        main: vec![
            Instruction::Read(0, range),
            Instruction::Print {
                parts: vec![
                    Printed::Number(Rvalue::Call(call)),
                    Printed::Text(" %d{}\n".into()),
                    Printed::Number(is_large.clone()),
                ],
                ends_line: false,
            },
            Instruction::Print {
                parts: vec![Printed::Either(is_large, ["Y".into(), "N".into()])],
                ends_line: true,
            },
        ],
        ..Program::default()
    }
}

#[test]
fn numbers_and_text_are_printed_as_they_are() {
    for (language, lines) in [
        (
            Language::Cpp,
            [
                "long long twice(long long x) {",
                r#"std::cout << twice(n + 1) << " %d{}\n" << static_cast<long long>(n > 3);"#,
                r#"std::cout << (n > 3 ? "Y" : "N") << '\n';"#,
            ],
        ),
        (
            Language::Java,
            [
                "static long twice(long x) {",
                r#"output.print(twice(n + 1) + " %d{}\n" + (n > 3 ? 1L : 0L));"#,
                r#"output.println(n > 3 ? "Y" : "N");"#,
            ],
        ),
        (
            Language::Python,
            [
                "def twice(x: int) -> int:",
                r#"sys.stdout.write("%d %%d{}\n%d" % (twice(n + 1), n > 3))"#,
                r#"sys.stdout.write("Y\n" if n > 3 else "N\n")"#,
            ],
        ),
        (
            Language::Rust,
            [
                "fn twice(x: i64) -> i64 {",
                r#"write!(output, "{}{}{}", twice(n + 1), " %d{}\n", i64::from(n > 3)).unwrap();"#,
                r#"writeln!(output, "{}", if n > 3 { "Y" } else { "N" }).unwrap();"#,
            ],
        ),
    ] {
        let code = language.write(&[], &printing(100)).unwrap();
        for line in lines {
            assert!(
                code.lines().any(|own| own.trim() == line),
                "{line} in {code}"
            );
        }
    }
}

#[test]
fn cpp_learns_to_print_128_bits_only_where_it_must() {
    let defines_it = |most: i64| {
        Language::Cpp
            .write(&[], &printing(most))
            .unwrap()
            .contains("operator<<")
    };
    assert!(defines_it(i64::MAX) && !defines_it(100));
}
