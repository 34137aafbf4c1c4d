//! What a project is drawn in.

use crate::id::Id;
use crate::lang::Bilingual;
use crate::log::Stored;

pub struct Definition {
    /// Its name in the log and in style sheets. It never changes.
    pub name: &'static str,
    pub label: Bilingual,
}

const fn colour(name: &'static str, en: &'static str, ja: &'static str) -> Definition {
    let label = Bilingual::new(en, ja);
    Definition { name, label }
}

enum_table! {
    /// There is no red, which means late.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Colour: pub Definition {
        #[default]
        Blue => colour("blue", "blue", "青"),
        Green => colour("green", "green", "緑"),
        Orange => colour("orange", "orange", "オレンジ"),
        Purple => colour("purple", "purple", "紫"),
        Teal => colour("teal", "teal", "青緑"),
        Pink => colour("pink", "pink", "ピンク"),
        Yellow => colour("yellow", "yellow", "黄"),
        Brown => colour("brown", "brown", "茶"),
    }
}

impl Colour {
    /// For a project that has been given none: the one that its id picks, or the next that is not taken.
    pub(super) fn picked_by(project: Id, taken: &[Self]) -> Self {
        let sum: usize = project.letters().bytes().map(usize::from).sum();
        let first = sum % Self::ALL.len();
        let mut in_turn = Self::ALL[first..].iter().chain(&Self::ALL[..first]);
        let free = in_turn.find(|colour| !taken.contains(colour));
        *free.unwrap_or(&Self::ALL[first])
    }
}

impl Stored for Colour {
    fn encode(&self) -> Option<String> {
        Some(self.entry().name.to_owned())
    }

    fn decode(text: &str) -> Option<Self> {
        let mut all = Self::ALL.iter().copied();
        all.find(|colour| colour.entry().name == text)
    }
}
