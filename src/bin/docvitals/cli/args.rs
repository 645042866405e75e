//! The commands and their arguments. The doc comments here are the help text and the man page.

use std::path::PathBuf;
use std::time::SystemTime;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::flags::{self, AuditFlags, Color, JudgeFlags, VaultFlags};

const EXIT_STATUS: &str = "Exit status: 0 nothing at or above the gate, 1 findings at or above it, 2 could not check.";

/// A linter for the documents that people and coding agents steer by: guides, plans, roadmaps, specs and notes
#[derive(Parser)]
#[command(name = "docvitals", version, after_help = EXIT_STATUS, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// When to use colour
    #[arg(long, global = true, value_enum, value_name = "WHEN", default_value_t)]
    pub color: Color,
    /// Say on stderr what was found, what was passed over and why, and which git commands ran
    #[arg(long, global = true)]
    pub verbose: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find all the guides, plans, roadmaps, features and vaults under the paths, and audit them
    Check(Walk),
    /// Find the lines of a repository's guides that its code has made false
    Docs(Docs),
    /// Audit a Cadence or GSD .planning directory
    Roadmap(Roadmap),
    /// Check whether one plan is ready to hand over
    Plan(Plan),
    /// Audit a Spine or plain Obsidian vault
    Vault(Vault),
    /// Audit Kiro or spec-kit features: do the tasks and the requirements agree?
    Spec(Spec),
    /// Show each fix as a diff, and ask before applying it
    Fix(Fix),
    /// Record today's findings in docvitals-baseline.json, so that later runs report only new ones
    Baseline(Walk),
    /// List the guides, notes and plans that cite the given or changed source files
    Affected(Affected),
    /// Give a rule's reason with a bad and a good example, or list the rules
    Explain {
        /// A rule id, such as roadmap/status-drift
        rule: Option<String>,
    },
    /// Answer one hook event of a coding agent, from stdin
    Hook,
    /// Serve the Model Context Protocol on stdin and stdout
    #[cfg(feature = "mcp")]
    Mcp,
    /// Serve the Language Server Protocol on stdin and stdout
    Lsp {
        /// Some editors pass this; it is the only transport.
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

#[derive(Args)]
pub struct Walk {
    /// Folders to search; a file selects its target [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Accept finding no target
    #[arg(long)]
    pub allow_empty: bool,
    #[command(flatten)]
    pub audit: AuditFlags,
    #[command(flatten)]
    pub plans: JudgeFlags,
    #[command(flatten)]
    pub vault: VaultFlags,
}

#[derive(Args)]
pub struct Docs {
    /// Folders to search for guides, or files to audit whatever they are [default: the whole repository]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Also audit the pages that are not guides, except records such as changelogs
    #[arg(long)]
    pub all: bool,
    #[command(flatten)]
    pub audit: AuditFlags,
}

#[derive(Args)]
pub struct Roadmap {
    /// The folder that holds .planning [default: the nearest upward, within the repository]
    pub dir: Option<PathBuf>,
    /// Read it as cadence or gsd
    #[arg(long)]
    pub dialect: Option<String>,
    #[command(flatten)]
    pub audit: AuditFlags,
}

#[derive(Args)]
pub struct Spec {
    /// A project, a folder of features or one feature [default: the repository's root]
    pub dir: Option<PathBuf>,
    /// Read it as kiro or spec-kit
    #[arg(long)]
    pub dialect: Option<String>,
    #[command(flatten)]
    pub audit: AuditFlags,
}

#[derive(Args)]
pub struct Plan {
    /// The plan; - reads stdin
    pub file: Option<PathBuf>,
    /// Read it as classic, epic, spec-kit-spec, spec-kit-plan or a template of the config
    #[arg(long)]
    pub dialect: Option<String>,
    #[command(flatten)]
    pub audit: AuditFlags,
    #[command(flatten)]
    pub plans: JudgeFlags,
    #[command(flatten)]
    pub lens: LensFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Lens result")]
pub struct LensFlags {
    /// Print one lens result for an orchestrator, honouring neither a baseline nor suppressions
    #[arg(long)]
    pub dispatch: bool,
    /// Also write the result to this file, and make its folders
    #[arg(long, value_name = "FILE", requires = "dispatch", conflicts_with = "format")]
    pub result: Option<PathBuf>,
    /// The result's `worker` [default: docvitals]
    #[arg(long, value_name = "ID")]
    pub worker: Option<String>,
    /// The result's `pr_url`
    #[arg(long, value_name = "URL")]
    pub pr_url: Option<String>,
    /// The result's `started` [default: --now, or the clock]
    #[arg(long, value_name = "RFC3339", value_parser = flags::instant)]
    pub started: Option<SystemTime>,
}

#[derive(Args)]
pub struct Vault {
    /// A repo, feature or repo/feature; or the vault's folder, if it is . or starts with ./, ../ or /
    pub scope: Option<String>,
    /// Read it as spine or obsidian
    #[arg(long)]
    pub dialect: Option<String>,
    #[command(flatten)]
    pub audit: AuditFlags,
    #[command(flatten)]
    pub vault: VaultFlags,
}

#[derive(Args)]
pub struct Fix {
    /// Only show the diffs
    #[arg(long, conflicts_with = "yes")]
    pub diff: bool,
    /// Apply every fix without asking
    #[arg(long, short)]
    pub yes: bool,
    #[command(flatten)]
    pub walk: Walk,
}

#[derive(Args)]
pub struct Affected {
    /// Source files [default: the uncommitted changes]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Take the files changed since this revision, committed or not
    #[arg(long, value_name = "REV", conflicts_with = "files")]
    pub since: Option<String>,
    /// How to print the list
    #[arg(long, value_enum, default_value_t)]
    pub format: ListFormat,
    #[command(flatten)]
    pub setting: flags::SettingFlags,
    #[command(flatten)]
    pub vault: VaultFlags,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum ListFormat {
    #[default]
    #[value(aliases = ["report", "full", "concise"])]
    Text,
    Json,
}
