// A year of a household and a small job, up to today, in English or Japanese.
import { randomUUID } from "node:crypto";
import { writeChanges } from "./log.js";
import { day, seeded } from "./program.js";

const DAY = 86_400_000;
const HOUR = 3_600_000;
const CHORES = {
  "Home|家": [
    "Descale the kettle|電気ケトルを洗浄する",
    "Replace the smoke alarm's battery|火災報知器の電池を替える",
    "Take the coats to the cleaner|コートをクリーニングに出す",
    "Order a new water filter|浄水器のカートリッジを注文する",
  ],
  "Website|サイト刷新": [
    "Proofread the pricing page|料金ページを校正する",
    "Fix the contact form on small screens|問い合わせフォームの表示崩れを直す",
    "Answer the designer's questions|デザイナーの質問に答える",
    "Compress the product photos|商品写真を圧縮する",
  ],
  "Money|お金": [
    "File the receipts|領収書を整理する",
    "Check the card statement|カードの明細を確認する",
    "Send the invoice|請求書を送る",
  ],
  "Health|健康": [
    "Pick up the prescription|処方薬を受け取る",
    "Book the check-up|健康診断を予約する",
  ],
};

/** Work that was added, at times put off, and finished. */
function* finishedWork(say) {
  const random = seeded(15);
  const midnight = Date.now() - (Date.now() % DAY);
  const projects = Object.keys(CHORES).map((name) => [name, randomUUID()]);
  yield {
    at: midnight - 366 * DAY,
    op: "set_project",
    entities: projects.map(([name, id]) => ({
      kind: "project",
      id,
      edits: [{ field: "name", to: say(name) }],
    })),
  };
  for (let number = 1; number <= 520; number++) {
    const [name, project] = projects[random(projects.length)];
    const born = -10 - random(355);
    const task = randomUUID();
    const change = (days, op, edits) => ({
      id: randomUUID(),
      at: midnight + days * DAY + (7 + random(8) + random(8)) * HOUR,
      op,
      entities: [{ kind: "task", id: task, edits }],
    });
    const due = day(born + 2 + random(6));
    const added = change(born, "add_task", [
      { field: "number", to: `${number}` },
      { field: "title", to: say(CHORES[name][random(CHORES[name].length)]) },
      { field: "project", to: project },
      { field: "due", to: due },
    ]);
    yield added;
    if (random(4) === 0)
      yield change(born + 1, "update_task", [
        { field: "due", to: day(born + 9), was: due, replaces: [added.id] },
      ]);
    const edits = [{ field: "status", to: "done" }];
    const done = change(born + 2 + random(8), "complete_task", edits);
    edits.push({ field: "closed", to: `${done.at}` });
    yield done;
  }
}

// Each is a title, a project, and other fields. `English|Japanese` stands for either.
const OPEN = [
  [
    "Renew the passport|パスポートを更新する",
    "Home|家",
    {
      due: day(-3),
      priority: 1,
      tags: "errand|外出",
      description:
        "Bring two photos and the old one.\nThe form: https://example.com/passport|写真2枚と古いパスポートを持参。\n申請書: https://example.com/passport",
    },
  ],
  [
    "Return the library books|図書館の本を返す",
    "",
    { due: day(-1), tags: "errand|外出" },
  ],
  ["Pay the gas bill|ガス代を払う", "Money|お金", { due: day(-2) }],
  ["Dentist|歯医者", "Health|健康", { due: `${day(0)} 14:00-15:00` }],
  [
    "Stand-up|朝会",
    "Website|サイト刷新",
    { repeat: "every weekday 9:30-9:45" },
  ],
  ["Take the vitamins|ビタミン剤を飲む", "Health|健康", { repeat: "daily" }],
  [
    "Put the bins out|ごみを出す",
    "Home|家",
    { repeat: "every monday and thursday" },
  ],
  [
    "Pay the rent|家賃を払う",
    "Money|お金",
    { repeat: "monthly on the 25th", priority: 2, tags: "bills|支払い" },
  ],
  [
    "Write the launch announcement|公開のお知らせを書く",
    "Website|サイト刷新",
    { due: day(0), estimate: "2h", priority: 2, milestone: "Launch|公開" },
  ],
  [
    "Migrate the old articles|古い記事を移行する",
    "Website|サイト刷新",
    {
      start: day(-2),
      due: day(6),
      status: "doing",
      estimate: "6h",
      milestone: "Launch|公開",
    },
  ],
  [
    "Test on phones|スマートフォンで確認する",
    "Website|サイト刷新",
    { start: day(7), due: day(12), after: "$10", milestone: "Launch|公開" },
  ],
  [
    "Get the logo approved|ロゴの承認をもらう",
    "Website|サイト刷新",
    {
      due: day(4),
      waiting_on: "the client's reply|先方の返事",
      milestone: "Launch|公開",
    },
  ],
  [
    "File the tax return|確定申告をする",
    "Money|お金",
    { start: day(10), due: day(33), priority: 1 },
  ],
  [
    "Gather the receipts|領収書を集める",
    "Money|お金",
    { parent: "$13", due: day(14) },
  ],
  [
    "Fill in the forms|申告書に記入する",
    "Money|お金",
    { parent: "$13", start: day(15), due: day(24) },
  ],
  [
    "Weekend in the mountains|山へ小旅行",
    "",
    { due: `${day(11)} - ${day(13)}` },
  ],
  [
    "Buy a birthday present|誕生日プレゼントを買う",
    "",
    { due: day(3), plan: day(1), estimate: "1h", tags: "errand|外出" },
  ],
  [
    "Call the bank about the mortgage|住宅ローンの件で銀行に電話する",
    "Money|お金",
    { due: `${day(1)} 15:00`, tags: "phone|電話" },
  ],
  ["Clear out the shed|物置を片づける", "Home|家", { priority: 4 }],
  ["Find a running club|ランニングクラブを探す", "Health|健康", {}],
  ["Read about heat pumps|ヒートポンプについて調べる", "", { priority: 5 }],
];

/** Fills a computer's database. It gives the assistant, who has just added what is open. */
export async function liveAYear(computer, lang) {
  const say = (text) => text.split("|")[lang === "ja" ? 1 : 0] ?? text;
  writeChanges(computer, finishedWork(say));
  computer.run("settings", "--lang", lang);
  const claude = await computer.mcp();
  const project = say("Website|サイト刷新");
  await claude.call("set_project", {
    name: project,
    goal: say(
      "A site that brings in enquiries|問い合わせにつながるサイトにする",
    ),
  });
  await claude.call("set_milestone", {
    name: say("Launch|公開"),
    project,
    due: day(16),
  });
  const each = OPEN.map(([title, project, fields]) =>
    Object.fromEntries(
      Object.entries({ title, project, ...fields }).map(([name, value]) => [
        name,
        say(`${value}`),
      ]),
    ),
  );
  await claude.call("add_task", { each });
  return claude;
}
