//! The routes that players' phones reach. None of them can move the game, and each needs the room's code.

use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use serde::Deserialize;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::night::Night;
use super::rates::Rate;
use crate::base::characters::is_unfit_for_a_name;
use crate::base::error::{Error, Result};
use crate::base::workers::lock;
use crate::bingo::play::caller::{Caller, random};
use crate::bingo::play::guests::Guest;
use crate::bingo::play::log::Event;
use crate::bingo::play::player_view;
use crate::http::{Peer, files, json_text};

const MAX_BODY_BYTES: usize = 512;
const MAX_GUESTS: usize = 2_000;
const MAX_NAME_CHARACTERS: usize = 30;

const FILES: [(&str, &str); 6] = [
    ("/", include_str!("../page/phone.html")),
    ("/icon.svg", include_str!("../page/icon.svg")),
    ("/player.css", include_str!("../page/player.css")),
    ("/cards.js", include_str!("../page/cards.js")),
    ("/dom.js", include_str!("../page/dom.js")),
    ("/phone.js", include_str!("../page/phone.js")),
];

struct Room {
    night: Arc<Night>,
    /// The rates of an address allow for a hall's phones behind one router.
    requests: Mutex<Rate<IpAddr>>,
    joins: Mutex<Rate<IpAddr>>,
    claims: Mutex<Rate<usize>>,
}

type Shared = State<Arc<Room>>;

pub(super) fn router(night: Arc<Night>, code: &str) -> Router {
    let room = Arc::new(Room {
        night,
        requests: Mutex::new(Rate::new(5_000, Duration::from_millis(1))),
        joins: Mutex::new(Rate::new(300, Duration::from_secs(1))),
        claims: Mutex::new(Rate::new(3, Duration::from_secs(3))),
    });
    let inside = files(&FILES)
        .route("/state/{seen}", get(state))
        .route("/cards/{game}", get(cards))
        .route("/list/{run}/{deck}/{call}", get(picture))
        .route("/join", post(join))
        .route("/claim", post(claim));
    // The page names its parts from its own folder, and a typed address often lacks the last stroke.
    let folder = format!("/{code}/");
    Router::new()
        .nest(&folder.clone(), inside)
        .route(&format!("/{code}"), get(move || async move { Redirect::temporary(&folder) }))
        .fallback(async || {
            (StatusCode::NOT_FOUND, "There is no game at this address. Scan the code on the screen.")
        })
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(room.clone(), limit))
        .with_state(room)
}

async fn limit(
    State(room): Shared,
    Extension(Peer(peer)): Extension<Peer>,
    request: Request,
    next: Next,
) -> Response {
    let is_allowed = lock(&room.requests).allows(peer, Instant::now());
    if is_allowed { next.run(request).await } else { too_often() }
}

fn too_often() -> Response {
    (StatusCode::TOO_MANY_REQUESTS, "That was too often. Wait a moment, and try again.").into_response()
}

fn stranger() -> Response {
    (StatusCode::UNAUTHORIZED, "Join the game first.").into_response()
}

/// What the log knows a phone by: the hash of the secret that the phone has made up, and sends with each request.
fn key(headers: &HeaderMap) -> Option<String> {
    let secret = headers.get(header::AUTHORIZATION)?.to_str().ok()?.strip_prefix("Bearer ")?;
    (32..=64).contains(&secret.len()).then(|| format!("{:x}", Sha256::digest(secret))[..32].into())
}

fn guest<'a>(caller: &'a Caller, headers: &HeaderMap) -> Option<&'a Guest> {
    caller.guests().with_key(&key(headers)?)
}

async fn state(State(room): Shared, Path(seen): Path<u64>) -> Response {
    json_text(room.night.next_phone_state(seen).await)
}

async fn picture(State(room): Shared, Path((run, deck, call)): Path<(String, usize, u16)>) -> Response {
    room.night.picture(&run, deck, call)
}

async fn cards(State(room): Shared, Path(place): Path<usize>, headers: HeaderMap) -> Response {
    let caller = &room.night.game().caller;
    let hall = &caller.hall;
    let Some(guest) = guest(caller, &headers) else {
        return stranger();
    };
    let Some(&game) = hall.games.get(place) else { return StatusCode::NOT_FOUND.into_response() };
    let Ok(faces) = guest.faces(hall, place) else { return failure() };
    let labels = (1..).map(|card| if faces.len() > 1 { format!("Card {card}") } else { String::new() });
    let picture = |call| format!("list/{}/{}/{call}", room.night.run, hall.color(game).deck);
    let mut hand = player_view::hand(hall, game, labels.zip(faces.iter().copied()), picture);
    hand["player"] = json!(guest.title());
    Json(hand).into_response()
}

/// Errors name the organiser's files, so a phone is not told what went wrong.
fn failure() -> Response {
    (StatusCode::SERVICE_UNAVAILABLE, "That did not work. Please tell the caller.").into_response()
}

#[derive(Deserialize)]
struct Joining {
    name: String,
}

/// A phone that asks again, as its answer was lost, keeps the cards that it has.
async fn join(
    State(room): Shared,
    Extension(Peer(peer)): Extension<Peer>,
    headers: HeaderMap,
    Json(asked): Json<Joining>,
) -> Response {
    let Some(key) = key(&headers) else { return stranger() };
    if room.night.game().caller.guests().with_key(&key).is_none() {
        if !lock(&room.joins).allows(peer, Instant::now()) {
            return too_often();
        }
        let joined = room.night.change(|game| {
            add_guest(&mut game.caller, key, &asked.name)
                .inspect_err(|error| game.show.tell(format!("A phone could not join: {}.", error.message())))
        });
        if joined.is_err() {
            let refusal = "No more phones can join. Please ask for a paper card.";
            return (StatusCode::SERVICE_UNAVAILABLE, refusal).into_response();
        }
    }
    Json(json!({})).into_response()
}

fn add_guest(caller: &mut Caller, key: String, name: &str) -> Result<()> {
    if caller.guests().all().len() >= MAX_GUESTS {
        return Err(Error::too_large(format!("the limit of {MAX_GUESTS} phones is reached")));
    }
    let first_face = caller.guests().free_faces(&caller.hall, random()?);
    let first_face = first_face.ok_or_else(|| Error::new("every card that is not on paper is taken"))?;
    caller.record(&Event::Join { key, name: plain_name(name), first_face })
}

/// A name on one line, with nothing in it that could turn the text around it.
fn plain_name(typed: &str) -> String {
    let words = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    words
        .chars()
        .filter(|&c| !is_unfit_for_a_name(c))
        .take(MAX_NAME_CHARACTERS)
        .collect::<String>()
        .trim()
        .into()
}

#[derive(Deserialize)]
struct Claiming {
    /// The round that the phone was showing.
    round: usize,
}

/// The answer says no more than whether the card has won, as what it lacks could be a hidden answer.
async fn claim(State(room): Shared, headers: HeaderMap, Json(asked): Json<Claiming>) -> Response {
    let (phone, is_current) = {
        let caller = &room.night.game().caller;
        let phone = guest(caller, &headers).map(|guest| guest.number);
        (phone, asked.round == caller.rounds().len() && !caller.round().is_over())
    };
    let Some(phone) = phone else { return stranger() };
    if !is_current {
        return (StatusCode::CONFLICT, "That game is over.").into_response();
    }
    if !lock(&room.claims).allows(phone, Instant::now()) {
        return too_often();
    }
    match room.night.change(|game| game.check_phone(phone)) {
        Ok(report) => Json(json!({ "win": report.is_win(), "late": report.is_late() })).into_response(),
        Err(_) => failure(),
    }
}
