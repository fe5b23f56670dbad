//! Putting a program together, instruction by instruction.

use crate::base::error::{Error, Result};
use std::rc::Rc;

use super::names::{free_name, word};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::bounds::intervals::{Bounds, ListBounds, WinningBounds};
use crate::judge::input::Input;
use crate::kernel::expr::{Ask, Expr, Fold, Label, List, Op};
use crate::kernel::game::Game;
use crate::program::plan::reliance::Admitted;
use crate::program::tree::{
    Array, Call, Holds, Instruction, Program, Returns, Rvalue, Slot, Storage,
};

/// A block that is being written.
#[derive(Default)]
pub(super) struct OpenBlock {
    pub code: Vec<Instruction>,
    pub is_loop: bool,
    pub declared: Vec<Slot>,
    /// The folds that it has worked out, each with what stands for it.
    pub known: Vec<(Expr, Expr)>,
    /// The lists that it has written out, each with its array.
    pub arrays: Vec<(List, usize)>,
}

pub(super) struct Builder {
    pub program: Program,
    /// From the function's body to the innermost block.
    pub open: Vec<OpenBlock>,
    /// For each list of the input, the variable that holds its length.
    pub lengths: Vec<usize>,
    /// What the output's questions turn into, once those can be asked.
    pub asks: Option<Rc<dyn Questions>>,
    /// Once `winning` is worked out.
    pub winning: Option<WinningBounds>,
    /// The block of one case, which no question may leave.
    pub floor: usize,
    /// Whether what is being written has a value for every legal position, so that none of it can crash.
    pub is_trusted: bool,
    /// Within a definition that calls itself: its call, and the bounds of its value.
    pub recursion: Option<(Call, Interval)>,
    /// Those of the definitions that call themselves.
    function_names: Vec<String>,
}

/// What a loop must know of a list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    Count,
    /// Each member with how many times it counts, in any order.
    Members,
    /// Each member once for each time, in order.
    Order,
}

pub(super) fn unwritten(what: &str) -> Error {
    Error::undecided(format!("no program can be written with {what}"))
}

/// Writes the code for `wins` and `winning`.
pub(super) trait Questions {
    /// The truth of `ask`, after instructions that run only under `guard`.
    fn ask(&self, builder: &mut Builder, ask: &Ask, guard: &Expr) -> Result<Expr>;
    fn count_winning(&self, builder: &Builder) -> Result<Expr>;
    /// The position with this index.
    fn winning(&self, builder: &mut Builder, index: &Expr) -> Result<List>;
}

/// No array of a program that fits its memory is longer.
pub(super) const MAX_LENGTH: i64 = 1 << 26;

/// Holds any index or length.
pub(super) fn indices() -> Interval {
    Interval::new(0, MAX_LENGTH)
}

impl Builder {
    /// The numbers and lists of the input keep their numbers.
    pub fn new(game: &Game, input: &Input, admitted: &Admitted) -> Self {
        let lengths = input.problem.lists.iter().map(|list| list.length).collect();
        let mut builder = Self {
            program: Program::default(),
            open: Vec::new(),
            lengths,
            asks: None,
            winning: None,
            floor: 0,
            is_trusted: false,
            recursion: None,
            function_names: Vec::new(),
        };

        for (list, bounds) in input.problem.lists.iter().zip(&admitted.lists) {
            builder.array(&list.name, Holds::Numbers, bounds.clone());
        }
        // Those that `start` works out have numbers too.
        for _ in game.lists().iter().filter(|list| list.start.is_some()) {
            builder.program.arrays.push(Array {
                name: String::new(),
                holds: Holds::Numbers,
                storage: Storage::Local,
            });
            builder.program.array_bounds.push(ListBounds::default());
        }
        for (name, bounds) in input.problem.variables.iter().zip(&admitted.variables) {
            builder.variable(name, bounds.clone());
        }
        // The variable of a lone list of piles stands for one of them.
        if let [_] = game.lists() {
            builder.program.names[game.member()] = "pile".into();
        }
        builder
    }

    pub fn variable(&mut self, name: &str, bounds: Interval) -> usize {
        self.named(word(name), bounds)
    }

