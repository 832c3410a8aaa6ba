//! What every other layer stands on: errors, wording, threads, the SIMD level and keyed randomness.

pub(crate) mod characters;
pub(crate) mod error;
#[cfg(feature = "studio")]
pub(crate) mod locale;
pub(crate) mod message;
pub(crate) mod on_demand;
pub(crate) mod parsed;
pub(crate) mod random;
pub(crate) mod simd;
pub(crate) mod wording;
pub(crate) mod workers;
