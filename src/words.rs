//! Wording that messages share.

/// `count(1, "note")` is "1 note", and `count(2, "entry")` is "2 entries".
pub(crate) fn count(n: usize, noun: &str) -> String {
    let after_consonant = |stem: &&str| !stem.ends_with(['a', 'e', 'o', 'u']);
    match noun {
        _ if n == 1 => format!("1 {noun}"),
        "criterion" => format!("{n} criteria"),
        _ if noun.ends_with(['s', 'x']) || noun.ends_with("ch") => format!("{n} {noun}es"),
        _ => match noun.strip_suffix('y').filter(after_consonant) {
            Some(stem) => format!("{n} {stem}ies"),
            None => format!("{n} {noun}s"),
        },
    }
}

/// "a, b and c", or "a, b and 7 more" past `most`.
pub(crate) fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(most).map(|item| item.as_ref().to_owned()).collect();
    let rest = items.count();
    if rest > 0 {
        shown.push(format!("{rest} more"));
    }
    match shown.split_last() {
        Some((last, first)) if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => shown.concat(),
    }
}

/// A user's text as one line of at most `most` characters, to quote in a message.
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    cut_short(text.split_whitespace().flat_map(|word| " ".chars().chain(word.chars())).skip(1), most)
}

/// The same for a file's name, in which every space counts.
pub(crate) fn file_name(name: &str, most: usize) -> String {
    cut_short(name.trim().chars().map(|character| if character == '\n' { ' ' } else { character }), most)
}

fn cut_short(mut characters: impl Iterator<Item = char>, most: usize) -> String {
    let mut line: String = characters.by_ref().take(most).collect();
    if characters.next().is_some() {
        line.pop();
        line.truncate(line.trim_end().len());
        line.push('…');
    }
    line
}

/// The candidate that `word` most likely misspells.
pub(crate) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = excerpt(word, 100).to_lowercase();
    let scored =
        candidates.into_iter().map(|it| (strsim::normalized_damerau_levenshtein(&word, &it.to_lowercase()), it));
    scored.filter(|(score, _)| *score >= 0.6).max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1))).map(|(_, it)| it)
}
