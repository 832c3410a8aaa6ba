// What the lists hold until someone types their own.

export const WORDS = `Apple,Balloon,Bicycle,Butterfly,Candle,Castle,Cloud,Dolphin,Dragon,Drum,Feather,Forest,Giraffe,Guitar,Island,\
Jigsaw,Kite,Ladder,Lemon,Lighthouse,Moon,Octopus,Penguin,Pirate,Rainbow,Robot,Rocket,Snowman,Tiger,Umbrella,Volcano,Whale`.replaceAll(",", "\n");

export const SONGS = `Title; Artist
Für Elise; Beethoven
Ode to Joy; Beethoven
Moonlight Sonata; Beethoven
The Blue Danube; Strauss
Clair de lune; Debussy
Boléro; Ravel
Canon in D; Pachelbel
Spring; Vivaldi
Winter; Vivaldi
Swan Lake; Tchaikovsky
1812 Overture; Tchaikovsky
Morning Mood; Grieg
Habanera; Bizet
Can-can; Offenbach
Hallelujah; Handel
Water Music; Handel
Air; Bach
Toccata and Fugue; Bach
Turkish March; Mozart
Lacrimosa; Mozart
Jupiter; Holst
Nimrod; Elgar
The Entertainer; Joplin
Minute Waltz; Chopin
Ave Maria; Schubert
Lullaby; Brahms
William Tell; Rossini
Nessun dorma; Puccini
Finlandia; Sibelius
Danse macabre; Saint-Saëns`;

/** @returns {Omit<import("./work.js").Game, "id">[]} */
export const games = () => [
  { name: "Warm-up", sponsor: "", stages: [{ pattern: "line", prize: "A box of chocolates" }] },
  { name: "", sponsor: "", stages: [{ pattern: "two lines", prize: "" }] },
  { name: "Jackpot", sponsor: "", stages: [{ pattern: "line", prize: "" }, { pattern: "full house", prize: "The hamper" }] },
];
