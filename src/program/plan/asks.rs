//! What an output that is more than a verdict asks of a plan, and what that costs.

use crate::kernel::expr::{Ask, Expr, Gather, Generator, Label, List, Op, Term};
use crate::kernel::game::{Game, ListMove, Move, Output, Selection, Text, Values};
use std::sync::Arc;

use super::cost;
use super::value_machine::ValueMachine;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::bounds::asks::replaced_in;
use crate::bounds::intervals::{Bounds, ListBounds};
use crate::check::{Known, Scope};
use crate::judge::input::{Input, most};
use crate::kernel::rule::Rule;

/// The steps for printing one item.
const PRINTING: f64 = 30.0;

/// Where `player` wins moving first, if that is a formula.
pub(crate) fn rule_of<'a>(known: &'a Known, game: &Game, player: Player) -> Option<&'a Rule> {
    known.rule(player).or_else(|| {
        known
            .rule(player.opponent())
            .filter(|_| game.is_impartial())
    })
}

/// The players that `output` asks about as movers.
pub(crate) fn movers(output: &Output, first: Player) -> Vec<Player> {
    let asked = output.asks().map(|ask| ask.first.unwrap_or(first));
    let mut movers: Vec<Player> = asked
        .chain(output.reads_winning().then(|| first.opponent()))
        .collect();
    movers.sort();
    movers.dedup();
    movers
}

/// Refuses a rule that does not speak of all that `output` asks about.
pub(crate) fn expect_to_answer(
    known: &Known,
    game: &Game,
    output: &Output,
    first: Player,
) -> Result<()> {
    let refuse = |reason: &str| Err(Error::undecided(format!("the rule {reason}")));
    if output.verdicts().is_some() {
        return Ok(());
    }
    if output.asks().any(|ask| ask.is_of_a_draw) || (game.has_draws() && output.reads_winning()) {
        return refuse("says where the starter wins, and not where play is drawn");
    }
    let rules: Option<Vec<&Rule>> = movers(output, first)
        .into_iter()
        .map(|mover| rule_of(known, game, mover))
        .collect();
    if rules.is_none() && known.solution().is_none() && ValueMachine::of(known).is_none() {
        return refuse("is no formula for each player that `output` asks about");
    }
    let is_narrowed = known
        .proof()
        .is_some_and(|proof| proof.grounds().invariant() != Expr::TRUE);
    if is_narrowed && output.asks().any(|ask| !ask.replaced.is_empty()) {
        return refuse(
            "is known only where play can lead, and `output` asks about other positions",
        );
    }
    let is_of_a_case = |rule: &&Rule| {
        let formula = rule.formula();
        let is_played = |id: usize| {
            game.lists().iter().any(|list| list.id == id)
                || game.list_parameters().any(|own| own == id)
        };
        formula.mentions(|variable| variable >= game.width())
            || formula.reads_list(|id| !is_played(id))
    };
    // A pile that only questions give has no limits but their values.
    let is_free = |pile: usize| game.problem.open.contains(&pile) && pile < game.singles();
    let is_a_start = |ask: &Ask| ask.replaced.iter().all(|own| is_free(own.0));
    let leaves_the_cases = output.reads_winning() || !output.asks().all(is_a_start);
    let is_of_all = (known.scope() == Scope::All || known.is_a_guess())
        && !rules.iter().flatten().any(is_of_a_case);
    if leaves_the_cases && !is_of_all {
        return refuse(
            "is known only where a case starts, and `output` asks about other positions",
        );
    }
    Ok(())
}

/// The game and its input as a table must take them: with room for each pile that `output` gives a value,
/// and with nothing that holds only where a case starts.
pub(super) fn for_a_table(game: &Game, input: &Input, output: &Output) -> (Game, Input) {
    let (game, mut wider) = (game.clone(), input.clone());
    if output.verdicts().is_some() {
        wider.problem.output.clear();
        return (game, wider);
    }
    let natural = Interval::at_least(0);
    for (number, list) in game.lists().iter().enumerate() {
        let piles = list
            .start
            .clone()
            .unwrap_or_else(|| game.whole_list(number));
        wider.variables[game.singles() + number] = input
            .bounds()
            .of_list(&piles)
            .members
            .intersection(natural.clone());
    }
    for &pile in &game.problem.open {
        wider.variables[pile] = Interval::new(0, 0);
    }
    for (pile, values) in replaced_in(&output.0, &input.bounds()) {
        wider.variables[pile] = wider.variables[pile]
            .clone()
            .union(values)
            .intersection(natural.clone());
    }
    (with_free_piles(game), wider)
}

