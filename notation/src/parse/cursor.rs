//! Walks the tokens of one group.

use super::forwarded::flatten;
use crate::model::Attribute;
use crate::syntax::Name;
use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};

pub fn punct(token: &TokenTree) -> Option<char> {
    if let TokenTree::Punct(punct) = token { Some(punct.as_char()) } else { None }
}

/// An identifier's text, without `r#`.
pub fn unraw(ident: &Ident) -> String {
    let text = ident.to_string();
    text.strip_prefix("r#").map(String::from).unwrap_or(text)
}

/// The name that one token spells: a word, the contents of quotes, or a number as written.
pub fn name(token: &TokenTree) -> Option<Name> {
    let text = match token {
        TokenTree::Ident(ident) => unraw(ident),
        TokenTree::Literal(literal) => match syn::Lit::new(literal.clone()) {
            syn::Lit::Str(text) => text.value(),
            syn::Lit::Char(letter) => letter.value().to_string(),
            syn::Lit::Int(_) | syn::Lit::Float(_) => literal.to_string(),
            _ => return None,
        },
        _ => return None,
    };
    Some(Name { text, span: token.span() })
}

/// Tokens as a message quotes them: tightly set, and cut short if they are long.
pub fn excerpt(tokens: &[TokenTree]) -> String {
    const LONGEST: usize = 48;
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut text = String::new();
    for token in tokens.iter().take(LONGEST) {
        let piece = match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => "{ … }".to_owned(),
            token => token.to_string(),
        };
        // Rust would read `<-` as one token.
        if (text.ends_with(in_word) && piece.starts_with(in_word)) || (text.ends_with('<') && piece == "-") {
            text.push(' ');
        }
        text += &piece;
    }
    if text.chars().count() > LONGEST { text.chars().take(LONGEST).chain(['…']).collect() } else { text }
}

pub struct Cursor {
    tokens: Vec<TokenTree>,
    position: usize,
}

impl Cursor {
    pub fn new(stream: TokenStream) -> Self {
        Cursor { tokens: flatten(stream), position: 0 }
    }

    pub fn peek(&self, ahead: usize) -> Option<&TokenTree> {
        self.tokens.get(self.position + ahead)
    }

    pub fn is_done(&self) -> bool {
        self.position == self.tokens.len()
    }

    pub fn punct(&self, ahead: usize) -> Option<char> {
        self.peek(ahead).and_then(punct)
    }

    pub fn word(&self, ahead: usize) -> Option<String> {
        if let Some(TokenTree::Ident(ident)) = self.peek(ahead) { Some(unraw(ident)) } else { None }
    }

    pub fn group(&self, ahead: usize, delimiter: Delimiter) -> Option<&Group> {
        match self.peek(ahead) {
            Some(TokenTree::Group(group)) if group.delimiter() == delimiter => Some(group),
            _ => None,
        }
    }

    pub fn has_braces(&self, ahead: usize) -> bool {
        self.group(ahead, Delimiter::Brace).is_some()
    }

    /// Whether `=` stands there, or a `:` that does not begin `::`.
    pub fn assigns(&self, ahead: usize) -> bool {
        let Some(TokenTree::Punct(punct)) = self.peek(ahead) else { return false };
        let in_path = punct.spacing() == Spacing::Joint && self.punct(ahead + 1) == Some(':');
        punct.as_char() == '=' || (punct.as_char() == ':' && !in_path)
    }

    /// Whether a word and its `=` stand there.
    pub fn has_key(&self, ahead: usize) -> bool {
        matches!(self.peek(ahead), Some(TokenTree::Ident(_))) && self.assigns(ahead + 1)
    }

    pub fn at_separator(&self) -> bool {
        matches!(self.punct(0), Some(',' | ';'))
    }

    /// Moves past `count` tokens, or all that are left, and returns them.
    pub fn take(&mut self, count: usize) -> Vec<TokenTree> {
        let from = self.position;
        self.position = (from + count).min(self.tokens.len());
        self.tokens[from..self.position].to_vec()
    }

    /// Takes tokens until `stop`, which also sees those taken so far, holds.
    pub fn take_until(&mut self, mut stop: impl FnMut(&Self, &[TokenTree]) -> bool) -> Vec<TokenTree> {
        let from = self.position;
        while !self.is_done() && !stop(self, &self.tokens[from..self.position]) {
            self.position += 1;
        }
        self.tokens[from..self.position].to_vec()
    }

    pub fn take_group(&mut self, delimiter: Delimiter) -> Option<Group> {
        let group = self.group(0, delimiter)?.clone();
        self.position += 1;
        Some(group)
    }

    pub fn take_ident(&mut self) -> Option<Ident> {
        let Some(TokenTree::Ident(ident)) = self.peek(0).cloned() else { return None };
        self.position += 1;
        Some(ident)
    }

    pub fn take_name(&mut self) -> Option<Name> {
        let name = name(self.peek(0)?)?;
        self.position += 1;
        Some(name)
    }

    pub fn skip_assignment(&mut self) -> bool {
        let found = self.assigns(0);
        self.position += usize::from(found);
        found
    }

    pub fn skip_separators(&mut self) {
        while self.at_separator() {
            self.position += 1;
        }
    }

    pub fn at_attribute(&self) -> bool {
        self.punct(0) == Some('#') && self.group(1, Delimiter::Bracket).is_some()
    }

    pub fn take_attributes(&mut self) -> Vec<Attribute> {
        let mut attributes = Vec::new();
        while self.at_attribute() {
            attributes.push(self.take(2).into_iter().collect());
        }
        attributes
    }
}
