//! The key `def`. A definition's body is read anew wherever it is used, with the names of that place and the
//! types of those arguments, and so is written out there. Only one that calls itself stays a call.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::generators::Clause;
use super::lex::Cursor;
use super::lists::SOUGHT;
use super::parse::{Parsed, Parser, new_name};
use super::print::Level;
use super::typed::{Typed, most_telling};
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::source::{Source, Span};
use crate::kernel::expr::{Call, Expr, Fold, Label, List, Op, Recursion, Term, TermRef};
use crate::kernel::game::Definition;

const MAX_ARGUMENTS: usize = 8;
/// The deepest type that is tried where only the body can show one.
const MAX_GUESSED_DEPTH: usize = 2;

/// What a definition's calls of itself must be like.
#[derive(Clone)]
pub(super) struct Signature {
    /// That of the first argument.
    binder: usize,
    /// The depths of the arguments and of the value.
    takes: Vec<usize>,
    gives: usize,
}

/// Reads the heads of the definitions in `spans`. `is_taken` knows the game's other names.
pub(super) fn read(
    source: Source<'_>,
    spans: impl Iterator<Item = Span>,
    is_taken: impl Fn(&str) -> bool,
) -> Result<Arc<[Definition]>> {
    let text: Arc<str> = source.text.into();
    let mut all: Vec<Definition> = Vec::new();
    for span in spans {
        let mut cursor = Cursor::new(source, span.clone())?;
        let is_used =
            is_taken(cursor.peek()) || all.iter().any(|earlier| earlier.name == cursor.peek());
        let name = new_name(&mut cursor, is_used)?;
        let parameters = read_parameters(&mut cursor, name)?;
        if !cursor.eat("=") {
            return Err(cursor
                .unexpected("`=`")
                .with_fix("write, say, `def: low = min(a)` or `def: ok(k) = k % 2 == 1`"));
        }
        all.push(Definition {
            name: name.into(),
            parameters,
            body: cursor.span_from(cursor.at - 1).end..span.end,
            text: Arc::clone(&text),
            origin: source.origin.clone(),
        });
    }
    Ok(all.into())
}

fn read_parameters(cursor: &mut Cursor<'_>, name: &str) -> Result<Vec<String>> {
    let mut parameters: Vec<String> = Vec::new();
    if !cursor.eat("(") {
        return Ok(parameters);
    }
    if cursor.eat(")") {
        return Err(cursor.mistake(
            0,
            "a value needs no brackets",
            &format!("write `def: {name} = ...`"),
        ));
    }
    while parameters.is_empty() || cursor.eat(",") {
        if parameters.len() == MAX_ARGUMENTS {
            let message = format!("a definition has at most {MAX_ARGUMENTS} arguments");
            return Err(cursor.mistake(cursor.at, &message, "pass several numbers as a list"));
        }
        let is_taken =
            cursor.peek() == name || parameters.iter().any(|earlier| earlier == cursor.peek());
        parameters.push(new_name(cursor, is_taken)?.into());
    }
    cursor.expect(")").map(|()| parameters)
}

impl Definition {
    fn cursor(&self) -> Result<Cursor<'_>> {
        let source = Source {
            origin: &self.origin,
            text: &self.text,
        };
        Cursor::new(source, self.body.clone())
    }
}

/// The names that the tokens of `cursors` read, in themselves or through definitions, whose own names are among them.
pub(super) fn names_read(
    cursors: Vec<Cursor<'_>>,
    definitions: &[Definition],
) -> Result<BTreeSet<String>> {
    let read = |cursor: &Cursor<'_>, parameters: &[String]| {
        let is_defined = |name: &&str| definitions.iter().any(|own| own.name == *name);
        let called = cursor.before(&["("]).filter(is_defined);
        let names = cursor
            .free_names()
            .into_iter()
            .filter(|name| !parameters.iter().any(|own| own == name));
        names
            .chain(called)
            .map(String::from)
            .collect::<Vec<String>>()
    };
    let mut names: BTreeSet<String> = cursors
        .iter()
        .flat_map(|cursor| read(cursor, &[]))
        .collect();
    for definition in definitions.iter().rev() {
        if names.contains(&definition.name) {
            names.extend(read(&definition.cursor()?, &definition.parameters));
        }
    }
    Ok(names)
}