/// The game less its limits and starts for the piles, for a table whose cells are other positions than the cases.
pub(super) fn with_free_piles(mut game: Game) -> Game {
    let piles = game.piles.len();
    let problem = Arc::make_mut(&mut game.problem);
    problem
        .limits
        .retain(|limit| !limit.condition.mentions(|variable| variable < piles));
    problem.start.retain(|start| start.0 >= piles);
    game
}

/// The bounds of the input's lists, and then of those that `start` works out.
pub(super) fn starting_lists(game: &Game, input: &Input) -> Vec<ListBounds> {
    let mut lists = input.lists.clone();
    for list in game.lists() {
        if let Some(start) = &list.start {
            lists.resize(lists.len().max(list.id + 1), ListBounds::default());
            lists[list.id] = input.bounds().of_list(start);
        }
    }
    lists
}

/// The cost of an output in the largest case.
pub(super) struct OutputCost<'a> {
    pub game: &'a Game,
    pub input: &'a Input,
    /// As dear as one question about the piles.
    pub question: Expr,
    /// Whether each pile of a sum is its own value, so that a pile has one winning move at most.
    pub is_like_nim: bool,
    /// Whether `winning` is the output's only list of positions, so that a name of that type is one of them.
    pub loops_only_on_winning: bool,
}

