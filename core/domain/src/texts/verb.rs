//! What a write did to something.

use crate::lang::{Bilingual, Lang};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    Added,
    Updated,
    Completed,
    Reopened,
    Deleted,
    Restored,
    Reordered,
    /// With a task that it depends on.
    MovedAlong,
    Snoozed,
    Undone,
    Redone,
}

impl Verb {
    /// What an assistant's line begins with.
    pub fn word(self, lang: Lang) -> &'static str {
        let word = match self {
            Self::Added => Bilingual::new("added", "追加"),
            Self::Updated => Bilingual::new("updated", "更新"),
            Self::Completed => Bilingual::new("completed", "完了"),
            Self::Reopened => Bilingual::new("reopened", "再開"),
            Self::Deleted => Bilingual::new("deleted", "削除"),
            Self::Restored => Bilingual::new("restored", "復元"),
            Self::Reordered => Bilingual::new("moved", "並べ替え"),
            Self::MovedAlong => Bilingual::new("moved", "連動"),
            Self::Snoozed => Bilingual::new("snoozed", "スヌーズ"),
            Self::Undone => Bilingual::new("undone", "取り消し"),
            Self::Redone => Bilingual::new("redone", "やり直し"),
        };
        word.text(lang)
    }

    /// For a person.
    pub fn sentence(self, subject: &str, lang: Lang) -> String {
        let word = self.word(lang);
        match self {
            Self::Completed => tr!(lang, "{word} {subject}", "{subject}を完了にしました"),
            Self::Reopened => tr!(lang, "{word} {subject}", "{subject}を未完了に戻しました"),
            Self::Reordered => tr!(lang, "{word} {subject}", "{subject}を並べ替えました"),
            Self::MovedAlong => tr!(lang, "{word} {subject}", "{subject}も動かしました"),
            Self::Undone => tr!(
                lang,
                "undid the change to {subject}",
                "{subject}の変更を取り消しました"
            ),
            Self::Redone => tr!(
                lang,
                "redid the change to {subject}",
                "{subject}の変更をやり直しました"
            ),
            Self::Added | Self::Updated | Self::Deleted | Self::Restored | Self::Snoozed => {
                tr!(lang, "{word} {subject}", "{subject}を{word}しました")
            }
        }
    }
}
