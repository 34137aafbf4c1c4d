//! TickTick's backup. Its times are in UTC, and a whole day is midnight in the row's own zone.

use chrono::NaiveDate;
use handler_domain::text::narrow;
use handler_domain::time::{Dates, When, add_days};
use handler_domain::{Priority, Result, Status};

use super::cells;
use super::intake::Intake;
use super::records::{KnownCell, KnownHeader, TableRow};
use super::reminders::Ringing;
use super::repeats::{Edits, moved};
use super::row::Row;
use super::zoned::{Zone, Zoned};
use crate::column::{Column, bare};

/// They say how TickTick shows a row, or how to read its other cells.
const PRESENTATION: [&str; 9] = [
    "kind",
    "ischecklist",
    "order",
    "timezone",
    "isallday",
    "isfloating",
    "columnorder",
    "viewmode",
    "projectkind",
];
const OPEN_ITEM: char = '▫';
const TICKED_ITEM: char = '▪';

pub(super) fn wrote(header: &KnownHeader) -> bool {
    let own = ["isallday", "ischecklist", "isfloating", "foldername"];
    header.has("listname") && header.has("title") && own.iter().any(|name| header.has(name))
}

pub(super) fn read(
    intake: &mut Intake,
    header: &KnownHeader,
    rows: impl Iterator<Item = Result<TableRow>>,
) -> Result<()> {
    for source in rows {
        let source = &source?;
        Entry { header, source }.read(intake)?;
    }
    Ok(())
}

/// One row of the backup.
struct Entry<'a> {
    header: &'a KnownHeader<'a>,
    source: &'a TableRow,
}

impl Entry<'_> {
    fn cell(&self, name: &str) -> &str {
        self.header.cell(self.source, name)
    }

    fn is(&self, name: &str) -> bool {
        cells::tick(self.cell(name)) == Some(true)
    }

    fn read(&self, intake: &mut Intake) -> Result<()> {
        let mut row = Row::at(self.source.line);
        for cell in self.header.cells(self.source) {
            self.read_cell(intake, &mut row, &cell)?;
        }
        self.source
            .doubt_if_longer_than(self.header.width(), intake);
        if self.source.cells.len() < self.header.width() {
            let reason = tr!(
                intake.lang(),
                "it has fewer cells than the header; the file may be cut short",
                "見出しより列が少ない行です。ファイルが途中で切れているかもしれません"
            );
            intake.doubt(row.task.line, reason);
        }
        if bare(self.cell("kind")) == "note" {
            let reason = tr!(
                intake.lang(),
                "a note was taken as a task",
                "ノートをタスクとして取り込みます"
            );
            intake.doubt(row.task.line, reason);
        }
        let (start, due) = self.times(intake);
        let clock = intake.context.clock;
        let local = |time: &Option<Zoned>| Some(time.as_ref()?.local(&clock));
        row.task.due = local(&due);
        row.task.start = local(&start).filter(|&start| Some(start) != row.task.due);
        self.take_reminders(intake, &mut row);

        let (project, status) = (row.task.project.clone(), row.task.status);
        let parent = self.push(intake, row, start, due)?;
        for (sign, title) in self.cell("content").lines().filter_map(item) {
            let mut subtask = Row::at(self.source.line);
            intake.set(&mut subtask, Column::Title, "", title)?;
            subtask.task.parent = parent;
            subtask.task.project.clone_from(&project);
            subtask.set_status(match sign {
                TICKED_ITEM => Status::Done,
                // TickTick doesn't show what was left on a closed task's list.
                _ if !status.is_open() => Status::Dropped,
                _ => Status::Todo,
            });
            subtask.task.closed = parent.and_then(|place| intake.data.tasks[place].closed);
            intake.push(subtask)?;
        }
        Ok(())
    }

    fn read_cell(&self, intake: &mut Intake, row: &mut Row, cell: &KnownCell) -> Result<()> {
        let &KnownCell { name, label, text } = cell;
        match name {
            "title" => intake.set(row, Column::Title, label, text)?,
            "listname" if matches!(bare(text).as_str(), "inbox" | "受信トレイ" | "受信箱") =>
                {}
            "listname" => intake.set(row, Column::Project, label, text)?,
            "tags" => intake.set(row, Column::Tags, label, text)?,
            "content" => {
                let notes: Vec<&str> = text.lines().filter(|line| item(line).is_none()).collect();
                intake.set(row, Column::Description, label, &notes.join("\n"))?;
            }
            "priority" => match priority(text) {
                Some(priority) => row.task.priority = priority,
                None => intake.keep_in_doubt(row, label, text),
            },
            "status" => match number(text) {
                Some(0.0) => row.set_status(Status::Todo),
                Some(1.0 | 2.0) => row.set_status(Status::Done),
                Some(-1.0) => row.set_status(Status::Dropped),
                _ => intake.set(row, Column::Status, label, text)?,
            },
            "createdtime" => intake.set(row, Column::Created, label, text)?,
            "completedtime" => intake.set(row, Column::Completed, label, text)?,
            "taskid" => intake.set(row, Column::Id, label, text)?,
            "parentid" => intake.set(row, Column::Parent, label, text)?,
            "startdate" | "duedate" if cells::stamp(text).is_none() => {
                intake.keep_in_doubt(row, label, text)
            }
            "startdate" | "duedate" | "reminder" | "repeat" => {}
            "foldername" => row.keep(intake.lang().pick("Folder", "フォルダ"), text),
            "columnname" if matches!(text, "Not Sectioned" | "未分類") => {}
            "columnname" => row.keep(intake.lang().pick("Section", "セクション"), text),
            _ if PRESENTATION.contains(&name) => {}
            _ => row.keep(label, text),
        }
        Ok(())
    }

    /// Its start and its due date. A task with one date may have it in either column.
    fn times(&self, intake: &Intake) -> (Option<Zoned>, Option<Zoned>) {
        let own_zone = Zone::named(self.cell("timezone")).unwrap_or_default();
        let time = |name: &str| {
            let time = Zoned {
                wall: own_zone.wall(cells::stamp(self.cell(name))?, &intake.context.clock),
                is_all_day: self.is("isallday"),
                zone: if self.is("isfloating") {
                    Zone::Floating
                } else {
                    own_zone.clone()
                },
            };
            When::from(time.wall.date()).is_in_range().then_some(time)
        };
        match (time("startdate"), time("duedate")) {
            // Several whole days end at the midnight after the last.
            (Some(start), Some(end)) if end.is_all_day && end.wall.date() > start.wall.date() => {
                let last = add_days(end.wall.date(), -1);
                (Some(start), Some(Zoned::floating(last.into())))
            }
            (start, None) => (None, start),
            both => both,
        }
    }

    /// `-PT15M` or `TRIGGER:P0DT9H0M0S`, counted from the start, or from the beginning of its day.
    fn take_reminders(&self, intake: &mut Intake, row: &mut Row) {
        let from = row.task.start.or(row.task.due);
        for text in cells::list(self.cell("reminder")) {
            let minutes = cells::duration(text.trim_start_matches("TRIGGER:"));
            let ringing = from
                .zip(minutes)
                .map(|(from, minutes)| Ringing::after(from, minutes));
            intake.take_alarm(row, &text, ringing);
        }
    }

    fn push(
        &self,
        intake: &mut Intake,
        mut row: Row,
        start: Option<Zoned>,
        due: Option<Zoned>,
    ) -> Result<Option<usize>> {
        let text = self.cell("repeat");
        // Each completion leaves a closed copy, which has the rule too.
        if text.is_empty() || !row.task.status.is_open() {
            return intake.push(row);
        }
        let today = Zoned::floating(intake.context.clock.today().into());
        let due = due.unwrap_or(today);
        if let Some(days) = chosen_days(text) {
            return push_on_days(intake, row, &days);
        }
        let Some(rule) = intake.take_rule(&mut row, text, &due)? else {
            return intake.push(row);
        };
        let anchor = start.filter(|_| !rule.gives(&due)).unwrap_or(due);
        intake.push_repeating(row, &rule, &anchor, Edits::new())
    }
}

