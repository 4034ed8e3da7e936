//! Prints a report as annotated source, in the manner of rustc.

use std::collections::BTreeMap;

use annotate_snippets::{AnnotationKind, Group, Level, Snippet};
use warplens::diagnostic::Severity;
use warplens::report::{AccessRow, Finding, Fix, LaunchReport, Message, Verdict};
use warplens::source::Location;
use warplens::words::{counted, grouped, percent};
use warplens::{Report, gpu::Gpu};

use crate::files::Input;
use crate::terminal::{harmless, print, print_diff, print_groups, print_table};

/// Launches past this many are shown only where they bring a new kernel.
const SHOWN_LAUNCHES: usize = 8;
const SHOWN_OUTPUT_LINES: usize = 20;

pub fn print_report(input: &Input, report: &Report, counters: bool) {
    let files = Files::new(input);
    report.diagnostics.iter().for_each(|message| files.print_message(message));
    print_guesses(report);
    let (mut shown, mut hidden): (Vec<&LaunchReport>, _) = (Vec::new(), 0);
    for launch in &report.launches {
        let mut earlier = shown.iter().filter(|earlier| earlier.kernel == launch.kernel);
        if earlier.any(|earlier| shown.len() >= SHOWN_LAUNCHES || is_alike(earlier, launch)) {
            hidden += launch.repeats;
            continue;
        }
        shown.push(launch);
        files.print_launch(launch);
        if counters {
            print_counters(launch);
        }
    }
    if hidden > 0 {
        print(&format!("{} not shown; --json lists them.\n", counted(hidden, "more launch")));
    }
    report.findings.iter().for_each(|finding| files.print_finding(finding, &input.text));
    print_output(report);
    print(&summary(report));
}

/// Whether two launches of a kernel have one shape, and waste about as much in each access.
fn is_alike(a: &LaunchReport, b: &LaunchReport) -> bool {
    let waste = |row: &AccessRow| 20 * row.cost.transactions / row.cost.ideal_transactions.max(1);
    (&a.template_arguments, a.grid, a.block) == (&b.template_arguments, b.grid, b.block)
        && a.accesses.iter().map(waste).eq(b.accesses.iter().map(waste))
}

pub fn print_errors(input: &Input, report: &Report) {
    let files = Files::new(input);
    let errors = report.diagnostics.iter().filter(|message| message.severity == Severity::Error);
    errors.for_each(|message| files.print_message(message));
}

/// Each file's name and printable text, keyed as locations name them.
struct Files(BTreeMap<Option<String>, (String, String)>);

type Label<'a> = (&'a Location, AnnotationKind, String);

impl Files {
    fn new(input: &Input) -> Self {
        let printable = |name: &str, text: &str| (harmless(name), harmless(text));
        let headers =
            input.options.headers.iter().map(|(name, text)| (Some(name.clone()), printable(name, text)));
        Self(headers.chain([(None, printable(&input.name, &input.text))]).collect())
    }

    /// Adds to a group one snippet for each file that the labels point into.
    fn annotate<'a>(&'a self, mut group: Group<'a>, labels: &[Label]) -> Group<'a> {
        for (file, (name, text)) in &self.0 {
            let here = labels.iter().filter(|(at, ..)| at.file == *file && at.to > 0);
            let annotations: Vec<_> = here
                .map(|(at, kind, label)| {
                    let annotation = kind.span(byte_offset(text, at.from)..byte_offset(text, at.to));
                    annotation.label((!label.is_empty()).then(|| harmless(label)))
                })
                .collect();
            if !annotations.is_empty() {
                group = group.element(Snippet::source(text).path(name).annotations(annotations));
            }
        }
        group
    }

