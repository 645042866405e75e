//! Tests that go from files and arguments to the program's output. One binary keeps linking cheap.

mod affected;
mod architecture;
mod baseline;
mod batches;
mod check;
mod ci_formats;
mod config;
mod conflicts;
mod docs;
mod explanations;
mod fixing;
mod fixtures;
mod hook;
mod html;
mod html_summary;
mod limits;
mod lsp;
mod manual;
mod mcp;
mod plan;
#[cfg(feature = "mcp")]
mod released;
mod revision;
mod roadmap;
mod robustness;
mod second_opinion;
mod shared_readers;
mod since;
mod spec;
mod support;
mod suppression;
mod vault;
mod verbose;