    /// A variable whose name is ours. That has a `_` in it, and so is no user's.
    pub fn named(&mut self, name: String, bounds: Interval) -> usize {
        self.program.names.push(name);
        self.program.bounds.push(bounds);
        self.program.names.len() - 1
    }

    pub fn array(&mut self, name: &str, holds: Holds, bounds: ListBounds) -> usize {
        self.named_array(word(name), holds, bounds)
    }

    /// An array whose name is ours.
    pub fn named_array(&mut self, name: String, holds: Holds, bounds: ListBounds) -> usize {
        self.program.arrays.push(Array {
            name,
            holds,
            storage: Storage::Local,
        });
        self.program.array_bounds.push(bounds);
        self.program.arrays.len() - 1
    }

    /// An array that is written out above the functions.
    pub fn constant(&mut self, name: &str, about: &str, members: Vec<Int>) -> usize {
        let ends = Interval {
            low: members.iter().min().cloned(),
            high: members.iter().max().cloned(),
        };
        let bounds = ListBounds {
            length: Interval::new(members.len(), members.len()),
            members: ends,
        };
        let storage = Storage::Constant {
            about: about.into(),
            members,
        };
        if let Some(array) = self
            .program
            .arrays
            .iter()
            .position(|own| own.storage == storage)
        {
            return array;
        }
        let array = self.array(name, Holds::Numbers, bounds);
        self.program.arrays[array].storage = storage;
        array
    }

    pub fn list(&self, array: usize) -> List {
        List::Var(
            array,
            Label(self.program.arrays[array].name.as_str().into()),
        )
    }

    pub fn item(&self, array: usize, index: Expr) -> Expr {
        Expr::Item(Box::new(self.list(array)), Box::new(index))
    }

    pub fn push(&mut self, instruction: Instruction) {
        let block = self.open.last_mut().expect("a block is open");
        block.declared.extend(
            instruction
                .declares()
                .filter(|_| instruction.inner().is_empty()),
        );
        block.code.push(instruction);
    }

    /// Declares a new variable.
    pub fn declare(&mut self, name: &str, bounds: Interval, value: Expr) -> usize {
        let variable = self.variable(name, bounds);
        self.push(Instruction::Let(variable, value.into()));
        variable
    }

