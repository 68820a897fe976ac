//! Checks one machine against another while the compiler evaluates constants.
//!
//! A check that fails panics, which rustc reports as an error at the call: the user's token. Neither
//! `format!` nor a string-distance crate can run in a constant, so both jobs are done here.

use crate::Graph;

/// Longer names are compared by their beginnings.
const COMPARED_BYTES: usize = 32;
/// The compiler limits the work done in one constant.
const COMPARED_NAMES: usize = 256;
const LISTED_NAMES: usize = 12;
const MESSAGE_BYTES: usize = 512;

/// Requires that the machine has the state and, if it `is_forced` into it, that it is not sealed.
#[track_caller]
pub const fn peer_state(graph: &Graph, name: &str, is_forced: bool) {
    if is_forced {
        peer_unsealed(graph);
    }
    require(graph, Names::States(graph), name, "");
}

/// Requires that the machine has the var. `near_body` is the nearest body parameter, or empty.
#[track_caller]
pub const fn peer_var(graph: &Graph, name: &str, near_body: &str) {
    require(graph, Names::Vars(graph), name, near_body);
}

/// Requires that others may set the machine's state.
#[track_caller]
pub const fn peer_unsealed(graph: &Graph) {
    if graph.is_sealed() {
        let mut message = Message::new();
        message.push(&["`", graph.name(), "` is sealed, so `st` cannot force its state; "]);
        message.push(&["send it an event with `ev=`, or remove its `sealed` line"]);
        panic!("{}", message.text());
    }
}

#[track_caller]
const fn require(graph: &Graph, names: Names<'_>, name: &str, fallback: &str) {
    // A broken machine has had its own errors, and may have lost the name to them.
    if graph.is_broken() || names.contains(name) {
        return;
    }
    let (noun, listing) = match names {
        Names::States(_) => ("state", "it has "),
        Names::Vars(_) => ("body parameter or var", "its vars are "),
    };
    let mut message = Message::new();
    message.push(&["no ", noun, " \"", name, "\" in `", graph.name(), "`; "]);
    let guess = if let Some(guess) = names.nearest(name) { guess } else { fallback };
    if !guess.is_empty() {
        message.push(&["did you mean \"", guess, "\"?"]);
    } else if names.get(0).is_none() {
        message.push(&["it has no vars"]);
    } else {
        let mut index = 0;
        while let Some(listed) = names.get(index) {
            if index == LISTED_NAMES {
                message.push(&[" and more"]);
                break;
            }
            let is_last = names.get(index + 1).is_none();
            let lead = match (index, is_last) {
                (0, _) => listing,
                (_, true) => " and ",
                (_, false) => ", ",
            };
            message.push(&[lead, "\"", listed, "\""]);
            index += 1;
        }
    }
    panic!("{}", message.text());
}

#[derive(Clone, Copy)]
enum Names<'a> {
    States(&'a Graph),
    Vars(&'a Graph),
}

impl<'a> Names<'a> {
    const fn get(self, index: usize) -> Option<&'a str> {
        match self {
            Names::States(graph) if index < graph.states().len() => Some(graph.states()[index].name()),
            Names::Vars(graph) if index < graph.vars().len() => Some(graph.vars()[index]),
            _ => None,
        }
    }

    const fn contains(self, name: &str) -> bool {
        let mut index = 0;
        while let Some(candidate) = self.get(index) {
            if same(candidate.as_bytes(), name.as_bytes()) {
                return true;
            }
            index += 1;
        }
        false
    }

    /// The name that is fewest edits away, if those are at most a third of its length.
    const fn nearest(self, name: &str) -> Option<&'a str> {
        let (mut best, mut least) = (None, usize::MAX);
        let mut index = 0;
        while let Some(candidate) = self.get(index)
            && index < COMPARED_NAMES
        {
            let (one, other) = (beginning(name), beginning(candidate));
            let longer = if one.len() > other.len() { one.len() } else { other.len() };
            let edits = distance(one, other);
            if edits < least && edits < longer && (edits <= 1 || edits <= longer / 3) {
                (best, least) = (Some(candidate), edits);
            }
            index += 1;
        }
        best
    }
}

const fn same(one: &[u8], other: &[u8]) -> bool {
    let mut index = 0;
    while one.len() == other.len() && index < one.len() && one[index] == other[index] {
        index += 1;
    }
    index == one.len() && index == other.len()
}

const fn beginning(name: &str) -> &[u8] {
    if name.len() > COMPARED_BYTES { name.as_bytes().split_at(COMPARED_BYTES).0 } else { name.as_bytes() }
}

/// Counts insertions, deletions, replacements and swaps of neighbours, ignoring ASCII letter case.
const fn distance(one: &[u8], other: &[u8]) -> usize {
    const fn lesser(a: u8, b: u8) -> u8 {
        if a < b { a } else { b }
    }
    let mut edits = [[0_u8; COMPARED_BYTES + 1]; COMPARED_BYTES + 1];
    let mut i = 0;
    while i <= one.len() {
        let mut j = 0;
        while j <= other.len() {
            edits[i][j] = if i == 0 || j == 0 {
                (i + j) as u8
            } else if one[i - 1].eq_ignore_ascii_case(&other[j - 1]) {
                edits[i - 1][j - 1]
            } else if i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1] {
                1 + lesser(edits[i - 2][j - 2], lesser(edits[i - 1][j], edits[i][j - 1]))
            } else {
                1 + lesser(edits[i - 1][j - 1], lesser(edits[i - 1][j], edits[i][j - 1]))
            };
            j += 1;
        }
        i += 1;
    }
    edits[one.len()][other.len()] as usize
}

struct Message {
    bytes: [u8; MESSAGE_BYTES],
    length: usize,
}

impl Message {
    const fn new() -> Self {
        Message { bytes: [0; MESSAGE_BYTES], length: 0 }
    }

    /// Appends the pieces, with an ellipsis in place of one that is too long.
    const fn push(&mut self, mut pieces: &[&str]) {
        while let [piece, rest @ ..] = pieces {
            let piece = if piece.len() > MESSAGE_BYTES / 4 { "…".as_bytes() } else { piece.as_bytes() };
            if let Some((slot, _)) = self.bytes.split_at_mut(self.length).1.split_at_mut_checked(piece.len())
            {
                slot.copy_from_slice(piece);
                self.length += piece.len();
            }
            pieces = rest;
        }
    }

    const fn text(&self) -> &str {
        match core::str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distance_counts_each_kind_of_slip_once() {
        for (one, other, edits) in [
            ("open", "open", 0),
            ("open", "OPEN", 0),
            ("opn", "open", 1),
            ("oppen", "open", 1),
            ("opan", "open", 1),
            ("opne", "open", 1),
            ("", "open", 4),
            ("kitten", "sitting", 3),
        ] {
            assert_eq!(distance(one.as_bytes(), other.as_bytes()), edits, "{one} and {other}");
        }
    }

    #[test]
    fn a_message_survives_names_longer_than_its_buffer() {
        let mut message = Message::new();
        message.push(&["no state ", &"я".repeat(MESSAGE_BYTES), " here"]);
        assert_eq!(message.text(), "no state … here");
        (0..MESSAGE_BYTES).for_each(|_| message.push(&["я"]));
        assert!(message.text().ends_with('я'));
    }
}
