//! The caller's screen over HTTP, for browsers on this computer only.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use image::ImageEncoder;
use serde::Deserialize;
use serde_json::{Value, json};

use super::caller::{Action, Caller};
use super::view;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::message::{Message, message};
use crate::frame::{self, Bitmap, Color, Embedded, Frame, Illustration, Point, Rect};

/// The port that is tried first, so that an open page finds a restarted caller.
const USUAL_PORT: u16 = 7575;
const MAX_BODY_BYTES: usize = 8_192;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";
const ASSETS: [(&str, &str, &str); 9] = [
    ("/", "text/html; charset=utf-8", include_str!("page/index.html")),
    ("/icon.svg", "image/svg+xml", include_str!("page/icon.svg")),
    ("/screen.css", STYLE, include_str!("page/screen.css")),
    ("/dialogs.css", STYLE, include_str!("page/dialogs.css")),
    ("/api.js", SCRIPT, include_str!("page/api.js")),
    ("/claim.js", SCRIPT, include_str!("page/claim.js")),
    ("/dom.js", SCRIPT, include_str!("page/dom.js")),
    ("/main.js", SCRIPT, include_str!("page/main.js")),
    ("/screen.js", SCRIPT, include_str!("page/screen.js")),
];

/// No other page may frame this one or load its parts, and it runs no script but its own.
const POLICIES: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

/// A port on the loopback address, not yet served.
pub(crate) struct Screen {
    listener: TcpListener,
    port: u16,
}

/// How the front end words a message.
type Wording = fn(&Message) -> String;

struct Shared {
    wording: Wording,
    caller: Mutex<Caller>,
    /// The state as last worked out, and its revision: every open window asks twice a second.
    shown: Mutex<(usize, Value)>,
    /// Tells this run from an earlier one on the same port.
    run: String,
    pace: f64,
    port: u16,
}

impl Screen {
    /// Without a `port`, takes the usual one or else any that is free.
    pub(crate) fn bind(port: Option<u16>) -> Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let bound = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
        bound.and_then(|listener| Ok(Self { port: listener.local_addr()?.port(), listener })).map_err(
            |cause| {
                let why = match cause.kind() {
                    io::ErrorKind::AddrInUse => "it is in use".into(),
                    kind => kind.to_string(),
                };
                Error::new(format!("cannot listen on port {}: {why}", port.unwrap_or(USUAL_PORT)))
                    .of_kind(ErrorKind::System)
                    .with_hint(message!(
                        "choose another with {port}, or call with {terminal}",
                        port,
                        terminal
                    ))
            },
        )
    }

    pub(crate) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until the process ends. `pace` is the seconds between timed calls that the page starts with.
    pub(crate) fn serve(self, caller: Caller, pace: f64, wording: Wording) -> Result<()> {
        let failed = |cause: &dyn std::fmt::Display| {
            Error::new(format!("cannot serve the caller's screen: {cause}"))
                .of_kind(ErrorKind::System)
                .with_hint(message!("call with {terminal}", terminal))
        };
        let run = format!("{:016x}", getrandom::u64().map_err(|cause| failed(&cause))?);
        let shared = Shared {
            wording,
            caller: Mutex::new(caller),
            shown: Mutex::default(),
            run,
            pace,
            port: self.port,
        };
        let serve = || {
            self.listener.set_nonblocking(true)?;
            tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
                axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router(shared.into())).await
            })
        };
        serve().map_err(|cause| failed(&cause))
    }
}

fn router(shared: Arc<Shared>) -> Router {
    let assets = ASSETS.into_iter().fold(Router::new(), |router, (path, kind, text)| {
        router.route(path, get(move || async move { ([(header::CONTENT_TYPE, kind)], text) }))
    });
    assets
        .route("/setup", get(setup))
        .route("/state", get(state))
        .route("/picture/{run}/{call}", get(picture))
        .route("/act", post(act))
        .route("/claim", post(claim))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(shared.clone(), guard))
        .with_state(shared)
}

async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let mut response = if is_own(request.headers(), shared.port) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "Only the caller's own page may use this address.").into_response()
    };
    for (name, value) in POLICIES {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Another site's page gives its own Origin or, if it points its name at this computer, its own
/// Host. Changes must also be JSON, which no browser sends across sites without an Origin.
fn is_own(headers: &HeaderMap, port: u16) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
    let (name, given_port) = host.split_once(':').unwrap_or((host, "80"));
    matches!(name, "127.0.0.1" | "localhost")
        && given_port == port.to_string()
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
}

