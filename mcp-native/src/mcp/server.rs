//! The core's tools and prompts, in MCP's terms. Replies are text alone: some clients hide text beside structured content.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use handler_domain::tools::{self, Call, Effect, Prompt, SINGLE_TOOL};
use handler_domain::{Error, ErrorKind, Lang, Result};
use rmcp::model::{
    self, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock,
    GetPromptRequestParams, GetPromptResponse, GetPromptResult, Implementation, ListPromptsResult,
    ListToolsResult, PaginatedRequestParams, PromptMessage, Role, ServerCapabilities, ServerConfig,
    ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};

use super::author::visitor;
use super::options::Options;
use crate::background::Background;
use crate::host::Host;
use crate::{joined, system};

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

    fn tools(&self) -> Vec<model::Tool> {
        let read_only = self.options.read_only;
        let annotated = |tool: model::Tool, effect: Effect| {
            let reads = read_only || effect == Effect::Reads;
            tool.annotate(
                ToolAnnotations::new()
                    .read_only(reads)
                    .destructive(!reads && effect == Effect::Removes)
                    .open_world(false),
            )
        };
        if self.options.single_tool {
            let (description, schema) = tools::single_tool(read_only);
            return vec![annotated(
                model::Tool::new(SINGLE_TOOL, description, schema),
                Effect::Removes,
            )];
        }
        let offered = tools::Tool::ALL
            .iter()
            .filter(|tool| !read_only || tool.can_read());
        offered
            .map(|tool| {
                annotated(
                    model::Tool::new(tool.name, tool.description, tool.schema()),
                    tool.effect,
                )
            })
            .collect()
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
        if self.options.read_only && call.writes() {
            refuse!(
                NotAllowed,
                "Nothing was written: this server runs with --read-only.",
                "このサーバーは --read-only で動いているため、書き込めません。"
            );
        }
        let mut host = self.host();
        let client = context.client_info();
        let visitor = visitor(
            host.config.actor.as_deref(),
            client.as_ref().map(|client| client.name.as_str()),
            &context.meta,
        );
        let pending = self.background.as_ref().and_then(Background::pending);
        if let Some(background) = &self.background {
            background.note_call();
        }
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
                .enable_tools()
                .enable_prompts()
                .build(),
        )
        .with_server_info(Implementation::new("handler", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let result = match self.answer(request, &context) {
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
        let mut host = self.host();
        match host.with_book(|book| Prompt::text(&request.name, &book)) {
            Ok(text) => {
                Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text)]).into())
            }
            Err(error) => Err(ErrorData::invalid_params(
                error.text(host.lang()).to_owned(),
                None,
            )),
        }
    }
}
