//! The kinds of phase, each with the sort of artifact that it should name.

use super::Kind;

/// Narrow subjects come first, because they win a tie.
pub(super) const KINDS: &[Kind] = &[
    Kind {
        cues: "research explore exploration investigate investigation evaluate evaluation discovery assess \
               analysis analyze plan requirement spike feedback",
        missing: "a named document that records the outcome",
        form: "Write `docs/___.md`, which compares ___ with ___ and records the decision on ___",
    },
    Kind {
        cues: "security secure harden auth authentication authorization permission compliance",
        missing: "a named check, policy or middleware",
        form: "Add the ___ check in `___`, which refuses ___ with ___",
    },
    Kind {
        cues: "performance optimize optimise optimization optimisation speed scale scalability cache latency \
               tune",
        missing: "the code to change and a named benchmark",
        form: "Change `___()` in `___` to ___, and add the benchmark `___`",
    },
    Kind {
        cues: "test qa validation validate verification verify coverage quality",
        missing: "a named test file or suite",
        form: "Add `tests/___` with cases for ___ and ___",
    },
    Kind {
        cues: "documentation docs document guide tutorial training onboarding",
        missing: "a named page or guide",
        form: "Write `docs/___.md` with sections on ___ and ___",
    },
    Kind {
        cues: "monitor observability logging metric alert analytics telemetry",
        missing: "a named metric, alert or dashboard",
        form: "Emit the `___` metric from `___`, and add an alert for when it passes ___",
    },
    Kind {
        cues: "deploy deployment release rollout launch production infrastructure ci pipeline ship",
        missing: "a named script, workflow or configuration file",
        form: "Add the `___` job to `___`, which deploys ___ to ___",
    },
    Kind {
        cues: "data database storage schema migration migrate persistence model",
        missing: "a named table, schema or migration",
        form: "Add the migration `___`, which creates the `___` table with the columns ___",
    },
    Kind {
        cues: "ui ux frontend screen page visual experience dashboard polish usability",
        missing: "a named screen or component",
        form: "Add the `___` component in `___`, which shows ___ on the ___ page",
    },
    Kind {
        cues: "api integration integrate backend service connect endpoint server sync",
        missing: "a named endpoint, client or interface",
        form: "Add the `___ /___` endpoint in `___`, which takes ___ and returns ___",
    },
    Kind {
        cues: "refactor cleanup clean-up restructure debt architecture simplify modernize consolidate",
        missing: "the files or functions to change",
        form: "Move ___ from `___` to `___`, and delete `___`",
    },
];

pub(super) const CODE: Kind = Kind {
    cues: "",
    missing: "a named file, endpoint, schema or script",
    form: "Create `___` with ___, and call it from `___`",
};
