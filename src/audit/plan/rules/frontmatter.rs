//! The frontmatter is there, parses, and has the template's fields.

use jiff::civil::Date;

use crate::audit::plan::catalogue::{FRONTMATTER_FIELD, INVALID_FRONTMATTER, NO_FRONTMATTER};
use crate::audit::plan::model::{Header, Plan};
use crate::audit::plan::template::{FieldKind, FieldSpec};
use crate::finding::{Finding, Location, Severity};
use crate::markdown::{Frontmatter, Shape, Value};
use crate::words;

pub(super) fn frontmatter(plan: &Plan<'_>) -> Vec<Finding> {
    let specs = &plan.template.frontmatter;
    let required: Vec<_> = specs.iter().filter(|spec| !spec.optional).map(|spec| &spec.name).collect();
    let (at, message, help) = match plan.header {
        _ if specs.is_empty() => return Vec::new(),
        Header::Present(frontmatter) => {
            let fields = specs.iter().filter_map(|spec| field(plan, frontmatter, spec));
            return invalid(plan, frontmatter).into_iter().chain(fields).collect();
        }
        _ if required.is_empty() => return Vec::new(),
        Header::Absent => {
            let help = format!("Start the file with {} between two `---` lines.", words::list(required, 12));
            (plan.top, "the plan has no YAML frontmatter", help)
        }
        Header::Unclosed(at) => {
            (at, "the frontmatter is never closed", "Add a `---` line after its last field.".into())
        }
        Header::Misplaced(at) => {
            (at, "the frontmatter follows other text, but must open the file", "Move it to the first line.".into())
        }
    };
    vec![Finding::new(&NO_FRONTMATTER, plan.place(at), "frontmatter", message, help)]
}

fn invalid(plan: &Plan<'_>, frontmatter: &Frontmatter) -> Option<Finding> {
    let error = frontmatter.error.as_ref()?;
    let message = format!("the frontmatter is not valid YAML: {}", error.message);
    let help = "Fix this line; a value that holds `: ` or starts with a symbol needs quotes.";
    Some(Finding::new(
        &INVALID_FRONTMATTER,
        Location::new(plan.source, error.span.clone()),
        "frontmatter",
        message,
        help,
    ))
}

fn field(plan: &Plan<'_>, frontmatter: &Frontmatter, spec: &FieldSpec) -> Option<Finding> {
    let name = &spec.name;
    let finding =
        |span, message, help| Finding::new(&FRONTMATTER_FIELD, Location::new(plan.source, span), name, message, help);
    let Some((key, value)) = frontmatter.field(name) else {
        let opening = frontmatter.span.start..frontmatter.span.start + 3;
        let message = format!("the frontmatter has no `{name}`; expected {}", expected(spec));
        return (!spec.optional)
            .then(|| finding(opening, message, format!("Add `{name}: {}`.", example(spec))).with_fault("no value"));
    };
    let line = key.span.start..plan.source.line_span(key.span.start).end;
    let is_empty = value
        .items()
        .iter()
        .all(|item| matches!(item.shape, Shape::Null) || item.text().is_some_and(|it| it.trim().is_empty()));
    let found = if is_empty { Some("empty".to_owned()) } else { fault(frontmatter, value, spec) };
    if let Some(found) = found.filter(|_| !(is_empty && spec.optional)) {
        let message = format!("`{name}` is {found}; expected {}", expected(spec));
        let finding = finding(line, message, format!("Write it as `{name}: {}`.", example(spec)));
        let finding = finding.with_fault(if is_empty { "no value" } else { "wrong value" });
        // The wrong type hides the plan from every tool that looks for one.
        return Some(if name == "type" && !is_empty { finding.with_severity(Severity::Major) } else { finding });
    }
    let other = spec.not_before.as_ref()?.get_ref();
    let (own, earliest) = (date(value)?, date(frontmatter.get(other)?)?);
    let message = format!("`{name}` is {own}, which is earlier than `{other}`, {earliest}");
    (own < earliest).then(|| {
        finding(line, message, format!("Correct one of the dates, so that `{name}` is {earliest} or later."))
            .with_fault("too early")
    })
}

/// What a value is, when it is not what the template wants.
fn fault(frontmatter: &Frontmatter, value: &Value, spec: &FieldSpec) -> Option<String> {
    let quoted = |text: &str| format!("\"{}\"", words::excerpt(text, 50));
    let is_allowed =
        |text: &&str| spec.values.is_empty() || spec.values.iter().any(|it| it.eq_ignore_ascii_case(text.trim()));
    match (&value.shape, spec.kind) {
        (Shape::Map(_), _) => Some("a mapping".into()),
        (Shape::List(_), FieldKind::Text | FieldKind::Date) => Some("a list".into()),
        // A list that did not parse was kept as its text, and has its finding already.
        (Shape::Text(text), FieldKind::List) if frontmatter.error.is_some() && text.starts_with('[') => None,
        (Shape::Text(text), FieldKind::List) => Some(format!("the text {}", quoted(text))),
        (Shape::Text(text), FieldKind::Date) => date(value).is_none().then(|| quoted(text)),
        _ => value.items().iter().filter_map(Value::text).find(|text| !is_allowed(text)).map(quoted),
    }
}

fn date(value: &Value) -> Option<Date> {
    let text = value.text()?.trim();
    text.parse().ok().filter(|date: &Date| date.to_string() == text)
}

fn expected(spec: &FieldSpec) -> String {
    match (spec.kind, &spec.values[..]) {
        (FieldKind::Date, _) => "a real date, as YYYY-MM-DD".into(),
        (FieldKind::List, []) => "a list with at least one item".into(),
        (FieldKind::List, values) => format!("a list of {}", values.join(", ")),
        (FieldKind::Text, []) => "some text".into(),
        (FieldKind::Text, [only]) => format!("`{only}`"),
        (FieldKind::Text, values) => format!("one of {}", values.join(", ")),
    }
}

fn example(spec: &FieldSpec) -> String {
    let value = if let [only] = &spec.values[..] { only } else { "___" };
    match spec.kind {
        FieldKind::Text => value.into(),
        FieldKind::List => format!("[{value}]"),
        FieldKind::Date => "YYYY-MM-DD".into(),
    }
}
