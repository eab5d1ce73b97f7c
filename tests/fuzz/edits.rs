#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| boxmend::invariants::edits_match_a_fresh_open(bytes));
