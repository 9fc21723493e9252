//! The documents that the editor has open, the files around them, and the programs that they make.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

use lsp_types::{Location, Uri};
use patc_frontend::source::Span;
use patc_frontend::syntax;

use super::program::Program;
use super::uris;
use crate::{load, walk};

/// What a file is known by, whichever path led to it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileKey(PathBuf);

impl FileKey {
    pub fn of(path: &Path) -> FileKey {
        FileKey(fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()))
    }

    pub fn of_uri(uri: &Uri) -> FileKey {
        FileKey::of(&path_of(uri))
    }
}

/// A document that was never saved has no path, and goes by its URI.
fn path_of(uri: &Uri) -> PathBuf {
    uris::to_path(uri).unwrap_or_else(|| uri.as_str().into())
}

pub struct Document {
    uri: Uri,
    pub path: PathBuf,
    version: i32,
    pub text: String,
    /// The program that starts at this document, until one of its files changes.
    program: Option<Rc<Program>>,
    published: bool,
}

pub struct Workspace {
    folders: Vec<PathBuf>,
    documents: BTreeMap<FileKey, Document>,
}

impl Workspace {
    pub fn new(folders: Vec<PathBuf>) -> Workspace {
        Workspace { folders, documents: BTreeMap::new() }
    }

    pub fn document(&self, uri: &Uri) -> Option<&Document> {
        self.documents.get(&FileKey::of_uri(uri))
    }

    pub fn set(&mut self, uri: Uri, version: i32, text: String) {
        self.close(&uri);
        let document = Document { path: path_of(&uri), uri, version, text, program: None, published: false };
        self.documents.insert(FileKey::of(&document.path), document);
    }

    pub fn close(&mut self, uri: &Uri) {
        let key = FileKey::of_uri(uri);
        self.documents.retain(|_, document| document.uri != *uri);
        self.forget(|program| program.depends_on(&key));
    }

    /// For when files have changed outside the editor.
    pub fn forget_programs(&mut self) {
        self.forget(|_| true);
    }

    fn forget(&mut self, is_outdated: impl Fn(&Program) -> bool) {
        for document in self.documents.values_mut() {
            if document.program.take_if(|program| is_outdated(program)).is_some() {
                document.published = false;
            }
        }
    }

    /// A document whose diagnostics are out of date, and its version.
    pub fn take_unpublished(&mut self) -> Option<(Uri, i32)> {
        let document = self.documents.values_mut().find(|document| !document.published)?;
        document.published = true;
        Some((document.uri.clone(), document.version))
    }

    /// An open document's text, or else the file's.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.documents.get(&FileKey::of(path)) {
            Some(document) => Ok(document.text.clone().into_bytes()),
            None => load::read_source(path),
        }
    }

    /// The program that starts at this file.
    pub fn program(&mut self, key: &FileKey) -> Rc<Program> {
        let document = self.documents.get(key);
        if let Some(program) = document.and_then(|document| document.program.clone()) {
            return program;
        }
        let path = document.map_or(&key.0, |document| &document.path);
        let program = Rc::new(Program::analyse(path, |path| self.read(path)));
        if let Some(document) = self.documents.get_mut(key) {
            document.program = Some(program.clone());
        }
        program
    }

    /// The open documents and the workspace's files that include this one, directly or not, nearest first.
    pub fn includers(&self, key: &FileKey) -> Vec<FileKey> {
        let on_disk = self.folders.iter().flat_map(|folder| walk::source_files(folder)).flatten();
        let files: BTreeSet<FileKey> =
            on_disk.map(|path| FileKey::of(&path)).chain(self.documents.keys().cloned()).collect();
        let mut direct: BTreeMap<FileKey, Vec<&FileKey>> = BTreeMap::new();
        for file in &files {
            let bytes = self.read(&file.0).unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
            for included in syntax::included_paths(&file.0, text.trim_start_matches('\u{FEFF}')) {
                direct.entry(FileKey::of(&included)).or_default().push(file);
            }
        }
        let mut found = vec![key.clone()];
        let mut seen = BTreeSet::from([key]);
        let mut next = 0;
        while let Some(file) = found.get(next) {
            let includers = direct.remove(file).unwrap_or_default();
            found.extend(includers.into_iter().filter(|includer| seen.insert(includer)).cloned());
            next += 1;
        }
        found.split_off(1)
    }

    pub fn location(&self, program: &Program, span: Span) -> Option<Location> {
        let key = program.key(span.file);
        let uri = self.documents.get(key).map(|document| document.uri.clone());
        Some(Location::new(uri.or_else(|| uris::from_path(&key.0))?, program.range(span)))
    }
}
