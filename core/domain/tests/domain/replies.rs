//! What an assistant reads, in both languages.

use handler_domain::Lang;
use handler_domain::time::Holidays;

use crate::device::Device;

fn snapshot(name: &str, given: &str, script: &str) {
    for lang in [Lang::En, Lang::Ja] {
        let mut device = Device::speaking(lang);
        device.env.holidays = Some(Holidays::Japan);
        let transcript = device.given(given).play(script);
        insta::with_settings!({omit_expression => true, prepend_module_to_snapshot => false}, {
            insta::assert_snapshot!(format!("{name}-{}", lang.tag()), transcript);
        });
    }
}

const HOME: &str = r#"
    user set_project {"name":"Home","goal":"Moved in by February"}
    user set_milestone {"name":"Move","project":"Home","due":"2027-01-11"}
    user add_task {"title":"Renew passport","project":"Home","status":"doing","priority":1,"due":"2026-12-22"}
    user add_task {"title":"Book the movers","milestone":"Move","due":"2027-01-11","waiting_on":"quote from the agent"}
    user add_task {"title":"Pack","milestone":"Move","after":"3","done_when":"Every box is labelled"}
    user add_task {"title":"Label boxes","parent":"4","start":"2027-01-04","tags":"errand","description":"Use the red pen.\nKitchen first."}
    user add_task {"title":"Water the plants","project":"Garden","repeat":"every monday"}
    user add_task {"title":"Viewing","project":"Home","start":"2026-12-28 15:00"}
    user set_project {"name":"Reading"}
"#;

#[test]
fn writes() {
    snapshot(
        "writes",
        HOME,
        r##"
        claude add_task {"title":"Send the form","project":"home","priority":"high","due":"jan 11","quote":"I must send that form"}
        claude add_task {"title":"Buy tape\nBuy boxes","project":"Shopping","tags":["errand"]}
        claude update_task {"id":"#2","due":"+1w","tags":"+paper","append":"Photos are ready."}
        claude update_task {"id":2,"due":"2026-12-29"}
        claude update_task {"id":"3,9","due":"+3bd"}
        claude set_priority {"ids":[9,10],"priority":"低"}
        claude complete_task {"id":"3,6"}
        claude complete_task {"id":4}
        claude undo_complete_task {"id":"4,6"}
        claude delete_task {"id":4}
        claude undo_complete_task {"id":4}
        claude set_project {"name":"Shopping","rename":"home"}
        claude set_milestone {"name":"Move","due":"next week"}
        claude scratchpad {"append":"- [ ] ask about parking"}
        claude undo
        claude undo
    "##,
    );
}

#[test]
fn reads() {
    snapshot(
        "reads",
        HOME,
        r#"
        wait 3d
        claude status_report
        claude status_report {"project":"Home","days":30}
        claude get_tasks
        claude get_tasks {"limit":2}
        claude get_tasks {"status":"ready"}
        claude get_tasks {"due":"today"}
        claude get_tasks {"due":"next week","format":true}
        claude get_tasks {"milestone":"Move","tag":"@Errand"}
        claude get_task_by_id {"id":4}
        claude get_task_by_id {"id":5}
        claude get_task_by_id {"id":1}
        claude search_tasks {"query":"ＲＥＤ"}
        claude scratchpad
    "#,
    );
}

#[test]
fn history_and_notice() {
    snapshot(
        "history",
        HOME,
        r#"
        claude get_tasks {"project":"Garden"}
        wait 60m
        code update_task {"id":2,"description":"Bring two photos."}
        wait 5m
        code update_task {"id":2,"append":"And the old passport.","priority":2}
        code update_task {"id":2,"priority":1}
        user update_task {"id":"2,7","milestone":"Move"}
        user update_task {"id":5,"tags":"+boxes,-errand"}
        claude get_tasks {"project":"Garden"}
        claude get_tasks {"project":"Garden"}
        claude get_history {"since":"last_look"}
        claude get_history {"since":"last_look"}
        claude get_history {"id":2}
        claude get_history {"actor":"user","project":"Home","limit":3}
    "#,
    );
}

