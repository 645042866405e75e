//! What to audit, and how.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::SystemTime;

use crate::audit::Options;
use crate::policy::{ConfigChoice, Gate};
use crate::{Audit, Endpoint, Severity};

/// The name of a document that was given as text.
pub(crate) const TEXT_NAME: &str = "<stdin>";

/// What to audit, and how. Start from one of the constructors; relative paths start at the working directory.
#[derive(Debug, Clone)]
#[must_use]
pub struct Request {
    pub(crate) subject: Subject,
    pub(crate) working_dir: Option<PathBuf>,
    pub(crate) revision: Option<String>,
    pub(crate) since: Option<String>,
    pub(crate) tracked_only: bool,
    pub(crate) buffers: BTreeMap<PathBuf, String>,
    pub(crate) now: Option<SystemTime>,
    pub(crate) audits: Vec<Audit>,
    pub(crate) select: Vec<String>,
    pub(crate) ignore: Vec<String>,
    pub(crate) only_in: Option<Vec<PathBuf>>,
    /// `only_in` narrows the targets that can be large, and no others.
    pub(crate) narrows_only_large: bool,
    pub(crate) config: ConfigChoice,
    pub(crate) baseline: bool,
    pub(crate) suppressions: bool,
    pub(crate) gate: Gate,
    pub(crate) allow_empty: bool,
    pub(crate) options: Options,
}

#[derive(Debug, Clone)]
pub(crate) enum Subject {
    Paths(Vec<PathBuf>),
    Documents(Vec<PathBuf>),
    /// The target of one audit's own command.
    Named(Audit, Option<PathBuf>),
    /// The buffer called [`TEXT_NAME`].
    Text(Audit),
}

