//! Reads a shell command far enough to tell what decides its exit status. It never runs anything.

use std::iter::Peekable;
use std::str::Chars;

use crate::text::{is_one_of, starts_with_digit};

/// How a simple command is joined to the one before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Join {
    /// `;`, a new line, or nothing before it.
    Sequence,
    And,
    Or,
    Pipe,
}

/// A program with its arguments, without quotes or redirections.
#[derive(Debug)]
struct Simple {
    join: Join,
    words: Vec<String>,
}

/// The simple commands of a script, in order. The brackets of groups are dropped, since the last command of a group
/// gives its status as it would without them.
#[derive(Debug)]
pub(super) struct Script {
    commands: Vec<Simple>,
    /// The text of its comments.
    pub comments: String,
}

/// The end of a script that succeeds whatever came before it.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Mask {
    /// A pipe to this program.
    Pipe(String),
    /// `||` and this program.
    Fallback(String),
    /// `;` and this program.
    Afterword(String),
}

/// These pass their input on, and succeed even if there is none.
const FILTERS: &[&str] = &["head", "tail", "tee", "cat"];

/// Programs that build or test. Their failure is never meant to be ignored.
#[rustfmt::skip]
const CHECKERS: &[&str] = &[
    "test", "tests", "pytest", "vitest", "jest", "rspec", "tsc", "lint", "eslint", "mypy", "ruff", "clippy", "build",
    "typecheck", "check", "vet", "xcodebuild", "phpunit", "unittest",
];

impl Script {
    /// `None` if a quote or a substitution is never closed, or if the script has a here-document.
    pub fn read(text: &str) -> Option<Self> {
        let mut reader = Reader {
            rest: text.chars().peekable(),
            script: Self { commands: Vec::new(), comments: String::new() },
            current: Simple { join: Join::Sequence, words: Vec::new() },
            word: None,
            is_redirected: false,
        };
        while let Some(character) = reader.rest.next() {
            reader.take(character)?;
        }
        reader.end_command(Join::Sequence);
        Some(reader.script)
    }

    /// What hides a failure of the script's last check, if anything does.
    pub fn mask(&self) -> Option<Mask> {
        if self.commands.iter().any(Simple::fails_on_purpose) {
            return None;
        }
        // `&& echo OK` keeps the status of a failure, so the question is about what comes before it.
        let deciding =
            self.commands.iter().rposition(|command| command.join != Join::And || !command.always_succeeds())?;
        let (last, earlier) = self.commands[..=deciding].split_last()?;
        let previous = earlier.last()?;
        let program = last.program().to_owned();
        match last.join {
            Join::Pipe if last.is_filter() && !self.has_option("pipefail") => Some(Mask::Pipe(program)),
            Join::Or if last.always_succeeds() => Some(Mask::Fallback(program)),
            Join::Sequence if last.always_succeeds() && !last.shows_variable() && !self.stops_on_error() => {
                let ends_block = is_one_of(previous.program(), &["fi", "done", "esac"]);
                (!ends_block).then_some(Mask::Afterword(program))
            }
            _ => None,
        }
    }

    pub fn builds_or_tests(&self) -> bool {
        let is_search = |command: &&Simple| is_one_of(command.program(), &["grep", "rg", "ls", "find", "git", "echo"]);
        let mut leading_words = self.commands.iter().filter(|it| !is_search(it)).flat_map(|it| it.words.iter().take(4));
        leading_words.any(|word| is_one_of(word.split(':').next().unwrap_or(word), CHECKERS))
    }

    fn has_option(&self, name: &str) -> bool {
        self.commands.iter().any(|command| command.words.iter().any(|word| word == name))
    }

    fn stops_on_error(&self) -> bool {
        let mut options = self.commands.iter().filter(|it| it.program() == "set").flat_map(|it| &it.words);
        options.any(|option| option == "errexit" || option.starts_with('-') && option.contains('e'))
    }
}

impl Simple {
    fn program(&self) -> &str {
        self.words.first().map_or("", |word| word.rsplit('/').next().unwrap_or(word))
    }

    fn always_succeeds(&self) -> bool {
        matches!(self.program(), "true" | ":" | "echo" | "printf") || self.words == ["exit", "0"]
    }

