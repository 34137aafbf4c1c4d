//! The one place where a model's habits are absorbed. It never guesses: what it doesn't know is an error.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use super::param::{Param, Shape};
use crate::argument::EACH;
use crate::command::TaskEdit;
use crate::error::{Error, Result};
use crate::field::TaskField;
use crate::limits;
use crate::strings::{clip, items, lookup, nearest, normalize};

const FLAGS: [(&str, bool); 2] = [
    ("true|yes|1|on|はい", true),
    ("false|no|none|0|off|いいえ", false),
];

/// A call's arguments, as text. Those that were `null` are gone.
#[derive(Clone, Debug, Default)]
pub(super) struct Args {
    values: BTreeMap<&'static str, String>,
    pub each: Vec<Self>,
    blanks: Blanks,
    /// Whether a read answers with its data, not its text.
    pub as_json: bool,
}

/// What `""`, `0` and `false` mean in a call.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Blanks {
    /// What they say: `""` clears.
    #[default]
    Meant,
    /// Nothing, since the client must fill in every argument. The word `none` clears instead.
    Filler,
}

impl Blanks {
    /// A client that sends `null` for most of what it doesn't use needs no filler.
    pub fn in_call(signature: &Signature, given: &Map<String, Value>) -> Self {
        let (mut nulls, mut blanks) = (0, 0);
        for param in signature.params.iter().filter(|param| param.hint.is_some()) {
            match given.get(param.name) {
                None if param.is_recent => {}
                None => return Self::Meant,
                Some(Value::Null) => nulls += 1,
                Some(value) => blanks += usize::from(is_blank(value, param.shape)),
            }
        }
        if nulls > 0 && nulls >= blanks {
            Self::Meant
        } else {
            Self::Filler
        }
    }
}

fn is_blank(value: &Value, shape: Shape) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::Bool(true) => false,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::String(text) if shape == Shape::Text => text.trim().is_empty(),
        Value::String(text) => match text.trim() {
            "" | "[]" => true,
            "0" => shape == Shape::Number,
            "false" => shape == Shape::Flag,
            _ => false,
        },
        Value::Array(members) => members.iter().all(|member| is_blank(member, shape)),
        Value::Object(fields) => fields.is_empty(),
    }
}

/// What a tool takes.
pub(super) struct Signature {
    pub tool: &'static str,
    pub params: Vec<&'static Param>,
}

impl Args {
    pub fn read(signature: &Signature, given: Map<String, Value>, blanks: Blanks) -> Result<Self> {
        let mut args = Self {
            blanks,
            ..Self::default()
        };
        for (name, value) in given {
            let param = signature.find(&name)?;
            match decoded(value, param.shape) {
                Value::Null => {}
                value if blanks == Blanks::Filler && is_blank(&value, param.shape) => {}
                value if param.shape == Shape::Each => args.each = each(signature, value, blanks)?,
                value => args
                    .put(param, text(param, value)?)
                    .map_err(|error| error.about(name))?,
            }
        }
        Ok(args)
    }

    /// Under its own name and an alias, an argument can come twice.
    fn put(&mut self, param: &Param, text: String) -> Result<()> {
        let name = param.name;
        if self
            .values
            .get(name)
            .is_some_and(|earlier| *earlier != text)
        {
            refuse!(
                Ambiguous,
                "{name} is given twice. Keep one.",
                "{name} が2回指定されています。1つにしてください。"
            );
        }
        self.values.insert(name, text);
        Ok(())
    }

    /// For what can be cleared, which empty text does.
    pub fn raw(&self, param: &Param) -> Option<String> {
        self.values
            .get(param.name)
            .map(|text| self.or_cleared(text))
    }

    fn or_cleared(&self, text: &str) -> String {
        let clears = self.blanks == Blanks::Filler
            && matches!(&*normalize(&clip(text, 10)), "none" | "なし");
        if clears { "" } else { text }.to_owned()
    }

    /// Where there is nothing to clear, empty text is an unused argument.
    pub fn filled(&self, param: &Param) -> Option<String> {
        let text = self.values.get(param.name);
        text.filter(|text| !text.trim().is_empty()).cloned()
    }

    /// The size of the arguments, once so many tasks each have their copy.
    pub fn bytes_for(&self, tasks: usize) -> usize {
        let shared: usize = self.values.values().map(String::len).sum();
        let own: usize = self.each.iter().map(|item| item.bytes_for(1)).sum();
        shared.saturating_mul(tasks).saturating_add(own)
    }

    pub fn needed(&self, param: &Param) -> Result<String> {
        self.filled(param).ok_or_else(|| {
            error!(
                Invalid in param.argument,
                "is missing or empty. This tool needs it.",
                "指定がないか、空です。この操作には必要です。"
            )
        })
    }

    /// The members of a needed list, which may be apart by commas or spaces.
    pub fn words(&self, param: &Param) -> Result<Vec<String>> {
        let list = self.needed(param)?;
        let mut words = Vec::new();
        for item in items(&list) {
            match item.split_once(['@', '＠']) {
                // The day of `14@jan 11` has a space in it.
                Some((id, day)) if !id.contains(' ') && !day.contains(['@', '＠']) => {
                    words.push(item.to_owned())
                }
                _ => words.extend(item.split_whitespace().map(str::to_owned)),
            }
        }
        Ok(words)
    }

