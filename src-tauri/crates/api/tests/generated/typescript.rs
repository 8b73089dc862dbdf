//! The window's types, from the catalog.

use std::{collections::BTreeMap, fmt::Write};

use switchboard_api::*;
use ts_rs::{Config, TS, TypeVisitor};

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        if T::output_path().is_some() && !self.by_name.contains_key(&T::ident(&self.config)) {
            let text =
                format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.by_name.insert(T::ident(&self.config), text);
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_windows_types_are_current() {
    let mut types =
        Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    let mut operations = String::new();
    macro_rules! declare {
        ($($name:literal: $request:ident => $output:ty, $action:ident;)*) => {$(
            types.visit::<$request>();
            types.visit::<$output>();
            let (input, output) = ($request::name(&types.config), <$output as TS>::name(&types.config));
            writeln!(operations, "  {:?}: {{ input: {input}; output: {output} }};", $name).unwrap();
        )*};
    }
    catalog!(declare);
    types.visit::<Error>();
    types.visit::<Topic>();

    let declarations = types.by_name.into_values().collect::<Vec<_>>().join("\n");
    let generated = format!(
        "// Generated from the api crate by `scripts/generate`. Do not edit.\n\n\
         export interface Operations {{\n{operations}}}\n\n{declarations}"
    );
    crate::assert_current("ui/src/api/generated.ts", &generated);
}
