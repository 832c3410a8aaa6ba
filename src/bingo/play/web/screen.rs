//! The routes of the caller's screen, for browsers on this computer only.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::json;

use super::night::{Cue, Night};
use super::view;
use crate::base::error::{Error, Result};
use crate::bingo::play::caller::Action;
use crate::bingo::play::pictures::qr_png;
use crate::bingo::play::results::write_results;
use crate::http::{files, json_text};

const MAX_BODY_BYTES: usize = 8_192;

const FILES: [(&str, &str); 17] = [
    ("/", include_str!("../page/index.html")),
    ("/view", include_str!("../page/index.html")),
    ("/icon.svg", include_str!("../page/icon.svg")),
    ("/screen.css", include_str!("../page/screen.css")),
    ("/dialogs.css", include_str!("../page/dialogs.css")),
    ("/api.js", include_str!("../page/api.js")),
    ("/board.js", include_str!("../page/board.js")),
    ("/claim.js", include_str!("../page/claim.js")),
    ("/controls.js", include_str!("../page/controls.js")),
    ("/dom.js", include_str!("../page/dom.js")),
    ("/game.js", include_str!("../page/game.js")),
    ("/main.js", include_str!("../page/main.js")),
    ("/options.js", include_str!("../page/options.js")),
    ("/panel.js", include_str!("../page/panel.js")),
    ("/results.js", include_str!("../page/results.js")),
    ("/screen.js", include_str!("../page/screen.js")),
    ("/speech.js", include_str!("../page/speech.js")),
];

type Shared = State<Arc<Night>>;

/// `phones` is the address at which they join, if they may.
pub(super) fn router(night: Arc<Night>, phones: Option<String>) -> Result<Router> {
    let mut router = files(&FILES);
    if let Some(address) = &phones {
        let code = Bytes::from(qr_png(address)?);
        router = router
            .route("/join.png", get(move || async move { ([(header::CONTENT_TYPE, "image/png")], code) }));
    }
    Ok(router
        .route("/setup", get(move |night| setup(night, phones)))
        .route("/state", get(async |State(night): Shared| json_text(night.window_state())))
        .route(
            "/state/{seen}",
            get(async |State(night): Shared, Path(seen)| json_text(night.next_window_state(seen).await)),
        )
        .route(
            "/picture/{run}/{call}",
            get(async |State(night): Shared, Path((run, call)): Path<(String, u16)>| {
                night.picture(&run, 0, call)
            }),
        )
        .route("/list/{run}/{deck}/{call}", get(picture))
        .route("/results.csv", get(results))
        .route("/act", post(act))
        .route("/cue", post(cue))
        .route("/claim", post(claim))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .with_state(night))
}

async fn setup(State(night): Shared, phones: Option<String>) -> Response {
    let game = night.game();
    let mut setup = view::setup(&game.caller.hall);
    setup["run"] = json!(night.run);
    setup["pace"] = json!(game.show.pace);
    setup["phones"] = json!(phones);
    Json(setup).into_response()
}

async fn picture(State(night): Shared, Path((run, deck, call)): Path<(String, usize, u16)>) -> Response {
    night.picture(&run, deck, call)
}

async fn results(State(night): Shared) -> Response {
    let mut table = Vec::new();
    match write_results(&mut table, &night.game().caller.results()) {
        Ok(()) => ([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], table).into_response(),
        Err(cause) => night.refusal(&Error::other(cause)),
    }
}

/// An action, and the state in which it was asked for.
#[derive(Deserialize)]
struct Asked {
    run: String,
    revision: usize,
    #[serde(flatten)]
    action: Action,
}

async fn act(State(night): Shared, Json(asked): Json<Asked>) -> Response {
    if asked.run != night.run || asked.revision != night.game().caller.revision() {
        return (StatusCode::CONFLICT, "The game has just moved on, by the timer or in another window.")
            .into_response();
    }
    state_after(&night, night.change(|game| game.act(&asked.action)))
}

async fn cue(State(night): Shared, Json(cue): Json<Cue>) -> Response {
    state_after(&night, night.change(|game| game.cue(cue)))
}

fn state_after(night: &Night, change: Result<()>) -> Response {
    change.map_or_else(|error| night.refusal(&error), |()| json_text(night.window_state()))
}

#[derive(Deserialize)]
struct Claimed {
    face: String,
}

async fn claim(State(night): Shared, Json(claimed): Json<Claimed>) -> Response {
    match night.change(|game| game.check_card(&claimed.face)) {
        Ok(report) => Json(view::claim(&night.game().caller, &report)).into_response(),
        Err(error) => night.refusal(&error),
    }
}
