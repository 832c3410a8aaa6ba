//! A port on the loopback address that answers only its own pages.

use std::io;
use std::net::{Ipv4Addr, TcpListener};

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};

use super::serving::serve;
use crate::base::error::{Error, ErrorKind, Result};

/// Other programs on this computer may have left long cookies.
const HEAD_BYTES: usize = 400_000;

/// Bound, and not yet served.
pub(crate) struct Loopback {
    listener: TcpListener,
    port: u16,
}

impl Loopback {
    /// Without a `port`, takes the `usual` one or else any that is free.
    pub(crate) fn bind(port: Option<u16>, usual: u16) -> Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let bound = port.map_or_else(|| bind(usual).or_else(|_| bind(0)), bind);
        bound.and_then(|listener| Ok(Self { port: listener.local_addr()?.port(), listener })).map_err(
            |cause| {
                let why = match cause.kind() {
                    io::ErrorKind::AddrInUse => "it is in use".into(),
                    kind => kind.to_string(),
                };
                Error::new(format!("cannot listen on port {}: {why}", port.unwrap_or(usual)))
                    .of_kind(ErrorKind::System)
            },
        )
    }

    pub(crate) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves for ever.
    pub(crate) async fn serve(self, router: Router) -> io::Result<()> {
        serve(self.listener, router.layer(middleware::from_fn_with_state(self.port, guard)), HEAD_BYTES).await
    }
}

async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    if is_own(request.headers(), port) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "Only dauber's own page may use this address.").into_response()
    }
}

/// Another site's page gives its own Origin or, if it points its name at this computer, its own Host.
fn is_own(headers: &HeaderMap, port: u16) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
    let (name, given_port) = host.split_once(':').unwrap_or((host, "80"));
    matches!(name, "127.0.0.1" | "localhost")
        && given_port == port.to_string()
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
}