    pub fn number(&self, param: &Param, range: RangeInclusive<u32>) -> Result<Option<u32>> {
        let Some(text) = self.filled(param) else {
            return Ok(None);
        };
        match normalize(&text).parse() {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => refuse!(
                Invalid in param.argument,
                "takes a whole number from {} to {}.",
                "{}から{}までの整数を指定してください。",
                range.start(),
                range.end()
            ),
        }
    }

    pub fn flag(&self, param: &Param) -> Result<Option<bool>> {
        let Some(text) = self.filled(param) else {
            return Ok(None);
        };
        match lookup(&FLAGS, &normalize(&text)) {
            Some(flag) => Ok(Some(flag)),
            None => {
                refuse!(Invalid in param.argument, "takes true or false.", "true か false を指定してください。")
            }
        }
    }

    /// Every field of the table that was given.
    pub fn task_edit(&self) -> TaskEdit {
        let mut edit = TaskEdit::default();
        for field in TaskField::all() {
            match self.values.get(field.name()) {
                Some(title) if field == TaskField::Title => edit.set_words(field, title.clone()),
                Some(words) => edit.set_words(field, self.or_cleared(words)),
                None => {}
            }
        }
        edit
    }

    /// One item of `each`, over the arguments that all share.
    pub fn with(&self, item: &Self) -> Self {
        let mut values = self.values.clone();
        values.extend(item.values.clone());
        Self {
            values,
            each: Vec::new(),
            blanks: item.blanks,
            as_json: self.as_json,
        }
    }
}

impl Signature {
    fn find(&self, name: &str) -> Result<&'static Param> {
        let is_named = |param: &&Param| param.name == name || param.aliases.contains(&name);
        let found = self.params.iter().copied().find(is_named);
        found.ok_or_else(|| self.unknown(name).about(clip(name, 40)))
    }

    fn unknown(&self, name: &str) -> Error {
        let tool = self.tool;
        let names: Vec<&str> = self.params.iter().map(|param| param.name).collect();
        let all = names.join(", ");
        match nearest(name, names) {
            Some(near) => error!(
                Invalid,
                "{tool} has no such argument. Did you mean {near}? It takes: {all}.",
                "{tool} にこの引数はありません。{near} のことですか。使える引数: {all}"
            ),
            None => error!(
                Invalid,
                "{tool} has no such argument. It takes: {all}.",
                "{tool} にこの引数はありません。使える引数: {all}"
            ),
        }
    }
}

/// Some clients send lists, objects and `null` as JSON text. The person's own words are never decoded.
pub(super) fn decoded(value: Value, shape: Shape) -> Value {
    let Value::String(text) = &value else {
        return value;
    };
    match (shape, text.trim()) {
        (Shape::Text, _) => value,
        (_, "null") | (Shape::Each, "") => Value::Null,
        (Shape::List | Shape::Each, trimmed) if trimmed.starts_with(['[', '{']) => {
            serde_json::from_str(text).unwrap_or(value)
        }
        _ => value,
    }
}

fn text(param: &Param, value: Value) -> Result<String> {
    let takes_several = param.shape == Shape::List || param.takes_lines;
    match value {
        Value::String(text) => Ok(text),
        Value::Bool(flag) => Ok(flag.to_string()),
        Value::Number(number) => Ok(number.to_string().trim_end_matches(".0").to_owned()),
        Value::Array(members)
            if (takes_several || members.len() == 1) && !members.iter().any(Value::is_array) =>
        {
            let members = members.into_iter().filter(|member| !member.is_null());
            let texts = members
                .map(|member| text(param, member))
                .collect::<Result<Vec<_>>>()?;
            Ok(texts.join(if param.takes_lines { "\n" } else { "," }))
        }
        _ if param.shape == Shape::List => refuse!(
            Invalid in param.argument,
            "takes a plain list, such as a,b.",
            "a,b のような単純なリストを指定してください。"
        ),
        _ => refuse!(
            Invalid in param.argument,
            "takes one plain value, not a list or an object.",
            "リストやオブジェクトではなく、値を1つ指定してください。"
        ),
    }
}

fn each(signature: &Signature, value: Value, blanks: Blanks) -> Result<Vec<Args>> {
    let members = match value {
        Value::Array(members) => members,
        single => vec![single],
    };
    if members.len() > limits::TASKS_PER_CALL {
        refuse!(
            TooLarge in EACH,
            "takes at most 1,000 tasks. Split the call.",
            "1回に1,000件までです。分けて呼び出してください。"
        );
    }
    let mut items = Vec::new();
    for (place, member) in members.into_iter().enumerate() {
        match decoded(member, Shape::Each) {
            Value::Object(fields) if fields.get(EACH.name).is_none_or(Value::is_null) => {
                items.push(
                    Args::read(signature, fields, blanks).map_err(|error| in_item(place, error))?,
                );
            }
            _ => refuse!(
                Invalid in EACH,
                "takes an array of objects, one per task, such as [{{\"title\": \"Pack\"}}], without a further each.",
                "[{{\"title\": \"荷造り\"}}] のように、1タスクを1オブジェクトにした配列を指定してください（入れ子は不可）。"
            ),
        }
    }
    Ok(items)
}

/// Says which item of `each` an error is about.
pub(super) fn in_item(place: usize, error: Error) -> Error {
    error.about(format!("{} ${}", EACH.name, place + 1))
}
