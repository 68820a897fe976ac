//! Writes a sketch for Graphviz.

use super::sketch::{Arrow, Node, Region, Sketch, visible};
use alloc::{format, string::String, vec::Vec};

const STYLE: &str = r##"    graph [rankdir=LR, fontname="Helvetica", style="rounded,filled", color="#8793a8", fillcolor="#8793a814"]
    node [shape=box, style="rounded,filled", fontname="Helvetica", color="#33415c", fillcolor="#e3ecfb"]
    edge [fontname="Helvetica", fontsize=11, color="#33415c", arrowsize=0.8]
"##;
const START: &str = r##"shape=point, width=0.14, fillcolor="#33415c""##;
const HISTORY: &str = r#"label="H", shape=circle, width=0.3, fixedsize=true, fontsize=11, fillcolor=white"#;
const HEADING: &str = r##"fillcolor="#33415c", fontcolor=white"##;
const OUTWARD: &str = r##"style=dashed, color="#b4500f", fontcolor="#b4500f""##;

/// An arrow's label is broken at the first space that would take a line past this many characters.
const LINE: usize = 28;

pub fn write(sketch: &Sketch) -> String {
    let mut dot = format!("digraph \"{}\" {{\n{STYLE}", escaped(&sketch.title));
    write_region(&mut dot, &sketch.top, "top", 1);
    for (name, id) in &sketch.strangers {
        dot += &format!("    {id} [label=\"{}\", {OUTWARD}]\n", escaped(name));
    }
    for Arrow { from, to, labels, outward } in &sketch.arrows {
        let style = if *outward { format!(", {OUTWARD}") } else { String::new() };
        let labels: Vec<String> = labels.iter().map(|label| wrapped(label)).collect();
        // Strings joined by `+`, since Graphviz limits the length of each.
        dot += &format!("    {from} -> {to} [label=\"{}\"{style}]\n", labels.join(r#"\n" + ""#));
    }
    dot + "}\n"
}

fn write_region(dot: &mut String, region: &Region, owner: &str, depth: usize) {
    let indent = "    ".repeat(depth);
    for Node { id, label, inside } in &region.nodes {
        let label = escaped(label);
        if inside.nodes.is_empty() {
            *dot += &format!("{indent}{id} [label=\"{label}\"]\n");
        } else {
            // Graphviz cannot join a cluster to itself or to its own nodes, so arrows meet a heading in it.
            *dot += &format!("{indent}subgraph cluster_{id} {{\n");
            *dot += &format!("{indent}    {id} [label=\"{label}\", {HEADING}]\n");
            write_region(dot, inside, id, depth + 1);
            *dot += &format!("{indent}}}\n");
        }
    }
    if let Some(start) = &region.start {
        let mark = if region.history { HISTORY } else { START };
        *dot += &format!("{indent}{owner}_start [{mark}]\n{indent}{owner}_start -> {start}\n");
    }
}

/// Graphviz reads both backslash escapes and HTML entities in a quoted label.
fn escaped(text: &str) -> String {
    visible(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < LINE => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines.iter().map(|line| escaped(line)).collect::<Vec<String>>().join("\\n")
}
