//! The finder for two unbounded piles. Far from the origin, the table falls into sectors that
//! each repeat in two directions, with strips between them that repeat in one.

use std::collections::BTreeMap;
use std::ops::Range;

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::grid::{Cell, Grid};
use super::lattice::{LatticePoint, Remainder, Tiling, cross};
use super::period::Repetition;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::find::rule::{Clause, Rule, cost, phrase};
use crate::kernel::expr::{Expr, Op};

/// Directions tried besides the axes and the diagonal.
const MAX_DIRECTIONS: usize = 8;
/// The longest period of a sector, along either axis.
const MAX_PERIOD: i64 = 100;

/// A square grid. Only its far part, where `x + y` is at least half the side, is fitted.
struct Plane<'a> {
    side: i64,
    cells: &'a [Cell],
    budget: &'a Budget,
}

/// The far points at least `margins` lines inside the angle from `rays[0]` round to `rays[1]`.
struct Wedge {
    rays: [LatticePoint; 2],
    margins: [i64; 2],
}

/// A pattern that holds wherever [`Wedge::depths`] are at least `depths`.
struct Sector {
    rays: [LatticePoint; 2],
    depths: [i64; 2],
    wins: Expr,
}

pub(super) fn find(grid: &Grid, budget: &Budget) -> Result<Option<Rule>> {
    let plane = Plane {
        side: grid.sizes[0] as i64,
        cells: &grid.cells,
        budget,
    };
    let Some(rule) = plane
        .sectors()?
        .and_then(|sectors| plane.assemble(&sectors))
    else {
        return Ok(None);
    };
    grid.complete(
        rule,
        |piles| 2 * (piles[0] + piles[1]) < grid.sizes[0],
        budget,
    )
}

impl Wedge {
    fn depths(&self, point: LatticePoint) -> [i64; 2] {
        [cross(self.rays[0], point), cross(point, self.rays[1])]
    }

    /// The values of y in the wedge at this x.
    fn column(&self, x: i64, side: i64) -> Range<i64> {
        let [[ax, ay], [bx, by]] = self.rays;
        let low = Integer::div_ceil(&(self.margins[0] + ay * x), &ax)
            .max(side / 2 - x)
            .max(0);
        let room = by * x - self.margins[1];
        low..side.min(if room < 0 {
            0
        } else {
            room.checked_div(bx).unwrap_or(side) + 1
        })
    }
}

