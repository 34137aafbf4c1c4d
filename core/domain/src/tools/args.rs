//! The one place where a model's habits are absorbed. It never guesses: what it doesn't know is an error.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::{Param, Shape, Tool};
use crate::text::{clip, fold, items, lookup, nearest};
use crate::{Result, limits};

const ID_NAMES: [&str; 4] = ["task_id", "ids", "task_ids", "taskId"];

/// A call's arguments, as text. Those that were `null` are gone.
#[derive(Clone, Debug, Default)]
pub(super) struct Args {
    values: BTreeMap<&'static str, String>,
    pub each: Vec<Self>,
}

impl Args {
    pub fn read(tool: &Tool, given: Map<String, Value>) -> Result<Self> {
        let mut args = Self::default();
        for (name, value) in given {
            let param = find(tool, &name)?;
            match decoded(value, param.shape) {
                Value::Null => {}
                value if param.shape == Shape::Each => args.each = each(tool, value)?,
                value => {
                    let text = text(param, value)?;
                    if args
                        .values
                        .insert(param.name, text.clone())
                        .is_some_and(|earlier| earlier != text)
                    {
                        refuse!(
                            "{name}: id is given twice. Keep one.",
                            "{name}: id が2回指定されています。1つにしてください。"
                        );
                    }
                }
            }
        }
        Ok(args)
    }

    /// As given: empty text clears a field.
    pub fn raw(&self, name: &str) -> Option<String> {
        self.values.get(name).cloned()
    }

    /// Where there is nothing to clear, empty text is an unused argument.
    pub fn filled(&self, name: &str) -> Option<String> {
        self.raw(name).filter(|text| !text.trim().is_empty())
    }

    pub fn needed(&self, name: &str) -> Result<String> {
        self.filled(name).ok_or_else(|| {
            error!(
                "{name}: is missing or empty. This tool needs it.",
                "{name}: 指定がないか、空です。この操作には必要です。"
            )
        })
    }

    pub fn ids(&self) -> Result<Vec<String>> {
        Ok(items(&self.needed("id")?)
            .flat_map(str::split_whitespace)
            .map(str::to_owned)
            .collect())
    }

    pub fn number(
        &self,
        name: &str,
        default: u32,
        range: std::ops::RangeInclusive<u32>,
    ) -> Result<u32> {
        let Some(text) = self.filled(name) else {
            return Ok(default);
        };
        fold(&text)
            .parse()
            .ok()
            .filter(|number| range.contains(number))
            .ok_or_else(|| {
                let (low, high) = range.into_inner();
                error!(
                    "{name}: takes a whole number from {low} to {high}.",
                    "{name}: {low}から{high}までの整数を指定してください。"
                )
            })
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        let read = |text: String| {
            lookup(
                &[
                    ("true|yes|1|on|はい", true),
                    ("false|no|0|off|いいえ", false),
                ],
                &fold(&text),
            )
            .ok_or_else(|| {
                error!(
                    "{name}: takes true or false.",
                    "{name}: true か false を指定してください。"
                )
            })
        };
        self.filled(name).map(read).transpose()
    }

    /// One item of `each`, over the arguments that all share.
    pub fn with(&self, item: &Self) -> Self {
        Self {
            values: self
                .values
                .iter()
                .chain(&item.values)
                .map(|(&name, text)| (name, text.clone()))
                .collect(),
            each: Vec::new(),
        }
    }
}

fn find(tool: &Tool, name: &str) -> Result<&'static Param> {
    let wanted = if ID_NAMES.contains(&name) { "id" } else { name };
    tool.params()
        .find(|param| param.name == wanted)
        .ok_or_else(|| {
            let (shown, names) = (clip(name, 40), tool.params().map(|param| param.name));
            let (all, tool) = (names.clone().collect::<Vec<_>>().join(", "), tool.name);
            match nearest(name, names) {
                Some(near) => error!(
                    "{shown}: {tool} has no such argument. Did you mean {near}? It takes: {all}.",
                    "{shown}: {tool} にこの引数はありません。{near} のことですか。使える引数: {all}"
                ),
                None => error!(
                    "{shown}: {tool} has no such argument. It takes: {all}.",
                    "{shown}: {tool} にこの引数はありません。使える引数: {all}"
                ),
            }
        })
}

/// Some clients send lists, objects and `null` as JSON text. The person's own words are never decoded.
pub(super) fn decoded(value: Value, shape: Shape) -> Value {
    match &value {
        Value::String(text) if shape != Shape::Text && text.trim() == "null" => Value::Null,
        Value::String(text) if shape == Shape::Each && text.trim().is_empty() => Value::Null,
        Value::String(text)
            if matches!(shape, Shape::List | Shape::Each)
                && text.trim_start().starts_with(['[', '{']) =>
        {
            serde_json::from_str(text).unwrap_or(value)
        }
        _ => value,
    }
}

fn text(param: &Param, value: Value) -> Result<String> {
    let name = param.name;
    match value {
        Value::String(text) => Ok(text),
        Value::Bool(flag) => Ok(flag.to_string()),
        Value::Number(number) => Ok(number.to_string().trim_end_matches(".0").to_owned()),
        Value::Array(members)
            if (param.shape == Shape::List || name == "title" || members.len() == 1)
                && !members.iter().any(Value::is_array) =>
        {
            let members = members
                .into_iter()
                .filter(|member| !member.is_null())
                .map(|member| text(param, member));
            Ok(members
                .collect::<Result<Vec<_>>>()?
                .join(if name == "title" { "\n" } else { "," }))
        }
        _ if param.shape == Shape::List => {
            refuse!(
                "{name}: takes a plain list, such as a,b.",
                "{name}: a,b のような単純なリストを指定してください。"
            )
        }
        _ => refuse!(
            "{name}: takes one plain value, not a list or an object.",
            "{name}: リストやオブジェクトではなく、値を1つ指定してください。"
        ),
    }
}

fn each(tool: &Tool, value: Value) -> Result<Vec<Args>> {
    let members = match value {
        Value::Array(members) => members,
        single => vec![single],
    };
    if members.len() > limits::TASKS_PER_CALL {
        refuse!(
            "each: takes at most 1,000 tasks. Split the call.",
            "each: 1回に1,000件までです。分けて呼び出してください。"
        );
    }
    let item = |(place, member): (usize, Value)| match decoded(member, Shape::Each) {
        Value::Object(fields) if fields.get("each").is_none_or(Value::is_null) => {
            Args::read(tool, fields).map_err(|error| error.about(format!("each ${}", place + 1)))
        }
        _ => refuse!(
            "each: takes an array of objects, one per task, such as [{{\"title\": \"Pack\"}}], without a further each.",
            "each: [{{\"title\": \"荷造り\"}}] のように、1タスクを1オブジェクトにした配列を指定してください（入れ子は不可）。"
        ),
    };
    members.into_iter().enumerate().map(item).collect()
}
