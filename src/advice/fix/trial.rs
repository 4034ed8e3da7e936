//! Runs a candidate, and weighs what it costs against the original.

use super::Candidate;
use super::check::{Coverage, check, counterpart};
use crate::access::Space;
use crate::advice::shape::{Waste, price};
use crate::advice::time::{Model, WORTHWHILE};
use crate::coalescer::Cost;
use crate::measure::DEFAULT_BUDGET;
use crate::report::{Change, Fix};
use crate::run::{Launched, Run};

const SPACES: [Space; 5] = [Space::Global, Space::Shared, Space::Local, Space::Constant, Space::Texture];
/// An edit that is expected to slow its kernel down by more than this is no fix, whatever it saves.
const WORST_SLOWDOWN: f64 = 2.5;

/// Setting some guesses can change others, but not for more rounds than this.
const MAX_GUESS_ROUNDS: usize = 3;

pub struct Trial {
    candidate: Candidate,
    launch: usize,
    /// Absent where it did not get as far as the launch.
    result: Option<Tried>,
    /// The verdict of the check, once that has been asked for.
    verdict: Option<Option<Fix>>,
}

struct Tried {
    run: Run,
    /// The launch in the new run.
    launch: usize,
    changes: Vec<Change>,
    /// How much less is wasted, in all spaces.
    saved: f64,
    speedup: f64,
    speedup_at_scale: f64,
}

impl Trial {
    pub fn run(old: &Run, launch: usize, candidate: Candidate) -> Self {
        let result = rerun(old, &candidate).and_then(|new| Tried::new(old, launch, new));
        Self { candidate, launch, result, verdict: None }
    }

    pub fn is_of(&self, candidate: &Candidate, launch: usize) -> bool {
        self.launch == launch
            && self.candidate.source == candidate.source
            && self.candidate.set == candidate.set
    }

    /// How much less it wastes. `None` unless it also costs less in the finding's own space.
    pub fn saving(&self, space: Space) -> Option<f64> {
        let tried = self.result.as_ref()?;
        let change = tried.changes.iter().find(|change| change.space == space)?;
        let [before, after] = [&change.before, &change.after].map(|cost| price(&tried.run.gpu, space, cost));
        (after < before && tried.speedup_at_scale * WORST_SLOWDOWN > 1.0).then_some(tried.saved)
    }

    /// About how much of the budget it took.
    pub fn work(&self) -> u64 {
        let launches = self.result.iter().flat_map(|tried| &tried.run.launches);
        launches.map(|row| row.measurement.work).sum()
    }

    pub fn speedup_at_scale(&self) -> f64 {
        self.result.as_ref().map_or(0.0, |tried| tried.speedup_at_scale)
    }

    /// The fix, if the candidate computes what the original does.
    pub fn checked(&mut self, old: &Run) -> Option<Fix> {
        if let Some(tried) = self.result.as_ref().filter(|_| self.verdict.is_none()) {
            let coverage = check(old, &tried.run, self.launch, self.candidate.relayout.as_ref());
            self.verdict = Some(coverage.map(|coverage| {
                Fix {
                    title: self.candidate.title.clone(),
                    source: self.candidate.source.clone(),
                    set: tried
                        .run
                        .options
                        .set
                        .clone()
                        .into_iter()
                        .filter(|(key, value)| old.options.set.get(key) != Some(value))
                        .collect(),
                    changes: tried.changes.clone(),
                    speedup: tried.speedup,
                    note: tried.note(coverage),
                }
            }));
        }
        self.verdict.clone().flatten()
    }
}

