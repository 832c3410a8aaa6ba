//! The shape of `src/`: each folder uses only those below it, and no two files use each other.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree, Visibility};

/// From the top, as in docs/architecture.md. A folder uses none of its own row.
const LAYERS: [&[&str]; 11] = [
    &["internals"],
    &["cli"],
    &["studio"],
    &["bingo", "merge", "sprite", "golden"],
    &["template"],
    &["paper", "table", "svg", "ransom"],
    &["draw"],
    &["pdf", "raster", "text"],
    &["picture", "deflate"],
    &["frame", "files", "http"],
    &["base"],
];
/// These draw as any other program would have to.
const PUBLIC_API_ONLY: [&str; 4] = ["ransom", "template", "sprite::print", "sprite::artwork"];
const ENGINE: [&str; 6] = ["frame", "text", "pdf", "raster", "picture", "draw::export"];

/// The segments of a path. A module's are those after `crate`.
type Name = Vec<String>;

/// What one file says, outside its tests.
#[derive(Default)]
struct Module {
    children: Vec<String>,
    /// What each name that a `use` brings in stands for.
    aliases: BTreeMap<String, Name>,
    /// The paths in its code, and those of each `use` that is no re-export.
    paths: Vec<Name>,
    methods: BTreeSet<String>,
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let conditions = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    conditions.filter(|list| list.path.is_ident("cfg")).any(|list| list.tokens.to_string() == "test")
}

impl Module {
    fn add_use(&mut self, tree: &UseTree, mut path: Name, is_own: bool) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(&step.tree, path, is_own);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(tree, path.clone(), is_own));
            }
            UseTree::Glob(_) => return self.paths.push(path),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        if last != "self" {
            path.push(last.to_string());
        }
        self.aliases.insert(alias.unwrap_or(path[path.len() - 1].clone()), path.clone());
        if is_own {
            self.paths.push(path);
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) if is_for_tests(&module.attrs) => {}
            Item::Fn(function) if is_for_tests(&function.attrs) => {}
            Item::Use(import) if is_for_tests(&import.attrs) => {}
            Item::Mod(module) if module.content.is_none() => self.children.push(module.ident.to_string()),
            Item::Use(import) => {
                self.add_use(&import.tree, Vec::new(), matches!(import.vis, Visibility::Inherited))
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let name: Name = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        // A lone word in lower case is most likely a variable, which may share a module's name.
        if name.len() > 1 || name[0].starts_with(char::is_uppercase) {
            self.paths.push(name);
        }
        visit::visit_path(self, path);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.methods.insert(call.method.to_string());
        visit::visit_expr_method_call(self, call);
    }
}

#[derive(Default)]
struct Crate(BTreeMap<Name, Module>);

impl Crate {
    fn add(&mut self, name: Name, source: &dyn Fn(&Name) -> String) {
        let mut module = Module::default();
        module.visit_file(&syn::parse_file(&source(&name)).unwrap());
        for child in &module.children {
            self.add([&name[..], std::slice::from_ref(child)].concat(), source);
        }
        self.0.insert(name, module);
    }

    /// The file that defines what `path` names in `from`. With `through_exports` off, a re-export of
    /// another module counts as a definition.
    fn definer(&self, from: &[String], path: &[String], through_exports: bool) -> Name {
        let mut at = from.to_vec();
        for (index, step) in path.iter().enumerate() {
            let module = &self.0[&at];
            let is_last = index + 1 == path.len();
            match (step.as_str(), module.aliases.get(step)) {
                ("crate", _) => at.clear(),
                ("self", _) => {}
                ("super", _) => _ = at.pop(),
                (_, alias) if module.children.contains(step) && !(is_last && alias.is_some()) => {
                    at.push(step.clone())
                }
                (_, Some(alias)) if (index == 0 || through_exports) && alias[..] != path[index..=index] => {
                    let is_outside = alias[0] == *step && !module.children.contains(step);
                    let whole = [alias, &path[index + 1..]].concat();
                    return if is_outside { at } else { self.definer(&at, &whole, through_exports) };
                }
                _ => break,
            }
        }
        at
    }

    fn uses(&self, through_exports: bool) -> BTreeSet<(Name, Name)> {
        let mut uses = BTreeSet::new();
        for (name, module) in &self.0 {
            for path in &module.paths {
                uses.insert((name.clone(), self.definer(name, path, through_exports)));
            }
        }
        uses.retain(|(user, used)| user != used && !user.is_empty() && !used.is_empty());
        uses
    }

    fn faults(&self) -> Vec<String> {
        let row = |name: &Name| LAYERS.iter().position(|row| row.contains(&name[0].as_str()));
        let is_among = |name: &Name, list: &[&str]| {
            list.iter().any(|it| (name.join("::") + "::").starts_with(&format!("{it}::")))
        };
        let mut faults = Vec::new();
        let uses = self.uses(true);
        for (user, used) in &uses {
            let [a, b] = [user, used].map(|name| name.join("::"));
            if user[0] != used[0] && row(user) >= row(used) {
                faults.push(format!("{a} uses {b}, which is not below it"));
            }
            if user < used && uses.contains(&(used.clone(), user.clone())) {
                faults.push(format!("{a} and {b} use each other"));
            }
        }
        for (user, used) in self.uses(false) {
            if is_among(&user, &PUBLIC_API_ONLY) && is_among(&used, &ENGINE) {
                faults.push(format!("{} goes round the drawing API to {}", user.join("::"), used.join("::")));
            }
        }
        for (name, module) in &self.0 {
            if name.len() == 1 && row(name).is_none() {
                faults.push(format!("{} is in no layer", name[0]));
            }
            if is_among(name, &PUBLIC_API_ONLY)
                && ["into_model", "export"].iter().any(|it| module.methods.contains(*it))
            {
                faults.push(format!("{} unwraps a type of the drawing API", name.join("::")));
            }
        }
        faults
    }
}

fn faults(source: &dyn Fn(&Name) -> String) -> Vec<String> {
    let mut all = Crate::default();
    all.add(Vec::new(), source);
    all.faults()
}

#[test]
fn each_folder_uses_only_those_below_it_and_no_two_files_use_each_other() {
    let faults = faults(&|name| {
        let path = Path::new("src").join(if name.is_empty() { "lib".into() } else { name.join("/") });
        std::fs::read_to_string(path.with_extension("rs"))
            .or_else(|_| std::fs::read_to_string(path.join("mod.rs")))
            .unwrap()
    });
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn that_check_finds_each_kind_of_fault_through_re_exports() {
    let source = |name: &Name| match name.join("/").as_str() {
        "" => "mod base; mod frame; mod ransom; mod stray; pub use ransom::Note;",
        "base" => "fn f() { crate::Note::new(); } #[cfg(test)] mod tests { use crate::frame::A; }",
        "frame" => "mod a; mod b; pub(crate) use a::A; pub(crate) use b::B;",
        "frame/a" => "use super::B; pub struct A;",
        "frame/b" => "pub struct B(super::a::A);",
        "ransom" => "use crate::frame::{self, A}; pub struct Note;",
        _ => "",
    };
    assert_eq!(
        faults(&|name| source(name).into()),
        [
            "base uses ransom, which is not below it",
            "frame::a and frame::b use each other",
            "ransom goes round the drawing API to frame",
            "stray is in no layer"
        ]
    );
}
