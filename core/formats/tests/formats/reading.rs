use handler_domain::{Lang, Portable, PortableTask};
use handler_formats::{Context, Format, Options};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::files::{fixture, zipped};
use crate::{context, import, read};

const FIXTURES: [&str; 7] = [
    "notion.csv",
    "Kitchen (1).csv",
    "japanese.csv",
    "taskwarrior.json",
    "todo.txt",
    "checklist.md",
    "reminders.ics",
];

fn plain(file: &str, text: impl AsRef<[u8]>) -> handler_domain::Result<Portable> {
    let mut data = read(file, text.as_ref(), &Options::default())?;
    data.tasks.iter_mut().for_each(|task| task.line = 0);
    Ok(data)
}

fn refusal(file: &str, text: impl AsRef<[u8]>) -> String {
    plain(file, text).and_then(import).unwrap_err().to_string()
}

#[test]
fn what_each_format_brings() {
    let tell = |name: &str| {
        let (reply, stored) =
            import(read(name, &fixture(name), &Options::default()).unwrap()).unwrap();
        let checklist = handler_formats::write(Format::Markdown, "", &stored, &context()).unwrap();
        format!(
            "==== {name}\n{reply}\n{}\n",
            String::from_utf8(checklist)
                .unwrap()
                .replace(" ➕ 2026-12-25", "")
        )
    };
    insta::assert_snapshot!(FIXTURES.map(tell).concat());
}

