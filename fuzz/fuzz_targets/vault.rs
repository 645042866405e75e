//! Notes with their links, anchors, tags, dates and file lists; signposts; Obsidian's settings.
#![no_main]

use docvitals::Request;
use docvitals_fuzz::{audit, write};

const FILES: [&str; 5] = [
    "vault/shop/Orders/Orders.md",
    "vault/shop/Orders/Fix - Double Charge.md",
    "vault/shop/Orders/Feature - Refunds.md",
    "memory/MEMORY.md",
    "vault/.obsidian/app.json",
];

libfuzzer_sys::fuzz_target!(init: write(&FILES.map(|name| (name, ""))), |input: &str| {
    audit(Request::vault().vault_dir("vault").repo("shop", ".").memory("memory").dialect("spine"), &FILES, input);
});