impl OutputCost<'_> {
    pub fn of(&self, output: &Output) -> f64 {
        let bounds = self.input.bounds();
        let question = cost::of_expr(&self.game.on_the_input(&self.question), &bounds);
        let finding = match output.reads_winning() {
            true if self.is_like_nim => question,
            true => self.moves() * (question + PRINTING * self.game.piles.len() as f64),
            false => 0.0,
        };
        let (each_time, once) = self.of_text(&output.0, &bounds);
        finding + each_time + once
    }

    fn starting(&self, number: usize) -> List {
        self.game.lists()[number]
            .start
            .clone()
            .unwrap_or_else(|| self.game.whole_list(number))
    }

    /// The most moves from a start.
    fn moves(&self) -> f64 {
        let (general, bounds) = (self.game.in_general_form(), self.input.bounds());
        let members = self
            .game
            .lists()
            .first()
            .map_or(1.0, |_| most(&bounds.of_list(&self.starting(0)).length));
        if self.is_like_nim {
            return members;
        }
        let lists = starting_lists(self.game, self.input);
        let of_a_family = |family: &Move| {
            let mut variables = self.input.variables[..self.game.width()].to_vec();
            for (number, member) in variables[self.game.singles()..self.game.piles.len()]
                .iter_mut()
                .enumerate()
            {
                *member = bounds.of_list(&self.starting(number)).members;
            }
            let largest = variables.iter().map(most).fold(0.0, f64::max);
            let mut choices = 1.0;
            for range in &family.ranges {
                let values = match &range.values {
                    Values::Span { from, to } => List::span(
                        from.clone(),
                        to.clone().unwrap_or(Expr::int(largest.min(1e18) as i64)),
                    ),
                    Values::Set(members) => List::Items(members.clone()),
                    Values::List(list) => list.clone(),
                };
                let known = Bounds::new(&variables, &lists);
                choices *= cost::turns(&values, &known);
                variables.push(known.of_list(&values).members);
            }
            choices
        };
        let moves = general
            .list
            .iter()
            .flat_map(|rules| rules.moves.iter().flatten());
        let of_a_move = |one: &ListMove| {
            of_a_family(&one.base)
                * match one.selection {
                    Selection::Any | Selection::Split(_) => members,
                    Selection::Some => members.exp2(),
                    Selection::Every | Selection::Indices(_) => 1.0,
                }
        };
        moves.map(of_a_move).sum::<f64>() / if self.game.is_impartial() { 2.0 } else { 1.0 }
    }

    /// `term` with each question as dear as its answer, and `winning` as long as it can be.
    fn number(&self, number: &Expr) -> Expr {
        number.replacing(&|own| self.for_number(own), &|own| self.for_list(own))
    }

    fn list(&self, list: &List) -> List {
        list.replacing(&|own| self.for_number(own), &|own| self.for_list(own))
    }

    fn for_number(&self, number: &Expr) -> Option<Expr> {
        let Expr::Ask(ask) = number else {
            return self.for_a_change(number);
        };
        let list = |list: &List| {
            let number = self
                .game
                .lists()
                .iter()
                .position(|own| matches!(list, List::Var(id, _) if *id == own.id))?;
            Some(match ask.replacement(self.game.singles() + number) {
                Some(Term::List(list)) => self.list(list),
                _ => self.starting(number),
            })
        };
        let single = |number: &Expr| match number {
            Expr::Var(pile) if let Some(Term::Number(value)) = ask.replacement(*pile) => {
                Some(self.number(value))
            }
            _ => None,
        };
        Some(self.question.replacing(&single, &list))
    }

    /// For the difference between a member of a position in `winning` and that of the start: a number that is as small as
    /// the moves keep it. So an output can name a move by what it changes.
    fn for_a_change(&self, number: &Expr) -> Option<Expr> {
        let Expr::Binary(Op::Sub, left, right) = number else {
            return None;
        };
        let ((Expr::Item(one, index), Expr::Item(other, same)), [list]) =
            ((&**left, &**right), self.game.lists())
        else {
            return None;
        };
        let is_a_position = |list: &List| match list {
            List::Row(rows, _) => **rows == List::Winning,
            List::Bound { depth: 2, .. } => self.loops_only_on_winning,
            _ => false,
        };
        let is_after = |own: &List| matches!(own, List::Row(position, place) if is_a_position(position) && *place == Expr::int(list.place));
        let is_before = |own: &List| *own == self.game.whole_list(0) || *own == self.starting(0);
        (index == same && (is_after(one) && is_before(other) || is_before(one) && is_after(other)))
            .then_some(())?;
        let most = greatest_change(self.game)?;
        let size = &(&most + &most) + &Int::ONE;
        Some(self.number(index).with(Op::Mod, size).with(Op::Sub, most))
    }

    fn for_list(&self, list: &List) -> Option<List> {
        let pile = |pile: usize| {
            pile.checked_sub(self.game.singles()).map_or_else(
                || List::Items(vec![Expr::Var(pile)]),
                |number| self.starting(number),
            )
        };
        (*list == List::Winning).then(|| {
            List::Loop(
                Gather::Rows,
                Box::new(Generator {
                    element: List::Rows {
                        rows: self.game.declared_order().into_iter().map(pile).collect(),
                        depth: 2,
                    },
                    binder: usize::MAX - 1,
                    name: Label("move".into()),
                    source: List::Range([
                        Expr::int(0),
                        Expr::Const(Int::from(self.moves().min(1e18) as i64)),
                        Expr::int(1),
                    ]),
                    condition: Expr::TRUE,
                }),
            )
        })
    }

    /// The steps that each printing of `text` takes, and those that a loop around it takes only once.
    fn of_text(&self, text: &Text, bounds: &Bounds<'_>) -> (f64, f64) {
        let add = |one: (f64, f64), other: (f64, f64)| (one.0 + other.0, one.1 + other.1);
        let number = |number: &Expr, bounds: &Bounds<'_>| cost::split(&self.number(number), bounds);
        match text {
            Text::Literal(_) | Text::Winner(_) => (PRINTING, 0.0),
            Text::Number(own) => add(number(own, bounds), (PRINTING, 0.0)),
            Text::List(list) => {
                let (numbers, steps, once) = cost::of_numbers(&self.list(list), bounds);
                (steps + numbers * PRINTING, once)
            }
            Text::Several(texts) => texts
                .iter()
                .map(|text| self.of_text(text, bounds))
                .fold((0.0, 0.0), add),
            Text::If(condition, texts) => {
                let [then, otherwise] = texts.each_ref().map(|text| self.of_text(text, bounds));
                add(
                    number(condition, bounds),
                    (then.0.max(otherwise.0), then.1 + otherwise.1),
                )
            }
            Text::Join(_, text) => self.of_text(text, bounds),
            Text::Loop(each) => {
                let source = self.list(&each.source);
                let (turns, steps, once) = cost::of_list(&source, bounds);
                let inner = bounds.over(each.binder, &source);
                let body = add(
                    number(&each.condition, &inner),
                    self.of_text(&each.element, &inner),
                );
                (steps + turns * body.0, once + body.1)
            }
        }
    }
}

/// The most that a move changes a member of the game's one list, if each adds constants at some indices.
fn greatest_change(game: &Game) -> Option<Int> {
    let mut most = Int::ZERO;
    for one in game.list.as_ref()?.moves.iter().flatten() {
        let (Selection::Indices(changes), []) = (&one.selection, &one.rewrites[..]) else {
            return None;
        };
        for [index, result] in changes {
            let member = Expr::Item(Box::new(game.whole_list(0)), Box::new(index.clone()));
            most = most.max((result.clone() - member).linear().as_constant()?.abs());
        }
    }
    Some(most)
}
