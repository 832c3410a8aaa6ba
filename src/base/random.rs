//! Keyed randomness that never changes: cards on paper depend on every bit of it.
//!
//! ChaCha20 turns a seed and a purpose into a [`Key`]. The streams and permutations made from a
//! key use a much cheaper mixer, as a face takes dozens of draws. They are statistically sound,
//! not cryptographic.

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// The source of all randomness for one purpose under one seed. Make it once and keep it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Key([u64; 3]);

impl Key {
    /// Keys of different purposes, which are names of up to 24 bytes, are unrelated.
    pub(crate) fn new(seed: u64, purpose: &'static str) -> Self {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&seed.to_le_bytes());
        bytes[8..][..purpose.len()].copy_from_slice(purpose.as_bytes());
        let mut chacha = ChaCha20Rng::from_seed(bytes);
        Self(std::array::from_fn(|_| chacha.next_u64()))
    }

    /// The stream for item `index`. Any can be made alone, in a few nanoseconds.
    #[inline]
    pub(crate) fn stream(&self, index: u64) -> Stream {
        let [first, second, third] = self.0;
        let state = mix(mix(index.wrapping_mul(WEYL) ^ first) ^ second);
        Stream { state, mask: mix(state ^ third) }
    }
}

/// 2^64 divided by the golden ratio.
const WEYL: u64 = 0x9E37_79B9_7F4A_7C15;

/// SplitMix64's finaliser: a bijection in which each input bit flips half of the output.
#[inline]
fn mix(mut word: u64) -> u64 {
    word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

/// A sequence of random draws.
#[derive(Debug, Clone)]
pub(crate) struct Stream {
    state: u64,
    /// Keeps apart two streams whose states run into each other.
    mask: u64,
}

impl Stream {
    /// 64 random bits.
    #[inline]
    pub(crate) fn word(&mut self) -> u64 {
        self.state = self.state.wrapping_add(WEYL);
        mix(self.state ^ self.mask)
    }

    /// A number in `0..bound`, each exactly as likely. `bound` must not be zero.
    #[inline]
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        scale(&mut self.word_for(bound), bound)
    }

    /// A word that [`scale`] turns into unbiased draws whose bounds multiply to `product`.
    #[inline]
    fn word_for(&mut self, product: u64) -> u64 {
        loop {
            let word = self.word();
            let rest = word.wrapping_mul(product);
            // Lemire's rejection; the first test nearly always spares the division.
            if rest >= product || rest >= product.wrapping_neg() % product {
                return word;
            }
        }
    }

    /// Puts `items` in a random order, each order exactly as likely.
    #[inline]
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        let mut left = items.len();
        while left > 1 {
            // Fisher and Yates, with as many draws from one word as fit in it.
            let mut product = left as u64;
            let mut rest = left - 1;
            while rest > 1 && product < 1 << 44 && rest < 1 << 12 {
                product *= rest as u64;
                rest -= 1;
            }
            let mut word = self.word_for(product);
            while left > rest {
                items.swap(left - 1, scale(&mut word, left as u64) as usize);
                left -= 1;
            }
        }
    }
}

/// Takes a draw in `0..bound` off the top of `word`, which is read as a fraction.
#[inline]
fn scale(word: &mut u64, bound: u64) -> u64 {
    let wide = u128::from(*word) * u128::from(bound);
    *word = wide as u64;
    (wide >> 64) as u64
}

/// A random order of `0..size` in which any place can be looked up alone, with no table.
///
/// It is a Feistel network over the next power of two, so it is one-to-one whatever its keys.
/// A result that is too large goes through again until it fits.
#[derive(Debug, Clone)]
pub(crate) struct Permutation {
    size: u128,
    low_bits: u32,
    masks: [u64; 2],
    keys: [[u64; 2]; 8],
    double_rounds: usize,
}

impl Permutation {
    /// `size` must not be zero.
    pub(crate) fn new(key: Key, size: u128) -> Self {
        let bits = (u128::BITS - (size - 1).leading_zeros()).max(6);
        let low_bits = bits / 2;
        let mut stream = key.stream(u64::MAX);
        Self {
            size,
            low_bits,
            masks: [bits - low_bits, low_bits].map(|bits| u64::MAX >> (64 - bits)),
            keys: std::array::from_fn(|_| [stream.word(), stream.word()]),
            // Narrow halves take more rounds to look random.
            double_rounds: if bits < 32 { 8 } else { 3 },
        }
    }

