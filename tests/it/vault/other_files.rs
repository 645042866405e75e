//! Links to and from what is not an ordinary note: canvases, drawings, screenshots and network shares.

use super::*;

#[test]
fn a_canvas_card_whose_file_is_gone_is_a_dead_link() {
    let canvas = r#"{"nodes": [
{"type": "file", "file": "sea/Pier.md"}, {"type": "file", "file": "sea\/Pier.md"}, {"type": "text", "text": "a"},
{"type": "file", "file": "sea/Buoy.png"}]}"#;
    let project = plain(&[("sea/Pier.md", ""), ("Map.canvas", canvas), ("New.canvas", "")]);
    assert_eq!(project.found(), ["dead-link Map.canvas:3:27"]);
    project.write("../vault/Map.canvas", &canvas[..40]);
    assert_eq!(project.check("spine_integrity"), "incomplete: Map.canvas cannot be read as a canvas");
}

#[test]
fn the_parts_of_a_drawing_are_not_block_ids() {
    let drawing = "---\nexcalidraw-plugin: parsed\n---\n```json\n{\"elements\": [{\"id\": \"k_9\"}]}\n```\n";
    let links = "![[Pier#^frame=k_9]] ![[Pier#group=Ramp]] [[Pier#^k_9]]\n[[Pier#^gone]]\n[[#^frame=k_9]]";
    let project = plain(&[("Pier.md", drawing), ("Home.md", links)]);
    assert_eq!(project.found(), ["dead-anchor Home.md:2:1", "dead-anchor Home.md:3:1"]);
}

#[test]
fn the_narrow_space_of_a_screenshot_is_a_space() {
    assert_eq!(plain(&[("9.15\u{202f}PM.png", ""), ("Home.md", "![[9.15 PM.png]]")]).found(), HEALTHY);
}

#[test]
fn a_link_to_a_network_share_is_external() {
    let links = r"[a](\\host.invalid\share\a.md) [b](\\\\host.invalid\\b.md) [c](%5C%5Chost.invalid%5Cc.md)";
    assert_eq!(plain(&[("Home.md", links)]).vault(&[]).target()["counts"]["links"], 0);
}

#[test]
fn a_signpost_may_have_backslashes() {
    for line in [r"**Spine note:** `~\vault\shop\Docks\Docks.md`", r"See %USERPROFILE%\vault\shop\Docks\Docks.md"] {
        assert_eq!(spine().write(MEMORY, line).found(), HEALTHY);
    }
}