/// A line of a checklist, as its sign and its title.
fn item(line: &str) -> Option<(char, &str)> {
    let mut chars = line.trim_start().chars();
    let sign = chars
        .next()
        .filter(|&sign| matches!(sign, OPEN_ITEM | TICKED_ITEM))?;
    let title = chars
        .as_str()
        .trim_start_matches(['\u{fe0e}', '\u{fe0f}'])
        .trim();
    (!title.is_empty()).then_some((sign, title))
}

/// A backup that was opened and saved again may have `5.0`.
fn number(text: &str) -> Option<f64> {
    narrow(text).replace('−', "-").parse().ok()
}

/// TickTick has none, low, medium and high. As in Obsidian's tasks, medium is above none.
fn priority(text: &str) -> Option<Priority> {
    let level: u8 = match number(text)? {
        5.0 => 1,
        3.0 => 2,
        0.0 => 3,
        1.0 => 4,
        _ => return None,
    };
    level.try_into().ok()
}

/// Those of `ERULE:NAME=CUSTOM;BYDATE=20270105,20270212`.
fn chosen_days(rule: &str) -> Option<Vec<NaiveDate>> {
    let list = rule
        .split(';')
        .find_map(|part| part.strip_prefix("BYDATE="))?;
    let day = |text: &str| Some(Zoned::parse(text, &Zone::Floating)?.wall.date());
    let days: Vec<NaiveDate> = list.split(',').map(day).collect::<Option<_>>()?;
    days.iter()
        .all(|&day| When::from(day).is_in_range())
        .then_some(days)
}

/// The task as it stands, and one more for each chosen day after that.
fn push_on_days(intake: &mut Intake, mut row: Row, days: &[NaiveDate]) -> Result<Option<usize>> {
    let own: Dates = row.dates();
    let place = intake.push(row.clone())?;
    // Its id is its number in this one backup.
    row.task.uid = None;
    let first = own.main().unwrap_or(intake.context.clock.today().into());
    for &day in days.iter().filter(|&&day| day > first.date) {
        let mut dates = moved(own, first, first.on(day));
        dates.due.get_or_insert(day.into());
        intake.push(row.occurrence(dates, day))?;
    }
    Ok(place)
}
