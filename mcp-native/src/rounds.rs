//! The database's side of an exchange with a folder or a remote, and what is said of one.

use std::path::PathBuf;

use handler_domain::query::arrival::Arrival;
use handler_domain::sync::{Ledger, Medium, OwnLog, Storage, Traffic, exchange};
use handler_domain::text::{one_line, plural};
use handler_domain::{Lang, Result, Store, texts};

use crate::host::Host;
use crate::{files, system};

pub struct Rounds<'a> {
    host: &'a mut Host,
    ledger_path: PathBuf,
    /// It is told before any merging begins.
    on_unread: &'a dyn Fn(),
    arrivals: Vec<Arrival>,
}

/// What came and went.
pub struct Account {
    pub medium: Medium,
    pub arrivals: Vec<Arrival>,
    pub traffic: Traffic,
}

impl<'a> Rounds<'a> {
    pub fn new(host: &'a mut Host, ledger_path: PathBuf, on_unread: &'a dyn Fn()) -> Self {
        Self {
            host,
            ledger_path,
            on_unread,
            arrivals: Vec::new(),
        }
    }

    /// The caller holds the lock on the ledger. What arrives before a failure is kept for a later try's account.
    pub fn exchange(&mut self, storage: &impl Storage) -> (Ledger, Result<Traffic>) {
        let mut ledger = files::recall(&self.ledger_path).unwrap_or_default();
        let result = futures_executor::block_on(exchange(self, storage, &mut ledger));
        (ledger, result)
    }

    pub fn account(self, medium: Medium, traffic: Traffic) -> Account {
        Account {
            medium,
            arrivals: self.arrivals,
            traffic,
        }
    }
}

impl OwnLog for Rounds<'_> {
    async fn read<T>(&mut self, read: impl Fn(&dyn Store) -> Result<T>) -> Result<T> {
        self.host.read(|store| read(store))
    }

    async fn merge(&mut self, bodies: &[String]) -> Result<()> {
        (self.on_unread)();
        let arrival = Arrival::of(&self.host.merge(bodies)?);
        if arrival.changes > 0 {
            self.arrivals.push(arrival);
        }
        Ok(())
    }

    async fn remember(&mut self, ledger: &Ledger) -> Result<()> {
        files::remember(&self.ledger_path, ledger)
    }

    fn new_name(&self, medium: Medium) -> Result<String> {
        Ok(medium.new_name(system::random()?, system::now()))
    }
}

impl Account {
    /// How many changes came.
    pub fn merged(&self) -> usize {
        self.arrivals.iter().map(|own| own.changes).sum()
    }

    /// A line about each file that is not merged, or not deleted.
    pub fn faults(&self, lang: Lang) -> Vec<String> {
        let faults = self.traffic.troubles();
        faults.map(|fault| one_line(fault.text(lang))).collect()
    }

    pub fn text(&self, lang: Lang) -> String {
        let place = match self.medium {
            Medium::Folder => lang.pick("the folder", "フォルダ"),
            Medium::Remote => lang.pick("the remote", "リモート"),
        };
        let mut lines = self.arrival_lines(lang);
        let sent = self.traffic.sent;
        if sent > 0 {
            let s = plural(sent);
            lines.push(tr!(
                lang,
                "wrote {sent} change{s} to {place}",
                "{sent}件の変更を{place}に書き出しました"
            ));
        }
        for name in &self.traffic.mended {
            lines.push(tr!(
                lang,
                "{name} was damaged, and is mended: its changes are in a new file",
                "{name} は壊れていたため、内容を新しいファイルに書き直しました"
            ));
        }
        for fault in &self.traffic.faults {
            let fault = one_line(fault.text(lang));
            lines.push(match self.medium {
                Medium::Folder => tr!(lang, "not merged yet: {fault}", "未取り込み: {fault}"),
                // Its changes may have come again in another object.
                Medium::Remote => tr!(lang, "warning: {fault}", "注意: {fault}"),
            });
        }
        for fault in &self.traffic.undeleted {
            let fault = one_line(fault.text(lang));
            lines.push(tr!(lang, "not deleted yet: {fault}", "未削除: {fault}"));
        }
        if lines.is_empty() {
            lines.push(tr!(
                lang,
                "unchanged: in sync with {place}",
                "変更なし: {place}と同期済みです"
            ));
        }
        let foreign = Medium::foreign(&self.traffic.foreign);
        lines.extend(foreign.map(|note| note.text(lang).to_owned()));
        lines.join("\n")
    }

    fn arrival_lines(&self, lang: Lang) -> Vec<String> {
        let line = |arrival: &Arrival| texts::arrival::arrival(arrival, lang);
        match self.medium {
            // It has an object for each edit.
            Medium::Remote if self.arrivals.len() > 1 => {
                vec![line(&Arrival::total(&self.arrivals))]
            }
            _ => self.arrivals.iter().map(line).collect(),
        }
    }
}
