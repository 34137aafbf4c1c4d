//! What a merge brings, in a line.

use super::notice::actors;
use crate::lang::Lang;
use crate::query::arrival::Arrival;
use crate::strings::plural;

pub fn arrival(arrival: &Arrival, lang: Lang) -> String {
    let count = arrival.changes;
    if count == 0 {
        return tr!(
            lang,
            "unchanged: every change was here already",
            "変更なし: すべて取り込み済みです"
        );
    }
    let s = plural(count);
    let mut text = tr!(
        lang,
        "merged {count} change{s}",
        "{count}件の変更を取り込みました"
    );
    if !arrival.actors.is_empty() {
        text += &tr!(lang, " ({})", "（{}）", actors(&arrival.actors));
    }
    let counts = [
        (lang.pick("new tasks", "新しいタスク"), arrival.new_tasks),
        (
            lang.pick("changed tasks", "変更されたタスク"),
            arrival.changed_tasks,
        ),
        (lang.pick("conflicts", "競合"), arrival.conflicts),
        (
            lang.pick(
                "from a newer version (kept, not shown)",
                "新しい版の変更（保存のみ）",
            ),
            arrival.unreadable,
        ),
    ];
    for (label, count) in counts {
        if count > 0 {
            text += &tr!(lang, ", {label} {count}", "、{label} {count}");
        }
    }
    text
}
