//! Any field's value, for code that treats all fields alike.

use chrono::NaiveDate;

use super::Task;
use crate::field::{FieldKind, Priority, Status, TaskField};
use crate::id::Id;
use crate::log::{Field, Property, Stored};
use crate::time::{Length, Minutes, Reminder, Repeat, Series, Slot, When};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Empty,
    /// People's own words.
    Text(String),
    /// A setting's code or number.
    Code(String),
    /// A flag that is set, or a set's member that is in it.
    Yes,
    Status(Status),
    Priority(Priority),
    Date(When),
    /// An occurrence's start or length, where it is as the series has it.
    Usual,
    Repeat(Repeat),
    Slot(Slot),
    Length(Length),
    Minutes(Minutes),
    Reminder(Reminder),
    Project(Id),
    Task(Id),
    Tasks(Vec<Id>),
    Tags(Vec<String>),
}

impl Task {
    /// A field's present value. Links are as stored, so they may be missing or form a cycle.
    #[doc(hidden)]
    pub fn value(&self, field: TaskField) -> Value {
        let value = match field.kind() {
            FieldKind::Title => Some(Value::Text(self.title.clone())),
            FieldKind::Line(_) => self.line(field).map(Value::Text),
            FieldKind::Description => Some(Value::Text(self.description().to_owned())),
            FieldKind::Quote => self.record.value(field).map(Value::Text),
            FieldKind::Status => Some(Value::Status(self.status)),
            FieldKind::Priority => Some(Value::Priority(self.priority)),
            FieldKind::Start => self.start.map(Value::Date),
            FieldKind::Due => self.due.map(Value::Date),
            FieldKind::Repeat => self.full_repeat().map(Value::Repeat),
            FieldKind::Appointment => self.length.map(Value::Length),
            FieldKind::Plan => self.plan.map(Value::Date),
            FieldKind::Estimate => self.estimate.map(Value::Minutes),
            FieldKind::Remind => self.remind.map(Value::Reminder),
            FieldKind::Project => self.project.map(Value::Project),
            FieldKind::Parent => self.parent.map(Value::Task),
            FieldKind::Milestone => self.milestone.map(Value::Task),
            FieldKind::After => Some(Value::Tasks(self.after.clone())),
            FieldKind::Tags => Some(Value::Tags(self.tags.clone())),
        };
        value.unwrap_or(Value::Empty)
    }
}

impl Value {
    /// What one edit's stored text means.
    pub(crate) fn of_edit(field: &Field, stored: Option<&str>) -> Self {
        let value = match field {
            Field::Task(field) => Self::of_task_field(*field, stored),
            Field::Property(Property::Name | Property::Goal) => decode(stored).map(Self::Text),
            Field::Property(Property::Deleted | Property::Archived)
            | Field::Tag(_)
            | Field::After(_) => stored.map(|_| Self::Yes),
            Field::Property(Property::DayMinutes) => decode(stored).map(Self::Minutes),
            Field::Property(Property::DefaultReminder) => decode(stored).map(Self::Reminder),
            Field::Property(_) | Field::Done(_) | Field::Skipped(_) | Field::DayOff(_) => {
                decode(stored).map(Self::Code)
            }
            Field::StartOf(_) | Field::LengthOf(_) if stored.is_none() => Some(Self::Usual),
            Field::LengthOf(_) => decode(stored).map(Self::Length),
            Field::DueOf(usual) if stored.is_none() => Some(Self::day(*usual)),
            Field::StartOf(_) | Field::DueOf(_) => decode(stored).map(Self::Date),
        };
        value.unwrap_or(Self::Empty)
    }

    fn of_task_field(field: TaskField, stored: Option<&str>) -> Option<Self> {
        match field.kind() {
            FieldKind::Title | FieldKind::Line(_) | FieldKind::Description | FieldKind::Quote => {
                decode(stored).map(Self::Text)
            }
            FieldKind::Status => Some(Self::Status(decode(stored).unwrap_or_default())),
            FieldKind::Priority => Some(Self::Priority(decode(stored).unwrap_or_default())),
            FieldKind::Start | FieldKind::Due | FieldKind::Plan => decode(stored).map(Self::Date),
            FieldKind::Appointment => decode(stored).map(Self::Length),
            FieldKind::Estimate => decode(stored).map(Self::Minutes),
            FieldKind::Remind => decode(stored).map(Self::Reminder),
            FieldKind::Repeat => decode(stored).map(|series: Series| Self::Repeat(series.repeat)),
            FieldKind::Project => decode(stored).map(Self::Project),
            FieldKind::Parent | FieldKind::Milestone => decode(stored).map(Self::Task),
            FieldKind::Tags | FieldKind::After => stored.map(|_| Self::Yes),
        }
    }

    pub(crate) fn day(date: NaiveDate) -> Self {
        Self::Date(date.into())
    }
}

fn decode<T: Stored>(stored: Option<&str>) -> Option<T> {
    T::decode(stored?)
}