    fn print_message(&self, message: &Message) {
        let level = match message.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let title = level.primary_title(harmless(&message.message)).id(&message.code);
        let mut labels = vec![(&message.at, AnnotationKind::Primary, String::new())];
        let placed = message.hints.iter().filter_map(|hint| Some((hint.at.as_ref()?, hint.message.clone())));
        labels.extend(placed.map(|(at, text)| (at, AnnotationKind::Context, text)));
        let loose = message.hints.iter().filter(|hint| hint.at.is_none());
        let group = self.annotate(Group::with_title(title), &labels);
        print_groups(&[group.elements(loose.map(|hint| Level::HELP.message(harmless(&hint.message))))]);
    }

    fn print_launch(&self, launch: &LaunchReport) {
        let mut labels: Vec<Label> = Vec::new();
        for access in &launch.accesses {
            let kind = if access.verdict == Verdict::Ideal {
                AnnotationKind::Context
            } else {
                AnnotationKind::Primary
            };
            labels.push((&access.at, kind, describe(access, launch.exact)));
        }
        labels.extend(
            launch.remarks.iter().map(|remark| (&remark.at, AnnotationKind::Context, remark.message.clone())),
        );
        let title = Level::INFO.with_name("launch").primary_title(harmless(&heading(launch)));
        let mut notes = Vec::new();
        if !launch.exact {
            notes.push(format!(
                "estimated from {}; --exact runs everything",
                counted(launch.blocks_run, "block")
            ));
        }
        if launch.accesses.is_empty() {
            notes.push("no memory access is executed".into());
        }
        let time = launch
            .estimated_us
            .map_or(String::new(), |time| format!("about {} (an estimate), ", duration(time)));
        notes.push(format!("{time}limited by {}", launch.limit.name));
        let group = self.annotate(Group::with_title(title), &labels);
        print_groups(&[group.elements(notes.into_iter().map(|note| Level::NOTE.message(note)))]);
    }

    fn print_finding(&self, finding: &Finding, source: &str) {
        let level = Level::WARNING.with_name(if finding.minor { "minor" } else { "finding" });
        let title = level.primary_title(harmless(&finding.message)).id(&finding.cause);
        let mut labels = vec![(&finding.at, AnnotationKind::Primary, String::new())];
        labels.extend(finding.call.iter().map(|at| (at, AnnotationKind::Context, "called from here".into())));
        let group = self.annotate(Group::with_title(title), &labels);
        match &finding.fix {
            Some(fix) => {
                print_groups(&[group]);
                print_fix(fix, source);
            }
            None => {
                let advice = Level::HELP.with_name("advice, not checked").message(harmless(&finding.advice));
                print_groups(&[group.elements((!finding.advice.is_empty()).then_some(advice))]);
            }
        }
    }
}

pub fn print_fix(fix: &Fix, source: &str) {
    let mut notes: Vec<String> = (fix.changes.iter())
        .map(|change| {
            let (before, after) = (grouped(change.before.transactions), grouped(change.after.transactions));
            format!("{} transactions: {before} before, {after} after", change.space)
        })
        .collect();
    notes.extend(fix.set.iter().map(|(key, value)| format!("launch it as with --set {key}={value}")));
    notes.push(fix.note.clone());
    let title = Level::HELP.with_name("checked fix").primary_title(harmless(&fix.title));
    print_groups(&[
        Group::with_title(title).elements(notes.iter().map(|note| Level::NOTE.message(harmless(note))))
    ]);
    print_diff(source, &fix.source);
}

fn byte_offset(text: &str, utf16: u32) -> usize {
    let mut units = 0;
    let mut chars = text.char_indices();
    let reached = chars.find(|(_, c)| {
        units += c.len_utf16() as u32;
        units > utf16
    });
    reached.map_or(text.len(), |(offset, _)| offset)
}

pub fn heading(launch: &LaunchReport) -> String {
    let dims = |dims: [u32; 3]| match dims {
        [x, 1, 1] => x.to_string(),
        [x, y, 1] => format!("({x}, {y})"),
        [x, y, z] => format!("({x}, {y}, {z})"),
    };
    let repeats =
        if launch.repeats > 1 { format!(", {} times", grouped(launch.repeats)) } else { String::new() };
    format!(
        "{}{}<<<{}, {}>>>{repeats}",
        launch.kernel,
        launch.template_arguments,
        dims(launch.grid),
        dims(launch.block)
    )
}

