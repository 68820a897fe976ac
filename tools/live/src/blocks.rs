//! Finds the `machine!` blocks in Rust source.

use crate::analysis::Excerpt;
use crate::lexer::{self, Class, Token};
use crate::outcome::Rejected;

pub struct Block<'a> {
    /// Its struct's, if it has one.
    pub name: Option<&'a str>,
    pub excerpt: Excerpt<'a>,
}

/// A file's text without its byte-order mark.
pub fn unmarked(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// All but those inside a `macro_rules!`.
pub fn find<'a>(file: &'a str, source: &'a str) -> Result<Vec<Block<'a>>, Rejected> {
    let source = unmarked(source);
    let tokens = lexer::tokens(source).map_err(|slip| Excerpt::whole(file, source).slip(slip))?;
    let word = |at: usize| tokens.get(at).map_or("", |token| &source[token.bytes.clone()]);
    let opens = |at: usize| tokens.get(at).is_some_and(|token| token.class == Class::Open);
    let closer =
        |open: usize| (open + 1..).find(|&at| tokens[at].depth == tokens[open].depth).unwrap_or(open);
    let (mut blocks, mut at, mut line, mut counted) = (Vec::new(), 0, 1, 0);
    while at < tokens.len() {
        match (word(at), word(at + 1)) {
            ("macro_rules", "!") if opens(at + 3) => at = closer(at + 3),
            ("machine", "!") if opens(at + 2) => {
                let (open, close) = (at + 2, closer(at + 2));
                let is_header =
                    |&at: &usize| word(at) == "struct" && tokens[at].depth == tokens[open].depth + 1;
                let name = (open..close).find(is_header).filter(|&at| tokens[at + 1].class == Class::Word);
                let (start, end) = (tokens[open].bytes.end, tokens[close].bytes.start);
                line += source[counted..start].matches('\n').count();
                let column =
                    source[..start].chars().rev().take_while(|&letter| letter != '\n').take(WIDEST).count()
                        + 1;
                let excerpt = Excerpt { text: &source[start..end], file, line, column };
                blocks.push(Block { name: name.map(|at| word(at + 1).trim_start_matches("r#")), excerpt });
                (at, counted) = (close, start);
            }
            _ => {}
        }
        at += 1;
    }
    Ok(blocks)
}

/// Columns are counted this far, so that many blocks on one line cannot take long.
const WIDEST: usize = 1000;

/// Whether two blocks differ only in layout and comments.
pub fn are_alike(one: &str, other: &str) -> bool {
    fn words<'a>(text: &'a str, tokens: &[Token]) -> Vec<&'a str> {
        tokens.iter().map(|token| &text[token.bytes.clone()]).collect()
    }
    matches!((lexer::tokens(one), lexer::tokens(other)), (Ok(a), Ok(b)) if words(one, &a) == words(other, &b))
}
