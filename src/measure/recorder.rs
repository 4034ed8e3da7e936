//! Keeps the requests of one block, for its picture.

use std::ops::Range;

use super::{Recorded, Replay};
use crate::eval::device::{Event, Observer};
use crate::ir::GlobalId;

/// The most requests that are kept: about 35 MB of them.
const MAX_REQUESTS: usize = 1 << 16;

pub struct Recorder {
    block: u64,
    warps: u32,
    iterations: Range<u32>,
    replay: Replay,
    /// For each site, one more than its place in the replay's list.
    places: Vec<usize>,
    overflowed: bool,
}

impl Recorder {
    pub fn new(block: u64, warps: u32, iterations: Range<u32>) -> Self {
        Self { block, warps, iterations, replay: Replay::default(), places: Vec::new(), overflowed: false }
    }

    pub fn finish(self, shared_layout: Vec<(GlobalId, u32)>, complete: bool) -> Replay {
        Replay { shared_layout, complete: complete && !self.overflowed, ..self.replay }
    }
}

impl Observer for Recorder {
    fn observe(&mut self, event: &Event) {
        let Event { site, position, phase, .. } = *event;
        if position.block != self.block {
            return;
        }
        if self.places.len() <= event.site_index {
            self.places.resize(event.site_index + 1, 0);
        }
        let place = &mut self.places[event.site_index];
        if *place == 0 {
            self.replay.iterations.push((site, vec![0; self.warps as usize]));
            *place = self.replay.iterations.len();
        }
        let (warp, iteration) = (position.warp, position.iteration);
        self.replay.iterations[*place - 1].1[warp as usize] = iteration + 1;
        if self.iterations.contains(&iteration) {
            self.overflowed |= self.replay.requests.len() == MAX_REQUESTS;
            if !self.overflowed {
                let (request, values) = (event.request.clone(), event.values.copied());
                self.replay.requests.push(Recorded { site, warp, iteration, phase, request, values });
            }
        }
    }
}
