//! A project's `Now` line.

use super::dates;
use crate::error::Result;
use crate::model::Task;
use crate::query::Book;
use crate::query::situation::{Crux, Pace, Phase, Situation, Stage, Standstill};
use crate::strings::clip;

const WAIT_CHARS: usize = 60;

pub fn now_line(book: &Book, situation: &Situation) -> Result<String> {
    let lang = book.lang;
    let story = match situation {
        Situation::Still(reason) => standstill(book, reason)?,
        Situation::Moving { phase, pace, crux } => {
            let mut story = phase_text(book, phase)?;
            story += match pace {
                Some(Pace::Slower) => {
                    lang.pick(", slower than last week", "、先週よりペースダウン")
                }
                Some(Pace::Faster) => {
                    lang.pick(", faster than last week", "、先週よりペースアップ")
                }
                Some(Pace::Steady) => lang.pick(", at a steady pace", "、ペースは安定"),
                None => "",
            };
            if let Some(crux) = crux {
                story += &tr!(lang, "; {}", "。{}", crux_text(book, crux)?);
            }
            story
        }
    };
    let date = dates::date(book, book.today);
    Ok(tr!(
        lang,
        "Now ({date}): {story}.",
        "今の状況（{date}）: {story}。"
    ))
}

fn standstill(book: &Book, reason: &Standstill) -> Result<String> {
    let lang = book.lang;
    Ok(match reason {
        Standstill::WrappedUp(date) => {
            let date = dates::date(book, *date);
            tr!(
                lang,
                "Wrapped up on {date}; nothing is left",
                "{date}に一段落し、残りはありません"
            )
        }
        Standstill::NoTaskFor(milestone) => {
            let name = book.mention(milestone)?;
            tr!(
                lang,
                "No open task leads to {name}",
                "{name} に向けた未完了のタスクがありません"
            )
        }
        Standstill::OnlyAppointments => tr!(
            lang,
            "Only appointments are ahead",
            "この先にあるのは予定だけです"
        ),
        Standstill::NothingPlanned => tr!(lang, "Nothing is planned", "予定はありません"),
        Standstill::OnlyWaiting {
            longest,
            count,
            until,
        } => {
            let waits = waits(book, longest, *count)?;
            match until.map(|date| dates::date(book, date)) {
                None => tr!(
                    lang,
                    "All that is left is waiting on {waits}",
                    "残りはすべて{waits}の待ちです"
                ),
                Some(date) => tr!(
                    lang,
                    "Until {date} there is only waiting, on {waits}",
                    "{date}までは{waits}を待つだけです"
                ),
            }
        }
        Standstill::HeldUpBy(task) => {
            let name = book.mention(task)?;
            let project = book.project_name(task.project);
            tr!(
                lang,
                "Held up by {name} in {project}",
                "{project} の {name} が終わるまで進められません"
            )
        }
        Standstill::NothingStartsUntil(date) => {
            let date = dates::date(book, *date);
            tr!(
                lang,
                "Nothing starts until {date}",
                "{date}まで始まるものはありません"
            )
        }
        Standstill::AllBlocked => tr!(
            lang,
            "Every task waits for another",
            "どのタスクも他のタスクの完了待ちです"
        ),
        Standstill::Untouched {
            days,
            is_late: false,
        } => tr!(lang, "Untouched for {days} days", "{days}日間手つかず"),
        Standstill::Untouched {
            days,
            is_late: true,
        } => tr!(
            lang,
            "Untouched for {days} days, while its dates went by",
            "{days}日間手つかずで、期限も過ぎたまま"
        ),
    })
}

fn waits(book: &Book, longest: &Task, count: usize) -> Result<String> {
    let what = clip(
        longest.waiting_on.as_deref().unwrap_or_default(),
        WAIT_CHARS,
    );
    let label = book.label(longest)?;
    let mut text = tr!(book.lang, "{what} ({label})", "「{what}」（{label}）");
    if count > 1 {
        let others = count - 1;
        text += &tr!(book.lang, " and {others} more", "など{count}件");
    }
    Ok(text)
}

