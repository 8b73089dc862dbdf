//! How much work a schema can cause, judged before it is given any.

use serde_json::Value;

const EXPLAINING_STEPS: usize = 100_000;
const REFERENCES: [&str; 3] = ["$ref", "$dynamicRef", "$recursiveRef"];

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    value
        .as_array()
        .into_iter()
        .flatten()
        .chain(value.as_object().into_iter().flat_map(|fields| fields.values()))
}

pub fn depth(value: &Value) -> usize {
    usize::from(value.is_array() || value.is_object())
        + children(value).map(depth).max().unwrap_or(0)
}

pub fn objects(value: &Value) -> usize {
    usize::from(value.is_object()) + children(value).map(objects).sum::<usize>()
}

/// How deep validation could go: through every subschema and, by reference, again at each level of the reply.
pub fn levels(schema: &Value, reply: &Value) -> usize {
    objects(schema) * if references(schema) > 0 { depth(reply) + 1 } else { 1 }
}

fn references(schema: &Value) -> usize {
    REFERENCES.iter().filter(|keyword| schema[keyword].is_string()).count()
        + children(schema).map(references).sum::<usize>()
}

/// A verdict visits each reference once, but listing mismatches visits it by every route, and a
/// short schema can have billions. This counts the routes; what it cannot follow is not cheap.
pub fn is_cheap_to_explain(root: &Value, reply: &Value) -> bool {
    // Each with how many more levels the reply has below that point.
    let mut unvisited = vec![(root, depth(reply))];
    for _ in 0..EXPLAINING_STEPS {
        let Some((schema, levels)) = unvisited.pop() else { return true };
        unvisited.extend(schema.as_array().into_iter().flatten().map(|branch| (branch, levels)));
        let below = |schema| levels.checked_sub(1).map(|levels| (schema, levels));
        for (keyword, value) in schema.as_object().into_iter().flatten() {
            match keyword.as_str() {
                "$ref" => match value
                    .as_str()
                    .and_then(|reference| root.pointer(reference.strip_prefix('#')?))
                {
                    Some(target) => unvisited.push((target, levels)),
                    None => return false,
                },
                "$dynamicRef" | "$recursiveRef" => return false,
                // It changes what the references inside it point at.
                "$id" | "id" if !std::ptr::eq(schema, root) && references(schema) > 0 => {
                    return false;
                }
                "allOf" | "anyOf" | "oneOf" | "not" | "if" | "then" | "else" => {
                    unvisited.push((value, levels))
                }
                "dependentSchemas" | "dependencies" => {
                    unvisited.extend(children(value).map(|branch| (branch, levels)))
                }
                "properties" | "patternProperties" => {
                    unvisited.extend(children(value).filter_map(below))
                }
                "items"
                | "prefixItems"
                | "additionalItems"
                | "unevaluatedItems"
                | "contains"
                | "propertyNames"
                | "additionalProperties"
                | "unevaluatedProperties" => unvisited.extend(below(value)),
                _ => {}
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_recursive_schema_is_explained_until_its_routes_multiply() {
        let nested = |levels| (0..levels).fold(json!("leaf"), |inner, _| json!([inner]));
        let list = json!({"type": "array", "items": {"$ref": "#"}});
        assert!(is_cheap_to_explain(&list, &nested(100)));
        let either = json!({"anyOf": [list, list]});
        assert!(is_cheap_to_explain(&either, &nested(8)));
        assert!(!is_cheap_to_explain(&either, &nested(40)));
    }
}
