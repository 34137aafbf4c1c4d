#![allow(clippy::unwrap_used)]

use handler_domain::read::{HistoryQuery, Shelf};
use handler_domain::time::DAY;
use handler_domain::{Author, Book, Command, Env, MemoryStore, Source, Store, TaskInput, merge};
use handler_sqlite::{Database, Log};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn env(step: u8) -> Env {
    Env::new(
        1_798_189_200_000 + i64::from(step) * DAY / 3,
        |_| 0,
        [step; 16],
    )
}

fn run(database: &mut Database, step: u8) {
    let earlier = (step / 4 + 1).to_string();
    let task = TaskInput {
        title: Some(format!("task {step}")),
        project: Some(format!("P{}", step % 3)),
        ..TaskInput::default()
    };
    let command = match step % 4 {
        0 => Command::Add(vec![TaskInput {
            parent: (step > 0).then(|| "1".into()),
            ..task
        }]),
        1 => Command::Update(vec![(
            earlier,
            TaskInput {
                append: Some("ノート".into()),
                due: Some("mon".into()),
                ..task
            },
        )]),
        _ if step % 8 == 2 => Command::Complete(vec![earlier]),
        _ => Command::SetPriority {
            tasks: vec![earlier],
            priority: (step % 5 + 1).to_string(),
        },
    };
    let author = Author::person(Source::CommandLine);
    database
        .write(|store| {
            Ok((
                Book::open(store, &env(step))?
                    .run(&author, &command)?
                    .commit,
                (),
            ))
        })
        .unwrap();
}

fn filled() -> Database {
    let mut database = Database::new(Log::in_memory().unwrap());
    (0..40).for_each(|step| run(&mut database, step));
    database
}

/// Something from each way in which a store is read.
fn reading(store: &dyn Store) -> handler_domain::Result<String> {
    let env = env(40);
    let book = Book::open(store, &env)?;
    let history = |id: Option<&str>| {
        book.history(&HistoryQuery {
            id: id.map(str::to_owned),
            limit: 99,
            ..HistoryQuery::default()
        })
    };
    let texts = [
        book.report(None, 7)?,
        book.trends_text(&book.trends(None, 30)?)?,
        history(None)?.text(),
        history(Some("2"))?.text(),
    ];
    Ok(format!(
        "{:?}",
        (
            texts,
            book.export()?,
            book.search("のーと 1")?.len(),
            book.shelf(Shelf::Ready)?.len(),
            store.head()?
        )
    ))
}

#[test]
fn a_file_reads_as_memory_does_and_as_its_rebuilt_log_does() {
    let mut database = filled();
    let bodies = database.log().bodies(None).unwrap();
    let mut memory = MemoryStore::default();
    memory.apply(merge(&memory, bodies.clone()).unwrap());
    let mut bare = Database::new(Log::in_memory().unwrap());
    bare.log().append(&bodies).unwrap();
    assert!(bare.needs_rebuild().unwrap());
    for file in [&mut database, &mut bare] {
        assert_eq!(
            file.read(|store| reading(store)).unwrap(),
            reading(&memory).unwrap()
        );
        assert_eq!(
            Log::from_image(file.log().image().unwrap())
                .unwrap()
                .bodies(None)
                .unwrap(),
            bodies
        );
    }
}

#[test]
fn each_connection_sees_what_the_other_wrote() {
    let folder = tempfile::tempdir().unwrap();
    let mut both =
        [0, 1].map(|_| Database::new(Log::create(&folder.path().join("a.sqlite")).unwrap()));
    for step in 0..40 {
        run(&mut both[usize::from(step % 3 == 0)], step);
        both.iter_mut().for_each(|database| {
            drop(database.read(|store| store.find(handler_domain::Key::OPEN)))
        });
    }
    let expected = filled().read(|store| reading(store));
    both.iter_mut()
        .for_each(|database| assert_eq!(database.read(|store| reading(store)), expected));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_mutated_file_merges_whole_or_not_at_all(flips in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 0..12), cut in any::<prop::sample::Index>()) {
        thread_local! {
            static IMAGE: Vec<u8> = filled().log().image().unwrap();
        }
        let mut image = IMAGE.with(Clone::clone);
        let count = Log::from_image(image.clone()).unwrap().bodies(None).unwrap().len() as u64;
        if flips.is_empty() {
            image.truncate(cut.index(image.len()));
        }
        for (place, byte) in flips {
            *place.get_mut(&mut image) = byte;
        }
        let mut target = Database::new(Log::in_memory().unwrap());
        let merged = Log::from_image(image.clone()).and_then(|log| target.merge(log.bodies(None)?));
        prop_assert_eq!(target.read(|store| store.head()).unwrap().position, if merged.is_ok() { count } else { 0 });
        drop(target.read(|store| reading(store)));

        // Merged or served as it is, a read may fail, but not panic.
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, image).unwrap();
        drop(Log::create(file.path()).and_then(|log| Database::new(log).read(|store| reading(store))));
    }
}
