//! How tall a node must be to hold its whole name. The reader's font is not known, so the widths are generous.

const PADDING: f64 = 22.0;
/// The padding and the line with the phase's id.
const HEIGHT_WITHOUT_NAME: f64 = 38.0;
const LINE_HEIGHT: f64 = 17.0;
const SPACE: f64 = 4.5;

pub(super) fn node_height(names: &[String], node_width: f64) -> f64 {
    let most_lines = names.iter().map(|name| lines(name, node_width - PADDING)).fold(1.0, f64::max);
    HEIGHT_WITHOUT_NAME + LINE_HEIGHT * most_lines
}

fn lines(name: &str, room: f64) -> f64 {
    let (mut lines, mut used) = (1.0, 0.0);
    for word in name.split(' ') {
        let width: f64 = word.chars().map(character_width).sum();
        if used > 0.0 && used + width > room {
            (lines, used) = (lines + 1.0, 0.0);
        }
        // A word that is wider than the node is broken.
        lines += (width / room).floor();
        used += width % room + SPACE;
    }
    lines
}

/// In pixels, at the size of a node's text.
fn character_width(c: char) -> f64 {
    match c {
        'i' | 'l' | 'j' | 't' | 'f' | 'r' | '.' | ',' | ':' | '/' | '-' | '(' | ')' | '`' => 4.8,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 12.5,
        'a'..='z' | '0'..='9' | '_' => 7.8,
        _ if c.len_utf8() < 3 => 9.5,
        _ => 14.5,
    }
}
