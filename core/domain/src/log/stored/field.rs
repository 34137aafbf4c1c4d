//! What an edit sets, and the name that it is stored under.

use std::cmp::Ordering;
use std::sync::LazyLock;

use chrono::NaiveDate;

use super::names::{FieldName, Property, field};
use super::values::{decode_date, encode_date};
use crate::arrange::Arrange;
use crate::field::TaskField;
use crate::id::Id;

/// Sets have a field per member, so that concurrent additions both survive.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    /// One that holds a single value: any but `Tags` and `After`.
    Task(TaskField),
    Property(Property),
    Tag(String),
    After(Id),
    /// The start of one occurrence of a repeating task.
    StartOf(NaiveDate),
    DueOf(NaiveDate),
    /// The completion of one occurrence.
    Done(NaiveDate),
    Skipped(NaiveDate),
    LengthOf(NaiveDate),
    DayOff(NaiveDate),
}

/// What tells the fields of one set apart.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Member<'a> {
    None,
    Text(&'a str),
    Task(Id),
    Date(NaiveDate),
}

/// One field of each name, with a blank member. Ranks leave no gap, so each is at its rank.
static BLANKS: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let mut blanks: Vec<Field> = TaskField::all().map(Field::from).collect();
    blanks.extend(Property::ALL.iter().copied().map(Field::Property));
    let dated = [
        Field::StartOf,
        Field::DueOf,
        Field::Done,
        Field::Skipped,
        Field::LengthOf,
        Field::DayOff,
    ];
    blanks.extend(dated.map(|field| field(NaiveDate::MIN)));
    blanks.arrange_by(Ord::cmp);
    blanks
});

impl Field {
    /// A task's description, or the scratchpad.
    pub(crate) const TEXT: Self = Self::Task(TaskField::Description);

    fn name(&self) -> FieldName {
        let from_table = |task_field: TaskField| {
            let definition = task_field.entry();
            field(definition.stored, definition.rank)
        };
        match self {
            Self::Task(task_field) => from_table(*task_field),
            Self::Property(property) => *property.entry(),
            Self::Tag(_) => from_table(TaskField::Tags),
            Self::After(_) => from_table(TaskField::After),
            Self::StartOf(_) => field("start", 7),
            Self::DueOf(_) => field("due", 8),
            Self::Done(_) => field("done", 10),
            Self::DayOff(_) => field("day_off", 32),
            Self::Skipped(_) => field("skipped", 39),
            Self::LengthOf(_) => field("appointment", 40),
        }
    }

    pub(crate) fn rank(&self) -> u32 {
        self.name().rank
    }

    /// The field of this rank, with a blank member.
    pub(crate) fn of_rank(rank: u32) -> Option<Self> {
        BLANKS.get(rank as usize).cloned()
    }

    pub(crate) fn member(&self) -> Member<'_> {
        match self {
            Self::Task(_) | Self::Property(_) => Member::None,
            Self::Tag(tag) => Member::Text(tag),
            Self::After(id) => Member::Task(*id),
            Self::StartOf(date)
            | Self::DueOf(date)
            | Self::Done(date)
            | Self::Skipped(date)
            | Self::LengthOf(date)
            | Self::DayOff(date) => Member::Date(*date),
        }
    }

    /// `due`, or for a set's member `tag:errand`.
    pub(crate) fn stored_name(&self) -> String {
        let name = self.name().stored;
        match self.member() {
            Member::None => name.to_owned(),
            Member::Text(text) => format!("{name}:{text}"),
            Member::Task(id) => format!("{name}:{id}"),
            Member::Date(date) => format!("{name}:{}", encode_date(date)),
        }
    }

    /// `None` where only a newer version knows the name.
    pub(crate) fn from_stored(stored: &str) -> Option<Self> {
        let (name, member) = match stored.split_once(':') {
            Some((name, member)) => (name, Some(member)),
            None => (stored, None),
        };
        let mut named = BLANKS.iter().filter(|blank| blank.name().stored == name);
        named.find_map(|blank| blank.with_member(member))
    }

    fn with_member(&self, member: Option<&str>) -> Option<Self> {
        match self {
            Self::Task(_) | Self::Property(_) => member.is_none().then(|| self.clone()),
            Self::Tag(_) => Some(Self::Tag(member?.to_owned())),
            Self::After(_) => Id::parse(member?).map(Self::After),
            Self::StartOf(_) => decode_date(member?).map(Self::StartOf),
            Self::DueOf(_) => decode_date(member?).map(Self::DueOf),
            Self::Done(_) => decode_date(member?).map(Self::Done),
            Self::Skipped(_) => decode_date(member?).map(Self::Skipped),
            Self::LengthOf(_) => decode_date(member?).map(Self::LengthOf),
            Self::DayOff(_) => decode_date(member?).map(Self::DayOff),
        }
    }

    /// The entry of the field table that it belongs to.
    pub fn task_field(&self) -> Option<TaskField> {
        match self {
            Self::Task(field) => Some(*field),
            Self::Tag(_) => Some(TaskField::Tags),
            Self::After(_) => Some(TaskField::After),
            Self::StartOf(_) => Some(TaskField::Start),
            Self::DueOf(_) => Some(TaskField::Due),
            Self::Done(_) | Self::Skipped(_) => Some(TaskField::Status),
            Self::LengthOf(_) => Some(TaskField::Appointment),
            Self::Property(_) | Self::DayOff(_) => None,
        }
    }

    /// Whether it is a start, a due date or a length, of the task or of one occurrence.
    pub(crate) fn is_date(&self) -> bool {
        matches!(
            self.task_field(),
            Some(TaskField::Start | TaskField::Due | TaskField::Appointment)
        )
    }

    /// The occurrence that it moves, if it is of that kind.
    pub(crate) fn moves(&self) -> Option<NaiveDate> {
        match *self {
            Self::StartOf(date) | Self::DueOf(date) | Self::LengthOf(date) => Some(date),
            _ => None,
        }
    }

    /// The occurrence that it completes or skips, if it is of that kind.
    pub(crate) fn settles(&self) -> Option<NaiveDate> {
        match *self {
            Self::Done(date) | Self::Skipped(date) => Some(date),
            _ => None,
        }
    }

    /// Bookkeeping syncs like any field, but is never a line of history or a conflict.
    pub(crate) fn is_bookkeeping(&self) -> bool {
        use Property::{
            Closed, Colour, Created, Erased, ImportKey, Number, Order, Origin, RepeatEnds,
            SeveralDays, Snoozed,
        };
        matches!(
            self,
            Self::Task(TaskField::Quote)
                | Self::Property(
                    Number
                        | Origin
                        | Order
                        | Created
                        | Closed
                        | ImportKey
                        | Erased
                        | SeveralDays
                        | RepeatEnds
                        | Snoozed
                        | Colour
                )
        )
    }
}

/// A set gives its blank member.
impl From<TaskField> for Field {
    fn from(field: TaskField) -> Self {
        match field {
            TaskField::Tags => Self::Tag(String::new()),
            TaskField::After => Self::After(Id::LOWEST),
            single => Self::Task(single),
        }
    }
}

impl From<Property> for Field {
    fn from(property: Property) -> Self {
        Self::Property(property)
    }
}

impl Ord for Field {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_rank = self.rank().cmp(&other.rank());
        by_rank.then_with(|| self.member().cmp(&other.member()))
    }
}

impl PartialOrd for Field {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
