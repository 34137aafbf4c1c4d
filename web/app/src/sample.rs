//! Tasks to look around in, with three weeks of history. They live in memory alone.

use handler_domain::time::{DAY, MINUTE};
use handler_domain::{
    Author, Book, Command, Env, Lang, MemoryStore, MilestoneInput, ProjectInput, Result, Source,
    TaskInput,
};

use crate::platform;

/// Days ago, who, what, and the fields as `name=value` with `English/Japanese` where they differ.
/// Dates count from the day of the step.
const STORY: &str = "\
21 user project name=Move house/引っ越し;goal=Settled in before the new term/新学期までに新居へ落ち着く
21 user project name=Website/サイト刷新;goal=A site that brings in enquiries/問い合わせにつながるサイトにする
21 user milestone name=Moving day/引っ越し当日;project=Move house/引っ越し;due=in 38 days
21 user milestone name=Launch/公開;project=Website/サイト刷新;due=in 33 days
20 claude add title=Shortlist three flats/候補の物件を3つに絞る;milestone=1;due=in 4 days
20 claude add title=Sign the lease/賃貸契約を結ぶ;milestone=1;due=in 10 days;after=3
20 claude add title=Book the movers/引っ越し業者を予約する;milestone=1;priority=1;due=in 22 days;quote=We need movers before the January rush/繁忙期の前に業者を押さえたい
20 claude add title=Pack up/荷造り;milestone=1;start=in 24 days;due=in 36 days;after=5
20 claude add title=Pack the books/本を箱に詰める;parent=6;start=in 19 days;due=in 26 days
20 claude add title=Pack the kitchen/台所を片づける;parent=6;start=in 30 days;due=in 35 days
19 user add title=Redirect the post/郵便の転送届を出す;milestone=1;due=in 30 days;tags=errand/外出
18 code add title=Audit the old pages/既存ページを洗い出す;milestone=2;due=in 3 days
18 code add title=Design the home page/トップページをデザインする;milestone=2;due=in 9 days;after=10
18 code add title=Write the case studies/導入事例を書く;milestone=2;start=in 14 days;due=in 21 days;after=11;done_when=Three are approved by their clients/3件とも先方の確認が取れている
18 code add title=Build the contact form/問い合わせフォームを作る;milestone=2;priority=2;start=in 20 days;due=in 24 days;after=11
18 code add title=Check it on phones/スマートフォンで確認する;milestone=2;start=in 25 days;due=in 28 days;after=12,13
16 user update id=3;status=done
15 code update id=10;status=done
14 user add title=Water the plants/植物に水をやる;repeat=every 3 days
14 user add title=Pay the rent/家賃を払う;repeat=last business day;tags=money/お金
13 user add title=Renew the passport/パスポートを更新する;priority=1;due=in 8 days;tags=errand/外出;description=Bring **two photos** and the old passport./**写真2枚**と古いパスポートを持っていく。
12 code update id=11;status=doing
11 user update id=15;status=done
10 user update id=4;status=done
8 code update id=11;status=done
7 user update id=15;status=done
6 user update id=17;due=+3d
4 claude update id=5;waiting_on=a quote from the agent/業者の見積もり
3 user update id=12;status=doing
2 user update id=15;status=done
2 user add title=Dentist/歯医者;due=in 2 days 15:00
1 claude update id=7;status=doing
1 user add title=Sell the old desk/古い机を売る;project=Move house/引っ越し;priority=4
1 user add title=Choose a reading lamp/読書灯を選ぶ
0 user scratchpad content=Ask about parking at the new place¶Gift ideas: tea, a good map/新居の駐車場について聞く¶プレゼントの候補: お茶、地図";

pub fn build(lang: Lang) -> Result<MemoryStore> {
    let mut store = MemoryStore::default();
    for (place, step) in (0..).zip(STORY.lines()) {
        let [days, actor, what, fields] = step.splitn(4, ' ').collect::<Vec<_>>()[..] else {
            continue;
        };
        let field = |name: &str| {
            let value = fields
                .split(';')
                .find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?;
            Some(
                value
                    .split_once('/')
                    .map_or(value, |(en, ja)| lang.pick(en, ja))
                    .replace('¶', "\n"),
            )
        };
        let mut env = Env {
            seed: platform::seed(),
            system_lang: lang,
            ..platform::env()
        };
        env.clock.now -= days.parse().unwrap_or(0) * DAY + (40 - place) * MINUTE;
        let author = match actor {
            "user" => Author::person(Source::Page),
            _ => Author {
                actor: Some(actor.to_owned()),
                source: Source::Assistant {
                    client: "sample".to_owned(),
                    conversation: None,
                    folder: None,
                },
            },
        };
        let commit = Book::open(&store, &env)?
            .run(&author, &command(what, &field))?
            .commit;
        store.apply(commit);
    }
    Ok(store)
}

fn command(what: &str, field: &dyn Fn(&str) -> Option<String>) -> Command {
    let name = field("name").unwrap_or_default();
    let task = TaskInput {
        title: field("title"),
        description: field("description"),
        project: field("project"),
        status: field("status"),
        priority: field("priority"),
        start: field("start"),
        due: field("due"),
        repeat: field("repeat"),
        tags: field("tags"),
        parent: field("parent"),
        after: field("after"),
        milestone: field("milestone"),
        waiting_on: field("waiting_on"),
        done_when: field("done_when"),
        quote: field("quote"),
        ..TaskInput::default()
    };
    match what {
        "project" => Command::SetProject(ProjectInput {
            name,
            goal: field("goal"),
            ..ProjectInput::default()
        }),
        "milestone" => Command::SetMilestone(MilestoneInput {
            name,
            project: task.project,
            due: task.due,
            ..MilestoneInput::default()
        }),
        "add" => Command::Add(vec![task]),
        "update" => Command::Update(vec![(field("id").unwrap_or_default(), task)]),
        _ => Command::Scratchpad {
            content: field("content"),
            append: None,
            opened: None,
        },
    }
}
