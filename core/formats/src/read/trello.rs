//! A Trello board. The board is the project, each card a task, and each item of a checklist a subtask.

use std::collections::HashMap;

use handler_domain::time::Instant;
use handler_domain::{Result, Status};
use serde_json::Value;

use super::cells::{self, text_of};
use super::intake::Intake;
use super::json_document::{Document, Item, items_of};
use super::reminders::Ringing;
use super::row::{Row, add_paragraph};
use super::statuses::{self, StatusWords};
use crate::column::Column;

/// What Trello calls a checklist that was given no name.
const UNNAMED_CHECKLISTS: [&str; 2] = ["Checklist", "チェックリスト"];

/// One card's export has the same parts as a board's, and names its list.
pub(super) fn wrote(document: &Document) -> bool {
    let has_parts = document.has("checklists") || (document.has("lists") && !document.has("tasks"));
    document.has("cards") || (has_parts && !document.has("idList"))
}

struct Board {
    name: String,
    /// Its lists, labels, members and custom fields, by their ids.
    parts: HashMap<String, Value>,
    /// By the ids of their cards.
    comments: HashMap<String, Vec<Value>>,
    checklists: HashMap<String, Vec<Item>>,
    /// When each card was last moved to another list, or ticked.
    moves: HashMap<String, Instant>,
}

pub(super) fn read(intake: &mut Intake, document: &Document) -> Result<()> {
    let mut board = Board::of(document)?;
    for card in document.list("cards")? {
        board.take_card(intake, &card?)?;
    }
    board.take_loose_checklists(intake)
}

impl Board {
    fn of(document: &Document) -> Result<Self> {
        let mut board = Self {
            name: text_of(&document.value("name")?),
            parts: HashMap::new(),
            comments: HashMap::new(),
            checklists: HashMap::new(),
            moves: HashMap::new(),
        };
        for kind in ["lists", "labels", "members", "customFields"] {
            for part in document.list(kind)? {
                let value = part?.value;
                board.parts.insert(text_of(&value["id"]), value);
            }
        }
        for action in document.list("actions")? {
            let value = action?.value;
            let data = &value["data"];
            let card = text_of(&data["card"]["id"]);
            if value["type"] == "commentCard" {
                board.comments.entry(card).or_default().push(value);
            } else if (data["listAfter"].is_object() || data["old"]["dueComplete"] == false)
                && let Some(at) = cells::stamp(&text_of(&value["date"]))
            {
                let latest = board.moves.entry(card).or_default();
                *latest = at.max(*latest);
            }
        }
        for checklist in document.list("checklists")? {
            let checklist = checklist?;
            let card = text_of(&checklist.value["idCard"]);
            board.checklists.entry(card).or_default().push(checklist);
        }
        board.parts.remove("");
        Ok(board)
    }

    fn part(&self, id: &Value) -> &Value {
        let part = id.as_str().and_then(|id| self.parts.get(id));
        part.unwrap_or(&Value::Null)
    }

    fn row(&self, intake: &mut Intake, line: u64, thing: &Value) -> Result<Row> {
        let mut row = Row::at(line);
        intake.set(&mut row, Column::Project, "", &self.name)?;
        intake.set(&mut row, Column::Title, "", &text_of(&thing["name"]))?;
        intake.set(&mut row, Column::Id, "", &text_of(&thing["id"]))?;
        let due = text_of(&thing["due"]);
        match cells::stamp(&due) {
            // Midnight is a time like any other here.
            Some(at) => row.task.due = Some(intake.context.clock.local(at)),
            None => intake.set(&mut row, Column::Due, "due", &due)?,
        }
        row.task.created = created(&thing["id"], intake.context.clock.now);
        Ok(row)
    }

    fn take_card(&mut self, intake: &mut Intake, item: &Item) -> Result<()> {
        let card = &item.value;
        if card["cardRole"] == "separator" || card["isTemplate"] == true {
            let name = text_of(&card["name"]);
            let reason = tr!(
                intake.lang(),
                "\"{name}\" is a template or a separator",
                "「{name}」はテンプレートか区切り線です"
            );
            intake.skip(item.line, reason);
            self.checklists_of(item);
            return Ok(());
        }
        let mut row = self.row(intake, item.line, card)?;
        intake.set(&mut row, Column::Description, "", &text_of(&card["desc"]))?;
        intake.set(&mut row, Column::Start, "start", &text_of(&card["start"]))?;
        // Trello's start is a day, which it stores with an hour of its own choosing.
        row.task.start = row.task.start.map(|start| start.date.into());
        self.take_standing(intake, &mut row, card);
        self.take_details(intake, &mut row, card)?;
        self.take_comments(intake, &mut row, card);
        take_reminder(intake, &mut row, card);

        let is_archived = self.is_archived(card);
        let parent = intake.push(row)?;
        let mut checklists = self.checklists_of(item);
        checklists.sort_by(|a, b| position(&a.value).total_cmp(&position(&b.value)));
        for checklist in &checklists {
            self.take_items(intake, checklist, parent, is_archived)?;
        }
        Ok(())
    }

