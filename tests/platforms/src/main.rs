//! Prints the scene's checksum.

fn main() {
    // On wasm32-unknown-unknown nothing is printed, so the line stays in memory for the host to find.
    let line = format!("checksum={:016x}", kareta_platforms::checksum()).leak();
    println!("{}", std::hint::black_box(line));
}
