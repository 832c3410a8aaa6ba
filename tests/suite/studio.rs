//! The studio's one function, and the server that carries it. tests/browser drives its page.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Mutex;

use dauber::studio::Studio;
use serde_json::{Value, json};

use crate::play::served::Served;
use crate::sandbox::Sandbox;

const DESIGN: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="90" height="50"><text y="20" font-size="9">{{name}}</text></svg>"#;

/// A request, in which each file's name is its id.
fn request(mut head: Value, files: &[(&str, &[u8])]) -> Vec<u8> {
    if !files.is_empty() {
        head["files"] = files
            .iter()
            .map(|(name, bytes)| json!({ "name": name, "id": name, "size": bytes.len() }))
            .collect();
    }
    let head = head.to_string();
    let mut bytes = [&(head.len() as u32).to_le_bytes(), head.as_bytes()].concat();
    bytes.extend(files.iter().flat_map(|(_, bytes)| *bytes));
    bytes
}

/// The head of a reply, and its first file.
fn read(reply: &[u8]) -> (Value, Vec<u8>) {
    let (length, rest) = reply.split_first_chunk().unwrap();
    let (head, body) = rest.split_at(u32::from_le_bytes(*length) as usize);
    let head: Value = serde_json::from_slice(head).unwrap();
    let size = head["files"][0]["size"].as_u64().unwrap_or(0) as usize;
    (head, body[..size].to_vec())
}

fn ask(head: Value, files: &[(&str, &[u8])]) -> (Value, Vec<u8>) {
    read(&Studio::default().answer(&request(head, files), &|_| true))
}

/// The error that a request meets.
#[track_caller]
fn refusal(head: Value, files: &[(&str, &[u8])]) -> Value {
    let (reply, _) = ask(head.clone(), files);
    assert!(reply["error"].is_object(), "{head} gave {reply}");
    reply["error"].clone()
}

fn cards(action: &str, mut options: Value) -> Value {
    for (key, value) in [("seed", "1"), ("series", "2"), ("cards", "6")] {
        if options.get(key).is_none() {
            options[key] = value.into();
        }
    }
    json!({ "action": action, "options": options, "locale": "en-GB", "pixels": 300 })
}

fn words(count: usize) -> String {
    (0..count).map(|index| format!("word {index}\n")).collect()
}

#[test]
fn a_file_is_sent_once_and_asked_for_if_it_is_lost() {
    let mut head = cards("cards-pdf", json!({ "words": "list.txt" }));
    let list = words(30);
    let mut studio = Studio::default();
    let (_, first) =
        read(&studio.answer(&request(head.clone(), &[("list.txt", list.as_bytes())]), &|_| true));
    assert!(first.starts_with(b"%PDF"));
    head["files"] = json!([{ "name": "list.txt", "id": "list.txt" }]);
    assert!(read(&studio.answer(&request(head.clone(), &[]), &|_| true)).1 == first);
    assert_eq!(ask(head, &[]).0["missing"], json!(["list.txt"]));
}

