use handler_view::chat::Access;

const DEFAULT_PORT: u16 = 47_814;

#[derive(Clone, Debug, clap::Args)]
pub struct Options {
    /// Offer one tool, handler_action, for the fewest tokens
    #[arg(long)]
    pub single_tool: bool,
    /// Refuse every write, and neither link nor sync
    #[arg(long)]
    pub read_only: bool,
    /// Serve Streamable HTTP on 127.0.0.1 instead of stdio
    #[arg(long)]
    pub http: bool,
    /// The port for --http
    #[arg(long, default_value_t = DEFAULT_PORT, requires = "http")]
    pub port: u16,
    /// The bearer token for --http [default: one made once, kept beside the database]
    #[arg(long, env = "HANDLER_TOKEN", hide_env_values = true)]
    pub token: Option<String>,
}

impl Options {
    pub(super) fn access(&self) -> Access {
        if self.read_only {
            Access::Look
        } else {
            Access::Edit
        }
    }
}
