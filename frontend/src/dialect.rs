//! Dialects: the part of the language that a program may use.

use serde::Deserialize;

use crate::builtins::{self, BuiltinId, Capability};
use crate::spelling::nearest;

/// A form of the language that a dialect can leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feature {
    Loops,
    Recursion,
    /// Also methods, `when` and `budgeted`, whose bodies are closures.
    Closures,
    CallsByName,
    Include,
    Extern,
    /// Reading input, the arguments, the environment or a clock, and any output but `print`.
    System,
}

impl Feature {
    const ALL: [Feature; 7] =
        [Self::Loops, Self::Recursion, Self::Closures, Self::CallsByName, Self::Include, Self::Extern, Self::System];

    /// What a message calls it.
    pub const fn description(self) -> &'static str {
        match self {
            Self::Loops => "loops",
            Self::Recursion => "recursion",
            Self::Closures => "closures",
            Self::CallsByName => "calls by name",
            Self::Include => "`include`",
            Self::Extern => "`extern`",
            Self::System => "access to the system",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dialect {
    name: String,
    features: Vec<Feature>,
    capabilities: Vec<Capability>,
    /// If present, the only builtins that a program may call by name.
    builtins: Option<Vec<BuiltinId>>,
}

/// A dialect file. A list that is left out allows nothing, but for `builtins`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    features: Vec<Feature>,
    #[serde(default)]
    capabilities: Vec<String>,
    builtins: Option<Vec<String>>,
}

impl Default for Dialect {
    fn default() -> Self {
        let (features, capabilities) = (Feature::ALL.to_vec(), Capability::ALL.to_vec());
        Self { name: "full".to_owned(), features, capabilities, builtins: None }
    }
}

impl Dialect {
    /// `full`, `pure` or `formula`.
    pub fn named(name: &str) -> Option<Self> {
        let features = match name {
            "full" => return Some(Self::default()),
            "pure" => vec![Feature::Loops, Feature::Recursion, Feature::Closures, Feature::CallsByName],
            "formula" => Vec::new(),
            _ => return None,
        };
        Some(Self { name: name.to_owned(), features, capabilities: Vec::new(), builtins: None })
    }

    /// Reads a dialect file. Messages will call the dialect `name`.
    pub fn from_toml(name: &str, text: &str) -> Result<Self, String> {
        let file: File = toml::from_str(text).map_err(|error| error.to_string().trim_end().to_owned())?;
        let has = |feature| file.features.contains(&feature);
        if !has(Feature::Recursion) && (has(Feature::Closures) || has(Feature::CallsByName)) {
            return Err("`closures` and `calls-by-name` can recurse, so they need `recursion` too".to_owned());
        }
        let capabilities = file.capabilities.iter().map(|name| capability_named(name)).collect::<Result<_, _>>()?;
        let builtins = file.builtins.map(|names| names.iter().map(|name| builtin_named(name)).collect()).transpose()?;
        Ok(Self { name: name.to_owned(), features: file.features, capabilities, builtins })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    pub fn grants(&self, capability: Capability) -> bool {
        self.capabilities.contains(&capability)
    }

    pub fn lists(&self, builtin: BuiltinId) -> bool {
        self.builtins.as_ref().is_none_or(|builtins| builtins.contains(&builtin))
    }
}

fn capability_named(name: &str) -> Result<Capability, String> {
    Capability::ALL.into_iter().find(|capability| capability.name() == name).ok_or_else(|| {
        let known = Capability::ALL.map(|capability| format!("`{}`", capability.name()));
        format!("unknown capability `{name}`, expected one of {}", known.join(", "))
    })
}

fn builtin_named(name: &str) -> Result<BuiltinId, String> {
    builtins::find_public(name).ok_or_else(|| match nearest(name, builtins::public().map(|id| id.row().name)) {
        Some(near) => format!("no builtin is named `{name}`; did you mean `{near}`?"),
        None => format!("no builtin is named `{name}`"),
    })
}
