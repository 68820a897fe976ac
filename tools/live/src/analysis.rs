//! Takes a block's text through the compiler's own parser and checks.

use crate::lexer::{self, Slip};
use crate::outcome::{Mistake, Rejected};
use kareta_notation::plan::Plan;
use proc_macro2::{Span, TokenStream, TokenTree};
use std::thread;

/// The longest block or script, in bytes.
pub const LONGEST: usize = 1 << 20;

/// Far more than the deepest nesting needs.
const STACK: usize = 16 << 20;

/// The inside of a block, and where it stands.
#[derive(Clone, Copy)]
pub struct Excerpt<'a> {
    pub text: &'a str,
    pub file: &'a str,
    /// Of its first character, both from 1.
    pub line: usize,
    pub column: usize,
}

impl<'a> Excerpt<'a> {
    pub fn whole(file: &'a str, text: &'a str) -> Self {
        Self { text, file, line: 1, column: 1 }
    }

    pub fn line_of(&self, span: Span) -> usize {
        self.line + span.start().line.saturating_sub(1)
    }

    /// A line and a column of the file.
    pub fn place(&self, span: Span) -> (usize, usize) {
        let Mistake { line, column, .. } = self.mistake(span, "");
        (line, column)
    }

    pub fn mistake(&self, span: Span, message: impl Into<String>) -> Mistake {
        self.mistake_at(span.start().line, span.start().column, message.into())
    }

    pub fn slip(&self, (offset, message): Slip) -> Mistake {
        let lines = self.text[..offset].split('\n');
        let column = lines.clone().next_back().map_or(0, |line| line.chars().count());
        self.mistake_at(lines.count(), column, message)
    }

    /// `line` is from 1 and `column` from 0, within the excerpt.
    fn mistake_at(&self, line: usize, column: usize, message: String) -> Mistake {
        let column = column + if line > 1 { 1 } else { self.column };
        Mistake { file: self.file.into(), line: self.line + line.saturating_sub(1), column, message }
    }

    /// Gives `job` the plan, if the block has no errors. A script has a `header`, which stands in for a missing `struct`.
    pub fn analyse<T: Send>(
        &self,
        header: &str,
        job: impl Fn(&Plan<'_>) -> Result<T, Rejected> + Sync,
    ) -> Result<T, Rejected> {
        if self.text.len() > LONGEST {
            return Err(self
                .slip((0, "a machine's text is at most 1 MiB; split it into several".into()))
                .into());
        }
        lexer::tokens(self.text).map_err(|slip| self.slip(slip))?;
        // proc-macro2 keeps each text that a thread has tokenised until that thread ends.
        let work = || self.analyse_here(header, &job);
        thread::scope(|scope| match thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work) {
            Ok(worker) => worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            // As on the web.
            Err(_) => work(),
        })
    }

    fn analyse_here<T>(
        &self,
        header: &str,
        job: &impl Fn(&Plan<'_>) -> Result<T, Rejected>,
    ) -> Result<T, Rejected> {
        let tokenise = |text: &str| {
            text.parse::<TokenStream>().map_err(|error| {
                self.mistake(
                    error.span(),
                    "this cannot be read; look for a stray character, quote or backslash",
                )
            })
        };
        let block = tokenise(self.text)?;
        let has_header =
            block.clone().into_iter().any(|token| matches!(token, TokenTree::Ident(it) if it == "struct"));
        let mut input = tokenise(&format!("::kareta; {}", if has_header { "" } else { header }))?;
        input.extend(block);
        let analyse =
            if header.is_empty() { kareta_notation::analyse } else { kareta_notation::analyse_script };
        let (machine, report) = analyse(input);
        let mut mistakes: Vec<Mistake> =
            report.errors.into_iter().map(|error| self.mistake(error.place.first, error.text)).collect();
        if !mistakes.is_empty() {
            mistakes.sort_by_key(|mistake| (mistake.line, mistake.column));
            return Err(Rejected(mistakes));
        }
        let mut plan = kareta_notation::lower(&machine);
        plan.keep_notes();
        job(&plan)
    }
}
