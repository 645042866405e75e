//! Tells English, however terse, from other languages. What stands in code or in quotation marks may be in any language.

use super::lexicon::Class;
use super::model::is_english_word;
use super::tokens::Token;

/// Words that plans use in other languages of the Latin alphabet and hardly ever in English.
const FOREIGN_WORDS: &str = " \
    der das dem des ein eine einen einer und oder ist sind wird werden nicht keine kein zu zum zur auf bei nach alle alles \
    fuer für ueber über jede jeder jedes soll muss kann wie aus sich gute guter schnell sauber fehler korrekt erstellen verbessern umsetzen \
    los las una esta que por debe todos todas bien buen buena funciona pruebas crear mejorar \
    les une est sont pas avec dans sur doit tous tout toutes bon bonne fonctionne rapide à \
    gli della delle dei che sono senza tutti tutto deve bene buona funziona \
    uma sem bem bom não het een zijn niet voor wordt worden goed werkt geen moet \
    och att inte ska som og ikke til skal fungerar oraz dla bez bir ile iyi yang dengan untuk tidak baik ";

/// Common abroad, but in English a rare word, a name or an abbreviation.
const SHARED_WORDS: &str = " \
    die den mit von im gut el la un del al de en es son con sin para se su le du et ne sans pour au aux il lo di \
    os da dos em com na nos boa van av er bra nie je ve ja ei dan ";

/// Endings that mark a word as foreign when English does not know it.
const FOREIGN_ENDINGS: &[&str] = &[
    "ung", "ungen", "keit", "heit", "iert", "ieren", "lich", "isch", "mente", "miento", "mento", "zione", "zioni",
    "cion", "dad", "ado", "ique", "lijk", "eren", "anie", "enie",
];

/// Weighs the signs of English against those of another language. A few unknown words, alone, are jargon.
pub(super) fn is_english<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> bool {
    let (mut english, mut foreign, mut unknown, mut has_symbols) = (0, 0, 0, false);
    for token in tokens {
        let word = token.word.as_str();
        match token.class {
            class if !token.is_word() => has_symbols |= class != Class::Break,
            // Other languages borrow technical terms, but not the grammar around them.
            Class::Glue | Class::Condition | Class::Negation | Class::Every if word.len() > 2 => english += 2,
            Class::Glue | Class::Negation | Class::Pronoun => {}
            Class::Other if is_listed(FOREIGN_WORDS, word) => foreign += 2,
            Class::Other if is_listed(SHARED_WORDS, word) => foreign += 1,
            Class::Other if !word.is_ascii() => foreign += foreignness(word),
            Class::Other if is_english_word(word) => english += usize::from(word.len() > 2),
            Class::Other if FOREIGN_ENDINGS.iter().any(|ending| word.ends_with(ending)) => foreign += 2,
            Class::Other => unknown += 1,
            _ => english += 1,
        }
    }
    english += usize::from(has_symbols);
    match (foreign, english) {
        (0, 0) => unknown < 2,
        (0, _) => unknown < 4 || unknown <= 2 * english,
        _ => english >= foreign + unknown,
    }
}

/// An accent is a weak sign and another script a strong one, the more so if it puts no spaces between words.
fn foreignness(word: &str) -> usize {
    let is_latin = |c: char| c < '\u{0250}' || ('\u{1e00}'..='\u{1eff}').contains(&c) || c == 'μ';
    if word.chars().all(is_latin) { 1 } else { word.chars().filter(|&c| c >= '\u{0e00}').count().max(2) }
}

fn is_listed(list: &str, word: &str) -> bool {
    list.contains(&[" ", word, " "].concat())
}