fn owned(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Vec<PathBuf> {
    paths.into_iter().map(Into::into).collect()
}

impl Request {
    /// Every target under these paths, or under the working directory if there are none.
    pub fn paths(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self::of(Subject::Paths(owned(paths)))
    }

    /// The targets that a walk would find these files to be, or to be in. Other files are passed over in silence.
    pub fn documents(files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self::of(Subject::Documents(owned(files))).allow_empty(true)
    }

    /// The `.planning/` directory in this folder.
    pub fn roadmap(folder: impl Into<PathBuf>) -> Self {
        Self::of(Subject::Named(Audit::Roadmap, Some(folder.into())))
    }

    /// The nearest `.planning/` directory upward from the working directory, within its repository.
    pub fn nearest_roadmap() -> Self {
        Self::of(Subject::Named(Audit::Roadmap, None))
    }

    /// One plan file.
    pub fn plan(file: impl Into<PathBuf>) -> Self {
        Self::of(Subject::Named(Audit::Plan, Some(file.into())))
    }

    /// A plan that has no file; it is shown as `<stdin>`. Its references are checked only with a [`Request::root`].
    pub fn plan_text(text: impl Into<String>) -> Self {
        Self::of(Subject::Text(Audit::Plan)).unsaved(TEXT_NAME, text)
    }

    /// The vault given to [`Request::vault_dir`], else the config's, else the user's by Spine's chain.
    pub fn vault() -> Self {
        Self::of(Subject::Named(Audit::Vault, None))
    }

    /// The Kiro or spec-kit features of this project or folder, or this one feature.
    pub fn spec(folder: impl Into<PathBuf>) -> Self {
        Self::of(Subject::Named(Audit::Spec, Some(folder.into())))
    }

    /// The features at the repository's root or, with no repository, in the working directory.
    pub fn nearest_spec() -> Self {
        Self::of(Subject::Named(Audit::Spec, None))
    }

    /// The guides of the repositories that hold these paths, or of the working directory's if there are none.
    /// A folder narrows the search, and a file is audited whatever it is.
    pub fn docs(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let mut request = Self::of(Subject::Named(Audit::Docs, None));
        request.options.docs.paths = owned(paths);
        request
    }

    /// Audits every page of a repository that is meant to be kept true, and not only its guides.
    pub fn all_docs(mut self, all: bool) -> Self {
        self.options.docs.all = all;
        self
    }

    fn of(subject: Subject) -> Self {
        Self {
            subject,
            working_dir: None,
            revision: None,
            since: None,
            tracked_only: false,
            buffers: BTreeMap::new(),
            now: None,
            audits: Audit::all().collect(),
            select: Vec::new(),
            ignore: Vec::new(),
            only_in: None,
            narrows_only_large: false,
            config: ConfigChoice::Nearest,
            baseline: true,
            suppressions: true,
            gate: Gate { fail_on: None, require_complete: false },
            allow_empty: false,
            options: Options::default(),
        }
    }

    /// Runs as if from this folder. It also decides a vault's current repository.
    pub fn working_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.working_dir = Some(folder.into());
        self
    }

    /// Reads this text in place of the file, which need not exist.
    pub fn unsaved(mut self, file: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        self.buffers.insert(file.into(), text.into());
        self
    }

    /// Reads the working directory's repository as it was at a git revision, such as `main` or `HEAD~2`. The work tree
    /// and the index are neither read nor changed. The config and the baseline are still today's.
    pub fn revision(mut self, revision: impl Into<String>) -> Self {
        self.revision = Some(revision.into());
        self
    }

    /// Reports only the findings that the merge base of this git revision and HEAD did not have.
    /// [`Target::preexisting`](crate::Target::preexisting) counts the others.
    pub fn since(mut self, revision: impl Into<String>) -> Self {
        self.since = Some(revision.into());
        self.options.plan.since.clone_from(&self.since);
        self
    }

    /// Leaves out the documents that were never added to git in the working directory's repository.
    pub fn tracked_only(mut self, only: bool) -> Self {
        self.tracked_only = only;
        self
    }

    /// Sets the clock.
    pub fn now(mut self, now: SystemTime) -> Self {
        self.now = Some(now);
        self
    }

    /// Holds files to the letter of the upstream specs.
    pub fn strict(mut self, strict: bool) -> Self {
        self.options.strict = strict;
        self
    }

    /// Reads the target as this dialect or template. Only for a request of one audit.
    pub fn dialect(mut self, dialect: impl Into<String>) -> Self {
        self.options.dialect = Some(dialect.into());
        self
    }

    /// Looks only for the targets of these audits in a search of folders. The config's choice of rules still holds.
    pub fn audits(mut self, audits: impl IntoIterator<Item = Audit>) -> Self {
        self.audits = audits.into_iter().collect();
        self
    }

    /// Reports only these rules, each a rule id or an audit's name.
    pub fn select(mut self, rules: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.select.extend(rules.into_iter().map(Into::into));
        self
    }

    /// Leaves out these rules, each a rule id or an audit's name.
    pub fn ignore(mut self, rules: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.ignore.extend(rules.into_iter().map(Into::into));
        self
    }

    /// Reports only findings that touch these files, which in a large vault is much quicker.
    /// Verdicts and outcomes then speak of those files alone.
    pub fn only_in(mut self, files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.only_in = Some(owned(files));
        self.narrows_only_large = false;
        self
    }

    /// Like [`Request::only_in`], but only for targets that can be large, such as vaults. The others are audited whole.
    /// This suits an editor with these files open. [`Target::is_partial`](crate::Target::is_partial) tells which is which.
    pub fn focus_on(self, files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { narrows_only_large: true, ..self.only_in(files) }
    }

    /// Uses this config for every target, in place of each one's nearest `docvitals.toml`.
    pub fn config(mut self, file: impl Into<PathBuf>) -> Self {
        self.config = ConfigChoice::File(file.into());
        self
    }

    /// Uses no config.
    pub fn no_config(mut self) -> Self {
        self.config = ConfigChoice::None;
        self
    }

    /// Whether findings recorded in `docvitals-baseline.json` are hidden. They are by default.
    pub fn baseline(mut self, honour: bool) -> Self {
        self.baseline = honour;
        self
    }

    /// Whether `<!-- docvitals: ignore RULE -->` comments count. They do by default.
    pub fn suppressions(mut self, honour: bool) -> Self {
        self.suppressions = honour;
        self
    }

    /// The least severity that gives exit status 1. The default is the config's `fail-on`, or else `major`.
    pub fn fail_on(mut self, severity: Severity) -> Self {
        self.gate.fail_on = Some(severity);
        self
    }

    /// Gives exit status 2 when a check did not run in full, unless it was deselected.
    pub fn require_complete(mut self, require: bool) -> Self {
        self.gate.require_complete = require;
        self
    }

    /// Accepts finding no target.
    pub fn allow_empty(mut self, allow: bool) -> Self {
        self.allow_empty = allow;
        self
    }

    /// Where the paths in plans start. The default is the repository that holds each plan.
    pub fn root(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.plan.root = Some(folder.into());
        self
    }

    /// Whether a plan outside any repository may be an orchestrator's scratch file. Only the plan inside such a file is
    /// audited, and its paths start at the working directory's repository unless there is a [`Request::root`].
    pub fn accept_scratch_file(mut self, accept: bool) -> Self {
        self.options.plan.accepts_scratch_file = accept;
        self
    }

    /// Sends doubtful and firm judgments to a model for a second opinion. Nothing else uses the network.
    pub fn second_opinion(mut self, endpoint: Endpoint) -> Self {
        self.options.plan.second_opinion = Some(endpoint);
        self
    }

    /// Names a vault. A request for paths audits it as well.
    pub fn vault_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.vault.folder = Some(folder.into());
        self
    }

    /// Lets a request for paths or documents take in the user's vault, if there is one, though nothing names it.
    pub fn users_vault(mut self, include: bool) -> Self {
        self.options.vault.users_vault = include;
        self
    }

    /// Limits a vault audit to `repo`, `feature` or `repo/feature`.
    pub fn scope(mut self, scope: impl Into<String>) -> Self {
        self.options.vault.scope = Some(scope.into());
        self
    }

    /// Gives the checkout for one of a vault's repo folders.
    pub fn repo(mut self, name: impl Into<String>, checkout: impl Into<PathBuf>) -> Self {
        self.options.vault.repos.insert(name.into(), checkout.into());
        self
    }

    /// Names Claude's memory directory for the current repository.
    pub fn memory(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.vault.memory = Some(folder.into());
        self
    }
}
