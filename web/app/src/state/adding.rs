//! Adding things as they were typed, and saying beforehand what that would store.

use chrono::NaiveDate;
use handler_domain::command::{Operation, TaskEdit};
use handler_domain::query::quick_add::{DaysOff, Occasion, QuickAdd};
use handler_domain::quick_add::Understood;
use handler_domain::{Book, Id, Result, SettingsInput, texts};

use super::route::Parameter;
use super::router::Router;

/// What a box makes of its words.
#[derive(Clone)]
pub enum Adding {
    /// The view's project, tag and day are its defaults.
    Task(Router),
    Subtask(Id),
    TaskOfMilestone(Id),
    /// In the project of this name.
    Milestone(String),
    DaysOff,
}

#[derive(Clone, Default, PartialEq)]
pub struct Typed {
    pub lines: String,
    /// The phrases that are to stay in the title.
    pub plain: Vec<String>,
}

/// What one line would store.
#[derive(Clone, Default, PartialEq)]
pub struct Preview {
    pub title: String,
    pub is_done: bool,
    /// Each can be kept in the title instead.
    pub understood: Vec<Understood>,
    /// What it gets that can't be turned down.
    pub days: Option<String>,
    pub doubt: Option<String>,
}

impl Adding {
    /// Only tasks come as lists, and have projects and tags.
    pub fn makes_tasks(&self) -> bool {
        !matches!(self, Self::Milestone(_) | Self::DaysOff)
    }

    pub fn previews(&self, book: &Book, typed: &Typed) -> Result<Vec<Preview>> {
        if let Self::DaysOff = self {
            let off = DaysOff::read(book, &typed.lines)?;
            return Ok(vec![Preview {
                days: Some(texts::quick_add::days_off(book, &off)),
                title: off.name,
                ..Preview::default()
            }]);
        }
        let preview = |task: QuickAdd| Preview {
            understood: Understood::all_of(book, &task),
            doubt: texts::quick_add::doubt(&task, book.lang),
            is_done: task.is_done,
            title: task.title,
            days: None,
        };
        Ok(self.read(book, typed)?.into_iter().map(preview).collect())
    }

    pub fn operation(&self, book: &Book, typed: &Typed) -> Result<Operation> {
        match self {
            Self::DaysOff => Ok(Operation::settings(SettingsInput {
                days_off: DaysOff::read(book, &typed.lines)?.each_day().collect(),
                ..SettingsInput::default()
            })),
            Self::Milestone(_) => {
                let edit = self.edit(QuickAdd::read(book, &typed.lines, self.occasion(typed)));
                Ok(Operation::AddMilestone(Box::new(edit)))
            }
            Self::Task(_) | Self::Subtask(_) | Self::TaskOfMilestone(_) => {
                let tasks = self.read(book, typed)?.into_iter();
                Ok(Operation::Add(tasks.map(|task| self.edit(task)).collect()))
            }
        }
    }

    fn read(&self, book: &Book, typed: &Typed) -> Result<Vec<QuickAdd>> {
        QuickAdd::read_lines(book, &typed.lines, self.occasion(typed))
    }

    fn occasion<'a>(&self, typed: &'a Typed) -> Occasion<'a> {
        Occasion {
            plain: &typed.plain,
            day_in_view: self.day_in_view(),
            takes_only_a_date: matches!(self, Self::Milestone(_)),
        }
    }

    fn day_in_view(&self) -> Option<NaiveDate> {
        match self {
            Self::Task(router) => router.date(Parameter::Day),
            _ => None,
        }
    }

    fn edit(&self, task: QuickAdd) -> TaskEdit {
        let mut edit = TaskEdit::from(task);
        match self {
            Self::Task(router) => {
                edit.project = edit.project.or_else(|| router.project());
                let tags: Vec<String> = edit
                    .tags
                    .into_iter()
                    .chain(router.get(Parameter::Tag))
                    .collect();
                edit.tags = (!tags.is_empty()).then(|| tags.join(","));
            }
            Self::Subtask(parent) => edit.parent = Some((*parent).into()),
            Self::TaskOfMilestone(milestone) => edit.milestone = Some((*milestone).into()),
            Self::Milestone(project) => edit.project = Some(project.clone()),
            Self::DaysOff => {}
        }
        edit
    }
}
