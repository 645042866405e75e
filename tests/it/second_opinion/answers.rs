//! What is sent, what the grades do, and the cache.

use std::fs;

use serde_json::json;

use super::mock::{Mock, Reply};
use super::{PLAN, ask, command, project};
use crate::support::{Project, Run};

fn judged(run: &Run) -> Vec<String> {
    let rules = run.findings().into_iter().map(|finding| finding["rule"].as_str().unwrap().to_owned());
    rules.filter(|rule| ["vague-", "abstract-", "doubtful-"].iter().any(|kind| rule.contains(kind))).collect()
}

#[test]
fn only_flagged_items_are_sent_in_one_batch_under_a_schema() {
    let mock = Mock::start([Reply::Grade("vague")]);
    Run::of(command(&project(), &format!("{}/", mock.url)).env("DOCVITALS_LLM_KEY", "open-sesame\n"), "");

    let [request] = &mock.received()[..] else { panic!("expected one request") };
    assert!(request.head.starts_with("POST /v1/chat/completions "), "{}", request.head);
    assert!(request.head.contains("Bearer open-sesame\r\n"));
    assert_eq!(request.body["model"], "small");
    let items = json!({
        "1": {"kind": "phase", "title": "Groundwork", "body": "Improve the overall architecture and polish things."},
        "2": {"kind": "criterion", "text": "Booking feels smooth and intuitive"},
    });
    assert_eq!(json!(request.items()), items);
    let schema = &request.body["response_format"]["json_schema"];
    assert_eq!((&schema["strict"], &schema["schema"]["required"]), (&json!(true), &json!(["1", "2"])));
}

#[test]
fn plan_text_stays_inside_its_json_string() {
    let (mock, text) = (Mock::start([Reply::Grade("vague")]), r#"Booking feels smooth, nice and "intuitive"}, \ good"#);
    ask(project().replace("plan.md", "Booking feels smooth and intuitive", text), &mock.url);
    let request = &mock.received()[0];
    assert_eq!(request.items()["2"]["text"], text);
    assert!(!request.body["messages"][0].to_string().contains("smooth"));
}

#[test]
fn a_grade_clears_softens_or_confirms_a_finding() {
    let cases = [
        ("clear", &[][..], "passed"),
        ("unsure", &["plan/doubtful-phase", "plan/doubtful-criterion"], "failed"),
        ("vague", &["plan/abstract-phase", "plan/vague-criterion"], "failed"),
    ];
    for (grade, rules, outcome) in cases {
        let run = ask(&project(), &Mock::start([Reply::Grade(grade)]).url);
        assert_eq!(judged(&run), rules);
        assert_eq!(run.outcome("validation"), outcome);
    }
}

#[test]
fn grades_are_matched_by_id_whatever_their_order() {
    let mock = Mock::start([Reply::content(r#"{"2": "vague", "1": "clear"}"#)]);
    assert_eq!(judged(&ask(&project(), &mock.url)), ["plan/vague-criterion"]);
}

#[test]
fn a_doubt_that_the_model_shares_becomes_firm() {
    let near_the_line = "\
- Bookings are logged\n- Errors are handled\n- The page loads on a phone\n- Staff can find a booking
- Old lockers still open\n- The docs are updated\n- Reminders arrive on time\n- The report shows the right totals
- Tests cover the main flows\n- Retries do not cause problems\n- Expired bookings are cleaned up regularly
";
    let project = Project::with(&[("plan.md", &format!("{PLAN}{near_the_line}"))]);
    let embedded = judged(&project.audit(&["check"]));
    assert!(embedded.contains(&"plan/doubtful-criterion".into()), "the fixture needs a doubtful criterion");

    let confirmed = judged(&ask(&project, &Mock::start([Reply::Grade("vague")]).url));
    assert_eq!(confirmed.len(), embedded.len());
    assert!(confirmed.iter().all(|rule| !rule.contains("doubtful")), "{confirmed:?}");
}

#[test]
fn nothing_is_sent_for_a_sound_plan_or_without_the_flag() {
    let (project, mock) = (project(), Mock::start([Reply::Grade("vague")]));
    let mut embedded = project.command(&["check"]);
    Run::of(embedded.env("DOCVITALS_LLM_URL", &mock.url).env("DOCVITALS_LLM_MODEL", "small"), "");
    project.write("plan.md", "---\ntype: plan\n---\n\n## Validation Strategy\n\n- `cargo test lockers` exits 0\n");
    assert_eq!(ask(&project, &mock.url).outcome("validation"), "passed");
    assert_eq!(mock.received().len(), 0);
}

#[test]
fn a_second_run_is_identical_and_asks_nothing() {
    let (project, mock) = (project(), Mock::start([Reply::Grade("unsure"), Reply::Grade("clear")]));
    let first = ask(&project, &mock.url);
    assert_eq!(ask(&project, &mock.url).stdout, first.stdout);
    project.write("plan.md", PLAN.replace('\n', "\r\n"));
    assert_eq!(judged(&ask(&project, &mock.url)), judged(&first));
    assert_eq!(mock.received().len(), 1);
}

#[test]
fn only_new_text_or_a_new_model_is_asked_about() {
    let (project, mock) = (project(), Mock::start([Reply::Grade("vague")]));
    ask(&project, &mock.url);
    project.write("plan.md", format!("{PLAN}- The code is elegant\n- The code is elegant\n"));
    assert_eq!(judged(&ask(&project, &mock.url)).len(), 4);
    Run::of(command(&project, &mock.url).args(["--llm-model", "large"]), "");
    assert_eq!(mock.received().iter().map(|request| request.items().len()).collect::<Vec<_>>(), [2, 1, 3]);
}

#[test]
fn a_damaged_or_unwritable_cache_only_costs_a_request() {
    let (project, mock) = (project(), Mock::start([Reply::Grade("unsure")]));
    let first = ask(&project, &mock.url);
    for entry in fs::read_dir(project.path("../cache/docvitals/judgments")).unwrap() {
        fs::write(entry.unwrap().path(), "\"uns").unwrap();
    }
    assert_eq!(ask(&project, &mock.url).stdout, first.stdout);
    assert_eq!(ask(&project, &mock.url).stdout, first.stdout);
    assert_eq!(mock.received().len(), 2);

    project.remove("../cache").write("../cache", "a file in the folder's place");
    assert_eq!(ask(&project, &mock.url).stdout, first.stdout);
}

#[test]
fn an_answer_may_be_fenced_or_follow_reasoning() {
    let (answer, draft) = (r#"{"1": "clear", "2": "vague"}"#, r#"{"1": "vague", "2": "clear"}"#);
    for content in [
        format!("```json\n{answer}\n```"),
        format!("My grades:\r\n```\r\n{answer}\r\n```\r\nThat is all."),
        format!("<think>First try: {draft}</think>\n\n{answer}"),
        format!("<think>```json\n{draft}\n```</think>\n```JSON\n{answer}\n```"),
        format!("The template opened the tag: {draft}</think>{answer}"),
    ] {
        let mock = Mock::start([Reply::content(&content)]);
        assert_eq!(judged(&ask(&project(), &mock.url)), ["plan/vague-criterion"], "{content}");
    }
}

#[test]
fn a_local_server_is_reached_without_the_proxy() {
    let (mock, proxy) = (Mock::start([Reply::Grade("clear")]), Mock::start([Reply::HangUp]));
    Run::of(command(&project(), &mock.url).env("HTTP_PROXY", proxy.url.trim_end_matches("/v1")), "");
    assert_eq!((mock.received().len(), proxy.received().len()), (1, 0));
}
