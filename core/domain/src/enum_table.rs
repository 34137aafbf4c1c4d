/// Declares an enum whose every variant has one entry in a table.
///
/// `ALL` lists the variants as written, and `entry` gives a variant's entry. A
/// variant can therefore be missing from neither.
#[doc(hidden)]
#[macro_export]
macro_rules! enum_table {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident: $table_visibility:vis $entry:ident {
            $($(#[$variant_attribute:meta])* $variant:ident => $value:expr,)+
        }
    ) => {
        $(#[$attribute])*
        $visibility enum $name {
            $($(#[$variant_attribute])* $variant,)+
        }

        impl $name {
            $table_visibility const ALL: &[Self] = &[$(Self::$variant),+];

            $table_visibility const fn entry(self) -> &'static $entry {
                match self {
                    $(Self::$variant => const { &$value },)+
                }
            }
        }
    };
}
