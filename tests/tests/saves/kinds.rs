//! Finds what a set of saves leaves untested, by asking the format's own types.

use crate::damaged::paths;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// The variants of the enum at `path`, which serde lists when it meets an unknown one.
fn variants<T: DeserializeOwned>(save: &Value, path: &str) -> Option<Vec<String>> {
    let mut probe = save.clone();
    *probe.pointer_mut(path)? = json!("?");
    let error = T::deserialize(probe).err()?.to_string();
    let listed = error.strip_prefix("unknown variant `?`")?;
    Some(listed.split('`').skip(1).step_by(2).map(String::from).collect())
}

/// Each variant that no save has, and each field that is empty in all of them and so could hide more types.
pub fn unused<T: DeserializeOwned>(saves: &[Value]) -> Vec<String> {
    let (mut is_used, mut probed) = (BTreeMap::<String, bool>::new(), BTreeSet::new());
    for save in saves {
        let mut all = Vec::new();
        paths(save, "", &mut all);
        for path in all.iter().filter(|path| !path.starts_with("/data")) {
            let value = save.pointer(path).unwrap();
            let keys = Vec::from_iter(value.as_object().into_iter().flat_map(|fields| fields.keys()));
            for &key in &keys {
                let is_empty = [json!(null), json!([]), json!({})].contains(&value[key]);
                *is_used.entry(format!("{key} of {keys:?}")).or_default() |= !is_empty;
            }
            let name = if let [key] = keys[..] { Some(key.as_str()) } else { value.as_str() };
            let Some(name) = name.filter(|name| name.starts_with(char::is_alphabetic)) else { continue };
            if probed.insert((path.replace(char::is_numeric, ""), name))
                && let Some(variants) = variants::<T>(save, path)
            {
                for variant in &variants {
                    *is_used.entry(format!("{variant} of {variants:?}")).or_default() |= variant == name;
                }
            }
        }
    }
    is_used.into_iter().filter(|(_, is_used)| !is_used).map(|(kind, _)| kind).collect()
}

#[test]
fn a_missing_variant_and_an_empty_field_are_found() {
    type Sample = BTreeMap<String, Vec<Result<u8, u8>>>;
    let (some, rest) = (json!({"a": [{"Ok": 1}], "b": []}), json!({"a": [], "b": [{"Err": 1}]}));
    assert_eq!(
        unused::<Sample>(std::slice::from_ref(&some)),
        [r#"Err of ["Ok", "Err"]"#, r#"b of ["a", "b"]"#]
    );
    assert_eq!(unused::<Sample>(&[some, rest]), [""; 0]);
}
