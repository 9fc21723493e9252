use mimalloc::MiMalloc;
use patc_interp::Allocator;

/// It replaces `malloc` too, in which LLVM would spend a fifth of its time.
#[global_allocator]
static ALLOCATOR: Allocator<MiMalloc> = Allocator(MiMalloc);

fn main() -> std::process::ExitCode {
    patc::cli::main()
}
