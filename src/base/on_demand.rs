//! What the static site leaves out of its first download. In any other build, all of it is in the program.
//!
//! With the feature `on-demand`, WebAssembly has no fonts inside it. With `first-part`, it also ends at each
//! [`seldom_used`], so that the linker drops all that lies behind one.

#[cfg(all(target_family = "wasm", feature = "on-demand"))]
pub use host::Host;

#[cfg(all(target_family = "wasm", feature = "on-demand"))]
mod host {
    use std::sync::OnceLock;

    /// The page around the engine. It ends a request that needs something more, and makes it again.
    pub struct Host {
        /// The bundled font at a path below `fonts/`.
        pub font: fn(&str) -> &'static [u8],
        /// Asks for the whole engine.
        pub need_whole: fn() -> !,
    }

    static HOST: OnceLock<Host> = OnceLock::new();

    impl Host {
        /// It must come before the first request.
        pub fn install(self) {
            HOST.get_or_init(|| self);
        }

        pub(crate) fn get() -> &'static Self {
            HOST.get().expect("the page installs its host first")
        }
    }
}

/// The bytes of the font at a path below `fonts/`.
macro_rules! bundled_font {
    ($path:literal) => {{
        #[cfg(all(target_family = "wasm", feature = "on-demand"))]
        let bytes = ($crate::base::on_demand::Host::get().font)($path);
        #[cfg(not(all(target_family = "wasm", feature = "on-demand")))]
        let bytes = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/fonts/", $path));
        bytes
    }};
}
pub(crate) use bundled_font;

/// Goes before much code that a preview of plain numbers or words never runs.
#[inline(always)]
pub(crate) fn seldom_used() {
    #[cfg(all(target_family = "wasm", feature = "first-part"))]
    (Host::get().need_whole)();
}
