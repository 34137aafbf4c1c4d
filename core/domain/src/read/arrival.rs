use super::fold::by_actor;
use crate::text::plural;
use crate::{Commit, Entity, Lang};

impl Commit {
    /// What a merge brings, in a line.
    pub fn arrival(&self, lang: Lang) -> String {
        let (count, s) = (self.entries.len(), plural(self.entries.len()));
        if count == 0 {
            return tr!(
                lang,
                "unchanged: every change was here already",
                "変更なし: すべて取り込み済みです"
            );
        }
        let actors = by_actor(
            self.entries
                .iter()
                .filter_map(|entry| entry.events.first())
                .map(|event| &event.stamp),
        );
        let those = |test: &dyn Fn(Option<&Entity>, &Entity) -> bool| {
            self.entities
                .iter()
                .filter(|(before, after)| test(before.as_ref(), after))
                .count()
        };
        let is_task = |entity: &Entity| entity.task().is_some_and(|task| !task.is_milestone());
        let counts = [
            (
                those(&|before, after| is_task(after) && !before.is_some_and(is_task)),
                "new tasks",
                "新しいタスク",
            ),
            (
                those(&|before, _| before.is_some_and(is_task)),
                "changed tasks",
                "変更されたタスク",
            ),
            (
                those(&|_, after| after.record().has_conflicts()),
                "conflicts",
                "競合",
            ),
            (
                self.entries
                    .iter()
                    .filter(|entry| entry.events.is_empty())
                    .count(),
                "from a newer version (kept, not shown)",
                "新しい版の変更（保存のみ）",
            ),
        ];
        let counts: String = counts
            .iter()
            .filter(|count| count.0 > 0)
            .map(|(n, en, ja)| tr!(lang, ", {en} {n}", "、{ja} {n}"))
            .collect();
        let actors = if actors.is_empty() {
            actors
        } else {
            tr!(lang, " ({actors})", "（{actors}）")
        };
        tr!(
            lang,
            "merged {count} change{s}{actors}{counts}",
            "{count}件の変更を取り込みました{actors}{counts}"
        )
    }
}
