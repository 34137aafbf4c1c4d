//! Another tool's tasks, as one change.

use std::collections::HashMap;

use super::draft::{Draft, Values};
use crate::log::{Field, Kind};
use crate::model::{UNDONE, YES};
use crate::relations::{AFTER, PARENT};
use crate::sorting::sort_by_key;
use crate::text::{checked_line, checked_text, clip, fold, hex, plural, tag_name};
use crate::time::Rule;
use crate::{Entity, Id, Key, Portable, PortableTask, Remark, Result, Status, limits};

/// A shorter id, such as `12`, names other tasks in other files.
const SHORTEST_GLOBAL_ID: usize = 20;

/// Milestones by project and folded name.
type Milestones = HashMap<(Option<Id>, String), Id>;

impl Draft<'_> {
    pub(super) fn import(&mut self, data: &Portable, dry_run: bool) -> Result<()> {
        if data.tasks.len() + data.milestones.len() > limits::IMPORT_TASKS {
            refuse!(
                "The file has more than 200,000 tasks. Split it.",
                "タスクが200,000件を超えています。ファイルを分けてください。"
            );
        }
        self.is_trial = dry_run;
        let mut remarks = data.remarks.clone();
        let keys = import_keys(&data.tasks);
        let known = self.known_keys()?;
        let known = |row: &PortableTask, key: &String| {
            known
                .get(key)
                .or_else(|| known.get(&row.uid.as_ref()?.to_lowercase()))
                .copied()
        };
        let ids: Vec<(Id, bool)> = data
            .tasks
            .iter()
            .zip(&keys)
            .map(|(row, key)| {
                known(row, key).map_or_else(|| (self.new_id(), true), |id| (id, false))
            })
            .collect();

        let has_extras = self.import_extras(data)?;
        let mut milestones: Milestones = self
            .book
            .milestones()?
            .iter()
            .map(|known| ((self.book.project_id(known), fold(&known.title)), known.id))
            .collect();
        let milestones_before = milestones.len();
        for row in &data.milestones {
            self.import_milestone(row, &mut milestones)?;
        }
        let mut added = Vec::new();
        for ((row, key), &(id, is_new)) in data.tasks.iter().zip(keys).zip(&ids) {
            if is_new {
                let mut values = self
                    .imported_values(row, &mut milestones, &mut remarks)
                    .map_err(|error| error.at_line(row.line))?;
                let linked = |place: &usize| ids.get(*place).map(|&(id, _)| id);
                values.extend(
                    row.parent
                        .as_ref()
                        .and_then(linked)
                        .map(|parent| (Field::Parent, Some(parent.to_string()))),
                );
                values.extend(
                    row.after
                        .iter()
                        .filter_map(linked)
                        .map(|earlier| (Field::After(earlier), Some(YES.to_owned()))),
                );
                values.push((Field::ImportKey, Some(key)));
                self.set(id, Kind::Task, values)?;
                added.push((id, row));
            }
        }
        for (id, row) in &added {
            self.drop_cycles(*id, row.line, &mut remarks)?;
        }
        let done = added
            .iter()
            .filter(|(_, row)| row.status == Status::Done)
            .count();
        let counts = Counts {
            added: added.len(),
            done,
            known: ids.len() - added.len(),
            milestones: milestones.len() - milestones_before,
        };
        self.say_imported(&counts, data, has_extras, remarks);
        Ok(())
    }

    /// The tasks here, by their own ids and by the keys that they were imported under.
    fn known_keys(&self) -> Result<HashMap<String, Id>> {
        let mut known = HashMap::new();
        for shelf in [Key::OPEN, Key::CLOSED, Key::DELETED] {
            let entities = self.book.find(shelf)?;
            for task in entities
                .iter()
                .filter_map(Entity::task)
                .filter(|task| task.record.get(&Field::Deleted) != Some(UNDONE))
            {
                known.insert(task.id.to_string(), task.id);
                known.extend(
                    task.record
                        .get(&Field::ImportKey)
                        .map(|key| (key.to_owned(), task.id)),
                );
            }
        }
        Ok(known)
    }

    /// Adds projects, days off and scratchpad text, but overwrites none. Says whether anything was new.
    fn import_extras(&mut self, data: &Portable) -> Result<bool> {
        let mut has_new = false;
        for project in &data.projects {
            if self.book.projects.named(&project.name).is_none()
                && let Some(id) = self.project_or_new(&project.name)?
            {
                let goal = checked_line("goal", project.goal.as_deref().unwrap_or_default())?;
                self.set(
                    id,
                    Kind::Project,
                    vec![
                        (Field::Goal, goal),
                        (Field::Archived, project.archived.then(|| YES.to_owned())),
                    ],
                )?;
                has_new = true;
            }
        }
        let days = data
            .days_off
            .iter()
            .filter(|(day, _)| !self.book.settings.calendar.days_off.contains_key(&day.date));
        let days = days
            .map(|(day, name)| (Field::DayOff(day.date), Some(clip(name, 100))))
            .collect();
        self.set(Id::SETTINGS, Kind::Settings, days)?;
        if !self.book.scratchpad()?.0.contains(&data.scratchpad) {
            self.set_text(
                Id::SCRATCHPAD,
                Kind::Scratchpad,
                None,
                Some(&data.scratchpad),
            )?;
        }
        Ok(has_new || self.has_changed(Id::SETTINGS) || self.has_changed(Id::SCRATCHPAD))
    }

    fn import_milestone(&mut self, row: &PortableTask, milestones: &mut Milestones) -> Result<Id> {
        let project = self.project_or_new(row.project.as_deref().unwrap_or_default())?;
        let name = clip(&row.title, limits::LINE_CHARS - 1);
        if let Some(&id) = milestones.get(&(project, fold(&name))) {
            return Ok(id);
        }
        let id = self.new_milestone(name.clone())?;
        let values = vec![
            (Field::Project, project.map(|id| id.to_string())),
            (Field::Due, row.due.map(|due| due.to_string())),
            (Field::Status, row.status.stored()),
            (Field::Text, checked_text("description", &row.description)?),
        ];
        self.set(id, Kind::Milestone, values)?;
        milestones.insert((project, fold(&name)), id);
        Ok(id)
    }

    fn imported_values(
        &mut self,
        row: &PortableTask,
        milestones: &mut Milestones,
        remarks: &mut Vec<Remark>,
    ) -> Result<Values> {
        let lang = self.book.lang;
        let mut description = row.description.clone();
        let mut line = |text: &str| match checked_line("", text) {
            Ok(line) => line,
            Err(_) => {
                description = format!("{text}\n\n{description}").trim_end().to_owned();
                let reason = tr!(
                    lang,
                    "a field is over 1,000 characters; it is whole in the description",
                    "1,000字を超える項目は、全文を説明に入れました"
                );
                remarks.push(Remark {
                    line: row.line,
                    skipped: false,
                    reason,
                });
                Some(clip(text, limits::LINE_CHARS - 1))
            }
        };
        let mut values = self.birth()?;
        values.push((
            Field::Title,
            Some(super::tasks::title(
                "title",
                &line(&row.title).unwrap_or_default(),
            )?),
        ));
        values.push((
            Field::WaitingOn,
            row.waiting_on.as_deref().and_then(&mut line),
        ));
        values.push((
            Field::DoneWhen,
            row.done_when.as_deref().and_then(&mut line),
        ));
        values.extend(
            row.tags
                .iter()
                .filter_map(|tag| line(&tag_name(tag)))
                .map(|tag| (Field::Tag(tag), Some(YES.to_owned()))),
        );
        let project = row.project.as_deref().and_then(&mut line);
        let project_id = self.project_or_new(project.as_deref().unwrap_or_default())?;
        if let Some(title) = row.milestone.as_deref().and_then(&mut line) {
            let id = self.import_milestone(
                &PortableTask {
                    title,
                    project,
                    ..PortableTask::default()
                },
                milestones,
            )?;
            values.push((Field::Milestone, Some(id.to_string())));
        }
        values.extend([
            (Field::Project, project_id.map(|id| id.to_string())),
            (Field::Text, checked_text("description", &description)?),
            (Field::Status, row.status.stored()),
            (Field::Priority, row.priority.stored()),
            (Field::Created, row.created.map(|at| at.to_string())),
            (
                Field::Closed,
                row.closed
                    .filter(|_| !row.status.is_open())
                    .map(|at| at.to_string()),
            ),
        ]);
        match row.repeat.as_deref().map(Rule::parse).transpose()? {
            Some(rule) => values.push((
                Field::Repeat,
                Some(self.new_series(rule, row.start, row.due).to_string()),
            )),
            None => values.extend(
                [(Field::Start, row.start), (Field::Due, row.due)]
                    .map(|(field, when)| (field, when.map(String::from))),
            ),
        }
        values.retain(|(_, value)| value.is_some());
        Ok(values)
    }

    fn drop_cycles(&mut self, id: Id, line: u64, remarks: &mut Vec<Remark>) -> Result<()> {
        let task = self.task(id)?;
        let parent = task.parent.map(|parent| (PARENT, parent, Field::Parent));
        for (link, target, field) in parent.into_iter().chain(
            task.after
                .iter()
                .map(|&earlier| (AFTER, earlier, Field::After(earlier))),
        ) {
            if self.book.is_cut(link, &task, target)? {
                self.set_on(&task, vec![(field, None)])?;
                let other = clip(&self.task(target)?.title, 60);
                let reason = tr!(
                    self.book.lang,
                    "its link to \"{other}\" closes a cycle, and was left out",
                    "「{other}」への関係は循環するため外しました"
                );
                remarks.push(Remark {
                    line,
                    skipped: false,
                    reason,
                });
            }
        }
        Ok(())
    }

    fn say_imported(
        &mut self,
        counts: &Counts,
        data: &Portable,
        has_extras: bool,
        mut remarks: Vec<Remark>,
    ) {
        let lang = self.book.lang;
        let Counts {
            added,
            done,
            known,
            milestones,
        } = *counts;
        let skipped = remarks.iter().filter(|remark| remark.skipped).count();
        let details = [
            (done, "done", "うち完了"),
            (
                self.reply.new_projects.len(),
                "new projects",
                "新しいプロジェクト",
            ),
            (milestones, "milestones", "マイルストーン"),
            (data.days_off.len(), "days off", "休みの日"),
            (known, "already here", "取り込み済み"),
            (skipped, "skipped", "除外"),
            (remarks.len() - skipped, "doubtful", "要確認"),
        ];
        let details: Vec<String> = details
            .iter()
            .filter(|part| part.0 > 0)
            .map(|(n, en, ja)| format!("{} {n}", lang.pick(en, ja)))
            .collect();
        let details = if details.is_empty() {
            String::new()
        } else {
            format!(" | {}", details.join(", "))
        };
        let tasks = lang.pick(
            format!("{added} task{}", plural(added)),
            format!("タスク{added}件"),
        );
        match (added + milestones > 0 || has_extras, self.is_trial) {
            (false, _) => self.reply.unchanged(
                &tr!(
                    lang,
                    "(nothing new){details}",
                    "（新しいものはありません）{details}"
                ),
                lang,
            ),
            (true, true) => self.reply.changed(tr!(
                lang,
                "would import {tasks}{details}",
                "取り込み予定 {tasks}{details}"
            )),
            (true, false) => self.reply.changed(tr!(
                lang,
                "imported {tasks}{details}",
                "取り込み {tasks}{details}"
            )),
        }
        sort_by_key(&mut remarks, |remark| remark.line);
        for Remark {
            line,
            skipped,
            reason,
        } in remarks
        {
            let kind = if skipped {
                lang.pick("skipped: ", "除外: ")
            } else {
                ""
            };
            self.reply.note(tr!(
                lang,
                "line {line}: {kind}{}",
                "{line}行目: {kind}{}",
                clip(&reason, 300)
            ));
        }
    }
}

