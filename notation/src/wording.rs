//! Pieces of messages.

/// Longer names are compared by their beginnings, as the cost is the product of two lengths.
const COMPARED_CHARS: usize = 64;
const SHORTEST_BEGINNING: usize = 3;
const LISTED: usize = 12;

/// A word without letter case and underscores, which the notation's own words ignore.
pub fn fold(word: &str) -> String {
    word.chars().filter(|&c| c != '_').flat_map(char::to_lowercase).collect()
}

/// The candidate that `word` is most likely a misspelling or the beginning of. The earliest wins a tie.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let key = |text: &str| -> String { fold(text).chars().take(COMPARED_CHARS).collect() };
    let word = key(word);
    let length = word.chars().count();
    let scored = candidates.into_iter().filter_map(|candidate| {
        let other = key(candidate);
        let distance = strsim::osa_distance(&word, &other);
        let longer = length.max(other.chars().count());
        let is_near = distance <= (longer / 3).max(1) && distance < longer;
        let is_half_typed = length >= SHORTEST_BEGINNING && other.starts_with(&word);
        (is_near || is_half_typed).then_some((distance, candidate))
    });
    scored.min_by_key(|&(distance, _)| distance).map(|(_, candidate)| candidate)
}

/// A user's name in double quotes.
pub fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\\\"").replace('\n', "\\n"))
}

pub fn code(word: &str) -> String {
    format!("`{word}`")
}

/// `a, b and c`, cut short if it is long.
pub fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let count = items.len();
    let mut shown: Vec<String> = items.take(LISTED).collect();
    if count > LISTED {
        shown.push(format!("{} more", count - LISTED));
    }
    full_list(shown)
}

pub fn full_list(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// `a -> b -> a`, without its middle if it is long.
pub fn circle(mut steps: Vec<String>) -> String {
    steps.extend(steps.first().cloned());
    if steps.len() > LISTED + 2 {
        let hidden = LISTED - 1..steps.len() - 2;
        steps.splice(hidden.clone(), [format!("({} more)", hidden.len())]);
    }
    steps.join(" -> ")
}
