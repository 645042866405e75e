//! Folders that are not a project yet, or are another tool's.

use super::{Inputs, Log};
use crate::audit::roadmap::catalogue as rule;
use crate::finding::{Finding, Location};

/// GSD commits the files of a new project one at a time, and the roadmap last.
pub(super) fn is_unfinished(inputs: &Inputs<'_>, is_gsd: bool) -> bool {
    let folder = inputs.folder;
    let has_begun =
        folder.has("ROADMAP.md") || folder.has("STATE.md") || folder.has_archive() || !folder.phases.is_empty();
    let has_setting = ["mode", "model_profile", "commit_docs"].iter().any(|key| inputs.config.get(key).is_some());
    let names_command = inputs.brief.is_some_and(|brief| ["/gsd:", "/gsd-"].iter().any(|it| brief.text().contains(it)));
    !has_begun && folder.shared.is_none() && (is_gsd || folder.has("codebase") || has_setting || names_command)
}

pub(super) fn report_unfinished(inputs: &Inputs<'_>, log: &mut Log) {
    let message = "GSD's setup has not written ROADMAP.md and STATE.md yet, so there is nothing to compare";
    let help = "Finish the setup with /gsd-new-project.";
    let at = Location::whole(inputs.folder.path.join("ROADMAP.md"));
    log.findings.push(Finding::new(&rule::SETUP_UNFINISHED, at, "ROADMAP.md", message, help));
    log.skip_every_check("the setup is not finished");
}

pub(super) fn is_another_tools(inputs: &Inputs<'_>) -> bool {
    let folder = inputs.folder;
    folder.has("BRIEF.md") && !folder.has("PROJECT.md") && !folder.has("STATE.md")
}

pub(super) fn report_another_tool(inputs: &Inputs<'_>, log: &mut Log) {
    let at =
        inputs.roadmap.as_ref().map_or_else(|| Location::whole(inputs.folder.path.join("BRIEF.md")), |page| page.top());
    let message = "this folder has a BRIEF.md and no PROJECT.md or STATE.md, so it seems to be another tool's";
    let help = "List the folder under `exclude` in docvitals.toml, or pass `--dialect` to audit it anyway.";
    log.findings.push(Finding::new(&rule::PHASE_ENTRY, at, "Phases", message, help));
    log.skip_every_check("the layout is not known");
}
