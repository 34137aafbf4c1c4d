//! Changes as a person reads them, each with a way to take it back.

use handler_domain::command::is_undone;
use handler_layout::changes::{Day, Group, Offer, Part, Passage};
use leptos::prelude::*;

use super::buttons::Button;
use super::parts::Fold;
use crate::state::{Parameter, Route, Router, Tasks, View};

/// A change to more things than this shows the rest on request.
const MOST_PARTS: usize = 4;

#[component]
pub fn Days(tasks: Tasks, router: Router, days: Memo<Vec<Day>>) -> impl IntoView {
    let day = move |Day { title, groups }: Day| {
        let group = move |group: Group| view! { <ChangeGroup tasks router group /> };
        view! {
            <h2 class="day">{title}</h2>
            {groups.into_iter().map(group).collect_view()}
        }
    };
    view! { <div class="changes">{move || days.get().into_iter().map(day).collect_view()}</div> }
}

#[component]
pub fn ChangeGroup(
    tasks: Tasks,
    router: Router,
    group: Group,
    /// Whether it stands alone and in little room: with its day, and with several parts behind one line.
    #[prop(optional)]
    is_brief: bool,
) -> impl IntoView {
    let Group {
        day,
        time,
        author,
        summary,
        mut parts,
        undo,
        ..
    } = group;
    let draw = move |parts: Vec<Part>| {
        parts
            .into_iter()
            .map(|part| view! { <ChangePart tasks router part /> })
            .collect_view()
    };
    let when = if is_brief {
        format!("{day} {time}")
    } else {
        time
    };
    let undo = undo.map(|offer| view! { <UndoButton tasks offer /> });
    if let [only] = &parts[..]
        && only.undo.is_none()
    {
        let byline = format!("{when} · {author}");
        return view! {
            <article class="change part">
                <div class="grow">{draw(parts)}<p class="byline">{byline}</p></div>
                {undo}
            </article>
        }
        .into_any();
    }
    let rest = parts.split_off(if is_brief {
        0
    } else {
        parts.len().min(MOST_PARTS)
    });
    let more = rest.first().map(|first| {
        let mut title = match rest.len() - 1 {
            0 => first.subject.clone(),
            others => tr!(
                tasks.lang(),
                "{} and {others} more",
                "{} ほか{others}件",
                first.subject
            ),
        };
        if rest.iter().all(|part| part.deeds == first.deeds) {
            title += &format!(" · {}", first.deeds.join(" · "));
        }
        let rest = rest.clone();
        view! { <Fold title>{draw(rest.clone())}</Fold> }
    });
    let byline: Vec<String> = [when, author]
        .into_iter()
        .chain(summary.filter(|_| !is_brief))
        .collect();
    view! {
        <article class="change together">
            <div class="grow">{draw(parts)}{more}</div>
            <p class="byline">{byline.join(" · ")}</p>
            {undo}
        </article>
    }
    .into_any()
}

#[component]
fn ChangePart(tasks: Tasks, router: Router, part: Part) -> impl IntoView {
    let lang = tasks.lang();
    let Part {
        subject,
        reference,
        deeds,
        passages,
        earlier_text,
        is_scratchpad,
        undo,
    } = part;
    let reference = StoredValue::new(reference);
    let place = move || match &*reference.read_value() {
        Some(reference) => Some(router.here().opening(reference, None)),
        None => is_scratchpad.then(|| Route::to(View::Scratchpad)),
    };
    let subject = (!subject.is_empty()).then(|| view! { <a class="subject" href=move || place().map(|route| route.href())>{subject}</a> });
    let passage = |Passage { is_removed, text }: Passage| {
        if is_removed {
            view! { <del>{text}</del> }.into_any()
        } else {
            view! { <ins>{text}</ins> }.into_any()
        }
    };
    let earlier = earlier_text.map(|version| {
        let href = move || Some(place()?.with(Parameter::Version, &version.to_string()).href());
        view! { <a class="reference" href=href>{lang.pick("Read it as it was", "変更前の全文を読む")}</a> }
    });
    view! {
        <div class="part">
            <div class="grow">
                {subject}
                <span class="deeds">{deeds.join(" · ")}</span>
                {passages.into_iter().map(passage).collect_view()}
                {earlier}
            </div>
            {undo.map(|offer| view! { <UndoButton tasks offer /> })}
        </div>
    }
}

/// What has been taken back says so instead.
#[component]
fn UndoButton(tasks: Tasks, offer: Offer) -> impl IntoView {
    let offer = StoredValue::new(offer);
    let is_undone = tasks.watch(move |book| is_undone(book, &offer.read_value().undoing));
    move || {
        let Offer { label, undoing } = offer.get_value();
        if !is_undone.get() {
            return view! { <Button label class="quiet accent" on_click=move || tasks.undo(undoing.clone()) /> }.into_any();
        }
        let text = if undoing.is_redo {
            tasks.lang().pick("Redone", "やり直し済み")
        } else {
            tasks.lang().pick("Undone", "取り消し済み")
        };
        view! { <span class="undone">{text}</span> }.into_any()
    }
}
