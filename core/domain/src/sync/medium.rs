//! All that differs between a folder and a remote: names, sizes, and what becomes of damage.

use crate::error::{Error, ErrorKind};
use crate::id::Id;
use crate::strings::{clip, hex};
use crate::time::Instant;

/// An empty file with this ending has the devices that once read its namesake look at it again.
const ALERT: &str = ".damaged";
const START: &str = "handler-";
const SQLITE: &str = ".sqlite";
const SEALED: &str = ".sealed";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medium {
    /// SQLite files, among which people may put their exports.
    Folder,
    /// Small encrypted objects, for which every request costs time and money.
    Remote,
}

/// What a listed file is to a round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Changes,
    Alert,
    /// It is reported and left alone.
    Foreign,
    Ignored,
}

impl Medium {
    /// How the name begins of the object with which a remote is tried out.
    pub const PROBE: &str = "handler-check-";

    /// A remote's names sort by time, so that a new device merges in about the order of writing.
    pub fn new_name(self, random: [u8; 16], now: Instant) -> String {
        match self {
            Self::Folder => format!("{START}{}{SQLITE}", Id::draw(random, 0)),
            Self::Remote => format!("{START}{:013}-{}{SEALED}", now.max(0), hex(&random[..12])),
        }
    }

    /// Whether a round wrote it, and not a person.
    pub fn is_generated(self, name: &str) -> bool {
        let middle = |ending| name.strip_prefix(START)?.strip_suffix(ending);
        match self {
            Self::Folder => middle(SQLITE).and_then(Id::parse).is_some(),
            Self::Remote => middle(SEALED)
                .is_some_and(|own| own.bytes().all(|c| c.is_ascii_hexdigit() || c == b'-')),
        }
    }

    pub fn role(self, name: &str, size: u64) -> Role {
        if subject_of(name).is_some_and(|subject| self.is_generated(subject)) {
            return Role::Alert;
        }
        match self {
            // A file that is still being written begins with a dot.
            _ if name.starts_with('.') => Role::Ignored,
            // A browser that is closed as it writes leaves an empty file.
            Self::Folder if size == 0 && name.starts_with(START) => Role::Ignored,
            Self::Folder if name.to_lowercase().ends_with(SQLITE) => Role::Changes,
            Self::Folder => Role::Ignored,
            Self::Remote if self.is_generated(name) => Role::Changes,
            Self::Remote if name.starts_with(Self::PROBE) => Role::Ignored,
            Self::Remote => Role::Foreign,
        }
    }

    /// A file takes no more changes once they are this large together.
    pub(super) fn file_bytes(self) -> usize {
        match self {
            Self::Folder => usize::MAX,
            Self::Remote => 512 * 1024,
        }
    }

    /// Beyond this many files that are less than half full, a device packs them into new ones.
    pub(super) fn most_small_files(self) -> usize {
        match self {
            Self::Folder => 200,
            Self::Remote => 64,
        }
    }

    /// A folder may lack leave for one file. A remote that fails once should not be asked again at once.
    pub(super) fn ends_the_round(self, error: &Error) -> bool {
        self == Self::Remote && error.kind() == ErrorKind::Unavailable
    }

    /// Whether a damaged file goes once its changes are written again. A remote's may be evidence, and is the person's to delete.
    pub(super) fn replaces_damaged(self, name: &str) -> bool {
        self == Self::Folder && self.is_generated(name)
    }

    /// A remote that refuses to delete one file would refuse the rest too.
    pub(super) fn ends_the_deleting(self, error: &Error) -> bool {
        self == Self::Remote && error.kind() != ErrorKind::Unavailable
    }

    /// Whether a SQLite file that can't be opened is damaged. One that a round wrote was Handler's, whatever it says now.
    pub fn is_damage(error: &Error, name: &str) -> bool {
        error.kind() == ErrorKind::Damaged
            || (error.kind() == ErrorKind::Invalid && Self::Folder.is_generated(name))
    }

    /// What is said of a file that can't be read whole.
    pub fn damage(self, name: &str) -> Error {
        match self {
            Self::Folder => error!(
                Damaged,
                "{name} is damaged or not fully copied. What is sound in it is merged, and a device that has the rest sends it again. If this stays, run: handler repair",
                "{name} は壊れているか、コピーの途中です。読める分は取り込みました。残りは、持っている端末が送り直します。解消しないときは handler repair を実行してください。";
                "The folder's file {name} is damaged or not fully copied. What is sound in it is merged, and a device that has the rest sends it again.",
                "フォルダ内の {name} は壊れているか、コピーの途中です。読める分は取り込みました。残りは、持っている端末が送り直します。"
            ),
            Self::Remote => error!(
                Damaged,
                "The object {name} can't be decrypted: it was changed, cut short or written with another key. It is neither merged nor deleted, and a device that has its changes sends them again. Deleting it from the storage ends this warning.",
                "ファイル {name} を復号できません。改変されたか、途中で切れているか、別の鍵で書かれています。取り込みも削除もせず、内容を持っている端末が送り直します。保存先から削除すると、この警告は消えます。"
            ),
        }
    }

    pub fn out_of_reach(name: &str) -> Error {
        error!(
            Unavailable,
            "The file {name} is listed, but can't be fetched whole. It may still be on its way there. If not, a device that has its changes sends them again.",
            "ファイル {name} は一覧にありますが、全体を取得できません。書き込みの途中かもしれません。そうでなければ、内容を持っている端末が送り直します。"
        )
    }

    /// What is said of the files that have the role [`Role::Foreign`].
    pub fn foreign(names: &[String]) -> Option<Error> {
        let first = clip(names.first()?, 80);
        let count = names.len();
        Some(error!(
            Invalid,
            "The remote holds files that are not Handler's ({count}, such as \"{first}\"). They are neither merged nor deleted.",
            "リモートに、Handlerのものではないファイルが{count}件あります（「{first}」など）。取り込みも削除もしません。"
        ))
    }
}

pub(super) fn alert_of(name: &str) -> String {
    format!("{name}{ALERT}")
}

/// The file that an alert is about.
pub(super) fn subject_of(alert: &str) -> Option<&str> {
    alert.strip_suffix(ALERT)
}
