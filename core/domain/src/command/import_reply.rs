//! What an import answers.

use super::import_remarks;
use crate::arrange::Arrange;
use crate::field::Remark;
use crate::lang::{Lang, capitalised};
use crate::strings::plural;
use crate::texts::reply::Reply;

#[derive(Default)]
pub(super) struct Summary {
    pub added: usize,
    /// How many of the added tasks are done.
    pub done: usize,
    /// How many tasks were here already.
    pub known: usize,
    pub milestones: usize,
    pub days_off: usize,
    /// Whether a project, a day off or scratchpad text was new.
    pub has_extras: bool,
    pub remarks: Vec<Remark>,
}

impl Summary {
    pub fn tell(mut self, reply: &mut Reply, is_dry_run: bool, lang: Lang) {
        let counts = self.counts(reply.count_new_projects(), lang);
        let is_for_a_person = reply.is_for_a_person();
        let counted = |&(label, count): &(&str, usize)| match is_for_a_person {
            true => tr!(lang, "{}: {count}", "{}: {count}件", capitalised(label)),
            false => format!("{label} {count}"),
        };
        let counts: Vec<String> = counts.iter().map(counted).collect();
        let counts = counts.join(if is_for_a_person { " · " } else { ", " });
        let added = self.added;
        let s = plural(added);
        let tasks = tr!(lang, "{added} task{s}", "タスク{added}件");
        let is_a_change = added + self.milestones > 0 || self.has_extras;
        let line = if !is_a_change {
            tr!(lang, "(nothing new)", "（新しいものはありません）")
        } else if is_dry_run && is_for_a_person {
            tr!(lang, "This will import {tasks}", "{tasks}を取り込みます")
        } else if is_for_a_person {
            tr!(lang, "Imported {tasks}", "{tasks}を取り込みました")
        } else if is_dry_run {
            tr!(
                lang,
                "would import {tasks}",
                "試行のみ {tasks}を取り込めます"
            )
        } else {
            tr!(lang, "imported {tasks}", "取り込み {tasks}")
        };
        reply.counted(line, &counts, is_a_change);
        self.remarks.arrange_by_key(|remark| remark.line);
        for note in import_remarks::notes(&self.remarks, lang) {
            reply.note(note);
        }
    }

    /// Those that are not zero, with their labels.
    fn counts(&self, new_projects: usize, lang: Lang) -> Vec<(&'static str, usize)> {
        let skipped = self.remarks.iter().filter(|remark| remark.skipped).count();
        let mut counts = vec![
            (lang.pick("done", "うち完了"), self.done),
            (
                lang.pick("new projects", "新しいプロジェクト"),
                new_projects,
            ),
            (lang.pick("milestones", "マイルストーン"), self.milestones),
            (lang.pick("days off", "休みの日"), self.days_off),
            (lang.pick("already here", "取り込み済み"), self.known),
            (lang.pick("skipped", "除外"), skipped),
            (
                lang.pick("doubtful", "要確認"),
                self.remarks.len() - skipped,
            ),
        ];
        counts.retain(|&(_, count)| count > 0);
        counts
    }
}
