//! The spec audit's rules.

crate::finding::rules! { "spec":
    MISSING_DOC = "missing-doc", Minor, "presence", "A feature has tasks and no requirements file";
    DUPLICATE_NUMBER = "duplicate-number", Minor, "ids", "Two spec-kit features share their number";
    DUPLICATE_ID = "duplicate-id", Minor, "ids", "A requirement or a task is defined twice";
    UNKNOWN_REFERENCE = "unknown-reference", Minor, "tracing", "A task cites an id that its feature does not define";
    UNCOVERED_REQUIREMENT = "uncovered-requirement", Minor, "tracing", "No task cites a requirement or a story";
    OPEN_SUBTASK = "open-subtask", Minor, "progress", "A ticked task has an open part";
    UNTICKED_PARENT = "unticked-parent", Minor, "progress", "A task is open although all its parts are done";
}
