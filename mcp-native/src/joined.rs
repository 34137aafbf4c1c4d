//! The remote that this database has joined. Its key and credentials are in an owner-only file, and nowhere else.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

use handler_domain::sync::Pace;
use handler_domain::{Lang, Result};
use handler_remote::Invitation;
use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::files::{self, failed};
use crate::system;

const MOST_FORMER: usize = 4;

pub struct Joined {
    pub invitation: Invitation,
    /// The remotes before it, the latest first. A slip in an address must not cost the only copy of a key.
    former: Vec<Invitation>,
    /// The hosted page to which the last invitation led.
    pub page: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    invitation: String,
    #[serde(default)]
    former: Vec<String>,
    page: Option<String>,
}

impl Joined {
    pub fn path(config: &Config) -> PathBuf {
        config.local("remote.json")
    }

    pub fn exists(config: &Config) -> bool {
        Self::path(config).exists()
    }

    pub fn load(config: &Config) -> Result<Option<Self>> {
        let path = Self::path(config);
        let bytes = match fs::read(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(failed(&path))?,
        };
        if let Ok(stored) = serde_json::from_slice::<Stored>(&bytes)
            && let Ok(invitation) = Invitation::find(&stored.invitation)
        {
            return Ok(Some(Self {
                invitation,
                former: stored
                    .former
                    .iter()
                    .flat_map(|own| Invitation::find(own))
                    .collect(),
                page: stored.page,
            }));
        }
        refuse!(
            Damaged,
            "{} is damaged. Give an invitation from another device to handler remote join, or run handler remote set with the key.",
            "{} が壊れています。他の端末の招待を handler remote join に渡すか、鍵を使って handler remote set を実行してください。",
            path.display()
        )
    }

    pub fn after(earlier: Option<Self>, invitation: Invitation) -> Self {
        let page = earlier.as_ref().and_then(|own| own.page.clone());
        let mut former = earlier.map(Self::invitations).unwrap_or_default();
        former.retain(|own| own.key != invitation.key);
        former.truncate(MOST_FORMER);
        Self {
            invitation,
            former,
            page,
        }
    }

    /// The present one first.
    pub fn invitations(self) -> Vec<Invitation> {
        [vec![self.invitation], self.former].concat()
    }

    pub fn required(config: &Config) -> Result<Self> {
        Self::load(config)?.ok_or_else(|| {
            error!(
                NotFound,
                "No remote is set. Set one with: handler remote set URL",
                "リモートが未設定です。設定するには: handler remote set アドレス"
            )
        })
    }

    /// It is on disk when this returns, since it may be the key's only copy.
    pub fn save(&self, config: &Config) -> Result<()> {
        let stored = Stored {
            invitation: self.invitation.code(),
            former: self.former.iter().map(Invitation::code).collect(),
            page: self.page.clone(),
        };
        let path = Self::path(config);
        let json = serde_json::to_vec(&stored).map_err(|cause| failed(&path)(cause.into()))?;
        files::replace(&path, &json)
    }
}

/// Keeps other processes from a round, and from changing the remote.
pub fn take_turn(config: &Config, patience: Duration) -> Result<File> {
    files::lock_within(&config.local("remote.lock"), patience)
}

pub fn ledger_path(config: &Config) -> PathBuf {
    config.local("remote-ledger.json")
}

fn pace_path(config: &Config) -> PathBuf {
    config.local("remote-pace.json")
}

/// `None` without a remote.
pub fn pace(config: &Config) -> Option<Pace> {
    Joined::exists(config).then(|| files::recall(&pace_path(config)).unwrap_or_default())
}

pub fn remember_pace(config: &Config, pace: &Pace) -> Result<()> {
    files::remember(&pace_path(config), pace)
}

pub fn forget_rounds(config: &Config) -> Result<()> {
    files::remove(&pace_path(config))?;
    files::remove(&ledger_path(config))
}

/// What a reply must say of the remote, if anything.
pub fn caveat(config: &Config, lang: Lang) -> Option<String> {
    pace(config)?.caveat(system::now(), lang)
}
