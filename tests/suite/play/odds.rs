//! `dauber odds`.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

#[track_caller]
fn assert_agrees(odds: &Value, field: &str, known: f64) {
    let [value, margin] = [field, &format!("{field}_margin")].map(|field| odds[field].as_f64().unwrap());
    assert!((value - known).abs() < 1.5 * margin && margin < known / 10.0, "{value} ± {margin}, not {known}");
}

#[test]
fn cards_in_general_have_the_published_odds() {
    let odds = Sandbox::new().json("odds --cards 50 --trials 20000 --pace 12");
    assert_agrees(&odds, "mean_calls", 18.4873);
    assert_agrees(&odds, "mean_minutes", 18.4873 / 5.0);
    assert_agrees(&odds, "tie_probability", 0.1322);
    let shares = odds["histogram"].as_array().unwrap().iter().map(|bar| bar["probability"].as_f64().unwrap());
    assert!((shares.sum::<f64>() - 1.0).abs() < 1e-9);
}

#[test]
fn one_card_is_exact() {
    let sandbox = Sandbox::new();
    let known = [("", 41.3686), ("--pattern coverall", 72.96), ("--game 90 --pattern two-lines", 77.5568)];
    for (options, mean) in known {
        let odds = sandbox.json(&format!("odds --cards 1 {options}"));
        assert!(
            odds["exact"] == true && (odds["mean_calls"].as_f64().unwrap() - mean).abs() < 5e-5,
            "{options}"
        );
    }
}

#[test]
fn a_job_is_played_with_the_real_faces_of_one_game() {
    let sandbox = Sandbox::new();
    sandbox.write("hall.toml", "seed = 7");
    let odds = |line: &str| sandbox.json(&format!("odds {line} --trials 2000"));
    assert_eq!(odds("hall.toml")["cards"], 90);
    // The second session's first green sheet is the 93rd of the run.
    let green = odds("hall.toml --session 2 --game-color Green --cards 6 --threads 1");
    assert_eq!(green, odds("--seed 7 --start 553 --cards 6 --threads 3"));
    assert_ne!(green, odds("hall.toml --cards 6"));
    assert_eq!(odds("hall.toml --cards 200"), odds("--seed 7 --cards 200"));
}

#[test]
fn one_players_stars_take_as_long_as_three_numbers() {
    let odds = Sandbox::new().json("odds --players 1 --seed 7 --stars --pattern stars --trials 20000");
    assert_agrees(&odds, "mean_calls", 3.0 * 76.0 / 4.0);
    assert!((odds["one_card"]["mean_calls"].as_f64().unwrap() - 57.0).abs() < 1e-9);
}

#[test]
fn cards_that_all_hold_the_same_words_always_tie_on_a_full_card() {
    let sandbox = Sandbox::new();
    sandbox.write("words.txt", "ant\nbee\ncat\ndog\nelk\nfox\ngnu\nhen\n");
    let odds = sandbox.json("odds --words words.txt --grid 3x3 --cards 5 --pattern coverall --trials 200");
    assert_eq!(
        json!([odds["mean_calls"], odds["tie_probability"], odds["mean_winners"]]),
        json!([8.0, 1.0, 5.0])
    );
}

#[test]
fn the_text_gives_error_bars_and_a_histogram_and_nonsense_is_refused() {
    let sandbox = Sandbox::new();
    let text = sandbox.ok("odds --cards 10 --trials 1000").stdout;
    assert!(["± ", "████", "Chance of a tie", "41.3686"].iter().all(|words| text.contains(words)), "{text}");
    sandbox.refused("odds --cards 0", "needs cards");
    sandbox.refused("odds --seed 1 --cards 100001", "limit of 100,000");
    sandbox.refused("odds --players 2 --cards 18446744073709551615", "cannot be played");
    sandbox.refused("odds --session 8", "no session 8");
    sandbox.refused("odds --game-color gren", "did you mean \"green\"");
    sandbox.refused("odds --pace nan", "1 to 600 seconds");
}
