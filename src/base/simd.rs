//! Which instruction set the pixel kernels may use: the best that the CPU has, capped by
//! `DAUBER_SIMD`.

use std::sync::OnceLock;

use crate::base::error::{Error, Result};
use crate::base::wording::quoted;

/// An instruction set that this CPU is known to have. Only this module makes one, so holding it
/// is the proof that a kernel's `unsafe` call needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Simd(Level);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Scalar,
    Sse2,
    Avx2,
}

impl Simd {
    pub(crate) fn level(self) -> Level {
        self.0
    }

    /// The set in use. A cap that names no set is ignored here; [`check_cap`] reports it.
    pub(crate) fn active() -> Self {
        static ACTIVE: OnceLock<Simd> = OnceLock::new();
        *ACTIVE.get_or_init(|| Self(detected().min(cap().unwrap_or(Level::Avx2))))
    }

    /// Every set that this CPU runs, for tests and benchmarks that compare them.
    #[cfg(any(test, feature = "internals"))]
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        [Level::Scalar, Level::Sse2, Level::Avx2].into_iter().filter(|&level| level <= detected()).map(Self)
    }
}

#[cfg(target_arch = "x86_64")]
fn detected() -> Level {
    if is_x86_feature_detected!("avx2") { Level::Avx2 } else { Level::Sse2 }
}

#[cfg(not(target_arch = "x86_64"))]
fn detected() -> Level {
    Level::Scalar
}

fn cap() -> Result<Level> {
    let value = std::env::var_os("DAUBER_SIMD").unwrap_or_default();
    match value.to_string_lossy().trim().to_lowercase().as_str() {
        "scalar" | "none" | "off" => Ok(Level::Scalar),
        "sse" | "sse2" | "ssse3" | "sse4" | "sse4.1" | "sse4.2" | "avx" | "neon" => Ok(Level::Sse2),
        "" | "auto" | "avx2" | "avx512" => Ok(Level::Avx2),
        other => Err(Error::new(format!("DAUBER_SIMD is {}, which is no instruction set", quoted(other)))
            .with_hint("set it to scalar, sse or avx2, or leave it unset")),
    }
}

/// Fails if `DAUBER_SIMD` names no instruction set.
pub(crate) fn check_cap() -> Result<()> {
    cap().map(drop)
}
