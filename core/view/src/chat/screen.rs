//! The rows or the chart of one view, under its title.

use handler_domain::command::moves::Direction;
use handler_domain::query::list::{self, ListRow};
use handler_domain::query::ownership::Reader;
use handler_domain::query::showing::{self, Charted, Showing, View};
use handler_domain::query::{Scope, schedule};
use handler_domain::text::capitalised;
use handler_domain::time::{Period, add_days};
use handler_domain::{Book, Result, texts};
use handler_layout::face::colour_name;
use handler_layout::filter::Filter;
use handler_layout::lines::{self, Line};
use handler_layout::{dates, home};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::message::Request;
use crate::agenda;
use crate::gantt::{self, Chart};
use crate::rows::{self, Access};

/// A chat's view should not push the conversation off the screen.
const FIRST_ROWS: usize = 15;
const FURTHER_ROWS: usize = 50;
const MOST_ROWS: usize = 500;
const CHARTED_DAYS: i64 = 90;

pub(super) struct Screen<'a> {
    book: &'a Book<'a>,
    showing: Showing,
    rows: usize,
    width: i64,
    access: Access,
}

impl<'a> Screen<'a> {
    pub fn new(book: &'a Book<'a>, showing: Showing, request: &Request, access: Access) -> Self {
        Self {
            book,
            showing,
            rows: request.rows.unwrap_or(FIRST_ROWS).clamp(1, MOST_ROWS),
            width: request.width.into(),
            access,
        }
    }

    pub fn draw(&self) -> Result<Markup> {
        match self.showing.view {
            View::Today => self.today(),
            View::List => self.list(),
            View::Schedule => self.schedule(),
            View::Gantt => self.gantt(),
        }
    }

    fn is_of_everything(&self) -> bool {
        self.showing.scope == Scope::Everything
    }

    fn filter(&self) -> Filter {
        Filter {
            project: self.showing.project.clone(),
            ..Filter::default()
        }
    }

    fn today(&self) -> Result<Markup> {
        let (book, lang) = (self.book, self.book.lang);
        let home = home::today(book, &self.filter())?;
        let title = dates::heading(book, book.today);
        let nothing = lang.pick(
            "Nothing is due or planned today.",
            "今日の期限や予定はありません。",
        );
        Ok(html! {
            (self.title(&title, html! { @if let Some(load) = home.load { span.count { (load) } } }))
            (self.lines(home.lines, self.is_of_everything(), nothing)?)
        })
    }

    fn list(&self) -> Result<Markup> {
        let (book, lang) = (self.book, self.book.lang);
        let Some(days) = self.showing.period else {
            let lines = lines::of_open_tasks(book, &self.filter())?;
            let nothing = lang.pick("No open tasks.", "未完了のタスクはありません。");
            return Ok(html! {
                (self.title(lang.pick("Open tasks", "未完了のタスク"), html! {}))
                (self.lines(lines, false, nothing)?)
            });
        };
        let line = |row: &ListRow| match &row.other {
            Some(visit) => Line::of_visit(visit),
            None => Line::of_task(row.task.id),
        };
        let list = list::list(book, &Reader::person(book), &self.showing.list_query())?;
        let said = texts::dates::period(book, days);
        let nothing = lang.pick(
            "Nothing is due then.",
            "この期間が期限のタスクはありません。",
        );
        Ok(html! {
            (self.title(&tr!(lang, "Due {said}", "期限: {said}"), self.pager(days)))
            (self.lines(list.rows.iter().map(line).collect(), self.is_of_everything(), nothing)?)
        })
    }

    fn lines(&self, mut lines: Vec<Line>, names_projects: bool, nothing: &str) -> Result<Markup> {
        let more = rows::cut(&mut lines, self.rows);
        Ok(html! {
            @if lines.is_empty() { p.empty { (nothing) } }
            (rows::list(self.book, &lines, names_projects, self.access)?)
            (self.more(more))
        })
    }

