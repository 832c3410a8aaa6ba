//! A running `dauber call` or `dauber studio`, and plain requests to it.

#![cfg(feature = "caller")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

pub struct Served {
    child: Child,
    pub host: String,
    /// What it has said of its addresses.
    pub addresses: Value,
}

/// The whole response to a request.
pub fn request(host: &str, target: &str, headers: &str, body: &str) -> String {
    let mut stream = TcpStream::connect(host).unwrap();
    let head =
        format!("{target} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}", body.len());
    // A server that refuses a request may reset the connection before or after its answer.
    let _ = stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes());
    let mut response = Vec::new();
    let _ = stream.read_to_end(&mut response);
    String::from_utf8_lossy(&response).into()
}

pub fn json_of(response: &str) -> Value {
    serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap_or_else(|_| panic!("{response}"))
}

impl Served {
    pub fn start(sandbox: &Sandbox, options: &str) -> Self {
        Self::command(sandbox, &format!("call {options}"))
    }

    pub fn command(sandbox: &Sandbox, line: &str) -> Self {
        let mut command = sandbox.command(&format!("{line} --port 0 -q --json"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let addresses: Value = serde_json::from_str(&line).unwrap();
        let host =
            addresses["url"].as_str().unwrap().trim_start_matches("http://").trim_end_matches('/').into();
        Self { child, host, addresses }
    }

    pub fn ask(&self, target: &str, headers: &str, body: &str) -> String {
        request(&self.host, target, headers, body)
    }

    pub fn get(&self, path: &str) -> Value {
        json_of(&self.ask(&format!("GET {path}"), &format!("Host: {}", self.host), ""))
    }

    pub fn state(&self) -> Value {
        self.get("/state")
    }

    pub fn post(&self, path: &str, body: &Value) -> Value {
        let headers = format!("Host: {}\r\nContent-Type: application/json", self.host);
        json_of(&self.ask(&format!("POST {path}"), &headers, &body.to_string()))
    }

    pub fn act(&self, mut action: Value) -> Value {
        let state = self.state();
        action["run"] = json!(state["run"]);
        action["revision"] = json!(state["revision"]);
        self.post("/act", &action)
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
