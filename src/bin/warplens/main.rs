//! The `warplens` command.

mod annotate;
mod args;
mod compare;
mod files;
mod fix;
mod terminal;

use std::process::ExitCode;

use args::{Analyze, Cli, Command, Target};
use clap::Parser;
use files::Input;
use indicatif::{ProgressBar, ProgressStyle};
use warplens::gpu::{CARDS, GENERATIONS};
use warplens::{Analysis, Options, Progress, Report};

/// The front end recurses as deeply as its limits allow, which is more than a main thread's stack holds.
const STACK_BYTES: usize = 64 << 20;

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || match command {
        Command::Analyze(args) => analyze(&args),
        Command::Fix(args) => fix::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Gpus { json } => Ok(list_gpus(json)),
    });
    match worker.expect("a thread can be started").join() {
        Ok(Ok(true)) => ExitCode::SUCCESS,
        Ok(Ok(false)) | Err(_) => ExitCode::from(1),
        Ok(Err(usage)) => {
            terminal::complain(&usage);
            ExitCode::from(2)
        }
    }
}

/// `Ok(false)` is a faulty program or a failed threshold, and `Err` is wrong usage.
type Outcome = Result<bool, String>;

fn analyze(args: &Analyze) -> Outcome {
    let input = load(&args.program, &args.target)?;
    let report = report(&input.text, &Options { fixes: !args.no_fixes, ..input.options.clone() })?;
    if args.json {
        terminal::print_json(&report);
    } else {
        annotate::print_report(&input, &report, args.counters);
        compare::print_data_cases(&input, &report)?;
    }
    let failure = args.min_efficiency.and_then(|floor| threshold_failure(&report, floor));
    if let Some(failure) = &failure {
        terminal::complain(failure);
    }
    Ok(!report.has_errors() && failure.is_none())
}

fn load(program: &args::Program, target: &Target) -> Result<Input, String> {
    let mut input = files::load(program)?;
    input.options.gpu = Some(target.gpu.id.to_owned());
    (input.options.cache, input.options.banks) = (target.cache, target.banks);
    Ok(input)
}

/// Analyses a text, with a progress bar on a terminal.
fn report(text: &str, options: &Options) -> Result<Report, String> {
    const STEPS: u64 = 1000;
    let style =
        ProgressStyle::with_template("{msg} {bar:32} {percent}% {elapsed}").expect("a valid template");
    let bar = ProgressBar::new(STEPS).with_style(style);
    let analysis = Analysis::new(text, options, &mut |progress| {
        if let Progress::Working { launches, fraction } = progress {
            bar.set_message(format!("launch {}", launches + 1));
            bar.set_position((fraction * STEPS as f64) as u64);
        }
    });
    bar.set_message("checking fixes");
    let report = analysis.map(Analysis::into_report);
    bar.finish_and_clear();
    report.map_err(|error| error.to_string())
}

fn threshold_failure(report: &Report, floor: f64) -> Option<String> {
    if !report.complete || report.launches.is_empty() {
        return Some("the analysis is incomplete, so it cannot pass --min-efficiency".into());
    }
    let measured = report.launches.iter().filter_map(|launch| Some((launch.efficiency?, &launch.kernel)));
    let (efficiency, kernel) = measured.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (efficiency < floor).then(|| {
        format!("`{kernel}` uses {efficiency:.1}% of the global bytes it moves, under the {floor}% required")
    })
}

fn list_gpus(json: bool) -> bool {
    let cards = CARDS.iter().filter(|card| GENERATIONS.iter().all(|gpu| gpu.id != card.id));
    let gpus: Vec<_> = GENERATIONS.iter().chain(cards).collect();
    if json {
        terminal::print_json(&gpus);
        return true;
    }
    let mut rows = vec![["id", "cc", "generation", "card", "rules"].map(String::from).to_vec()];
    rows.extend(gpus.iter().map(|gpu| {
        let source = if gpu.checked { "checked on hardware" } else { "from NVIDIA's documents" };
        let cc = format!("{}.{}", gpu.cc / 10, gpu.cc % 10);
        [gpu.id, &cc, gpu.generation, gpu.name, source].map(String::from).to_vec()
    }));
    terminal::print_table(&rows, usize::MAX);
    true
}
