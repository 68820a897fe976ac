//! Checks against the machines on `obj` lines. Only rustc can see those, so each check is a constant
//! whose evaluation fails on the user's token.

use super::names::unscoped;
use super::unknown;
use crate::model::{Command, Kind, Machine, Par, Text, Value};
use crate::report::Report;
use crate::{table, wording};
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use std::collections::HashMap;

pub fn check(machine: &Machine, report: &mut Report) {
    if machine.peers.is_empty() {
        return;
    }
    let runtime = &machine.runtime;
    let graphs = machine.peers.iter().enumerate().map(|(index, peer)| {
        let (graph, ty) = (format_ident!("__PEER_{index}"), &peer.ty);
        quote!(const #graph: &#runtime::Graph = <#ty as #runtime::Machine>::GRAPH;)
    });
    report.peer_checks.push(quote!(use #runtime::__private as __k; #(#graphs)*));

    let peers: HashMap<&str, usize> = machine.peers.iter().map(|peer| peer.name.as_str()).zip(0..).collect();
    for command in machine.states.iter().flat_map(|state| &state.commands) {
        if let Some(Value::Text(Text::Literal(object))) = command.arg("obj")
            && let Some(&peer) = peers.get(unscoped(object))
        {
            report.peer_checks.extend(checks(command, peer));
        }
    }
}

fn checks(command: &Command, peer: usize) -> impl Iterator<Item = TokenStream> {
    command.args.iter().filter_map(move |arg| {
        let graph = format_ident!("__PEER_{peer}", span = arg.span);
        let forces = command.kind != Kind::If;
        let call = match (arg.name, &arg.value) {
            ("st", Value::Text(Text::Literal(state))) => {
                quote_spanned!(arg.span=> peer_state(#graph, #state, #forces))
            }
            ("until", Value::Text(Text::Literal(state))) => {
                quote_spanned!(arg.span=> peer_state(#graph, #state, false))
            }
            ("st", _) if forces => quote_spanned!(arg.span=> peer_unsealed(#graph)),
            ("par", Value::Par(Par::Foreign(var))) if table::yielding_param(var).is_none() => {
                let near = || wording::nearest(var, table::BODY.iter().map(|param| param.0));
                let body = unknown::body_synonym(var).or_else(near).unwrap_or_default();
                quote_spanned!(arg.span=> peer_var(#graph, #var, #body))
            }
            _ => return None,
        };
        let call = quote_spanned!(arg.span=> __k::#call);
        Some(quote!(const _: () = #call;))
    })
}
