//! Random games of the kinds that the provers seldom take.

use fastrand::Rng;

pub struct Family {
    pub name: &'static str,
    pub count: usize,
    pub make: fn(&mut Rng) -> String,
    /// The cases that a guess is held against.
    pub table: Table,
}

pub enum Table {
    Piles {
        count: u32,
        side: u64,
    },
    /// For each pair, all lists of up to so many piles below this size.
    Lists(&'static [(u32, u64)]),
}

pub const ALL: [Family; 4] = [
    Family {
        name: "one-pile",
        count: 100,
        make: |rng| game(rng, "n", &ON_ONE_PILE, 2),
        table: Table::Piles {
            count: 1,
            side: 1_000_000,
        },
    },
    Family {
        name: "two-piles",
        count: 100,
        make: |rng| game(rng, "x, y", &ON_TWO_PILES, 2),
        table: Table::Piles {
            count: 2,
            side: 700,
        },
    },
    Family {
        name: "sums",
        count: 50,
        make: |rng| game(rng, "a[n]", &ON_ANY_PILE, 1),
        table: Table::Lists(&[(1, 20_000), (2, 500), (4, 16)]),
    },
    Family {
        name: "lists",
        count: 70,
        make: |rng| game(rng, "a[n]", &ON_A_LIST, 1),
        table: Table::Lists(&[(8, 4), (5, 10), (3, 50)]),
    },
];

/// In a move, each `K` stands for its own number from 2 to 5, and each `J` for one from 1 to 3.
const ON_ONE_PILE: [&str; 14] = [
    "n -= J",
    "n -= K",
    "n = n // K if n > 0",
    "n = n // K if n > 0 and n % 2 == 0",
    "n = n // K - J if n > 20",
    "n -= isqrt(n) if n > 0",
    "n -= d for d in divisors(n) if d < n",
    "n -= d for d in divisors(n) if J < d < n",
    "n -= d for d in factors(n)",
    "n = n // d for d in factors(n)",
    "n = n // d for d in divisors(n) if d > 1 and d % K == 1",
    "n -= K**i for i in 0..20",
    "n -= bit_count(n) if n > 0",
    "n -= n % 10 if n % 10 > 0",
];

const ON_TWO_PILES: [&str; 16] = [
    "x -= J",
    "y -= 1..K",
    "x -= 1..",
    "x -= i*y for i in 1..x if y > 0",
    "y -= i*x for i in 1..y if x > 0",
    "y -= i*x for i in 1..K if x > 0",
    "x -= i for i in 1..y",
    "y -= i for i in 1..x // K",
    "x -= i, y -= J*i for i in 1..x",
    "x = x // K if x > 0",
    "y = y // 2, x = x // K if x + y > 0",
    "x -= gcd(x, y) if x > 0",
    "x = y, y = x % y if x >= y > 0",
    "x -= i, y = i for i in 1..J*y",
    "y -= i for i in 1..isqrt(y)",
    "y -= 1 if x*y % K != 1",
];

const ON_ANY_PILE: [&str; 12] = [
    "any -= J",
    "any -= i for i in 1..any // K",
    "any -= i for i in 1..isqrt(any)",
    "any -= i for i in 1..any if K*i >= any",
    "any = any // K if any > 0",
    "any = any // d for d in factors(any)",
    "any = d for d in divisors(any) if K*d <= any",
    "any -= d for d in divisors(any) if d >= J",
    "any -= d for d in divisors(any) if J <= d < any",
    "any -= K**i for i in 0..14",
    "any -= i for i in 1..any if gcd(i, any) == 1",
    "any -= i for i in 1..any if (i & any) == i",
];

const ON_A_LIST: [&str; 14] = [
    "a[i] -= k for i in 0..n - 1, k in 1.. if all(a[j] == 0 for j in 0..i - 1)",
    "a[i] -= k for i in 0..n - 1, k in 1..K if all(a[j] == 0 for j in 0..i - 1)",
    "a[i] -= k for i in 0..n - 1, k in 1.. if a[i] == max(a)",
    "a[i] -= k for i in 0..n - 1, k in 1..J if a[i] == max(a)",
    "a[i] -= k for i in 0..n - 1, k in 1..K if a[i] == min(x for x in a + [99] if x > 0)",
    "a[i] -= J for i in 0..n - 1 if a[i] > min(a)",
    "a[i] -= 1 for i in 0..n - 1 if a[i] % K != 0",
    "a[i] -= 1 for i in 0..n - 1 if J*a[i] >= max(a)",
    "a[i] = a[j] for i in 0..n - 1, j in 0..n - 1 if a[j] < a[i]",
    "a[i] -= a[j] for i in 0..n - 1, j in 0..n - 1 if i != j and a[j] > 0",
    "a[i] -= 1, a[j] -= J for i in 0..n - 1, j in 0..i - 1",
    "a[i] -= k for i in 0..n - 1, k in 1..min(a)",
    "a[i] -= k for i in 1..n - 1, k in 1.. if a[i] - k >= a[i - 1]",
    "a[0] -= 1..K if n > 0",
];

/// A game with `fewest` of these moves, or one more. One in four is misère.
fn game(rng: &mut Rng, piles: &str, moves: &[&str], fewest: usize) -> String {
    let play = if rng.u32(..4) == 0 {
        "misere"
    } else {
        "normal"
    };
    let mut text = format!("piles: {piles}; play: {play}");
    let count = fewest + rng.usize(..2);
    for one in rng.choose_multiple(moves, count) {
        text += "; both: ";
        text.extend(one.chars().map(|letter| match letter {
            'K' => rng.char('2'..='5'),
            'J' => rng.char('1'..='3'),
            other => other,
        }));
    }
    text
}