fn phase_text(book: &Book, phase: &Phase) -> Result<String> {
    let lang = book.lang;
    Ok(match phase {
        Phase::CanClose(milestone) => {
            let name = book.mention(milestone)?;
            tr!(
                lang,
                "Everything for {name} is done, so it can be closed",
                "{name} のタスクはすべて終わり、あとは閉じるだけ"
            )
        }
        Phase::Late { milestone, days } => {
            let name = book.mention(milestone)?;
            tr!(
                lang,
                "Running {days}d late for {name}",
                "{name} に{days}日の遅れ"
            )
        }
        Phase::OnTheWay {
            milestone,
            stage,
            is_too_slow,
        } => {
            let name = book.mention(milestone)?;
            let mut text = match stage {
                Stage::Start => tr!(
                    lang,
                    "At the start of the way to {name}",
                    "{name} に向けて準備の段階"
                ),
                Stage::Early => tr!(lang, "Early on the way to {name}", "{name} に向けて序盤"),
                Stage::Midway => tr!(lang, "Midway to {name}", "{name} に向けて中盤"),
                Stage::LastStretch => {
                    tr!(lang, "In the last stretch to {name}", "{name} に向けて終盤")
                }
            };
            if *is_too_slow {
                text += lang.pick(
                    ", too slowly to make its date",
                    "、今のペースでは期限に届かない見込み",
                );
            }
            text
        }
        Phase::AsImported => tr!(
            lang,
            "As imported; no work is recorded here yet",
            "取り込んだままで、作業の記録はまだなし"
        ),
        Phase::Behind => tr!(
            lang,
            "Behind: half or more of it is past its date",
            "半分以上が期限を過ぎ、遅れ気味"
        ),
        Phase::RoutineOnly => tr!(lang, "Routine only, and up to date", "定例のみで、遅れなし"),
        Phase::FreshlyPlanned => tr!(
            lang,
            "Freshly planned; nothing is started",
            "計画したばかりで、まだ着手前"
        ),
        Phase::JustStarted => tr!(lang, "Just getting started", "始まったばかり"),
        Phase::WindingDown => tr!(lang, "Winding down", "終わりが見えてきたところ"),
        Phase::Growing => tr!(
            lang,
            "Growing faster than it gets done",
            "片づく以上にタスクが増加中"
        ),
        Phase::UnderWay => tr!(lang, "Under way", "進行中"),
        Phase::NothingFinished => tr!(
            lang,
            "In progress, but nothing was finished this week",
            "作業中ですが、この1週間の完了はなし"
        ),
        Phase::Idle => tr!(
            lang,
            "Idle: nothing is in progress",
            "今は何も進めていない状態"
        ),
    })
}

fn crux_text(book: &Book, crux: &Crux) -> Result<String> {
    let lang = book.lang;
    match crux {
        Crux::ComesFirst(task) => Ok(tr!(
            lang,
            "{} comes first",
            "まずは {} から",
            book.label(task)?
        )),
        Crux::Bottleneck {
            task,
            held,
            holds_the_rest,
        } => {
            let mut root = book.label(task)?;
            if let Some(what) = &task.waiting_on {
                root += &tr!(
                    lang,
                    ", which waits on {}",
                    "（{} 待ち）",
                    clip(what, WAIT_CHARS)
                );
            }
            Ok(match held {
                _ if *holds_the_rest => tr!(lang, "the rest hangs on {root}", "残りは {root} 次第"),
                1 => tr!(lang, "one task hangs on {root}", "1件が {root} 次第"),
                _ => tr!(
                    lang,
                    "{held} tasks hang on {root}",
                    "{held}件が {root} 次第"
                ),
            })
        }
    }
}

pub(super) fn goal_line(book: &Book, goal: &str) -> String {
    tr!(book.lang, "Goal: {goal}", "目標: {goal}")
}
