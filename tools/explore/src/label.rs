//! What a report calls an object.

use kareta::explore::Cast;
use kareta::{ObjectId, Stage};
use std::collections::BTreeMap;

#[derive(Clone, Default)]
pub struct Label {
    /// Its name or else its machine's.
    word: String,
    is_name: bool,
    /// Its place in spawn order among those of that word, from 1, if there are several.
    number: Option<usize>,
}

impl Label {
    pub fn new(name: Option<&str>, machine: &str) -> Self {
        Self { word: name.unwrap_or(machine).into(), is_name: name.is_some(), number: None }
    }

    /// What it shares with others of its name.
    pub fn kind(&self) -> String {
        if self.is_name { format!("{:?}", self.word) } else { self.word.clone() }
    }

    pub fn quoted(&self) -> String {
        self.numbered(self.kind())
    }

    pub fn bare(&self) -> String {
        self.numbered(on_one_line(&self.word))
    }

    fn numbered(&self, word: String) -> String {
        match self.number {
            Some(number) => format!("{word} #{number}"),
            None => word,
        }
    }
}

pub fn on_one_line(text: &str) -> String {
    text.chars().flat_map(|it| if it.is_control() { it.escape_debug().collect() } else { vec![it] }).collect()
}

pub struct Labels(BTreeMap<ObjectId, Label>);

impl Labels {
    pub fn of<H>(stage: &Stage<H>) -> Self {
        let (mut labels, mut counts) = (BTreeMap::new(), BTreeMap::<String, usize>::new());
        for object in Cast::of(stage, &[]).members().iter().filter_map(|&id| stage.inspect(id)) {
            let label = Label::new(object.name, object.graph.map_or("prop", |graph| graph.name()));
            let count = counts.entry(label.kind()).or_default();
            *count += 1;
            labels.insert(object.object, Label { number: Some(*count), ..label });
        }
        labels.values_mut().filter(|label| counts[&label.kind()] == 1).for_each(|label| label.number = None);
        Self(labels)
    }

    pub fn find(&self, id: ObjectId) -> Option<&Label> {
        self.0.get(&id)
    }

    pub fn get(&self, id: ObjectId) -> Label {
        self.find(id).cloned().unwrap_or_default()
    }
}
