//! What the caller's screen lets through over HTTP. The page itself is tested in tests/browser.

#![cfg(feature = "caller")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

struct Served {
    child: Child,
    host: String,
}

impl Served {
    fn start(sandbox: &Sandbox) -> Self {
        let mut child = sandbox.command("call --seed 7 --port 0 -q").stdout(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, host: url.trim_start_matches("http://").trim_end_matches('/').into() }
    }

    /// The whole response to a request.
    fn ask(&self, target: &str, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head =
            format!("{target} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}", body.len());
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        let mut response = Vec::new();
        // A server that refuses a body may reset the connection after its answer.
        let _ = stream.read_to_end(&mut response);
        String::from_utf8(response).unwrap()
    }

    fn state(&self) -> Value {
        let response = self.ask("GET /state", &format!("Host: {}", self.host), "");
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn only_a_fresh_small_request_from_the_own_page_changes_the_game() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox);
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
    let served = Served::start(&first);
    second
        .refused(&format!("call --seed 7 --port {}", served.host.split_once(':').unwrap().1), "it is in use");
    assert!(second.list("").is_empty());
}
