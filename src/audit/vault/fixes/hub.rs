//! Lists a doc in its hub, adds a section to a hub, and writes a new hub.

use std::fmt::Write;

use super::link;
use crate::audit::vault::files::{FileId, Files};
use crate::audit::vault::fold;
use crate::audit::vault::kind::Kind;
use crate::audit::vault::model::{Feature, Vault};
use crate::audit::vault::note::Heading;
use crate::audit::vault::sections::Sections;
use crate::finding::Fix;
use crate::markdown::{self, Document};

pub(crate) struct Editor<'a> {
    files: &'a Files<'a>,
    hub: FileId,
    sections: &'a Sections<'a>,
    /// Kept because a hub may lack thousands of docs.
    slots: [Option<Slot>; Kind::ALL.len()],
}

/// Where a new link goes, and what is written around it.
struct Slot {
    offset: usize,
    before: String,
    after: &'static str,
    is_in_list: bool,
}

impl<'a> Editor<'a> {
    pub fn new(files: &'a Files<'a>, hub: FileId, sections: &'a Sections<'a>) -> Self {
        Self { files, hub, sections, slots: Default::default() }
    }

    /// A doc of no known type has no right section, so it gets no fix.
    pub fn list(&mut self, doc: FileId, kind: Option<Kind>) -> Option<Fix> {
        let (kind, source, name) = (kind?, self.files.source(self.hub)?, self.files.shortest_link(doc));
        if self.slots[kind as usize].is_none() {
            self.slots[kind as usize] = Some(self.slot(source.document(), kind));
        }
        let Slot { offset, before, after, is_in_list } =
            self.slots[kind as usize].as_ref().filter(|_| link::can_spell(name))?;
        let edit = (*offset..*offset, format!("{before}[[{name}]]{after}"));
        let mut fix = Fix::edit(format!("List {name} under {}", kind.section()), source, [edit]);
        fix.extends_list = *is_in_list;
        Some(fix)
    }

    pub fn add_section(&self, kind: Kind) -> Option<Fix> {
        let source = self.files.source(self.hub)?;
        let Slot { offset, before, after, .. } = self.new_section(source.text(), kind);
        Some(Fix::edit(format!("Add the section {}", kind.section()), source, [(offset..offset, before + after)]))
    }

    fn slot(&self, document: Document<'_>, kind: Kind) -> Slot {
        let text = document.text;
        let Some(heading) = self.sections.heading(kind) else {
            let section = self.new_section(text, kind);
            return Slot { before: format!("{}\n{} ", section.before, bullet(&document)), ..section };
        };
        let end = self.sections.next_heading(heading.span.start).map_or(text.len(), |next| next.span.start);
        let blocks = document.blocks().filter(|block| (heading.span.end..end).contains(&block.span().start));
        let line_end = |offset: usize| text[offset..].find('\n').map_or(text.len(), |end| offset + end);
        let Some(list) = blocks.filter(|block| bullet_of(*block).is_some()).last() else {
            // Text straight under the heading would otherwise run on into the new item.
            let offset = line_end(heading.span.end);
            let is_followed = text[offset..].lines().nth(1).is_some_and(|line| !line.trim().is_empty());
            return Slot {
                offset,
                before: format!("\n{} ", bullet(&document)),
                after: if is_followed { "\n" } else { "" },
                is_in_list: false,
            };
        };
        let indent = text[..list.span().start].rsplit('\n').next().unwrap_or_default();
        Slot {
            offset: line_end(list.span().end),
            before: format!("\n{indent}{} ", bullet_of(list).unwrap_or('-')),
            after: "",
            is_in_list: true,
        }
    }

    /// A section goes among the others in Spine's order, else ahead of See Also, else at the end.
    fn new_section(&self, text: &str, kind: Kind) -> Slot {
        let of = |kinds: &[Kind]| kinds.iter().filter_map(|it| self.sections.heading(*it)).collect::<Vec<_>>();
        let (earlier, later) = (of(&Kind::ALL[..kind as usize]), of(&Kind::ALL[kind as usize..]));
        let headings = self.files.note(self.hub).into_iter().flat_map(|note| &note.anchors.headings);
        let see_also = || headings.filter(|it| it.is_called("see also")).map(|it| it.span.start).next();
        let next = later.first().map(|it| it.span.start).or(earlier.last().map(|it| it.section_end)).or_else(see_also);
        let level = later.first().or(earlier.last()).map_or(2, |it: &&Heading| it.level);
        let heading = format!("{} {}", "#".repeat(level.into()), kind.section());
        match next.filter(|offset| *offset < text.len()) {
            Some(next) => {
                let offset = text[..next].rfind('\n').map_or(0, |end| end + 1);
                Slot {
                    offset,
                    before: blank_line_after(&text[..offset]).to_owned() + &heading,
                    after: "\n\n",
                    is_in_list: false,
                }
            }
            None => Slot {
                offset: text.len(),
                before: blank_line_after(text).to_owned() + &heading,
                after: "\n",
                is_in_list: false,
            },
        }
    }
}

/// A hub as Spine would write it, with every doc listed.
pub(crate) fn create(vault: &Vault<'_>, feature: &Feature) -> Option<Fix> {
    let name = feature.name();
    let tags = [feature.repo(), name].map(kebab).into_iter().filter(|tag| tag.contains(char::is_alphabetic));
    let tags: String = tags.map(|tag| format!("  - {}\n", yaml(&tag))).collect();
    let mut text = format!("---\ntitle: {}\ntags:\n{tags}  - type/spine\n---\n# {name}\n", yaml(name));
    for kind in Kind::ALL.map(Some).into_iter().chain([None]) {
        let docs = feature.docs.iter().filter(|doc| vault.kind(**doc) == kind);
        let links: Vec<_> = docs.map(|doc| vault.files.shortest_link(*doc)).collect();
        if !links.iter().all(|name| link::can_spell(name)) {
            return None;
        }
        if !links.is_empty() || kind.is_some_and(|kind| kind != Kind::Derived) {
            _ = writeln!(text, "\n## {}", kind.map_or("Other notes", Kind::section));
            links.iter().for_each(|name| _ = writeln!(text, "- [[{name}]]"));
        }
    }
    Some(Fix::create(format!("Create the hub {name}.md"), vault.folder(&feature.hub_address()), text))
}

fn bullet_of(block: markdown::Node<'_>) -> Option<char> {
    block.raw().chars().next().filter(|mark| block.kind() == markdown::Kind::List && "-*+".contains(*mark))
}

/// The mark of the hub's first list.
fn bullet(document: &Document<'_>) -> char {
    document.blocks().find_map(bullet_of).unwrap_or('-')
}

/// The line ends that would leave a blank line after the text.
fn blank_line_after(text: &str) -> &'static str {
    match text {
        _ if text.is_empty() || text.ends_with("\n\n") => "",
        _ if text.ends_with('\n') => "\n",
        _ => "\n\n",
    }
}

fn kebab(name: &str) -> String {
    fold::key(name).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

fn yaml(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || " -_".contains(c))
        && !["null", "true", "false"].iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_plain { text.into() } else { serde_json::Value::from(text).to_string() }
}
