//! Finds the commands of a Markdown plan: those that check its work, and all that must run on any machine.

use crate::audit::plan::stepwise::model::Command;
use crate::audit::plan::stepwise::vocabulary::EXPECTING_WORDS;
use crate::markdown::page::{Page, is_prose};
use crate::markdown::{Kind, Node, label, line};
use crate::text::{first_line, has_word, head, is_one_of, skip_marks, words};

#[rustfmt::skip]
const PROGRAMS: &[&str] = &[
    "cd", "npm", "npx", "pnpm", "yarn", "bun", "node", "python", "python3", "pytest", "uv", "pip", "cargo", "go", "make",
    "git", "bash", "sh", "source", "ls", "cat", "grep", "rg", "find", "mkdir", "cp", "mv", "rm", "test", "dotnet", "swift",
    "xcodebuild", "flutter", "mvn", "gradle", "bundle", "chmod", "sed", "wc",
];
const CHECK_LABELS: &[&str] = &["run", "verify", "verification", "check", "test", "validate", "validation"];
const FILE_LABELS: &[&str] = &["create", "modify", "update", "test", "delete", "file", "files", "read", "reference"];
/// How far after a command the plan may say what its output should be.
const EXPECTATION_REACH: usize = 300;

/// Commands after a label such as `Run:`, or in a section of checks, unless the plan says what output to expect.
pub(super) fn checks<'d>(page: &Page<'d>, is_in_checks: impl Fn(Node<'d>) -> bool) -> Vec<Command<'d>> {
    let mut commands = Vec::new();
    let mut introduction = "";
    for block in page.document.all_blocks() {
        let mut found = Vec::new();
        if is_prose(block) {
            for text in block.content().lines().filter(|text| is_in_checks(block) || has_check_label(text)) {
                let code = page.document.code_in(page.span_of(text)).filter(|code| code.contains(['|', ';']));
                // In "`make | tail` ends with OK", the words after the command are what to expect.
                let is_last = |code: &&str| {
                    words(&page.prose[page.span_of(code).end.min(page.span_of(text).end)..page.span_of(text).end])
                        .next()
                        .is_none()
                };
                found.extend(code.last().filter(is_last).map(|code| (code, text)));
            }
            introduction = block.content().lines().last().unwrap_or_default();
        } else if block.kind() == (Kind::Code { fenced: true }) {
            let is_check = is_in_checks(block) || has_check_label(introduction);
            if let Some(script) =
                fenced_text(block).filter(|it| is_check && is_shell_fence(first_line(block.raw()), it))
            {
                found.push((script, introduction));
            }
            introduction = "";
        }
        for (at, before) in found {
            let after = head(&page.document.text[page.span_of(at).end..], EXPECTATION_REACH);
            let after = after.split("\n#").next().unwrap_or(after);
            if !has_word(before, EXPECTING_WORDS) && !has_word(after, EXPECTING_WORDS) {
                commands.push(Command { at, text: at.to_owned(), is_declared_check: false });
            }
        }
    }
    commands
}

/// The lines of shell fences, and the lines of text that hold a command, a link or a file to work on.
pub(super) fn pointers<'d>(page: &Page<'d>, lines: &[&'d str]) -> Vec<&'d str> {
    let mut pointers: Vec<&str> = lines.iter().copied().filter(|text| points_somewhere(text)).collect();
    for fence in page.document.all_blocks().filter(|block| block.kind() == Kind::Code { fenced: true }) {
        let script = fenced_text(fence).unwrap_or_default();
        pointers.extend(script.lines().filter(|text| is_shell_fence(first_line(fence.raw()), text)));
    }
    pointers.sort_by_key(|text| page.span_of(text).start);
    pointers
}

/// A fence with no language holds output as often as commands, so there the text decides.
pub(super) fn is_shell_fence(opening: &str, text: &str) -> bool {
    match words(opening).next() {
        Some(language) => is_one_of(language, &["sh", "bash", "zsh", "shell", "powershell", "pwsh", "cmd", "fish"]),
        None => starts_with_program(text),
    }
}

pub(super) fn points_somewhere(text: &str) -> bool {
    let content = line::item(text).map_or(text.trim_start(), |item| item.text);
    content.starts_with('@')
        || content.contains("](")
        || starts_with_program(content)
        || content.split('`').skip(1).step_by(2).any(starts_with_program)
        || has_check_label(text)
        || FILE_LABELS.iter().any(|name| label::opening_line(text, name).is_some())
}

fn starts_with_program(text: &str) -> bool {
    let mut words = text.trim_start().trim_start_matches("$ ").split_whitespace();
    let is_program = |word: &str| PROGRAMS.contains(&word) || word.starts_with("./") || word.contains("/bin/");
    words.next().is_some_and(is_program) && words.next().is_some()
}

fn has_check_label(text: &str) -> bool {
    CHECK_LABELS.iter().any(|name| label::opening_line(text, name).is_some()) || skip_marks(text).starts_with("Run `")
}

/// What stands between a fence's first and last lines.
fn fenced_text(fence: Node<'_>) -> Option<&str> {
    Some(fence.raw().split_once('\n')?.1.rsplit_once('\n')?.0.trim())
}
