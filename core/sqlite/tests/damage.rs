//! Damaged files: what is read is right, and what is wrong is found.
#![allow(clippy::unwrap_used)]

use std::path::PathBuf;

use handler_domain::command::{self, Erasable, Given, Operation, TaskEdit};
use handler_domain::field::TaskField;
use handler_domain::{Author, Book, Env, Result, Seed, Source, Store};
use handler_sqlite::{Database, Log};
use rusqlite::Connection;
use tempfile::TempDir;

struct File {
    _folder: TempDir,
    path: PathBuf,
    writes: u8,
}

impl File {
    /// With a task for each title.
    fn of(titles: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut file = Self {
            path: folder.path().join("a.sqlite"),
            _folder: folder,
            writes: 0,
        };
        for title in titles {
            let edit = TaskEdit {
                description: Some("notes ".repeat(1_000)),
                ..TaskEdit::of_words(TaskField::Title, title)
            };
            file.write(&Operation::Add(vec![edit]));
        }
        file
    }

    fn open(&self) -> Database {
        Database::new(Log::create(&self.path).unwrap())
    }

    fn write(&mut self, operation: &Operation) {
        self.writes += 1;
        let env = Env::unseeded(1_798_189_200_000, |_| 0);
        let written = self.open().write(|store| {
            let (book, seed) = (Book::open(store, &env)?, Seed::new([self.writes; 16])?);
            let written = command::run(book, seed, &Author::person(Source::Page), operation)?;
            Ok((written.commit, ()))
        });
        written.unwrap();
    }

    fn spoil(&self, sql: &str) {
        Connection::open(&self.path)
            .unwrap()
            .execute_batch(sql)
            .unwrap();
    }

    /// As format 1 leaves a file.
    fn strip_checksums(&self) {
        self.spoil("DROP TABLE checksums; UPDATE cache_head SET version = 1");
    }

    fn titles(&self) -> Vec<String> {
        let env = Env::unseeded(1_798_189_200_000, |_| 0);
        let read = |store: &dyn Store| -> Result<Vec<String>> {
            let tasks = Book::open(store, &env)?.export()?.tasks;
            Ok(tasks.into_iter().map(|task| task.title).collect())
        };
        self.open()
            .mending(|database| database.read(|store| read(store)))
            .unwrap()
    }

    /// How many changes are mended, lost and in doubt.
    fn damage(&self) -> [usize; 3] {
        let damage = Log::open_own(&self.path).unwrap().audit().unwrap().damage;
        [damage.mended, damage.lost.len(), damage.doubted.len()]
    }
}

#[test]
fn a_damaged_cache_is_found_and_rebuilds_itself() {
    for sql in [
        "UPDATE cache_state SET state = substr(state, 1, 20)",
        "UPDATE cache_state SET state = CAST(replace(CAST(state AS TEXT), 'milk', 'silk') AS BLOB)",
        "DELETE FROM cache_keys WHERE id = (SELECT min(id) FROM cache_keys)",
        "DELETE FROM cache_state",
        "DROP TABLE cache_keys",
    ] {
        let file = File::of(&["milk", "eggs"]);
        let is_wrong = || file.open().log().audit().unwrap().is_cache_wrong;
        file.spoil(sql);
        assert!(is_wrong(), "{sql}");
        assert_eq!(file.titles(), ["milk", "eggs"], "{sql}");
        assert!(!is_wrong(), "{sql}");
    }
}

#[test]
fn a_damaged_change_is_mended_by_its_checksum_or_from_the_cache() {
    for sql in [
        // `k` and `o` differ in one bit.
        "UPDATE changes SET body = replace(body, 'milk', 'milo'); DELETE FROM cache_events",
        "UPDATE changes SET body = 'garbage' WHERE position = 1",
        "UPDATE changes SET id = 'garbage' WHERE position = 1",
        "UPDATE checksums SET id = randomblob(16) WHERE position = 1",
        "DELETE FROM changes WHERE position = 1",
    ] {
        let file = File::of(&["milk", "eggs"]);
        let mut sound = file.open().log().bodies(None).unwrap();
        file.spoil(sql);
        assert_eq!(file.damage(), [1, 0, 0], "{sql}");
        let mut read = file.open().log().bodies(None).unwrap();
        sound.sort();
        read.sort();
        assert_eq!(read, sound, "{sql}");
    }
}

#[test]
fn a_change_past_mending_is_set_aside_until_a_good_copy_comes() {
    let file = File::of(&["milk", "eggs"]);
    let sound = file.open().log().bodies(None).unwrap();
    file.spoil("UPDATE changes SET body = replace(body, 'milk', 'beer'); DELETE FROM cache_head; DELETE FROM cache_events");
    assert_eq!(file.titles(), ["eggs"]);
    assert_eq!(file.damage(), [0, 1, 0]);
    file.open().merge(sound).unwrap();
    assert_eq!(file.titles(), ["milk", "eggs"]);
    assert_eq!(file.damage(), [0, 0, 0]);
}

#[test]
fn without_checksums_a_change_is_checked_against_the_cache() {
    for (to, expected) in [
        ("\"fielt\":\"title\"", [1, 0, 0]),
        ("\"field\":\"tidle\"", [0, 0, 1]),
    ] {
        let file = File::of(&["milk"]);
        file.strip_checksums();
        assert_eq!(file.damage(), [0, 0, 0]);
        file.spoil(&format!(
            "UPDATE changes SET body = replace(body, '\"field\":\"title\"', '{to}')"
        ));
        assert_eq!(file.damage(), expected);
        file.titles();
        assert_eq!(file.damage(), [0, 0, expected[2]]);
    }
}

#[test]
fn without_checksums_a_missing_change_comes_back_from_the_cache() {
    let file = File::of(&["milk", "eggs"]);
    file.strip_checksums();
    file.spoil("DELETE FROM changes WHERE position = 2");
    assert_eq!(file.damage(), [1, 0, 0]);
    assert_eq!(file.titles(), ["milk", "eggs"]);
}

#[test]
fn changes_are_salvaged_from_a_file_without_its_first_page() {
    let file = File::of(&["milk", "eggs", "牛乳"]);
    let mut bytes = std::fs::read(&file.path).unwrap();
    bytes[..4_096].fill(0);
    let (bodies, damage) = Log::salvage(&bytes).unwrap().contents().unwrap();
    assert_eq!(bodies, file.open().log().bodies(None).unwrap());
    assert_eq!(damage.count(), 0);
}

#[test]
fn an_erasure_leaves_no_byte_of_the_text_even_in_format_1s_free_pages() {
    let mut file = File::of(&["hunter2", "eggs"]);
    let old = file.open().log().bodies(None).unwrap();
    file.spoil(
        "PRAGMA secure_delete = OFF; CREATE TABLE old AS SELECT * FROM changes; DROP TABLE old",
    );
    file.write(&Operation::Erase(vec![Erasable::Task(Given::Words(
        "1".into(),
    ))]));
    let mut database = file.open();
    database.merge(old).unwrap();
    let mark = database.log().unswept().unwrap().unwrap();
    database.log().finish_sweep(mark).unwrap();
    let bytes = std::fs::read(&file.path).unwrap();
    assert!(!String::from_utf8_lossy(&bytes).contains("hunter2"));
    assert!(!database.log().audit().unwrap().is_cache_wrong);
    assert_eq!(
        (file.titles(), file.damage()),
        (vec!["eggs".to_owned()], [0, 0, 0])
    );
}