    /// The number at place `index`. Places past the end start again from 0.
    #[inline]
    pub(crate) fn at(&self, index: u128) -> u128 {
        let index = if index < self.size { index } else { index % self.size };
        let [high_mask, low_mask] = self.masks;
        let mut high = (index >> self.low_bits) as u64;
        let mut low = index as u64 & low_mask;
        loop {
            for [first, second] in &self.keys[..self.double_rounds] {
                high = high.wrapping_add(mix(low ^ first)) & high_mask;
                low = low.wrapping_add(mix(high ^ second)) & low_mask;
            }
            let value = u128::from(high) << self.low_bits | u128::from(low);
            if value < self.size {
                return value;
            }
        }
    }
}

/// Fails unless `counts` could have come from equally likely outcomes: Pearson's statistic must lie
/// within five standard deviations of its mean.
#[cfg(test)]
#[track_caller]
pub(crate) fn assert_uniform(counts: &[u32]) {
    let expected = counts.iter().map(|&count| f64::from(count)).sum::<f64>() / counts.len() as f64;
    let statistic: f64 = counts.iter().map(|&count| (f64::from(count) - expected).powi(2) / expected).sum();
    let freedom = (counts.len() - 1) as f64;
    // Wilson and Hilferty: the cube root is close to normal.
    let variance = 2.0 / (9.0 * freedom);
    let deviations = (libm::cbrt(statistic / freedom) - 1.0 + variance) / variance.sqrt();
    assert!(deviations < 5.0, "chi-squared is {statistic:.1} for {freedom} degrees of freedom");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_never_change() {
        let key = Key::new(1, "test");
        let mut stream = key.stream(2);
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
        stream.shuffle(&mut items);
        let mut long: Vec<u32> = (0..5_000).collect();
        stream.shuffle(&mut long);
        let places = [10, 1 << 40, u128::MAX].map(|size| Permutation::new(key, size).at(3));
        let drawn = format!("{items:?} {} {} {places:?}", long[0], stream.below(1_000));
        assert_eq!(
            drawn,
            "[4, 2, 5, 7, 6, 3, 0, 1] 1249 790 [9, 2073094481, 187298491408656288252928595945342586603]"
        );
    }

    #[test]
    fn seed_purpose_and_index_each_change_the_stream() {
        let words = [(1, "a", 0), (2, "a", 0), (1, "b", 0), (1, "a", 1)]
            .map(|(seed, purpose, index)| Key::new(seed, purpose).stream(index).word());
        assert!((1..4).all(|index| !words[..index].contains(&words[index])));
    }

    #[test]
    fn a_bound_near_the_word_size_has_no_bias() {
        // Without rejection, multiples of three would come up twice as often.
        let mut stream = Key::new(1, "test").stream(0);
        let mut counts = [0; 3];
        for _ in 0..3_000 {
            counts[(stream.below(3 << 62) % 3) as usize] += 1;
        }
        assert_uniform(&counts);
    }

    #[test]
    fn a_shuffle_takes_any_two_items_to_any_two_places() {
        let key = Key::new(7, "test");
        for length in [2, 5, 36] {
            let mut counts = vec![0; length * length];
            for index in 0..40_000 {
                let mut items: Vec<usize> = (0..length).collect();
                key.stream(index).shuffle(&mut items);
                counts[items[0] * length + items[length - 1]] += 1;
            }
            counts.retain(|&count| count > 0);
            assert_eq!(counts.len(), length * (length - 1));
            assert_uniform(&counts);
        }
    }

    #[test]
    fn a_permutation_gives_every_number_once() {
        for size in (1..70).chain([255, 256, 257, 3_003, 70_000]) {
            let permutation = Permutation::new(Key::new(size as u64, "test"), size);
            let mut values: Vec<u128> = (0..size).map(|index| permutation.at(index)).collect();
            values.sort_unstable();
            assert!(values.into_iter().eq(0..size));
        }
    }

    #[test]
    fn neighbouring_places_of_a_permutation_are_unrelated() {
        for size in [1 << 20, 1 << 32, 111_007_923_832_370_565, u128::MAX] {
            let permutation = Permutation::new(Key::new(3, "test"), size);
            let mut tops = [0; 256];
            let mut bottoms = [0; 256];
            for index in 0..20_000 {
                let [a, b] = [0, 1].map(|next| permutation.at(2 * index + next));
                tops[(a / size.div_ceil(16) * 16 + b / size.div_ceil(16)) as usize] += 1;
                bottoms[(a % 16 * 16 + b % 16) as usize] += 1;
            }
            assert_uniform(&tops);
            assert_uniform(&bottoms);
        }
    }
}
