//! Which of a warp's lanes are running, and where the others wait.

use super::code::Pc;

const NOWHERE: Pc = Pc::MAX;
/// More than there are lanes to wait, and a power of two.
const SLOTS: usize = 64;

/// The lanes of one call.
pub struct Flow {
    /// Where the active lanes are, while the warp is not running.
    pub pc: Pc,
    pub active: u32,
    /// The lanes that have not returned.
    pub alive: u32,
    /// The lowest address at which lanes wait.
    pub next: Pc,
    /// By falling address, after one entry that stands for nowhere.
    waiting: [(Pc, u32); SLOTS],
    /// The place of the last of those.
    top: usize,
    /// Lanes that were spinning, and have let the others go ahead.
    parked: Vec<(Pc, u32)>,
}

impl Default for Flow {
    fn default() -> Self {
        Self {
            pc: 0,
            active: 0,
            alive: 0,
            next: NOWHERE,
            waiting: [(NOWHERE, 0); SLOTS],
            top: 0,
            parked: Vec::new(),
        }
    }
}

impl Flow {
    #[inline(always)]
    pub fn start(&mut self, pc: Pc, lanes: u32) {
        (self.pc, self.active, self.alive, self.next) = (pc, lanes, lanes, NOWHERE);
        self.top = 0;
        self.parked.clear();
    }

    #[inline(always)]
    pub fn has_lanes_at(&self, pc: Pc) -> bool {
        self.next == pc || self.next < pc && self.waiting[self.place_of(pc) % SLOTS].0 == pc
    }

    /// Sends the active lanes to an address. Yields where the lanes that now run are.
    #[inline(always)]
    pub fn go(&mut self, target: Pc) -> Pc {
        if target < self.next { target } else { self.catch_up(target) }
    }

    #[inline(never)]
    fn catch_up(&mut self, target: Pc) -> Pc {
        let (pc, lanes) = self.pop();
        if pc == target {
            self.active |= lanes;
        } else {
            self.wait(target, self.active);
            self.active = lanes;
        }
        pc
    }

    #[inline(always)]
    fn pop(&mut self) -> (Pc, u32) {
        self.top -= 1;
        self.next = self.waiting[self.top % SLOTS].0;
        self.waiting[(self.top + 1) % SLOTS]
    }

    /// The last entry whose address is not below this one.
    #[inline(always)]
    fn place_of(&self, pc: Pc) -> usize {
        let mut place = self.top;
        while self.waiting[place % SLOTS].0 < pc {
            place -= 1;
        }
        place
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
        let place = self.place_of(pc);
        if self.waiting[place % SLOTS].0 == pc {
            self.waiting[place % SLOTS].1 |= lanes;
            return;
        }
        let mut entry = (pc, lanes);
        self.top += 1;
        for later in place + 1..self.top + 1 {
            entry = std::mem::replace(&mut self.waiting[later % SLOTS], entry);
        }
        self.next = self.waiting[self.top % SLOTS].0;
    }

    /// Ends the active lanes, and yields where others go on.
    #[inline(always)]
    pub fn finish(&mut self) -> Option<Pc> {
        self.alive &= !self.active;
        if self.alive == 0 { None } else { self.resume() }
    }

    #[inline(never)]
    fn resume(&mut self) -> Option<Pc> {
        if self.top == 0 {
            self.unpark();
        }
        (self.top > 0).then(|| {
            let (pc, lanes) = self.pop();
            self.active = lanes;
            pc
        })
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
