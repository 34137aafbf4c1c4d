//! The tools that a client is offered.

use handler_domain::tools::{self, Effect, SHOW, SINGLE_TOOL};
use rmcp::model::{Tool, ToolAnnotations};

use super::apps;
use super::options::Options;

/// A client that draws no view gets nothing of it.
pub fn tools(options: &Options, draws_views: bool) -> Vec<Tool> {
    let read_only = options.read_only;
    // In MCP's words, whatever does more than add is destructive.
    let annotated = |tool: Tool, effect: Effect| {
        let reads = read_only || effect == Effect::Reads;
        let annotations = ToolAnnotations::new()
            .read_only(reads)
            .destructive(!reads && effect != Effect::Adds);
        tool.annotate(annotations.open_world(false))
    };
    if options.single_tool {
        let (description, schema) = tools::single_tool(read_only);
        return vec![annotated(
            Tool::new(SINGLE_TOOL, description, schema),
            Effect::Removes,
        )];
    }
    let mut listed = Vec::new();
    for own in tools::Tool::ALL
        .iter()
        .filter(|tool| !read_only || tool.can_read())
    {
        let mut tool = annotated(
            Tool::new(own.name, own.description, own.schema()),
            own.effect,
        );
        if draws_views && own.name == SHOW.name {
            tool = tool.with_meta(apps::naming_the_view());
        }
        listed.push(tool);
    }
    if draws_views {
        listed.extend(apps::tools(options.access()));
    }
    listed
}
