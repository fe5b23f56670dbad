//! What numbers and lists have in common: a type, and operands.

use super::{Ask, End, Expr, Gather, Generator, Label, List, Slice};

/// An expression of either type.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Term {
    Number(Expr),
    List(List),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TermRef<'a> {
    Number(&'a Expr),
    List(&'a List),
}

/// A call of a definition that calls itself. Any other definition is written out where it is used.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Call {
    pub name: Label,
    pub arguments: Vec<Term>,
    /// The [depth](TermRef::depth) of its value.
    pub depth: usize,
    /// None where the innermost definition around it calls itself.
    pub definition: Option<Recursion>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Recursion {
    /// That of the first argument. The others follow.
    pub binder: usize,
    pub body: Term,
    /// How deeply the body nests, by which a call's share of the stack is measured.
    pub nesting: usize,
}

/// Changes an expression that stands directly in a list.
type OnNumbers<'a> = &'a mut dyn FnMut(&Expr) -> Expr;
/// Has its say on each list, outermost first.
type OnLists<'a> = &'a dyn Fn(&List) -> Option<List>;

impl Term {
    pub fn as_ref(&self) -> TermRef<'_> {
        match self {
            Self::Number(expr) => TermRef::Number(expr),
            Self::List(list) => TermRef::List(list),
        }
    }

    pub(super) fn rebuilt(&self, numbers: OnNumbers<'_>, lists: OnLists<'_>) -> Self {
        match self {
            Self::Number(expr) => Self::Number(numbers(expr)),
            Self::List(list) => Self::List(list.rebuilt(numbers, lists)),
        }
    }
}

impl<'a> TermRef<'a> {
    /// The type: 0 for a number, 1 for a list of numbers, 2 for a list of those, and so on.
    pub fn depth(self) -> usize {
        match self {
            Self::Number(_) => 0,
            Self::List(list) => list.depth(),
        }
    }

    pub fn operands(self) -> Vec<Self> {
        match self {
            Self::List(list) => list.operands(),
            Self::Number(Expr::Item(list, index)) => vec![Self::List(list), Self::Number(index)],
            Self::Number(expr) if expr.takes_lists() => expr.held(),
            Self::Number(expr) => expr.children().map(Self::Number).collect(),
        }
    }

    /// This term and every number and list in it.
    pub fn terms(self) -> Vec<Self> {
        let mut terms: Vec<Self> = vec![self];
        let mut done: usize = 0;
        while let Some(term) = terms.get(done) {
            terms.extend(term.operands());
            done += 1;
        }
        terms
    }

    /// Adds the outermost expressions in it.
    pub(super) fn add_expressions(self, found: &mut Vec<&'a Expr>) {
        match self {
            Self::Number(expr) => found.push(expr),
            Self::List(list) => {
                for operand in list.operands() {
                    operand.add_expressions(found);
                }
            }
        }
    }

    /// Adds the lists in it that are outside its expressions.
    pub(super) fn add_lists(self, found: &mut Vec<&'a List>) {
        if let Self::List(list) = self {
            found.push(list);
            for operand in list.operands() {
                operand.add_lists(found);
            }
        }
    }
}

impl Call {
    /// The arguments, and then the body.
    fn operands(&self) -> Vec<TermRef<'_>> {
        let body = self.definition.iter().map(|definition| &definition.body);
        self.arguments
            .iter()
            .chain(body)
            .map(Term::as_ref)
            .collect()
    }

    fn rebuilt(&self, numbers: OnNumbers<'_>, lists: OnLists<'_>) -> Box<Self> {
        let arguments = self.arguments.iter();
        Box::new(Self {
            name: self.name.clone(),
            arguments: arguments.map(|one| one.rebuilt(numbers, lists)).collect(),
            depth: self.depth,
            definition: self.definition.as_ref().map(|definition| Recursion {
                body: definition.body.rebuilt(numbers, lists),
                ..*definition
            }),
        })
    }
}

impl Expr {
    /// Whether this very node takes a list or binds a name, and so is more than arithmetic on its children.
    pub fn takes_lists(&self) -> bool {
        matches!(
            self,
            Self::Item(..) | Self::Fold(..) | Self::Compare(..) | Self::Defined(_) | Self::Ask(_)
        )
    }

    /// The operands of such a node, less an index.
    pub(super) fn held(&self) -> Vec<TermRef<'_>> {
        match self {
            Self::Item(list, _) | Self::Fold(_, list) => vec![TermRef::List(list)],
            Self::Compare(_, sides) => sides.iter().map(TermRef::List).collect(),
            Self::Defined(call) => call.operands(),
            Self::Ask(ask) => ask.replaced.iter().map(|own| own.1.as_ref()).collect(),
            _ => Vec::new(),
        }
    }

    /// A changed copy of such a node.
    pub(super) fn rebuilt(&self, numbers: OnNumbers<'_>, lists: OnLists<'_>) -> Option<Self> {
        Some(match self {
            Self::Item(list, index) => Self::Item(
                Box::new(list.rebuilt(numbers, lists)),
                Box::new(numbers(index)),
            ),
            Self::Fold(fold, list) => Self::Fold(*fold, Box::new(list.rebuilt(numbers, lists))),
            Self::Compare(op, sides) => {
                let sides = sides.each_ref().map(|side| side.rebuilt(numbers, lists));
                Self::Compare(*op, Box::new(sides))
            }
            Self::Defined(call) => Self::Defined(call.rebuilt(numbers, lists)),
            Self::Ask(ask) => {
                let replaced = ask
                    .replaced
                    .iter()
                    .map(|(pile, term)| (*pile, term.rebuilt(numbers, lists)));
                Ask {
                    replaced: replaced.collect(),
                    ..**ask
                }
                .expr()
            }
            _ => return None,
        })
    }
}

