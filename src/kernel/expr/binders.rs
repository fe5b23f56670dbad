//! The names of generators and of definitions' arguments: which are free, and putting values in their place.

use super::{Call, Expr, Generator, List, Term, TermRef};
use std::collections::BTreeSet;
use std::ops::Range;

impl TermRef<'_> {
    /// The binders that this very node brings in, and how many of its first operands are outside their reach.
    pub fn binders(self) -> (Range<usize>, usize) {
        let of_call = |call: &Call| {
            let count = call.arguments.len();
            let definition = call.definition.as_ref();
            (
                definition.map_or(0..0, |own| own.binder..own.binder + count),
                count,
            )
        };
        match self {
            Self::List(List::Generator(each)) => (each.binder..each.binder + 1, 1),
            Self::List(List::Loop(_, each)) => (each.binder..each.binder + 1, 1),
            Self::List(List::Defined(call)) | Self::Number(Expr::Defined(call)) => of_call(call),
            _ => (0..0, 0),
        }
    }

    /// The binders of the names that it reads from around it.
    pub fn free_names(self) -> BTreeSet<usize> {
        if let Self::Number(Expr::Bound(binder)) | Self::List(List::Bound { binder, .. }) = self {
            return [*binder].into();
        }
        let (own, outside) = self.binders();
        let mut free: BTreeSet<usize> = BTreeSet::new();
        for (place, operand) in self.operands().into_iter().enumerate() {
            let names = operand.free_names().into_iter();
            free.extend(names.filter(|binder| place < outside || !own.contains(binder)));
        }
        free
    }

    /// Whether it reads nothing from outside itself, going by the form.
    pub fn is_closed(self) -> bool {
        let is_variable = |term: &Self| {
            matches!(
                term,
                Self::Number(Expr::Var(_) | Expr::Ask(_))
                    | Self::List(List::Var(..) | List::Winning)
            )
        };
        !self.terms().iter().any(is_variable) && self.free_names().is_empty()
    }
}

impl Expr {
    /// A copy with `value`, which has no names of generators, for the number `binder` wherever that is free.
    pub fn bind(&self, binder: usize, value: &Self) -> Self {
        self.bound_to(binder, TermRef::Number(value))
    }

    /// The same for a name of either type.
    pub fn bound_to(&self, binder: usize, value: TermRef<'_>) -> Self {
        self.rewrite(&|node| match (node, value) {
            (Self::Bound(own), TermRef::Number(value)) if *own == binder => Some(value.clone()),
            (Self::Defined(call), _) if TermRef::Number(node).binders().0.contains(&binder) => {
                Some(Self::Defined(call.with_arguments_bound(binder, value)))
            }
            _ => node.rebuilt(&mut |part| part.bound_to(binder, value), &|list| {
                list.settled(binder, value)
            }),
        })
    }

    /// Whether it reads the name of a generator around it.
    pub fn has_free_names(&self) -> bool {
        !TermRef::Number(self).free_names().is_empty()
    }

    /// Whether it reads nothing from outside itself, going by the form.
    pub fn is_closed(&self) -> bool {
        TermRef::Number(self).is_closed()
    }
}

impl List {
    pub(super) fn bind(&self, binder: usize, value: &Expr) -> Self {
        self.bound_to(binder, TermRef::Number(value))
    }

    /// As [`Expr::bound_to`].
    pub fn bound_to(&self, binder: usize, value: TermRef<'_>) -> Self {
        self.rebuilt(&mut |part| part.bound_to(binder, value), &|list| {
            list.settled(binder, value)
        })
    }

    /// The same, if this very list is the name or gives `binder` a meaning of its own.
    fn settled(&self, binder: usize, value: TermRef<'_>) -> Option<Self> {
        match (self, value) {
            (Self::Bound { binder: own, .. }, TermRef::List(value)) if *own == binder => {
                Some(value.clone())
            }
            _ if !TermRef::List(self).binders().0.contains(&binder) => None,
            (Self::Generator(each), _) => {
                Some(Self::Generator(each.with_source_bound(binder, value)))
            }
            (Self::Loop(gather, each), _) => {
                Some(Self::Loop(*gather, each.with_source_bound(binder, value)))
            }
            (Self::Defined(call), _) => {
                Some(Self::Defined(call.with_arguments_bound(binder, value)))
            }
            _ => None,
        }
    }
}

impl<E: Clone> Generator<E> {
    fn with_source_bound(&self, binder: usize, value: TermRef<'_>) -> Box<Self> {
        Box::new(Self {
            source: self.source.bound_to(binder, value),
            ..self.clone()
        })
    }
}

impl Call {
    fn with_arguments_bound(&self, binder: usize, value: TermRef<'_>) -> Box<Self> {
        let bound = |one: &Term| {
            one.rebuilt(&mut |part| part.bound_to(binder, value), &|list| {
                list.settled(binder, value)
            })
        };
        Box::new(Self {
            arguments: self.arguments.iter().map(bound).collect(),
            ..self.clone()
        })
    }
}
