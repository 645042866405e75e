//! The docs audit's rules.

crate::finding::rules! { "docs":
    STALE_PATH = "stale-path", Minor, "paths", "A guide cites a file or folder that has been removed or moved";
    STALE_ANCHOR = "stale-anchor", Minor, "links", "A link leads to a heading that has been removed or renamed";
    DEAD_LINK = "dead-link", Minor, "links", "A link leads to a file that history does not know";
    STALE_COMMAND = "stale-command", Minor, "commands", "A guide runs a script, target or package that has been removed";
    STALE_SYMBOL = "stale-symbol", Minor, "symbols", "A guide names an identifier or variable that the code has lost";
}
