use serde_json::json;

use crate::support::*;

#[test]
fn json_is_as_the_contract_says() {
    assert_eq!(
        run(&["explain", "5", "4", "--json"]).json(),
        json!({"position": ["5", "4"], "to_move": "Chef", "winner": "Chefina", "winning_moves": []})
    );
    let twice = run(&[
        "explain",
        "--json",
        "-e",
        "piles: n; both: n -= i + j for i in 0..2, j in 1..2",
        "3",
    ])
    .json();
    assert_eq!(twice["winning_moves"], json!([["0"]]));
    let many = run(&[
        "explain",
        "--json",
        "-e",
        "piles: n; left: n -= i for i in 1..",
        "1000000000000000000000",
    ])
    .json();
    assert!(many["winning_moves"].as_array().unwrap().len() == 20 && many["more"] == true);
}

#[test]
fn any_size_works_with_a_proved_rule() {
    let huge = format!("1{}", "0".repeat(5000));
    let text = run(&["explain", &huge, "7"]).ok();
    assert!(text.starts_with("Chef wins") && text.contains("in the case x >= y + 2, Chef wins"));
    assert_eq!(
        run(&["explain", "--json", "-g", "nim", "5", &huge, "6"]).json()["winning_moves"],
        json!([["5", "3", "6"]])
    );
    let grown = run(&[
        "explain",
        "--json",
        "-g",
        "alice-brown",
        "3000000000000000000",
        "0",
    ])
    .json();
    assert_eq!(
        grown["winning_moves"],
        json!([["1000000000000000000", "1000000000000000000"]])
    );
}

#[test]
fn bad_positions_are_refused() {
    run(&["explain", "-1", "2"]).fails(2, "negative");
    run(&["explain", "1"]).fails(2, "expected 2 piles (x, y), found 1");
    run(&["explain", "-g", "kiki", "0", "2"]).fails(2, "illegal position");
}

#[test]
fn the_last_case_is_named_without_needless_conditions() {
    let game = "piles: x, y; both: x -= 1, y -= 2; left: x -= i for i in {2, 3}; right: y -= 1; right: x -= 3, y += 1";
    let text = run(&["explain", "-e", game, "1000000000000", "300000000000"]).ok();
    assert!(text.contains("in the case y > 4, Left loses"), "{text}");
}