impl Plane<'_> {
    #[inline]
    fn at(&self, [x, y]: LatticePoint) -> Cell {
        self.cells[(x * self.side + y) as usize]
    }

    fn is_far(&self, [x, y]: LatticePoint) -> bool {
        (0..self.side).contains(&x) && (0..self.side).contains(&y) && x + y >= self.side / 2
    }

    /// Directions that boundaries may have, in order of slope. A window that lies on a boundary
    /// recurs only along it.
    fn directions(&self) -> Result<Vec<LatticePoint>> {
        struct Seen {
            first: LatticePoint,
            step: Option<LatticePoint>,
            count: usize,
        }
        const SMALL_WINDOW: u64 = 0x0F0F_0F0F;
        self.budget.spend(3 * self.cells.len())?;
        let mut seen: FxHashMap<(u64, bool), Seen> = FxHashMap::default();
        let mut windows: Vec<u64> = vec![0; self.side as usize];
        for x in 0..self.side {
            let mut column: u8 = 0;
            for (y, window) in (0..).zip(&mut windows) {
                column = column << 1 | u8::from(self.at([x, y]) == Some(true));
                *window = *window << 8 | u64::from(column);
                for (size, key) in [(4, (*window & SMALL_WINDOW, false)), (8, (*window, true))] {
                    if self.is_far([x + 1 - size, y + 1 - size]) {
                        let seen = seen.entry(key).or_insert(Seen {
                            first: [x, y],
                            step: None,
                            count: 1,
                        });
                        let offset = [x - seen.first[0], y - seen.first[1]];
                        if offset != [0, 0] && seen.count > 0 {
                            seen.count = if cross(*seen.step.get_or_insert(offset), offset) == 0 {
                                seen.count + 1
                            } else {
                                0
                            };
                        }
                    }
                }
            }
        }
        let mut votes: BTreeMap<LatticePoint, usize> = BTreeMap::new();
        for Seen { step, count, .. } in seen.into_values() {
            if let Some([x, y]) = step.filter(|step| count >= 3 && step[0] > 0 && step[1] > 0) {
                *votes.entry([x / x.gcd(&y), y / x.gcd(&y)]).or_default() += count;
            }
        }
        let mut directions: Vec<LatticePoint> = votes.keys().copied().collect();
        directions.sort_by_key(|direction| std::cmp::Reverse(votes[direction]));
        directions.truncate(MAX_DIRECTIONS);
        directions.extend([[1, 0], [1, 1], [0, 1]]);
        directions.sort_by(|&a, &b| 0.cmp(&cross(a, b)));
        directions.dedup();
        Ok(directions)
    }

    /// Covers the quadrant with the widest sectors that have a pattern.
    fn sectors(&self) -> Result<Option<Vec<Sector>>> {
        let directions = self.directions()?;
        let (mut sectors, mut from): (Vec<Sector>, usize) = Default::default();
        // Margins grow more slowly than the table, or they would swallow a thin sector at every size.
        let is_narrow = |margin: i64| 8 * margin.pow(3) <= self.side.pow(2);
        'next: while from + 1 < directions.len() {
            for to in (from + 1..directions.len()).rev() {
                let rays = [directions[from], directions[to]];
                for margin in std::iter::successors(Some(2), |margin| Some(2 * margin))
                    .take_while(|&margin| is_narrow(margin))
                {
                    let wedge = Wedge {
                        rays,
                        margins: rays.map(|ray| margin * ray[0].max(ray[1])),
                    };
                    if let Some(pattern) = self.pattern(&wedge)? {
                        sectors.push(self.widen(&wedge, &pattern));
                        from = to;
                        continue 'next;
                    }
                }
            }
            return Ok(None);
        }
        Ok(Some(sectors))
    }

    /// The pattern of the two shortest independent shifts that leave the wedge as it is.
    fn pattern(&self, wedge: &Wedge) -> Result<Option<Tiling>> {
        let columns: Vec<Range<i64>> = (0..self.side).map(|x| wedge.column(x, self.side)).collect();
        let points = || {
            (0..)
                .zip(&columns)
                .flat_map(|(x, column)| column.clone().map(move |y| [x, y]))
        };
        let inside = |[x, y]: LatticePoint| {
            columns
                .get(x as usize)
                .is_some_and(|column| column.contains(&y))
        };
        let area: usize = columns.iter().map(|column| column.size_hint().0).sum();
        let clashes = |point: LatticePoint, shift: LatticePoint| {
            let other = [point[0] + shift[0], point[1] + shift[1]];
            inside(other)
                && self
                    .at(point)
                    .zip(self.at(other))
                    .is_some_and(|(a, b)| a != b)
        };
        // Points that refuted one shift tend to refute the next.
        let (mut witnesses, mut basis): (Vec<LatticePoint>, Vec<LatticePoint>) = Default::default();
        let ring = |radius: i64| {
            (0..radius).flat_map(move |k| {
                [
                    [radius, k],
                    [k, radius],
                    [radius, -k - 1],
                    [k + 1, if k + 1 < radius { -radius } else { radius }],
                ]
            })
        };
        for shift in (1..=MAX_PERIOD.min(self.side / 4)).flat_map(ring) {
            let refutes = |&point: &LatticePoint| {
                clashes(point, shift) || clashes(point, shift.map(|step| -step))
            };
            if basis.first().is_some_and(|&first| cross(first, shift) == 0)
                || witnesses.iter().rev().any(refutes)
            {
                continue;
            }
            self.budget.spend(area / 4 + witnesses.len())?;
            match points().find(|&point| clashes(point, shift)) {
                Some(point) => {
                    witnesses.extend([point, [point[0] + shift[0], point[1] + shift[1]]])
                }
                None => {
                    // A shift so long that it hardly overlaps the wedge shows nothing, nor do longer ones.
                    let overlap = points()
                        .filter(|point| inside([point[0] + shift[0], point[1] + shift[1]]))
                        .count();
                    if 3 * overlap <= area {
                        return Ok(None);
                    }
                    basis.push(shift);
                }
            }
            if let [u, v] = basis[..] {
                let mut pattern = Tiling::new(u, v);
                let repeats = points().all(|point| {
                    let class = pattern.class(point);
                    self.at(point)
                        .is_none_or(|wins| *pattern.cells[class].get_or_insert(wins) == wins)
                });
                return Ok((repeats && area >= 6 * pattern.cells.len()).then_some(pattern));
            }
        }
        Ok(None)
    }

    /// Finds how far beyond the wedge its pattern goes on.
    fn widen(&self, wedge: &Wedge, pattern: &Tiling) -> Sector {
        let mut depths = wedge.margins.map(|margin| -2 * margin);
        for point in (0..self.side)
            .flat_map(|x| ((self.side / 2 - x).max(0)..self.side).map(move |y| [x, y]))
        {
            let here = wedge.depths(point);
            for side in 0..2 {
                let is_beside = (depths[side]..wedge.margins[side]).contains(&here[side])
                    && here[1 - side] >= wedge.margins[1 - side];
                if is_beside
                    && self
                        .at(point)
                        .is_some_and(|wins| pattern.cells[pattern.class(point)] != Some(wins))
                {
                    depths[side] = here[side] + 1;
                }
            }
        }
        Sector {
            rays: wedge.rays,
            depths,
            wins: pattern.describe(),
        }
    }

    /// The strips along the axes come first, as they are right up to the origin; then the rest by slope.
    fn assemble(&self, sectors: &[Sector]) -> Option<Rule> {
        let last = sectors.last()?;
        let mut clauses = self.strip([1, 0], [0, 1], 0..sectors[0].depths[0])?;
        clauses.extend(self.strip([0, 1], [1, 0], 0..last.depths[1])?);
        for pair in sectors.windows(2) {
            // Lines are numbered downwards from the lower sector, so that x comes first in the text.
            let ray = pair[1].rays[0];
            let normal = [-ray[1], ray[0]];
            let end = pair[1].depths[0];
            let start = (1 - pair[0].depths[1]).min(end.max(0));
            clauses.push(Clause {
                when: up_to(normal, i64::MIN..start),
                wins: pair[0].wins.clone(),
            });
            clauses.extend(self.strip(ray, normal, start..end)?);
        }
        (clauses.len() <= super::MAX_CLAUSES).then(|| Rule::new(clauses, last.wins.clone()))
    }

    /// Clauses for the `lines` on which `normal · point` is constant, joined where that is shorter.
    fn strip(
        &self,
        ray: LatticePoint,
        normal: LatticePoint,
        lines: Range<i64>,
    ) -> Option<Vec<Clause>> {
        /// What another clause costs, besides its verdict.
        const CLAUSE_COST: usize = 12;
        let mut groups: Vec<(Range<i64>, Expr)> = Vec::new();
        let mut latest: Vec<Vec<(LatticePoint, Cell)>> = Vec::new();
        for line in lines {
            let euclid = normal[0].extended_gcd(&normal[1]);
            let on_it = [euclid.x * line, euclid.y * line];
            let skip = (on_it[0] + on_it[1]) / (ray[0] + ray[1]);
            let points = (-skip..2 * self.side - skip)
                .map(|t| [on_it[0] + t * ray[0], on_it[1] + t * ray[1]]);
            let cells: Vec<(LatticePoint, Cell)> = points
                .filter(|&point| self.is_far(point))
                .map(|point| (point, self.at(point)))
                .collect();
            let alone = describe_lines(ray, std::slice::from_ref(&cells))?;
            latest.push(cells);
            let joined = groups.last().and_then(|(_, wins)| {
                describe_lines(ray, &latest)
                    .filter(|joined| cost(joined) <= cost(wins) + cost(&alone) + CLAUSE_COST)
            });
            if let (Some(group), Some(joined)) = (groups.last_mut(), joined) {
                *group = (group.0.start..line + 1, joined);
            } else {
                latest.drain(..latest.len() - 1);
                groups.push((line..line + 1, alone));
            }
        }
        Some(
            groups
                .into_iter()
                .map(|(lines, wins)| Clause {
                    when: up_to(normal, lines),
                    wins,
                })
                .collect(),
        )
    }
}

