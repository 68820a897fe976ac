//! What the diagrams hold. `.ci/diagrams` has the real Graphviz and Mermaid read them.

use kareta::{Stage, graph::Diagram, machine};

machine! {
    struct Guard { alert: bool = false, tired: bool = false }
    obj "bell": Bell;
    event Noise;
    start "rest";

    st = "duty" {
        history;
        on { ev=Noise when=(self.alert || !self.tired) if=0 go="chase" }
        if { obj="gate" st="open" }
        st = "walk" { move { dx=10 t=100 p=0.5 go="rest" } }
        st = "rest" { click { go="rest" } press { go="rest" } }
    }
    st = "chase" {
        set   { obj="bell" st="ringing" when=(self.alert) }
        set   { obj="bell" ev=Mute }
        set   { obj="gate" par="x" val=3 }
        apply { obj="thief" go="duty" }
    }
}

machine! {
    struct Bell;
    event Mute;
    st = "still" {}
    st = "ringing" { on { ev=Mute go="still" } }
}

fn arrows(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| line.contains("-> ")).collect()
}

#[test]
fn mermaid_has_nesting_start_causes_guards_and_sets() {
    let expected = "\
stateDiagram-v2
    [*] --> s2
    state \"duty\" as s0 {
        [*] --> s1 : history
        state \"walk\" as s1
        state \"rest\" as s2
    }
    state \"chase\" as s3
    state \"bell\" as o0
    class o0 object
    state \"gate\" as o1
    class o1 object
    classDef object fill:none,stroke-dasharray:4
    s0 --> s3 : Noise [gate is open #38; (self.alert #124;#124; !self.tired)]
    s1 --> s2 : move [p=0.5]
    s2 --> s2 : click<br>press
    s3 --> o0 : set st=ringing [self.alert]
    s3 --> o0 : set ev=Mute
    s3 --> o1 : set par=x
    s3 --> s0 : apply thief
";
    assert_eq!(Guard::GRAPH.to_mermaid(), expected);
}

#[test]
fn dot_has_arrows_for_starts_edges_and_sets() {
    let dot = Guard::GRAPH.to_dot();
    let ends: Vec<&str> = arrows(&dot).iter().map(|arrow| arrow.split(" [").next().unwrap()).collect();
    let starts = ["s0_start -> s1", "top_start -> s2"];
    let edges = ["s0 -> s3", "s1 -> s2", "s2 -> s2", "s3 -> o0", "s3 -> o0", "s3 -> o1", "s3 -> s0"];
    assert_eq!(ends, [&starts[..], &edges[..]].concat());
    let cluster = dot.split_once("subgraph cluster_s0 {").unwrap().1.split_once('}').unwrap().0;
    assert!(cluster.contains("\"walk\"") && cluster.contains("\"rest\"") && !cluster.contains("\"chase\""));
    assert_eq!(arrows(&dot).iter().filter(|arrow| arrow.contains("dashed")).count(), 3);
}

#[test]
fn a_set_reaches_the_named_machines_state_and_an_event_the_machine() {
    let text = Diagram::new().machine(Guard::GRAPH).object("bell", Bell::GRAPH).to_mermaid();
    let sets: Vec<&str> = arrows(&text).into_iter().filter(|arrow| arrow.contains(": set")).collect();
    assert_eq!(
        sets,
        ["m0_s3 --> m1_s1 : set [self.alert]", "m0_s3 --> m1 : set ev=Mute", "m0_s3 --> o0 : set par=x"]
    );
    assert!(text.contains("state \"Bell (bell)\" as m1 {"));
}

#[test]
fn an_arrow_names_its_object_where_a_machine_has_several() {
    let diagram =
        Diagram::new().machine(Guard::GRAPH).object("bell", Bell::GRAPH).object("gong", Bell::GRAPH);
    assert!(diagram.to_mermaid().contains("m0_s3 --> m1_s1 : set bell [self.alert]\n"));
}

#[test]
fn a_stage_draws_each_machine_once_in_spawn_order() {
    let mut stage = Stage::new();
    let first = stage.spawn_prop("gate").id();
    stage.spawn(Guard::default());
    stage.despawn(first);
    stage.tick(Default::default(), &mut ()).unwrap();
    // This one takes the prop's place in storage, before the guard.
    stage.spawn(Bell).name("bell");
    stage.spawn(Bell).name("bell");
    stage.spawn(Guard::default());
    let by_hand = Diagram::new().machine(Guard::GRAPH).object("bell", Bell::GRAPH);
    assert_eq!(stage.diagram().to_dot(), by_hand.to_dot());
}

#[test]
fn two_machines_of_one_name_stay_apart() {
    mod other {
        kareta::machine! {
            pub struct Bell;
            st = "cracked" {}
        }
    }
    let text =
        Diagram::new().machine(Bell::GRAPH).machine(other::Bell::GRAPH).machine(Bell::GRAPH).to_mermaid();
    assert_eq!(text.matches("state \"Bell\"").count(), 2);
}

#[test]
fn edges_of_one_event_are_told_apart_by_their_patterns() {
    machine! {
        struct Menu;
        event Key(char);
        event Blast(f32);
        obj "bell": Bell;
        st = "open" {
            on    { ev=Key('q') go="shut" }
            on    { ev=Blast(force) when=(force > 1.0) go="shut" }
            apply { obj="bell" ev=Mute go="shut" }
        }
        st = "shut" {}
    }
    let causes: Vec<&str> = Menu::GRAPH.edges().map(|edge| edge.cause).collect();
    assert_eq!(causes, ["Key('q')", "Blast(force)", "apply"]);
    assert!(Menu::GRAPH.to_dot().contains("s0 -> s1 [label=\"Key('q')\"]"));
}