    pub fn bounds(&self) -> Bounds<'_> {
        Bounds::new(&self.program.bounds, &self.program.array_bounds)
            .with_winning(self.winning.as_ref())
    }

    /// A free name for a function of the user's.
    pub fn function_name(&mut self, wish: &str) -> String {
        // C's library has many global names, such as `exit` and `daylight`, but none of one letter or with this ending.
        let wish = match word(wish) {
            letter if letter.len() == 1 => letter,
            word => word + "_of",
        };
        let name = free_name(&wish, |name| {
            self.function_names.iter().any(|own| own == name)
        });
        self.function_names.push(name.clone());
        name
    }

    /// `value`, which has no folds, in a variable of its own unless it is one or a constant.
    pub fn held(&mut self, name: &str, value: Expr) -> Expr {
        match value {
            Expr::Const(_) | Expr::Var(_) => value,
            _ => Expr::Var(self.declare(name, self.bounds().of(&value), value)),
        }
    }

    /// Declares an array of so many zeros, which will hold such `members`.
    pub fn zeros(
        &mut self,
        name: &str,
        holds: Holds,
        members: Interval,
        length: impl Into<Int>,
    ) -> usize {
        let array = self.array(
            name,
            holds,
            ListBounds {
                length: indices(),
                members,
            },
        );
        self.push(Instruction::Zeros(array, Expr::int(length)));
        array
    }

    pub fn length(&self, array: usize) -> Expr {
        match (&self.program.arrays[array].storage, self.lengths.get(array)) {
            (Storage::Constant { members, .. }, _) => Expr::int(members.len()),
            (_, Some(&length)) => Expr::Var(length),
            _ => Expr::Fold(Fold::Len, Box::new(self.list(array))),
        }
    }

    /// Declares the number, or the truth, that a helper returns.
    pub fn helped(
        &mut self,
        name: &str,
        bounds: Interval,
        helper: &str,
        arguments: Vec<Rvalue>,
        returns: Returns,
    ) -> Expr {
        let variable = self.variable(name, bounds);
        self.push(Instruction::Let(
            variable,
            Rvalue::Call(Call {
                name: helper.into(),
                arguments,
                returns,
            }),
        ));
        Expr::Var(variable)
    }

    /// The value that `write` gives where `guard` holds. Elsewhere nothing of it is run.
    pub fn guarded(
        &mut self,
        name: &str,
        guard: &Expr,
        write: impl FnOnce(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        if *guard == Expr::TRUE {
            return write(self);
        }
        let variable = self.declare(name, Interval::new(0, 0), Expr::int(0));
        self.when(guard.clone(), |builder| {
            let value = write(builder)?;
            builder.program.bounds[variable] =
                builder.bounds().of(&value).union(Interval::new(0, 0));
            builder.push(Instruction::Set(variable, value));
            Ok(())
        })?;
        Ok(Expr::Var(variable))
    }

    /// A loop that goes on while `condition` holds. Its body changes the `varying` slots, so nothing that reads one leaves it.
    pub fn repeat_while(
        &mut self,
        condition: Expr,
        varying: Vec<Slot>,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let block = self.block(
            OpenBlock {
                is_loop: true,
                declared: varying,
                ..OpenBlock::default()
            },
            write,
        )?;
        self.push(Instruction::While(condition, block));
        Ok(())
    }

    /// A loop over the indices below `length`.
    pub fn for_indices(
        &mut self,
        length: Expr,
        write: impl FnOnce(&mut Self, Expr) -> Result<()>,
    ) -> Result<()> {
        let bounds = self
            .bounds()
            .of(&length.clone().with(Op::Sub, 1))
            .union(Interval::new(0, 0))
            .intersection(Interval::at_least(0));
        self.for_each(
            "at",
            bounds,
            List::Range([Expr::int(0), length, Expr::int(1)]),
            write,
        )
    }

    /// The instructions that `write` adds.
    pub fn block(
        &mut self,
        block: OpenBlock,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Vec<Instruction>> {
        self.open.push(block);
        write(self)?;
        Ok(self.open.pop().unwrap_or_default().code)
    }

    /// Adds a function whose parameters are whatever it reads from outside, and gives the call that passes those.
    pub fn function(
        &mut self,
        name: &str,
        about: &str,
        returns: Returns,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Call> {
        let body = self.block(OpenBlock::default(), write)?;
        Ok(self.program.add_function(name, about, returns, body))
    }

    /// What `write` adds, to be run only if `condition` holds. That has no folds.
    pub fn when(
        &mut self,
        condition: Expr,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        match condition.as_bool() {
            Some(true) => write(self)?,
            Some(false) => {}
            None => {
                let block = self.block(OpenBlock::default(), write)?;
                if !block.is_empty() {
                    self.push(Instruction::If(condition, block));
                }
            }
        }
        Ok(())
    }

    /// One instruction, to be run only if `condition` holds.
    pub fn push_if(&mut self, condition: Expr, instruction: Instruction) {
        if condition.as_bool() != Some(false) {
            self.push(Instruction::If(condition, vec![instruction]));
        }
    }

    /// A loop of a variable that exists already.
    pub fn repeat(
        &mut self,
        variable: usize,
        list: List,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let block = self.block(
            OpenBlock {
                is_loop: true,
                declared: vec![Slot::Number(variable)],
                ..OpenBlock::default()
            },
            write,
        )?;
        self.push(Instruction::For(variable, list, block));
        Ok(())
    }

    /// A loop of a new variable, which `write` is given.
    pub fn for_each(
        &mut self,
        name: &str,
        bounds: Interval,
        list: List,
        write: impl FnOnce(&mut Self, Expr) -> Result<()>,
    ) -> Result<()> {
        let variable = self.variable(name, bounds);
        self.repeat(variable, list, |builder| {
            write(builder, Expr::Var(variable))
        })
    }
}
