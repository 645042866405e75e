//! Rules that apply in every audit.

crate::finding::rules! { "general":
    UNREADABLE_FILE = "unreadable-file", Major, "", "A file within a target cannot be read, or is past a limit";
    UNUSED_SUPPRESSION = "unused-suppression", Info, "", "A suppression comment hides nothing";
}
