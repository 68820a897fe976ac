//! The closing table: each figure beside its target.

use std::fmt;

use crate::harness::Side;

/// What a figure must reach, then what it hopes to.
#[derive(Clone, Copy)]
pub enum Goal {
    /// Kareta's time as a multiple of the other's.
    AtMost(f64, f64),
    /// The other's time as a multiple of Kareta's.
    Faster(f64, f64),
}

type Row = [String; 8];

#[derive(Default)]
pub struct Report {
    comparisons: Vec<Comparison>,
    counts: Vec<Row>,
}

struct Comparison {
    name: String,
    goal: Goal,
    /// Kareta's time and the other's, in seconds.
    rounds: Vec<[f64; 2]>,
}

impl Comparison {
    /// Shows the round with the median ratio, and the range of the middle half.
    fn row(&self) -> Row {
        let ratio = |[kareta, other]: [f64; 2]| match self.goal {
            Goal::AtMost(..) => kareta / other,
            Goal::Faster(..) => other / kareta,
        };
        let mut rounds = self.rounds.clone();
        rounds.sort_by(|&a, &b| ratio(a).total_cmp(&ratio(b)));
        let [low, middle, high] = [1, 2, 3].map(|quarter| ratio(rounds[rounds.len() * quarter / 4]));
        let range = if rounds.len() > 1 { format!("{low:.2} to {high:.2}") } else { String::new() };
        let (result, target, aim, verdict) = match self.goal {
            Goal::AtMost(target, aim) => {
                let verdict = verdict(middle <= target, middle <= aim);
                (format!("{middle:.2}x"), format!("at most {target}x"), aim, verdict)
            }
            Goal::Faster(target, aim) => {
                let verdict = verdict(middle >= target, middle >= aim);
                (format!("{middle:.2}x as fast"), format!("at least {target}x"), aim, verdict)
            }
        };
        let [kareta, other] = rounds[rounds.len() / 2].map(time);
        [self.name.clone(), kareta, other, result, range, target, format!("{aim}x"), verdict]
    }
}

impl Report {
    /// Adds a round to a comparison of two times in seconds, if both were measured.
    pub fn compare(&mut self, name: &str, kareta: Option<f64>, other: Option<f64>, goal: Goal) {
        let (Some(kareta), Some(other)) = (kareta, other) else { return };
        match self.comparisons.iter_mut().find(|comparison| comparison.name == name) {
            Some(comparison) => comparison.rounds.push([kareta, other]),
            None => {
                self.comparisons.push(Comparison { name: name.into(), goal, rounds: vec![[kareta, other]] })
            }
        }
    }

    /// Times two sides in turn, if both are there. Each pair of times is a round.
    pub fn race(&mut self, name: &str, kareta: &Option<Side>, other: &Option<Side>, goal: Goal) {
        let (Some(kareta), Some(other)) = (kareta, other) else { return };
        for [kareta, other] in kareta.beside(other) {
            self.compare(name, Some(kareta), Some(other), goal);
        }
    }

    /// Adds a row for a count, which is better the lower it is.
    pub fn count(&mut self, name: &str, count: usize, target: usize, aim: usize) {
        self.counts.push([
            name.to_owned(),
            String::new(),
            String::new(),
            count.to_string(),
            String::new(),
            format!("at most {target}"),
            aim.to_string(),
            verdict(count <= target, count <= aim),
        ]);
    }
}

fn verdict(on_target: bool, on_aim: bool) -> String {
    match (on_target, on_aim) {
        (_, true) => "aim met",
        (true, false) => "met",
        (false, false) => "MISSED",
    }
    .to_owned()
}

pub fn time(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.2} ns", seconds * 1e9),
        ..1e-3 => format!("{:.2} us", seconds * 1e6),
        ..1.0 => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

/// A Markdown table, padded so that it also reads well in a terminal.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<Row> =
            self.comparisons.iter().map(Comparison::row).chain(self.counts.clone()).collect();
        if rows.is_empty() {
            return Ok(());
        }
        let head: Row =
            ["Workload", "Kareta", "Other", "Result", "Range", "Target", "Aim", "Verdict"].map(Into::into);
        let widths: [usize; 8] = std::array::from_fn(|column| {
            rows.iter().map(|row| row[column].len()).fold(head[column].len(), usize::max)
        });
        let rule = widths.map(|width| "-".repeat(width));
        for row in [&head, &rule].into_iter().chain(&rows) {
            for (cell, width) in row.iter().zip(widths) {
                write!(f, "| {cell:width$} ")?;
            }
            writeln!(f, "|")?;
        }
        Ok(())
    }
}
