//! One program run several ways: on several GPUs, or on its best and its worst data.

use std::collections::BTreeMap;

use warplens::words::{grouped, percent};
use warplens::{Options, Report};

use crate::args::Compare;
use crate::{Outcome, annotate, files, report, terminal};

pub fn run(args: &Compare) -> Outcome {
    let input = files::load(&args.program)?;
    let on = |id: &str| report(&input.text, &Options { gpu: Some(id.to_owned()), ..input.options.clone() });
    let reports = args.gpus.iter().map(|gpu| on(gpu.id)).collect::<Result<Vec<_>, _>>()?;
    let faulty = reports.iter().find(|report| report.has_errors());
    if args.json {
        terminal::print_json(&reports);
        return Ok(faulty.is_none());
    }
    if let Some(report) = faulty {
        annotate::print_errors(&input, report);
    }
    terminal::print(
        "Transactions (ideal) and the share of bytes used, summed over launches; ~ marks an estimate.\n",
    );
    terminal::print_table(&table(&reports), 3);
    for report in reports.iter().filter(|report| !report.complete || report.launches.is_empty()) {
        let reason = report.diagnostics.first().map_or("no kernel was launched", |first| &first.message);
        terminal::print(&format!("\nIncomplete on {}: {reason}", report.gpu));
    }
    Ok(faulty.is_none())
}

/// Where made-up data feeds an address, prints the cost with that data in order and at random.
pub fn print_data_cases(input: &files::Input, given: &Report) -> Result<(), String> {
    let orderable =
        given.guesses.iter().filter(|guess| guess.choices.iter().any(|choice| choice == "identity"));
    let keys: Vec<&str> = orderable.map(|guess| guess.key.as_str()).collect();
    if keys.is_empty() {
        return Ok(());
    }
    let transactions = |data: &str| {
        let mut options = input.options.clone();
        options.set.extend(keys.iter().map(|&key| (key.to_owned(), data.to_owned())));
        let launches = report(&input.text, &options)?.launches;
        Ok::<_, String>(grouped(
            launches.iter().flat_map(|launch| &launch.lines).map(|row| row.cost.transactions).sum(),
        ))
    };
    let (keys, best, worst) = (keys.join(", "), transactions("identity")?, transactions("random")?);
    terminal::print(&format!(
        "By {keys}: {best} transactions at best (identity), and {worst} at worst (random)."
    ));
    Ok(())
}

fn table(reports: &[Report]) -> Vec<Vec<String>> {
    let mut costs = BTreeMap::new();
    for (column, report) in reports.iter().enumerate() {
        for launch in &report.launches {
            for access in &launch.accesses {
                let key = (access.at.line, access.at.column, &access.text, access.space, access.op);
                let cells = costs.entry(key).or_insert_with(|| vec![None; reports.len()]);
                let (cost, exact) = cells[column].get_or_insert((warplens::coalescer::Cost::default(), true));
                cost.add(&access.cost, launch.repeats);
                *exact &= launch.exact;
            }
        }
    }
    let gpus = reports.iter().map(|report| report.gpu.clone());
    let mut rows = vec![["line", "access", ""].map(String::from).into_iter().chain(gpus).collect()];
    rows.extend(costs.into_iter().map(|((line, _, text, space, op), cells)| {
        let cells = cells.into_iter().map(|cell| {
            cell.map_or("-".to_owned(), |(cost, exact)| {
                let (transactions, ideal) = (grouped(cost.transactions), grouped(cost.ideal_transactions));
                let mark = if exact { "" } else { "~" };
                format!("{mark}{transactions} ({ideal}) {}", percent(cost.bytes_used, cost.bytes_moved))
            })
        });
        [line.to_string(), text.clone(), format!("{space} {op}")].into_iter().chain(cells).collect()
    }));
    rows
}
