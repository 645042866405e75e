//! The plan audit's rules.

crate::finding::rules! { "plan":
    NO_FRONTMATTER = "no-frontmatter", Critical, "frontmatter", "The plan has no YAML frontmatter";
    FRONTMATTER_FIELD = "frontmatter-field", Minor, "frontmatter", "A frontmatter field is missing or malformed";
    INVALID_FRONTMATTER = "invalid-frontmatter", Minor, "frontmatter", "The frontmatter is not valid YAML";
    MISSING_SECTION = "missing-section", Major, "sections", "A required section is missing";
    AMBIGUOUS_SECTION = "ambiguous-section", Minor, "sections", "A missing section seems present in another form";
    NO_PHASES = "no-phases", Major, "phases", "The Phases section holds no phase";
    UNSIZED_PHASE = "unsized-phase", Major, "phases", "A phase has no size";
    SEQUENCING_MISMATCH = "sequencing-mismatch", Major, "phases", "The sequencing table and the phases disagree";
    PHASE_NUMBERING = "phase-numbering", Minor, "phases", "Phases or their parts are not numbered in sequence";
    DEPENDENCY_CYCLE = "dependency-cycle", Minor, "phases", "Phases depend on each other";
    ABSTRACT_PHASE = "abstract-phase", Major, "phases", "A phase names no concrete deliverable";
    DOUBTFUL_PHASE = "doubtful-phase", Minor, "phases", "A phase may name no concrete deliverable";
    FORK_OPTIONS = "fork-options", Critical, "forks", "A fork lists fewer than two options";
    FORK_FIELD = "fork-field", Major, "forks", "A fork lacks its id, Context, Lean, Ratifier or Status";
    FORK_LAYOUT = "fork-layout", Minor, "forks", "The forks are in a layout that cannot be read";
    NO_RISKS = "no-risks", Major, "risks", "The Risks section holds no risk";
    RISK_IMPACT = "risk-impact", Minor, "risks", "A risk has no impact level";
    RISK_MITIGATION = "risk-mitigation", Minor, "risks", "A risk has no mitigation";
    NO_CRITERIA = "no-criteria", Major, "validation", "The validation section holds no criterion";
    VAGUE_CRITERION = "vague-criterion", Major, "validation", "A criterion cannot be tested objectively";
    DOUBTFUL_CRITERION = "doubtful-criterion", Minor, "validation", "A criterion may not be testable";
    BROKEN_REFERENCE = "broken-reference", Minor, "references", "A cited file does not exist";
    PLACEHOLDER_SECTIONS = "placeholder-sections", Major, "placeholders", "Sections hold only a placeholder";
    LEFTOVER_MARKER = "leftover-marker", Major, "placeholders", "A marker of the blank template is still there";
    NO_GOAL = "no-goal", Minor, "goal", "The plan does not say what it is for";
    NO_STEPS = "no-steps", Minor, "steps", "The plan has no steps";
    NO_VALIDATION = "no-validation", Minor, "verification", "The plan does not say how to check its work";
    UNFAILING_CHECK = "unfailing-check", Minor, "verification", "A check passes even when its command fails";
    HOME_PATH = "home-path", Minor, "portability", "A command or link holds one person's home folder";
    WAVE_CONFLICT = "wave-conflict", Minor, "waves", "Two plans of one wave change the same file";
    WAVE_ORDER = "wave-order", Minor, "waves", "A plan depends on one in the same or a later wave";
}
