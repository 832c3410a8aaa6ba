#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| dauber::internals::fuzz::profile(bytes));
