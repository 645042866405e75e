//! Keeps the config's JSON Schema in step with its types.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::file::{File, Level};
use crate::policy::selection::{Selector, families};
use crate::{Rule, Severity};

impl JsonSchema for Selector {
    fn schema_name() -> Cow<'static, str> {
        "Rule".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let names: Vec<_> = families().chain(Rule::all().map(Rule::id)).collect();
        json_schema!({ "type": "string", "enum": names })
    }
}

impl JsonSchema for Level {
    fn schema_name() -> Cow<'static, str> {
        "Severity".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": Severity::WORST_FIRST.map(Severity::name) })
    }
}

#[test]
fn the_committed_schema_is_current() {
    let schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<File>();
    let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docvitals.schema.json");
    if std::env::var_os("DOCVITALS_REGENERATE").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == text, "run `DOCVITALS_REGENERATE=1 cargo test`");
}