#[test]
fn a_table_as_people_save_it_reads_as_a_clean_one() {
    let clean = "Title,Due,Status\nPaint,2027-01-25,done\nSand,2027-02-03,\n";
    let variants = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace(',', ";"),
        format!("```csv\n{clean}```\n"),
        format!("sep=\t\n{}", clean.replace(',', "\t")),
        format!("Tasks\n\n,,\n{}", clean.replace('\n', "\n,,\n\n")),
        clean
            .replace("Title,Due,Status", " TITLE , due_date ,Ｓｔａｔｕｓ ")
            .replace("done", " Done "),
        clean
            .replace("2027-01-25", "25/01/2027")
            .replace("2027-02-03", "03/02/2027"),
        clean
            .replace("2027-01-25", "1/25/27")
            .replace("2027-02-03", "2/3/27"),
        clean
            .replace("2027-01-25", "25 Jan 2027")
            .replace("2027-02-03", "2027-02-03 00:00:00"),
        clean.replace("2027-01-25", "46412"),
    ];
    for variant in variants {
        assert_eq!(plain("a.csv", &variant), plain("a.csv", clean), "{variant}");
    }
    let wide: Vec<u8> = format!("\u{feff}{}", clean.replace(',', "\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(plain("a.txt", wide), plain("a.csv", clean));
}

#[test]
fn dates_and_repeats_in_cells_go_through_the_grammar() {
    let schedules = |lang: Lang, table: &str| -> Vec<String> {
        let context = Context { lang, ..context() };
        let options = Options::default();
        let reading =
            handler_formats::read("a.csv", table.as_bytes(), &options, &context, &mut |_| ());
        let schedule = |task: PortableTask| {
            let parts = [task.due.map(String::from), task.repeat];
            parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
        };
        reading
            .unwrap()
            .data
            .tasks
            .into_iter()
            .map(schedule)
            .collect()
    };
    let table = "title,repeat,due\na,,2027/1/8 6:30\nb,,2027-01-08T00:00:00Z\nc,,tomorrow at 3\n\
        d,every monday 7pm,\ne,1st and 15th at 9am,2027-01-15\nf,,27/01/08\ng,,46433.6041666667";
    assert_eq!(
        schedules(Lang::En, table),
        [
            "2027-01-08T06:30",
            "2027-01-08",
            "2026-12-26T15:00",
            "2026-12-28T19:00 weekly on Mon",
            "2027-01-15T09:00 monthly on day 1 and day 15",
            "2027-01-08",
            "2027-02-15T14:30",
        ]
    );
    assert_eq!(schedules(Lang::En, "title,due\na,27/01/08"), [""]);
    let table = "title,due\na,27/01/08\nb,2027/2/3";
    assert_eq!(schedules(Lang::Ja, table), ["2027-01-08", "2027-02-03"]);
}

#[test]
fn what_cannot_be_read_names_its_cause() {
    let deep_list: String = (0..60)
        .map(|depth| format!("{}- [ ] a\n", "  ".repeat(depth)))
        .collect();
    let deep_table: String = (1..60)
        .map(|row| format!("t{row},t{}\n", row - 1))
        .collect();
    let refusals = [
        (
            refusal("a.csv", "Title,Due\na,2027-01-01\n\nb,3/4/2027"),
            "line 4: In \"3/4/2027\"",
        ),
        (refusal("a.csv", "One,Two\na,b"), "--map"),
        (
            refusal("a.csv", "Title,Notes\na,\"open\nb,c\n"),
            "line 2: A quotation mark",
        ),
        (refusal("a.csv", b"Title\ncaf\xe9"), "--encoding"),
        (
            refusal("a.csv", format!("Title,Parent\n{deep_table}")),
            "50 deep",
        ),
        (refusal("a.md", deep_list), "50 deep"),
        (refusal("a.ics", "BEGIN:VTODO\n".repeat(100)), "50 deep"),
        (
            refusal("a.ics", "BEGIN:VCALENDAR\nBEGIN:VTODO\nSUMMARY:a"),
            "cut short",
        ),
        (refusal("a.json", "[".repeat(100_000)), "JSON"),
        (
            refusal(
                "a.zip",
                (0..5).fold(Vec::new(), |inner, _| zipped(&[("a.zip", &inner)])),
            ),
            "nested too deep",
        ),
        (refusal("a.pdf", ""), "--format"),
        (refusal("a.xlsx", "Title\na"), "can't be read"),
        (refusal("a.xls", b"\xD0\xCF\x11\xE0"), "Save it as .xlsx"),
    ];
    for (error, cause) in refusals {
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_archive_that_unpacks_past_the_limit_is_refused_unread() {
    let mut archive = zipped(&[("a.csv", b"Title\na")]);
    let directory = archive
        .windows(4)
        .rposition(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    archive[directory + 24..directory + 28].copy_from_slice(&200_000_000_u32.to_le_bytes());
    assert!(refusal("a.zip", archive).contains("100 MB"));
}

#[test]
fn notions_zip_gives_the_fuller_table_and_each_pages_notes() {
    let name = "Export/Tasks 0123456789abcdef0123456789abcdef";
    let inner = zipped(&[
        (&format!("{name}.csv"), b"Chore\nSweep"),
        (
            &format!("{name}_all.csv"),
            b"Chore,Status\nSweep,Done\nMop,",
        ),
        (
            &format!("{name}/Mop 1.md"),
            b"# Mop\n\nStatus: Not started\n\nTip: use warm water.",
        ),
    ]);
    let tasks = plain("export.zip", zipped(&[("Part-1.zip", &inner)]))
        .unwrap()
        .tasks;
    assert_eq!(
        tasks
            .iter()
            .map(|task| (&*task.title, &*task.description))
            .collect::<Vec<_>>(),
        [("Sweep", ""), ("Mop", "Tip: use warm water.")]
    );
}

#[test]
fn a_start_that_copies_the_due_date_is_none_even_with_spaces_after_it() {
    let clean = "BEGIN:VCALENDAR\nBEGIN:VTODO\nSUMMARY:a\nDTSTART:20270107\nDUE:20270107\nEND:VTODO\nEND:VCALENDAR\n";
    let spaced = clean.replace("07\n", "07 \n");
    assert_eq!(
        plain("a.ics", spaced).unwrap(),
        plain("a.ics", clean).unwrap()
    );
}

#[test]
fn all_day_events_become_days_off() {
    let options = Options {
        format: Some("days-off".into()),
        ..Options::default()
    };
    let (_, stored) = import(read("a.ics", &fixture("reminders.ics"), &options).unwrap()).unwrap();
    assert_eq!(
        stored
            .days_off
            .iter()
            .map(|(day, name)| format!("{day} {name}"))
            .collect::<Vec<_>>(),
        ["2026-12-30 Winter break", "2026-12-31 Winter break"]
    );
}

#[test]
fn a_cycle_is_cut_and_reported() {
    let (reply, stored) =
        import(plain("a.csv", "Title,Parent,After\na,b,b\nb,a,a").unwrap()).unwrap();
    assert!(
        reply.contains("closes a cycle, and was left out (2 times)"),
        "{reply}"
    );
    assert_eq!(
        stored
            .tasks
            .iter()
            .map(|task| task.parent.iter().chain(&task.after).count())
            .sum::<usize>(),
        2
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1_500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_mutated_file_comes_whole_or_not_at_all(
        name in prop::sample::select(&FIXTURES[..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..9_usize, r#"[-,:;"\\\n\[\]()>0-9a-zあ📅→ ]{0,3}"#), 1..8),
    ) {
        let mut chars: Vec<char> = String::from_utf8(fixture(name)).unwrap().chars().collect();
        for (place, cut, put) in edits {
            let at = place.index(chars.len());
            chars.splice(at..(at + cut).min(chars.len()), put.chars());
        }
        if let Ok(data) = plain(name, chars.into_iter().collect::<String>()) {
            let count = data.tasks.len();
            prop_assert_eq!(import(data).unwrap().1.tasks.len(), count);
        }
    }
}
