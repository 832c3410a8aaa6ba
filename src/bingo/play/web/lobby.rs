//! The port that phones reach, and the address and code that lead them to it.

use std::net::{IpAddr, Ipv4Addr, TcpListener};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::message::message;
use crate::bingo::play::caller::{Caller, random};
use crate::bingo::play::log::Event;

const USUAL_PORT: u16 = 7576;
/// No two look alike, and they spell no words.
const CODE_LETTERS: &[u8] = b"23456789bcdfghjkmnpqrstvwxz";
const CODE_LENGTH: usize = 7;

pub(crate) struct Lobby {
    pub(super) listener: TcpListener,
    /// Whoever knows it can join, so it is shown only in the hall.
    pub(super) code: String,
    /// One for each network that this computer is on, the likeliest first. None, if it is on no network.
    hosts: Vec<IpAddr>,
    port: u16,
}

impl Lobby {
    /// Listens on one `address`, or else on all. Without a `port`, it is the one that the log has, so
    /// that phones find a restarted caller, or the usual one, or any.
    pub(crate) fn open(caller: &mut Caller, address: Option<IpAddr>, port: Option<u16>) -> Result<Self> {
        let bind = |port| TcpListener::bind((address.unwrap_or(Ipv4Addr::UNSPECIFIED.into()), port));
        let earlier = caller.room.clone();
        let bound = match port
            .or(earlier.as_ref().map(|(_, port)| *port).filter(|_| !caller.guests().all().is_empty()))
        {
            Some(port) => bind(port),
            None => bind(USUAL_PORT).or_else(|_| bind(0)),
        };
        let (port, listener) =
            bound.and_then(|listener| Ok((listener.local_addr()?.port(), listener))).map_err(|cause| {
                Error::new(format!("cannot listen for phones: {}", cause.kind()))
                    .of_kind(ErrorKind::System)
                    .with_hint(message!(
                        "stop what is using the port, or choose another {phones_port} or {phones_address}",
                        phones_port,
                        phones_address
                    ))
            })?;
        let code = earlier.as_ref().map_or_else(new_code, |(code, _)| Ok(code.clone()))?;
        if earlier != Some((code.clone(), port)) {
            caller.record(&Event::Room { code: code.clone(), port })?;
        }
        let hosts = address
            .filter(|address| !address.is_unspecified())
            .map_or_else(own_addresses, |address| vec![address]);
        Ok(Self { listener, code, hosts, port })
    }

    /// What the QR code holds.
    pub(crate) fn address(&self) -> String {
        let host = self.hosts.first().copied().unwrap_or(Ipv4Addr::LOCALHOST.into());
        format!("http://{}/{}/", std::net::SocketAddr::new(host, self.port), self.code)
    }

    /// The QR code, for a terminal.
    pub(crate) fn code_as_text(&self) -> String {
        fast_qr::QRBuilder::new(self.address())
            .ecl(fast_qr::ECL::L)
            .build()
            .map(|code| code.to_str())
            .unwrap_or_default()
    }

    /// A warning if the address may be one that phones cannot reach.
    pub(crate) fn doubt(&self) -> Option<Error> {
        match &self.hosts[..] {
            [] => Some(
                Error::new("this computer is on no network, so no phone can reach it")
                    .with_hint("join the hall's Wi-Fi or a phone's hotspot, and start again"),
            ),
            [_] => None,
            [first, others @ ..] => {
                let others = others.iter().map(IpAddr::to_string).collect::<Vec<_>>().join(" or ");
                let warning = Error::new(format!(
                    "this computer is on several networks, and the code leads to {first}"
                ));
                Some(warning.with_hint(message!(
                    "if phones cannot join, give {phones_address} {others}",
                    phones_address
                )))
            }
        }
    }
}

fn new_code() -> Result<String> {
    (0..CODE_LENGTH)
        .map(|_| Ok(char::from(CODE_LETTERS[(random()? % CODE_LETTERS.len() as u64) as usize])))
        .collect()
}

fn own_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let mut addresses: Vec<Ipv4Addr> = interfaces
        .iter()
        .filter_map(|interface| if let IpAddr::V4(address) = interface.ip() { Some(address) } else { None })
        .filter(|address| !address.is_loopback())
        .collect();
    // Homes and hotspots use 192.168, and containers 172.
    addresses.sort_by_key(|address| {
        (!address.is_private(), [192, 10, 172].iter().position(|&first| first == address.octets()[0]))
    });
    addresses.into_iter().map(IpAddr::V4).collect()
}
