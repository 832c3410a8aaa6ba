//! Huffman codes: chosen from a histogram, and described in a block header.

use super::bits::Bits;

/// How far back a match may reach.
pub(super) const WINDOW: usize = 32_768;
pub(crate) const MIN_MATCH: usize = 3;
pub(crate) const MAX_MATCH: usize = 258;
const END_OF_BLOCK: usize = 256;

/// How often each symbol is expected. A symbol with a count of zero gets no code.
#[derive(Debug, Clone)]
pub(crate) struct Histogram {
    symbols: [u32; 286],
    distances: [u32; 30],
}

impl Histogram {
    /// The count for a symbol seen in a sample. It outweighs those that are only there in case.
    pub(super) const OBSERVED: u32 = 8;

    /// Every literal and length can be written, and every distance if `far` is set; otherwise
    /// only distances 1 and 2.
    pub(crate) fn new(far: bool) -> Self {
        Self { symbols: [1; 286], distances: std::array::from_fn(|index| u32::from(far || index < 2)) }
    }

    /// For matches at a distance of 1, with every literal and length expected `least` times.
    pub(super) fn of_runs(least: u32) -> Self {
        Self { symbols: [least; 286], ..Self::new(false) }
    }

    pub(crate) fn add_literal(&mut self, byte: u8, count: u32) {
        self.symbols[usize::from(byte)] += count;
    }

    pub(crate) fn add_match(&mut self, length: usize, distance: usize, count: u32) {
        self.symbols[length_symbol(length).0] += count;
        self.distances[distance_symbol(distance).0] += count;
    }
}

/// The symbol for a match length, and its extra bits.
fn length_symbol(length: usize) -> (usize, Bits) {
    let over = length - MIN_MATCH;
    if length == MAX_MATCH {
        return (285, Bits::default());
    }
    let extra = (over | 4).ilog2() - 2;
    (257 + 4 * extra as usize + (over >> extra), Bits::new(over as u64 & ((1 << extra) - 1), extra))
}

#[inline]
fn distance_symbol(distance: usize) -> (usize, Bits) {
    let over = distance - 1;
    let extra = (over | 2).ilog2() - 1;
    (2 * extra as usize + (over >> extra), Bits::new(over as u64 & ((1 << extra) - 1), extra))
}

/// The codes of one block.
#[derive(Debug)]
pub(crate) struct Code {
    opening: Vec<Bits>,
    literals: [Bits; 256],
    /// By match length, with the extra bits.
    lengths: [Bits; MAX_MATCH + 1],
    distances: Vec<Bits>,
    end: Bits,
}

impl Code {
    /// For a stream that is a single block.
    pub(crate) fn new(histogram: &Histogram) -> Self {
        Self::of_block(histogram, 15, true)
    }

    /// For a block among others. No literal's code has more than `longest` bits.
    pub(super) fn of_inner_block(histogram: &Histogram, longest: u32) -> Self {
        Self::of_block(histogram, longest, false)
    }

    fn of_block(histogram: &Histogram, longest: u32, is_alone: bool) -> Self {
        let symbols = huffman(&histogram.symbols, longest);
        let mut distances = huffman(&histogram.distances, 15);
        distances.truncate(distances.iter().rposition(|bits| bits.count() > 0).map_or(1, |last| last + 1));
        Self {
            opening: opening(&symbols, &distances, is_alone),
            literals: std::array::from_fn(|byte| symbols[byte]),
            lengths: std::array::from_fn(|length| {
                let (symbol, extra) = length_symbol(length.max(MIN_MATCH));
                symbols[symbol].then(extra)
            }),
            distances,
            end: symbols[END_OF_BLOCK],
        }
    }

    /// The block header, after the zlib header if the block is alone.
    pub(crate) fn opening(&self) -> &[Bits] {
        &self.opening
    }

    #[inline]
    pub(crate) fn literal(&self, byte: u8) -> Bits {
        self.literals[usize::from(byte)]
    }

    /// Copies `length` bytes from `distance` back.
    #[inline]
    pub(crate) fn copy(&self, length: usize, distance: usize) -> Bits {
        let (symbol, extra) = distance_symbol(distance);
        self.lengths[length].then(self.distances[symbol]).then(extra)
    }

    /// The first half of a copy.
    #[inline]
    pub(super) fn length(&self, length: usize) -> Bits {
        self.lengths[length]
    }

