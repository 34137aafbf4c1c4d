//! The views, each with its own address. The frame has a component for each, or fails to compile.

use handler_domain::{Bilingual, Lang};

pub struct Definition {
    /// Its name in addresses. People have bookmarks, so it never changes.
    pub name: &'static str,
    title: Bilingual,
    /// It is reached by `g`, then this.
    pub key: &'static str,
    /// A path on a grid of 24.
    pub icon: &'static str,
    pub place: Place,
}

/// Where a view's link is.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Above the projects, and on a phone among the tabs too.
    Tab,
    AboveProjects,
    BelowProjects,
}

enum_table! {
    /// The sidebar and the palette list them as they are written here.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum View: pub Definition {
        Home => Definition {
            name: "home",
            title: Bilingual::new("Home", "ホーム"),
            key: "h",
            icon: "M4 11l8-7 8 7v9h-5v-6H9v6H4z",
            place: Place::Tab,
        },
        Tasks => Definition {
            name: "tasks",
            title: Bilingual::new("All tasks", "すべてのタスク"),
            key: "a",
            icon: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
            place: Place::AboveProjects,
        },
        Projects => Definition {
            name: "projects",
            title: Bilingual::new("Projects", "プロジェクト"),
            key: "p",
            icon: "M3 6h6l2 2h10v11H3z",
            place: Place::Tab,
        },
        Board => Definition {
            name: "board",
            title: Bilingual::new("Board", "ボード"),
            key: "b",
            icon: "M4 4h4v16H4zM10 4h4v10h-4zM16 4h4v13h-4z",
            place: Place::AboveProjects,
        },
        Gantt => Definition {
            name: "gantt",
            title: Bilingual::new("Gantt", "ガント"),
            key: "t",
            icon: "M4 6h9M8 12h9M12 18h8",
            place: Place::AboveProjects,
        },
        Calendar => Definition {
            name: "calendar",
            title: Bilingual::new("Calendar", "カレンダー"),
            key: "c",
            icon: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
            place: Place::Tab,
        },
        Search => Definition {
            name: "search",
            title: Bilingual::new("Search", "検索"),
            key: "f",
            icon: "M11 4a7 7 0 100 14 7 7 0 000-14zM16 16l5 5",
            place: Place::Tab,
        },
        Report => Definition {
            name: "report",
            title: Bilingual::new("Report", "状況報告"),
            key: "r",
            icon: "M6 3h12v18H6zM9 8h6M9 12h6M9 16h3",
            place: Place::BelowProjects,
        },
        History => Definition {
            name: "history",
            title: Bilingual::new("History", "履歴"),
            key: "y",
            icon: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 3",
            place: Place::BelowProjects,
        },
        Trends => Definition {
            name: "trends",
            title: Bilingual::new("Trends", "傾向"),
            key: "e",
            icon: "M4 4v16h16M8 15l4-5 3 3 5-6",
            place: Place::BelowProjects,
        },
        Scratchpad => Definition {
            name: "scratchpad",
            title: Bilingual::new("Scratchpad", "メモ"),
            key: "n",
            icon: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
            place: Place::AboveProjects,
        },
        Sync => Definition {
            name: "sync",
            title: Bilingual::new("Sync", "同期"),
            key: "s",
            icon: "M5 10a7 7 0 0113-2M19 4v5h-5M19 14a7 7 0 01-13 2M5 20v-5h5",
            place: Place::BelowProjects,
        },
        Files => Definition {
            name: "files",
            title: Bilingual::new("Import and export", "取り込みと書き出し"),
            key: "i",
            icon: "M8 4v12M4 12l4 4 4-4M16 20V8M12 12l4-4 4 4",
            place: Place::BelowProjects,
        },
        Settings => Definition {
            name: "settings",
            title: Bilingual::new("Settings", "設定"),
            key: "o",
            icon: "M4 7h16M4 17h16M9 4v6M15 14v6",
            place: Place::BelowProjects,
        },
    }
}

impl View {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied()
    }

    pub fn title(self, lang: Lang) -> &'static str {
        self.entry().title.text(lang)
    }
}
