//! Swaps the roles of two thread indices, and reshapes the launch to match.

use super::editor::{Editor, statements_of};
use super::launch::{self, Dimensions, Written};
use super::{Candidate, Subject};
use crate::advice::code::{AXES, BUILTINS, callee_of, is_one_word, replace_words};

/// How the launch follows, from the neatest way to the one that always holds.
#[derive(Clone, Copy, PartialEq)]
enum Reshape {
    /// The block keeps its shape, and the grid's extents are exchanged where they are written.
    GridInPlace,
    /// The block keeps its shape, and the launch computes a grid that covers the exchanged range.
    GridAtLaunch,
    /// The extents of both are exchanged.
    Both,
}

pub fn propose<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    let Some(better) = subject.case.better_axis() else { return Vec::new() };
    let swap = Swap { subject, axes: [subject.case.lane_axis, better] };
    let title = format!("Swap the roles of {} and {}", AXES[swap.axes[0]], AXES[better]);
    let mut candidates = Vec::new();
    for reshape in [Reshape::GridInPlace, Reshape::GridAtLaunch, Reshape::Both] {
        let candidate = subject.candidate(&title, &mut |editor| {
            swap.in_kernel(editor, &BUILTINS)?;
            let mut launches = launch::of_kernel(subject).into_iter().filter(|_| !subject.code.run.inferred);
            launches.try_for_each(|launch| swap.in_launch(editor, &launch, reshape))
        });
        candidates.extend(candidate.map(|candidate| Candidate { set: swap.guesses(reshape), ..candidate }));
    }
    let block = subject.case.launch.block;
    if block[swap.axes[0]] == block[better] {
        candidates.extend(subject.candidate(&title, &mut |editor| swap.in_kernel(editor, &["threadIdx"])));
    }
    candidates
}

/// Where it is `blockIdx.x` that walks the array, exchanges threads with blocks.
pub fn with_blocks<'a>(subject: &'a Subject<'a>) -> Vec<Candidate> {
    if subject.target.motion.block[0].unsigned_abs() != subject.case.record_bytes(subject.target) {
        return Vec::new();
    }
    let pairs =
        [["threadIdx.x", "blockIdx.x"], ["blockDim.x", "gridDim.x"]].map(|pair| pair.map(String::from));
    let candidate = |with_launch: bool| {
        subject.candidate("Swap the roles of threads and blocks", &mut |editor| {
            editor.rename(subject.body.span, &|word| exchange(&pairs, word))?;
            for Written { grid, block, .. } in launch::of_kernel(subject).into_iter().filter(|_| with_launch)
            {
                editor.replace(grid.expr.span, subject.text(block.expr.span))?;
                editor.replace(block.expr.span, subject.text(grid.expr.span))?;
            }
            Some(())
        })
    };
    [false, true].into_iter().filter_map(candidate).collect()
}

fn exchange(pairs: &[[String; 2]], word: &str) -> Option<String> {
    pairs.iter().find_map(|pair| Some(pair[1 - pair.iter().position(|side| side == word)?].clone()))
}

struct Swap<'s, 'a> {
    subject: &'s Subject<'a>,
    axes: [usize; 2],
}

impl Swap<'_, '_> {
    /// Exchanges the axes of some built-in variables in the kernel, the functions that it calls, and macros.
    fn in_kernel(&self, editor: &mut Editor, builtins: &[&str]) -> Option<()> {
        let subject = self.subject;
        let pairs: Vec<_> =
            builtins.iter().map(|name| self.axes.map(|axis| format!("{name}.{}", AXES[axis]))).collect();
        let called: Vec<_> = subject.exprs().into_iter().filter_map(callee_of).collect();
        let helpers = subject.code.functions.iter().filter(|function| called.contains(&function.path.name()));
        for statement in helpers.filter_map(|helper| helper.block()).chain(statements_of(subject.body)) {
            // What was generated around loose statements is generated again.
            editor.rename(statement.span, &|word| exchange(&pairs, word));
        }
        editor.rename_in_macros(&|word| exchange(&pairs, word));
        Some(())
    }

    fn in_launch(
        &self,
        editor: &mut Editor,
        Written { grid, block, .. }: &Written,
        reshape: Reshape,
    ) -> Option<()> {
        let (subject, [a, b]) = (self.subject, self.axes);
        let ([mut grids, mut blocks], shape) =
            ([grid, block].map(|each| each.extents(subject)), subject.case.launch.block);
        match reshape {
            Reshape::GridInPlace => {
                let constants = self
                    .axes
                    .map(|axis| block.parts.get(axis).map_or("", |part| subject.text(part.span)).to_owned());
                let mut pairs = vec![[blocks[a].clone(), blocks[b].clone()], constants];
                pairs.retain(|pair| pair.iter().all(|text| is_one_word(text) && text != "1"));
                for (to, from) in [(a, b), (b, a)] {
                    let text = replace_words(subject.text(grid.parts.get(from)?.span), &|word| {
                        exchange(&pairs, word)
                    });
                    editor.replace(grid.parts.get(to)?.span, &text)?;
                }
                Some(())
            }
            Reshape::GridAtLaunch if shape[a] != shape[b] => {
                let cover = |to: usize, from: usize| {
                    let threads = if shape[from] == 1 {
                        grids[from].clone()
                    } else {
                        format!("{} * {}", grids[from], blocks[from])
                    };
                    if shape[to] == 1 { threads } else { format!("({threads} + {0} - 1) / {0}", blocks[to]) }
                };
                (grids[a], grids[b]) = (cover(a, b), cover(b, a));
                self.write(editor, grid, &grids)
            }
            Reshape::GridAtLaunch => None,
            Reshape::Both => {
                grids.swap(a, b);
                blocks.swap(a, b);
                self.write(editor, grid, &grids)?;
                if shape[a] == shape[b] { Some(()) } else { self.write(editor, block, &blocks) }
            }
        }
    }

    fn write(&self, editor: &mut Editor, dimensions: &Dimensions, extents: &[String; 3]) -> Option<()> {
        let launch = self.subject.case.launch;
        let is_flat = launch.grid[2] == 1 && launch.block[2] == 1 && !self.axes.contains(&2);
        editor.replace(
            dimensions.expr.span,
            &format!("dim3({})", extents[..if is_flat { 2 } else { 3 }].join(", ")),
        )
    }

    /// For an inferred launch: the guesses that keep it over the same elements.
    fn guesses(&self, reshape: Reshape) -> Vec<(String, String)> {
        let (run, launch, [a, b]) = (self.subject.code.run, self.subject.case.launch, self.axes);
        if !run.inferred {
            return Vec::new();
        }
        let (mut grid, mut block) = (launch.grid, launch.block);
        if reshape == Reshape::Both {
            block.swap(a, b);
        }
        for (to, from) in [(a, b), (b, a)] {
            grid[to] = launch.grid[from].saturating_mul(launch.block[from]).div_ceil(block[to]);
        }
        let kernel = self.subject.kernel.path.name();
        let key = |label: &str| {
            let mut guesses = run.guesses.iter().filter(|guess| guess.key.rsplit('.').next() == Some(label));
            guesses
                .clone()
                .find(|guess| kernel == guess.group.as_str())
                .or(guesses.next())
                .map(|guess| guess.key.clone())
        };
        let text = |[x, y, z]: [u32; 3]| format!("{x}, {y}, {z}").trim_end_matches(", 1").to_owned();
        [("grid", grid), ("block", block)]
            .into_iter()
            .filter_map(|(label, extents)| Some((key(label)?, text(extents))))
            .collect()
    }
}
