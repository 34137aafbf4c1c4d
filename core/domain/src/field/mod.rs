//! A task's fields and their values: the vocabulary of every layer.

mod parcel;
mod parsing;
mod portable;
mod supplement;
mod table;
mod values;

pub use parcel::Parcel;
pub use portable::{Portable, PortableProject, PortableTask, Remark};
pub use supplement::{Exception, Supplement};
pub use table::{Definition, Export, FieldKind, PortableLine, TaskField};
pub use values::{Priority, Status};