impl Shared {
    fn caller(&self) -> MutexGuard<'_, Caller> {
        self.caller.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn state(&self) -> Json<Value> {
        let (mut caller, mut shown) =
            (self.caller(), self.shown.lock().unwrap_or_else(PoisonError::into_inner));
        if shown.0 != caller.revision() {
            *shown = (caller.revision(), view::state(&mut caller));
            shown.1["run"] = json!(self.run);
        }
        Json(shown.1.clone())
    }
}

/// An error as the page shows it.
fn refusal(error: &Error, wording: Wording) -> Response {
    let mut text = view::sentence(&wording(error.statement()));
    if let Some(hint) = error.advice() {
        text = format!("{text} {}", view::sentence(&wording(hint)));
    }
    (StatusCode::UNPROCESSABLE_ENTITY, text).into_response()
}

async fn setup(State(shared): State<Arc<Shared>>) -> Json<Value> {
    let mut setup = view::setup(&shared.caller().hall);
    setup["run"] = json!(shared.run);
    setup["pace"] = json!(shared.pace);
    Json(setup)
}

async fn state(State(shared): State<Arc<Shared>>) -> Json<Value> {
    shared.state()
}

/// An action, and the state in which it was asked for.
#[derive(Deserialize)]
struct Asked {
    run: String,
    revision: usize,
    #[serde(flatten)]
    action: Action,
}

async fn act(State(shared): State<Arc<Shared>>, Json(asked): Json<Asked>) -> Response {
    let mut caller = shared.caller();
    if asked.run != shared.run || asked.revision != caller.revision() {
        return (StatusCode::CONFLICT, "The game has just moved on in another window.").into_response();
    }
    let done = caller.act(&asked.action);
    drop(caller);
    done.map_or_else(|error| refusal(&error, shared.wording), |()| shared.state().into_response())
}

#[derive(Deserialize)]
struct Claimed {
    face: String,
}

async fn claim(State(shared): State<Arc<Shared>>, Json(claimed): Json<Claimed>) -> Response {
    let caller = shared.caller();
    match caller.claim(&claimed.face) {
        Ok(report) => Json(view::claim(&report)).into_response(),
        Err(error) => refusal(&error, shared.wording),
    }
}

/// The run is part of a picture's address, so that the browser may keep it.
async fn picture(State(shared): State<Arc<Shared>>, Path((run, call)): Path<(String, u16)>) -> Response {
    let picture = shared.caller().hall.call_set.entry(call).and_then(|entry| entry.picture.clone());
    let Some(picture) = picture.filter(|_| run == shared.run) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let headers = |kind| [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "private, max-age=86400")];
    let embedded = match picture {
        Illustration::Pixels(image) => image.source().for_pdf(),
        drawing => in_pixels(&drawing).map(|bitmap| Embedded::Bitmap(bitmap.into())),
    };
    let picture = match embedded {
        Ok(Embedded::Jpeg(jpeg)) => return (headers("image/jpeg"), jpeg.bytes).into_response(),
        Ok(Embedded::Bitmap(bitmap)) => bitmap,
        Err(error) => return refusal(&error, shared.wording),
    };
    let mut png = Vec::new();
    let encoder = image::codecs::png::PngEncoder::new(&mut png);
    match encoder.write_image(&picture.rgba, picture.width, picture.height, image::ExtendedColorType::Rgba8) {
        Ok(()) => (headers("image/png"), png).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

fn in_pixels(drawing: &Illustration) -> Result<Bitmap> {
    const SIDE: f32 = 800.0;
    let size = Rect::new(0.0, 0.0, SIDE, SIDE).fit(drawing.shape()).size();
    let mut frame = Frame::new();
    // It is drawn for paper, and on white it has no alpha to undo.
    frame.fill(frame::Path::rect(Rect::new(0.0, 0.0, SIDE, SIDE)), Color::WHITE);
    drawing.draw(&mut frame, Rect::at(Point::ZERO, size));
    let [width, height] = [size.width, size.height].map(|side| side.ceil().max(1.0) as u32);
    Ok(Bitmap { width, height, rgba: crate::raster::pixels_of(&frame, width, height)? })
}
