//! The size of a request, and servers that read only a part of it.

use super::mock::{Mock, Reply};
use super::{PLAN, ask, assert_embedded_answer_stands, project};
use crate::support::{Project, Run};

fn with_criteria(count: usize) -> Project {
    let criteria: String =
        (1..=count).map(|n| format!("- Booking feels smooth{} and intuitive\n", "!".repeat(n))).collect();
    Project::with(&[("plan.md", &format!("{PLAN}{criteria}"))])
}

fn with_long_phase(sentences: usize) -> Project {
    let sentence = "Improve the overall architecture and polish things.";
    Project::with(&[("plan.md", &PLAN.replace(sentence, &vec![sentence; sentences].join(" ")))])
}

fn sizes(mock: &Mock) -> Vec<usize> {
    mock.received().iter().map(|request| request.items().len()).collect()
}

fn has(run: &Run, rule: &str) -> bool {
    run.findings().iter().any(|finding| finding["rule"] == rule)
}

#[test]
fn many_items_go_in_batches_that_fit_a_small_context() {
    let mock = Mock::start([Reply::ClearWithin(2048)]);
    assert_eq!(ask(&with_criteria(48), &mock.url).outcome("validation"), "passed");
    assert_eq!(sizes(&mock), [20, 20, 10]);
}

#[test]
fn a_batch_that_was_cut_is_asked_again_in_halves() {
    let mock = Mock::start([Reply::ClearWithin(300), Reply::Grade("vague")]);
    let run = ask(&with_criteria(18), &mock.url);
    assert_eq!(sizes(&mock), [20, 10, 10]);
    assert_eq!(run.target()["counts"]["criteria_testable"], 1, "an answer to the cut request was used");
}

#[test]
fn an_item_that_does_not_fit_keeps_its_finding_and_is_not_cached() {
    // The first is far past the context. The second is just past it, and only the round count shows that.
    for sentences in [400, 150] {
        let (project, mock) = (with_long_phase(sentences), Mock::start([Reply::ClearWithin(2048)]));
        for _ in 0..2 {
            let run = ask(&project, &mock.url);
            assert!(has(&run, "plan/abstract-phase") && !has(&run, "plan/vague-criterion"), "{run:?}");
            assert!(run.outcome("phases") == "incomplete" && run.stdout.contains("read only 2048 tokens"), "{run:?}");
        }
        assert_eq!(sizes(&mock), [1, 1, 1]);
    }
}

#[test]
fn a_server_that_reads_less_than_the_instructions_is_asked_once() {
    let (project, mock) = (project(), Mock::start([Reply::ClearWithin(50)]));
    assert_embedded_answer_stands(&project, &ask(&project, &mock.url), "read only 50 tokens");
    assert_eq!(sizes(&mock), [2]);
    assert!(!project.path("../cache").exists());
}

#[test]
fn a_temperature_that_was_refused_is_left_out_of_later_batches() {
    let mock = Mock::start([Reply::body(400, "temperature is fixed"), Reply::Grade("clear")]);
    ask(&with_criteria(20), &mock.url);
    let sent: Vec<_> = mock.received().iter().map(|request| request.body.get("temperature").is_some()).collect();
    assert_eq!(sent, [true, false, false]);
}
