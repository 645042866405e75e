//! Reads how the GSD plans of one phase are scheduled. Plans of one wave run at the same time.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::audit::plan::graph;
use crate::audit::plan::state::has_summary;
use crate::markdown::Value;
use crate::text::{Span, starts_with_digit};
use crate::tree::{Source, Tree, paths};

/// The plans in one phase's folder.
pub(super) struct Schedule {
    pub plans: Vec<Scheduled>,
    /// For each wave and file, the plans that list the file. Plans that close gaps run later, and are left out.
    pub writers: FxHashMap<(u32, String), Vec<usize>>,
    /// Each group of plans that wait for each other.
    pub cycles: Vec<Vec<usize>>,
    /// The names of plans whose schedule is not known.
    pub unreadable: Vec<String>,
}

pub(super) struct Scheduled {
    pub source: Arc<Source>,
    /// The file's name without `-PLAN.md`, such as `03-02`.
    pub id: String,
    pub wave: Option<(u32, Span)>,
    pub files: Vec<(String, Span)>,
    /// The plans of this folder that it depends on, each with the place that says so.
    pub needs: Vec<(usize, Span)>,
    pub closes_gaps: bool,
    pub has_run: bool,
    /// An index into `Schedule::cycles`.
    pub cycle: Option<usize>,
}

/// What stands before `PLAN.md` in a GSD plan's name.
pub(in crate::audit::plan) fn name_prefix(name: &str) -> Option<&str> {
    name.strip_suffix("PLAN.md")
}

impl Schedule {
    /// It is read once, however many of the folder's plans are audited.
    pub fn of(folder: &Path, tree: &Tree) -> Arc<Self> {
        tree.remembered(folder, || Self::read(folder, tree))
    }

    pub fn position(&self, plan: &Path) -> Option<usize> {
        self.plans.binary_search_by(|other| other.source.path().as_os_str().cmp(plan.as_os_str())).ok()
    }

    fn read(folder: &Path, tree: &Tree) -> Self {
        let (mut plans, mut unreadable) = (Vec::new(), Vec::new());
        for entry in tree.list(folder).unwrap_or_default().iter().filter(|entry| !entry.is_dir && !entry.is_symlink) {
            let Some(prefix) = name_prefix(&entry.name) else { continue };
            match tree.read(&entry.path) {
                Ok(source) => plans.push(Scheduled::read(source, prefix.trim_end_matches('-'), tree)),
                Err(_) => unreadable.push(entry.name.clone()),
            }
        }
        let by_numbers: FxHashMap<_, _> =
            plans.iter().enumerate().map(|(index, plan)| (numbers(&plan.id), index)).collect();
        let mut writers: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for (index, plan) in plans.iter_mut().enumerate() {
            let find =
                |value: &Value| Some((*by_numbers.get(&meant_plan(value.text()?, &plan.id)?)?, value.span.clone()));
            plan.needs = field(&plan.source, "depends_on").iter().filter_map(find).collect();
            let Some((wave, _)) = plan.wave.as_ref().filter(|_| !plan.closes_gaps) else { continue };
            for (file, _) in &plan.files {
                writers.entry((*wave, file.clone())).or_default().push(index);
            }
        }
        let needs: Vec<Vec<usize>> =
            plans.iter().map(|plan| plan.needs.iter().map(|(other, _)| *other).collect()).collect();
        let cycles = graph::cycles(needs.iter().map(Vec::as_slice));
        for (cycle, members) in cycles.iter().enumerate() {
            members.iter().for_each(|member| plans[*member].cycle = Some(cycle));
        }
        Self { plans, writers, cycles, unreadable }
    }
}

impl Scheduled {
    fn read(source: Arc<Source>, id: &str, tree: &Tree) -> Self {
        let wave =
            field(&source, "wave").first().and_then(|it| Some((it.text()?.trim().parse().ok()?, it.span.clone())));
        let file = |value: &Value| {
            let path =
                paths::relative(&paths::tidy(Path::new(&value.text()?.trim().replace('\\', "/"))), Path::new(""));
            // Two plans may well add different files to one folder.
            let is_file = path.contains(char::is_alphanumeric) && !value.text()?.ends_with('/') && !path.contains('*');
            (is_file && !crate::markdown::placeholder::is_placeholder(&path)).then(|| (path, value.span.clone()))
        };
        let files = field(&source, "files_modified").iter().filter_map(file).collect();
        let closes_gaps = field(&source, "gap_closure").iter().any(|value| value.text() == Some("true"));
        let has_run = has_summary(source.path(), tree);
        Self { source, id: id.to_owned(), wave, files, needs: Vec::new(), closes_gaps, has_run, cycle: None }
    }
}

fn field<'s>(source: &'s Source, name: &str) -> &'s [Value] {
    source.document().frontmatter.and_then(|fields| fields.get(name)).map_or(&[], Value::items)
}

/// The numbers of an id, so that `03-02`, `3.2` and `03-02-PLAN.md` are the same. A letter stays with its number.
pub(super) fn numbers(id: &str) -> Vec<String> {
    let numbers = crate::text::words(id).filter(|word| starts_with_digit(word));
    numbers.map(|number| number.trim_start_matches('0').to_lowercase()).collect()
}

/// A lone number may be a phase as well as a plan of this phase, so it counts only for an earlier plan.
fn meant_plan(dependency: &str, own_id: &str) -> Option<Vec<String>> {
    let (mut meant, mut own) = (numbers(dependency), numbers(own_id));
    if meant.len() != 1 {
        return Some(meant).filter(|meant| !meant.is_empty());
    }
    let is_bare =
        dependency.trim().bytes().all(|byte| byte.is_ascii_digit()) || crate::text::has_word(dependency, &["plan"]);
    let is_earlier = meant[0].parse::<u32>().ok()? < own.pop()?.parse().ok()?;
    own.append(&mut meant);
    (is_bare && is_earlier).then_some(own)
}