    /// They stand beside the cards or, in some exports, inside them.
    fn checklists_of(&mut self, card: &Item) -> Vec<Item> {
        let id = card.value["id"].as_str().filter(|id| !id.is_empty());
        let beside = id.and_then(|id| self.checklists.remove(id));
        let inside = |value: &Value| Item {
            line: card.line,
            value: value.clone(),
        };
        beside.unwrap_or_else(|| items_of(&card.value["checklists"]).map(inside).collect())
    }

    fn is_archived(&self, card: &Value) -> bool {
        card["closed"] == true || self.part(&card["idList"])["closed"] == true
    }

    fn take_standing(&self, intake: &Intake, row: &mut Row, card: &Value) {
        let list = text_of(&self.part(&card["idList"])["name"]);
        let label = intake.lang().pick("List", "リスト");
        match status_of_list(&list) {
            Some(words) => row.take_status(words, label, &list),
            None if list.is_empty() => {}
            None => row.keep(label, &list),
        }
        if card["dueComplete"] == true {
            row.set_status(Status::Done);
        } else if self.is_archived(card) && row.task.status != Status::Done {
            row.set_status(Status::Dropped);
        }
        if !row.task.status.is_open() {
            row.task.waiting_on = None;
            let stamp = |name: &str| cells::stamp(&text_of(&card[name]));
            let moved = self.moves.get(&text_of(&card["id"])).copied();
            let done = stamp("dateCompleted")
                .or(moved)
                .filter(|_| row.task.status == Status::Done);
            row.task.closed = done.or(stamp("dateClosed")).or(stamp("dateLastActivity"));
        }
    }

    fn take_details(&self, intake: &mut Intake, row: &mut Row, card: &Value) -> Result<()> {
        let lang = intake.lang();
        let by_id = |name: &str| items_of(&card[name]).map(|id| self.part(id));
        for label in items_of(&card["labels"]).chain(by_id("idLabels")) {
            let name = first_text(label, &["name", "color"]);
            intake.set(row, Column::Tags, "", &name.replace([',', ';', '、'], " "))?;
        }
        let members =
            by_id("idMembers").map(|member| first_text(member, &["fullName", "username"]));
        let members: Vec<String> = members.filter(|name| !name.is_empty()).collect();
        intake.set(
            row,
            Column::Other,
            lang.pick("Members", "メンバー"),
            &members.join(", "),
        )?;
        for filled in items_of(&card["customFieldItems"]) {
            let field = self.part(&filled["idCustomField"]);
            let option =
                items_of(&field["options"]).find(|option| option["id"] == filled["idValue"]);
            let value = &option.unwrap_or(filled)["value"];
            let text = first_text(value, &["text", "number", "date", "checked"]);
            intake.set(row, Column::Other, &text_of(&field["name"]), &text)?;
        }
        for attachment in items_of(&card["attachments"]) {
            let mut parts = vec![text_of(&attachment["name"]), text_of(&attachment["url"])];
            parts.dedup();
            intake.set(
                row,
                Column::Other,
                lang.pick("Attachment", "添付"),
                &parts.join(" "),
            )?;
        }
        intake.set(row, Column::Other, "Trello", &text_of(&card["shortUrl"]))
    }

    fn take_comments(&mut self, intake: &mut Intake, row: &mut Row, card: &Value) {
        let mut comments = self
            .comments
            .remove(&text_of(&card["id"]))
            .unwrap_or_default();
        comments.sort_by_key(|comment| text_of(&comment["date"]));
        for comment in &comments {
            let at = cells::stamp(&text_of(&comment["date"]));
            let day = at.map(|at| intake.context.clock.local(at).date.to_string());
            let author = first_text(&comment["memberCreator"], &["fullName", "username"]);
            let heading = format!("{} {author}", day.unwrap_or_default());
            let text = text_of(&comment["data"]["text"]);
            let paragraph = match heading.trim() {
                "" => text,
                heading => format!("{heading}: {text}"),
            };
            add_paragraph(&mut row.task.description, &paragraph);
        }
        if card["badges"]["comments"].as_u64() > Some(comments.len() as u64) {
            let reason = tr!(
                intake.lang(),
                "\"{}\" has comments that Trello left out of the file",
                "「{}」のコメントの一部は、Trelloのファイルに含まれていません",
                row.task.title
            );
            intake.doubt(row.task.line, reason);
        }
    }

