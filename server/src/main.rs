use std::process::ExitCode;

// Checking makes many small allocations, at which the system's allocator is slow, musl's above all.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    boxmend::run()
}
