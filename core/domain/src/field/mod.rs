//! A task's fields and their values: the vocabulary of every layer.

mod parcel;
mod parsing;
mod portable;
mod table;
mod values;

pub use parcel::{Exception, Parcel, Supplement};
pub use portable::{Portable, PortableProject, PortableTask, Remark};
pub use table::{Definition, Export, FieldKind, PortableLine, TaskField};
pub use values::{Priority, Status};
