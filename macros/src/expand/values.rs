//! Turns a command's values into expressions.

use super::index;
use super::rust::{Methods, Owner, Role};
use heck::ToUpperCamelCase;
use kareta_notation::model::{Command, Machine, Number, Par, Rust, Text, Value};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use std::collections::{HashMap, HashSet};

/// The literal names that a machine uses, in order of first use.
#[derive(Default)]
pub struct Names {
    texts: Vec<String>,
    indices: HashMap<String, usize>,
    /// Those that have an `obj` line.
    declared: Option<HashSet<String>>,
}

impl Names {
    pub fn index(&mut self, text: &str) -> Literal {
        index(*self.indices.entry(text.into()).or_insert_with(|| {
            self.texts.push(text.into());
            self.texts.len() - 1
        }))
    }

    pub fn obj(&mut self, machine: &Machine, text: &str) -> TokenStream {
        let (name, inner) = text.strip_prefix("./").map_or((text, false), |name| (name, true));
        let peers = || machine.peers.iter().map(|peer| peer.name.clone()).collect();
        let (declared, name) = (self.declared.get_or_insert_with(peers).contains(name), self.index(name));
        quote!(__k::Obj { name: __k::Name::Listed(#name), inner: #inner, declared: #declared })
    }

    pub fn into_texts(self) -> Vec<String> {
        self.texts
    }
}

pub fn literal(value: f64) -> TokenStream {
    let (sign, value) = (value.is_sign_negative().then(|| quote!(-)), Literal::f64_suffixed(value.abs()));
    quote!(#sign #value)
}

pub fn option(value: Option<TokenStream>) -> TokenStream {
    match value {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}

/// The values of one command. What needs `__run` is computed first, in `lets`, since the call that takes
/// the values borrows it too.
pub struct Values<'a, 'm> {
    pub machine: &'a Machine,
    pub command: &'a Command,
    pub owner: Owner,
    pub methods: &'a mut Methods<'m>,
    pub names: &'a mut Names,
    pub lets: Vec<TokenStream>,
}

impl Values<'_, '_> {
    pub fn number_in_machine(&self) -> Literal {
        index(self.owner.command)
    }

    /// `code`, after the values that have been computed for it.
    pub fn before(&mut self, code: TokenStream) -> TokenStream {
        let lets = std::mem::take(&mut self.lets);
        if lets.is_empty() { code } else { quote!({ #(#lets)* #code }) }
    }

    fn hoist(&mut self, expression: TokenStream) -> TokenStream {
        let name = format_ident!("__value{}", self.lets.len());
        self.lets.push(quote!(let #name = #expression;));
        quote!(#name)
    }

    pub fn rust(&mut self, role: Role<'_>, rust: &Rust) -> TokenStream {
        let call = self.methods.call(&self.owner, role, rust);
        self.hoist(call)
    }

    pub fn number(&mut self, number: &Number, role: Role<'_>) -> TokenStream {
        match number {
            Number::Literal(value) => literal(*value),
            Number::Var(var) => {
                let var = index(*var);
                self.hoist(quote!(__run.var(#var)))
            }
            Number::Rust(rust) => self.rust(role, rust),
        }
    }

    pub fn value(&mut self, value: &Value) -> Option<TokenStream> {
        Some(match value {
            Value::Number(number) => self.number(number, Role::Number),
            Value::Time(number) => self.number(number, Role::Time),
            Value::Text(Text::Literal(text)) => {
                let name = self.names.index(text);
                quote!(__k::Name::Listed(#name))
            }
            Value::Text(Text::Rust(rust)) => {
                let text = self.rust(Role::Text, rust);
                quote!(__k::Name::Computed(&#text))
            }
            Value::Op(op) => {
                let op = format_ident!("{}", format!("{op:?}"));
                quote!(__k::Op::#op)
            }
            Value::Par(Par::Body(name)) => {
                let param = param(name);
                quote!(__k::Par::Body(#param))
            }
            Value::Par(Par::Var(var)) => {
                let var = index(*var);
                quote!(__k::Par::Var(#var))
            }
            Value::Par(Par::Foreign(name)) => {
                let name = self.names.index(name);
                quote!(__k::Par::Foreign(#name))
            }
            Value::Flag | Value::Ease(_) | Value::Pattern { .. } | Value::Send { .. } => return None,
        })
    }

    pub fn arg(&mut self, name: &str) -> Option<TokenStream> {
        self.value(self.command.arg(name)?)
    }

    pub fn obj(&mut self) -> Option<TokenStream> {
        match self.command.arg("obj")? {
            Value::Text(Text::Literal(text)) => Some(self.names.obj(self.machine, text)),
            Value::Text(Text::Rust(rust)) => {
                let text = self.rust(Role::Text, rust);
                Some(quote!(__k::Obj::computed(&#text)))
            }
            _ => None,
        }
    }

    /// The command's own parameters, as fields of the runtime's struct for its kind.
    pub fn fields(&mut self) -> TokenStream {
        let fields = self.command.args.iter().filter_map(|arg| {
            let value = if let Value::Flag = arg.value {
                quote!(true)
            } else {
                option(Some(self.value(&arg.value)?))
            };
            let name = format_ident!("r#{}", arg.name);
            Some(quote!(#name: #value,))
        });
        fields.collect()
    }

    /// `x1`, `x2`, `y1` and `y2`.
    pub fn lines(&mut self) -> TokenStream {
        let lines = ["x1", "x2", "y1", "y2"].map(|name| option(self.arg(name)));
        quote!([#(#lines),*])
    }
}

pub fn param(name: &str) -> TokenStream {
    let param = format_ident!("{}", name.to_upper_camel_case());
    quote!(__k::Param::#param)
}