#[test]
fn errors() {
    snapshot(
        "errors",
        HOME,
        r#"
        claude add_task {"title":"  "}
        claude add_task {"title":"x","due":"2027-02-30"}
        claude add_task {"title":"x","prority":1}
        claude add_task {"title":"x","priority":9}
        claude add_task {"title":"x","repeat":"sometimes"}
        claude add_task {"title":"x","milestone":"Launch"}
        claude update_task {"id":99,"title":"x"}
        claude update_task {"id":3,"after":"4"}
        claude update_task {"id":2,"status":"sleeping"}
        claude get_tasks {"project":"Hom"}
        claude get_tasks {"limit":"many"}
        claude complete_task {"id":"passport"}
        claude undo
        claude get_task
    "#,
    );
}

#[test]
fn requests_that_must_work_in_one_call() {
    let given = r#"
        user add_task {"title":"請求書を送る\n部屋を片づける\n本を返す\n歯医者を予約\n企画書","project":"仕事","due":"2026-12-28"}
    "#;
    snapshot(
        "requests",
        given,
        r#"
        claude add_task {"title":"年賀状を書く","due":"今週末","quote":"期限は今週末"}
        claude update_task {"id":6,"due":"来週"}
        claude update_task {"priority":4,"each":[{"id":1,"due":"来週の火曜"},{"id":2,"due":"+3d"},{"id":3,"due":"+1w"},{"id":4,"due":"1月6日"},{"id":5,"due":"+5bd"}]}
        claude undo
        claude add_task {"project":"Release","parent":"$1","each":[{"title":"Release 2.0"},{"title":"Freeze"},{"title":"Test","after":"$2"},{"title":"Fix","after":"$3"},{"title":"Write notes","after":"$4"},{"title":"Tag","after":"$5"},{"title":"Announce","after":"$6"}]}
        claude complete_task {"id":"1,8"}
        wait 10d
        claude get_tasks {"done":"last month"}
        claude get_task_by_id {"id":6}
    "#,
    );
}

#[test]
fn trends() {
    let week = r#"
        user add_task {"title":"a\nb\nc","project":"Work","due":"in 2 days"}
        wait 60m
        user update_task {"id":"$A,$B","status":"doing"}
        user update_task {"id":"$B,$C","due":"+2d","waiting_on":"a reply"}
        wait 1d
        user complete_task {"id":"$A"}
        user update_task {"id":"$B,$C","waiting_on":""}
        wait 4d
        user complete_task {"id":"$B"}
        wait 2d
    "#;
    let numbered = |n: u32| {
        week.replace("$A", &(3 * n + 1).to_string())
            .replace("$B", &(3 * n + 2).to_string())
            .replace("$C", &(3 * n + 3).to_string())
    };
    snapshot(
        "trends",
        &(0..3).map(numbered).collect::<String>(),
        "claude get_trends\nclaude get_trends {\"days\":7}",
    );
}

#[test]
fn the_manual_has_the_tools_as_defined() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/tools.md");
    let manual = std::fs::read_to_string(path).unwrap();
    let mark = "<!-- Generated from the definitions. To update: UPDATE_DOCS=1 cargo test -->\n";
    let current = format!(
        "{}{mark}{}",
        manual.split(mark).next().unwrap(),
        handler_domain::tools::reference()
    );
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &current).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), current);
}

#[test]
fn schedule() {
    let given = r#"
        user add_task {"title":"Dentist","due":"thu 2-3pm","remind":"1h before"}
        user add_task {"title":"Pickup","repeat":"every mon and thu 5pm","estimate":"30m"}
        user add_task {"title":"Offsite","due":"mon-tue","project":"Work"}
        user add_task {"title":"Draft","project":"Work","plan":"thu 9am","estimate":"4h","due":"jan 8","priority":1}
        user add_task {"title":"Review","project":"Work","after":"4","estimate":"1h","due":"thu"}
        user add_task {"title":"Pay the gas","due":"thu"}
        user add_task {"title":"Tax return","estimate":"6h"}
        user add_task {"title":"Late fee","due":"dec 20","estimate":"15m"}
        user set_milestone {"name":"Launch","due":"wed","project":"Work"}"#;
    let script = r#"
        claude get_schedule {"hours":4}
        claude get_schedule {"period":"thu","project":"Work"}
        claude get_schedule {"period":"next week","hours":4,"propose":true}
        claude get_tasks {"due":"next week"}
        claude update_task {"id":1,"due":"+1d","remind":"前日9時"}
        claude update_task {"id":"2@2026-12-31","status":"skip"}
        claude update_task {"id":4,"shift":"+1d"}
        claude get_schedule {"period":"last week","propose":true}
        claude get_schedule {"hours":"lots"}"#;
    snapshot("schedule", given, script);
}