impl List {
    /// 1 for a list of numbers, 2 for a list of those, and so on.
    pub fn depth(&self) -> usize {
        match self {
            Self::Var(..)
            | Self::Values(_)
            | Self::Items(_)
            | Self::Range(_)
            | Self::Call(..)
            | Self::Generator(_) => 1,
            Self::Bound { depth, .. } | Self::Chosen { depth, .. } | Self::Rows { depth, .. } => {
                *depth
            }
            Self::Defined(call) => call.depth,
            Self::Winning => 3,
            Self::Repeat(list, _) => list.depth(),
            Self::Join(sides) | Self::If(_, sides) => sides[1].depth(),
            Self::Slice(slice) => slice.list.depth(),
            Self::Row(list, _) | Self::Extreme(_, list) => list.depth() - 1,
            Self::Loop(Gather::Rows, each) => each.element.depth() + 1,
            Self::Loop(Gather::Members, each) => each.element.depth(),
            Self::Apply(function, arguments) => {
                (function.row().depth)(arguments[0].as_ref().depth())
            }
        }
    }

    /// In the order in which [`Self::rebuilt`] meets them.
    fn operands(&self) -> Vec<TermRef<'_>> {
        use TermRef::{List, Number};
        match self {
            Self::Var(..) | Self::Values(_) | Self::Bound { .. } | Self::Winning => Vec::new(),
            Self::Items(items) => items.iter().map(Number).collect(),
            Self::Rows { rows, .. } => rows.iter().map(List).collect(),
            Self::Range(ends) => ends.iter().map(Number).collect(),
            Self::Call(_, number)
            | Self::Chosen {
                variable: number, ..
            } => vec![Number(number)],
            Self::Repeat(list, number) | Self::Row(list, number) => {
                vec![List(list), Number(number)]
            }
            Self::Extreme(_, list) => vec![List(list)],
            Self::Join(sides) => sides.iter().map(List).collect(),
            Self::If(condition, sides) => vec![Number(condition), List(&sides[0]), List(&sides[1])],
            Self::Slice(slice) => {
                let numbers = slice.computed_ends().chain([&slice.step]).map(Number);
                std::iter::once(List(&slice.list)).chain(numbers).collect()
            }
            Self::Generator(each) => vec![
                List(&each.source),
                Number(&each.condition),
                Number(&each.element),
            ],
            Self::Loop(_, each) => vec![
                List(&each.source),
                Number(&each.condition),
                List(&each.element),
            ],
            Self::Apply(_, arguments) => arguments.iter().map(Term::as_ref).collect(),
            Self::Defined(call) => call.operands(),
        }
    }

    pub(super) fn rebuilt(&self, numbers: OnNumbers<'_>, lists: OnLists<'_>) -> Self {
        lists(self).unwrap_or_else(|| match self {
            Self::Var(..) | Self::Values(_) | Self::Bound { .. } | Self::Winning => self.clone(),
            Self::Items(items) => Self::Items(items.iter().map(numbers).collect()),
            Self::Rows { rows, depth } => Self::Rows {
                rows: rows.iter().map(|row| row.rebuilt(numbers, lists)).collect(),
                depth: *depth,
            },
            Self::Range(ends) => Self::Range(ends.each_ref().map(numbers)),
            Self::Call(builtin, number) => Self::Call(*builtin, numbers(number)),
            Self::Chosen { variable, depth } => Self::Chosen {
                variable: numbers(variable),
                depth: *depth,
            },
            Self::Repeat(list, times) => {
                Self::Repeat(Box::new(list.rebuilt(numbers, lists)), numbers(times))
            }
            Self::Row(list, index) => {
                Self::Row(Box::new(list.rebuilt(numbers, lists)), numbers(index))
            }
            Self::Extreme(op, list) => Self::Extreme(*op, Box::new(list.rebuilt(numbers, lists))),
            Self::Join(sides) => Self::Join(Box::new(
                sides.each_ref().map(|side| side.rebuilt(numbers, lists)),
            )),
            Self::If(condition, sides) => Self::If(
                numbers(condition),
                Box::new(sides.each_ref().map(|side| side.rebuilt(numbers, lists))),
            ),
            Self::Slice(slice) => Self::Slice(Box::new(Slice {
                list: slice.list.rebuilt(numbers, lists),
                ends: slice.ends.each_ref().map(|end| match end {
                    End::At(place) => End::At(numbers(place)),
                    _ => end.clone(),
                }),
                step: numbers(&slice.step),
            })),
            Self::Generator(each) => Self::Generator(Box::new(Generator {
                source: each.source.rebuilt(numbers, lists),
                condition: numbers(&each.condition),
                element: numbers(&each.element),
                binder: each.binder,
                name: each.name.clone(),
            })),
            Self::Loop(gather, each) => Self::Loop(
                *gather,
                Box::new(Generator {
                    source: each.source.rebuilt(numbers, lists),
                    condition: numbers(&each.condition),
                    element: each.element.rebuilt(numbers, lists),
                    binder: each.binder,
                    name: each.name.clone(),
                }),
            ),
            Self::Apply(function, arguments) => {
                let arguments = arguments.iter().map(|one| one.rebuilt(numbers, lists));
                Self::Apply(*function, arguments.collect())
            }
            Self::Defined(call) => Self::Defined(call.rebuilt(numbers, lists)),
        })
    }
}
