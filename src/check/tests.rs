use std::time::Duration;

use super::*;

/// What becomes of a right claim that no prover takes, and the steps that it took.
fn settled(game: &str, rule: &str, steps: u64) -> (Evidence, u64) {
    let (game, budget) = (
        game.parse().unwrap(),
        Budget::new(Duration::MAX).at_most(steps),
    );
    let known = claim(&game, Player::Left, rule, None, true, &budget).unwrap();
    (known.ok().unwrap().evidence().clone(), budget.spent())
}

#[test]
fn all_the_cases_are_tried_only_if_the_steps_will_do() {
    let game = "piles: n; input: n; limits: n <= 200000; both: n -= 1..2";
    let (evidence, needed) = settled(game, "n*n % 3 != 0", 1 << 40);
    assert!(matches!(evidence, Evidence::Verified { cases: 200_001 }));
    // The claim gets two fifths of the steps, and its small cases most of that.
    let (evidence, _) = settled(game, "n*n % 3 != 0", 4 * needed);
    assert!(matches!(evidence, Evidence::Verified { .. }));

    let game = game.replace("200000", "1e8");
    let (evidence, spent) = settled(&game, "n*n % 3 != 0", 100 * needed);
    let Evidence::Checked { reach, obstacle } = evidence else {
        panic!("it cannot have tried them all");
    };
    assert!(
        obstacle
            .to_string()
            .contains("trying every case would pass the time limit")
    );
    assert!(
        reach.below > 200_000 && spent < 25 * needed,
        "{spent} of {needed}"
    );
}
