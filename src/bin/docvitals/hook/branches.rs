//! Tells the commits that a session made from those that it only switched to, pulled or merged.
//!
//! Git logs every move of a checkout's HEAD. That log is read as a file, so a slow git cannot hold it up.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use docvitals::files;
use serde::{Deserialize, Serialize};

/// Each costs an audit, and the older ones have mostly been left again.
const MOST_ARRIVALS: usize = 3;

/// The last line of the log of each of a repository's checkouts, at the start of the session.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Heads(BTreeMap<PathBuf, String>);

/// One line of the log.
struct Move<'a> {
    from: &'a str,
    to: &'a str,
    /// The command, such as `checkout`, `merge topic` or `rebase (start)`. It is empty where a worktree was made.
    action: &'a str,
    detail: &'a str,
}

impl Heads {
    pub fn of(checkout: &Path) -> Self {
        let last_line = |root: PathBuf| Some((root.clone(), files::head_log(&root).lines().next_back()?.to_owned()));
        Self(files::worktrees(checkout).into_iter().filter_map(last_line).collect())
    }

    /// The commit at which a checkout stood when the session began, or at which it has been made since.
    pub fn origin(&self, checkout: &Path) -> Option<String> {
        let first = self.0.get(checkout).cloned().or_else(|| files::head_log(checkout).lines().next().map(Into::into));
        Some(Move::parse(&first?)?.to.to_owned())
    }

    /// The revisions of other people's work that have reached a checkout in the session, newest first.
    pub fn arrivals(&self, checkout: &Path) -> Vec<String> {
        let logs: Vec<_> = files::worktrees(checkout).into_iter().map(|root| (files::head_log(&root), root)).collect();
        let (mut own_commits, mut own_branches) = (HashSet::new(), HashSet::new());
        for (log, root) in &logs {
            let mut branch = None;
            for step in self.moves(root, log) {
                if step.action == "checkout" {
                    branch = step.detail.rsplit(' ').next();
                } else if step.makes_commit() {
                    own_commits.insert(step.to);
                    own_branches.extend(branch);
                }
            }
        }
        let mut arrivals = Vec::new();
        let log = logs.iter().find(|(_, root)| root == checkout).map_or("", |(log, _)| log);
        for step in self.moves(checkout, log).into_iter().rev() {
            let merges_own_work = step.action.strip_prefix("merge ").is_some_and(|name| own_branches.contains(name));
            let arrival = if step.is_merge() && !merges_own_work {
                format!("{}^2", step.to)
            } else if step.from != step.to && !own_commits.contains(step.to) {
                step.to.to_owned()
            } else {
                continue;
            };
            if !arrivals.contains(&arrival) && arrivals.len() < MOST_ARRIVALS {
                arrivals.push(arrival);
            }
        }
        arrivals
    }

    fn moves<'a>(&self, checkout: &Path, log: &'a str) -> Vec<Move<'a>> {
        let start = self.0.get(checkout).and_then(|last| log.lines().position(|line| line == last));
        log.lines().skip(start.map_or(0, |index| index + 1)).filter_map(Move::parse).collect()
    }
}

impl<'a> Move<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (about, message) = line.split_once('\t').unwrap_or((line, ""));
        let (action, detail) = message.split_once(": ").unwrap_or((message, ""));
        let mut fields = about.split(' ');
        Some(Self { from: fields.next()?, to: fields.next()?, action, detail })
    }

    fn is_merge(&self) -> bool {
        self.action == "commit (merge)"
            || !self.action.starts_with("commit") && self.detail.starts_with("Merge made by")
    }

    fn makes_commit(&self) -> bool {
        let only_moves = ["", "checkout", "reset", "clone"].contains(&self.action)
            || ["(start)", "(finish)", "(abort)"].iter().any(|stage| self.action.ends_with(stage))
            || self.detail.starts_with("Fast-forward")
            || self.starts_or_ends_old_rebase();
        self.action.starts_with("commit") || !only_moves
    }

    /// Older versions of git write `rebase: checkout main` and `rebase finished` for a rebase's start and finish,
    /// and `rebase:` with no detail where it only fast-forwards.
    fn starts_or_ends_old_rebase(&self) -> bool {
        // After any other command, and after a step in brackets such as `(pick)`, the detail is a commit's subject.
        let is_old_rebase =
            matches!(self.action.split(' ').next(), Some("rebase" | "pull")) && !self.action.ends_with(')');
        let checks_out = self.detail.strip_prefix("checkout ").is_some_and(|revision| !revision.contains(' '));
        is_old_rebase && checks_out || self.action == "rebase finished" || self.detail.is_empty()
    }
}