/// Whether an argument that the body reads so many times is better worked out once than written out at each.
fn is_dear(argument: TermRef<'_>, uses: usize) -> bool {
    const MAX_COPIED: usize = 128;
    let is_costly = |term: &TermRef<'_>| match term {
        TermRef::Number(Expr::Fold(Fold::Len, list)) => !list.is_named(),
        TermRef::Number(expr) => matches!(
            expr,
            Expr::Fold(..) | Expr::Compare(..) | Expr::Defined(_) | Expr::Call(..)
        ),
        TermRef::List(List::Values(_) | List::Items(_) | List::Range(_) | List::Repeat(..)) => {
            false
        }
        TermRef::List(list) => !list.is_named(),
    };
    let terms = argument.terms();
    (terms.len() - 1) * uses.saturating_sub(1) > MAX_COPIED
        || (uses > 2 && terms.iter().any(is_costly))
}

fn is_total(term: TermRef<'_>) -> bool {
    match term {
        TermRef::Number(expr) => expr.is_total(),
        TermRef::List(list) => list.is_total(),
    }
}

/// Whether `part` is worked out whenever `whole` is.
fn is_reached(part: TermRef<'_>, whole: TermRef<'_>) -> bool {
    let reaches = |operand: &TermRef<'_>| is_reached(part, *operand);
    let operands = whole.operands();
    part == whole
        || match whole {
            TermRef::Number(Expr::If(_)) | TermRef::List(List::If(..)) => {
                reaches(&operands[0]) || operands[1..].iter().all(reaches)
            }
            TermRef::Number(Expr::And(_) | Expr::Or(_))
            | TermRef::List(List::Generator(_) | List::Loop(..)) => reaches(&operands[0]),
            _ => operands.iter().any(reaches),
        }
}

impl Parser<'_, '_> {
    /// The number of the definition with this name that may be used here.
    pub(super) fn definition(&self, name: &str) -> Option<usize> {
        let visible = self.defining.map_or(usize::MAX, |own| {
            own + usize::from(self.signature.is_some())
        });
        self.shared
            .definitions
            .iter()
            .take(visible)
            .position(|own| own.name == name)
    }

    /// The same if it takes arguments.
    pub(super) fn defined_function(&self, name: &str) -> Option<usize> {
        self.definition(name)
            .filter(|&number| !self.shared.definitions[number].parameters.is_empty())
    }

    /// Reads a use of the definition with this number.
    pub(super) fn defined(&mut self, number: usize) -> Result<Typed> {
        let (start, name) = (self.cursor.at, self.cursor.advance());
        let all = Arc::clone(&self.shared.definitions);
        let parameters = &all[number].parameters;
        let arguments = match (self.cursor.peek(), parameters.len()) {
            ("(", 0) => {
                return Err(self.cursor.mistake(
                    start,
                    &format!("`{name}` is a value, not a function"),
                    "leave the brackets out",
                ));
            }
            ("(", _) => self.call_arguments()?,
            _ => Vec::new(),
        };
        if arguments.len() != parameters.len() {
            return Err(self.miscounted(
                start,
                parameters.len(),
                &format!("write `{name}({})`", parameters.join(", ")),
            ));
        }
        if let Some(signature) = self
            .signature
            .clone()
            .filter(|_| self.defining == Some(number))
        {
            return self.own_call(start, &signature, arguments);
        }
        self.applied(start, number, arguments)
            .map_err(|error| match self.defining {
                None => error.with_fix(format!(
                    "this comes of `{}`",
                    self.cursor.written(start..self.cursor.at)
                )),
                Some(_) => error,
            })
    }