    fn take_items(
        &self,
        intake: &mut Intake,
        checklist: &Item,
        parent: Option<usize>,
        is_archived: bool,
    ) -> Result<()> {
        let name = text_of(&checklist.value["name"]);
        let card = parent.map(|place| &intake.data.tasks[place]);
        let is_named = !UNNAMED_CHECKLISTS.contains(&name.as_str())
            && card.is_none_or(|card| card.title != name);
        let card_closed = card.and_then(|card| card.closed);
        let mut items: Vec<&Value> = items_of(&checklist.value["checkItems"]).collect();
        items.sort_by(|a, b| position(a).total_cmp(&position(b)));
        for item in items {
            let mut row = self.row(intake, checklist.line, item)?;
            row.task.parent = parent;
            take_reminder(intake, &mut row, item);
            let member = first_text(self.part(&item["idMember"]), &["fullName", "username"]);
            intake.set(
                &mut row,
                Column::Other,
                intake.lang().pick("Members", "メンバー"),
                &member,
            )?;
            if item["state"] == "complete" {
                row.set_status(Status::Done);
            } else if is_archived {
                row.set_status(Status::Dropped);
            }
            row.task.closed = card_closed.filter(|_| !row.task.status.is_open());
            if is_named {
                let label = intake.lang().pick("Checklist", "チェックリスト");
                intake.set(&mut row, Column::Other, label, &name)?;
            }
            intake.push(row)?;
        }
        Ok(())
    }

    /// Each checklist whose card is not in the file is a task.
    fn take_loose_checklists(mut self, intake: &mut Intake) -> Result<()> {
        let mut loose: Vec<Item> = self
            .checklists
            .drain()
            .flat_map(|(_, lists)| lists)
            .collect();
        loose.sort_by_key(|checklist| (checklist.line, text_of(&checklist.value["id"])));
        for checklist in &loose {
            let row = self.row(intake, checklist.line, &checklist.value)?;
            let reason = tr!(
                intake.lang(),
                "the checklist \"{}\" has no card; it is a task of its own",
                "チェックリスト「{}」にはカードがないため、単独のタスクにします",
                row.task.title
            );
            intake.doubt(checklist.line, reason);
            let parent = intake.push(row)?;
            self.take_items(intake, checklist, parent, false)?;
        }
        Ok(())
    }
}

fn take_reminder(intake: &mut Intake, row: &mut Row, thing: &Value) {
    if let Some((due, lead)) = row.task.due.zip(thing["dueReminder"].as_i64())
        && (0..i32::MAX.into()).contains(&lead)
    {
        intake.take_alarm(row, &format!("{lead}m"), Some(Ringing::after(due, -lead)));
    }
}

fn position(thing: &Value) -> f64 {
    thing["pos"].as_f64().unwrap_or_default()
}

/// The first of these members that is not empty.
fn first_text(thing: &Value, names: &[&str]) -> String {
    let mut texts = names.iter().map(|&name| text_of(&thing[name]));
    texts.find(|text| !text.is_empty()).unwrap_or_default()
}

/// An id begins with the second in which it was made.
fn created(id: &Value, now: Instant) -> Option<Instant> {
    /// Trello opened in 2011.
    const EARLIEST: Instant = 1_293_840_000_000;
    let id = id.as_str().filter(|id| id.len() == 24)?;
    let at = 1000 * Instant::from_str_radix(id.get(..8)?, 16).ok()?;
    (EARLIEST..now).contains(&at).then_some(at)
}

/// A name may be numbered, or say more in brackets: `3. Done (March)`, `完了 / Done`.
fn status_of_list(name: &str) -> Option<StatusWords> {
    let unnumbered = name.trim_start_matches(|c: char| !c.is_alphabetic());
    let main = unnumbered.split(['(', '（', '[', '/', '／']).next()?;
    match statuses::named(main)? {
        StatusWords::Exactly(status) if main != unnumbered => Some(StatusWords::Roughly(status)),
        words => Some(words),
    }
}
