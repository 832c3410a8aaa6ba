//! Which instruction set the pixel kernels may use: the best that the CPU has, capped by
//! `DAUBER_SIMD`.
//!
//! A kernel is written twice: with `fearless_simd`'s vectors, which serve x86, ARM and WebAssembly,
//! and as a plain loop, which is its reference and finishes what does not fill a vector.

use std::sync::OnceLock;

use fearless_simd::Level;

use crate::base::error::{Error, Result};
use crate::base::wording::quoted;

/// An instruction set that this CPU has, or the plain loops.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Simd(Option<Level>);

/// Evaluates `$kernel`, compiled for the instruction set of `$simd` with `$token` as its proof.
/// It gives `None` where the plain loop must do all the work. The kernel must be `#[inline(always)]`.
macro_rules! vectorized {
    ($simd:expr, $token:pat => $kernel:expr) => {
        match $simd.level() {
            Some(level) => Some(fearless_simd::dispatch!(level, $token => $kernel)),
            None => None,
        }
    };
}
pub(crate) use vectorized;

/// As [`vectorized`], for a loop that has no vectors and so is its own plain loop. It still gains, as newer
/// instruction sets shift by a variable in one step.
macro_rules! with_quick_shifts {
    ($simd:expr, $kernel:expr) => {
        match $crate::base::simd::vectorized!($simd, _ => $kernel) {
            Some(result) => result,
            None => $kernel,
        }
    };
}
pub(crate) use with_quick_shifts;

#[derive(Debug, Clone, Copy)]
enum Cap {
    Scalar,
    Sse2,
    Sse4,
    Avx2,
    Best,
}

impl Simd {
    pub(crate) fn level(self) -> Option<Level> {
        self.0
    }

    /// The set in use. A cap that names no set is ignored here; [`check_cap`] reports it.
    pub(crate) fn active() -> Self {
        static ACTIVE: OnceLock<Simd> = OnceLock::new();
        *ACTIVE.get_or_init(|| Self::capped(cap().unwrap_or(Cap::Best)))
    }

    /// Every set that this CPU runs, the plain loops first, for tests and benchmarks that compare them.
    #[cfg(any(test, feature = "internals"))]
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let mut sets = [Cap::Scalar, Cap::Sse2, Cap::Sse4, Cap::Avx2, Cap::Best].map(Self::capped).to_vec();
        sets.dedup_by_key(|set| set.name());
        sets.into_iter()
    }

    #[cfg(any(test, feature = "internals"))]
    pub(crate) fn name(self) -> String {
        let Some(level) = self.0 else { return "Scalar".into() };
        format!("{level:?}").chars().take_while(|&character| character != '(').collect()
    }

    fn capped(cap: Cap) -> Self {
        let best = Level::new();
        if matches!(cap, Cap::Scalar) || best.is_fallback() {
            return Self(None);
        }
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let best = match cap {
            Cap::Sse2 => best.as_sse2().map_or(best, Level::Sse2),
            Cap::Sse4 => best.as_sse4_2().map_or(best, Level::Sse4_2),
            Cap::Avx2 => best.as_avx2().map_or(best, Level::Avx2),
            Cap::Scalar | Cap::Best => best,
        };
        Self(Some(best))
    }
}

fn cap() -> Result<Cap> {
    let value = std::env::var_os("DAUBER_SIMD").unwrap_or_default();
    match value.to_string_lossy().trim().to_lowercase().as_str() {
        "scalar" | "none" | "off" => Ok(Cap::Scalar),
        "sse2" | "ssse3" | "sse4.1" => Ok(Cap::Sse2),
        "sse" | "sse4" | "sse4.2" | "avx" | "neon" => Ok(Cap::Sse4),
        "avx2" => Ok(Cap::Avx2),
        "" | "auto" | "avx512" => Ok(Cap::Best),
        other => Err(Error::new(format!("DAUBER_SIMD is {}, which is no instruction set", quoted(other)))
            .with_hint("set it to scalar, sse or avx2, or leave it unset")),
    }
}

/// Fails if `DAUBER_SIMD` names no instruction set.
#[cfg(feature = "cli")]
pub(crate) fn check_cap() -> Result<()> {
    cap().map(drop)
}
