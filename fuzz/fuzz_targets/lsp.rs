//! The language server's frames and URIs. They are private to the program, so their source is compiled here.
#![no_main]
#![expect(dead_code, reason = "only the readers are called")]

#[path = "../../src/bin/docvitals/lsp/uri.rs"]
mod uri;
#[path = "../../src/bin/docvitals/lsp/wire.rs"]
mod wire;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut rest = input;
    let mut queue: Vec<_> = std::iter::from_fn(|| wire::read(&mut rest)).collect();
    wire::refuse_outdated(&mut queue);
    for path in String::from_utf8_lossy(input).split('"').filter_map(uri::to_path) {
        assert_eq!(uri::to_path(&uri::from_path(&path)), Some(path));
    }
});
