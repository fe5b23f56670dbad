//! One division of a frame by a unit: which variables are divided, and what then ties them down.
//!
//! Nothing is divided until the rewrite asks for it. The scope that binds the variable then shows
//! that it is within a few units, or else gives it a quotient, and the rewrite starts over.

use std::collections::BTreeMap;
use std::ops::Range;

use super::rewrite::{Coordinate, Rewriter, against_zero};
use super::value::{Attempt, Snag, refusal};
use super::{Frame, Stage, Unit};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::kernel::automaton::{Automaton, Track};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::formula::Formula;

/// The most units in a variable that is not divided.
const MAX_SMALL: i64 = 4;
const MAX_CONSTANTS: usize = 3;
/// Tracks from here on belong to the translation into automata.
const MAX_TRACK: Track = 48;

/// A set that has all tuples which meet the conditions: it passes over those that are not linear.
pub(super) fn linear_part(
    conditions: Vec<&Expr>,
    parameters: &Range<usize>,
    budget: &Budget,
) -> Result<Automaton> {
    let mut set = Automaton::constant(true);
    for condition in conditions {
        if Unit::all_in([condition], parameters).is_empty() {
            match set.and_where(condition, budget) {
                Ok(narrowed) => set = narrowed,
                Err(_) => budget.check()?,
            }
        }
    }
    Ok(set)
}

/// The frame after a further stage. `known` holds all its domain, and the unit is positive on it.
pub(super) fn divide(
    frame: Frame,
    unit: &Unit,
    known: &Automaton,
    parameters: &Range<usize>,
    budget: &Budget,
) -> Result<Frame> {
    let lasting = known
        .clone()
        .exists(|track| !parameters.contains(&track), budget)?;
    let least = lasting
        .and_where(&Expr::Var(frame.tracks).op(Op::Eq, unit.expr()), budget)?
        .least(frame.tracks);
    let mut division = Division {
        rewriter: Rewriter {
            unit,
            m: unit.expr().linear(),
            least: least
                .filter(Int::is_positive)
                .ok_or_else(super::least::lost)?,
            forms: BTreeMap::new(),
            constants: BTreeMap::new(),
            values: 0.into(),
            budget,
        },
        known,
        parameters,
        unit_track: None,
        next: frame.tracks,
        tracks: frame.tracks,
    };
    loop {
        let mended = match division.frame(&frame) {
            Ok(frame) => return Ok(frame),
            Err(Snag::Variable(variable)) => division.place_free(variable),
            Err(Snag::Constant(constant)) => division.place_constant(constant),
            Err(refusal) => Err(refusal),
        };
        match mended {
            Ok(()) => {}
            Err(Snag::Refusal(error)) => return Err(error),
            Err(_) => return Err(Error::undecided("a variable could not be divided")),
        }
    }
}

struct Division<'a> {
    rewriter: Rewriter<'a>,
    known: &'a Automaton,
    parameters: &'a Range<usize>,
    unit_track: Option<Track>,
    /// The first track that is free in the present scope, and the first that no scope has used.
    next: Track,
    tracks: Track,
}

