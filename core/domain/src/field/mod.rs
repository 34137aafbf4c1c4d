//! A task's fields and their values: the vocabulary of every layer.

mod parsing;
mod portable;
mod table;
mod values;

pub use portable::{Portable, PortableProject, PortableTask, Remark};
pub use table::{Definition, Export, FieldKind, PortableLine, TaskField};
pub use values::{Priority, Status};
