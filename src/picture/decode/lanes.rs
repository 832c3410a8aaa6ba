//! Following four stretches of a sequential scan at once, with no branch that is hard to foresee.
//!
//! A lane starts at a guess, and soon falls into step with the codes. It counts only if the lane before it
//! arrives at the very same place. [`super::scan`] follows one code after another, and is the reference.

use super::codes::{ENDS_BLOCK, Leaps, SHORT_BITS, Unit, window_at};

/// Fewer bytes leave the lanes little to do after their run-ups.
pub(super) const WORTH_LANES: usize = 16 << 10;
/// The bits in which a lane nearly always falls into step.
const RUN_UP: usize = 8 << 10;
/// The bits that are left to the plain way, which knows how a scan may end.
const LAST_BITS: usize = 512;
/// The standard allows ten blocks in a minimum coded unit (MCU).
const MOST_BLOCKS: usize = 16;
/// How many blocks a [`Place`] can count.
const COUNTED: usize = 256;

struct Course<'a> {
    bytes: &'a [u8],
    /// By a block's count from the start of an MCU: its leaps, from its start and from inside it.
    leaps: [&'a [Leaps; 2]; COUNTED],
    /// By its place in the MCU, a block's component.
    owners: Vec<&'a Unit>,
}

/// From the lowest bit: the next coefficient in 7, the blocks since some MCU started in 9, and the next bit
/// of the scan. So a step is one addition, and four places fit in registers.
type Place = u64;

#[derive(Clone, Copy, Default)]
struct Lane {
    /// Between runs, it counts the blocks of the current MCU alone.
    place: Place,
    mcus: usize,
    has_fault: bool,
}

fn bit_of(place: Place) -> usize {
    (place >> 16) as usize
}

fn blocks_of(place: Place) -> usize {
    (place >> 7) as usize % COUNTED
}

/// How many sound MCUs `bytes` starts with, short of its end, and the bit after them. `None` where the
/// plain way must decide.
#[inline(always)]
pub(super) fn follow(bytes: &[u8], units: &[Unit]) -> Option<(usize, usize)> {
    let owners = units.iter().flat_map(|unit| std::iter::repeat_n(unit, unit.blocks));
    // Zeroed bytes are good codes, and need a closer look.
    if bytes.len() < WORTH_LANES
        || owners.clone().count() > MOST_BLOCKS
        || memchr::memmem::find(bytes, &[0; 14]).is_some()
    {
        return None;
    }
    let owners: Vec<&Unit> = owners.collect();
    let tables: Vec<_> = owners.iter().map(|unit| unit.leaps.as_deref()).collect::<Option<_>>()?;
    let course = Course { bytes, leaps: std::array::from_fn(|block| tables[block % tables.len()]), owners };

    let starts: [usize; 4] = std::array::from_fn(|lane| lane * 2 * bytes.len());
    let mut lanes = starts.map(|bit| Lane { place: (bit as Place) << 16, ..Lane::default() });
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
            whole =
                Lane { mcus: whole.mcus + lane.mcus, has_fault: whole.has_fault || lane.has_fault, ..lane };
        }
        course.run_alone(&mut whole, |place| bit_of(place) < end);
    }
    course.run_alone(&mut whole, |place| place as u16 != 0);
    let end = bit_of(whole.place);
    (!whole.has_fault && end <= 8 * bytes.len()).then_some((whole.mcus, end))
}

impl Course<'_> {
    #[inline(always)]
    fn run(&self, lanes: &mut [Lane; 4], ends: [usize; 4]) {
        /// No step is longer: a code of 16 bits, and a value of 15.
        const LONGEST_STEP: usize = 32;
        loop {
            let left = lanes.iter().zip(ends).map(|(lane, end)| end.saturating_sub(bit_of(lane.place)));
            let steps = (left.min().unwrap_or(0) / LONGEST_STEP).min(COUNTED - MOST_BLOCKS);
            if steps == 0 {
                break;
            }
            let [mut a, mut b, mut c, mut d] = lanes.map(|lane| lane.place);
            for _ in 0..steps {
                a = self.step(a, &mut lanes[0].has_fault);
                b = self.step(b, &mut lanes[1].has_fault);
                c = self.step(c, &mut lanes[2].has_fault);
                d = self.step(d, &mut lanes[3].has_fault);
            }
            for (lane, place) in lanes.iter_mut().zip([a, b, c, d]) {
                self.settle(lane, place);
            }
        }
        for (lane, end) in lanes.iter_mut().zip(ends) {
            self.run_alone(lane, |place| bit_of(place) < end);
        }
    }

    fn run_alone(&self, lane: &mut Lane, goes_on: impl Fn(Place) -> bool) {
        while goes_on(lane.place) {
            let place = self.step(lane.place, &mut lane.has_fault);
            self.settle(lane, place);
        }
    }

    /// Puts `lane` at `place`, and moves the whole MCUs in that to its count.
    fn settle(&self, lane: &mut Lane, place: Place) {
        let mcus = blocks_of(place) / self.owners.len();
        lane.place = place - (((mcus * self.owners.len()) as Place) << 7);
        lane.mcus += mcus;
    }

    #[inline(always)]
    fn step(&self, place: Place, has_fault: &mut bool) -> Place {
        let window = window_at(self.bytes, bit_of(place));
        let leap = self.leaps[blocks_of(place)][usize::from(!place.is_multiple_of(128))]
            [(window >> (64 - SHORT_BITS)) as usize];
        let after = place + Place::from(leap);
        if after & 64 != 0 {
            return self.one_code(place, has_fault);
        }
        // A new block starts at its first coefficient.
        after & !Place::from((leap as i8 >> 7) as u8 >> 1)
    }

    /// The place after one code and its value.
    #[cold]
    fn one_code(&self, place: Place, has_fault: &mut bool) -> Place {
        let Unit { dc, ac, .. } = self.owners[blocks_of(place) % self.owners.len()];
        let coefficient = place as u32 % 128;
        let found = if coefficient == 0 { dc } else { ac }.find(window_at(self.bytes, bit_of(place)));
        *has_fault |= found.is_err();
        let [length, run, size] = found.unwrap_or([1, 0, 0]);
        let after = match coefficient + run + 1 {
            _ if coefficient == 0 => 1,
            _ if size == 0 && run < 15 => ENDS_BLOCK,
            after @ 64.. => {
                *has_fault |= after > 64 && size > 0;
                ENDS_BLOCK
            }
            after => after,
        };
        place + Place::from((length + size) << 16 | after) - Place::from(coefficient)
    }
}
