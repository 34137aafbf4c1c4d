//! MCP Apps: the view's resource, and the tools that only the view calls.

use handler_domain::query::showing;
use handler_domain::tools::Call;
use handler_domain::{Result, texts};
use handler_view::chat::{self, Access, Circumstances, Request};
use rmcp::model::{
    ClientCapabilities, ExtensionCapabilities, MetaObject, Resource, ResourceContents, Tool,
    ToolAnnotations,
};
use serde_json::{Map, Value, json};

use crate::host::Host;
use crate::system;

const EXTENSION: &str = "io.modelcontextprotocol/ui";
const MIME_TYPE: &str = "text/html;profile=mcp-app";
/// Old conversations name it, so it never changes.
pub const URI: &str = "ui://handler/view.html";
pub const DRAW: &str = "view_draw";
pub const EDIT: &str = "view_edit";

pub fn declaration() -> ExtensionCapabilities {
    ExtensionCapabilities::from([(EXTENSION.to_owned(), Map::new())])
}

/// A client that names the types that it draws must name ours.
pub fn are_drawn_by(client: &ClientCapabilities) -> bool {
    let declared = client
        .extensions
        .as_ref()
        .and_then(|all| all.get(EXTENSION));
    declared.is_some_and(|settings| match settings.get("mimeTypes") {
        Some(Value::Array(types)) => types.iter().any(|own| own == MIME_TYPE),
        _ => true,
    })
}

fn object<const N: usize>(members: [(&str, Value); N]) -> Map<String, Value> {
    members
        .into_iter()
        .map(|(name, value)| (name.to_owned(), value))
        .collect()
}

/// Some hosts read only the flat name.
pub fn naming_the_view() -> MetaObject {
    MetaObject(object([
        ("ui", json!({"resourceUri": URI})),
        ("ui/resourceUri", URI.into()),
    ]))
}

/// It declares no policy, and so gets the strictest.
fn preferences() -> MetaObject {
    MetaObject(object([("ui", json!({"prefersBorder": true}))]))
}

pub fn resource() -> Resource {
    Resource::new(URI, "Handler")
        .with_mime_type(MIME_TYPE)
        .with_meta(preferences())
}

pub fn contents() -> ResourceContents {
    ResourceContents::text(chat::shell(), URI)
        .with_mime_type(MIME_TYPE)
        .with_meta(preferences())
}

pub fn tools(access: Access) -> Vec<Tool> {
    let tool = |name: &'static str, reads: bool| {
        let description = "Only for Handler's view in the chat. A model never calls it";
        let schema = object([("type", "object".into()), ("properties", json!({}))]);
        let annotations = ToolAnnotations::new().read_only(reads).destructive(!reads);
        Tool::new(name, description, schema)
            .annotate(annotations.open_world(false))
            .with_meta(MetaObject(object([("ui", json!({"visibility": ["app"]}))])))
    };
    match access {
        Access::Edit => vec![tool(DRAW, true), tool(EDIT, false)],
        Access::Look => vec![tool(DRAW, true)],
    }
}

/// All that the model gets of a `show` that is drawn. Any notice waits for its next call.
pub fn announce(host: &mut Host, call: &Call) -> Result<Option<String>> {
    host.with_book(|book| {
        let Some(showing) = call.showing(&book)? else {
            return Ok(None);
        };
        let tally = showing::tally(&book, showing.scope)?;
        Ok(Some(texts::showing::drawn(&book, &showing, &tally)))
    })
}

/// Makes the request's edit if it has one, and draws the view. An edit that is refused is said there.
pub fn answer(
    host: &mut Host,
    request: &Request,
    access: Access,
    mut warnings: Vec<String>,
) -> Result<String> {
    let chosen = host.config.lang;
    let edited = request.has_an_edit().then(|| {
        host.write_book(|book| {
            chat::edit(
                request.for_its_reader(book, chosen),
                system::seed()?,
                request,
            )
        })
    });
    warnings.extend(host.warning());
    let circumstances = Circumstances {
        access,
        warnings,
        edited,
    };
    let drawing = host.with_book(|book| {
        chat::draw(
            &request.for_its_reader(book, chosen),
            request,
            &circumstances,
        )
    })?;
    Ok(json!(drawing).to_string())
}
