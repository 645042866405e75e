//! Rules about a note's frontmatter and its `type/*` tag.

use crate::audit::vault::catalogue as rule;
use crate::audit::vault::files::FileId;
use crate::audit::vault::fixes;
use crate::audit::vault::kind::{HUB_TAG, Kind, ROOT_NOTE, ROOT_NOTE_TAG};
use crate::audit::vault::model::{AuditedNote, Role, Vault};
use crate::audit::vault::note::{Misplacement, Note, TypeTag};
use crate::finding::Finding;
use crate::markdown::YamlError;
use crate::words;

/// One cause hides the next, so a note has at most one of these findings.
pub(super) fn check(vault: &Vault<'_>, audited: AuditedNote) -> Option<Finding> {
    let note = vault.files.note(audited.id)?;
    if let Some(error) = &note.yaml_error {
        return Some(invalid(vault, audited.id, error));
    }
    let named = || Kind::of_name(vault.files.file(audited.id).title()).map(|(kind, _)| kind.word());
    let expected = if audited.role == Role::Hub { Some(HUB_TAG) } else { named() };
    match &*note.tags.types {
        _ if !vault.dialect.needs_type_tags => None,
        [] => Some(missing(vault, audited.id, note, expected)),
        [tag] if expected.is_some_and(|word| word != tag.word) => {
            Some(contradicting(vault, audited.id, tag, expected?))
        }
        [tag] => (audited.role == Role::Hub && !tag.is_plain_item).then(|| hidden(vault, audited.id, tag)),
        tags => Some(several(vault, audited.id, tags, expected)),
    }
}

pub(super) fn missing_in_stray(vault: &Vault<'_>, id: FileId) -> Option<Finding> {
    vault.files.note(id).filter(|note| note.tags.types.is_empty()).map(|note| missing(vault, id, note, None))
}

fn invalid(vault: &Vault<'_>, id: FileId, error: &YamlError) -> Finding {
    let at = vault.files.at(id, &error.span);
    if error.past_limit {
        return Finding::unreadable(at, &error.message);
    }
    let message = format!("the frontmatter is not valid YAML, so Obsidian reads none of it: {}", error.message);
    let help = "Fix that line. A value that holds `: ` or starts with `[`, `{`, `@` or `*` needs quotes.";
    let finding = Finding::new(&rule::INVALID_FRONTMATTER, at, "frontmatter", message, help);
    finding.with_severity(vault.dialect.invalid_frontmatter)
}

fn missing(vault: &Vault<'_>, id: FileId, note: &Note, expected: Option<&str>) -> Finding {
    let (files, title) = (&vault.files, super::title(vault, id));
    let expected = expected.or((files.file(id).address == ROOT_NOTE).then_some(ROOT_NOTE_TAG));
    let misplaced = note.tags.misplaced.as_deref();
    let (span, message) = match misplaced {
        None => (note.tags.key.as_ref().unwrap_or(&note.head), format!("{title} has no `type/*` tag")),
        Some((place, tag)) => {
            let place = match place {
                Misplacement::InString => "in one string with other tags, which Obsidian does not split",
                Misplacement::UnderSingularKey => "under `tag`, a key that Obsidian no longer reads",
                Misplacement::InComment => "after an unquoted `#`, which starts a YAML comment",
                Misplacement::Inline => "in its body, and Spine reads the frontmatter",
            };
            (&tag.span, format!("{title} has `type/{}` only {place}", tag.word))
        }
    };
    let help = match expected.or(misplaced.map(|(_, tag)| &*tag.word)) {
        Some(word) => format!("Add `- type/{word}` to the list under `tags:`."),
        None => "Add the note's type, such as `- type/architecture`, to the list under `tags:`.".into(),
    };
    let fix = expected.and_then(|word| fixes::tag::add(files.source(id)?, word));
    Finding::new(&rule::MISSING_TAG, files.at(id, span), files.file(id).title(), message, help).with_fix(fix)
}

fn contradicting(vault: &Vault<'_>, id: FileId, tag: &TypeTag, expected: &str) -> Finding {
    let cause = if expected == HUB_TAG { "is its feature's hub".into() } else { format!("its name says {expected}") };
    let message = format!("{} is tagged `type/{}`, but {cause}", super::title(vault, id), tag.word);
    let fix = vault.files.source(id).and_then(|source| fixes::tag::correct(source, tag, expected));
    wrong(vault, id, tag, message, format!("Change the tag to `type/{expected}`, or rename the note."))
        .with_fault(&*tag.word)
        .with_fix(fix)
}

fn several(vault: &Vault<'_>, id: FileId, tags: &[TypeTag], expected: Option<&str>) -> Finding {
    let all = words::list(tags.iter().map(|tag| format!("`type/{}`", tag.word)), 4);
    let message = format!("{} is tagged {all}, but a note has one type", super::title(vault, id));
    let surplus = expected.and_then(|word| tags.iter().find(|tag| tag.word != word)).unwrap_or(&tags[1]);
    let help = expected.map_or("Keep one of them.".into(), |word| format!("Give it `type/{word}` alone."));
    wrong(vault, id, surplus, message, help).with_faults(tags.iter().map(|tag| &*tag.word))
}

fn wrong(vault: &Vault<'_>, id: FileId, tag: &TypeTag, message: String, help: String) -> Finding {
    Finding::new(&rule::WRONG_TAG, vault.files.at(id, &tag.span), vault.files.file(id).title(), message, help)
}

fn hidden(vault: &Vault<'_>, id: FileId, tag: &TypeTag) -> Finding {
    let message = format!("Obsidian reads the tag of {}, but Spine's index of hubs does not", super::title(vault, id));
    let help = "Write it under `tags:` as the line `- type/spine`, without quotes.";
    Finding::new(&rule::HIDDEN_HUB, vault.files.at(id, &tag.span), vault.files.file(id).title(), message, help)
}
