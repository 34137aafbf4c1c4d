//! `handler remote`. No secret is taken as an argument, where other processes could read it.

use clap::Subcommand;
use handler_domain::text::plural;
use handler_domain::{Result, Store};

use super::inviting;
use super::joining::{self, Place};
use super::syncing::{WAIT_FOR_TURN, send_the_rest};
use crate::files;
use crate::host::Host;
use crate::joined::{self, Joined};
use crate::terminal::print;

#[derive(Subcommand)]
pub enum Command {
    /// Try a WebDAV folder or an S3 bucket, and sync through it
    #[command(
        after_help = "The credentials are asked for, unless HANDLER_REMOTE_USER and HANDLER_REMOTE_SECRET hold them.\nA place that has tasks already also needs its key, which HANDLER_REMOTE_KEY may hold."
    )]
    Set(Place),
    /// Print an invitation for another device, and its QR code. It holds the key and the credentials
    Invite {
        /// The page that a phone opens; it is remembered
        #[arg(long, value_name = "HOSTED_PAGE")]
        url: Option<String>,
    },
    /// Sync through the remote of the invitation on standard input
    Join {
        // Taken only to be refused, since clap's own refusal would repeat it.
        #[arg(hide = true)]
        misplaced: Vec<String>,
    },
    /// Print the key, to keep in a password manager
    Key,
    /// Stop syncing, and delete the key and the credentials from this computer
    Forget,
}

pub fn run(host: &mut Host, command: &Command) -> Result<()> {
    // It knows the stored language from then on. A damaged database must not keep the key from its owner.
    host.database().ok();
    match command {
        Command::Set(place) => joining::set(host, place),
        Command::Invite { url } => inviting::invite(&host.config, url.as_deref(), host.lang()),
        Command::Join { misplaced } if misplaced.is_empty() => joining::join(host),
        Command::Join { .. } => refuse!(
            NotAllowed,
            "An invitation is not taken as an argument, where other programs can read it. Run handler remote join by itself and paste it, and clear this line from your shell's history.",
            "招待は引数では受け取れません（他のプログラムから見えるためです）。handler remote join だけを実行してから貼り付けてください。この行は、シェルの履歴から消してください。"
        ),
        Command::Key => {
            print(&Joined::required(&host.config)?.invitation.key.reveal());
            Ok(())
        }
        Command::Forget => forget(host),
    }
}

fn forget(host: &mut Host) -> Result<()> {
    let (config, lang) = (host.config.clone(), host.lang());
    send_the_rest(host);
    let Some(pace) = joined::pace(&config) else {
        print(lang.pick(
            "unchanged: no remote is set",
            "変更なし: リモートは未設定です",
        ));
        return Ok(());
    };
    let head = host.read(|store| store.head()).unwrap_or_default();
    let unsent = head.position.saturating_sub(pace.held);
    let _turn = joined::take_turn(&config, WAIT_FOR_TURN)?;
    files::remove(&Joined::path(&config))?;
    joined::forget_rounds(&config)?;
    print(lang.pick(
        "The remote is forgotten, with its key and credentials. Your tasks stay, here and in the storage, and other devices go on syncing.",
        "リモートの設定を、鍵と認証情報ごと削除しました。タスクはここにも保存先にも残り、他の端末は同期を続けます。",
    ));
    if unsent > 0 {
        let s = plural(unsent as usize);
        print(&tr!(
            lang,
            "warning: {unsent} change{s} made here had not reached it. To send them, join it again.",
            "注意: ここでの変更{unsent}件は、リモートに届いていません。送るには、もう一度参加してください。"
        ));
    }
    Ok(())
}