    fn fails_on_purpose(&self) -> bool {
        let mut words = self.words.iter().map(String::as_str).skip_while(|word| ["then", "else", "do"].contains(word));
        match words.next() {
            Some("exit" | "return") => words.next() != Some("0"),
            program => program == Some("false"),
        }
    }

    /// As in `echo "status: $?"`, which is there to be read.
    fn shows_variable(&self) -> bool {
        self.words.iter().any(|word| word.contains('$'))
    }

    /// Words after `tail -5` are a sentence about its output, and no part of the command.
    fn is_filter(&self) -> bool {
        let is_option = |word: &&String| word.starts_with(['-', '+']) || starts_with_digit(word);
        let other_words = self.words.iter().skip(1).filter(|word| !is_option(word)).count();
        FILTERS.contains(&self.program()) && other_words <= usize::from(self.program() == "tee")
    }
}

struct Reader<'t> {
    rest: Peekable<Chars<'t>>,
    script: Script,
    current: Simple,
    word: Option<String>,
    /// The next word is the target of a redirection.
    is_redirected: bool,
}

impl Reader<'_> {
    fn take(&mut self, character: char) -> Option<()> {
        match character {
            '\\' => match self.rest.next() {
                Some('\n') | None => {}
                Some(escaped) => self.push(escaped),
            },
            '\'' | '"' | '`' => self.quoted(character)?,
            '$' if self.rest.next_if_eq(&'(').is_some() => self.substitution()?,
            '#' if self.word.is_none() => {
                while let Some(commented) = self.rest.next_if(|next| *next != '\n') {
                    self.script.comments.push(commented);
                }
                self.script.comments.push('\n');
            }
            '<' if self.rest.next_if_eq(&'<').is_some() => _ = self.rest.next_if_eq(&'<')?,
            '<' | '>' if self.rest.next_if_eq(&'(').is_some() => self.substitution()?,
            '<' | '>' => self.redirection(),
            '&' if self.rest.next_if_eq(&'&').is_some() => self.end_command(Join::And),
            '&' if self.rest.peek() == Some(&'>') => self.end_word(),
            '|' if self.rest.next_if_eq(&'|').is_some() => self.end_command(Join::Or),
            '|' => {
                self.rest.next_if_eq(&'&');
                self.end_command(Join::Pipe);
            }
            ';' | '&' => self.end_command(Join::Sequence),
            '\n' => {
                self.end_word();
                // After `&&` or `|` the command goes on in the next line.
                if !self.current.words.is_empty() {
                    self.end_command(Join::Sequence);
                }
            }
            '(' | ')' | ' ' | '\t' => self.end_word(),
            _ => self.push(character),
        }
        Some(())
    }

    fn push(&mut self, character: char) {
        self.word.get_or_insert_default().push(character);
    }

    fn quoted(&mut self, quote: char) -> Option<()> {
        let word = self.word.get_or_insert_default();
        loop {
            match self.rest.next()? {
                '\\' if quote != '\'' => word.push(self.rest.next()?),
                character if character == quote => return Some(()),
                character => word.push(character),
            }
        }
    }

    /// Passes over `$(…)`, whose own pipes do not decide the status.
    fn substitution(&mut self) -> Option<()> {
        self.push('$');
        let mut depth = 1_usize;
        while depth > 0 {
            match self.rest.next()? {
                '(' => depth += 1,
                ')' => depth -= 1,
                '\\' => _ = self.rest.next(),
                quote @ ('\'' | '"') => self.quoted(quote)?,
                _ => {}
            }
        }
        Some(())
    }

    fn redirection(&mut self) {
        // The `2` of `2>&1` is no argument.
        self.word.take_if(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
        self.end_word();
        while self.rest.next_if(|next| matches!(next, '>' | '&')).is_some() {}
        self.is_redirected = true;
    }

    fn end_word(&mut self) {
        let Some(word) = self.word.take() else { return };
        let is_target = std::mem::take(&mut self.is_redirected);
        if !is_target && word != "{" && word != "}" {
            self.current.words.push(word);
        }
    }

    fn end_command(&mut self, next: Join) {
        self.end_word();
        let command = std::mem::replace(&mut self.current, Simple { join: next, words: Vec::new() });
        if !command.words.is_empty() {
            self.script.commands.push(command);
        }
    }
}
