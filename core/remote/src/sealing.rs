//! An object's bytes. `docs/format.md` describes them.

use chacha20poly1305::aead::{Aead, KeyInit, Payload};
use chacha20poly1305::{XChaCha20Poly1305, XNonce};
use handler_domain::sync::{Condition, Found};
use handler_domain::{Result, limits};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use crate::key::{Key, random};

/// It is inside the encryption, so that damage can't pass for a newer version.
const VERSION: u8 = 1;
const NONCE_BYTES: usize = 24;
/// Higher levels take twice as long, for a few percent.
const COMPRESSION: u8 = 3;

impl Key {
    fn cipher(&self) -> XChaCha20Poly1305 {
        XChaCha20Poly1305::new(&self.0.into())
    }

    /// The name is authenticated too, so the object opens under no other.
    pub(crate) fn seal(&self, name: &str, bodies: &[String]) -> Result<Vec<u8>> {
        let failed = || {
            error!(
                TooLarge,
                "{name} can't be encrypted.", "{name} を暗号化できません。"
            )
        };
        let json = serde_json::to_vec(bodies).map_err(|_| failed())?;
        let plain = [vec![VERSION], compress_to_vec_zlib(&json, COMPRESSION)].concat();
        let nonce: [u8; NONCE_BYTES] = random()?;
        let payload = Payload {
            msg: &plain,
            aad: name.as_bytes(),
        };
        let sealed = self.cipher().encrypt(&XNonce::from(nonce), payload);
        Ok([nonce.to_vec(), sealed.map_err(|_| failed())?].concat())
    }

    pub(crate) fn open(&self, name: &str, object: &[u8]) -> Result<Found> {
        match self.decrypt(name, object).as_deref() {
            Some([VERSION, packed @ ..]) => Ok(match unpack(packed) {
                Some(bodies) => Found::Changes(bodies, Condition::Sound),
                None => Found::UNREADABLE,
            }),
            Some([_, ..]) => refuse!(
                NewerVersion,
                "A newer Handler wrote it. Update Handler on this device.",
                "新しい版のHandlerが書いたものです。この端末のHandlerを更新してください。"
            ),
            _ => Ok(Found::UNREADABLE),
        }
    }

    fn decrypt(&self, name: &str, object: &[u8]) -> Option<Vec<u8>> {
        let (nonce, sealed) = object.split_first_chunk::<NONCE_BYTES>()?;
        let payload = Payload {
            msg: sealed,
            aad: name.as_bytes(),
        };
        self.cipher().decrypt(&XNonce::from(*nonce), payload).ok()
    }
}

fn unpack(packed: &[u8]) -> Option<Vec<String>> {
    // The largest change may double where JSON escapes it.
    let json = decompress_to_vec_zlib_with_limit(packed, 2 * limits::MESSAGE_BYTES).ok()?;
    serde_json::from_slice(&json).ok()
}
