//! What each kind of command does with its own parameters: one call into the runtime.

use super::index;
use super::items::kind_ident;
use super::layout::{Place, is_awaited};
use super::rust::Role;
use super::values::{Values, option, param};
use kareta_notation::model::{Kind, Rust, Value};
use kareta_notation::table;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

/// The statement that does a command's job, if its kind has one.
pub fn job(values: &mut Values<'_, '_>) -> Option<TokenStream> {
    let (command, number) = (values.command, values.number_in_machine());
    let call = match command.kind {
        kind if kind.is_process() => {
            let (method, kind, fields) =
                (format_ident!("r#{}", table::keyword(kind)), kind_ident(kind), values.fields());
            quote!(__run.#method(#number, __k::#kind { #fields ..__k::#kind::NONE });)
        }
        Kind::Init if !command.args.is_empty() => {
            let pairs = command.args.iter().map(|arg| {
                let (param, value) = (param(arg.name), values.value(&arg.value));
                quote!((#param, #value))
            });
            quote!(__run.init(#number, [#(#pairs),*]);)
        }
        Kind::Draw => draw(values),
        Kind::Play if !command.args.is_empty() => {
            let fields = values.fields();
            quote!(__run.play(#number, __k::Play { #fields ..__k::Play::NONE });)
        }
        Kind::Set => {
            let obj = values.obj();
            messages(values, obj)
        }
        Kind::Apply => messages(values, None),
        Kind::Var => {
            let var = values.arg("name")?;
            match values.arg("par") {
                Some(par) => {
                    let obj = option(values.obj());
                    quote!(__run.copy(#number, #var, #obj, #par);)
                }
                None => values.arg("val").map(|val| quote!(__run.assign(#number, #var, #val);))?,
            }
        }
        Kind::Call if command.go.is_some() => quote!(__run.post(#number);),
        Kind::Throw => {
            let force = values.arg("force").unwrap_or_else(|| quote!(1.0));
            quote!(__run.launch(#number, #force);)
        }
        _ => return None,
    };
    (!call.is_empty()).then(|| values.before(call))
}

fn draw(values: &mut Values<'_, '_>) -> TokenStream {
    let (command, number) = (values.command, values.number_in_machine());
    let awaited = is_awaited(command);
    if command.args.is_empty() {
        // Like `set { break }`, a `draw { break }` only keeps the rest of its list for starts.
        let effect = if command.breaks { quote!(forget_draws) } else { quote!(hide) };
        let go = awaited.then(|| quote!(__run.post(#number);));
        return quote!(__run.#effect(); #go);
    }
    let fields = values.fields();
    let repeats = option(command.repeats.as_ref().map(|repeats| values.number(repeats, Role::Number)));
    quote!(__run.draw(#number, __k::Draw { #fields repeats: #repeats, ..__k::Draw::NONE }, #awaited);)
}

/// What a `set` sends to `obj`, or an `apply` to the object that it hit.
fn messages(values: &mut Values<'_, '_>, obj: Option<TokenStream>) -> TokenStream {
    let (number, receiver) = (values.number_in_machine(), option(obj.clone()));
    let state = values.arg("st").map(|st| quote!(__run.set_state(#number, #receiver, #st);));
    let param = values.arg("par").zip(values.arg("val")).map(|(par, val)| match &obj {
        Some(obj) => quote!(__run.set_param(#number, #obj, #par, #val);),
        None => quote!(__run.assign(#number, #par, #val);),
    });
    let event = if let Some(Value::Send { peer, variant, fields }) = values.command.arg("ev") {
        let (peer, no_fields) =
            (&values.machine.peers[*peer].ty, Rust { tokens: TokenStream::new(), span: variant.span() });
        let event = values.rust(Role::Event(peer, variant), fields.as_ref().unwrap_or(&no_fields));
        Some(quote!(__run.send::<#peer>(#number, #receiver, #event);))
    } else {
        None
    };
    quote!(#state #param #event)
}

/// The geometry of an `apply` or a `drag`, as an expression.
pub fn probe(values: &mut Values<'_, '_>) -> Option<TokenStream> {
    let number = values.number_in_machine();
    let call = match values.command.kind {
        Kind::Apply => {
            let obj = option(values.obj());
            let radii = ["rm", "ro"].map(|name| values.arg(name).unwrap_or_else(|| quote!(0.0)));
            let lines = values.lines();
            quote!(__run.apply(#number, #obj, [#(#radii),*], #lines))
        }
        Kind::Drag => {
            let lines = values.lines();
            quote!(__run.drag(#number, #lines))
        }
        _ => return None,
    };
    Some(values.before(call))
}

/// The tests that an `if`'s or a `drop`'s own parameters make.
pub fn tests(values: &mut Values<'_, '_>, place: &Place) -> Vec<TokenStream> {
    let (number, mut tests) = (values.number_in_machine(), Vec::new());
    if values.command.kind == Kind::Drop {
        tests.extend(values.obj().map(|obj| values.before(quote!(__run.lands_on(#obj)))));
    }
    if values.command.kind != Kind::If {
        return tests;
    }
    let op = values.arg("op").unwrap_or_else(|| quote!(__k::Op::Eq));
    let comparison = values.arg("par").zip(values.arg("val")).map(|(par, val)| quote!((#par, #op, #val)));
    let test = match values.obj() {
        Some(obj) => {
            let (st, comparison) = (option(values.arg("st")), option(comparison));
            Some(quote!(__run.finds(#number, #obj, #st, #comparison)))
        }
        None => comparison.map(|comparison| quote!(__run.compares(#number, #comparison))),
    };
    tests.extend(test.map(|test| values.before(test)));
    tests.extend(place.register.map(index).map(|cell| quote!(__run.kept(#number, #cell) != 0)));
    for name in ["cur_scr", "pr_scr", "was_scr", "buy"] {
        let method = format_ident!("{name}");
        tests.extend(values.arg(name).map(|value| values.before(quote!(__run.#method(#value)))));
    }
    tests
}