#[test]
fn no_option_record_design_or_cell_leads_to_a_file_of_the_computer() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", words(30));
    sandbox.write("design.svg", DESIGN);
    sandbox.write("rows.csv", "name\nAda\n");
    sandbox.write("own.patterns", "x...x\n.....\n.....\n.....\n.....\n");
    sandbox.write("font.ttf", include_bytes!("../fonts/hebrew.ttf"));
    sandbox.write_logo("logo.png");
    sandbox.ok("deck new cards.csv --cards 9 --seed 1");
    sandbox.ok("print --cards 6 --seed 1 --logo logo.png -o a.pdf");
    let path = |name: &str| sandbox.path(name).to_str().unwrap().to_string();
    let assert_unread = |head: Value, files: &[(&str, &[u8])], name: &str| {
        let (reply, _) = ask(head.clone(), files);
        let said = format!("{}{}", reply["error"], reply["remarks"]);
        let is_missing =
            ["no such file", "no picture", "cannot find"].iter().any(|words| said.contains(words));
        assert!(is_missing && said.contains(name), "{head} gave {reply}");
    };

    for (key, name) in [
        ("words", "list.txt"),
        ("images", "logo.png"),
        ("logo", "logo.png"),
        ("background", "logo.png"),
        ("free-image", "logo.png"),
        ("theme", "design.svg"),
        ("font", "font.ttf"),
        ("fallback-font", "font.ttf"),
        ("deck", "cards.csv"),
    ] {
        assert_unread(cards("cards-pdf", json!({ key: path(name) })), &[], name);
    }
    assert_unread(json!({ "action": "cards-pdf", "name": path("a.job.toml") }), &[], "a.job.toml");
    assert_unread(json!({ "action": "unzip", "name": path("a.pdf") }), &[], "a.pdf");
    let record = sandbox.text("a.job.toml").replace("\"logo.png\"", &json!(path("logo.png")).to_string());
    assert_unread(
        json!({ "action": "cards-pdf", "name": "r.toml" }),
        &[("r.toml", record.as_bytes())],
        "logo.png",
    );

    let merge = |key: &str, value: &str| {
        let mut options = json!({ "template": "t.svg", "data": "t.csv" });
        options[key] = value.into();
        json!({ "action": "merge-pdf", "options": options })
    };
    let table = format!("name,art\nAda,{}\n", path("logo.png"));
    for (key, name) in
        [("template", "design.svg"), ("data", "rows.csv"), ("back", "design.svg"), ("font", "font.ttf")]
    {
        assert_unread(
            merge(key, &path(name)),
            &[("t.svg", DESIGN.as_bytes()), ("t.csv", table.as_bytes())],
            name,
        );
    }
    for link in [path("logo.png"), "{{art}}".into()] {
        let design = DESIGN.replace("<text", &format!(r#"<image href="{link}" width="9" height="9"/><text"#));
        assert_unread(
            merge("rows", "1"),
            &[("t.svg", design.as_bytes()), ("t.csv", table.as_bytes())],
            "logo.png",
        );
    }
}

#[test]
fn errors_name_options_as_objects_and_never_as_flags() {
    let list = words(5);
    let files: [(&str, &[u8]); 3] =
        [("list.txt", list.as_bytes()), ("t.svg", DESIGN.as_bytes()), ("t.csv", b"name\nAda\n")];
    let bingo = [
        ("words", "list.txt"),
        ("cards", "0"),
        ("cards", "99999999999"),
        ("per-sheet", "900"),
        ("paper", "1x1mm"),
        ("paper", "foolscap?"),
        ("margin", "9in"),
        ("bleed", "wide"),
        ("colors", "blurple"),
        ("heading", "TOOLONGFORFIVE"),
        ("title", "שלום"),
        ("sheets", "80-90"),
        ("order", "sideways"),
        ("start", "0"),
    ];
    let merges = [
        ("numbers", "9-x"),
        ("rows", "7"),
        ("copies", "many"),
        ("per-sheet", "0"),
        ("per-sheet", "9000"),
        ("start-at", "9000"),
        ("labels", "1"),
        ("trim", "3in"),
        ("paper", "1x1mm"),
    ];
    let bingo = bingo.map(|(key, value)| cards("cards-pdf", json!({ key: value })));
    let merges = merges.map(|(key, value)| {
        json!({ "action": "merge-pdf", "options": { "template": "t.svg", "data": "t.csv", key: value } })
    });
    for head in bingo.into_iter().chain(merges) {
        let error = refusal(head, &files).to_string();
        assert!(!error.contains("--") && !error.contains("dauber "), "{error}");
    }
    let error = refusal(cards("cards-preview", json!({ "title": "שלום" })), &[]);
    assert_eq!((&error["field"], &error["hint"][1]), (&json!("font"), &json!({ "option": "font" })));
}

#[test]
fn progress_rises_to_the_whole_and_a_job_that_nobody_waits_for_stops() {
    let job = request(cards("cards-pdf", json!({ "cards": "40000" })), &[]);
    let hear = |is_wanted: bool| {
        let heard = Mutex::new(Vec::new());
        let reply = Studio::default().answer(&job, &|percent| {
            heard.lock().unwrap().push(percent);
            is_wanted
        });
        (heard.into_inner().unwrap(), read(&reply).0)
    };
    let (heard, reply) = hear(true);
    assert!(heard.len() > 10 && heard.iter().max() == Some(&100) && reply["error"].is_null(), "{heard:?}");
    let (heard, reply) = hear(false);
    assert!(heard.iter().all(|&percent| percent < 100) && reply["error"].to_string().contains("cancelled"));
}

#[test]
fn a_request_that_is_cut_short_or_too_large_is_refused() {
    let whole = request(cards("cards-preview", json!({ "words": "w" })), &[("w", words(30).as_bytes())]);
    let mut studio = Studio::default();
    for length in 0..whole.len() {
        let (reply, _) = read(&studio.answer(&whole[..length], &|_| true));
        assert!(reply["error"].to_string().contains("reload the page"), "{length}: {reply}");
    }
    let title = cards("cards-preview", json!({ "title": "a".repeat(4_000_000) }));
    assert!(refusal(title, &[]).to_string().contains("limit of 4 MB"));
    let names: Vec<String> = (0..5_001).map(|index| index.to_string()).collect();
    let files: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    assert!(refusal(json!({ "action": "setup" }), &files).to_string().contains("limit of 5,000"));

    let mut vast = cards("cards-preview", json!({}));
    vast["pixels"] = u32::MAX.into();
    vast["index"] = u64::MAX.into();
    let preview = image::load_from_memory(&ask(vast, &[]).1).unwrap();
    assert!(preview.width().max(preview.height()) <= 4_100);
}

#[test]
fn the_server_answers_only_its_own_page_and_refuses_a_vast_request_unread() {
    let sandbox = Sandbox::new();
    sandbox.write("secret.txt", "secret");
    let studio = Served::command(&sandbox, "studio");
    let host = &studio.host;
    assert!(host.starts_with("127.0.0.1:"));
    let setup = String::from_utf8(request(json!({ "action": "setup" }), &[])).unwrap();
    let status = |target: &str, headers: &str| studio.ask(target, headers, &setup)[9..12].to_string();
    let own = format!("Host: {host}");
    assert!(
        studio.ask("POST /engine", &format!("{own}\r\nOrigin: http://{host}"), &setup).contains("choices")
    );
    assert!(studio.ask("GET /", &own, "").contains("content-security-policy: default-src 'self'"));
    for target in ["GET /", "POST /engine"] {
        assert_eq!(status(target, &host.replace("127.0.0.1", "Host: elsewhere.example")), "403");
        for origin in ["http://elsewhere.example", "null", "http://127.0.0.1:1"] {
            assert_eq!(status(target, &format!("{own}\r\nOrigin: {origin}")), "403");
        }
    }
    assert_eq!(["GET /secret.txt", "GET /../secret.txt"].map(|target| status(target, &own)), ["404"; 2]);

    let mut stream = TcpStream::connect(host).unwrap();
    write!(stream, "POST /engine HTTP/1.1\r\n{own}\r\nContent-Length: 600000000\r\n\r\n").unwrap();
    let mut start = [0; 12];
    stream.read_exact(&mut start).unwrap();
    assert_eq!(&start, b"HTTP/1.1 413");

    let port = host.rsplit(':').next().unwrap();
    sandbox.refused(&format!("studio --port {port}"), "it is in use");
}
