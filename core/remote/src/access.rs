use handler_domain::Result;

use crate::address::Address;

const LONGEST: usize = 1_000;

/// A place, and the credentials for it. It has no `Debug`, so that they are never printed by accident.
#[derive(Clone, PartialEq)]
pub struct Access {
    pub address: Address,
    pub user: String,
    pub(crate) secret: String,
}

impl Access {
    pub fn new(address: Address, user: &str, secret: &str) -> Result<Self> {
        let user = user.trim();
        // A password may end in a space. An access key that does was copied carelessly.
        let secret = match address {
            Address::Bucket(_) => secret.trim(),
            Address::WebDav(_) => secret.trim_end_matches(['\r', '\n']),
        };
        if user.len() > LONGEST || secret.len() > LONGEST {
            refuse!(
                TooLarge,
                "The user or the secret is longer than {LONGEST} bytes.",
                "ユーザー名かシークレットが{LONGEST}バイトを超えています。"
            );
        }
        if matches!(address, Address::Bucket(_)) && (user.is_empty() || secret.is_empty()) {
            refuse!(
                Invalid,
                "A bucket needs credentials: an access key's id and its secret. Type them at the prompt, or set HANDLER_REMOTE_USER and HANDLER_REMOTE_SECRET.",
                "バケットには認証情報（アクセスキーIDとシークレット）が必要です。プロンプトで入力するか、HANDLER_REMOTE_USER と HANDLER_REMOTE_SECRET に設定してください。";
                "A bucket needs credentials: an access key's id and its secret.",
                "バケットには、アクセスキーIDとシークレットが必要です。"
            );
        }
        Ok(Self {
            address,
            user: user.to_owned(),
            secret: secret.to_owned(),
        })
    }
}
