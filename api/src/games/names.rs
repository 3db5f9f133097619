//! Readable names for games that were not given one.

use domain::GameId;

const ADJECTIVES: &str = "Amber Autumn Bold Brave Breezy Bright Calm Clever Copper Coral Crimson \
    Curious Dapper Daring Eager Emerald Fleet Frosty Gentle Golden Happy Hidden Indigo Ivory Jolly \
    Keen Lively Lucky Lunar Mellow Merry Misty Nimble Noble Patient Plucky Polar Proud Quiet Rapid \
    Rustic Sandy Scarlet Silver Snowy Steady Sunny Swift Tidy Velvet Vivid Wise";

const NOUNS: &str = "Acorn Anchor Badger Beacon Birch Canyon Cedar Comet Compass Crane Dolphin \
    Dune Ember Falcon Fern Finch Fjord Fox Glacier Harbour Hedgehog Heron Island Kestrel Kite \
    Lagoon Lantern Lynx Maple Meadow Meteor Oasis Orchard Otter Owl Panda Pebble Penguin Puffin \
    Raven Reef River Robin Sparrow Summit Thistle Tortoise Valley Walrus Willow Wren Zebra";

/// Such as `Plucky Heron`.
pub fn readable(id: GameId) -> String {
    let mut rng = fastrand::Rng::with_seed(id.bits() as u64);
    let mut pick = |words: &'static str| rng.choice(words.split(' ').collect::<Vec<_>>());
    [pick(ADJECTIVES), pick(NOUNS)].map(Option::unwrap_or_default).join(" ")
}

/// Whether [`readable`] gives this name to some game.
pub fn is_readable(name: &str) -> bool {
    let has = |words: &str, word| words.split(' ').any(|it| it == word);
    name.split_once(' ')
        .is_some_and(|(adjective, noun)| has(ADJECTIVES, adjective) && has(NOUNS, noun))
}
