//! The code that prints a case's output.

use super::builder::{Builder, Need};
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::kernel::expr::{Expr, Generator, List, TermRef};
use crate::kernel::game::Text;
use crate::program::tree::{Instruction, Printed, Rvalue};

/// What goes between items, with the variable that says whether there has been one.
type Gap<'a> = Option<(&'a str, usize)>;

impl Builder {
    pub fn print(&mut self, text: &Text, gap: Gap<'_>) -> Result<()> {
        match text {
            Text::Literal(literal) => self.item_of(Printed::Text(literal.clone()), gap),
            Text::Number(number) => {
                let number = self.lower(number)?;
                self.item_of(Printed::Number(number.into()), gap);
            }
            Text::List(list) => self.spread(list, gap)?,
            Text::Several(texts) => texts.iter().try_for_each(|text| self.print(text, gap))?,
            Text::Loop(each) => self.each_turn(each, Need::Order, &mut |builder, value, _| {
                builder.print(&bound(&each.element, each.binder, value), gap)
            })?,
            Text::If(condition, texts)
                if let [Text::Literal(then), Text::Literal(otherwise)] = &**texts =>
            {
                let condition = Rvalue::Truth(self.lower(condition)?);
                self.item_of(
                    Printed::Either(condition, [then.clone(), otherwise.clone()]),
                    gap,
                );
            }
            Text::If(condition, texts) => self.either(condition, &mut |builder, side| {
                builder.print(&texts[side], gap)
            })?,
            Text::Join(separator, items) => {
                self.item_of(Printed::Text(String::new()), gap);
                self.join(separator, items)?;
            }
            Text::Winner(_) => unreachable!("an output spells its verdicts out"),
        }
        Ok(())
    }

    fn join(&mut self, separator: &str, items: &Text) -> Result<()> {
        match items {
            _ if separator.is_empty() || is_one_item(items) => self.print(items, None),
            Text::Several(texts) if texts.iter().all(is_one_item) => {
                texts.iter().enumerate().try_for_each(|(number, text)| {
                    self.write(Printed::Text(if number > 0 {
                        separator.into()
                    } else {
                        String::new()
                    }));
                    self.print(text, None)
                })
            }
            _ => {
                let has_begun = self.declare("begun", Interval::new(0, 1), Expr::FALSE);
                self.print(items, Some((separator, has_begun)))?;
                if let Some(block) = self.open.last_mut() {
                    drop_last_setting(&mut block.code, has_begun);
                }
                Ok(())
            }
        }
    }

    fn spread(&mut self, list: &List, gap: Gap<'_>) -> Result<()> {
        if list.depth() > 1 {
            return self.each_row(list, &mut |builder, row| builder.spread(row, gap));
        }
        self.each(list, "x", Need::Order, &mut |builder, member, _| {
            builder.item_of(Printed::Number(member.into()), gap);
            Ok(())
        })
    }

    fn item_of(&mut self, part: Printed, gap: Gap<'_>) {
        if let Some((separator, has_begun)) = gap {
            self.write(Printed::Either(
                Rvalue::Truth(Expr::Var(has_begun)),
                [separator.into(), String::new()],
            ));
            self.write(part);
            return self.push(Instruction::Set(has_begun, Expr::TRUE));
        }
        self.write(part);
    }

    fn write(&mut self, part: Printed) {
        match (
            self.open.last_mut().and_then(|block| block.code.last_mut()),
            part,
        ) {
            (_, Printed::Text(text)) if text.is_empty() => {}
            (
                Some(Instruction::Print {
                    ends_line: ends_line @ false,
                    ..
                }),
                Printed::Text(text),
            ) if text == "\n" => *ends_line = true,
            (
                Some(Instruction::Print {
                    parts,
                    ends_line: false,
                }),
                part,
            ) => parts.push(part),
            (_, part) => self.push(Instruction::Print {
                parts: vec![part],
                ends_line: false,
            }),
        }
    }
}

/// Compilers warn of a value that nothing can read.
fn drop_last_setting(code: &mut Vec<Instruction>, flag: usize) {
    match code.last_mut() {
        Some(Instruction::Set(variable, _)) if *variable == flag => drop(code.pop()),
        Some(Instruction::If(_, block)) => drop_last_setting(block, flag),
        _ => {}
    }
}

fn is_one_item(text: &Text) -> bool {
    match text {
        Text::List(_) | Text::Loop(_) => false,
        Text::Several(texts) => matches!(&texts[..], [only] if is_one_item(only)),
        Text::If(_, texts) => texts.iter().all(is_one_item),
        _ => true,
    }
}

/// `text` with `value` for a loop's name.
fn bound(text: &Text, binder: usize, value: TermRef<'_>) -> Text {
    let inner = |text: &Text| bound(text, binder, value);
    match text {
        Text::Number(number) => Text::Number(number.bound_to(binder, value)),
        Text::List(list) => Text::List(list.bound_to(binder, value)),
        Text::Several(texts) => Text::Several(texts.iter().map(inner).collect()),
        Text::Loop(each) => Text::Loop(Box::new(Generator {
            element: inner(&each.element),
            source: each.source.bound_to(binder, value),
            condition: each.condition.bound_to(binder, value),
            binder: each.binder,
            name: each.name.clone(),
        })),
        Text::If(condition, texts) => Text::If(
            condition.bound_to(binder, value),
            Box::new(texts.each_ref().map(inner)),
        ),
        Text::Join(separator, text) => Text::Join(separator.clone(), Box::new(inner(text))),
        Text::Literal(_) | Text::Winner(_) => text.clone(),
    }
}
