//! The induction, case by case: where each move leads.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::find::Solved;
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::Expr;
use crate::kernel::game::Move;
use crate::kernel::rule::Rule;
use crate::kernel::{Claim, Prover, Solution, Theorem};

/// Beyond this many cases and moves, nobody would read the induction case by case.
const MAX_STEPS: usize = 400;

pub(crate) struct Induction {
    pub theorem: Theorem<Solution>,
    /// Whether the proof divides a pile by a parameter or a large constant.
    pub divides: bool,
    /// Each player's rule with its cases. There are none if they would be too many, or the rule is no formula.
    pub cases: Vec<(Player, Rule, Vec<ProofCase>)>,
}

/// The positions of one clause of a rule, or its exceptions, that share a verdict, and why they have it.
pub(crate) struct ProofCase {
    /// The clause's number; `None` for exceptions.
    pub clause: Option<usize>,
    /// What picks the case out of its clause.
    pub verdict: Expr,
    pub wins: bool,
    /// Whether some of its positions have no move, and whether others have one.
    pub can_be_stuck: bool,
    pub can_move: bool,
    pub moves: Vec<ProofMove>,
}

/// A move, and the opponent's cases with the other verdict that it can reach.
pub(crate) struct ProofMove {
    pub family: Move,
    pub reaches: Vec<usize>,
    /// From a winning case: whether this move and those before it serve all its positions.
    pub completes: bool,
}

/// The positions of a case.
struct Class {
    clause: Option<usize>,
    verdict: Expr,
    wins: bool,
    region: Expr,
    set: Automaton,
}

impl Induction {
    pub fn new(solved: &Solved, players: &[Player], budget: &Budget) -> Result<Self> {
        let (prover, divides) = (&solved.prover, solved.is_in_frames());
        let is_readable = |rules: &&[Rule; 2]| {
            let size =
                |player: Player| (rules[player].clauses.len() + 3) * prover.moves(player).len();
            !divides
                && Player::BOTH
                    .into_iter()
                    .all(|player| size(player) <= MAX_STEPS)
        };
        let mut all = Vec::new();
        if let Some(rules) = solved.solution().rules().filter(is_readable) {
            let [left, right] = rules;
            let classes = [
                classes(prover, left, budget)?,
                classes(prover, right, budget)?,
            ];
            for &player in players {
                let (own, theirs) = (&classes[player], &classes[player.opponent()]);
                all.push((
                    player,
                    rules[player].clone(),
                    cases(prover, player, own, theirs, budget)?,
                ));
            }
        }
        Ok(Self {
            theorem: solved.theorem.clone(),
            divides,
            cases: all,
        })
    }
}

/// Splits a rule into classes that each win or lose throughout.
fn classes(prover: &Prover, rule: &Rule, budget: &Budget) -> Result<Vec<Class>> {
    let mut classes: Vec<Class> = Vec::new();
    let mut add = |clause: Option<usize>, within: Expr, verdict: Expr, wins: bool| -> Result<()> {
        let region = Expr::all([within, verdict.clone()]);
        let set = prover.legal().and_where(&region, budget)?;
        if !set.is_empty() {
            classes.push(Class {
                clause,
                verdict,
                wins,
                region,
                set,
            });
        }
        Ok(())
    };
    for wins in [true, false] {
        add(None, Expr::TRUE, rule.exception_set(wins), wins)?;
    }
    let ordinary = Expr::all([false, true].map(|wins| !rule.exception_set(wins)));
    for (index, clause) in rule.regions().into_iter().enumerate() {
        let within = Expr::all([ordinary.clone(), clause.when]);
        add(Some(index), within.clone(), clause.wins.clone(), true)?;
        add(Some(index), within, !clause.wins, false)?;
    }
    Ok(classes)
}

/// A case for each of the player's classes.
fn cases(
    prover: &Prover,
    player: Player,
    own: &[Class],
    theirs: &[Class],
    budget: &Budget,
) -> Result<Vec<ProofCase>> {
    let moves = prover.moves(player);
    // For each move and each of the opponent's classes: the positions from which it can lead there.
    let mut sources: Vec<Vec<Automaton>> = Vec::new();
    for relation in moves {
        let into = |class: &Class| relation.leaving(&Claim::Formula(!class.region.clone()), budget);
        sources.push(theirs.iter().map(into).collect::<Result<_>>()?);
    }
    let stuck = prover.stuck(player, budget)?;
    let mut cases: Vec<ProofCase> = Vec::new();
    for class in own {
        let mut open = class.set.without(&stuck, budget)?;
        let mut case = ProofCase {
            clause: class.clause,
            verdict: class.verdict.clone(),
            wins: class.wins,
            can_be_stuck: !class.set.and(&stuck, budget)?.is_empty(),
            can_move: !open.is_empty(),
            moves: Vec::new(),
        };
        for (relation, sources) in moves.iter().zip(&sources) {
            let mut reached: Vec<usize> = Vec::new();
            for (index, target) in theirs.iter().enumerate() {
                if target.wins != class.wins && !open.and(&sources[index], budget)?.is_empty() {
                    reached.push(index);
                }
            }
            if class.wins {
                for &index in &reached {
                    open = open.without(&sources[index], budget)?;
                }
            }
            if !reached.is_empty() {
                case.moves.push(ProofMove {
                    family: relation.family().clone(),
                    reaches: reached,
                    completes: open.is_empty(),
                });
            }
        }
        cases.push(case);
    }
    Ok(cases)
}
