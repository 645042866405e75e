//! Reads `docvitals.toml`, and words its faults.

use std::sync::Arc;

use super::file::{File, Versioned};
use crate::ErrorKind;
use crate::tree::Source;
use crate::{Error, words};

const VERSION: i64 = 1;

/// `shown` is the file's path as the user should see it.
pub(super) fn parse(source: &Arc<Source>, shown: &str) -> Result<File, Error> {
    let at = |offset: usize, message: &str, hint: &str| {
        let offset = source.text().floor_char_boundary(offset);
        Error::new(
            ErrorKind::Config,
            format!("{shown}:{}:{}: {message}", source.line(offset), source.column(offset)),
            hint,
        )
    };
    let explain = |error: toml::de::Error| {
        let (message, hint) = reword(error.message());
        at(error.span().map_or(0, |span| span.start), &message, &hint)
    };
    // First by itself, because a newer file's keys would be called unknown.
    let version = toml::from_str::<Versioned>(source.text()).map_err(explain)?.version;
    if let Some(version) = version.filter(|version| *version.get_ref() != VERSION) {
        let message =
            format!("this config has version {}, and this docvitals reads version {VERSION}", version.get_ref());
        return Err(at(version.span().start, &message, "Upgrade docvitals."));
    }
    let file: File = toml::from_str(source.text()).map_err(explain)?;
    let names = || file.plan.templates.names();
    if let Some(unknown) = file.plan.files.values().find(|name| !names().any(|known| known == name.get_ref())) {
        let name = unknown.get_ref();
        return Err(at(
            unknown.span().start,
            &format!("unknown template `{name}`"),
            &suggest(name, &names().collect::<Vec<_>>()),
        ));
    }
    if let Some(stray) = file.plan.templates.stray_comparison() {
        let message = format!("`{}` is not a date field of this template", stray.get_ref());
        return Err(at(stray.span().start, &message, "Correct the name, or add that field with `kind = \"date\"`."));
    }
    Ok(file)
}

/// Splits the deserialiser's message into a cause and a hint.
fn reword(message: &str) -> (String, String) {
    for (prefix, noun) in [("unknown field ", "key"), ("unknown variant ", "value")] {
        let quoted: Vec<_> = message.strip_prefix(prefix).unwrap_or("").split('`').skip(1).step_by(2).collect();
        if let [unknown, known @ ..] = &quoted[..] {
            return (format!("unknown {noun} `{unknown}`"), suggest(unknown, known));
        }
    }
    let (cause, hint) =
        message.trim().split_once('\n').unwrap_or((message.trim(), "Fix the file, or pass --no-config."));
    let cause = ["a nonzero usize", "a nonzero u16"]
        .iter()
        .fold(cause.into(), |cause: String, jargon| cause.replace(jargon, "a whole number from 1"));
    (cause, hint.into())
}

fn suggest(unknown: &str, known: &[&str]) -> String {
    match words::nearest(unknown, known.iter().copied()) {
        Some(meant) => format!("Did you mean `{meant}`?"),
        None => format!("Known here: {}.", words::list(known.iter().map(|name| format!("`{name}`")), 20)),
    }
}
