//! The roadmap audit's rules.

crate::finding::rules! { "roadmap":
    MISSING_DOC = "missing-doc", Critical, "presence", "A core file is absent";
    INVALID_CONFIG = "invalid-config", Major, "presence", "config.json is there and is not JSON";
    SETUP_UNFINISHED = "setup-unfinished", Info, "presence", "GSD's setup has not written the roadmap yet";
    TRACKED_TRACE = "tracked-trace", Info, "presence", "Cadence's trace.jsonl is tracked by git";
    CURSOR_SHAPE = "cursor-shape", Major, "cursor",
        "Cadence's cursor has an extra, missing, repeated or unparsable line";
    CURSOR_STATUS = "cursor-status", Major, "cursor",
        "Cadence's status is not a lifecycle value, or claims work when no phase is listed";
    CURSOR_DATE = "cursor-date", Major, "cursor", "Cadence's `Updated` is not a date";
    CURSOR_STALE = "cursor-stale", Info, "cursor", "STATE.md was last committed more than a day after its `Updated`";
    PHASE_ENTRY = "phase-entry", Major, "roadmap", "The roadmap has no phase list, or an entry that does not parse";
    PHASE_GAP = "phase-gap", Major, "roadmap", "Phase numbers skip";
    PHASE_DUPLICATE = "phase-duplicate", Major, "roadmap", "Two phases share a number";
    NONSTANDARD_SPELLING = "nonstandard-spelling", Info, "roadmap",
        "A line is understood here, but Cadence's own reader would miss it";
    PROGRESS_MISMATCH = "progress-mismatch", Info, "roadmap", "GSD's Progress table contradicts a phase's checkbox";
    TRACEABILITY_TABLE = "traceability-table", Major, "requirements",
        "REQUIREMENTS.md has no traceability table, or one that does not parse";
    REQUIREMENT_STATUS = "requirement-status", Major, "requirements", "A requirement has an unknown status";
    REQUIREMENT_PHASE = "requirement-phase", Major, "requirements", "A requirement names no phase of the roadmap";
    UNASSIGNED_REQUIREMENT = "unassigned-requirement", Info, "requirements", "A GSD requirement has no phase yet";
    CURSOR_TOTAL = "cursor-total", Major, "consistency", "The cursor's total is not the roadmap's count of phases";
    CURSOR_RANGE = "cursor-range", Major, "consistency", "The cursor is on no phase of the roadmap";
    STATUS_DRIFT = "status-drift", Major, "consistency", "A phase's checkbox, its requirements and its verification disagree";
    SKIPPED_PHASE = "skipped-phase", Info, "consistency", "The cursor is past a phase that is not ticked";
    UNFINISHED_MILESTONE = "unfinished-milestone", Info, "consistency",
        "A GSD milestone is called complete, but has a phase that was never started";
    ORPHAN_DIR = "orphan-dir", Major, "consistency", "A phase directory belongs to no phase";
    DIR_NAME = "dir-name", Major, "consistency", "A phase directory has an illegal name";
    DIR_COLLISION = "dir-collision", Major, "consistency", "Two directories are read as one phase's";
    ORPHAN_SUMMARY = "orphan-summary", Info, "consistency", "A GSD summary has no plan";
    PLAN_GAP = "plan-gap", Info, "consistency", "The plan numbers in a GSD phase skip";
    CURSOR_BEHIND = "cursor-behind", Minor, "consistency", "GSD's cursor is on a finished phase, and a later one is finished too";
    REQUIREMENT_CHECKBOX = "requirement-checkbox", Minor, "consistency", "A GSD requirement's checkbox contradicts its row";
    UNKNOWN_REQUIREMENT = "unknown-requirement", Minor, "consistency", "A GSD phase lists a requirement that is not defined";
    REQUIREMENT_MOVED = "requirement-moved", Minor, "consistency", "A GSD requirement's row and the roadmap give different phases";
    UNFINISHED_PLAN = "unfinished-plan", Info, "consistency", "A ticked GSD phase has a plan with no summary";
    STALE_PROGRESS = "stale-progress", Info, "consistency", "A GSD plan's checkbox or count is behind its summary";
    SHIPPED_VERSION = "shipped-version", Info, "consistency", "Cadence's active version is already tagged";
}
