//! The module's globals: literals, the places of errors, and names. `runtime-c/program.h` gives their formats.

use cranelift_entity::{PrimaryMap, SecondaryMap};
use indexmap::{IndexMap, IndexSet};
use patc_frontend::kinds::Kind;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::*;

const SITE_SIZE: u32 = 12;

pub struct Data {
    pub globals: PrimaryMap<GlobalId, Global>,
    function_symbols: SecondaryMap<FuncId, String>,
    places: PrimaryMap<Site, Place>,
    /// The files' names, each ended by a NUL, and where each starts.
    pub file_names: Vec<u8>,
    file_offsets: Vec<u32>,
    /// The strings and lists, in the order of their encodings.
    pub encoded: IndexMap<Literal, GlobalId, FxBuildHasher>,
    pub encodings: Vec<u8>,
    /// The closures and bigints, which code makes, so that no program links what it does not use.
    pub computed: IndexMap<Literal, GlobalId>,
    c_strings: FxHashMap<String, GlobalId>,
    /// The current function's table of sites.
    sites: Option<(GlobalId, IndexSet<Place>)>,
}

impl Data {
    pub fn new(module: &mut Module) -> Data {
        let mut file_names = Vec::new();
        let mut add_name = |name: &String| {
            let offset = file_names.len() as u32;
            file_names.extend(name.bytes().chain([0]));
            offset
        };
        // Only the program's own files hold sites.
        let used: IndexSet<u32> = module.sites.values().map(|place| place.file).collect();
        let file_offsets = module
            .files
            .iter()
            .zip(0..)
            .map(|(name, file)| if used.contains(&file) { add_name(name) } else { 0 })
            .collect();
        Data {
            globals: std::mem::take(&mut module.globals),
            function_symbols: module.functions.iter().map(|(id, function)| (id, function.symbol.clone())).collect(),
            places: module.sites.clone(),
            file_names,
            file_offsets,
            encoded: IndexMap::default(),
            encodings: Vec::new(),
            computed: IndexMap::new(),
            c_strings: FxHashMap::default(),
            sites: None,
        }
    }

    pub fn add(&mut self, symbol: impl Into<String>, contents: Contents) -> GlobalId {
        self.globals.push(Global { symbol: symbol.into(), contents })
    }

    /// The global that points at a literal on the heap.
    pub fn literal(&mut self, literal: &Literal) -> GlobalId {
        if let Some(&known) = self.encoded.get(literal).or(self.computed.get(literal)) {
            return known;
        }
        let (kind, length, body) = match literal {
            Literal::String(text) => (Kind::String, text.len(), text.as_bytes().to_vec()),
            Literal::List(items) => {
                (Kind::List, items.len(), items.iter().flat_map(|item| self.encode_item(item)).collect())
            }
            Literal::Closure { code, .. } => {
                let global = self.add(format!("literal.{}", self.function_symbols[*code]), Contents::Literal);
                self.computed.insert(literal.clone(), global);
                return global;
            }
            Literal::Bigint(digits) => {
                self.literal(&Literal::String(digits.clone()));
                let global = self.add(format!("literal.{}", digest(&format!("{literal:?}"))), Contents::Literal);
                self.computed.insert(literal.clone(), global);
                return global;
            }
            Literal::Unit | Literal::Bool(_) | Literal::Int(_) | Literal::Float(_) => unreachable!("it is its bits"),
        };
        self.encodings.extend([kind as u8].into_iter().chain((length as u32).to_le_bytes()).chain(body));
        let global = self.add(format!("literal.{}", digest(&format!("{literal:?}"))), Contents::Literal);
        self.encoded.insert(literal.clone(), global);
        global
    }

    fn encode_item(&mut self, item: &Literal) -> impl Iterator<Item = u8> + use<> {
        let bits = item.bits().unwrap_or_else(|| {
            self.literal(item);
            self.encoded.get_index_of(item).expect("a list holds no closure") as i64
        });
        [item.kinds().single().expect("a literal has one kind") as u8].into_iter().chain(bits.to_le_bytes())
    }

    pub fn c_string(&mut self, text: &str) -> Machine {
        if !self.c_strings.contains_key(text) {
            let global = self.add(format!("name.{text}"), Contents::Bytes(text.bytes().chain([0]).collect()));
            self.c_strings.insert(text.into(), global);
        }
        Machine::Address(self.c_strings[text], 0)
    }

    /// Each function has a table of its own, so that its code says nothing of lines or of other functions.
    pub fn site(&mut self, site: Site, function_symbol: &str) -> Machine {
        let (table, mut places) = self
            .sites
            .take()
            .unwrap_or_else(|| (self.add(format!("sites.{function_symbol}"), Contents::Slot), IndexSet::new()));
        let position = places.insert_full(self.places[site]).0 as u32;
        self.sites = Some((table, places));
        Machine::Address(table, position * SITE_SIZE)
    }

    pub fn finish_function(&mut self) {
        if let Some((table, places)) = self.sites.take() {
            let numbers =
                places.iter().flat_map(|place| [self.file_offsets[place.file as usize], place.line, place.column]);
            self.globals[table].contents = Contents::Bytes(numbers.flat_map(u32::to_le_bytes).collect());
        }
    }
}

fn digest(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..24].to_owned()
}
