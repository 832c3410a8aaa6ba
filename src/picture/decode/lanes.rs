//! Following four stretches of a sequential scan at once, with no branch that is hard to foresee.
//!
//! A lane starts at a guess, and soon falls into step with the codes. It counts only if the lane before it
//! arrives at the very same place. [`super::scan`] follows one code after another, and is the reference.

use std::sync::{Arc, Mutex, PoisonError};

use super::codes::{Codes, ENDS_BLOCK, Leaps, SHORT_BITS, window_at};

/// Fewer bytes are followed in less time than it takes to make the tables.
pub(super) const WORTH_LANES: usize = 16 << 10;
/// The bits in which a lane nearly always falls into step.
const RUN_UP: usize = 8 << 10;
/// The bits that are left to the plain way, which knows how a scan may end.
const LAST_BITS: usize = 512;
/// The standard allows ten blocks in a minimum coded unit (MCU).
const STATES: usize = 32;

/// The codes of one component, and how many blocks it has in an MCU.
pub(super) type Member<'a> = (usize, &'a Codes, &'a Codes);

struct Course<'a> {
    bytes: &'a [u8],
    /// A state is twice a block's place in the MCU, and one more once its DC code has passed.
    leaps: [&'a Leaps; STATES],
    codes: [&'a Codes; STATES],
    /// The state after a step inside a block, and after one that ends it.
    next: [[u8; 2]; STATES],
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Place {
    bit: usize,
    state: usize,
    /// The next coefficient.
    coefficient: u32,
}

#[derive(Clone, Copy, Default)]
struct Lane {
    place: Place,
    blocks: usize,
    has_fault: bool,
}

/// How many sound MCUs `bytes` starts with, short of its end, and the bit after them. `None` where the
/// plain way must decide.
#[inline(always)]
pub(super) fn follow(bytes: &[u8], members: &[Member]) -> Option<(usize, usize)> {
    let blocks: usize = members.iter().map(|(blocks, ..)| blocks).sum();
    // Zeroed bytes are good codes, and need a closer look.
    if bytes.len() < WORTH_LANES || 2 * blocks > STATES || memchr::memmem::find(bytes, &[0; 14]).is_some() {
        return None;
    }
    let tables: Vec<_> = members.iter().map(|(_, dc, ac)| leaps_of(dc, ac)).collect();
    let mut course = Course {
        bytes,
        leaps: [&tables[0][0]; STATES],
        codes: [members[0].1; STATES],
        next: [[0; 2]; STATES],
    };
    let owners = members.iter().zip(&tables).flat_map(|owner| std::iter::repeat_n(owner, owner.0.0));
    for (block, (&(_, dc, ac), leaps)) in owners.enumerate() {
        for (state, (codes, leaps)) in (2 * block..).zip([(dc, &leaps[0]), (ac, &leaps[1])]) {
            course.codes[state] = codes;
            course.leaps[state] = leaps;
            course.next[state] = [2 * block + 1, 2 * ((block + 1) % blocks)].map(|state| state as u8);
        }
    }

    let starts: [usize; 4] = std::array::from_fn(|lane| lane * 2 * bytes.len());
    let mut lanes = starts.map(|bit| Lane { place: Place { bit, ..Place::default() }, ..Lane::default() });
    course.run(&mut lanes, starts.map(|bit| bit + RUN_UP));
    for lane in &mut lanes[1..] {
        *lane = Lane { place: lane.place, ..Lane::default() };
    }
    let entered = lanes.map(|lane| lane.place);
    let ends = [starts[1] + RUN_UP, starts[2] + RUN_UP, starts[3] + RUN_UP, 8 * bytes.len() - LAST_BITS];
    course.run(&mut lanes, ends);

    let mut whole = lanes[0];
    for ((lane, entered), end) in lanes.into_iter().zip(entered).zip(ends).skip(1) {
        if whole.place == entered {
            whole = Lane {
                place: lane.place,
                blocks: whole.blocks + lane.blocks,
                has_fault: whole.has_fault || lane.has_fault,
            };
        }
        course.run_alone(&mut whole, end);
    }
    while whole.place.state != 0 && !whole.has_fault {
        course.step(&mut whole);
    }
    (!whole.has_fault && whole.place.bit <= 8 * bytes.len())
        .then_some((whole.blocks / blocks, whole.place.bit))
}

/// Most files have the standard's own codes, so the last few tables are kept.
fn leaps_of(dc: &Codes, ac: &Codes) -> Arc<[Leaps; 2]> {
    type Known = ([Codes; 2], Arc<[Leaps; 2]>);
    static KNOWN: Mutex<Vec<Known>> = Mutex::new(Vec::new());
    let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let found =
        known().iter().find(|(codes, _)| codes.each_ref() == [dc, ac]).map(|(_, leaps)| leaps.clone());
    found.unwrap_or_else(|| {
        let leaps = Arc::new(ac.leaps(dc));
        let mut known = known();
        known.truncate(7);
        known.insert(0, ([dc.clone(), ac.clone()], leaps.clone()));
        leaps
    })
}

impl Course<'_> {
    #[inline(always)]
    fn run(&self, lanes: &mut [Lane; 4], ends: [usize; 4]) {
        /// No step is longer: a code of 16 bits, and a value of 15.
        const LONGEST_STEP: usize = 32;
        let [mut a, mut b, mut c, mut d] = *lanes;
        loop {
            let left =
                [a, b, c, d].into_iter().zip(ends).map(|(lane, end)| end.saturating_sub(lane.place.bit));
            let steps = left.min().unwrap_or(0) / LONGEST_STEP;
            if steps == 0 {
                break;
            }
            for _ in 0..steps {
                self.step(&mut a);
                self.step(&mut b);
                self.step(&mut c);
                self.step(&mut d);
            }
        }
        *lanes = [a, b, c, d];
        lanes.iter_mut().zip(ends).for_each(|(lane, end)| self.run_alone(lane, end));
    }

    #[inline(always)]
    fn run_alone(&self, lane: &mut Lane, end: usize) {
        while lane.place.bit < end {
            self.step(lane);
        }
    }

    #[inline(always)]
    fn step(&self, Lane { place, blocks, has_fault }: &mut Lane) {
        let state = place.state % STATES;
        let window = window_at(self.bytes, place.bit);
        let [length, passed] = self.leaps[state][(window >> (64 - SHORT_BITS)) as usize];
        let (mut length, mut after) = (u32::from(length), place.coefficient + u32::from(passed));
        if after & 64 != 0 {
            let step = one_code(self.codes[state], window, place.coefficient);
            *has_fault |= step.is_none();
            (length, after) = step.unwrap_or((1, ENDS_BLOCK));
        }
        let ends = after / ENDS_BLOCK;
        place.bit += length as usize;
        place.coefficient = after & ends.wrapping_sub(1);
        place.state = self.next[state][ends as usize % 2].into();
        *blocks += ends as usize;
    }
}

/// The bits of one code with its value, and the next coefficient or [`ENDS_BLOCK`].
#[cold]
fn one_code(codes: &Codes, window: u64, coefficient: u32) -> Option<(u32, u32)> {
    let [length, run, size] = codes.find(window).ok()?;
    let after = match coefficient + run + 1 {
        _ if coefficient == 0 => 1,
        _ if size == 0 && run < 15 => ENDS_BLOCK,
        65.. if size > 0 => return None,
        64.. => ENDS_BLOCK,
        after => after,
    };
    Some((length + size, after))
}
