//! The closing table: each figure beside its target.

use std::fmt;

/// What a figure must reach, then what it hopes to.
#[derive(Clone, Copy)]
pub enum Goal {
    /// Kareta's time as a multiple of the other's.
    AtMost(f64, f64),
    /// The other's time as a multiple of Kareta's.
    Faster(f64, f64),
}

type Row = [String; 7];

#[derive(Default)]
pub struct Report {
    rows: Vec<Row>,
}

impl Report {
    /// Adds a row for two times in seconds, if both were measured.
    pub fn compare(&mut self, name: &str, kareta: Option<f64>, other: Option<f64>, goal: Goal) {
        let (Some(kareta), Some(other)) = (kareta, other) else { return };
        let [result, target, aim, verdict] = match goal {
            Goal::AtMost(target, aim) => {
                let ratio = kareta / other;
                let verdict = verdict(ratio <= target, ratio <= aim);
                [format!("{ratio:.2}x"), format!("at most {target}x"), format!("{aim}x"), verdict]
            }
            Goal::Faster(target, aim) => {
                let ratio = other / kareta;
                let verdict = verdict(ratio >= target, ratio >= aim);
                [format!("{ratio:.2}x faster"), format!("{target}x faster"), format!("{aim}x"), verdict]
            }
        };
        self.rows.push([name.to_owned(), time(kareta), time(other), result, target, aim, verdict]);
    }

    /// Adds a row for a count, which is better the lower it is.
    pub fn count(&mut self, name: &str, count: usize, target: usize, aim: usize) {
        self.rows.push([
            name.to_owned(),
            count.to_string(),
            String::new(),
            count.to_string(),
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

fn time(seconds: f64) -> String {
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
        if self.rows.is_empty() {
            return Ok(());
        }
        let head: Row = ["Workload", "Kareta", "Other", "Result", "Target", "Aim", "Verdict"].map(Into::into);
        let widths: [usize; 7] = std::array::from_fn(|column| {
            self.rows.iter().map(|row| row[column].len()).fold(head[column].len(), usize::max)
        });
        let rule = widths.map(|width| "-".repeat(width));
        for row in [&head, &rule].into_iter().chain(&self.rows) {
            for (cell, width) in row.iter().zip(widths) {
                write!(f, "| {cell:width$} ")?;
            }
            writeln!(f, "|")?;
        }
        Ok(())
    }
}
