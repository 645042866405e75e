//! Reads shell commands for the scripts that they run, the files that they need and the variables that they set.

use super::{Mention, words};
use crate::audit::docs::manifest::Runner;
use crate::audit::docs::model::{Cited, Form};

/// What pnpm, yarn and bun do themselves, whether or not a script has the same name.
#[rustfmt::skip]
const BUILT_IN: &[&str] = &[
    "add", "audit", "bin", "cache", "ci", "config", "create", "dedupe", "deploy", "dlx", "exec", "global", "i", "info",
    "init", "install", "link", "list", "ls", "outdated", "pack", "patch", "prune", "publish", "rebuild", "remove",
    "setup", "store", "unlink", "up", "update", "upgrade", "version", "why", "workspace", "workspaces", "x",
];
/// Programs whose arguments need not exist beforehand, or are not files of the repository.
#[rustfmt::skip]
const NEED_NO_FILE: &[&str] = &[
    "mkdir", "touch", "rm", "rmdir", "echo", "printf", "tee", "curl", "wget", "git", "gh", "ln", "tar", "unzip",
];
/// Options whose value is the next word.
#[rustfmt::skip]
const TAKE_A_VALUE: &[&str] = &[
    "-C", "-f", "-F", "-d", "--filter", "--dir", "--cwd", "--prefix", "--workspace", "--justfile", "--file",
];

/// The lines of a fence. Where some lines have a prompt, the others are output.
pub(super) fn in_script<'t>(lines: &[&'t str]) -> Vec<Mention<'t>> {
    let has_prompts = lines.iter().any(|line| line.trim_start().starts_with("$ "));
    let mut mentions = Vec::new();
    for line in lines.iter().map(|line| line.trim()) {
        let command = line.strip_prefix("$ ").or(Some(line).filter(|_| !has_prompts)).unwrap_or_default();
        let is_lone_path = !command.contains(' ') && !command.starts_with("./") && !command.contains('=');
        if !is_lone_path && !command.starts_with("//") {
            mentions.extend(in_line(command));
        }
        // What follows runs in another project, or is the text of a file.
        if command.contains("<<") || command.starts_with("cd ") && command.contains(['~', '<', '$']) {
            break;
        }
    }
    mentions
}

pub(super) fn in_line(line: &str) -> Vec<Mention<'_>> {
    let all_words: Vec<_> = line.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
    let mut mentions = Vec::new();
    let statements = all_words.split_inclusive(|word| word.ends_with(';'));
    for mut command in statements.flat_map(|words| words.split(|word| ["&&", "||", "|", ";"].contains(word))) {
        while let [first, rest @ ..] = command {
            match first.split_once('=') {
                Some((name, _)) if words::is_plain(name) && !name.contains(char::is_lowercase) => {
                    mentions.extend(words::is_symbol(name).then_some((name, Cited::Symbol)));
                }
                None if ["export", "sudo", "env", "time"].contains(first) => {}
                _ => break,
            }
            command = rest;
        }
        mentions.extend(script(command));
        mentions.extend(needed_files(command));
    }
    mentions
}

fn script<'t>(command: &[&'t str]) -> Option<Mention<'t>> {
    let (program, arguments) = command.split_first()?;
    let (runner, name) = match (*program, &operands(arguments)[..]) {
        ("npm" | "pnpm" | "yarn" | "bun", ["run" | "run-script", name, ..]) | ("deno", ["task", name, ..]) => {
            (Runner::Npm, *name)
        }
        ("npm", [name @ "test", ..]) => (Runner::Npm, *name),
        ("bun", ["test" | "build", ..]) => return None,
        ("pnpm" | "yarn" | "bun", [name, ..]) if !BUILT_IN.contains(name) => (Runner::Npm, *name),
        ("make", [name, ..]) => (Runner::Make, *name),
        ("just", [name, ..]) => (Runner::Just, *name),
        ("task", [name, ..]) => (Runner::Task, *name),
        ("mise", ["run" | "r", name, ..]) => (Runner::Mise, *name),
        ("cargo", _) => {
            let mut pairs = arguments.windows(2).take_while(|pair| pair[0] != "--");
            (Runner::Cargo, pairs.find(|pair| ["-p", "--package", "--bin"].contains(&pair[0]))?[1])
        }
        _ => return None,
    };
    let name = name.trim_end_matches(';');
    let is_name =
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || "-_:".contains(c));
    is_name.then_some((name, Cited::Command(runner)))
}

/// The arguments without options and assignments.
fn operands<'t>(arguments: &[&'t str]) -> Vec<&'t str> {
    let mut operands = Vec::new();
    let mut rest = arguments.iter();
    while let Some(word) = rest.next() {
        if TAKE_A_VALUE.contains(word) {
            rest.next();
        } else if !word.starts_with('-') && !word.contains('=') {
            operands.push(*word);
        }
    }
    operands
}

fn needed_files<'t>(command: &[&'t str]) -> Vec<Mention<'t>> {
    let needed = match command {
        [program, ..] if NEED_NO_FILE.contains(program) => return Vec::new(),
        ["cp" | "mv", sources @ .., _destination] => sources,
        _ => command,
    };
    let names_output = |word: &str| word.ends_with('>') || word == "-o" || word.starts_with("--out");
    let mut mentions = Vec::new();
    for word in needed.iter().take_while(|word| !names_output(word)) {
        // A bare name in a command is most often the reader's own file.
        let word = word.trim_matches(['"', '\'', ';']);
        if word.contains('/') && !word.starts_with('/') {
            mentions.extend(words::path(word, Form::Argument));
        }
    }
    mentions
}
