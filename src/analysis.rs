//! The three stages that callers use: run, trace and advise.

use crate::advice;
use crate::options::Options;
use crate::report::{Fix, LaunchReport, Report, Reporter, TraceQuery, Traced};
use crate::run::{self, Run};

/// What a long analysis reports on its way.
pub enum Progress<'a> {
    /// How far the launch after the first `launches` has come.
    Working { launches: usize, fraction: f64 },
    /// A launch that took a while is done.
    Launched { index: usize, launch: &'a LaunchReport },
}

/// Runs a program and reports on it.
///
/// A faulty program gives a report with diagnostics. The error is for options that name no GPU.
pub fn analyze(source: &str, options: &Options) -> Result<Report, String> {
    Analysis::new(source, options, &mut |_| {}).map(Analysis::into_report)
}

/// A run that is kept, so that its blocks can be traced and its findings fixed afterwards.
pub struct Analysis {
    run: Run,
    report: Report,
}

impl Analysis {
    pub fn new(source: &str, options: &Options, progress: &mut dyn FnMut(Progress)) -> Result<Self, String> {
        let run = Run::new(source, options, &mut |step| match step {
            run::Progress::Working { launches, fraction } => {
                progress(Progress::Working { launches, fraction })
            }
            run::Progress::Launched(run) => {
                let index = run.launches.len() - 1;
                let launch = Reporter::new(run).launch(index, advice::estimate(run, index));
                progress(Progress::Launched { index, launch: &launch });
            }
        })?;
        let reporter = Reporter::new(&run);
        let launches =
            (0..run.launches.len()).map(|index| reporter.launch(index, advice::estimate(&run, index)));
        let report = Report { findings: advice::findings(&run), ..reporter.report(launches.collect()) };
        Ok(Self { run, report })
    }

    /// The report, with findings but no fixes.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The report, with fixes if the options ask for them.
    pub fn into_report(mut self) -> Report {
        if self.run.options.fixes {
            let mut search = advice::Search::new(&self.run);
            for finding in &mut self.report.findings {
                finding.fix = search.fix(finding);
            }
        }
        self.report
    }

    /// Replays one block of one launch.
    pub fn trace(&self, query: TraceQuery) -> Result<Traced, String> {
        Traced::new(&self.run, query)
    }

    /// Searches for a checked edit that mends one of the report's findings.
    pub fn fix(&self, finding: usize) -> Option<Fix> {
        advice::fix(&self.run, self.report.findings.get(finding)?)
    }

    /// The GPU that it ran on.
    pub fn gpu(&self) -> crate::gpu::Gpu {
        self.run.gpu
    }
}
