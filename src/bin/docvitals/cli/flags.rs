//! Flags that several commands share, and what each does to a request.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use clap::{Args, ValueEnum};
use docvitals::{Endpoint, Format, Request, Severity};

use super::Failure;

/// A flag would show the key to everyone who can list processes.
const KEY_VARIABLE: &str = "DOCVITALS_LLM_KEY";

#[derive(Args)]
#[command(next_help_heading = "Audit")]
pub struct AuditFlags {
    /// How to print the result [default: full for check, concise for fix and baseline, otherwise report]
    #[arg(long, value_enum)]
    format: Option<FormatName>,
    /// Accept only what the original checks of Cadence, /forge and Spine accept
    #[arg(long)]
    strict: bool,
    /// Report only these rule ids or audits
    #[arg(long, value_name = "RULES", value_delimiter = ',')]
    select: Vec<String>,
    /// Leave out these rule ids or audits
    #[arg(long, value_name = "RULES", value_delimiter = ',')]
    ignore: Vec<String>,
    /// The least severity that exits 1: critical, major, minor or info [default: the config's, else major]
    #[arg(long, value_name = "SEVERITY", value_parser = severity)]
    fail_on: Option<Severity>,
    /// Report only the findings that are new since the branch left this git revision
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    /// Leave out the documents that were never added to git
    #[arg(long)]
    tracked_only: bool,
    /// Exit 0 in place of 1
    #[arg(long)]
    exit_zero: bool,
    /// Exit 2 if a check was skipped or incomplete
    #[arg(long)]
    require_complete: bool,
    /// Also show the findings that the baseline hides
    #[arg(long)]
    no_baseline: bool,
    #[command(flatten)]
    pub setting: SettingFlags,
}

#[derive(Args)]
pub struct SettingFlags {
    /// Set the clock
    #[arg(long, value_name = "RFC3339", value_parser = instant)]
    pub now: Option<SystemTime>,
    /// Use this config in place of the nearest docvitals.toml
    #[arg(long, value_name = "FILE", conflicts_with = "no_config")]
    config: Option<PathBuf>,
    /// Use no config
    #[arg(long)]
    no_config: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Plans")]
pub struct JudgeFlags {
    /// Where a plan's paths start [default: the repository that holds it]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Who judges criteria and phases; llm sends doubtful and firm ones to your endpoint, with $DOCVITALS_LLM_KEY
    #[arg(long, value_enum, default_value_t)]
    judge: JudgeName,
    /// The base of an OpenAI-compatible API, such as http://localhost:11434/v1
    #[arg(long, value_name = "URL", env = "DOCVITALS_LLM_URL", hide_env_values = true)]
    llm_url: Option<String>,
    /// The model to ask
    #[arg(long, value_name = "NAME", env = "DOCVITALS_LLM_MODEL")]
    llm_model: Option<String>,
    /// How long to wait for it, retries included
    #[arg(long, value_name = "SECONDS", env = "DOCVITALS_LLM_TIMEOUT", default_value_t = 60)]
    llm_timeout: u16,
}

#[derive(Args)]
#[command(next_help_heading = "Vaults")]
pub struct VaultFlags {
    /// The vault's folder
    #[arg(long, value_name = "DIR")]
    pub vault: Option<PathBuf>,
    /// The checkout for one of the vault's repo folders; repeatable
    #[arg(long, value_name = "NAME=DIR", value_parser = checkout)]
    repo: Vec<(String, PathBuf)>,
    /// Claude's memory directory for this repository
    #[arg(long, value_name = "DIR")]
    memory: Option<PathBuf>,
    /// Stop `vault` from writing .spine/last-health-timestamp. It has no effect on other commands
    #[arg(long)]
    pub no_timestamp: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    Report,
    Full,
    Concise,
    Json,
    Sarif,
    Github,
    Html,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum JudgeName {
    #[default]
    Embedded,
    Llm,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Color {
    #[default]
    Auto,
    Always,
    Never,
}

impl AuditFlags {
    pub fn apply(&self, request: Request) -> Request {
        let mut request = self.setting.apply(request).strict(self.strict).select(&self.select).ignore(&self.ignore);
        if let Some(severity) = self.fail_on {
            request = request.fail_on(severity);
        }
        if let Some(revision) = &self.since {
            request = request.since(revision);
        }
        request.tracked_only(self.tracked_only).require_complete(self.require_complete).baseline(!self.no_baseline)
    }

    pub fn format(&self) -> Option<Format> {
        Some(match self.format? {
            FormatName::Report => Format::Report,
            FormatName::Full => Format::Full,
            FormatName::Concise => Format::Concise,
            FormatName::Json => Format::Json,
            FormatName::Sarif => Format::Sarif,
            FormatName::Github => Format::Github,
            FormatName::Html => Format::Html,
        })
    }

    pub fn exit_status(&self, status: u8) -> u8 {
        if self.exit_zero && status == 1 { 0 } else { status }
    }
}

impl SettingFlags {
    pub fn apply(&self, mut request: Request) -> Request {
        if let Some(now) = self.now {
            request = request.now(now);
        }
        if let Some(file) = &self.config {
            request = request.config(file);
        }
        if self.no_config { request.no_config() } else { request }
    }
}

impl JudgeFlags {
    pub fn apply(&self, mut request: Request) -> Result<Request, Failure> {
        if let Some(root) = &self.root {
            request = request.root(root);
        }
        let JudgeName::Llm = self.judge else { return Ok(request) };
        let (Some(url), Some(model)) = (&self.llm_url, &self.llm_model) else {
            let hint = "Pass --llm-url and --llm-model, or set DOCVITALS_LLM_URL and DOCVITALS_LLM_MODEL.";
            return Err(Failure::new("--judge llm needs an address and a model", hint));
        };
        let mut endpoint = Endpoint::new(url, model).timeout(Duration::from_secs(self.llm_timeout.into()));
        if let Some(key) = std::env::var(KEY_VARIABLE).ok().filter(|key| !key.is_empty()) {
            endpoint = endpoint.key(key);
        }
        if let Some(cache) = crate::dirs::cache() {
            endpoint = endpoint.cache(cache.join("judgments"));
        }
        Ok(request.second_opinion(endpoint))
    }
}

impl VaultFlags {
    pub fn apply(&self, mut request: Request) -> Request {
        if let Some(folder) = &self.vault {
            request = request.vault_dir(folder);
        }
        if let Some(folder) = &self.memory {
            request = request.memory(folder);
        }
        for (name, checkout) in &self.repo {
            request = request.repo(name, checkout);
        }
        request
    }
}

pub fn instant(text: &str) -> Result<SystemTime, String> {
    let parsed = text.parse::<jiff::Timestamp>().ok().and_then(|instant| instant.try_into().ok());
    parsed.ok_or_else(|| "expected a date, time and offset, such as 2026-06-30T12:00:00Z".into())
}

fn severity(name: &str) -> Result<Severity, String> {
    name.parse().map_err(|error: docvitals::Error| error.hint().into())
}

fn checkout(pair: &str) -> Result<(String, PathBuf), String> {
    let named = pair.split_once('=').filter(|(name, folder)| !name.is_empty() && !folder.is_empty());
    named
        .map(|(name, folder)| (name.into(), folder.into()))
        .ok_or_else(|| "expected NAME=DIR, such as shop=../shop".into())
}
