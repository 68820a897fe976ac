//! Finds the `machine!` blocks of a source file, and colours and wraps them. It goes by their indentation.

use kareta_examples::exhibit::palette::{CORAL, CREAM, LILAC, MINT, MIST, ORANGE, SKY};

const COMMENT: u32 = 0x7d82bdff;

/// One row of the source panel.
#[derive(Clone, Default)]
pub struct Row {
    pub cells: Vec<(char, u32)>,
    /// The struct that its block declares.
    pub machine: &'static str,
    /// The states that it is part of, outermost first.
    pub states: Vec<&'static str>,
}

pub fn rows(source: &'static str, columns: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    for block in source.split("\nmachine! {").skip(1) {
        let lines = block.lines().skip(1).take_while(|line| *line != "}");
        let (mut machine, mut open) = ("", Vec::new());
        rows.extend((!rows.is_empty()).then(Row::default));
        rows.push(Row { cells: coloured("machine! {"), ..Row::default() });
        for line in lines {
            let (code, indent) = (line.trim_start(), line.len() - line.trim_start().len());
            if let Some(rest) = code.trim_start_matches("pub ").strip_prefix("struct ") {
                machine = rest.split([' ', ';']).next().unwrap_or(rest);
            }
            if code.starts_with("st = ") {
                open.extend(code.split('"').nth(1).map(|name| (name, indent)));
            }
            let states: Vec<_> = open.iter().map(|&(name, _)| name).collect();
            // Half the indentation leaves more room for the words.
            let cells = coloured(&line[indent / 2..]);
            rows.extend(wrapped(cells, columns).into_iter().map(|cells| Row {
                cells,
                machine,
                states: states.clone(),
            }));
            open.pop_if(|(_, opened_at)| *opened_at == indent && code.ends_with('}'));
        }
        rows.push(Row { cells: coloured("}"), ..Row::default() });
    }
    rows
}

fn coloured(line: &str) -> Vec<(char, u32)> {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let (mut cells, mut rest) = (Vec::new(), line);
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|character| !is_word(character)).unwrap_or(rest.len());
        let after = &rest[word..];
        let (length, colour) = match &rest[..word] {
            "" if rest.starts_with("//") => (rest.len(), COMMENT),
            "" if first == '"' => (rest[1..].find('"').map_or(rest.len(), |end| end + 2), MINT),
            "" => (first.len_utf8(), COMMENT),
            _ if first.is_ascii_digit() => (word, ORANGE),
            "go" => (word, CORAL),
            _ if after.starts_with('=') => (word, MIST),
            "machine" | "pub" | "struct" | "st" | "obj" | "event" | "host" | "start" | "sealed"
            | "history" | "break" | "self" => (word, LILAC),
            _ if first.is_lowercase() && after.trim_start().starts_with('{') => (word, SKY),
            _ => (word, CREAM),
        };
        cells.extend(rest[..length].chars().map(|character| (character, colour)));
        rest = &rest[length..];
    }
    cells
}

/// Breaks at spaces, and hangs what follows under the line's own indentation.
fn wrapped(mut cells: Vec<(char, u32)>, columns: usize) -> Vec<Vec<(char, u32)>> {
    let hang = (cells.iter().take_while(|cell| cell.0 == ' ').count() + 4).min(columns / 2);
    let mut rows = Vec::new();
    while cells.len() > columns {
        let cut =
            (hang + 1..columns).rfind(|&column| cells[column].0 == ' ').map_or(columns, |space| space + 1);
        let rest = [vec![(' ', 0); hang], cells.split_off(cut)].concat();
        rows.push(std::mem::replace(&mut cells, rest));
    }
    rows.push(cells);
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use kareta_examples::{entries, exhibit::Media};

    #[test]
    fn rows_know_their_nested_states() {
        let source = "use x;\nmachine! {\n  struct A;\n  st = \"a\" {\n    st = \"b\" {}\n    click {}\n  }\n  \
                      st = \"c\" {}\n}\nfn f() {}";
        let states: Vec<_> = rows(source, 60).iter().map(|row| row.states.concat()).collect();
        assert_eq!(states, ["", "", "a", "ab", "a", "a", "c", ""]);
    }

    #[test]
    fn wrapping_keeps_every_character_and_fits_the_panel() {
        let visible = |rows: &[Row]| -> String {
            rows.iter().flat_map(|row| &row.cells).map(|cell| cell.0).filter(|c| *c != ' ').collect()
        };
        for entry in entries() {
            let narrow = rows(entry.source, 20);
            assert!(narrow.iter().all(|row| row.cells.len() <= 20));
            assert_eq!(visible(&narrow), visible(&rows(entry.source, 1000)));
        }
    }

    #[test]
    fn every_exhibit_starts_in_a_state_that_its_listing_shows() {
        for entry in entries() {
            let (rows, states) = (rows(entry.source, 60), (entry.open)(Media::headless(entry.art)).states());
            let is_shown = |row: &Row| {
                states.iter().any(|now| row.machine == now.graph.name() && row.states.contains(&now.state))
            };
            assert!(rows.iter().any(is_shown), "{}", entry.name);
        }
    }
}
