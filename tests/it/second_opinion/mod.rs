//! `--judge llm`, against endpoints that the tests start on loopback ports.

#[cfg(feature = "llm")]
mod answers;
#[cfg(feature = "llm")]
mod batches;
#[cfg(feature = "llm")]
mod faults;
#[cfg(feature = "llm")]
mod mock;
#[cfg(feature = "llm")]
mod network;

use std::net::TcpListener;
use std::process::Command;

use crate::support::{NOW, Project, Run};

/// One abstract phase and one vague criterion, each beside a sound one.
const PLAN: &str = "\
---
title: Locker bookings
type: plan
---

## Phases

### Phase 1: Groundwork

Improve the overall architecture and polish things.

### Phase 2: Booking endpoint

Add `POST /lockers/{id}/bookings` in `src/api/lockers.rs`, with the migration `0007_bookings.sql`.

## Validation Strategy

- Booking feels smooth and intuitive
- `cargo test lockers` exits 0
";

fn project() -> Project {
    Project::with(&[("plan.md", PLAN)])
}

fn command(project: &Project, url: &str) -> Command {
    let mut command = project.command(&["check", "--judge", "llm", "--format", "json", "--now", NOW]);
    command.env("DOCVITALS_LLM_URL", url).env("DOCVITALS_LLM_MODEL", "small");
    command.env("XDG_CACHE_HOME", project.path("../cache"));
    command
}

fn ask(project: &Project, url: &str) -> Run {
    Run::of(&mut command(project, url), "")
}

fn closed_port() -> String {
    format!("http://{}/v1", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap())
}

#[track_caller]
fn assert_embedded_answer_stands(project: &Project, run: &Run, cause: &str) {
    assert_eq!(run.findings(), project.audit(&["check"]).findings());
    for name in ["phases", "validation"] {
        let target = run.target();
        let check = target["checks"].as_array().unwrap().iter().find(|check| check["name"] == name).unwrap();
        assert_eq!(check["outcome"], "incomplete", "{check}");
        assert!(check["reason"].as_str().unwrap().contains(cause), "{check} does not say {cause:?}");
    }
}

#[test]
fn with_no_server_the_embedded_answer_stands() {
    let project = project();
    let cause = if cfg!(feature = "llm") { "connection was refused" } else { "unavailable" };
    assert_embedded_answer_stands(&project, &ask(&project, &closed_port()), cause);
}

#[test]
fn an_address_and_a_model_are_required() {
    let run = project().run(&["check", "--judge", "llm"]);
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("DOCVITALS_LLM_URL"), "{run:?}");
}
