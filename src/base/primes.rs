//! Primes and factors of machine words.

use smallvec::SmallVec;

use super::budget::Budget;

/// In increasing order, with repeats.
pub(crate) type Factors = SmallVec<[i64; 16]>;

fn times(a: u64, b: u64, modulus: u64) -> u64 {
    match a.checked_mul(b) {
        Some(product) => product % modulus,
        None => (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64,
    }
}

/// Miller-Rabin. No composite below 2^64 passes for all of the first twelve primes, and none below 2^31 for the first four.
pub(crate) fn is_prime(n: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if n < 2 || BASES.iter().any(|&base| n.is_multiple_of(base)) {
        return BASES.contains(&n);
    }
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    let bases = if n < 1 << 31 { &BASES[..4] } else { &BASES };
    bases.iter().all(|&base| {
        let digits = (0..=odd.ilog2()).rev().map(|index| odd >> index & 1 == 1);
        let power = digits.fold(1, |power, digit| {
            times(times(power, power, n), if digit { base } else { 1 }, n)
        });
        power == 1
            || std::iter::successors(Some(power), |&x| Some(times(x, x, n)))
                .take(twos as usize)
                .any(|x| x == n - 1)
    })
}

/// By halving, with no branch on which is larger.
#[inline]
pub(crate) fn gcd(mut a: u64, mut b: u64) -> u64 {
    if a == 0 || b == 0 {
        return a | b;
    }
    let twos = (a | b).trailing_zeros();
    a >>= a.trailing_zeros();
    while b != 0 {
        b >>= b.trailing_zeros();
        (a, b) = (a.min(b), a.abs_diff(b));
    }
    a << twos
}

/// A proper factor of an odd composite, by Pollard's rho. It adds its work to `steps`.
fn some_factor(n: u64, steps: &mut usize) -> u64 {
    /// The differences that share one gcd.
    const BATCH: usize = 32;
    for (shift, batch) in (1..).zip([BATCH].into_iter().chain(std::iter::repeat(1))) {
        let next = |x: u64| (times(x, x, n) + shift) % n;
        let (mut slow, mut fast, mut common) = (2, 2, 1);
        while common == 1 {
            let mut product = 1;
            for _ in 0..batch {
                (slow, fast) = (next(slow), next(next(fast)));
                product = times(product, slow.abs_diff(fast), n);
            }
            common = gcd(product, n);
            *steps += 16 + 8 * batch;
        }
        if common != n {
            return common;
        }
    }
    unreachable!("the shifts do not end")
}

/// The prime factors of a number, none below 2, with the steps that finding them took.
pub(crate) fn factors(number: i64) -> (Factors, usize) {
    /// Smaller factors are found by trial.
    const TRIED: u64 = 256;
    let (mut factors, mut rest, mut trial) = (Factors::new(), number.max(1) as u64, 2);
    while trial < TRIED && trial * trial <= rest {
        if rest.is_multiple_of(trial) {
            factors.push(trial as i64);
            rest /= trial;
        } else {
            trial += 1 + trial % 2;
        }
    }
    let mut steps = 8 + trial as usize / 2;
    let mut waiting: SmallVec<[u64; 8]> = (rest > 1).then_some(rest).into_iter().collect();
    while let Some(part) = waiting.pop() {
        if part < TRIED * TRIED || is_prime(part) {
            factors.push(part as i64);
        } else {
            let factor = some_factor(part, &mut steps);
            waiting.extend([factor, part / factor]);
        }
        steps += 2 * part.ilog2() as usize;
    }
    factors.sort_unstable();
    (factors, steps)
}

/// Adds to `list` the divisors of the number with these factors, in increasing order.
pub(crate) fn add_divisors(factors: &[i64], list: &mut Vec<i64>) {
    let first = list.len();
    list.push(1);
    for repeats in factors.chunk_by(|a, b| a == b) {
        let without_it = list.len() - first;
        for at in 0..without_it * repeats.len() {
            list.push(list[first + at] * repeats[0]);
        }
    }
    list[first..].sort_unstable();
}

/// Answers for many numbers. It sieves as far as the work so far would have paid for.
#[derive(Default)]
pub(crate) struct Sieve {
    /// The least prime factor of each composite, and 0 for any other number.
    least: Vec<u16>,
    /// The steps spent on numbers beyond it.
    steps: usize,
}

impl Sieve {
    const MAX_LENGTH: usize = 1 << 25;

    /// Pays for work on a number beyond the sieve. A budget that is used up shows at its next use.
    fn pay(&mut self, number: u64, steps: usize, budget: &Budget) {
        self.steps += steps;
        let _ = budget.spend(steps);
        if number >= Self::MAX_LENGTH as u64 || self.steps < number as usize / 2 {
            return;
        }
        let length = (2 * number as usize + 2).min(Self::MAX_LENGTH);
        let _ = budget.spend(length / 2);
        self.least = vec![0; length];
        for prime in (2..=length.isqrt())
            .rev()
            .filter(|&own| is_prime(own as u64))
        {
            let multiples = self.least.iter_mut().skip(prime * prime).step_by(prime);
            multiples.for_each(|least| *least = prime as u16);
        }
    }

    #[inline]
    pub fn is_prime(&mut self, number: u64, budget: &Budget) -> bool {
        if number < self.least.len() as u64 {
            return number > 1 && self.least[number as usize] == 0;
        }
        self.pay(number, 16, budget);
        is_prime(number)
    }

    pub fn factors(&mut self, number: i64, budget: &Budget) -> Factors {
        if number >= self.least.len() as i64 {
            let (factors, steps) = factors(number);
            self.pay(number as u64, steps, budget);
            return factors;
        }
        let (mut factors, mut rest) = (Factors::new(), number.max(1) as u32);
        while rest > 1 {
            let prime = match self.least[rest as usize] {
                0 => rest,
                least => least.into(),
            };
            factors.push(prime.into());
            rest /= prime;
        }
        factors
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_trial(mut number: i64) -> Vec<i64> {
        let mut factors = Vec::new();
        for trial in 2..=number.max(0).isqrt() {
            while number % trial == 0 {
                factors.push(trial);
                number /= trial;
            }
        }
        factors.extend((number > 1).then_some(number));
        factors
    }

    #[test]
    fn factors_agree_with_trial_division() {
        let (mut sieve, budget) = (Sieve::default(), Budget::default());
        let far = [
            66_000,
            257 * 257 * 257 - 200,
            (1 << 31) - 200,
            3_215_031_600,
        ];
        for number in (-2..3000).chain(far.into_iter().flat_map(|from| from..from + 400)) {
            let expected = by_trial(number);
            assert_eq!(factors(number).0[..], expected, "{number}");
            assert_eq!(sieve.factors(number, &budget)[..], expected, "{number}");
            let is_one = sieve.is_prime(number.max(0) as u64, &budget);
            assert_eq!(is_one, expected.len() == 1, "{number}");
        }
        assert!(sieve.least.len() > 3000);
    }

    #[test]
    fn large_factors_are_found_at_once() {
        for primes in [
            &[2_147_483_647, 4_294_967_291][..],
            &[1_000_000_007, 1_000_000_007],
            &[257, 257, 263, 1_000_003],
            &[9_223_372_036_854_775_783],
        ] {
            let (found, steps) = factors(primes.iter().product());
            assert_eq!(&found[..], primes);
            assert!(steps < 5_000_000);
        }
    }
}
