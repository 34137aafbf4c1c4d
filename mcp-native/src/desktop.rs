//! Notifications on the desktop.

use handler_domain::Result;
use handler_domain::texts::reminders::Notification;

pub fn notify(notification: &Notification) -> Result<()> {
    let shown = notify_rust::Notification::new()
        .appname("Handler")
        .summary(&notification.title)
        .body(&as_plain_text(&notification.body))
        .timeout(notify_rust::Timeout::Never)
        .show();
    shown.map(drop).map_err(|cause| {
        error!(
            Unavailable,
            "A reminder could not be shown ({cause}). It is tried again each minute.",
            "通知を表示できませんでした（{cause}）。1分ごとに再試行します。"
        )
    })
}

/// Most of the daemons of Linux read a body as markup.
#[cfg(all(unix, not(target_os = "macos")))]
fn as_plain_text(body: &str) -> String {
    let abilities = notify_rust::get_capabilities().unwrap_or_default();
    if !abilities.iter().any(|ability| ability == "body-markup") {
        return body.to_owned();
    }
    body.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
fn as_plain_text(body: &str) -> String {
    body.to_owned()
}
