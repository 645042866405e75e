//! The table of tools. Each one's schemas come from the types that it takes and gives.

use std::path::PathBuf;

use docvitals::{Error, Request};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::audits::{AuditPlan, Check, PreviewFixes};
use super::lookups::{Affected, Explain};
use super::{Fault, INVALID_PARAMS, bound};

/// A tool is the type of its arguments. The doc comments on their fields are shown to the model.
pub trait Tool: DeserializeOwned + JsonSchema {
    const NAME: &str;
    const TITLE: &str;
    const DESCRIPTION: &str;
    type Output: Serialize + JsonSchema;

    fn run(self) -> Result<Self::Output, Refusal>;
}

/// Why a tool has no result, worded so that the model can try again.
pub struct Refusal(pub String);

struct Registration {
    name: &'static str,
    describe: fn() -> Value,
    call: fn(Value) -> Result<Value, Refusal>,
}

const TOOLS: [Registration; 5] =
    [entry::<Check>(), entry::<AuditPlan>(), entry::<Explain>(), entry::<Affected>(), entry::<PreviewFixes>()];

pub fn list() -> Vec<Value> {
    TOOLS.iter().map(|tool| (tool.describe)()).collect()
}

pub fn call(params: &Value) -> Result<Value, Fault> {
    let Some(tool) = TOOLS.iter().find(|tool| params["name"] == tool.name) else {
        let names = TOOLS.map(|tool| tool.name).join(", ");
        return Err(Fault::new(INVALID_PARAMS, format!("the tools are {names}; there is no {}", params["name"])));
    };
    let arguments = match &params["arguments"] {
        Value::Null => json!({}),
        object @ Value::Object(_) => object.clone(),
        _ => return Err(Fault::new(INVALID_PARAMS, "arguments must be an object")),
    };
    let content = |text: String| json!([{ "type": "text", "text": text }]);
    Ok(match (tool.call)(arguments) {
        Ok(output) => json!({ "content": content(output.to_string()), "structuredContent": output, "isError": false }),
        Err(Refusal(why)) => json!({ "content": content(bound::line(&why)), "isError": true }),
    })
}

/// Runs the request from the folder that the caller named, if any.
pub fn in_directory(request: Request, directory: Option<PathBuf>) -> Result<Request, Refusal> {
    match directory {
        Some(folder) if !folder.is_dir() => Err(Refusal(format!("`directory` {} is not a folder.", folder.display()))),
        Some(folder) => Ok(request.working_dir(folder)),
        None => Ok(request),
    }
}

const fn entry<T: Tool>() -> Registration {
    Registration { name: T::NAME, describe: describe::<T>, call: run::<T> }
}

fn describe<T: Tool>() -> Value {
    json!({
        "name": T::NAME,
        "title": T::TITLE,
        "description": T::DESCRIPTION,
        "inputSchema": schema::<T>(SchemaSettings::draft2020_12().for_deserialize()),
        "outputSchema": schema::<T::Output>(SchemaSettings::draft2020_12().for_serialize()),
        "annotations": { "readOnlyHint": true, "destructiveHint": false, "idempotentHint": true, "openWorldHint": false },
    })
}

/// Without references, a dialect or Rust's integer formats, each of which some clients refuse.
fn schema<T: JsonSchema>(mut settings: SchemaSettings) -> Value {
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    let plain = |schema: &mut schemars::Schema| _ = (schema.remove("format"), schema.remove("title"));
    let settings = settings.with_transform(schemars::transform::RecursiveTransform(plain));
    settings.into_generator().into_root_schema_for::<T>().into()
}

fn run<T: Tool>(arguments: Value) -> Result<Value, Refusal> {
    let tool = T::deserialize(arguments).map_err(|error| Refusal(format!("Bad arguments to {}: {error}.", T::NAME)))?;
    Ok(serde_json::to_value(tool.run()?)?)
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(format!("{}. {}", error.message(), error.hint()))
    }
}

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        Self(format!("The result cannot be put into JSON: {error}."))
    }
}