/// Runs an edited text. An edit can sway what is guessed about incomplete input, so each guess that comes out
/// differently is set to what it was, or to what the edit asks for.
pub fn rerun(old: &Run, candidate: &Candidate) -> Option<Run> {
    let mut options = old.options.clone();
    let needs_data = |row: &Launched| row.measurement.accesses.iter().any(|access| access.data_dependent);
    if !old.world.output_complete && !old.launches.iter().any(needs_data) {
        // With no output to compare, a rough count is all that this run is for.
        options.budget = Some(DEFAULT_BUDGET / 8);
    }
    for _ in 0..MAX_GUESS_ROUNDS {
        let run = Run::new(&candidate.source, &options, &mut |_| {}).ok()?;
        let mut is_settled = true;
        for guess in &run.guesses {
            let asked = candidate.set.iter().find(|(key, _)| *key == guess.key).map(|(_, value)| value);
            let wanted =
                asked.or_else(|| old.guesses.iter().find(|old| old.key == guess.key).map(|old| &old.value));
            if let Some(wanted) = wanted.filter(|wanted| **wanted != guess.value) {
                is_settled &= options.set.insert(guess.key.clone(), wanted.clone()).as_ref() == Some(wanted);
            }
        }
        if is_settled {
            return Some(run);
        }
    }
    None
}

impl Tried {
    fn new(old: &Run, old_launch: usize, run: Run) -> Option<Self> {
        let launch = counterpart(old, &run, old_launch)?;
        let sides = [(old, old_launch), (&run, launch)];
        let [before, after] = sides.map(|(run, launch)| &run.launches[launch]);
        let change = |&space| Change { space, before: total(before, space), after: total(after, space) };
        let changes = SPACES.iter().map(change).filter(|change| change.before != change.after).collect();
        let saved = wasted(old, before) - wasted(&run, after);
        let [before, after] = sides.map(|(run, launch)| Model::new(run, launch));
        let (speedup, speedup_at_scale) =
            (before.time() / after.time(), before.time_at_scale() / after.time_at_scale());
        Some(Self { launch, changes, saved, speedup, speedup_at_scale, run })
    }

    fn note(&self, coverage: Coverage) -> String {
        let data = |is_varied| if is_varied { "varied data" } else { "the program's own data" };
        let compared = match coverage {
            Coverage::Buffers { blocks: None, is_varied } => {
                format!("It gave the same output buffers on {}", data(is_varied))
            }
            Coverage::Buffers { blocks: Some(blocks), is_varied } => format!(
                "The launch is large, so only {blocks} of its blocks were compared; they gave the same output on {}",
                data(is_varied)
            ),
            Coverage::SharedMemory => {
                "It writes no buffer; its first block stored the same in shared memory".into()
            }
        };
        let times = |ratio: f64| match (ratio * 10.0).round() as u64 {
            tenths @ ..100 => format!("roughly {}.{} times", tenths / 10, tenths % 10),
            tenths => format!("roughly {} times", tenths / 10),
        };
        let time = match (self.speedup, self.speedup_at_scale) {
            (now, later) if now >= WORTHWHILE && later >= WORTHWHILE => {
                format!("Expect it to run {} as fast", times(now))
            }
            (_, later) if later >= WORTHWHILE => {
                format!(
                    "This launch is too small to gain much; one that fills the GPU would run {} as fast",
                    times(later)
                )
            }
            (_, later) if later * WORTHWHILE < 1.0 => {
                format!(
                    "It saves transactions but adds other work: expect a large launch to take {} as long",
                    times(1.0 / later)
                )
            }
            _ => format!(
                "Expect little change in time, which is limited by {}",
                Model::new(&self.run, self.launch).limit_at_scale()
            ),
        };
        format!("{compared}, with no new fault. That is a check for this launch, not a proof. {time}.")
    }
}

fn wasted(run: &Run, launched: &Launched) -> f64 {
    let wastes = launched.measurement.accesses.iter().filter_map(|access| Waste::of(&run.gpu, access));
    wastes.map(|waste| waste.avoidable).sum()
}

fn total(launched: &Launched, space: Space) -> Cost {
    let mut total = Cost::default();
    let accesses = launched.measurement.accesses.iter().filter(|access| access.site.space == space);
    accesses.for_each(|access| total.add(&access.cost, 1));
    total
}
