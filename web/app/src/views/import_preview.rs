//! What a file would bring, and the choices of how to read it.

use handler_domain::time::DateOrder;
use handler_domain::{Bilingual, Lang};
use handler_formats::whole::{Choices, Column, Sheets};
use handler_formats::{Options, Preview};
use leptos::prelude::*;

use crate::controls::{Button, Choice, Labelled, Select};
use crate::state::{Import, Importing, Tasks};

const FORMATS: &[(&str, Bilingual)] = &[
    ("csv", Bilingual::new("A table (CSV)", "表（CSV）")),
    ("xlsx", Bilingual::new("Excel", "Excel")),
    ("notion", Bilingual::new("Notion", "Notion")),
    ("json", Bilingual::new("JSON", "JSON")),
    ("todotxt", Bilingual::new("todo.txt", "todo.txt")),
    ("markdown", Bilingual::new("Markdown", "Markdown")),
    (
        "ical",
        Bilingual::new("iCalendar tasks and events", "iCalendar（タスクと予定）"),
    ),
    ("days-off", Bilingual::new("Days off", "休みの日")),
];
const ENCODINGS: &[(&str, Bilingual)] = &[
    ("shift_jis", Bilingual::new("Shift JIS", "Shift JIS")),
    ("euc-jp", Bilingual::new("EUC-JP", "EUC-JP")),
    (
        "windows-1252",
        Bilingual::new("Windows-1252", "Windows-1252"),
    ),
    ("utf-16le", Bilingual::new("UTF-16", "UTF-16")),
];
const DATE_ORDERS: [DateOrder; 2] = [DateOrder::DayFirst, DateOrder::MonthFirst];

#[component]
pub fn ImportPreview(tasks: Tasks, importing: Importing, import: Import) -> impl IntoView {
    let lang = tasks.lang();
    let message = view! {
        <div role="status" class="lines" class:late=import.has_failed>{import.message}</div>
    };
    let Some(name) = import.name else {
        return message.into_any();
    };
    let confirm = (import.preview.is_some() && !import.has_failed).then(|| {
        let label = lang.pick("Import", "取り込む");
        view! { <Button label class="primary" on_click=move || importing.confirm() /> }
    });
    view! {
        <div class="tile">
            <h3>{name}</h3>
            <Readings lang importing options=import.choices.options sheets=import.sheets />
            {import.preview.filter(|preview| !preview.rows.is_empty()).map(|preview| view! { <Table lang importing preview /> })}
            {message}
            <div class="tools">
                {confirm}
                <Button label=lang.pick("Cancel", "やめる") on_click=move || importing.cancel() />
            </div>
        </div>
    }
    .into_any()
}

fn order_name(order: DateOrder) -> &'static str {
    match order {
        DateOrder::DayFirst => "dmy",
        DateOrder::MonthFirst => "mdy",
    }
}

#[component]
fn Readings(lang: Lang, importing: Importing, options: Options, sheets: Sheets) -> impl IntoView {
    let named = |usual: &str, names: &[(&str, Bilingual)]| {
        Choice::none_or(
            usual,
            names
                .iter()
                .map(|(name, label)| Choice::new(name, label.text(lang))),
        )
    };
    let order_choice = |order: DateOrder| {
        let meaning = match order {
            DateOrder::DayFirst => lang.pick("Day first", "日が先"),
            DateOrder::MonthFirst => lang.pick("Month first", "月が先"),
        };
        Choice::new(order_name(order), meaning)
    };
    let as_shown = lang.pick("As the file shows", "ファイルから判断");
    let orders = Choice::none_or(as_shown, DATE_ORDERS.map(order_choice));
    let pick_order = move |name: Option<String>| {
        let is_named = |&order: &DateOrder| name.as_deref() == Some(order_name(order));
        let order = DATE_ORDERS.into_iter().find(is_named);
        importing.choose(|choices| choices.options.date_order = order);
    };
    // Each of these may give other headers, to which the columns that were chosen don't apply.
    let afresh = move |set: fn(&mut Choices, Option<String>)| {
        move |value: Option<String>| {
            importing.choose(|choices| {
                choices.options.map.clear();
                set(choices, value);
            });
        }
    };
    let sheet = (sheets.names.len() > 1).then(|| {
        let names = sheets.names.iter().map(|name| Choice::new(name, name));
        view! {
            <Reading
                id="sheet"
                label=lang.pick("Sheet", "シート")
                choices=Choice::none_or(lang.pick("Choose…", "選んでください"), names)
                value=sheets.chosen
                on_pick=afresh(|choices, sheet| choices.sheet = sheet)
            />
        }
    });
    view! {
        <div class="options">
            {sheet}
            <Reading
                id="format"
                label=lang.pick("Format", "形式")
                choices=named(lang.pick("By its extension", "拡張子から判断"), FORMATS)
                value=options.format
                on_pick=afresh(|choices, format| choices.options.format = format)
            />
            <Reading
                id="encoding"
                label=lang.pick("Encoding", "文字コード")
                choices=named("UTF-8", ENCODINGS)
                value=options.encoding
                on_pick=afresh(|choices, name| choices.options.encoding = name)
            />
            <Reading
                id="order"
                label=lang.pick("Date order", "日付の順序")
                choices=orders
                value=options.date_order.map(|order| order_name(order).to_owned())
                on_pick=pick_order
            />
        </div>
    }
}

/// One choice. `None` leaves it to the file.
#[component]
fn Reading(
    #[prop(into)] id: String,
    #[prop(into)] label: String,
    choices: Vec<Choice>,
    value: Option<String>,
    #[prop(into)] on_pick: Callback<Option<String>>,
) -> impl IntoView {
    let on_pick = move |value: String| on_pick.run((!value.is_empty()).then_some(value));
    view! {
        <Labelled id=id.clone() label=label.clone()>
            <Select id name=label choices value=value.unwrap_or_default() on_pick />
        </Labelled>
    }
}

#[component]
fn Table(lang: Lang, importing: Importing, preview: Preview) -> impl IntoView {
    let mapping = |(place, (header, column)): (usize, (String, String))| {
        let choices = Column::all().map(|column| Choice::new(column.name(), column.label(lang)));
        let label = header.clone();
        let on_pick = move |column: Option<String>| {
            let column = column.unwrap_or_default();
            importing.choose(|choices| read_as(&mut choices.options, &header, column));
        };
        let id = format!("column-{place}");
        view! { <Reading id label choices=choices.collect() value=Some(column) on_pick /> }
    };
    let mut rows = preview.rows.into_iter();
    let head = rows.next().map(|cells| {
        let cells = cells.into_iter().map(|cell| view! { <th>{cell}</th> });
        view! { <tr>{cells.collect_view()}</tr> }
    });
    let body = rows.map(|cells| {
        let cells = cells.into_iter().map(|cell| view! { <td>{cell}</td> });
        view! { <tr>{cells.collect_view()}</tr> }
    });
    let mappings = preview.columns.into_iter().enumerate().map(mapping);
    view! {
        <div class="options">{mappings.collect_view()}</div>
        <div class="table" tabindex="0" role="group" aria-label=lang.pick("Preview", "プレビュー")>
            <table>{head} {body.collect_view()}</table>
        </div>
    }
}

/// A field comes from one header, so any other that was read as it is let go.
fn read_as(options: &mut Options, header: &str, column: String) {
    let takes_many = [Column::Other.name(), Column::Ignore.name()].contains(&column.as_str());
    options
        .map
        .retain(|(other, its_column)| other != header && (takes_many || *its_column != column));
    options.map.push((header.to_owned(), column));
}
