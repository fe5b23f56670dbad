//! The definitions that a rule calls. Only those that call themselves are left in a formula.

use crate::kernel::expr::{Call, Expr, Label, List, Term, TermRef};
use crate::kernel::game::Game;

/// Each once, as in `f(x) = 0 if x == 0 else 1 + f(x // 2)`, after those that it calls.
pub(super) fn called_by(formula: &Expr, game: &Game) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    add_called(TermRef::Number(formula), game, &mut lines);
    lines
}

fn add_called(term: TermRef<'_>, game: &Game, lines: &mut Vec<String>) {
    for part in term.terms() {
        let (TermRef::Number(Expr::Defined(call)) | TermRef::List(List::Defined(call))) = part
        else {
            continue;
        };
        if let Some((body, line)) = written_out(call, game)
            && !lines.contains(&line)
        {
            add_called(body.as_ref(), game, lines);
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
}

/// The body of the definition, and its line. A call within its own definition has neither.
fn written_out(call: &Call, game: &Game) -> Option<(Term, String)> {
    let definition = call.definition.as_ref()?;
    let mut names = game.problem.variables.clone();
    let mut definitions = game.definitions.iter();
    let own = definitions.find(|own| own.name == *call.name.0).into_iter();
    let letters = ('p'..='w').map(String::from);
    let numbered = (1_usize..).map(|number| format!("p{number}"));
    let wishes = own.flat_map(|own| own.parameters.clone()).chain(
        letters
            .chain(numbered)
            .filter(|name| !game.problem.has_name(name)),
    );
    let parameters = Vec::from_iter(wishes.take(call.arguments.len()));
    let mut body = definition.body.clone();
    for (place, (argument, name)) in call.arguments.iter().zip(&parameters).enumerate() {
        let value = match argument {
            Term::Number(_) => Term::Number(Expr::Var(names.len())),
            Term::List(_) => Term::List(List::Var(usize::MAX, Label(name.as_str().into()))),
        };
        names.push(name.clone());
        let (binder, value) = (definition.binder + place, value.as_ref());
        body = match body {
            Term::Number(body) => Term::Number(body.bound_to(binder, value)),
            Term::List(body) => Term::List(body.bound_to(binder, value)),
        };
    }
    let text = match &body {
        Term::Number(body) => body.show(&names),
        Term::List(body) => body.show(&names),
    };
    let line = format!("{}({}) = {text}", call.name.0, parameters.join(", "));
    Some((body, line))
}
