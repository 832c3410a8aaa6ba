//! Serving a router, with limits on connections, on heads and on time.

use std::io;
use std::net::{IpAddr, TcpListener};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rustc_hash::FxHashMap;

use crate::base::workers::lock;

/// How long a request for the next change is held before it is answered with none.
pub(crate) const LONGEST_WAIT: Duration = Duration::from_secs(15);
/// For the head of a request, on a new or idle connection.
const HEAD_TIME: Duration = Duration::from_secs(20);
/// For its body and its answer.
const REQUEST_TIME: Duration = Duration::from_secs(25);
const MAX_CONNECTIONS: usize = 6_000;
/// A hall's phones may all be behind one router.
const MAX_CONNECTIONS_OF_ONE: usize = 1_500;

/// No other page may frame these or load their parts, and they run no script but their own.
const POLICIES: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

/// The address that a request came from.
#[derive(Clone, Copy)]
pub(crate) struct Peer(pub(crate) IpAddr);

/// Routes for files that are part of the program. Each is a path and its text.
pub(crate) fn files<S: Clone + Send + Sync + 'static>(files: &[(&'static str, &'static str)]) -> Router<S> {
    files.iter().fold(Router::new(), |router, &(path, text)| {
        let kind = match path.rsplit_once('.') {
            Some((_, "js")) => "text/javascript; charset=utf-8",
            Some((_, "css")) => "text/css; charset=utf-8",
            Some((_, "svg")) => "image/svg+xml",
            _ => "text/html; charset=utf-8",
        };
        router.route(path, get(move || async move { ([(header::CONTENT_TYPE, kind)], text) }))
    })
}

pub(crate) fn json_text(text: axum::body::Bytes) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], text).into_response()
}

/// Counts a connection while it lives.
struct Place(Arc<Mutex<FxHashMap<IpAddr, usize>>>, IpAddr);

impl Place {
    fn take(open: &Arc<Mutex<FxHashMap<IpAddr, usize>>>, peer: IpAddr) -> Option<Self> {
        let mut counts = lock(open);
        if Arc::strong_count(open) > MAX_CONNECTIONS || counts.get(&peer) >= Some(&MAX_CONNECTIONS_OF_ONE) {
            return None;
        }
        *counts.entry(peer).or_default() += 1;
        Some(Self(open.clone(), peer))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = lock(&self.0);
        if let Some(count @ 2..) = counts.remove(&self.1) {
            counts.insert(self.1, count - 1);
        }
    }
}

/// Serves for ever. The head of a request may have up to `head_bytes`.
pub(crate) async fn serve(listener: TcpListener, router: Router, head_bytes: usize) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let open = Arc::default();
    let router = TowerToHyperService::new(router);
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // The process has too many files open, and some connections will soon end.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let Some(place) = Place::take(&open, peer.ip()) else { continue };
        let _ = stream.set_nodelay(true);
        let router = router.clone();
        let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
            request.extensions_mut().insert(Peer(peer.ip()));
            let answer = tokio::time::timeout(REQUEST_TIME, router.call(request));
            async move {
                let Ok(mut response) = answer.await?;
                for (name, value) in POLICIES {
                    response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
                }
                Ok::<_, tokio::time::error::Elapsed>(response)
            }
        });
        tokio::spawn(async move {
            let mut http = hyper::server::conn::http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIME).max_buf_size(head_bytes);
            // A phone that goes out of range is no fault.
            let _ = http.serve_connection(TokioIo::new(stream), service).await;
            drop(place);
        });
    }
}

/// Each phone holds a connection, and many systems start a process with room for 256 or 1,024.
pub(crate) fn allow_many_connections() {
    #[cfg(unix)]
    {
        use nix::sys::resource::{Resource, getrlimit, setrlimit};
        if let Ok((now, most)) = getrlimit(Resource::RLIMIT_NOFILE) {
            let _ = setrlimit(Resource::RLIMIT_NOFILE, now.max(most.min(10_000)), most);
        }
    }
}
