//! What an assistant needs to show tasks to the person. Only `format=true` and the prompts carry it.

use super::dates;
use crate::query::Book;
use crate::query::agenda::days_off_ahead;

const DAYS_AHEAD: i64 = 60;

pub(crate) fn rules(book: &Book) -> String {
    let today = dates::today_in_full(book);
    let mut lines = vec![tr!(book.lang, "Today: {today}", "今日: {today}")];
    lines.extend(dates::days_off_ahead(
        book,
        &days_off_ahead(book, DAYS_AHEAD),
    ));
    lines.push(tr!(
        book.lang,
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
    ));
    lines.join("\n")
}
