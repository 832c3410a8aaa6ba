//! `dauber share`: what the site holds. Its pages are tested in tests/browser.

use serde_json::Value;

use super::faces;
use crate::sandbox::Sandbox;

fn data(sandbox: &Sandbox, link: &Value) -> Value {
    let page = sandbox.text(&format!("site/{}", link.as_str().unwrap().rsplit('/').next().unwrap()));
    serde_json::from_str(page.split("application/json\">").nth(1).unwrap().split("</script>").next().unwrap())
        .unwrap()
}

#[test]
fn each_page_has_one_players_cards_and_no_seed_and_keeps_its_link_after_late_arrivals() {
    let sandbox = Sandbox::new();
    sandbox.ok("print --games 2 --players 3 --seed 4815162342 --title '</script><b>' -o night.pdf");
    let share =
        || sandbox.json("share night.job.toml -o site --url https://example.org/bingo")["links"].take();
    let links = share();
    assert!(links[0].as_str().unwrap().starts_with("https://example.org/bingo/"));
    assert_eq!(
        sandbox.list("site-links"),
        ["links.csv", "player-001.png", "player-002.png", "player-003.png"]
    );
    assert!(sandbox.text("site-links/links.csv").contains(links[2].as_str().unwrap()));

    let page = data(&sandbox, &links[1]);
    assert_eq!(page["title"], "</script><b>");
    let cards = page["games"].as_array().unwrap().iter().flat_map(|game| game["cards"].as_array().unwrap());
    let shown = cards.map(|card| card["cells"][0]["text"].as_str().unwrap().to_owned());
    let printed = faces(&sandbox, "night.job.toml").into_iter().filter(|face| face["player"] == 2);
    assert_eq!(Vec::from_iter(shown), Vec::from_iter(printed.map(|face| face["cells"][0][0].to_string())));
    let key = links[0].as_str().unwrap().rsplit('/').next().unwrap().trim_end_matches(".html");
    for name in sandbox.list("site") {
        let text = sandbox.text(&format!("site/{name}"));
        assert!(!text.contains("4815162342") && !text.contains(key), "{name}");
    }

    sandbox.ok("print night.job.toml --add-players 2");
    assert_eq!(share().as_array().unwrap()[..3], links.as_array().unwrap()[..]);
}

#[test]
fn unknown_cards_and_a_bad_address_are_refused_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    sandbox.refused("share -o site", "nothing says which cards");
    for url in ["example.org", "javascript:x", "https://example.org/?a=1", "https://"] {
        sandbox.refused(&format!("share --seed 1 --cards 2 -o site --url {url}"), "not the address");
    }
    sandbox.refused("share --seed 1 --cards 10001 -o site", "over the limit");
    assert!(sandbox.list("").is_empty());
}
