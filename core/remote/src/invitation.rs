//! All that a device needs to use a remote. It is stored and handed on as one code.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use handler_domain::care::checksum;
use handler_domain::text::INVITATION_MARK;
use handler_domain::{Error, Result};
use qrcode::render::{svg, unicode};
use qrcode::{EcLevel, QrCode};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::access::Access;
use crate::address::{Address, secure_url};
use crate::key::Key;

const CHECK_BYTES: usize = 4;

#[derive(Clone, PartialEq)]
pub struct Invitation {
    pub access: Access,
    pub key: Key,
}

/// The order of its members is part of the format.
#[derive(Serialize, Deserialize)]
struct Packed {
    key: Key,
    address: [String; 3],
    user: String,
    secret: String,
}

/// A page's address with an invitation in its fragment, which a browser sends to no server.
pub struct Link(Url);

impl Invitation {
    /// The most of a text that need be read to find one.
    pub const LONGEST_TEXT: usize = 16 * 1024;

    pub fn code(&self) -> String {
        let packed = Packed {
            key: self.key.clone(),
            address: self.access.address.parts(),
            user: self.access.user.clone(),
            secret: self.access.secret.clone(),
        };
        let mut bytes = postcard::to_stdvec(&packed).unwrap_or_default();
        bytes.extend(check_of(&bytes));
        format!("{INVITATION_MARK}{}", URL_SAFE_NO_PAD.encode(bytes))
    }

    /// Finds the code in a link or a message, also where a terminal or a mail program has wrapped it.
    pub fn find(text: &str) -> Result<Self> {
        let unwrapped: String = text.split_whitespace().collect();
        let Some((_, rest)) = unwrapped.split_once(INVITATION_MARK) else {
            return Err(no_code(&unwrapped));
        };
        let is_digit = |c: &u8| c.is_ascii_alphanumeric() || matches!(c, b'-' | b'_');
        let digits = rest.bytes().take(Self::LONGEST_TEXT).take_while(is_digit);
        let packed = unpack(digits.collect()).ok_or_else(|| {
            error!(
                Invalid,
                "The invitation is cut short or altered. Copy all of it again.",
                "招待が途中で切れているか、書き換わっています。全体をコピーし直してください。"
            )
        })?;
        let [url, endpoint, region] = &packed.address;
        let address = Address::parse(url, endpoint, region)?;
        Ok(Self {
            access: Access::new(address, &packed.user, &packed.secret)?,
            key: packed.key,
        })
    }

    pub fn link(&self, page: &str) -> Result<Link> {
        let mut url = secure_url(page.trim()).map_err(|cause| match page.contains("://") {
            true => cause,
            false => error!(
                Invalid,
                "The page's address must begin with https://",
                "ページのアドレスは https:// で始めてください。"
            ),
        })?;
        url.set_fragment(Some(&self.code()));
        Ok(Link(url))
    }
}

fn check_of(bytes: &[u8]) -> [u8; CHECK_BYTES] {
    (checksum(bytes) as u32).to_be_bytes()
}

/// Words that followed the code may have been joined to it, so its own lengths say where it ends.
fn unpack(mut digits: Vec<u8>) -> Option<Packed> {
    digits.resize(digits.len().next_multiple_of(4), b'A');
    let bytes = URL_SAFE_NO_PAD.decode(digits).ok()?;
    let (packed, rest) = postcard::take_from_bytes(&bytes).ok()?;
    let check = check_of(&bytes[..bytes.len() - rest.len()]);
    rest.starts_with(&check).then_some(packed)
}

fn no_code(text: &str) -> Error {
    if text.contains("join=hdlr") {
        return error!(
            NewerVersion,
            "The invitation is from a newer Handler, or is cut short. Update Handler on this device.",
            "新しい版のHandlerの招待か、途中で切れています。この端末のHandlerを更新してください。"
        );
    }
    error!(
        Invalid,
        "No invitation was found in that. It is a long link with #join= in it. To get one, run this on a computer that syncs already: handler remote invite",
        "招待として読めません。招待は #join= を含むリンクで、handler remote invite で作れます。";
        "No invitation was found in that. It is a long link with #join= in it, from a device that syncs already.",
        "招待として読めません。招待は #join= を含む長いリンクで、同期済みの端末で作れます。"
    )
}

impl Link {
    pub fn text(&self) -> &str {
        self.0.as_str()
    }

    /// Only a page on this computer may be plain HTTP.
    pub fn is_local(&self) -> bool {
        self.0.scheme() == "http"
    }

    pub fn origin(&self) -> String {
        self.0.origin().ascii_serialization()
    }

    /// A screen is never torn or dirty, so the least correction does. `None` where the link is too long for one.
    fn qr_code(&self) -> Option<QrCode> {
        QrCode::with_error_correction_level(self.text(), EcLevel::L).ok()
    }

    /// With a block for each dark module, two to a character.
    pub fn qr_blocks(&self) -> Option<String> {
        Some(self.qr_code()?.render::<unicode::Dense1x2>().build())
    }

    pub fn qr_svg(&self) -> Option<String> {
        Some(self.qr_code()?.render::<svg::Color>().build())
    }
}
