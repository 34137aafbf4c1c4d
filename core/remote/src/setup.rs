//! Trying a remote out before a device relies on it, and settling which key it has.

use handler_domain::sync::{Condition, Found, Listed, Medium, Role, Storage};
use handler_domain::{Error, ErrorKind, Result};

use crate::access::Access;
use crate::address::Address;
use crate::http::Network;
use crate::invitation::Invitation;
use crate::key::{Key, random};
use crate::objects::Objects;
use crate::remote::Remote;

/// A key is taken to be wrong once it has failed on so many objects.
const MOST_TRIES_OF_A_KEY: usize = 40;

/// What a remote holds, on which each operation has just worked.
pub struct Finding {
    /// The smallest first.
    pub objects: Vec<Listed>,
    pub foreign: Vec<String>,
}

pub struct Setup {
    pub invitation: Invitation,
    pub has_new_key: bool,
}

/// A new and empty place gets a new key. Any other needs the `given` one, or that of a `known` remote.
///
/// The present remote is the first of those. The error's kind is `Ambiguous` where only the key is missing.
pub async fn set_up(
    network: &impl Network,
    access: Access,
    given: Option<Key>,
    known: &[Invitation],
) -> Result<Setup> {
    let objects = Objects {
        network,
        access: &access,
    };
    let present = known
        .first()
        .filter(|own| own.access.address == access.address);
    // Someone who gives a key expects tasks there. Nor may a lost phone's key serve a new place.
    let may_be_empty = given.is_none() || given.as_ref() == present.map(|own| &own.key);
    if let Address::WebDav(folder) = &access.address {
        match objects.list().await {
            Ok(_) => {}
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            Err(_) if may_be_empty => objects.make_folder(folder).await?,
            Err(_) => return Err(nothing_to_open()),
        }
    }
    let finding = try_out(&objects).await?;
    let with = |key: Key, has_new_key: bool| Setup {
        invitation: Invitation {
            access: access.clone(),
            key,
        },
        has_new_key,
    };
    if finding.objects.is_empty() {
        return match present {
            _ if !may_be_empty => Err(nothing_to_open()),
            // Its other devices go on writing there with their key.
            Some(present) => Ok(with(present.key.clone(), false)),
            None => Ok(with(Key::generate()?, true)),
        };
    }
    if let Some(key) = given {
        let setup = with(key, false);
        check_key(network, &setup.invitation, &finding).await?;
        return Ok(setup);
    }
    for remote in known {
        let setup = with(remote.key.clone(), false);
        if opens(network, &setup.invitation, &finding).await? {
            return Ok(setup);
        }
    }
    refuse!(
        Ambiguous,
        "That place holds Handler's encrypted tasks already. To use them, give an invitation from another device to handler remote join, or the key in HANDLER_REMOTE_KEY. To start afresh, choose an empty folder or prefix.",
        "その場所には、Handlerの暗号化されたタスクがすでにあります。使うには、他の端末の招待を handler remote join に渡すか、鍵を HANDLER_REMOTE_KEY に設定してください。新しく始めるには、空のフォルダかプレフィックスを指定してください。";
        "That place holds Handler's encrypted tasks already. To use them, enter their key, or take an invitation from another device. To start afresh, choose an empty folder or prefix.",
        "その場所には、Handlerの暗号化されたタスクがすでにあります。使うには、鍵を入力するか、他の端末の招待を使ってください。新しく始めるには、空のフォルダかプレフィックスを指定してください。"
    )
}

fn nothing_to_open() -> Error {
    error!(
        NotFound,
        "You gave a key, but no tasks are stored there. Check the address, whose case matters. To start afresh there, unset HANDLER_REMOTE_KEY.",
        "鍵が指定されていますが、その場所にタスクはありません。大文字と小文字も含めて、アドレスを確かめてください。新しく始めるには、HANDLER_REMOTE_KEY を外してください。";
        "You gave a key, but no tasks are stored there. Check the address, whose case matters. To start afresh there, leave the key empty.",
        "鍵が入力されていますが、その場所にタスクはありません。大文字と小文字も含めて、アドレスを確かめてください。新しく始めるには、鍵を空にしてください。"
    )
}

/// Tries each operation, and the key.
pub async fn check(network: &impl Network, invitation: &Invitation) -> Result<Finding> {
    let access = &invitation.access;
    let finding = try_out(&Objects { network, access }).await?;
    check_key(network, invitation, &finding).await?;
    Ok(finding)
}

async fn try_out(objects: &Objects<'_, impl Network>) -> Result<Finding> {
    // Listed first, so that nothing is written with the wrong credentials or to the wrong kind of server.
    let listing = objects.list().await?;
    let name = format!("{}{}", Medium::PROBE, hex::encode(random::<8>()?));
    let bytes: [u8; 64] = random()?;
    objects.put(&name, bytes.to_vec()).await?;
    let seen = look_for(objects, &name, &bytes).await;
    let deleted = objects.delete(&name).await;
    seen.and(deleted)?;

    let mut finding = Finding {
        objects: Vec::new(),
        foreign: Vec::new(),
    };
    for file in listing {
        match Medium::Remote.role(&file.name, file.size) {
            Role::Changes => finding.objects.push(file),
            Role::Foreign => finding.foreign.push(file.name),
            Role::Alert | Role::Ignored => {}
        }
    }
    finding.objects.sort_by_key(|object| object.size);
    Ok(finding)
}

/// A storage that hides new objects would have each device call itself in sync while nothing arrives.
async fn look_for(objects: &Objects<'_, impl Network>, name: &str, bytes: &[u8]) -> Result<()> {
    let size = bytes.len() as u64;
    let listing = objects.list().await?;
    if !listing
        .iter()
        .any(|own| own.name == name && own.size == size)
    {
        refuse!(
            Unavailable,
            "The storage took a test file, but doesn't list it with its size. Turn off any cache in front of it.",
            "試験用のファイルを書き込めましたが、一覧に正しく現れません。保存先の手前のキャッシュを無効にしてください。"
        );
    }
    if objects.get(name, size).await?.as_deref() != Some(bytes) {
        refuse!(
            Unavailable,
            "The storage took a test file, but doesn't give it back as it was.",
            "試験用のファイルを書き込めましたが、同じ内容を読み出せません。"
        );
    }
    Ok(())
}

async fn check_key(
    network: &impl Network,
    invitation: &Invitation,
    finding: &Finding,
) -> Result<()> {
    if !finding.objects.is_empty() && !opens(network, invitation, finding).await? {
        refuse!(
            NotAllowed,
            "The key opens none of the objects there: it is wrong or no longer in use, or they were changed. Nothing was merged or sent.",
            "この鍵では、その場所のどのデータも復号できません。鍵が違うか、古くなったか、データが改変されています。何も取り込まず、送ってもいません。"
        );
    }
    Ok(())
}

async fn opens(network: &impl Network, invitation: &Invitation, finding: &Finding) -> Result<bool> {
    let remote = Remote::new(network, invitation);
    let mut has_judged = false;
    for object in finding.objects.iter().take(MOST_TRIES_OF_A_KEY) {
        match remote.read(&object.name, object.size).await? {
            Found::Changes(_, Condition::Sound) => return Ok(true),
            Found::Changes(..) => has_judged = true,
            Found::Moved => {}
        }
    }
    if !has_judged {
        refuse!(
            Unavailable,
            "Another device is rearranging the storage just now. Try again.",
            "他の端末が保存先を整理しているところです。もう一度試してください。"
        );
    }
    Ok(false)
}
