//! `docs/notation.md` has exactly the words of `notation/src/table/`.

use crate::{links, read};
use kareta_notation::table::{self, Group, Kind, Param};
use std::collections::BTreeSet;

const GROUPS: [(&str, Group); 4] = [
    ("Set-up", Group::SetUp),
    ("Processes", Group::Process),
    ("Inputs", Group::Input),
    ("Conditions", Group::Condition),
];

/// The cells of the table under a heading.
fn rows(heading: &str) -> Vec<Vec<String>> {
    let page = read("docs/notation.md");
    let lines = page.split_once(&format!("# {heading}\n")).unwrap().1.lines();
    let rows = lines.skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|'));
    rows.skip(2).map(|row| row.split('|').skip(1).map(|cell| cell.trim().into()).collect()).collect()
}

/// What a cell has in backticks.
fn code(cell: &str) -> Vec<&str> {
    cell.split('`').skip(1).step_by(2).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

fn names(params: &[Param]) -> impl Iterator<Item = &'static str> {
    params.iter().map(|param| param.0)
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

fn kind(cell: &str) -> Kind {
    table::command(code(cell)[0]).unwrap_or_else(|| panic!("{cell} is no command"))
}

#[test]
fn each_command_is_in_its_group_with_its_own_parameters() {
    for (heading, group) in GROUPS {
        let rows = rows(heading);
        let declared = table::kinds().filter(|kind| kind.group() == group).map(table::keyword);
        assert_eq!(sorted(rows.iter().map(|row| code(&row[0])[0])), sorted(declared), "{heading}");
        for row in &rows {
            let mut listed = code(&row[1]);
            if row[1].contains("(#the-body)") {
                listed.extend(names(table::BODY).map(|name| -> &str { name }));
            }
            assert_eq!(sorted(listed), sorted(names(table::own_params(kind(&row[0])))), "{}", row[0]);
        }
    }
}

#[test]
fn the_pages_that_a_command_links_to_mention_it_and_its_parameters() {
    for row in GROUPS.iter().flat_map(|group| rows(group.0)) {
        let cells = row.concat();
        let pages = links::targets(&cells).map(|target| target.split('#').next().unwrap());
        let text: String = pages.filter(|it| !it.is_empty()).map(|it| read(format!("docs/{it}"))).collect();
        let mentioned: BTreeSet<&str> = words(&text).collect();
        for word in code(&row[0]).into_iter().chain(code(&row[1])) {
            assert!(mentioned.contains(word), "{} does not explain `{word}`", row[0]);
        }
    }
}

#[test]
fn each_shared_parameter_is_allowed_where_the_page_says() {
    let has = |text: &str, kind: Kind| {
        let group = GROUPS.iter().find(|group| group.1 == kind.group()).unwrap().0;
        text.to_lowercase().contains(&group.to_lowercase()) || code(text).contains(&table::keyword(kind))
    };
    let rows = rows("Shared parameters");
    for kind in table::kinds() {
        let allowed = rows.iter().filter(|row| {
            let (takers, exceptions) = row[1].split_once("but not").unwrap_or((&row[1], ""));
            has(takers, kind) && !has(exceptions, kind)
        });
        let declared = table::shared_params(kind).map(|param| param.0);
        assert_eq!(sorted(allowed.map(|row| code(&row[0])[0])), sorted(declared), "{kind:?}");
    }
}

#[test]
fn the_body_has_these_parameters_and_first_values() {
    let rows = rows("The body");
    assert_eq!(sorted(rows.iter().flat_map(|row| code(&row[0]))), sorted(names(table::BODY)));
    let tweened = rows.iter().filter(|row| row[2] == "Yes").flat_map(|row| code(&row[0]));
    assert_eq!(sorted(tweened), sorted(table::TWEENED));

    let mut stage = kareta::Stage::<()>::new();
    let prop = stage.spawn_prop("blank").id();
    for row in &rows {
        // With no picture, the box and its centre are 0.
        let first = row[1].parse().unwrap_or(0.0);
        code(&row[0]).into_iter().for_each(|name| assert_eq!(stage.param(prop, name), Some(first), "{name}"));
    }
}

#[test]
fn the_lines_are_those_that_the_parser_takes() {
    let rows = rows("Lines");
    let (in_state, in_machine): (Vec<&str>, Vec<&str>) =
        rows.iter().map(|row| code(&row[0])[0]).partition(|&line| line == "history;");
    // `was` is not among `LINES`, since it has a parser of its own, for states too.
    let declared = table::LINES.iter().map(|line| line.0).chain(["was"]);
    assert_eq!(sorted(in_machine.iter().map(|line| words(line).next().unwrap())), sorted(declared));
    assert_eq!(in_state.len(), 1);

    let block =
        format!("::kareta; struct A; {} st=idle {{ {} st=inner {{}} }}", in_machine.concat(), in_state[0]);
    let (_, report) = kareta_notation::analyse(block.parse().unwrap());
    assert_eq!(Vec::from_iter(report.errors.into_iter().map(|error| error.text)), [""; 0]);
}

#[test]
fn the_curves_and_comparisons_are_the_declared_ones() {
    let rows = rows("Choices");
    let [whole, families, endings, ops] = [0, 1, 2, 3].map(|row| code(&rows[row][1]));
    let whole = whole.iter().map(|curve| words(curve).next().unwrap().to_string());
    let joined = families.iter().flat_map(|family| endings.iter().map(move |end| format!("{family}{end}")));
    let declared = table::EASES.into_iter().chain(table::CURVES.map(|curve| curve.0));
    assert_eq!(sorted(whole.chain(joined)), sorted(declared));
    assert_eq!(sorted(ops), sorted(table::OPS.map(|op| op.0)));
}

#[test]
fn the_other_spellings_are_the_declared_ones() {
    let rows = rows("Other spellings");
    let listed = rows.iter().flat_map(|row| {
        code(&row[0]).into_iter().map(|command| (command, code(&row[1])[0], code(&row[2])[0]))
    });
    let declared = table::ALIASES.map(|(kind, alias, name)| (table::keyword(kind), alias, name));
    assert_eq!(sorted(listed), sorted(declared));
}
