//! Quick fixes, which must leave what `docvitals fix` leaves.

use serde_json::json;

use super::editor::{Editor, apply};
use super::{ROADMAP, STATE, planning, ticked};

#[test]
fn a_quick_fix_edits_the_buffer_as_the_command_line_edits_the_file() {
    let project = planning();
    let wrong = project.read(STATE).replace("of 2", "of 5");
    for text in [wrong.clone(), format!("\u{feff}{}", wrong.replace('\n', "\r\n"))] {
        let (mut editor, saved) = (Editor::start(&project), project.read(STATE));
        editor.open(STATE, &text);
        assert_eq!(editor.actions(STATE, 2).len(), 0);
        let [action] = &editor.actions(STATE, 0)[..] else { panic!("{:?}", editor.received) };
        assert_eq!(action["diagnostics"][0]["code"], "roadmap/cursor-total");
        let change = &action["edit"]["documentChanges"][0];
        assert_eq!(change["textDocument"], json!({"uri": editor.uri(STATE), "version": 1}));
        assert_eq!(project.read(STATE), saved);

        project.write(STATE, &text).run(&["fix", "--yes"]);
        assert_eq!(apply(&text, &change["edits"]), project.read(STATE));
    }
}

#[test]
fn a_plain_client_gets_plain_edits() {
    let project = planning();
    let (mut editor, text) =
        (Editor::with(&project, &project.root, &json!({})), project.read(STATE).replace("of 2", "of 5"));
    editor.open(STATE, &text);
    let action = &editor.actions(STATE, 0)[0];
    assert_eq!(apply(&text, &action["edit"]["changes"][editor.uri(STATE)]), project.read(STATE));
}

#[test]
fn nothing_is_offered_where_only_the_author_knows_or_another_kind_is_asked_for() {
    let project = planning();
    let mut editor = Editor::start(&project);
    editor.open(ROADMAP, &ticked(&project));
    editor.open(STATE, &project.read(STATE).replace("of 2", "of 5"));
    assert_eq!(editor.actions(ROADMAP, 2).len(), 0);

    let at = json!({"line": 0, "character": 0});
    let (document, context) = (json!({"uri": editor.uri(STATE)}), json!({"only": ["source.fixAll"]}));
    let params = json!({"textDocument": document, "range": {"start": at, "end": at}, "context": context});
    assert_eq!(editor.request("textDocument/codeAction", params)["result"], json!([]));
}
