//! A folder or a remote in memory, and the devices that exchange with it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use handler_domain::care::is_readable;
use handler_domain::sync::{
    Condition, Found, Ledger, Listed, Medium, OwnLog, Storage, Traffic, exchange,
};
use handler_domain::{Result, Store, error};

use crate::device::Device;

pub type Folder = Drive<false>;
pub type Remote = Drive<true>;

#[derive(Default)]
pub struct Drive<const IS_REMOTE: bool> {
    pub files: RefCell<BTreeMap<String, File>>,
    writes: Cell<u64>,
    reads: Cell<usize>,
    /// Says how each request from now on goes; after those, all go well.
    pub mishaps: RefCell<Vec<Mishap>>,
    /// A file that is listed, and whose reading goes like this.
    pub stuck: RefCell<Option<(String, Answer)>>,
}

pub type Answer = fn() -> Result<Found>;

pub struct File {
    pub bodies: Vec<String>,
    pub modified: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mishap {
    None,
    RequestLost,
    AnswerLost,
    /// A write leaves half a file.
    Cut,
}

impl<const IS_REMOTE: bool> Drive<IS_REMOTE> {
    pub fn put(&self, name: &str, bodies: Vec<String>) {
        self.writes.update(|count| count + 1);
        let modified = self.writes.get();
        let file = File { bodies, modified };
        self.files.borrow_mut().insert(name.into(), file);
    }

    pub fn names(&self) -> Vec<String> {
        self.files.borrow().keys().cloned().collect()
    }

    pub fn contents(&self) -> String {
        let files = self.files.borrow();
        files.values().map(|file| file.bodies.concat()).collect()
    }

    /// Other devices' requests may come between any two of one device's.
    async fn request<T>(&self, serve: impl FnOnce(Mishap) -> T) -> Result<T> {
        let mut has_waited = false;
        std::future::poll_fn(|context| {
            context.waker().wake_by_ref();
            match std::mem::replace(&mut has_waited, true) {
                true => Poll::Ready(()),
                false => Poll::Pending,
            }
        })
        .await;
        let mishap = self.mishaps.borrow_mut().pop().unwrap_or(Mishap::None);
        let answer = (mishap != Mishap::RequestLost).then(|| serve(mishap));
        let answer = answer.filter(|_| mishap == Mishap::None);
        answer.ok_or_else(|| error!(Unavailable, "lost", "lost"))
    }
}

impl<const IS_REMOTE: bool> Storage for Drive<IS_REMOTE> {
    const MEDIUM: Medium = if IS_REMOTE {
        Medium::Remote
    } else {
        Medium::Folder
    };

    /// A file's size is its count of changes.
    async fn list(&self) -> Result<Vec<Listed>> {
        let describe = |(name, file): (&String, &File)| {
            Listed::from((name.clone(), file.bodies.len() as u64, file.modified))
        };
        self.request(|_| self.files.borrow().iter().map(describe).collect())
            .await
    }

    async fn read(&self, name: &str, _: u64) -> Result<Found> {
        self.reads.update(|count| count + 1);
        if let Some((_, answer)) = self.stuck.borrow().clone().filter(|own| own.0 == name) {
            return answer();
        }
        self.request(|_| match self.files.borrow().get(name) {
            None => Found::Moved,
            Some(file) if file.bodies.iter().all(|body| is_readable(body)) => {
                Found::Changes(file.bodies.clone(), Condition::Sound)
            }
            Some(_) if IS_REMOTE => Found::UNREADABLE,
            Some(file) => {
                let sound = file.bodies.iter().filter(|body| is_readable(body));
                Found::Changes(sound.cloned().collect(), Condition::Damaged)
            }
        })
        .await
    }

    async fn write(&self, name: &str, bodies: &[String]) -> Result<u64> {
        self.request(|mishap| {
            assert!(bodies.is_empty() || !self.files.borrow().contains_key(name));
            match mishap {
                Mishap::Cut if !bodies.is_empty() => self.put(name, vec!["{".into()]),
                _ => self.put(name, bodies.to_vec()),
            }
            bodies.len() as u64
        })
        .await
    }

    async fn delete(&self, name: &str) -> Result<()> {
        self.request(|_| drop(self.files.borrow_mut().remove(name)))
            .await
    }
}

/// How many files an exchange read, beside those that it wrote; and how many changes it wrote.
#[derive(Debug, PartialEq)]
pub struct Moved {
    pub read: usize,
    pub sent: usize,
}

pub const QUIET: Moved = Moved { read: 0, sent: 0 };

pub struct Computer {
    pub device: Device,
    pub ledger: Ledger,
    names: Cell<u128>,
}

impl Computer {
    pub fn new(seed: u8) -> Self {
        Self {
            device: Device::new(seed),
            ledger: Ledger::default(),
            names: Cell::new(u128::from(seed) << 64),
        }
    }

    pub fn add(&mut self) {
        self.device.call("add_task", r#"{"title":"a"}"#);
    }

    pub fn changes(&self) -> u64 {
        self.device.book().position()
    }

    pub async fn exchange(&mut self, drive: &impl Storage) -> Result<Traffic> {
        let mut ledger = self.ledger.clone();
        exchange(self, drive, &mut ledger).await
    }

    pub fn try_round(&mut self, drive: &impl Storage) -> Result<Traffic> {
        let mut exchange = pin!(self.exchange(drive));
        loop {
            if let Poll::Ready(result) = step(exchange.as_mut()) {
                return result;
            }
        }
    }

    pub fn round<const IS_REMOTE: bool>(&mut self, drive: &Drive<IS_REMOTE>) -> Moved {
        let (reads, names) = (drive.reads.get(), self.names.get());
        let sent = self.try_round(drive).unwrap().sent;
        let read_back = (self.names.get() - names) as usize;
        let read = drive.reads.get() - reads - read_back;
        Moved { read, sent }
    }
}

/// Lets an exchange go on to its next request.
pub fn step<T>(exchange: std::pin::Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Poll<T> {
    exchange.poll(&mut Context::from_waker(Waker::noop()))
}

impl OwnLog for Computer {
    async fn read<T>(&mut self, read: impl Fn(&dyn Store) -> Result<T>) -> Result<T> {
        read(&self.device.store)
    }

    async fn merge(&mut self, bodies: &[String]) -> Result<()> {
        self.device.receive(bodies.to_vec());
        Ok(())
    }

    async fn remember(&mut self, ledger: &Ledger) -> Result<()> {
        self.ledger = serde_json::from_str(&serde_json::to_string(ledger).unwrap()).unwrap();
        Ok(())
    }

    fn new_name(&self, medium: Medium) -> Result<String> {
        self.names.update(|count| count + 1);
        Ok(medium.new_name(self.names.get().to_le_bytes(), 0))
    }
}
