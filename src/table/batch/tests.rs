//! Batches against plain evaluation, in words of both widths and at the edges of their ranges.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::base::budget::Budget;
use crate::base::testing::config;
use crate::kernel::game::Game;

const FORMULAS: [&str; 16] = [
    "x >= y + 2 or x > y - 2 and min(x, y) % 2 == 1",
    "(x - y) // 3 + (y - x) % 7 + (x - y) // 8 + (x - y) % 16",
    "x // 1000000007 + x % 1073741823 + (y - x) // 641",
    "x % (y + 1)",
    "x // (y - z) + x % (z - y)",
    "x // y if y > 0 else 5",
    "[4, 1, 2, 8, 1][x % 5] ^ y",
    "[4, 1, 2, 8, 1][x]",
    "[x // 2, y + 1, 7][z % 3]",
    "x % 100 in {1, 70, 99} or y in {0, 62} or z - 2 in {-1, 1000000000000}",
    "x in {3, 64, 70}",
    "(x >> 40) + (-y >> 33) + (z % 8 << 3) + (z % 5) ** 3",
    "x * y - z",
    "gcd(x, y) + isqrt(z * z)",
    "x and y or not z",
    "abs(x - y) if z & 1 else max(-x, y | 3)",
];

fn rows() -> impl Strategy<Value = Vec<[i64; 3]>> {
    let sizes = [3, 80, 1 << 15, (1 << 30) - 1, 1 << 31, (1 << 60) - 1_i64];
    let rows = select(sizes.to_vec()).prop_flat_map(|size| {
        let value = prop_oneof![0..=size, (0..3_i64).prop_map(move |less| size - less)];
        vec([value.clone(), value.clone(), value], 1..400)
    });
    vec(rows, 1..3).prop_map(|stretches| stretches.concat())
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_batch_has_the_plain_values_and_stops_only_where_it_must(
        text in select(&FORMULAS[..]),
        mut rows in rows(),
        negative in 0..3000_usize,
    ) {
        if let Some(row) = rows.get_mut(negative) {
            *row = [-1; 3];
        }
        let expr = "piles: x, y, z".parse::<Game>().unwrap().expression("test", text).unwrap();
        let batch = Batch::fallible(&expr, 3).unwrap();
        let mut values: Vec<i64> = vec![0; rows.len()];
        let known = batch.run(|index| Column::of(rows.as_flattened(), 3, index), &mut values, |value| value);
        for (row, &value) in rows.iter().zip(&values[..known]) {
            prop_assert_eq!(expr.eval(&row.map(Int::from), &Budget::default()).unwrap(), value.into());
        }
        let fits = |row: &&[i64; 3]| batch.inputs.iter().all(|&input| (0..=batch.max).contains(&row[input]));
        let fitting = rows.iter().take_while(fits).count();
        prop_assert!(known == fitting || (known < fitting && Batch::new(&expr, 3).is_none()));
    }
}
