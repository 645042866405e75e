//! The parts of what a session watches. Each is audited on a thread of its own, so that a slow one holds up no other.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Instant;
use std::{fs, thread};

use docvitals::{Audit, Request, Rule, files};

use super::record::Record;
use super::{STACK_BYTES, Store, project};

const VISITED: &str = "visited";
const THREADS_OF_A_PART: usize = 4;

/// One audit of the project, or of a worktree of it.
#[derive(Clone)]
pub struct Part {
    pub audit: Audit,
    /// `None` for the project in which the session began.
    pub worktree: Option<PathBuf>,
    pub request: Request,
}

/// Remembers the checkout in which the agent stands or edits, which may be a worktree that it has entered.
pub fn note_checkout(store: &Store, path: &Path) {
    if let Some(checkout) = project::checkout(path).and_then(Path::to_str)
        && store.claim(VISITED, checkout)
    {
        _ = store.append(VISITED, format!("{checkout}\0").as_bytes());
    }
}

/// The parts of the project, as seen from where the session began: the agent may have changed directory since.
pub fn project_parts(record: &Record) -> Vec<Part> {
    let requests = match &record.searched {
        Some(folder) => Audit::all().map(|audit| (audit, search(folder, audit).users_vault(true))).collect(),
        None => vec![(Audit::Roadmap, Request::nearest_roadmap()), (Audit::Vault, Request::vault())],
    };
    requests.into_iter().map(|(audit, request)| Part::new(audit, None, request.working_dir(&record.cwd))).collect()
}

/// The other worktrees of the project that the session has visited. Git often ignores them, so no search meets them.
pub fn entered_worktrees(store: &Store, record: &Record) -> Vec<PathBuf> {
    let Some(own) = project::checkout(&record.cwd) else { return Vec::new() };
    let visited = fs::read_to_string(store.path(VISITED)).unwrap_or_default();
    let mut worktrees = files::worktrees(own);
    worktrees.retain(|root| root != own && visited.split('\0').any(|checkout| Path::new(checkout) == root));
    worktrees
}

pub fn worktree_parts(root: &Path) -> impl Iterator<Item = Part> {
    Audit::all().map(move |audit| Part::new(audit, Some(root.to_owned()), search(root, audit).working_dir(root)))
}

/// Gives each part with its result, or with `None` if that was not ready by the deadline.
pub fn run_all<T: Send + 'static>(
    parts: Vec<Part>,
    deadline: Instant,
    work: impl Fn(&Part) -> T + Clone + Send + 'static,
) -> Vec<(Part, Option<T>)> {
    let mut waiting = Vec::new();
    for part in parts {
        let (sender, result) = mpsc::channel();
        let (own_part, work) = (part.clone(), work.clone());
        // With one pool for all, the threads that wait for git would starve the other parts.
        let threads = thread::available_parallelism().map_or(1, |cores| cores.get().min(THREADS_OF_A_PART));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).panic_handler(drop);
        if let Ok(pool) = pool.build() {
            pool.spawn(move || _ = sender.send(work(&own_part)));
        }
        waiting.push((part, result));
    }
    let time_left = || deadline.saturating_duration_since(Instant::now());
    waiting.into_iter().map(|(part, result)| (part, result.recv_timeout(time_left()).ok())).collect()
}

fn search(folder: &Path, audit: Audit) -> Request {
    Request::paths([folder]).audits([audit]).allow_empty(true)
}

impl Part {
    fn new(audit: Audit, worktree: Option<PathBuf>, request: Request) -> Self {
        // These are not the agent's doing, and leaving them out also spares reading the history.
        let rules_of_time = Rule::all().filter(|rule| rule.depends_on_time()).map(Rule::id);
        Self { audit, worktree, request: request.ignore(rules_of_time) }
    }
}
