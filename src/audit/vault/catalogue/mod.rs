//! The vault audit's rules.

crate::finding::rules! { "vault":
    COVERAGE_GAP = "coverage-gap", Minor, "coverage", "Recent work in an area of the code has no note";
    STALE_DOC = "stale-doc", Minor, "staleness", "A file that a doc lists has changed often since the doc's date";
    MISSING_FILE = "missing-file", Minor, "staleness", "A doc lists a file that was deleted or never existed";
    FUTURE_DATE = "future-date", Minor, "staleness", "A doc is dated more than a day ahead";
    RENAMED_FILE = "renamed-file", Info, "staleness", "A doc lists a file by a path that it no longer has";
    UNPARSED_FILE_ENTRY = "unparsed-file-entry", Info, "staleness", "An entry in a file list cannot be read as a path";
    OVERLAPPING_DOCS = "overlapping-docs", Minor, "duplicates", "Docs of a feature share their files or their cause";
    LINK_CYCLE = "link-cycle", Minor, "duplicates", "Three or more docs of a feature link in a circle";
    MISSING_SPINE_NOTE = "missing-spine-note", Critical, "spine_integrity", "A feature has no hub";
    GHOST_LINK = "ghost-link", Critical, "spine_integrity", "A hub links to a file that does not exist";
    UNLINKED_DOC = "unlinked-doc", Major, "spine_integrity", "A doc is not listed in its feature's hub";
    MISSING_SECTION = "missing-section", Major, "spine_integrity", "A hub lacks the section for a type of doc";
    DEAD_LINK = "dead-link", Minor, "spine_integrity", "A link leads to no file";
    DEAD_ANCHOR = "dead-anchor", Minor, "spine_integrity", "A link names a heading or block that its note lacks";
    DUPLICATE_HUB = "duplicate-hub", Minor, "spine_integrity", "A feature has more than one hub";
    WRONG_SECTION = "wrong-section", Info, "spine_integrity", "A hub lists a doc under the section of another type";
    AMBIGUOUS_LINK = "ambiguous-link", Info, "spine_integrity", "A link's name fits several files";
    MISSING_TAG = "missing-tag", Major, "tags", "A note has no `type/*` tag";
    WRONG_TAG = "wrong-tag", Major, "tags", "A note's `type/*` tag contradicts its name, or it has several";
    INVALID_FRONTMATTER = "invalid-frontmatter", Major, "tags", "A note's frontmatter is not valid YAML";
    HIDDEN_HUB = "hidden-hub", Info, "tags", "A hub's tag is written so that Spine's index cannot see it";
    MISSING_SIGNPOST = "missing-signpost", Minor, "memory_sync", "Claude's memory has no signpost to a feature";
    DEAD_SIGNPOST = "dead-signpost", Major, "memory_sync", "A signpost names a feature that the vault lacks";
    WRONG_SIGNPOST = "wrong-signpost", Major, "memory_sync", "A signpost's path is not its feature's hub";
    UNLOADED_SIGNPOST = "unloaded-signpost", Info, "memory_sync", "A signpost lies past the part of MEMORY.md that loads";
}
