//! What the caller's screen lets through over HTTP. The page itself is tested in tests/browser.

#![cfg(feature = "caller")]

use serde_json::json;

use super::served::Served;
use crate::sandbox::Sandbox;

#[test]
fn only_a_fresh_small_request_from_the_own_page_changes_the_game() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "--seed 7");
    let (host, port) = (&served.host, served.host.strip_prefix("127.0.0.1:").unwrap());
    let draw = json!({ "action": "draw", "run": served.state()["run"], "revision": 1 }).to_string();
    let status = |headers: &str, kind: &str, body: &str| {
        served.ask("POST /act", &format!("{headers}\r\nContent-Type: {kind}"), body)[9..12].to_owned()
    };
    let own = format!("Host: {host}\r\nOrigin: http://{host}");
    let foreign = [
        format!("Host: {host}\r\nOrigin: http://example.test"),
        format!("Host: {host}\r\nOrigin: null"),
        format!("Host: {host}\r\nOrigin: http://127.0.0.1:1"),
        format!("Host: example.test:{port}\r\nOrigin: http://example.test:{port}"),
        format!("Host: localhost.example.test:{port}"),
    ];
    for headers in foreign {
        assert_eq!(status(&headers, "application/json", &draw), "403", "{headers}");
        assert_eq!(&served.ask("GET /state", &headers, "")[9..12], "403");
    }
    assert_eq!(status(&own, "text/plain", &draw), "415");
    assert_eq!(status(&own, "application/json", &format!("{draw:9000}")), "413");
    assert_eq!(status(&own, "application/json", "{"), "400");
    assert_eq!(served.state()["calls"], json!([]));

    assert_eq!(status(&own, "application/json", &draw), "200");
    assert_eq!(status(&own, "application/json", &draw), "409");
    assert_eq!(served.state()["calls"].as_array().unwrap().len(), 1);
    assert!(served.ask("GET /", &format!("Host: localhost:{port}"), "").contains("frame-ancestors 'none'"));
}

#[test]
fn a_port_in_use_is_refused_before_any_log_is_made() {
    let (first, second) = (Sandbox::new(), Sandbox::new());
    let served = Served::start(&first, "--seed 7");
    second
        .refused(&format!("call --seed 7 --port {}", served.host.split_once(':').unwrap().1), "it is in use");
    assert!(second.list("").is_empty());
}

#[test]
fn a_claim_needs_no_new_revision_and_stops_the_timer_for_every_window() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "--seed 7 --pace 600");
    for call in [7, 29, 57, 32, 54, 15, 61] {
        served.act(json!({ "action": "enter", "text": call.to_string() }));
    }
    let before = served.post("/cue", &json!({ "cue": "timed", "on": true }));
    assert_eq!(served.post("/claim", &json!({ "face": "4" }))["headline"], "Bingo!");
    let after = served.state();
    assert_eq!([&before["timed"], &after["timed"]], [true, false]);
    assert_eq!(after["revision"], before["revision"]);
    assert_eq!(
        json!([after["panel"], after["claim"]["recorded"], after["winners"]]),
        json!(["claim", true, ["Book 002, card 1_004"]])
    );
    assert_eq!(served.act(json!({ "action": "undo" }))["winners"], json!([]));
}