impl Division<'_> {
    fn frame(&mut self, old: &Frame) -> Attempt<Frame> {
        self.rewriter.values.set(0);
        let unit = self.rewriter.unit.expr();
        let variables: Vec<usize> = self.rewriter.forms.keys().copied().collect();
        let is_positive = Expr::sum(&self.rewriter.m)
            .with(Op::Ge, self.rewriter.least.clone())
            .folded();
        let mut domain: Vec<Expr> = vec![is_positive, self.ties(&variables)];
        if let Some(track) = self.unit_track {
            domain.push(
                self.rewriter
                    .truth(&Expr::Var(track).op(Op::Eq, unit.clone()))?,
            );
        }
        domain.push(self.rewriter.truth(&old.domain)?);
        let formulas = self.formulas(&old.formulas)?;
        let quotients: BTreeMap<usize, Track> = variables
            .iter()
            .filter_map(|&variable| Some((variable, self.quotient(variable)?)))
            .collect();
        // This much about a constant is linear: it is its own remainder just while the unit is larger.
        for (constant, &variable) in &self.rewriter.constants {
            let quotient = || Expr::Var(quotients[&variable]);
            let is_whole = Expr::all([
                quotient().with(Op::Eq, 0),
                Expr::Var(variable).with(Op::Eq, constant.clone()),
            ]);
            domain.push(
                Expr::sum(&self.rewriter.m)
                    .with(Op::Gt, constant.clone())
                    .choose(is_whole, quotient().with(Op::Ge, 1)),
            );
        }
        let stage = Stage {
            unit,
            unit_track: self.unit_track,
            quotients,
            constants: self.rewriter.constants.clone(),
        };
        Ok(Frame {
            region: old.region.clone(),
            stages: old.stages.iter().cloned().chain([stage]).collect(),
            domain: Expr::all(domain),
            formulas,
            variables: old.variables,
            tracks: self.tracks,
        })
    }

    fn formulas(&mut self, formulas: &[Formula]) -> Attempt<Vec<Formula>> {
        formulas
            .iter()
            .map(|formula| self.formula(formula))
            .collect()
    }

    fn formula(&mut self, formula: &Formula) -> Attempt<Formula> {
        Ok(match formula {
            Formula::Holds(condition) => self.rewriter.truth(condition)?.into(),
            Formula::Not(part) => !self.formula(part)?,
            Formula::All(parts) => Formula::All(self.formulas(parts)?),
            Formula::Any(parts) => Formula::Any(self.formulas(parts)?),
            Formula::Differ(parts) => self.formula(&parts[0])?.differs(self.formula(&parts[1])?),
            Formula::Exists {
                names,
                such_that,
                body,
            } => {
                let next = self.next;
                let rewritten = self.exists(names, such_that, body);
                self.next = next;
                self.rewriter
                    .forms
                    .retain(|variable, _| !names.contains(variable));
                rewritten?
            }
        })
    }

    fn exists(&mut self, names: &[usize], such_that: &Expr, body: &Formula) -> Attempt<Formula> {
        loop {
            let chosen = self.rewriter.truth(such_that);
            match chosen.and_then(|chosen| Ok((chosen, self.formula(body)?))) {
                Ok((chosen, body)) => {
                    let quotients = names.iter().filter_map(|&name| self.quotient(name));
                    return Ok(Formula::Exists {
                        names: names.iter().copied().chain(quotients).collect(),
                        such_that: Expr::all([self.ties(names), chosen]),
                        body: Box::new(body),
                    });
                }
                Err(Snag::Variable(name)) if names.contains(&name) => {
                    let mut facts = such_that.conjuncts();
                    facts.retain(|fact| fact.mentions(|variable| variable == name));
                    let budget = self.rewriter.budget;
                    self.place(
                        name,
                        &linear_part(facts, self.parameters, budget)?.and(self.known, budget)?,
                    )?;
                }
                Err(obstacle) => return Err(obstacle),
            }
        }
    }

    /// The bounds that the rewrite took for granted of these variables. A remainder's are what makes
    /// it one, and the others were shown to follow from the conditions of their scope.
    fn ties(&self, variables: &[usize]) -> Expr {
        let tie = |&variable: &usize| {
            let (units, op) = match self.rewriter.forms.get(&variable)? {
                Coordinate::Small(units) => (*units, Op::Le),
                Coordinate::DivMod(_) => (1, Op::Lt),
            };
            let excess = Expr::Var(variable)
                .linear()
                .plus_times(&(-units).into(), &self.rewriter.m);
            Some([
                Expr::Var(variable).with(Op::Ge, 0),
                against_zero(excess, op),
            ])
        };
        Expr::all(variables.iter().filter_map(tie).flatten())
    }

    fn quotient(&self, variable: usize) -> Option<Track> {
        match self.rewriter.forms.get(&variable)? {
            Coordinate::DivMod(quotient) => Some(*quotient),
            Coordinate::Small(_) => None,
        }
    }

    fn track(&mut self) -> Attempt<Track> {
        self.next += 1;
        self.tracks = self.tracks.max(self.next);
        if self.next > MAX_TRACK {
            return Err(refusal("too many numbers are divided by the parameters"));
        }
        Ok(self.next - 1)
    }

    /// Gives a form to a variable whose values are all in `known`.
    fn place(&mut self, variable: usize, known: &Automaton) -> Attempt<()> {
        let mut form: Option<Coordinate> = None;
        for units in 1..=MAX_SMALL {
            let most = self.rewriter.unit.expr().with(Op::Mul, units);
            let outside = Expr::any([
                Expr::Var(variable).with(Op::Lt, 0),
                Expr::Var(variable).op(Op::Gt, most),
            ]);
            if known.and_where(&outside, self.rewriter.budget)?.is_empty() {
                form = Some(Coordinate::Small(units));
                break;
            }
        }
        let form = form.map_or_else(|| self.track().map(Coordinate::DivMod), Ok)?;
        assert!(self.rewriter.forms.insert(variable, form).is_none());
        Ok(())
    }

    /// Once one of its own variables is divided, the unit can no longer be written in them.
    fn place_free(&mut self, variable: usize) -> Attempt<()> {
        self.place(variable, self.known)?;
        let is_in_unit = self
            .rewriter
            .unit
            .expr()
            .mentions(|other| other == variable);
        if is_in_unit && self.quotient(variable).is_some() && self.unit_track.is_none() {
            let track = self.track()?;
            self.unit_track = Some(track);
            self.rewriter.m = Expr::Var(track).linear();
            self.rewriter.forms.insert(track, Coordinate::Small(1));
        }
        Ok(())
    }

    fn place_constant(&mut self, constant: Int) -> Attempt<()> {
        if self.rewriter.constants.len() == MAX_CONSTANTS {
            return Err(refusal(
                "a number that is divided by the parameters meets more than three large constants",
            ));
        }
        let variable = self.track()?;
        let form = Coordinate::DivMod(self.track()?);
        self.rewriter.forms.insert(variable, form);
        self.rewriter.constants.insert(constant, variable);
        Ok(())
    }
}