/// True on these lines and false on later ones.
fn up_to(normal: LatticePoint, lines: Range<i64>) -> Expr {
    let (sign, op) = if normal[0] < 0 {
        (-1, Op::Ge)
    } else {
        (1, Op::Le)
    };
    let term = Expr::weighted(normal.map(|coefficient| Int::from(sign * coefficient)));
    phrase::compare(
        &term,
        if lines.start == lines.end - 1 {
            Op::Eq
        } else {
            op
        },
        sign * (lines.end - 1),
    )
}

/// A condition on one term for parallel lines that each repeat from end to end.
fn describe_lines(ray: LatticePoint, lines: &[Vec<(LatticePoint, Cell)>]) -> Option<Expr> {
    let mut length: usize = 1;
    for line in lines {
        let period = Repetition::of(&line.iter().map(|cell| cell.1).collect::<Vec<Cell>>())
            .filter(|period| period.start == 0)?;
        length = length.lcm(&period.length);
        // No line could hold a longer period, and the multiple must not overflow.
        if length > line.len() {
            return None;
        }
    }
    let periods: Vec<&[(LatticePoint, Cell)]> = lines
        .iter()
        .map(|line| line.get(..length))
        .collect::<Option<_>>()?;
    let points: Vec<(LatticePoint, bool)> = periods
        .concat()
        .into_iter()
        .filter_map(|(point, cell)| Some((point, cell?)))
        .collect();
    let terms = [[1, 0], [0, 1], [1, 1], [1, -1], [1, 2], [2, 1]].into_iter();
    let remainders = terms.map(|[a, b]| Remainder {
        modulus: (a * ray[0] + b * ray[1]).abs() * length as i64,
        coefficients: [a, b],
    });
    // Lines that each have one verdict can simply be listed.
    let listed = (length == 1).then(|| {
        let across = if ray[1] == 0 {
            [0, 1]
        } else {
            [ray[1], -ray[0]]
        };
        let label = |&([x, y], wins): &(LatticePoint, bool)| (across[0] * x + across[1] * y, wins);
        let mut labels: Vec<(i64, bool)> = points.iter().map(label).collect();
        labels.sort_unstable();
        phrase::values(&Expr::weighted(across.map(Int::from)), &labels)
    });
    remainders
        .filter(|remainder| remainder.modulus > 0)
        .filter_map(|remainder| remainder.describe(&points))
        .chain(listed)
        .min_by_key(cost)
}
