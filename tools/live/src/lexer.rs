//! Splits Rust source into rough tokens. Unlike a full tokeniser it builds nothing and never recurses, so it is
//! quick on a whole file, and safe on any text.

use std::ops::Range;

/// Brackets may nest this deep.
pub const DEEPEST: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Word,
    Open,
    Close,
    Other,
}

pub struct Token {
    pub class: Class,
    pub bytes: Range<usize>,
    /// How many brackets are around it. A bracket is outside itself.
    pub depth: usize,
}

/// A byte offset, and what is wrong there.
pub type Slip = (usize, String);

/// All tokens but comments, if the brackets balance and the strings and comments end.
pub fn tokens(text: &str) -> Result<Vec<Token>, Slip> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let (mut tokens, mut open) = (Vec::new(), Vec::<usize>::new());
    while at < bytes.len() {
        if matches!(bytes[at], b' ' | b'\t'..=b'\r') {
            at += 1;
            continue;
        }
        let (class, end) = next(text, at)?;
        let mut depth = open.len();
        match class {
            Some(Class::Open) if depth == DEEPEST => {
                return Err((at, format!("brackets nest at most {DEEPEST} deep")));
            }
            Some(Class::Open) => open.push(at),
            Some(Class::Close) => {
                let opener = open.pop().map(|opener| bytes[opener]);
                if !matches!(
                    (opener, bytes[at]),
                    (Some(b'('), b')') | (Some(b'['), b']') | (Some(b'{'), b'}')
                ) {
                    return Err((at, format!("unexpected closing delimiter `{}`", &text[at..end])));
                }
                depth -= 1;
            }
            _ => {}
        }
        if let Some(class) = class {
            tokens.push(Token { class, bytes: at..end, depth });
        }
        at = end;
    }
    match open.pop() {
        Some(opener) => Err((opener, format!("this `{}` is never closed", &text[opener..=opener]))),
        None => Ok(tokens),
    }
}

/// The class of the token at an offset, or `None` for a comment, and where it ends.
fn next(text: &str, at: usize) -> Result<(Option<Class>, usize), Slip> {
    let rest = &text.as_bytes()[at..];
    let unended = |what: &str| (at, format!("this {what} never ends"));
    let (class, length) = match rest {
        [b'(' | b'[' | b'{', ..] => (Some(Class::Open), 1),
        [b')' | b']' | b'}', ..] => (Some(Class::Close), 1),
        [b'/', b'/', ..] => (None, text[at..].find('\n').unwrap_or(rest.len())),
        [b'/', b'*', ..] => (None, block_comment(rest).ok_or_else(|| unended("comment"))?),
        [b'"', ..] => (Some(Class::Other), quoted(rest).ok_or_else(|| unended("string"))?),
        [b'\'', b'\\', ..] => (Some(Class::Other), quoted(rest).ok_or_else(|| unended("character"))?),
        [b'\'', ..] => {
            // Otherwise it begins a lifetime.
            let closing = text[at..].char_indices().nth(2).filter(|&(_, mark)| mark == '\'');
            (Some(Class::Other), closing.map_or(1, |(offset, _)| offset + 1))
        }
        _ => match word(rest) {
            0 => (Some(Class::Other), 1),
            length if matches!(&rest[..length], b"r" | b"br" | b"cr") => {
                raw(&text[at..], length).ok_or_else(|| unended("string"))?
            }
            length => (Some(Class::Word), length),
        },
    };
    Ok((class, at + length))
}

fn word(bytes: &[u8]) -> usize {
    let mut length = 0;
    while length < bytes.len()
        && matches!(bytes[length], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | 128..)
    {
        length += 1;
    }
    length
}

/// What begins with the prefix of a raw string: such a string, a raw name, or just that word.
fn raw(text: &str, prefix: usize) -> Option<(Option<Class>, usize)> {
    let body = text[prefix..].trim_start_matches('#');
    let hashes = &text[prefix..text.len() - body.len()];
    Some(match body.strip_prefix('"') {
        Some(inside) => {
            let closing = format!("\"{hashes}");
            (Some(Class::Other), text.len() - inside.len() + inside.find(&closing)? + closing.len())
        }
        None => (Some(Class::Word), prefix + hashes.len() + word(body.as_bytes())),
    })
}

fn quoted(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    while *bytes.get(at)? != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

fn block_comment(bytes: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (2, 1_usize);
    while depth > 0 {
        match bytes.get(at..at + 2)? {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    Some(at)
}
