//! Sizes beyond which input is refused.

use crate::error::Result;

const MB: usize = 1024 * 1024;

/// Characters in a title or any other single-line field.
pub const LINE_CHARS: usize = 1_000;
/// Bytes in a description or the scratchpad.
pub const TEXT_BYTES: usize = MB;
pub(crate) const TASKS_PER_CALL: usize = 1_000;
/// Bytes of long text that one call gives all its tasks together.
const TEXT_BYTES_PER_CALL: usize = 16 * MB;
/// Tags, or dependencies, on one task.
pub(crate) const SET_MEMBERS: usize = 1_000;
/// Levels of subtasks.
pub const DEPTH: usize = 50;
/// Characters in a reply; the rest is paged.
pub const REPLY_CHARS: usize = 40_000;
/// Bytes in another tool's file, packed or unpacked.
pub const IMPORT_BYTES: usize = 100 * MB;
pub const IMPORT_TASKS: usize = 200_000;
/// Bytes in one change, which must fit one message of the link.
pub(crate) const CHANGE_BYTES: usize = 160 * MB;
pub const MESSAGE_BYTES: usize = 200 * MB;
/// Bytes in a SQLite file that is merged.
const DATABASE_BYTES: usize = 1024 * MB;

pub fn check_database_size(bytes: u64) -> Result<()> {
    if bytes > DATABASE_BYTES as u64 {
        refuse!(
            TooLarge,
            "The file is larger than 1 GB, the most that can be merged.",
            "ファイルが、取り込める上限の1 GBを超えています。"
        );
    }
    Ok(())
}

pub(crate) fn check_task_count(count: usize) -> Result<()> {
    if count == 0 {
        refuse!(
            Invalid,
            "No task was named. Give at least one.",
            "タスクが指定されていません。1件以上指定してください。"
        );
    }
    if count > TASKS_PER_CALL {
        refuse!(
            TooLarge,
            "{count} tasks are more than the 1,000 that one call takes. Split it, or use an import.",
            "1回に扱えるのは1,000件までです（{count}件）。分けるか、取り込みを使ってください。";
            "{count} tasks are too many at once. Take 1,000 at most, or use an import.",
            "1回に扱えるのは1,000件までです（{count}件）。分けるか、取り込みを使ってください。"
        );
    }
    Ok(())
}

pub(crate) fn check_text_per_call(bytes: usize) -> Result<()> {
    if bytes > TEXT_BYTES_PER_CALL {
        refuse!(
            TooLarge,
            "The texts of all these tasks together are more than the 16 MB that one call takes. Split it, or shorten them.",
            "全タスクの文章の合計が、1回の上限の16 MBを超えています。分けるか、短くしてください。"
        );
    }
    Ok(())
}

#[doc(hidden)]
pub fn check_import_count(tasks: usize) -> Result<()> {
    if tasks > IMPORT_TASKS {
        refuse!(
            TooLarge,
            "The file has more than 200,000 tasks. Split it.",
            "タスクが200,000件を超えています。ファイルを分けてください。"
        );
    }
    Ok(())
}