    /// The second half.
    #[inline]
    pub(super) fn distance(&self, distance: usize) -> Bits {
        let (symbol, extra) = distance_symbol(distance);
        self.distances[symbol].then(extra)
    }

    pub(crate) fn end(&self) -> Bits {
        self.end
    }
}

fn opening(symbols: &[Bits], distances: &[Bits], is_alone: bool) -> Vec<Bits> {
    const REPEAT: usize = 16;
    const ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
    let lengths: Vec<usize> = symbols.iter().chain(distances).map(|bits| bits.count() as usize).collect();
    let mut tokens = Vec::new();
    for run in lengths.chunk_by(|a, b| a == b) {
        tokens.push((run[0], Bits::default()));
        for repeats in run[1..].chunks(6) {
            match repeats.len() {
                3.. => tokens.push((REPEAT, Bits::new(repeats.len() as u64 - 3, 2))),
                _ => tokens.extend(repeats.iter().map(|&length| (length, Bits::default()))),
            }
        }
    }
    let mut counts = [0; 19];
    for &(symbol, _) in tokens.iter() {
        counts[symbol] += 1;
    }
    let code = huffman(&counts, 7);
    let fields = [
        if is_alone { (0x0178, 16) } else { (0, 0) }, // zlib: deflate with a 32 KiB window
        (0b100 | u64::from(is_alone), 3),             // a block with codes of its own
        (symbols.len() as u64 - 257, 5),
        (distances.len() as u64 - 1, 5),
        (ORDER.len() as u64 - 4, 4),
    ];
    let mut words = Vec::new();
    (fields.into_iter().map(|(value, count)| Bits::new(value, count)))
        .chain(ORDER.map(|symbol| Bits::new(code[symbol].count().into(), 3)))
        .chain(tokens.into_iter().map(|(symbol, extra)| code[symbol].then(extra)))
        .for_each(|bits| bits.append_to(&mut words, 0));
    words
}

/// The canonical code for `counts`, of which at least two are not zero.
fn huffman(counts: &[u32], longest: u32) -> Vec<Bits> {
    // Each count with its symbol below it, so that one quick sort orders both.
    let numbered = (0..).zip(counts).filter(|(_, count)| **count > 0);
    let mut used: Vec<u64> = numbered.map(|(symbol, &count)| u64::from(count) << 16 | symbol).collect();
    used.sort_unstable();
    let mut weights: Vec<u64> = used.iter().map(|both| both >> 16).collect();
    let depths = loop {
        let depths = tree_depths(&weights);
        if depths.iter().all(|&depth| depth <= longest) {
            break depths;
        }
        for weight in weights.iter_mut() {
            *weight = weight.div_ceil(2);
        }
    };
    let mut lengths = vec![0; counts.len()];
    // The next free code of each length, kept in the top bits. It starts after all the shorter ones.
    let mut next = [0u32; 17];
    for (both, length) in used.into_iter().zip(depths) {
        lengths[both as usize & 0xFFFF] = length;
        next[length as usize + 1] = next[length as usize + 1].wrapping_add(1 << (32 - length));
    }
    for length in 1..next.len() {
        next[length] = next[length].wrapping_add(next[length - 1]);
    }
    let mut code = vec![Bits::default(); counts.len()];
    for (bits, length) in code.iter_mut().zip(lengths).filter(|(_, length)| *length > 0) {
        let free = &mut next[length as usize];
        *bits = Bits::new(free.reverse_bits().into(), length);
        *free = free.wrapping_add(1 << (32 - length));
    }
    code
}

/// The depth of each leaf in a Huffman tree over ascending `leaves`.
fn tree_depths(leaves: &[u64]) -> Vec<u32> {
    let nodes = 2 * leaves.len() - 1;
    let mut weights = leaves.to_vec();
    let mut parents = vec![0; nodes];
    let mut leaf = 0;
    let mut branch = leaves.len();
    while weights.len() < nodes {
        let mut sum = 0;
        for _ in 0..2 {
            let take_leaf =
                leaf < leaves.len() && weights.get(branch).is_none_or(|&other| weights[leaf] <= other);
            let lightest = if take_leaf { &mut leaf } else { &mut branch };
            sum += weights[*lightest];
            parents[*lightest] = weights.len();
            *lightest += 1;
        }
        weights.push(sum);
    }
    let mut depths = vec![0; nodes];
    for node in (0..nodes - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.truncate(leaves.len());
    depths
}
