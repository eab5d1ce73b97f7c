#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| boxmend::invariants::fixes_keep_the_promises(bytes));
