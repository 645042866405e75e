//! Learns which other repositories a plan speaks of, since only prose marks their paths.

use std::path::Path;

use rustc_hash::FxHashSet;

use crate::markdown::Value;
use crate::markdown::page::{Page, heading_level};
use crate::text::{head, is_one_of, skip_marks};
use crate::tree::paths;

/// Before "repo", these name no other one.
const OWN: &[&str] =
    &["this", "the", "our", "a", "same", "in", "per", "each", "whole", "at", "from", "git", "live", "main"];

pub(super) struct Repositories {
    own: String,
    /// In small letters.
    others: FxHashSet<String>,
}

impl Repositories {
    /// From the frontmatter's `repos`, and from the plan's own words.
    pub fn read(page: &Page<'_>, root: &Path) -> Self {
        let listed = page.document.frontmatter.and_then(|it| it.get("repos")).map_or(&[][..], Value::items);
        let listed = listed.iter().filter_map(Value::text).flat_map(|it| it.split(','));
        let listed: Vec<String> = listed.filter_map(|it| Some(it.trim().rsplit('/').next()?.to_lowercase())).collect();
        let folder = paths::name(root).to_lowercase();
        // A checkout may have any name, and then the first of the list is taken for it.
        let own = listed.first().filter(|_| !listed.contains(&folder)).cloned().unwrap_or(folder);

        let mut others: FxHashSet<String> = listed.into_iter().collect();
        others.extend(with_issues(page).chain(beside_paths(page)).map(str::to_lowercase));
        others.remove(&own);
        Self { own, others }
    }

    /// Whether prose speaks of another repository.
    pub fn is_named_in(&self, text: &str) -> bool {
        let names = || text.split(|c| !is_name_character(c)).filter(|it| !it.is_empty());
        let is_own = |word: &str| is_one_of(word, OWN) || word.eq_ignore_ascii_case(&self.own);
        let is_other = |name: &str| !self.others.is_empty() && self.others.contains(&name.to_lowercase());
        let is_called = |(name, noun): (&str, &str)| is_one_of(noun, &["repo", "repository"]) && !is_own(name);
        names().any(is_other)
            || names().zip(names().skip(1)).any(is_called)
            || names().next_back().is_some_and(|it| is_one_of(it, &["their", "upstream"]))
    }

    /// Whether a subheading is a repository's name: `billing-api`, `In Ledger` or `ledger (acme/ledger)`.
    pub fn is_title(&self, heading: &str) -> bool {
        let (name, remark) = heading.trim_end_matches(')').split_once(" (").unwrap_or((heading, ""));
        let is_bare = name.starts_with(char::is_lowercase) && name.chars().all(is_name_character);
        let placed = name.strip_prefix("In ").or_else(|| whereabouts(remark));
        let placed = placed.filter(|name| name.chars().all(is_name_character));
        let name = after_owner(remark).or(placed).or(is_bare.then_some(name));
        name.is_some_and(|name| !name.eq_ignore_ascii_case(&self.own))
    }

    /// Whether a path that starts so is one in another repository.
    pub fn holds(&self, path: &str) -> bool {
        path.split_once('/').is_some_and(|(first, _)| self.others.contains(&first.to_lowercase()))
    }
}

/// The name in a remark such as "stays in postroom".
fn whereabouts(remark: &str) -> Option<&str> {
    let (verb, name) = remark.split_once(" in ")?;
    is_one_of(verb, &["stay", "stays", "live", "lives", "remain", "remains", "kept"]).then_some(name)
}

/// `owner/name#12`, `name#12` and `owner/name #12`.
fn with_issues<'p>(page: &'p Page<'_>) -> impl Iterator<Item = &'p str> {
    let words = || page.prose.split_whitespace();
    let is_issue = |word: &str| word.strip_prefix('#').is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    let spaced = words().zip(words().skip(1)).filter(move |(_, next)| is_issue(next));
    words().filter_map(before_issue_number).chain(spaced.filter_map(|(word, _)| after_owner(skip_marks(word))))
}

/// An `owner/name` straight before a path, and a name that both follows a path and closes a heading, as `(name)`.
fn beside_paths<'p>(page: &'p Page<'_>) -> Vec<&'p str> {
    let code: Vec<&str> = page.document.code_in(0..page.prose.len()).collect();
    let is_before_path =
        |pair: &&[&str]| page.span_of(pair[0]).end + 3 == page.span_of(pair[1]).start && pair[1].contains('.');
    let owned = code.windows(2).filter(is_before_path).filter_map(|pair| after_owner(pair[0]));
    let headings = page.document.blocks().filter(|block| heading_level(*block).is_some());
    let remarks: FxHashSet<&str> =
        headings.filter_map(|it| Some(it.content().strip_suffix(')')?.rsplit_once('(')?.1)).collect();
    let paths = code.iter().filter(|it| it.contains('.'));
    let homes = paths.filter_map(|it| home(head(&page.prose[page.span_of(it).end..], 80)));
    owned.chain(homes.filter(|name| remarks.contains(name))).collect()
}

/// The name in `(otherrepo)` or `in otherrepo`, straight after a path.
pub(super) fn home(after: &str) -> Option<&str> {
    #[rustfmt::skip]
    const COMMON: &[&str] = &[
        "the", "this", "a", "an", "its", "one", "each", "every", "production", "place", "full", "phase", "existing",
        "exists", "modify", "legacy", "today", "below", "above", "optional", "current",
        "draft", "missing", "parallel", "order", "particular", "turn",
    ];
    let after = after.trim_start_matches(|c: char| c.is_whitespace() || "`*".contains(c));
    let name = match after.strip_prefix('(') {
        Some(inside) => {
            inside.split_once(')').and_then(|(inside, _)| match inside.split_whitespace().collect::<Vec<_>>()[..] {
                [name] | ["in", name] => Some(name),
                _ => None,
            })
        }
        None => after
            .strip_prefix("in")
            .filter(|rest| rest.starts_with(char::is_whitespace))
            .and_then(|rest| skip_marks(rest).split(|c| !is_name_character(c)).next()),
    };
    name.filter(|name| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| is_name_character(c) || c == '/')
            && !is_one_of(name, COMMON)
            && !name.ends_with("ed")
    })
}

fn before_issue_number(word: &str) -> Option<&str> {
    let (before, number) = word.split_once('#')?;
    let name = before.rsplit(|c| !is_name_character(c)).next()?;
    let is_name = name.len() > 2
        && !before.contains('.')
        && !is_one_of(name, &["issue", "issues", "pull", "bug", "epic", "ticket", "prs"]);
    (is_name && name.ends_with(char::is_alphanumeric) && number.starts_with(|c: char| c.is_ascii_digit()))
        .then_some(name)
}

fn after_owner(text: &str) -> Option<&str> {
    let is_name = |it: &str| it.len() > 2 && it.chars().all(is_name_character);
    text.split_once('/').filter(|(owner, name)| is_name(owner) && is_name(name)).map(|(_, name)| name)
}

fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '-' || c == '_'
}
