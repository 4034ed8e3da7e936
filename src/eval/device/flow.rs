//! Which of a warp's lanes are running, and where the others wait.

use super::code::Pc;

const NOWHERE: Pc = Pc::MAX;

/// The lanes of one call.
#[derive(Debug, Default)]
pub struct Flow {
    /// Where the active lanes are, while the warp is not running.
    pub pc: Pc,
    pub active: u32,
    /// The lanes that have not returned.
    pub alive: u32,
    /// The lowest address at which lanes wait.
    pub next: Pc,
    /// By falling address.
    waiting: Vec<(Pc, u32)>,
    /// Lanes that were spinning, and have let the others go ahead.
    parked: Vec<(Pc, u32)>,
}

impl Flow {
    #[inline(always)]
    pub fn start(&mut self, pc: Pc, lanes: u32) {
        (self.pc, self.active, self.alive, self.next) = (pc, lanes, lanes, NOWHERE);
        self.waiting.clear();
        self.parked.clear();
    }

    #[inline(always)]
    pub fn has_lanes_at(&self, pc: Pc) -> bool {
        self.next == pc || self.next < pc && self.waiting.iter().any(|waiting| waiting.0 == pc)
    }

    /// Sends the active lanes to an address. Yields where the lanes that now run are.
    #[inline(always)]
    pub fn go(&mut self, target: Pc) -> Pc {
        if target < self.next { target } else { self.catch_up(target) }
    }

    #[inline(never)]
    fn catch_up(&mut self, target: Pc) -> Pc {
        let Some((pc, lanes)) = self.waiting.pop() else { return target };
        if pc == target {
            self.active |= lanes;
            self.next = self.waiting.last().map_or(NOWHERE, |waiting| waiting.0);
        } else {
            self.wait(target, self.active);
            self.active = lanes;
        }
        pc
    }

    /// Sends the lanes of `taken` one way and the other active lanes another.
    #[inline(never)]
    pub fn split(&mut self, taken: u32, then: Pc, otherwise: Pc) -> Pc {
        let rest = self.active & !taken;
        let (first, later) = if then < otherwise {
            ((then, taken), (otherwise, rest))
        } else {
            ((otherwise, rest), (then, taken))
        };
        self.wait(later.0, later.1);
        self.active = first.1;
        self.go(first.0)
    }

    #[inline(always)]
    pub fn wait(&mut self, pc: Pc, lanes: u32) {
        let place = self.waiting.iter().rposition(|waiting| waiting.0 >= pc);
        match place {
            Some(place) if self.waiting[place].0 == pc => self.waiting[place].1 |= lanes,
            _ => {
                self.waiting.push((pc, lanes));
                let (mut at, place) = (self.waiting.len() - 1, place.map_or(0, |place| place + 1));
                while at > place {
                    self.waiting.swap(at - 1, at);
                    at -= 1;
                }
            }
        }
        self.next = self.waiting.last().map_or(NOWHERE, |waiting| waiting.0);
    }

    /// Ends the active lanes, and yields where others go on.
    #[inline(always)]
    pub fn finish(&mut self) -> Option<Pc> {
        self.alive &= !self.active;
        if self.alive == 0 { None } else { self.resume() }
    }

    #[inline(never)]
    fn resume(&mut self) -> Option<Pc> {
        if self.waiting.is_empty() {
            self.unpark();
        }
        let (pc, lanes) = self.waiting.pop()?;
        (self.active, self.next) = (lanes, self.waiting.last().map_or(NOWHERE, |waiting| waiting.0));
        Some(pc)
    }

    /// Lets other lanes run ahead of the active ones, which are spinning at an address.
    pub fn give_way(&mut self, pc: Pc) -> Pc {
        self.parked.push((pc, self.active));
        self.resume().unwrap_or(pc)
    }

    /// Brings the active lanes, which are at an address, together with any that they ran ahead of. Yields
    /// where other lanes must run first.
    #[inline(always)]
    pub fn gather(&mut self, pc: Pc) -> Option<Pc> {
        if !self.parked.is_empty() {
            self.unpark();
        }
        Some(self.go(pc)).filter(|&next| next != pc)
    }

    fn unpark(&mut self) {
        while let Some((pc, lanes)) = self.parked.pop() {
            self.wait(pc, lanes);
        }
    }
}
