//! A claim is judged on the card that the player holds, and on the balls that were called.

use serde_json::{Value, json};

use super::{faces, row};
use crate::sandbox::Sandbox;

fn answer(sandbox: &Sandbox, line: &str) -> Value {
    let ran = sandbox.run(&format!("verify {line} --json"));
    serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{line}: {}", ran.stderr))
}

#[test]
fn the_row_numbers_of_a_table_make_no_winner() {
    let sandbox = Sandbox::new();
    let line = "--seed 7 --face 4 --called-file c.csv";
    sandbox.write("c.csv", "1,22\n2,42\n3,50\n4,73\n");
    let verdict = answer(&sandbox, line);
    assert_eq!(json!([verdict["win"], verdict["calls"]]), json!([false, 4]));
    assert_eq!(
        answer(&sandbox, "--seed 7 --face 4 --called 1,22 --called 2,42 --called 3,50,4,73")["win"],
        true
    );
    sandbox.write("c.csv", "11,22\n12,42\n13,50\n14,73\n");
    sandbox.refused(&format!("verify {line}"), "c.csv: column 1 could be calls");
}

#[test]
fn a_books_number_checks_the_cards_of_that_page() {
    let sandbox = Sandbox::new();
    sandbox.ok("print --players 3 --sessions 2 --seed 7 --order books --blackout --manifest m.csv -o a.pdf");
    let manifest = sandbox.text("m.csv");
    let on_page = manifest.lines().filter(|line| line.contains(",2,2,5,a.pdf,"));
    let page: Vec<u64> = on_page.map(|line| line.split(',').next().unwrap().parse().unwrap()).collect();
    let cards = faces(&sandbox, "a.job.toml");
    let top_row = |face: u64| row(cards.iter().find(|card| card["face"] == face).unwrap(), 0).join(",");
    assert_eq!(page, [28, 29, 30]);

    let won = answer(&sandbox, &format!("a.job.toml --face 002-05 --called {}", top_row(29)));
    assert_eq!(json!([won["win"], won["face"], won["book"], won["book_page"]]), json!([true, 29, 2, 5]));
    assert_eq!(
        won["cards"].as_array().unwrap().iter().map(|card| card["face"].clone()).collect::<Value>(),
        json!(page)
    );
    assert_eq!(answer(&sandbox, &format!("a.job.toml --face 002-05 --called {}", top_row(5)))["win"], false);
    // One card has had a line for a while, and another has just got one.
    let both = answer(
        &sandbox,
        &format!("a.job.toml --face 'Book 002-05' --called {},{}", top_row(28), top_row(30)),
    );
    assert_eq!(json!([both["face"], both["late"]]), json!([30, false]));
    assert_eq!(answer(&sandbox, "a.job.toml --face 002-07 --called 1")["pattern"], "coverall");

    sandbox.ok("preview a.job.toml --face 002-05 --dpi 18 -o page");
    assert_eq!(sandbox.list("page"), ["face-0028.png", "face-0029.png", "face-0030.png"]);
    sandbox.refused("verify --seed 7 --face 002-05 --called 1", "not printed as books");
}

#[test]
fn every_command_reads_a_cards_number_alike() {
    let sandbox = Sandbox::new();
    sandbox.ok("print --players 2 --sessions 1 --seed 7 -o a.pdf");
    sandbox.ok("deck new a.deck --cards 20");
    let asked = "did you mean 1_004?";
    sandbox.refused("preview a.job.toml --face 1004", asked);
    sandbox.refused("verify --deck a.deck --face 4004 --called 1", "did you mean 4_004?");
    assert!(
        answer(&sandbox, "a.job.toml --face 1004 --called 1")["flags"][0].as_str().unwrap().ends_with(asked)
    );
    sandbox.warned("preview a.job.toml --face 3-004 --dpi 18", "printed as 1_004, not 3_004");
    sandbox.refused("preview a.job.toml --face x_y_4", "not a card's number");

    let said = super::calling::call(&sandbox, "a.job.toml", "check 1004\ncheck 2 7\n").stdout;
    assert!(said.contains(asked), "{said}");
    assert!(
        said.contains("it is for \"Orange cards\", and the game being called is \"Red cards\""),
        "{said}"
    );
}
