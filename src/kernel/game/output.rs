//! What is printed for a case.

use super::Game;
use crate::base::player::{Names, Player};
use crate::kernel::expr::{Ask, Expr, Generator, List, TermRef};

/// One line: its items with blanks between them, if the condition holds.
#[derive(Clone, Debug)]
pub(crate) struct OutputLine {
    pub items: Text,
    pub condition: Expr,
    /// The line as it was written.
    pub text: String,
}

/// Some items to print.
#[derive(Clone, Debug)]
pub(crate) enum Text {
    Literal(String),
    /// The verdict of that start.
    Winner(Ask),
    Number(Expr),
    /// An item for each number in it.
    List(List),
    Several(Vec<Text>),
    Loop(Box<Generator<Text>>),
    /// The items if the condition holds, and those if not.
    If(Expr, Box<[Text; 2]>),
    /// One item: these, with the separator between them.
    Join(String, Box<Text>),
}

impl Text {
    /// The numbers and lists that stand directly in it or in the texts within it.
    pub fn terms(&self) -> Vec<TermRef<'_>> {
        match self {
            Self::Literal(_) => Vec::new(),
            Self::Winner(ask) => ask.replaced.iter().map(|own| own.1.as_ref()).collect(),
            Self::Number(number) => vec![TermRef::Number(number)],
            Self::List(list) => vec![TermRef::List(list)],
            Self::Several(texts) => texts.iter().flat_map(Self::terms).collect(),
            Self::Loop(each) => [
                vec![
                    TermRef::List(&each.source),
                    TermRef::Number(&each.condition),
                ],
                each.element.terms(),
            ]
            .concat(),
            Self::If(condition, texts) => [
                vec![TermRef::Number(condition)],
                texts[0].terms(),
                texts[1].terms(),
            ]
            .concat(),
            Self::Join(_, text) => text.terms(),
        }
    }

    /// The same with each verdict spelt out, as `first` starts unless it says otherwise.
    pub fn with_names(&self, names: &Names, first: Player, has_draws: bool) -> Self {
        let named = |text: &Self| text.with_names(names, first, has_draws);
        match self {
            Self::Winner(ask) => {
                let starter = ask.first.unwrap_or(first);
                let verdict = |winner: Option<Player>| Self::Literal(names.verdict(winner).into());
                let mut otherwise = verdict(Some(starter.opponent()));
                if has_draws {
                    let draws = Ask {
                        is_of_a_draw: true,
                        ..ask.clone()
                    };
                    otherwise = Self::If(draws.expr(), Box::new([verdict(None), otherwise]));
                }
                Self::If(
                    ask.clone().expr(),
                    Box::new([verdict(Some(starter)), otherwise]),
                )
            }
            Self::Several(texts) => Self::Several(texts.iter().map(named).collect()),
            Self::Loop(each) => Self::Loop(Box::new(Generator {
                element: named(&each.element),
                ..(**each).clone()
            })),
            Self::If(condition, texts) => {
                Self::If(condition.clone(), Box::new(texts.each_ref().map(named)))
            }
            Self::Join(separator, text) => Self::Join(separator.clone(), Box::new(named(text))),
            Self::Literal(_) | Self::Number(_) | Self::List(_) => self.clone(),
        }
    }
}

/// All that is printed for a case when one player starts. It holds no [`Text::Winner`].
#[derive(Clone, Debug)]
pub(crate) struct Output(pub Text);

impl Game {
    pub(crate) fn output(&self, names: &Names, first: Player) -> Output {
        let usual = [OutputLine {
            items: Text::Winner(Ask::default()),
            condition: Expr::TRUE,
            text: "winner".into(),
        }];
        let lines = if self.problem.output.is_empty() {
            &usual[..]
        } else {
            &self.problem.output
        };
        let line = |line: &OutputLine| {
            let items = Text::Join(
                " ".into(),
                Box::new(line.items.with_names(names, first, self.has_draws())),
            );
            let whole = Text::Several(vec![items, Text::Literal("\n".into())]);
            match line.condition.as_bool() {
                Some(true) => whole,
                _ => Text::If(
                    line.condition.clone(),
                    Box::new([whole, Text::Several(Vec::new())]),
                ),
            }
        };
        Output(Text::Several(lines.iter().map(line).collect()))
    }
}

impl Output {
    /// Every number and list in it, at any depth.
    pub fn terms(&self) -> impl Iterator<Item = TermRef<'_>> {
        self.0.terms().into_iter().flat_map(TermRef::terms)
    }

    pub fn asks(&self) -> impl Iterator<Item = &Ask> {
        self.terms().filter_map(|term| match term {
            TermRef::Number(Expr::Ask(ask)) => Some(&**ask),
            _ => None,
        })
    }

    pub fn reads_winning(&self) -> bool {
        self.terms()
            .any(|term| term == TermRef::List(&List::Winning))
    }

    /// Whether it asks about any position but a case's start.
    pub fn leaves_the_start(&self) -> bool {
        self.reads_winning() || self.asks().any(|ask| !ask.replaced.is_empty())
    }

    /// The line for a win of the starter and that for any other case, if it prints no more than one of those.
    pub fn verdicts(&self) -> Option<[String; 2]> {
        let [wins, otherwise] =
            [true, false].map(|wins| fixed(&self.0, wins).map(|items| items.concat()));
        let line = |text: String| Some(text.strip_suffix('\n')?.to_string());
        Some([line(wins?)?, line(otherwise?)?])
    }
}

/// The items of `text`, if they depend only on whether the starter `wins`.
fn fixed(text: &Text, wins: bool) -> Option<Vec<String>> {
    let usual = Ask::default().expr();
    let value = |expr: &Expr| {
        expr.rewrite(&|node| (*node == usual).then(|| Expr::int(wins)))
            .as_int()
            .cloned()
    };
    Some(match text {
        Text::Literal(text) => vec![text.clone()],
        Text::Number(number) => vec![value(number)?.to_string()],
        Text::Several(texts) => texts
            .iter()
            .map(|text| fixed(text, wins))
            .collect::<Option<Vec<_>>>()?
            .concat(),
        Text::If(condition, texts) => {
            fixed(&texts[usize::from(value(condition)?.is_zero())], wins)?
        }
        Text::Join(separator, text) => vec![fixed(text, wins)?.join(separator)],
        Text::Winner(_) | Text::List(_) | Text::Loop(_) => return None,
    })
}