    fn schedule(&self) -> Result<Markup> {
        let (book, lang) = (self.book, self.book.lang);
        let query = self.showing.schedule_query(book);
        let mut schedule = schedule::schedule(book, query)?;
        let more = agenda::cut(&mut schedule, self.rows);
        // As many as Today lists.
        let overdue = schedule
            .overdue
            .iter()
            .filter(|task| !task.is_milestone())
            .count();
        Ok(html! {
            (self.title(&capitalised(&texts::dates::period(book, query.period)), self.pager(query.period)))
            @if overdue > 0 {
                button.more.late data-go=(self.going(View::Today, None)) {
                    (tr!(lang, "Overdue with no plan: {overdue}", "期限切れ（実行日未定）{overdue}件"))
                }
            }
            @if schedule.days.is_empty() {
                p.empty { (lang.pick("Nothing is due or planned then.", "この期間に期限や予定はありません。")) }
            }
            (agenda::days(book, &schedule.days, self.is_of_everything(), self.access)?)
            (self.more(more))
        })
    }

    fn gantt(&self) -> Result<Markup> {
        let (book, lang) = (self.book, self.book.lang);
        let tasks = showing::chartable(book, self.showing.scope)?;
        let window = self
            .showing
            .period
            .unwrap_or_else(|| gantt::window(book, &tasks, CHARTED_DAYS));
        let mut charted = Charted::of(tasks, Some(window));
        // The soonest are drawn first, each where the page has it.
        let more = charted.tasks.len().saturating_sub(self.rows);
        charted.tasks.truncate(self.rows);
        let uncharted = texts::showing::uncharted(&charted, lang);
        let lines = if self.is_of_everything() {
            lines::by_project(book, charted.tasks)?
        } else {
            lines::nested(book, charted.tasks)?
        };
        let chart = Chart {
            book,
            lines: &lines,
            window,
            width: self.width,
            access: self.access,
            shows_waits: true,
        };
        Ok(html! {
            (self.title(&capitalised(&texts::dates::period(book, window)), self.pager(window)))
            @if lines.is_empty() {
                p.empty { (texts::showing::nothing_charted(lang)) }
            } @else {
                (chart.draw()?)
            }
            (self.more(more))
            @if let Some(uncharted) = uncharted { p.quiet { (uncharted) } }
        })
    }

    /// The request for a view of the same project.
    fn going(&self, view: View, days: Option<Period>) -> Value {
        let period = days.map(showing::in_words);
        json!({"show": {"view": view.entry().name, "project": self.showing.project, "period": period}})
    }

    fn title(&self, title: &str, beside: Markup) -> Markup {
        let (book, lang) = (self.book, self.book.lang);
        let mut of_everything = self.going(self.showing.view, self.showing.period);
        of_everything["show"]["project"] = Value::Null;
        html! {
            .top {
                h2 { (title) }
                @if let Scope::Project(project) = self.showing.scope {
                    @let colour = project.and_then(|id| book.project_with(id)).map(|own| own.colour);
                    button.scope data-colour=[colour_name(colour)] data-go=(of_everything)
                        title=(lang.pick("Show all projects", "すべてのプロジェクトを表示")) {
                        span.project { (book.project_name(project)) } " ×"
                    }
                }
                (beside)
            }
        }
    }

    fn pager(&self, days: Period) -> Markup {
        let lang = self.book.lang;
        let turned =
            |direction: Direction| self.going(self.showing.view, Some(beside(days, direction)));
        html! {
            span.pager {
                button data-go=(turned(Direction::Back)) aria-label=(lang.pick("Earlier", "前へ")) { "‹" }
                button data-go=(turned(Direction::Forward)) aria-label=(lang.pick("Later", "次へ")) { "›" }
            }
        }
    }

    fn more(&self, count: usize) -> Markup {
        let lang = self.book.lang;
        html! {
            @if count > 0 && self.rows < MOST_ROWS {
                button.more data-go=(json!({"rows": self.rows + FURTHER_ROWS})) {
                    (tr!(lang, "Show more ({count} left)", "さらに表示（残り{count}件）"))
                }
            } @else if count > 0 {
                p.quiet { (tr!(lang, "The page has {count} more.", "残り{count}件はページで確認できます。")) }
            }
        }
    }
}

/// As many days again, or after a calendar month another.
fn beside(days: Period, direction: Direction) -> Period {
    let step = direction.sign() * days.count_days();
    match direction {
        Direction::Back if days == Period::month_of(days.first) => {
            Period::month_of(add_days(days.first, -1))
        }
        Direction::Forward if days == Period::month_of(days.first) => {
            Period::month_of(add_days(days.last, 1))
        }
        _ => Period {
            first: add_days(days.first, step),
            last: add_days(days.last, step),
        },
    }
}
