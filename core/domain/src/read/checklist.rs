//! What an assistant needs to show tasks to the person. Only `format=true` and the prompts carry it.

use crate::Book;

const DAYS_AHEAD: i64 = 60;

impl Book<'_> {
    pub(crate) fn checklist_rules(&self) -> String {
        let rules = tr!(
            self.lang,
            "Show this as a Markdown checklist, one item per task:\n\
             - [ ] (or [x] when done), a fitting emoji, the **title in bold** and its number\n\
             - under it: due date and time, completion date and time (\"TBD\" where missing)\n\
             - priority in words (P1 High, P2 Above normal, none Normal, P4 Below normal, P5 Low), then any notes\n\
             - in the scratchpad, when told that a line is finished, tick it and add the date",
            "Markdownのチェックリストにして、1タスクを1項目で表示してください:\n\
             - [ ]（完了は [x]）、内容に合う絵文字、**太字のタイトル**と番号\n\
             - その下に期限の日時と完了の日時（なければ「未定」）\n\
             - 優先度は言葉で（P1 高、P2 やや高、なし 中、P4 やや低、P5 低）、続けて備考\n\
             - メモの行は、終わったと言われたらチェックを付けて日付を書き添える"
        );
        let today = tr!(self.lang, "Today: {}", "今日: {}", self.today_in_full());
        [Some(today), self.days_off_ahead(DAYS_AHEAD), Some(rules)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("\n")
    }
}
