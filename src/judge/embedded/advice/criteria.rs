//! The kinds of criterion, each with a testable form.

use super::Kind;

/// A cue must be a word that seldom turns up in criteria about anything else.
pub(super) const KINDS: &[Kind] = &[
    Kind {
        cues: "memory ram cpu footprint battery bandwidth",
        missing: "a resource measure with a limit",
        form: "___ uses at most ___ MB (or ___% CPU) while ___, measured with `___`",
    },
    Kind {
        cues: "cost cheap affordable cost-effective expensive",
        missing: "a cost with a limit",
        form: "___ costs at most ___ a month at ___ usage, read from ___",
    },
    Kind {
        cues: "scalable scalability throughput at-scale under-load",
        missing: "a load and the limit that must hold under it",
        form: "With ___ concurrent ___, p95 latency stays under ___ ms and errors under ___%",
    },
    SPEED,
    Kind {
        cues: "secure securely security vulnerability privacy encryption attack harden sanitize",
        missing: "a threat and the response to it",
        form: "A request that ___ is refused with ___, and `___` reports 0 findings of severity ___ or above",
    },
    Kind {
        cues: "accessibility a11y wcag contrast",
        missing: "a standard and a tool that checks it",
        form: "`___` reports 0 WCAG ___ violations on the ___ page",
    },
    Kind {
        cues: "error failure exception invalid graceful gracefully edge-case corner-case malformed",
        missing: "a failing input and the response to it",
        form: "Given ___, it ends with status ___ and the message \"___\"",
    },
    Kind {
        cues: "documentation docs readme guide tutorial well-documented changelog",
        missing: "the page and what it must contain",
        form: "`___.md` has a section on ___ with an example that runs as written",
    },
    Kind {
        cues: "regression regress broken breakage breaking-change intact unaffected",
        missing: "the command that would show a break",
        form: "`___` exits with code 0, with none of the ___ existing tests changed or skipped",
    },
    Kind {
        cues: "testing coverage well-tested e2e unit-test",
        missing: "a command and the result that it must give",
        form: "`___` passes, with cases for ___ and at least ___% line coverage",
    },
    Kind {
        cues: "compatible compatibility platform browser portable windows macos linux interoperate",
        missing: "the versions or platforms, and a check to run on each",
        form: "`___` exits with code 0 on each of ___, ___ and ___",
    },
    Kind {
        cues: "reliable reliably reliability stability robust resilient resilience uptime availability flaky \
               crash",
        missing: "a failure rate over a stated period",
        form: "At most ___ of ___ runs fail over ___ days, read from ___",
    },
    Kind {
        cues: "observability telemetry",
        missing: "the signal and when it appears",
        form: "When ___ happens, the ___ metric or log line shows ___ within ___ seconds",
    },
    Kind {
        cues: "migrate integrity backup",
        missing: "a comparison with an expected result",
        form: "After ___, the query `___` returns ___ rows and 0 differ from ___",
    },
    Kind {
        cues: "accuracy recall relevance",
        missing: "a score, a data set and a limit",
        form: "___ scores at least ___ on the ___ data set, measured with `___`",
    },
    Kind {
        cues: "clean codebase maintainable maintainability readable readability modular refactor idiomatic \
               convention debt coupling duplication complexity extensible best-practice best-practices \
               separation-of-concerns",
        missing: "a tool and the result that it must give",
        form: "`___` reports 0 warnings on ___, and no function is longer than ___ lines",
    },
    Kind {
        cues: "layout visual visually animation responsive mobile polished beautiful",
        missing: "what is on the screen, and at which size",
        form: "At a width of ___ px, the ___ screen shows ___ and matches the mock-up ___",
    },
    Kind {
        cues: "adoption satisfaction happy stakeholder engagement",
        missing: "a count or a rating with a limit",
        form: "At least ___ of ___ people asked by ___ answer ___",
    },
    USABILITY,
    Kind {
        cues: "deploy deployment rollout production-ready rollback",
        missing: "a check of the deployed system",
        form: "After `___` deploys to ___, `___` returns ___ within ___ minutes",
    },
    Kind {
        cues: "endpoint http",
        missing: "a request and the response to it",
        form: "`___ /___` with ___ returns status ___ and a body that holds ___",
    },
];

const SPEED: Kind = Kind {
    cues: "fast faster quick quickly quicker slow slower speed performance performant latency snappy lag \
               laggy sluggish instant instantly responsiveness high-performance low-latency",
    missing: "a measure with a limit",
    form: "___ takes under ___ ms at p95 with ___ as the load, measured with `___`",
};

pub(super) const USABILITY: Kind = Kind {
    cues: "usable usability intuitive easy easily friendly user-friendly understand ux onboarding \
               discoverable confusing",
    missing: "a task and the result that shows it was done",
    form: "A first-time user runs ___ and sees ___ within ___ minutes, without help",
};

pub(super) const BEHAVIOUR: Kind =
    Kind { cues: "", missing: "an action and its observable result", form: "Given ___, running `___` gives ___" };

pub(super) const AMOUNT: Kind =
    Kind { cues: "", missing: "a baseline and a target", form: "___ goes from ___ to ___, measured with `___`" };

pub(super) const EVIDENCE: Kind = Kind {
    cues: "",
    missing: "evidence that someone else can check",
    form: "The file `___` holds ___, or `___` prints ___",
};
