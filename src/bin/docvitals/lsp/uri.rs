//! `file:` URIs and the paths that they name.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// `None` for any other scheme, such as an editor's `untitled:` or `git:`.
pub fn to_path(uri: &str) -> Option<PathBuf> {
    decode(uri, cfg!(windows)).map(PathBuf::from)
}

pub fn from_path(path: &Path) -> String {
    encode(&path.to_string_lossy(), cfg!(windows))
}

fn decode(uri: &str, on_windows: bool) -> Option<String> {
    let (_, rest) = uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", rest),
    };
    let path = percent_decode_str(path).decode_utf8().ok().filter(|path| path.starts_with('/'))?;
    let is_local = host.is_empty() || host.eq_ignore_ascii_case("localhost");
    if !on_windows {
        return is_local.then(|| path.into_owned());
    }
    let path = match split_drive(&path[1..]) {
        Some((drive, rest)) if is_local => format!("{}{rest}", drive.to_ascii_uppercase()),
        _ if is_local => return None,
        _ => format!("//{}{path}", percent_decode_str(host).decode_utf8().ok()?),
    };
    Some(path.replace('/', "\\"))
}

fn encode(path: &str, on_windows: bool) -> String {
    let escaped = |text: &str| percent_encode(text.as_bytes(), ESCAPED).to_string();
    if !on_windows {
        return format!("file://{}", escaped(path));
    }
    let path = path.replace('\\', "/");
    match split_drive(&path) {
        Some((drive, rest)) => format!("file:///{drive}{}", escaped(rest)),
        None => format!("file:{}", escaped(&path)),
    }
}

fn split_drive(path: &str) -> Option<(&str, &str)> {
    matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic()).then(|| path.split_at(2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_round_trip() {
        let cases = [
            ("/my notes/计划 #1?.md", "file:///my%20notes/%E8%AE%A1%E5%88%92%20%231%3F.md", false),
            ("/c:/100%\\a+b.md", "file:///c%3A/100%25%5Ca%2Bb.md", false),
            ("C:\\My Notes\\é.md", "file:///C:/My%20Notes/%C3%A9.md", true),
            ("\\\\nas\\share\\a b.md", "file://nas/share/a%20b.md", true),
        ];
        for (path, uri, on_windows) in cases {
            assert_eq!(encode(path, on_windows), uri);
            assert_eq!(decode(uri, on_windows).as_deref(), Some(path));
        }
    }

    #[test]
    fn editors_spell_one_file_in_several_ways() {
        for uri in ["file:///c%3A/a%20b.md", "file:///C:/a b.md", "file:/c:/a%20b.md", "FILE://localhost/C%3a/a%20b.md"]
        {
            assert_eq!(decode(uri, true).as_deref(), Some("C:\\a b.md"), "{uri}");
        }
        for uri in ["untitled:Untitled-1", "git:/a.md", "file:a.md", "file://", "file://nas/a.md", "file:///%FF.md", ""]
        {
            assert_eq!(decode(uri, false), None, "{uri}");
        }
    }
}
