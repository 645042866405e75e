//! Finds the paths in a line that start in one person's home folder.

use crate::text::{has_word, head, is_one_of, tail};

/// What holds the home folders, with `/` between names. A drive may come before it.
const PARENTS: &[&str] = &["/Users/", "/home/", "\\Users\\", "\\\\Users\\\\"];
/// Accounts that are the same on every machine, and names that stand for any user.
#[rustfmt::skip]
const SHARED_ACCOUNTS: &[&str] = &[
    "shared", "public", "runner", "node", "app", "appuser", "linuxbrew", "vscode", "username", "you", "yourname",
    "your-name", "yourusername", "name", "example", "test", "foo", "x", "xxx",
];
/// Agents keep their own instructions here, and write these paths into plans themselves.
const AGENT_FOLDERS: &[&str] = &[".claude", ".codex", ".cursor", ".gemini", ".opencode", ".copilot", ".agents"];
/// Their paths are on another machine.
const REMOTE_PROGRAMS: &[&str] = &["ssh", "scp", "rsync", "docker", "podman", "kubectl", "adb"];

/// Each home folder in the line, such as `/Users/kim` or `C:\Users\kim`.
pub(super) fn home_folders(line: &str) -> Vec<&str> {
    let mut homes = Vec::new();
    for (at, parent) in PARENTS.iter().flat_map(|parent| line.match_indices(parent)) {
        let rest = &line[at + parent.len()..];
        let is_name = |c: char| c.is_alphanumeric() || "._-".contains(c);
        let account = head(rest, 64).split(|c| !is_name(c)).next().unwrap_or_default().trim_end_matches('.');
        let below = head(&rest[account.len()..], 80);
        let Some(start) = start_of_path(line, at) else { continue };
        let is_entered = line[..start].trim_end_matches(['"', '\'']).ends_with("cd ");
        // With nothing below it, `/home/feed` is as likely a page of a site.
        let is_folder = is_entered || below.starts_with(['/', '\\']);
        let is_anyone = account.is_empty() || is_one_of(account, SHARED_ACCOUNTS) || account == "user" && !is_entered;
        let is_remote = has_word(tail(&line[..start], 200), REMOTE_PROGRAMS);
        if is_folder && !is_anyone && !is_agent_folder(below) && !is_remote {
            homes.push(&line[start..at + parent.len() + account.len()]);
        }
    }
    homes
}

/// Where the absolute path starts whose folder of homes is at `at`. `None` in `src/home/` or a web address.
fn start_of_path(line: &str, at: usize) -> Option<usize> {
    let before = &line[..at];
    let without_letter = |text: &'_ str| text.strip_suffix(|c: char| c.is_ascii_alphabetic()).map(str::len);
    let drive = before.strip_suffix(':').and_then(without_letter);
    let mount =
        without_letter(before).and_then(|end| before[..end].strip_suffix("/mnt/").or(before[..end].strip_suffix('/')));
    let start = drive.or(mount.map(str::len)).unwrap_or(at);
    let lead = &line[..start];
    // `@/home/` in an import is an alias for a source folder, while at the start of a line it is GSD's link to a file.
    let is_link = lead.strip_suffix('@').is_some_and(|lead| !lead.ends_with(['\'', '"']));
    let opens =
        lead.is_empty() || lead.ends_with([' ', '\t', '`', '"', '\'', '(', '=', '>', ',']) || lead.ends_with("file://");
    (opens || is_link).then_some(start)
}

fn is_agent_folder(below_home: &str) -> bool {
    let mut names = below_home.split(['/', '\\', ' ', '`']).filter(|name| !name.is_empty());
    match names.next() {
        Some(".config") => names.next() == Some("opencode"),
        first => first.is_some_and(|name| AGENT_FOLDERS.contains(&name)),
    }
}
