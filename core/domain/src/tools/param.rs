//! One argument of a tool.

use crate::argument::Argument;
use crate::field::{FieldKind, TaskField};

const LAST_RELEASED_RANK: u32 = 32;

#[derive(Debug)]
pub struct Param {
    pub name: &'static str,
    pub shape: Shape,
    /// Needed in every call, or in every item of `each`.
    pub required: bool,
    pub help: &'static str,
    pub(super) argument: Argument,
    /// Its description in the tool list; `None` keeps it out of the list.
    pub(super) hint: Option<&'static str>,
    /// Its note in the single tool's description; `None` keeps it out of that.
    pub(super) gist: Option<&'static str>,
    /// Other names that models give it.
    pub(super) aliases: &'static [&'static str],
    /// Whether an array stands for its members, one per line.
    pub(super) takes_lines: bool,
    /// Whether the first release lacked it, so that a client with that tool list never sends it.
    pub(super) is_recent: bool,
    is_bare: bool,
}

/// The type of a value, as a schema has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The person's own words, taken as they are.
    Text,
    /// A name, a date or a keyword.
    Word,
    List,
    Number,
    Flag,
    /// An array of objects, one per task.
    Each,
}

impl Param {
    pub(super) const fn new(argument: Argument, shape: Shape, help: &'static str) -> Self {
        Self {
            name: argument.name,
            shape,
            required: false,
            help,
            argument,
            hint: Some(""),
            gist: None,
            aliases: &[],
            takes_lines: false,
            is_recent: false,
            is_bare: false,
        }
    }

    /// One that sets a field, as the field table describes it.
    pub(super) const fn setting(field: TaskField) -> Self {
        let definition = field.entry();
        let shape = match definition.kind {
            FieldKind::Line(_) | FieldKind::Title | FieldKind::Description | FieldKind::Quote => {
                Shape::Text
            }
            FieldKind::Tags | FieldKind::After => Shape::List,
            FieldKind::Appointment => Shape::Flag,
            FieldKind::Project
            | FieldKind::Status
            | FieldKind::Priority
            | FieldKind::Start
            | FieldKind::Due
            | FieldKind::Repeat
            | FieldKind::Plan
            | FieldKind::Estimate
            | FieldKind::Remind
            | FieldKind::Parent
            | FieldKind::Milestone => Shape::Word,
        };
        Self {
            hint: Some(definition.hint),
            gist: Some(definition.gist),
            takes_lines: matches!(definition.kind, FieldKind::Title),
            is_recent: definition.rank > LAST_RELEASED_RANK,
            ..Self::new(definition.argument, shape, definition.help)
        }
    }

    /// One that has a field's name, and a meaning of its own.
    pub(super) const fn named_as(field: TaskField, help: &'static str) -> Self {
        Self::new(field.entry().argument, Shape::Word, help)
    }

    pub(super) const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub(super) const fn hint(mut self, hint: &'static str) -> Self {
        self.hint = Some(hint);
        self
    }

    /// A reply names it when it is needed.
    pub(super) const fn unlisted(self) -> Self {
        Self { hint: None, ..self }
    }

    pub(super) const fn gist(mut self, gist: &'static str) -> Self {
        self.gist = Some(gist);
        self
    }

    /// The single tool names it, with no note.
    pub(super) const fn in_gist(self) -> Self {
        self.gist("")
    }

    pub(super) const fn not_in_gist(self) -> Self {
        Self { gist: None, ..self }
    }

    pub(super) const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub(super) const fn required(mut self) -> Self {
        self.required = true;
        self.bare()
    }

    pub(super) const fn recent(self) -> Self {
        Self {
            is_recent: true,
            ..self
        }
    }

    pub(super) const fn bare(mut self) -> Self {
        self.is_bare = true;
        self
    }

    /// Whether a command line takes it without its flag too.
    #[doc(hidden)]
    pub fn is_bare(&self) -> bool {
        self.is_bare
    }
}
