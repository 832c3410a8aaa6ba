//! The languages that cards are printed in, and dauber's own words in each.

use std::str::FromStr;

use crate::base::error::{Error, Result};
use crate::base::wording::quoted;

/// All that dauber itself puts on paper, in one language.
#[derive(Debug)]
pub(crate) struct Phrases {
    pub(crate) code: &'static str,
    /// What its speakers call it, and what English does.
    pub(crate) names: [&'static str; 2],
    pub(crate) free: &'static str,
    pub(super) name: &'static str,
    pub(super) book: &'static str,
    pub(super) series: &'static str,
    pub(super) seed: &'static str,
    /// The titles of 90-ball, 80-ball and 30-ball.
    pub(super) games: [&'static str; 3],
    pub(super) checklist: &'static str,
    /// How to use the checklist of numbers, and that of a list.
    pub(super) checklist_advice: [&'static str; 2],
    pub(super) slips: &'static str,
    pub(super) slips_advice: &'static str,
    pub(crate) game: &'static str,
    pub(super) programme: &'static str,
    pub(super) sponsored_by: &'static str,
    /// A line, two lines, a full card and the corners. English has the catalogue's names.
    patterns: Option<[&'static str; 4]>,
    /// In the order of the palette, with commas between.
    colors: &'static str,
}

pub(crate) static LANGUAGES: [Phrases; 7] = [
    Phrases {
        code: "en",
        names: ["english", "english"],
        free: "FREE",
        name: "Name",
        book: "Book",
        series: "Series",
        seed: "Seed",
        games: ["90-BALL BINGO", "80-BALL BINGO", "SPEED BINGO"],
        checklist: "Checklist",
        checklist_advice: [
            "As you call a number, write its turn in the box beside it.",
            "As you call an entry, write its turn in the box beside it.",
        ],
        slips: "Slips",
        slips_advice: "Cut along the lines, fold the slips and draw them from a bowl.",
        game: "Game",
        programme: "Programme",
        sponsored_by: "Sponsored by",
        patterns: None,
        colors: "red,orange,green,blue,purple,brown,yellow,pink,teal,grey,lime,navy,olive,aqua,maroon,black,blackout",
    },
    Phrases {
        code: "es",
        names: ["español", "spanish"],
        free: "LIBRE",
        name: "Nombre",
        book: "Talonario",
        series: "Serie",
        seed: "Semilla",
        games: ["BINGO DE 90 BOLAS", "BINGO DE 80 BOLAS", "BINGO RÁPIDO"],
        checklist: "Lista de control",
        checklist_advice: [
            "Al cantar un número, anota su turno en la casilla de al lado.",
            "Al cantar un elemento, anota su turno en la casilla de al lado.",
        ],
        slips: "Papeletas",
        slips_advice: "Recorta por las líneas, dobla las papeletas y sácalas de un cuenco.",
        game: "Partida",
        programme: "Programa",
        sponsored_by: "Patrocina",
        patterns: Some(["Línea", "Dos líneas", "Cartón lleno", "Cuatro esquinas"]),
        colors: "rojo,naranja,verde,azul,morado,marrón,amarillo,rosa,verde azulado,gris,lima,azul marino,oliva,\
                 celeste,granate,negro,cartón lleno",
    },
    Phrases {
        code: "fr",
        names: ["français", "french"],
        free: "LIBRE",
        name: "Nom",
        book: "Carnet",
        series: "Série",
        seed: "Graine",
        games: ["LOTO À 90 BOULES", "BINGO À 80 BOULES", "BINGO EXPRESS"],
        checklist: "Liste de contrôle",
        checklist_advice: [
            "À chaque numéro annoncé, notez son rang dans la case voisine.",
            "À chaque élément annoncé, notez son rang dans la case voisine.",
        ],
        slips: "Étiquettes",
        slips_advice: "Découpez le long des traits, pliez les étiquettes et tirez-les d’un bol.",
        game: "Partie",
        programme: "Programme",
        sponsored_by: "Offert par",
        patterns: Some(["Une ligne", "Deux lignes", "Carton plein", "Quatre coins"]),
        colors: "rouge,orange,vert,bleu,violet,marron,jaune,rose,bleu canard,gris,vert anis,bleu marine,olive,\
                 bleu ciel,bordeaux,noir,carton plein",
    },
    Phrases {
        code: "de",
        names: ["deutsch", "german"],
        free: "FREI",
        name: "Name",
        book: "Heft",
        series: "Serie",
        seed: "Startwert",
        games: ["90-KUGEL-BINGO", "80-KUGEL-BINGO", "SCHNELL-BINGO"],
        checklist: "Kontrollliste",
        checklist_advice: [
            "Neben jeder aufgerufenen Zahl notieren, als wievielte sie kam.",
            "Neben jedem aufgerufenen Begriff notieren, als wievielter er kam.",
        ],
        slips: "Lose",
        slips_advice: "An den Linien ausschneiden, falten und aus einer Schüssel ziehen.",
        game: "Spiel",
        programme: "Programm",
        sponsored_by: "Gesponsert von",
        patterns: Some(["Eine Reihe", "Zwei Reihen", "Volle Karte", "Vier Ecken"]),
        colors: "rot,orange,grün,blau,lila,braun,gelb,rosa,petrol,grau,hellgrün,dunkelblau,oliv,hellblau,weinrot,\
                 schwarz,volle karte",
    },
    Phrases {
        code: "it",
        names: ["italiano", "italian"],
        free: "LIBERA",
        name: "Nome",
        book: "Blocchetto",
        series: "Serie",
        seed: "Seme",
        games: ["BINGO A 90 NUMERI", "BINGO A 80 NUMERI", "BINGO VELOCE"],
        checklist: "Lista di controllo",
        checklist_advice: [
            "Quando chiami un numero, scrivi il suo turno nella casella accanto.",
            "Quando chiami una voce, scrivi il suo turno nella casella accanto.",
        ],
        slips: "Bigliettini",
        slips_advice: "Ritaglia lungo le linee, piega i bigliettini ed estraili da una ciotola.",
        game: "Partita",
        programme: "Programma",
        sponsored_by: "Offerto da",
        patterns: Some(["Una riga", "Due righe", "Cartella piena", "Quattro angoli"]),
        colors: "rosso,arancione,verde,blu,viola,marrone,giallo,rosa,verde petrolio,grigio,lime,blu notte,oliva,\
                 celeste,bordeaux,nero,cartella piena",
    },
    Phrases {
        code: "pt",
        names: ["português", "portuguese"],
        free: "LIVRE",
        name: "Nome",
        book: "Bloco",
        series: "Série",
        seed: "Semente",
        games: ["BINGO DE 90 BOLAS", "BINGO DE 80 BOLAS", "BINGO RÁPIDO"],
        checklist: "Lista de conferência",
        checklist_advice: [
            "Ao cantar um número, anote a ordem em que saiu no quadrado ao lado.",
            "Ao cantar um item, anote a ordem em que saiu no quadrado ao lado.",
        ],
        slips: "Papelinhos",
        slips_advice: "Recorte pelas linhas, dobre os papelinhos e tire-os de uma tigela.",
        game: "Jogo",
        programme: "Programa",
        sponsored_by: "Patrocínio de",
        patterns: Some(["Linha", "Duas linhas", "Cartela cheia", "Quatro cantos"]),
        colors: "vermelho,laranja,verde,azul,roxo,castanho,amarelo,rosa,azul-petróleo,cinza,lima,azul-marinho,\
                 oliva,azul-claro,bordô,preto,cartela cheia",
    },
    Phrases {
        code: "nl",
        names: ["nederlands", "dutch"],
        free: "VRIJ",
        name: "Naam",
        book: "Boekje",
        series: "Serie",
        seed: "Startgetal",
        games: ["BINGO MET 90 BALLEN", "BINGO MET 80 BALLEN", "SNELLE BINGO"],
        checklist: "Controlelijst",
        checklist_advice: [
            "Noteer bij elk afgeroepen nummer de beurt in het vakje ernaast.",
            "Noteer bij elk afgeroepen woord de beurt in het vakje ernaast.",
        ],
        slips: "Lootjes",
        slips_advice: "Knip langs de lijnen, vouw de lootjes en trek ze uit een kom.",
        game: "Ronde",
        programme: "Programma",
        sponsored_by: "Gesponsord door",
        patterns: Some(["Eén rij", "Twee rijen", "Volle kaart", "Vier hoeken"]),
        colors: "rood,oranje,groen,blauw,paars,bruin,geel,roze,petrol,grijs,limoen,marineblauw,olijf,lichtblauw,\
                 bordeaux,zwart,volle kaart",
    },
];

impl Phrases {
    /// The language's own word for the pattern with this name, if it has one.
    pub(crate) fn pattern(&self, name: &str) -> Option<&'static str> {
        let [line, two_lines, full_card, corners] = self.patterns?;
        match name {
            "line" | "one-line" => Some(line),
            "two-lines" => Some(two_lines),
            "coverall" | "full-house" => Some(full_card),
            "corners" => Some(corners),
            _ => None,
        }
    }

    /// What the colour with this English name is called. A hex colour stays as it is.
    pub(super) fn color<'a>(&self, name: &'a str) -> &'a str {
        let mut pairs = LANGUAGES[0].colors.split(',').zip(self.colors.split(','));
        pairs.find(|(english, _)| *english == name).map_or(name, |(_, own)| own)
    }
}

impl Default for &Phrases {
    fn default() -> Self {
        &LANGUAGES[0]
    }
}

/// A language, by the first part of its tag.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Language(pub(crate) String);

impl Language {
    pub(crate) fn phrases(&self) -> Option<&'static Phrases> {
        LANGUAGES.iter().find(|phrases| phrases.code == self.0)
    }
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let tag = text.trim().to_lowercase();
        let first = tag.split(['-', '_', '.']).next().unwrap_or_default();
        match LANGUAGES.iter().find(|phrases| phrases.names.contains(&first)) {
            Some(phrases) => Ok(Self(phrases.code.into())),
            None if (2..=3).contains(&first.len()) && first.bytes().all(|byte| byte.is_ascii_lowercase()) => {
                Ok(Self(first.into()))
            }
            None => Err(Error::new(format!("{} is not a language", quoted(text)))
                .with_hint("give its tag, such as de, fr or pt-BR")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bingo::card::parse_colors;

    #[test]
    fn every_language_has_a_different_name_for_each_colour_of_the_palette() {
        let english = LANGUAGES[0].colors.strip_suffix(",blackout").unwrap();
        assert!(parse_colors(&[english.into()]).unwrap().iter().map(|color| color.group).eq(1..=16));
        for phrases in &LANGUAGES {
            let names: std::collections::BTreeSet<&str> = phrases.colors.split(',').collect();
            assert_eq!(names.len(), 17, "{}", phrases.code);
        }
        assert_eq!([LANGUAGES[3].color("green"), LANGUAGES[3].color("#00aa88")], ["grün", "#00aa88"]);
    }

    #[test]
    fn a_language_goes_by_its_tag_or_its_name() {
        for text in ["pt", "PT-br", "pt_BR.UTF-8", "Português", "portuguese"] {
            assert_eq!(text.parse::<Language>().unwrap().0, "pt");
        }
        assert!("klingon".parse::<Language>().is_err());
    }
}
