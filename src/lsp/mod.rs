//! `patc lsp`: the language server, on standard input and output.

mod completion;
mod diagnostics;
mod hover;
mod navigation;
mod outline;
mod program;
mod uris;
mod workspace;

use std::panic::{self, AssertUnwindSafe};

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{
    CompletionOptions, DocumentFormattingParams, HoverProviderCapability, InitializeParams, OneOf, Position,
    PublishDiagnosticsParams, Range, ServerCapabilities, TextDocumentSyncKind, TextEdit, Uri,
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::workspace::Workspace;
use crate::error::{Error, Result};

/// A request's result, or the reason for refusing it, which the editor shows.
type Answer<T> = Result<Option<T>, String>;

/// Serves one client until it leaves. Gives the exit status.
pub fn serve() -> Result<u8> {
    let (connection, threads) = Connection::stdio();
    let shut_down = converse(&connection).map_err(|error| Error::System(format!("language server: {error}")))?;
    drop(connection);
    threads.join()?;
    Ok(u8::from(!shut_down))
}

/// Whether the client asked for a shutdown before it left.
fn converse(connection: &Connection) -> anyhow::Result<bool> {
    let params: InitializeParams =
        serde_json::from_value(connection.initialize(serde_json::to_value(capabilities())?)?)?;
    let folders = params.workspace_folders.into_iter().flatten();
    let mut workspace = Workspace::new(folders.filter_map(|folder| uris::to_path(&folder.uri)).collect());
    let publish = |uri, diagnostics, version| {
        let params = PublishDiagnosticsParams { uri, diagnostics, version };
        connection.sender.send(Notification::new(notification::PublishDiagnostics::METHOD.into(), params).into())
    };
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => return Ok(true),
            Message::Request(request) => connection.sender.send(respond(&mut workspace, request).into())?,
            Message::Notification(notice) if notice.method == notification::Exit::METHOD => break,
            Message::Notification(notice) => {
                if let Some(closed) = take_notice(&mut workspace, notice) {
                    publish(closed, Vec::new(), None)?;
                }
            }
            Message::Response(_) => {}
        }
        // While messages wait, the text is still changing and nobody would see its diagnostics.
        while connection.receiver.is_empty()
            && let Some((uri, version)) = workspace.take_unpublished()
        {
            if let Some(found) = guarded(|| diagnostics::of(&mut workspace, &uri)) {
                publish(uri, found, Some(version))?;
            }
        }
    }
    Ok(false)
}

fn capabilities() -> ServerCapabilities {
    ServerCapabilities {
        text_document_sync: Some(TextDocumentSyncKind::FULL.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Left(true)),
        hover_provider: Some(HoverProviderCapability::Simple(true)),
        completion_provider: Some(CompletionOptions::default()),
        document_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        ..ServerCapabilities::default()
    }
}

/// Gives the document that the notice closed, if any.
fn take_notice(workspace: &mut Workspace, notice: Notification) -> Option<Uri> {
    fn params<N: notification::Notification>(params: Value) -> Option<N::Params> {
        serde_json::from_value(params).ok()
    }
    match notice.method.as_str() {
        notification::DidOpenTextDocument::METHOD => {
            let document = params::<notification::DidOpenTextDocument>(notice.params)?.text_document;
            workspace.set(document.uri, document.version, document.text);
        }
        notification::DidChangeTextDocument::METHOD => {
            let mut change = params::<notification::DidChangeTextDocument>(notice.params)?;
            workspace.set(change.text_document.uri, change.text_document.version, change.content_changes.pop()?.text);
        }
        notification::DidCloseTextDocument::METHOD => {
            let uri = params::<notification::DidCloseTextDocument>(notice.params)?.text_document.uri;
            workspace.close(&uri);
            return Some(uri);
        }
        notification::DidChangeWatchedFiles::METHOD => workspace.forget_programs(),
        _ => {}
    }
    None
}

fn respond(workspace: &mut Workspace, request: Request) -> Response {
    match request.method.as_str() {
        request::GotoDefinition::METHOD => answer(workspace, request, navigation::definition),
        request::References::METHOD => answer(workspace, request, navigation::references),
        request::Rename::METHOD => answer(workspace, request, navigation::rename),
        request::HoverRequest::METHOD => answer(workspace, request, hover::hover),
        request::Completion::METHOD => answer(workspace, request, completion::complete),
        request::DocumentSymbolRequest::METHOD => answer(workspace, request, outline::symbols),
        request::Formatting::METHOD => answer(workspace, request, format),
        other => Response::new_err(request.id, ErrorCode::MethodNotFound as i32, format!("`{other}` is not supported")),
    }
}

fn answer<P: DeserializeOwned, T: serde::Serialize>(
    workspace: &mut Workspace,
    Request { id, params, .. }: Request,
    handler: fn(&mut Workspace, P) -> Answer<T>,
) -> Response {
    let (code, message) = match serde_json::from_value(params).map(|params| guarded(|| handler(workspace, params))) {
        Ok(Some(Ok(result))) => return Response::new_ok(id, result),
        Ok(Some(Err(refusal))) => (ErrorCode::RequestFailed, refusal),
        Ok(None) => (ErrorCode::InternalError, "internal error in patc".to_owned()),
        Err(error) => (ErrorCode::InvalidParams, error.to_string()),
    };
    Response::new_err(id, code as i32, message)
}

/// An internal error is reported on standard error, and costs one answer instead of the server.
fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}

/// No edit for a text that does not parse, as its diagnostics already say why.
fn format(workspace: &mut Workspace, params: DocumentFormattingParams) -> Answer<Vec<TextEdit>> {
    let Some(document) = workspace.document(&params.text_document.uri) else { return Ok(None) };
    let text = &document.text;
    let formatted = crate::fmt::format(&document.path, text.as_bytes(), |path| workspace.read(path)).ok();
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    let end = Position::new(text.matches('\n').count() as u32, last_line.encode_utf16().count() as u32);
    let edit = |formatted| TextEdit::new(Range::new(Position::default(), end), formatted);
    Ok(formatted.map(|formatted| (formatted != *text).then(|| edit(formatted)).into_iter().collect()))
}
