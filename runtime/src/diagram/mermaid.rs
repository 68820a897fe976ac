//! Writes a sketch as a Mermaid state diagram.

use super::sketch::{Arrow, Node, Region, Sketch, visible};
use alloc::{format, string::String, vec::Vec};

pub fn write(sketch: &Sketch) -> String {
    let mut text = String::from("stateDiagram-v2\n");
    write_region(&mut text, &sketch.top, 1);
    for (name, id) in &sketch.strangers {
        text += &format!("    state \"{}\" as {id}\n    class {id} object\n", escaped(name));
    }
    if !sketch.strangers.is_empty() {
        text += "    classDef object fill:none,stroke-dasharray:4\n";
    }
    for Arrow { from, to, labels, .. } in &sketch.arrows {
        let labels: Vec<String> = labels.iter().map(|label| escaped(label)).collect();
        text += &format!("    {from} --> {to} : {}\n", labels.join("<br>"));
    }
    text
}

fn write_region(text: &mut String, region: &Region, depth: usize) {
    let indent = "    ".repeat(depth);
    // First, because a state belongs to the last block that mentions it.
    if let Some(start) = &region.start {
        *text += &format!("{indent}[*] --> {start}{}\n", if region.history { " : history" } else { "" });
    }
    for Node { id, label, inside } in &region.nodes {
        *text += &format!("{indent}state \"{}\" as {id}", escaped(label));
        if !inside.nodes.is_empty() {
            *text += " {\n";
            write_region(text, inside, depth + 1);
            *text += &format!("{indent}}}");
        }
        text.push('\n');
    }
}

/// A label is read as Mermaid, then as Markdown, then as HTML. What could act in any of them becomes a code.
fn escaped(text: &str) -> String {
    let characters: Vec<char> = visible(text).chars().collect();
    let mut safe = String::new();
    for (n, &character) in characters.iter().enumerate() {
        let (before, after) = (characters[..n].last(), characters.get(n + 1));
        let is_plain = match character {
            // Anywhere in a line, `direction LR` turns the diagram.
            ' ' => before.is_some() && after.is_some() && !ends_with_word(&characters[..n], "direction"),
            '_' | '.' | '-' => [before, after].iter().all(|side| side.is_some_and(|c| c.is_alphanumeric())),
            '[' | ']' => before.is_some_and(|&c| c != character) && after != Some(&character),
            '(' => before.is_some_and(|&c| c != ']'),
            ')' => before.is_some_and(|c| !c.is_ascii_digit()),
            '=' | ',' | '!' | '?' => true,
            _ => character.is_alphanumeric(),
        };
        if is_plain {
            safe.push(character);
        } else {
            safe += &format!("#{};", u32::from(character));
        }
    }
    safe
}

fn ends_with_word(characters: &[char], word: &str) -> bool {
    characters.iter().rev().take(word.len()).map(char::to_ascii_lowercase).eq(word.chars().rev())
}
