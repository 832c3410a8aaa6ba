//! The studio's page and its one function, over HTTP on the loopback address.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::{Arc, mpsc};
use std::task::{Context, Poll};

use axum::body::{Body, Bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use hyper::body::Frame;
use tokio::sync::Semaphore;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::answer::Studio;
use super::message::progress_message;
use super::task::MAX_BYTES;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::message::message;
use crate::http::{Loopback, files};

/// A browser keeps a page's work under its address, so the same port is tried first each time.
const USUAL_PORT: u16 = 7580;
/// A request is in memory from its first byte until it has been answered.
const MOST_AT_ONCE: usize = 3;
const MAX_BODY_BYTES: usize = MAX_BYTES as usize + 5_000_000;
/// As for every page, but previews are images that the page makes.
const POLICY: &str =
    "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

macro_rules! page {
    ($($name:literal),*) => {
        [
            ("/", include_str!("page/index.html")),
            ("/dom.js", include_str!("../bingo/play/page/dom.js")),
            ("/icon.svg", include_str!("../bingo/play/page/icon.svg")),
            $((concat!("/", $name), include_str!(concat!("page/", $name)))),*
        ]
    };
}

const PAGE: &[(&str, &str)] = &page![
    "studio.css",
    "stage.css",
    "main.js",
    "bingo.js",
    "download.js",
    "dropping.js",
    "engine.js",
    "form.js",
    "games.js",
    "merge.js",
    "records.js",
    "remarks.js",
    "samples.js",
    "stage.js",
    "themes.js",
    "transport.js",
    "work.js"
];

/// A request, where its messages go, and its place among those in memory.
type Asked = (Bytes, UnboundedSender<Bytes>, tokio::sync::OwnedSemaphorePermit);

pub(crate) fn bind(port: Option<u16>) -> Result<Loopback> {
    Loopback::bind(port, USUAL_PORT)
        .map_err(|error| error.with_hint(message!("choose another with {port}", port)))
}

/// Answers on this thread, one request at a time, until the process ends.
pub(crate) fn serve(port: Loopback) -> Result<()> {
    let (asking, asked) = mpsc::channel::<Asked>();
    let policy = async |mut response: Response| {
        response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
        response
    };
    let router = files(PAGE)
        .route("/engine", post(ask))
        .layer(map_response(policy))
        .with_state((asking, Arc::new(Semaphore::new(MOST_AT_ONCE))));
    let serve =
        || tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(port.serve(router));
    let failure = |cause| Error::new(format!("cannot serve the studio: {cause}")).of_kind(ErrorKind::System);
    let serving = std::thread::Builder::new().spawn(serve).map_err(failure)?;
    let mut studio = Studio::default();
    for (request, messages, _place) in asked.into_iter().filter(|(_, messages, _)| !messages.is_closed()) {
        let reply =
            studio.answer(&request, &|percent| messages.send(progress_message(percent).into()).is_ok());
        // A page that has cancelled is no longer there.
        let _ = messages.send(reply.into());
    }
    serving.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(failure)
}

async fn ask(
    State((engine, places)): State<(mpsc::Sender<Asked>, Arc<Semaphore>)>,
    request: Request,
) -> Response {
    let declared =
        request.headers().get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    if declared.is_none_or(|length: usize| length > MAX_BODY_BYTES) {
        return (StatusCode::PAYLOAD_TOO_LARGE, "The files are over the studio's limit of 500 MB.")
            .into_response();
    }
    let Ok(place) = places.acquire_owned().await else {
        return StatusCode::SERVICE_UNAVAILABLE.into_response();
    };
    let Ok(body) = axum::body::to_bytes(request.into_body(), MAX_BODY_BYTES).await else {
        return StatusCode::BAD_REQUEST.into_response();
    };
    let (sender, receiver) = unbounded_channel();
    match engine.send((body, sender, place)) {
        Ok(()) => ([(header::CONTENT_TYPE, "application/octet-stream")], Body::new(Messages(receiver)))
            .into_response(),
        Err(_) => StatusCode::SERVICE_UNAVAILABLE.into_response(),
    }
}

/// The body of a response: each message as it is made.
struct Messages(UnboundedReceiver<Bytes>);

impl hyper::body::Body for Messages {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.0.poll_recv(context).map(|message| message.map(|bytes| Ok(Frame::data(bytes))))
    }
}
