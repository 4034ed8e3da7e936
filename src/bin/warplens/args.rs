//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use warplens::gpu::{BankMode, CacheMode, Gpu};

/// Counts a CUDA program's memory transactions without a GPU, names their cause and checks a fix.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 analysed; 1 an error in the program or a failed threshold; 2 wrong usage."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show what each access costs, why, and how to mend it
    Analyze(Analyze),
    /// Apply the checked fixes to a file, keeping the old text in FILE.orig
    Fix(Fix),
    /// Show each access's cost on several generations
    Compare(Compare),
    /// List the GPUs that --gpu accepts
    Gpus {
        /// Print the list as JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(Args)]
pub struct Analyze {
    #[command(flatten)]
    pub program: Program,
    #[command(flatten)]
    pub target: Target,
    /// Print the report as JSON, even for a faulty program
    #[arg(long)]
    pub json: bool,
    /// Do not search for fixes
    #[arg(long)]
    pub no_fixes: bool,
    /// Also print each launch's totals under the names of that GPU's profiler
    #[arg(long)]
    pub counters: bool,
    /// Fail if a launch uses under this percentage of the global bytes it moves, or the analysis is incomplete
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    pub min_efficiency: Option<f64>,
}

#[derive(Args)]
pub struct Fix {
    #[command(flatten)]
    pub program: Program,
    #[command(flatten)]
    pub target: Target,
    /// Show the changes without writing them
    #[arg(long)]
    pub dry_run: bool,
    /// Put back the text from before the latest `warplens fix`
    #[arg(long, conflicts_with = "dry_run")]
    pub undo: bool,
}

#[derive(Args)]
pub struct Compare {
    #[command(flatten)]
    pub program: Program,
    /// The GPUs to compare
    #[arg(long, value_delimiter = ',', value_parser = gpu, default_value = "g80,gt200,fermi,kepler,maxwell,h100")]
    pub gpus: Vec<Gpu>,
    /// Print one report for each GPU, as a JSON array
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Target {
    /// An id (g80), a compute capability (1.1, sm_86) or a card's name
    #[arg(long, value_parser = gpu, default_value = "h100")]
    pub gpu: Gpu,
    /// Whether loads are cached in L1 (ca) or only in L2 (cg), on Fermi, Kepler and Maxwell
    #[arg(long, value_name = "ca|cg")]
    pub cache: Option<CacheMode>,
    /// The width of Kepler's shared-memory banks
    #[arg(long, value_name = "bank4|bank8")]
    pub banks: Option<BankMode>,
}

#[derive(Args)]
pub struct Program {
    /// A program, a bare kernel or a fragment; - reads standard input
    pub file: PathBuf,
    /// Define a macro
    #[arg(short = 'D', value_name = "NAME[=VALUE]", value_parser = definition)]
    pub defines: Vec<(String, String)>,
    /// Look for included headers in this folder too
    #[arg(short = 'I', value_name = "DIR")]
    pub include: Vec<PathBuf>,
    /// Replace a guess, such as block=16,16 or n=4096
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    pub set: Vec<(String, String)>,
    /// Seed the data that is made up for a bare kernel
    #[arg(long, default_value_t = 0)]
    pub seed: u32,
    /// Run everything, however long it takes, rather than sample large launches
    #[arg(long)]
    pub exact: bool,
    /// Count accesses as they are written, rather than as nvcc compiles them
    #[arg(long)]
    pub as_written: bool,
    /// Arguments for the program's main
    #[arg(last = true)]
    pub args: Vec<String>,
}

fn gpu(name: &str) -> Result<Gpu, String> {
    Gpu::find(name).map_err(|error| error.to_string())
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let value = text.trim_end_matches('%').parse().ok();
    value.filter(|value| (0.0..=100.0).contains(value)).ok_or("expected a number from 0 to 100")
}

fn definition(text: &str) -> Result<(String, String), &'static str> {
    setting(text).or_else(|_| setting(&format!("{text}=1")))
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or("expected KEY=VALUE")?;
    Ok((key.to_owned(), value.to_owned()))
}
