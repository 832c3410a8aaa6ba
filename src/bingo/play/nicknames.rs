//! What callers of 90-ball traditionally say before each number, in versions that suit any audience.

#[rustfmt::skip]
const NICKNAMES: [&str; 90] = [
    "Kelly's eye", "One little duck", "Cup of tea", "Knock at the door", "Man alive", "Half a dozen", "Lucky seven",
    "Garden gate", "Doctor's orders", "Cock and hen", "Legs eleven", "One dozen", "Unlucky for some",
    "Valentine's Day", "Young and keen", "Sweet sixteen", "Dancing queen", "Coming of age", "Goodbye teens",
    "One score", "Key of the door", "Two little ducks", "Thee and me", "Two dozen", "Duck and dive", "Pick and mix",
    "Gateway to heaven", "In a state", "Rise and shine", "Burlington Bertie", "Get up and run", "Buckle my shoe",
    "All the threes", "Ask for more", "Jump and jive", "Three dozen", "More than eleven", "Christmas cake",
    "All the steps", "Life begins", "Time for fun", "Winnie the Pooh", "Down on your knees", "All the fours",
    "Halfway there", "Up to tricks", "Four and seven", "Four dozen", "PC", "Half a century", "Tweak of the thumb",
    "Deck of cards", "Stuck in the tree", "Clean the floor", "Snakes alive", "Was it worth it", "All the beans",
    "Make them wait", "Brighton line", "Five dozen", "Baker's bun", "Tickety-boo", "Tickle me", "Red raw",
    "Old age pension", "Clickety click", "Stairway to heaven", "Saving grace", "Either way up",
    "Three score and ten", "Bang on the drum", "Six dozen", "Queen bee", "Candy store", "Strive and strive",
    "Trombones", "Sunset strip", "Heaven's gate", "One more time", "Eight and blank", "Stop and run",
    "Straight on through", "Time for tea", "Seven dozen", "Staying alive", "Between the sticks", "Torquay in Devon",
    "All the eights", "Nearly there", "Top of the shop",
];

/// That of a ball from 1 to 90.
pub(super) fn nickname(ball: u16) -> Option<&'static str> {
    NICKNAMES.get(usize::from(ball).checked_sub(1)?).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dozens_and_the_doubles_are_on_their_numbers() {
        let dozens: Vec<u16> = (1..=90).filter(|&ball| nickname(ball).unwrap().ends_with("dozen")).collect();
        assert_eq!(dozens, [6, 12, 24, 36, 48, 60, 72, 84]);
        assert_eq!(
            [11, 22, 66, 90].map(nickname),
            ["Legs eleven", "Two little ducks", "Clickety click", "Top of the shop"].map(Some)
        );
    }
}