    /// Shows any mistake in a definition that the game itself does not use, which is one whatever its arguments' types.
    pub(super) fn check_definition(&mut self, number: usize) -> Result<()> {
        let count = self.shared.definitions[number].parameters.len() as u32;
        let depths = if count <= 4 { MAX_GUESSED_DEPTH + 1 } else { 2 };
        self.binders = MAX_ARGUMENTS;
        let guessed = |guess: usize| {
            (0..count)
                .map(move |place| Typed::bound(place as usize, guess / depths.pow(place) % depths))
        };
        self.first_that_fits(depths.pow(count), |parser, guess| {
            parser.repeated = 0;
            parser
                .applied(0, number, guessed(guess).collect())
                .map(drop)
        })
    }

    /// The first of so many guesses at types for which `read` finds no mistake.
    fn first_that_fits<T>(
        &mut self,
        guesses: usize,
        read: impl Fn(&mut Self, usize) -> Result<T>,
    ) -> Result<T> {
        let mut outcome = read(self, 0);
        for guess in 1..guesses {
            let Err(error) = outcome else { break };
            outcome = read(self, guess).map_err(|next| most_telling(error, next));
        }
        outcome
    }

    fn applied(&mut self, start: usize, number: usize, arguments: Vec<Typed>) -> Result<Typed> {
        let all = Arc::clone(&self.shared.definitions);
        let definition = &all[number];
        // Above all those within the arguments, so that none hides another.
        let terms = arguments
            .iter()
            .flat_map(|argument| argument.as_ref().terms());
        let ends = terms
            .map(|term| term.binders().0.end)
            .filter(|&end| end < SOUGHT);
        let binder = ends.fold(self.binders, usize::max);
        let cursor = definition.cursor()?;
        if !arguments.is_empty() && cursor.before(&["("]).any(|name| name == definition.name) {
            return self.recursive(start, number, binder, arguments);
        }
        let mut meanings: Vec<Typed> = Vec::new();
        let mut are_bound: Vec<bool> = Vec::new();
        for ((argument, name), binder) in arguments.iter().zip(&definition.parameters).zip(binder..)
        {
            let is_bound = is_dear(
                argument.as_ref(),
                cursor.names().filter(|own| own == name).count(),
            );
            meanings.push(if is_bound {
                Typed::bound(binder, argument.depth())
            } else {
                argument.clone()
            });
            are_bound.push(is_bound);
        }
        let mut body = self.body(start, number, binder, meanings, None)?;
        for (place, argument) in arguments.into_iter().enumerate().rev() {
            // Python works out every argument, and fails with one that the body passes over.
            let is_lost =
                || !is_total(argument.as_ref()) && !is_reached(argument.as_ref(), body.as_ref());
            if are_bound[place] || is_lost() {
                let source = self.listed(start, vec![argument])?;
                body = self.once(
                    start,
                    body,
                    Clause::new(binder + place, &definition.parameters[place], source),
                )?;
            }
        }
        Ok(body)
    }

    /// `body` in the one turn of a loop, which is how an expression gives a value a name.
    fn once(&mut self, start: usize, body: Typed, clause: Clause) -> Result<Typed> {
        let fold = match body.as_ref() {
            TermRef::Number(expr) if expr.is_boolean() => Some(Fold::Any),
            TermRef::Number(_) => Some(Fold::Sum),
            TermRef::List(_) => None,
        };
        let turn = self.comprehension(start, body, clause)?;
        match fold {
            Some(fold) => self.fold(start, fold, turn).map(Typed::from),
            None => self.member(start, turn.list, Expr::int(0), vec![turn.about]),
        }
    }

