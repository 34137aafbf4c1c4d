//! Which tasks a list keeps, and in what order, in the words of an address.

use std::collections::BTreeSet;
use std::sync::Arc;

use handler_domain::query::shelf::is_ready;
use handler_domain::query::sorting::Sort;
use handler_domain::query::visible;
use handler_domain::read::Shelf;
use handler_domain::text::{capitalised, normalize};
use handler_domain::time::{Period, add_days};
use handler_domain::{Bilingual, Book, Lang, Priority, Result, Status, Task};

enum_table! {
    /// What a list can be narrowed by, beside its project; and its order.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Facet: pub Bilingual {
        Tag => Bilingual::new("Tag", "タグ"),
        Priority => Bilingual::new("Priority", "優先度"),
        Due => Bilingual::new("Due", "期限"),
        Status => Bilingual::new("Status", "状態"),
        Sort => Bilingual::new("Order", "並び順"),
    }
}

/// One value of a facet. People have bookmarks, so its word never changes.
struct Condition {
    word: &'static str,
    label: Bilingual,
    holds: fn(&Book, &Task) -> bool,
}

const DUE: &[Condition] = &[
    Condition {
        word: "overdue",
        label: Bilingual::new("Overdue", "期限切れ"),
        holds: |book, task| task.is_overdue(book.today),
    },
    Condition {
        word: "today",
        label: Bilingual::new("Due today", "期限が今日"),
        holds: |book, task| is_due_within(book, task, 0),
    },
    Condition {
        word: "week",
        label: Bilingual::new("Due in the next 7 days", "期限が7日以内"),
        holds: |book, task| is_due_within(book, task, 7),
    },
    Condition {
        word: "none",
        label: Bilingual::new("No due date", "期限なし"),
        holds: |_, task| task.due.is_none(),
    },
];

const STATUS: &[Condition] = &[
    Condition {
        word: "ready",
        label: Bilingual::new("Ready to start", "着手できる"),
        holds: |book, task| task.status == Status::Todo && is_ready(book, task) == Ok(true),
    },
    Condition {
        word: "doing",
        label: Bilingual::new("In progress", "作業中"),
        holds: |_, task| task.status == Status::Doing,
    },
    Condition {
        word: "waiting",
        label: Bilingual::new("Waiting", "待ち"),
        holds: |_, task| task.is_waiting(),
    },
];

const SORTS: [&str; 6] = [
    "importance",
    "due",
    "priority",
    "created",
    "updated",
    "title",
];

fn is_due_within(book: &Book, task: &Task, days: i64) -> bool {
    let period = Period {
        first: book.today,
        last: add_days(book.today, days),
    };
    task.dates().due_days().is_some_and(|own| own.meets(period))
}

/// `P1 High`.
pub fn priority_label(priority: Priority, lang: Lang) -> String {
    format!("P{} {}", priority.level(), priority.label(lang))
}

/// Those of the open tasks.
pub fn tags(book: &Book) -> Result<BTreeSet<String>> {
    let open = book.shelf(Shelf::Open)?;
    Ok(open.iter().flat_map(|task| task.tags.clone()).collect())
}

impl Facet {
    /// What stands where it is not set.
    pub fn unset(self, lang: Lang) -> &'static str {
        match self {
            Self::Tag => lang.pick("Any tag", "すべてのタグ"),
            Self::Priority => lang.pick("Any priority", "すべての優先度"),
            Self::Due => lang.pick("Any date", "すべての期限"),
            Self::Status => lang.pick("Any status", "すべての状態"),
            Self::Sort => lang.pick("Usual order", "いつもの並び順"),
        }
    }

    /// The words that it offers.
    pub fn words(self, book: &Book) -> Result<Vec<String>> {
        Ok(match self {
            Self::Tag => tags(book)?.into_iter().collect(),
            Self::Priority => Priority::ALL.map(|own| own.level().to_string()).into(),
            Self::Due => DUE.iter().map(|own| own.word.to_owned()).collect(),
            Self::Status => STATUS.iter().map(|own| own.word.to_owned()).collect(),
            Self::Sort => SORTS.map(str::to_owned).into(),
        })
    }

    /// `None` for a word that means nothing to it.
    pub fn meaning(self, word: &str, lang: Lang) -> Option<String> {
        Some(match self {
            Self::Tag => format!("@{word}"),
            Self::Priority => priority_label(Priority::parse(word).ok()?, lang),
            Self::Due | Self::Status => self.condition(word)?.label.text(lang).to_owned(),
            Self::Sort => capitalised(Sort::parse(word).ok()?.label().text(lang)),
        })
    }

    fn condition(self, word: &str) -> Option<&'static Condition> {
        let all = if self == Self::Due { DUE } else { STATUS };
        all.iter().find(|condition| condition.word == word)
    }

    fn keeps(self, word: &str, book: &Book, task: &Task) -> bool {
        match self {
            Self::Tag => task
                .tags
                .iter()
                .any(|tag| normalize(tag) == normalize(word)),
            Self::Priority => Priority::parse(word)
                .ok()
                .is_none_or(|own| own == task.priority),
            Self::Due | Self::Status => self
                .condition(word)
                .is_none_or(|own| (own.holds)(book, task)),
            Self::Sort => true,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// `None` is every project that is not archived.
    pub project: Option<String>,
    pub facets: Vec<(Facet, String)>,
}

impl Filter {
    /// In an address, it stands for the tasks that have no project. No project can have this name.
    pub const NO_PROJECT: &str = "none";

    pub fn word(&self, facet: Facet) -> Option<&str> {
        let (_, word) = self.facets.iter().find(|(own, _)| *own == facet)?;
        Some(word)
    }

    pub fn sort(&self) -> Option<Sort> {
        Sort::parse(self.word(Facet::Sort)?).ok()
    }

    /// Whatever its project.
    pub fn keeps(&self, book: &Book, task: &Task) -> bool {
        let mut facets = self.facets.iter();
        facets.all(|(facet, word)| facet.keeps(word, book, task))
    }

    /// Those that it keeps, in its order if it has one.
    pub fn apply(&self, book: &Book, tasks: Vec<Arc<Task>>) -> Result<Vec<Arc<Task>>> {
        self.apply_facets(book, visible(book, self.project.as_deref(), tasks))
    }

    pub(crate) fn apply_facets(
        &self,
        book: &Book,
        mut tasks: Vec<Arc<Task>>,
    ) -> Result<Vec<Arc<Task>>> {
        tasks.retain(|task| self.keeps(book, task));
        if let Some(sort) = self.sort() {
            sort.arrange(book, &mut tasks, Arc::clone)?;
        }
        Ok(tasks)
    }

    /// `Home · @errand`. It is empty where the filter keeps everything.
    pub fn name(&self, lang: Lang) -> String {
        let project = self.project.as_deref().map(|name| match name {
            Self::NO_PROJECT => tr!(lang, "No project", "プロジェクトなし"),
            name => name.to_owned(),
        });
        let narrowing = self
            .facets
            .iter()
            .filter(|(facet, _)| *facet != Facet::Sort);
        let meanings = narrowing.filter_map(|(facet, word)| facet.meaning(word, lang));
        project
            .into_iter()
            .chain(meanings)
            .collect::<Vec<_>>()
            .join(" · ")
    }
}
