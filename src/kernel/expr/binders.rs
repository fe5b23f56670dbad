//! Putting values in place of generators' names, and lists in place of lists.

use super::{Expr, Generator, List};

impl Expr {
    /// A copy with `value`, which has no names of generators, for the name `binder` wherever that is free.
    pub fn bind(&self, binder: usize, value: &Self) -> Self {
        self.rewrite(&|node| match node {
            Self::Bound(own) if *own == binder => Some(value.clone()),
            Self::Fold(fold, list) => Some(Self::Fold(*fold, Box::new(list.bind(binder, value)))),
            Self::Item(list, index) => Some(Self::Item(
                Box::new(list.bind(binder, value)),
                Box::new(index.bind(binder, value)),
            )),
            _ => None,
        })
    }

    /// Whether it reads the name of a generator around it.
    pub fn has_free_names(&self) -> bool {
        let is_free =
            |binder: usize| self.bind(binder, &Self::Var(0)) != self.bind(binder, &Self::Var(1));
        self.nodes()
            .into_iter()
            .any(|node| matches!(node, Self::Bound(binder) if is_free(*binder)))
    }

    /// A copy with `list`, which has no free names, for the list number `id`.
    pub fn with_list(&self, id: usize, list: &List) -> Self {
        self.rewrite(&|node| match node {
            Self::Fold(fold, own) => Some(Self::Fold(*fold, Box::new(own.with_list(id, list)))),
            Self::Item(own, index) => Some(Self::Item(
                Box::new(own.with_list(id, list)),
                Box::new(index.with_list(id, list)),
            )),
            _ => None,
        })
    }
}

impl List {
    fn bind(&self, binder: usize, value: &Expr) -> Self {
        match self {
            Self::Repeat(list, times) => Self::Repeat(
                Box::new(list.bind(binder, value)),
                times.bind(binder, value),
            ),
            Self::Generator(each) => {
                let inner = |part: &Expr| {
                    if each.binder == binder {
                        part.clone()
                    } else {
                        part.bind(binder, value)
                    }
                };
                Self::Generator(Box::new(Generator {
                    source: each.source.bind(binder, value),
                    condition: inner(&each.condition),
                    element: inner(&each.element),
                    ..(**each).clone()
                }))
            }
            _ => self.map(&mut |part| part.bind(binder, value)),
        }
    }

    fn with_list(&self, id: usize, list: &Self) -> Self {
        let mut copy = self.map(&mut |part| part.with_list(id, list));
        let origin = copy.origin_mut();
        if matches!(origin, Self::Var(own, _) if *own == id) {
            *origin = list.clone();
        }
        copy
    }
}
