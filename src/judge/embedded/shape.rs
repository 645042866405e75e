//! Recognises paths, identifiers, commands and numbers by their spelling, with or without backticks.

use super::lexicon::{Class, class_of};

/// Spelled like identifiers or files, but they name a technology and nothing in the project.
const BRANDS: &[&str] = &[
    "javascript",
    "typescript",
    "github",
    "gitlab",
    "postgresql",
    "mysql",
    "mongodb",
    "dynamodb",
    "graphql",
    "websocket",
    "websockets",
    "openapi",
    "openai",
    "oauth",
    "oauth2",
    "macos",
    "ios",
    "iphone",
    "ipad",
    "devops",
    "mlops",
    "gitops",
    "saas",
    "youtube",
    "linkedin",
    "fastapi",
    "pytorch",
    "tensorflow",
    "opentelemetry",
    "webassembly",
    "powershell",
    "nosql",
    "node.js",
    "next.js",
    "vue.js",
    "react.js",
    "three.js",
    "asp.net",
    ".net",
    "grpc",
    "paypal",
    "wordpress",
    "bigquery",
];

/// The class of text between backticks.
pub(super) fn of_code(code: &str) -> Class {
    let mut words = code.split_whitespace();
    match (words.next(), words.next()) {
        (Some(first), Some(_)) if !first.contains(['(', ':', '{', '<', '"']) => Class::Command,
        (Some(only), None) if only.contains('/') || has_extension(only) => Class::Path,
        _ => Class::Identifier,
    }
}

/// The class of a run of non-blank characters without its outer punctuation, unless it is ordinary words.
pub(super) fn of_chunk(chunk: &str) -> Option<Class> {
    if chunk.bytes().skip(1).all(|byte| byte.is_ascii_lowercase()) && chunk.starts_with(char::is_alphabetic)
        || BRANDS.iter().any(|brand| chunk.split('-').any(|part| brand.eq_ignore_ascii_case(part)))
    {
        None
    } else if let Some(number) = of_number(chunk) {
        Some(number)
    } else if is_library(chunk) {
        Some(Class::Name)
    } else if is_path(chunk) {
        Some(Class::Path)
    } else if is_identifier(chunk) {
        Some(Class::Identifier)
    } else if is_name(chunk) {
        Some(Class::Name)
    } else {
        None
    }
}

/// Whether the chunk only numbers or cites an item: `#4`, `AC-12`, `FR3`, `T012`.
pub(super) fn is_tag(chunk: &str) -> bool {
    let Some(digit) = chunk.find(|c: char| c.is_ascii_digit()) else { return false };
    let (prefix, serial) = chunk.split_at(digit);
    let letters = prefix.trim_end_matches(['-', '#']);
    let is_serial =
        serial.trim_end_matches(|c: char| c.is_ascii_lowercase()).bytes().all(|b| b.is_ascii_digit() || b == b'.');
    let is_prefix =
        letters.bytes().all(|b| b.is_ascii_uppercase() || b == b'-') || letters.eq_ignore_ascii_case("task");
    let is_percentile = matches!(chunk, "P50" | "P75" | "P90" | "P95" | "P99");
    !prefix.is_empty() && prefix != "-" && is_prefix && is_serial && !is_percentile
}

fn of_number(chunk: &str) -> Option<Class> {
    let bare = chunk.trim_start_matches(['~', '±', '+', '-', '$', '€', '£', 'v', 'p', 'P']);
    if !bare.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let unit = bare.trim_start_matches(|c: char| c.is_ascii_digit() || ".,-–/:+".contains(c));
    Some(if chunk.starts_with('v') || unit.is_empty() && bare.matches('.').count() > 1 {
        Class::Version
    } else if chunk == "100%" {
        // "100% compatible" measures no more than "fully compatible" does.
        Class::Whole
    } else if unit.starts_with('%') {
        Class::Percent
    } else if unit.is_empty() && !chunk.starts_with(['$', '€', '£', 'p', 'P']) {
        Class::Number
    } else if has_extension(chunk) || unit.contains('_') {
        Class::Path
    } else {
        Class::Quantity
    })
}

/// A slash between plain words, as in `read/write`, is a way of saying "or".
fn is_path(chunk: &str) -> bool {
    const ROOTS: &[&str] = &[
        "src", "lib", "docs", "tests", "test", "app", "apps", "pkg", "cmd", "internal", "scripts", "packages", "crates",
    ];
    match chunk.split_once('/') {
        _ if has_extension(chunk) => true,
        Some((first, rest)) if chunk.contains(char::is_alphabetic) => {
            first.is_empty()
                || rest.is_empty()
                || rest.ends_with('/')
                || ROOTS.contains(&first)
                || chunk.contains(['.', '_', ':', '{', '*'])
        }
        _ => chunk.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_alphabetic)),
    }
}

fn has_extension(chunk: &str) -> bool {
    chunk.rsplit_once('.').is_some_and(|(name, extension)| {
        name.len() > 1
            && (1..=5).contains(&extension.len())
            && extension.starts_with(|c: char| c.is_ascii_lowercase())
            && extension.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    })
}

/// `Chart.js` and `Socket.io` are more often products than files.
fn is_library(chunk: &str) -> bool {
    chunk.starts_with(char::is_uppercase)
        && !chunk.contains('/')
        && [".js", ".io", ".ai", ".com"].iter().any(|ending| chunk.ends_with(ending))
}

fn is_identifier(chunk: &str) -> bool {
    let is_flag = chunk.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic));
    let is_joined = chunk
        .as_bytes()
        .windows(3)
        .any(|w| w[0].is_ascii_alphanumeric() && w[1] == b'_' && w[2].is_ascii_alphanumeric());
    is_flag || is_joined || chunk.contains("::") || is_camel_case_symbol(chunk)
}

/// Products are seldom spelled like `loadRates`, `FareZoneTable` or `RateLimiter`, as against `LanceDB` or `eBay`.
fn is_camel_case_symbol(chunk: &str) -> bool {
    const ROLES: &str = "Adapter Builder Client Component Config Controller Dialog Error Factory Form Handler Limiter \
        Manager Model Page Panel Parser Provider Registry Repository Schema Screen Service Store View Worker";
    let is_hump = |w: &&[u8]| w[0].is_ascii_lowercase() && w[1].is_ascii_uppercase() && w[2].is_ascii_lowercase();
    match chunk.as_bytes().windows(3).filter(is_hump).count() {
        _ if !chunk.bytes().all(|byte| byte.is_ascii_alphanumeric()) => false,
        0 => false,
        1 => {
            chunk.bytes().take(3).all(|b| b.is_ascii_lowercase()) || ROLES.split(' ').any(|role| chunk.ends_with(role))
        }
        _ => true,
    }
}

/// `TokenBucket` may be a class of the project's or a vendor's product; the spelling cannot tell.
fn is_name(chunk: &str) -> bool {
    let has_hump = chunk.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    let is_dotted = chunk.contains('.') && chunk.split('.').all(|part| part.len() > 1);
    let is_joined = chunk.trim_end_matches('+').contains(['=', '+', '@']) || chunk.starts_with('-');
    let is_http_method = matches!(chunk, "GET" | "POST" | "PUT" | "PATCH" | "DELETE");
    let is_compound = chunk.matches('-').count() > 1
        && chunk.split('-').all(|part| part.len() > 2 && class_of(part) != Some(Class::Glue));
    has_hump && !chunk.contains(['/', '-']) || is_dotted || is_joined || is_http_method || is_compound
}