    /// Reads the body with these meanings for its arguments, which may take the binders from `binder` on.
    fn body(
        &mut self,
        start: usize,
        number: usize,
        binder: usize,
        meanings: Vec<Typed>,
        signature: Option<Signature>,
    ) -> Result<Typed> {
        let all = Arc::clone(&self.shared.definitions);
        let (definition, binders) = (&all[number], binder + meanings.len());
        let cursor = definition.cursor()?;
        self.count_parts(start, cursor.names().count())?;
        let names = definition.parameters.iter().map(String::as_str);
        let local: BTreeMap<&str, Typed> = names.zip(meanings).collect();
        let mut inner = Parser {
            local,

            members: self.members.take(),
            defining: Some(number),
            signature,
            binders,
            nesting: self.nesting + 1,
            repeated: self.repeated,
            constant_bits: self.constant_bits,
            ..Parser::new(cursor, &self.shared, self.budget)
        };
        let body = inner
            .typed(Level::Conditional)
            .and_then(|body| match inner.cursor.peek() {
                "," => Err(inner
                    .cursor
                    .unexpected("the end")
                    .with_fix("each definition needs its own `def:`")),
                _ => inner.cursor.expect("").map(|()| body),
            });
        (self.members, self.repeated, self.constant_bits) =
            (inner.members, inner.repeated, inner.constant_bits);
        body.map(|mut body| {
            body.about().bare_bitwise = false;
            body
        })
    }

    fn recursive(
        &mut self,
        start: usize,
        number: usize,
        binder: usize,
        mut arguments: Vec<Typed>,
    ) -> Result<Typed> {
        let first = self.number(start, arguments.remove(0))?;
        arguments.insert(0, first.into());
        let takes: Vec<usize> = arguments.iter().map(Typed::depth).collect();
        let mut body = self.first_that_fits(MAX_GUESSED_DEPTH + 1, |parser, gives| {
            let meanings = (binder..)
                .zip(&takes)
                .map(|(binder, &depth)| Typed::bound(binder, depth));
            let signature = Signature {
                binder,
                takes: takes.clone(),
                gives,
            };
            let body = parser.body(start, number, binder, meanings.collect(), Some(signature))?;
            parser.of_depth(start, body, gives)
        })?;
        let (depth, nesting) = (body.depth(), body.about().depth);
        let (body, about) = body.split();
        let (arguments, mut parts): (Vec<Term>, Vec<Parsed>) =
            arguments.into_iter().map(Typed::split).unzip();
        parts.push(about);
        let call = Call {
            name: Label(self.shared.definitions[number].name.as_str().into()),
            arguments,
            depth,
            definition: Some(Recursion {
                binder,
                body,
                nesting,
            }),
        };
        self.call_node(start, call, parts)
    }

    /// A definition's call of itself.
    fn own_call(
        &mut self,
        start: usize,
        signature: &Signature,
        arguments: Vec<Typed>,
    ) -> Result<Typed> {
        let mut typed: Vec<(Term, Parsed)> = Vec::new();
        for (argument, &depth) in arguments.into_iter().zip(&signature.takes) {
            typed.push(self.of_depth(start, argument, depth)?.split());
        }
        let (arguments, parts): (Vec<Term>, Vec<Parsed>) = typed.into_iter().unzip();
        let is_divided = match &arguments[0] {
            Term::Number(Expr::Binary(op @ (Op::Div | Op::Shr), first, by)) => {
                let least = Int::from(if *op == Op::Div { 2 } else { 1 });
                **first == Expr::Bound(signature.binder)
                    && by.as_int().is_some_and(|by| *by >= least)
            }
            _ => false,
        };
        if !is_divided {
            return Err(self.not_divided(start));
        }
        let call = Call {
            name: Label(self.cursor.token(start).into()),
            arguments,
            depth: signature.gives,
            definition: None,
        };
        self.call_node(start, call, parts)
    }

    fn not_divided(&self, start: usize) -> Error {
        let message = "a definition may call itself only with its first argument divided by a constant of 2 or more";
        self.cursor.mistake(
            start,
            message,
            &format!(
                "write, say, `{}(x // 2)`, or use a generator",
                self.cursor.token(start)
            ),
        )
    }

    fn call_node(&mut self, start: usize, call: Call, parts: Vec<Parsed>) -> Result<Typed> {
        match call.depth {
            0 => self
                .build(start, parts, |_| Expr::Defined(Box::new(call)))
                .map(Typed::from),
            _ => self
                .list_node(start, List::Defined(Box::new(call)), parts)
                .map(Typed::from),
        }
    }
}