fn describe(access: &AccessRow, exact: bool) -> String {
    let cost = &access.cost;
    let ideal = match cost.transactions == cost.ideal_transactions {
        true => "ideal".to_owned(),
        false => format!("ideal {}", grouped(cost.ideal_transactions)),
    };
    format!(
        "{} {}: {}{}, {} ({ideal}), {} of bytes used",
        access.space,
        access.op,
        if exact { "" } else { "about " },
        counted(cost.requests, "request"),
        counted(cost.transactions, &access.unit),
        percent(cost.bytes_used, cost.bytes_moved),
    )
}

fn duration(microseconds: f64) -> String {
    let (value, unit) =
        if microseconds < 1000.0 { (microseconds, "µs") } else { (microseconds / 1000.0, "ms") };
    format!("{value:.*} {unit}", usize::from(value < 10.0))
}

fn print_counters(launch: &LaunchReport) {
    let mut rows = vec![["profiler", "counter", "value"].map(String::from).to_vec()];
    rows.extend(launch.counters.iter().map(|counter| {
        let name =
            if counter.confirmed { counter.name.clone() } else { format!("{} (unconfirmed)", counter.name) };
        let whole = counter.value.fract() == 0.0;
        let value = if whole { grouped(counter.value as u64) } else { format!("{:.2}", counter.value) };
        vec![counter.profiler.clone(), name, value]
    }));
    print_table(&rows, 2);
    print("");
}

fn print_guesses(report: &Report) {
    if report.guesses.is_empty() {
        return;
    }
    print("Guessed, as the input leaves it open (replace one with --set KEY=VALUE):");
    let row =
        |guess: &warplens::Guess| vec![format!("  {}={}", guess.key, guess.value), guess.reason.clone()];
    print_table(&report.guesses.iter().map(row).collect::<Vec<_>>(), usize::MAX);
    print("");
}

fn print_output(report: &Report) {
    let Some(stdout) = &report.stdout else {
        return print(
            "The program's output is withheld, as it depends on work that was skipped; --exact gives it.\n",
        );
    };
    let lines: Vec<&str> = stdout.lines().chain(report.stderr.iter().flat_map(|text| text.lines())).collect();
    if lines.is_empty() {
        return;
    }
    print("The program printed:");
    lines.iter().take(SHOWN_OUTPUT_LINES).for_each(|line| print(&format!("    {line}")));
    if lines.len() > SHOWN_OUTPUT_LINES {
        print(&format!(
            "    and {}; --json has them",
            counted((lines.len() - SHOWN_OUTPUT_LINES) as u64, "more line")
        ));
    }
    print("");
}

fn summary(report: &Report) -> String {
    let gpu = Gpu::find(&report.gpu).map_or(report.gpu.clone(), |gpu| gpu.name.to_owned());
    let launches = counted(report.launches.iter().map(|launch| launch.repeats).sum(), "launch");
    let fixes = report.findings.iter().filter(|finding| finding.fix.is_some()).count();
    let findings = match (report.findings.len() as u64, report.complete) {
        (0, true) => "no finding".to_owned(),
        (0, false) => "the analysis is incomplete".to_owned(),
        (count, true) => counted(count, "finding"),
        (count, false) => format!("{} in an incomplete analysis", counted(count, "finding")),
    };
    let apply = if fixes > 0 { " `warplens fix` applies the checked fixes." } else { "" };
    let warnings = report.diagnostics.iter().filter(|message| message.severity == Severity::Warning).count();
    let warnings =
        if warnings > 0 { format!(", {}", counted(warnings as u64, "warning")) } else { String::new() };
    format!("{gpu}: {launches}{warnings}, {findings}.{apply}")
}
