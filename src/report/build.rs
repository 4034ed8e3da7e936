//! Writes a run down as a report.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::counters::counters;
use super::{
    AccessRow, GenerationRow, LaunchReport, Limit, LineRow, Message, Note, RemarkRow, Report, Verdict,
};
use crate::access::Space;
use crate::coalescer::{self, Cost};
use crate::diagnostic::Diagnostic;
use crate::gpu::{GENERATIONS, Gpu};
use crate::measure::Measured;
use crate::run::Run;
use crate::sort;
use crate::source::{FileId, Location, Span};

pub const VERSION: u32 = 1;

/// Fills in everything but the findings and the time estimates, which come from the advice.
pub struct Reporter<'a> {
    run: &'a Run,
    places: RefCell<FxHashMap<Span, Option<Location>>>,
}

impl<'a> Reporter<'a> {
    pub fn new(run: &'a Run) -> Self {
        Self { run, places: RefCell::default() }
    }

    pub fn report(&self, launches: Vec<LaunchReport>) -> Report {
        let run = self.run;
        let printed =
            |bytes: &[u8]| run.world.output_complete.then(|| String::from_utf8_lossy(bytes).into_owned());
        let mut diagnostics: Vec<_> = run.diagnostics.iter().map(|each| self.message(each)).collect();
        sort::by_key(&mut diagnostics, |message| message.severity);
        let compiled = run.sources.text(FileId::MAIN);
        Report {
            version: VERSION,
            gpu: run.gpu.id.to_owned(),
            complete: run.complete,
            as_written: run.options.as_written,
            stdout: printed(&run.world.stdout),
            stderr: printed(&run.world.stderr),
            exit_status: run.exit_status.filter(|_| !run.inferred),
            diagnostics,
            launches,
            findings: Vec::new(),
            guesses: run.guesses.clone(),
            completed_source: (compiled != run.sources.original()).then(|| compiled.to_owned()),
        }
    }

    pub fn launch(&self, index: usize, (estimated_us, limit): (Option<f64>, Limit)) -> LaunchReport {
        let launched = &self.run.launches[index];
        let (launch, measurement) = (&launched.launch, &launched.measurement);
        let kernel = &self.run.module.functions[launch.kernel];
        let accesses: Vec<_> =
            measurement.accesses.iter().map(|each| self.access(each, measurement.exact)).collect();
        let mut global = Cost::default();
        accesses.iter().filter(|row| row.space == Space::Global).for_each(|row| global.add(&row.cost, 1));
        let costs: Vec<_> = accesses.iter().map(|row| (row.space, row.op, row.cost)).collect();
        let remarks = kernel.remarks.iter().filter_map(|remark| {
            Some(RemarkRow {
                at: self.place(remark.loc.span)?,
                text: self.run.sources.quote(remark.loc.span).into_owned(),
                space: remark.space,
                op: remark.op,
                kind: remark.kind,
                message: remark.message.clone(),
            })
        });
        LaunchReport {
            kernel: kernel.name.clone(),
            template_arguments: kernel.template_arguments.clone(),
            at: self.place(launch.span),
            grid: launch.grid,
            block: launch.block,
            repeats: launched.repeats,
            exact: measurement.exact,
            blocks_run: measurement.blocks_run,
            estimated_us,
            limit,
            efficiency: (global.bytes_moved > 0)
                .then(|| 100.0 * global.bytes_used as f64 / global.bytes_moved as f64),
            lines: by_line(&accesses),
            remarks: remarks.collect(),
            counters: counters(&self.run.gpu, &costs, launch.blocks()),
            accesses,
        }
    }

    fn access(&self, measured: &Measured, exact: bool) -> AccessRow {
        let site = &measured.site;
        AccessRow {
            at: self.place_or_top(site.loc.span),
            call: self.place(site.loc.call),
            charged: self.place(site.loc.charged),
            text: self.run.sources.quote(site.loc.span).into_owned(),
            space: site.space,
            op: site.op,
            width: site.width,
            unit: coalescer::unit(&self.run.gpu, site.space).to_owned(),
            cost: measured.cost,
            verdict: Verdict::of(&measured.cost),
            worst: measured.worst,
            generations: GENERATIONS.iter().map(|gpu| self.on_generation(gpu, measured, exact)).collect(),
        }
    }

    fn on_generation(&self, gpu: &Gpu, measured: &Measured, exact: bool) -> GenerationRow {
        let site = &measured.site;
        let rule = |gpu| coalescer::Rule::of(gpu, site.space, site.op, site.width);
        let same_rule = rule(gpu) == rule(&self.run.gpu);
        let mut cost = measured.cost;
        if !same_rule {
            let mut sum = Cost::default();
            measured
                .samples
                .iter()
                .for_each(|sample| sum.add(&coalescer::cost(gpu, &sample.request), sample.count));
            cost = sum.scaled(cost.requests as f64 / sum.requests.max(1) as f64);
        }
        GenerationRow {
            gpu: gpu.id.to_owned(),
            unit: coalescer::unit(gpu, site.space).to_owned(),
            transactions: cost.transactions,
            ideal_transactions: cost.ideal_transactions,
            bytes_moved: cost.bytes_moved,
            verdict: Verdict::of(&cost),
            exact: exact && (same_rule || measured.samples_complete),
        }
    }

    fn message(&self, diagnostic: &Diagnostic) -> Message {
        let hints = diagnostic
            .hints
            .iter()
            .map(|hint| Note { message: hint.message.clone(), at: self.place(hint.span) });
        Message {
            severity: diagnostic.severity,
            code: diagnostic.code.to_owned(),
            at: self.place_or_top(diagnostic.span),
            message: diagnostic.message.clone(),
            hints: hints.collect(),
        }
    }

    fn place(&self, span: Span) -> Option<Location> {
        self.places.borrow_mut().entry(span).or_insert_with(|| self.run.sources.locate(span)).clone()
    }

    fn place_or_top(&self, span: Span) -> Location {
        self.place(span).unwrap_or(Location { line: 1, column: 1, ..Location::default() })
    }
}

fn by_line(accesses: &[AccessRow]) -> Vec<LineRow> {
    let mut rows = Vec::new();
    for &AccessRow { ref at, ref charged, space, op, cost, .. } in accesses {
        let at = charged.as_ref().unwrap_or(at);
        rows.push(LineRow { file: at.file.clone(), line: at.line, space, op, cost });
    }
    let key = |row: &LineRow| (row.file.clone(), row.line, row.space, row.op);
    sort::by_key(&mut rows, key);
    rows.dedup_by(|row, kept| {
        let same = key(row) == key(kept);
        kept.cost.add(&row.cost, same.into());
        same
    });
    rows
}
