//! The core's tools and prompts, in MCP's terms. Replies are text alone: some clients hide text beside structured content.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use handler_domain::tools::{Call, INSTRUCTIONS, Prompt, SHOW, SINGLE_TOOL, Tool};
use handler_domain::{Error, ErrorKind, Lang, Result};
use handler_view::chat::Request;
use rmcp::model::{
    self, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock,
    GetPromptRequestParams, GetPromptResponse, GetPromptResult, Implementation, ListPromptsResult,
    ListResourcesResult, ListToolsResult, PaginatedRequestParams, PromptMessage,
    ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult, Role, ServerCapabilities,
    ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};

use super::author::visitor;
use super::options::Options;
use super::{apps, listing};
use crate::background::Background;
use crate::host::Host;
use crate::{joined, link, system};

#[derive(Clone)]
pub struct Server {
    host: Arc<Mutex<Host>>,
    options: Options,
    background: Option<Background>,
}

impl Server {
    pub fn new(host: Host, options: &Options, background: Option<Background>) -> Self {
        Self {
            host: Arc::new(Mutex::new(host)),
            options: options.clone(),
            background,
        }
    }

    fn host(&self) -> MutexGuard<'_, Host> {
        self.host.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A client shows nothing of a server that exits, so a database that won't open is explained on each call.
    pub fn open_database(&self) -> Result<()> {
        self.host().database().map(drop)
    }

    pub fn lang(&self) -> Lang {
        self.host().lang()
    }

    fn invalid(&self, error: &Error) -> ErrorData {
        ErrorData::invalid_params(error.text(self.lang()).to_owned(), None)
    }

    pub fn close_database(&self) {
        self.host().close();
    }

    /// The single tool would draw one for every call, so it draws none.
    fn draws_views(&self, context: &RequestContext<RoleServer>) -> bool {
        let client = context.client_capabilities();
        !self.options.single_tool && client.is_some_and(|client| apps::are_drawn_by(&client))
    }

    fn check_may_write(&self) -> Result<()> {
        if self.options.read_only {
            refuse!(
                NotAllowed,
                "Nothing was written: this server runs with --read-only.",
                "このサーバーは --read-only で動いているため、書き込めません。"
            );
        }
        Ok(())
    }

    fn pending(&self) -> Option<String> {
        self.background.as_ref().and_then(Background::pending)
    }

    fn note_call(&self) {
        if let Some(background) = &self.background {
            background.note_call();
        }
    }

    /// A view asks again by itself, which is no reason to ask the remote.
    fn answer_the_view(&self, request: CallToolRequestParams) -> Result<String> {
        let asked = Request::read(request.arguments.unwrap_or_default())?;
        if asked.has_an_edit() != (request.name == apps::EDIT) {
            refuse!(
                Invalid,
                "Nothing was done: view_edit needs an edit, and view_draw takes none.",
                "何も実行していません。view_edit には edit が必要で、view_draw には指定できません。"
            );
        }
        if asked.has_an_edit() {
            self.check_may_write()?;
            self.note_call();
        }
        let mut host = self.host();
        let stale =
            joined::pace(&host.config).and_then(|pace| pace.caveat(system::now(), host.lang()));
        let warnings = self.pending().into_iter().chain(stale).collect();
        apps::answer(&mut host, &asked, self.options.access(), warnings)
    }

    fn open_the_page(&self) -> Result<String> {
        if self.options.read_only {
            refuse!(
                NotAllowed,
                "The page was not opened: it can write, and this server runs with --read-only.",
                "このサーバーは --read-only で動いているため、書き込みのできるページは開けません。"
            );
        }
        link::open_for_an_assistant(&mut self.host())
    }

    fn answer(
        &self,
        request: CallToolRequestParams,
        context: &RequestContext<RoleServer>,
    ) -> Result<String> {
        let args = request.arguments.unwrap_or_default();
        let call = if request.name == SINGLE_TOOL {
            Call::from_action(args)?
        } else {
            Call::new(&request.name, args)?
        };
        if call.writes() {
            self.check_may_write()?;
        }
        self.note_call();
        if call.opens_the_page() {
            return self.open_the_page();
        }
        let mut host = self.host();
        if request.name == SHOW.name
            && self.draws_views(context)
            && let Some(announcement) = apps::announce(&mut host, &call)?
        {
            return Ok(announcement);
        }
        let client = context.client_info();
        let visitor = visitor(
            host.config.actor.as_deref(),
            client.as_ref().map(|client| client.name.as_str()),
            &context.meta,
        );
        let pending = self.pending();
        // Taken first: a round that ends during the call has not made its reply any fresher.
        let pace = joined::pace(&host.config);
        let reply = host.call(&call, visitor);
        let stale = pace.and_then(|pace| pace.caveat(system::now(), host.lang()));
        match (reply, stale) {
            (Ok(reply), _) if call.fixed_reply().is_some() => Ok(reply),
            (Ok(reply), stale) => {
                let lines: Vec<String> = [Some(reply), pending, stale]
                    .into_iter()
                    .flatten()
                    .collect();
                Ok(lines.join("\n"))
            }
            // What it doesn't find may be on another device.
            (Err(error), Some(stale)) if error.kind() == ErrorKind::NotFound => {
                let text = format!("{}\n{stale}", error.text(host.lang()));
                Err(Error::of_kind(error.kind(), text.clone(), text))
            }
            (Err(error), _) => Err(error),
        }
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(
            ServerCapabilities::builder()
                .enable_extensions_with(apps::declaration())
                .enable_tools()
                .enable_prompts()
                .enable_resources()
                .build(),
        )
        .with_server_info(Implementation::new("handler", env!("CARGO_PKG_VERSION")))
        .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let tools = listing::tools(&self.options, self.draws_views(&context));
        Ok(ListToolsResult::with_all_items(tools))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let answer = match &*request.name {
            apps::DRAW | apps::EDIT if self.draws_views(&context) => self.answer_the_view(request),
            SINGLE_TOOL => self.answer(request, &context),
            name => {
                Tool::named(name).map_err(|unknown| self.invalid(&unknown))?;
                self.answer(request, &context)
            }
        };
        let result = match answer {
            Ok(reply) => CallToolResult::success(vec![ContentBlock::text(reply)]),
            Err(error) => {
                CallToolResult::error(vec![ContentBlock::text(error.text(self.host().lang()))])
            }
        };
        Ok(result.into())
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        Ok(ListPromptsResult::with_all_items(
            Prompt::ALL
                .iter()
                .map(|prompt| model::Prompt::new(prompt.name, Some(prompt.description), None))
                .collect(),
        ))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        let text = self
            .host()
            .with_book(|book| Prompt::text(&request.name, &book));
        let text = text.map_err(|error| self.invalid(&error))?;
        Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text)]).into())
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        let view = self.draws_views(&context).then(apps::resource);
        Ok(ListResourcesResult::with_all_items(Vec::from_iter(view)))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        if request.uri != apps::URI {
            let text = self
                .lang()
                .pick("There is no such resource.", "そのリソースはありません。");
            return Err(ErrorData::resource_not_found(text, None));
        }
        Ok(ReadResourceResult::new(vec![apps::contents()]).into())
    }
}