#[derive(Clone, Copy)]
struct Counts {
    added: usize,
    done: usize,
    known: usize,
    milestones: usize,
}

/// What each task is known by in a second import: its own id, or else its title and place. Titles
/// repeat in real files, so the second of a kind gets another key than the first.
fn import_keys(rows: &[PortableTask]) -> Vec<String> {
    let mut seen: HashMap<String, u32> = HashMap::new();
    let key = |row: &PortableTask| {
        let parent = row
            .parent
            .and_then(|place| rows.get(place))
            .map_or("", |parent| &parent.title);
        let due = row
            .due
            .filter(|_| row.repeat.is_none())
            .map(String::from)
            .unwrap_or_default();
        let identity = match row.uid.as_deref().unwrap_or_default() {
            uid if uid.len() >= SHORTEST_GLOBAL_ID => uid.to_owned(),
            _ => fold(
                &[
                    &row.title,
                    row.project.as_deref().unwrap_or_default(),
                    parent,
                    &due,
                ]
                .join("\n"),
            ),
        };
        let ordinal = seen
            .entry(identity.clone())
            .and_modify(|count| *count += 1)
            .or_default();
        hex(&hmac_sha256::Hash::hash(format!("{identity}\n{ordinal}").as_bytes())[..10])
    };
    rows.iter().map(key).collect()
}
