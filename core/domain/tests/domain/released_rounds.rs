//! The first release's `Folder` and `Round`, as a program written against it uses them.

use handler_domain::sync::{self, Round};

use crate::drive::{Computer, Folder, Moved};

#[test]
fn the_released_steps_still_play_a_round() {
    let drive = Folder::default();
    let round = |computer: &mut Computer, folder: sync::Folder| {
        let describe = |name: String| {
            let file = &drive.files.borrow()[&name];
            (name, file.bodies.len() as u64, file.modified)
        };
        let listing = drive.names().into_iter().map(describe).collect();
        let mut round = folder.begin(&computer.device.store, listing).unwrap();
        for file in std::mem::take(&mut round.unread) {
            let bodies = drive.files.borrow()[&file.0].bodies.clone();
            computer.device.receive(bodies.clone());
            round.merged(file, Round::ids_of(&bodies));
        }
        let (lacking, end) = round.lacking(&computer.device.store).unwrap();
        let name = Round::file_name(computer.device.env.seed);
        let written = (!lacking.is_empty()).then(|| (name.clone(), lacking.len() as u64));
        if written.is_some() {
            drive.put(&name, lacking);
        }
        let (folder, replaced) = round.finish(written, end);
        drive
            .files
            .borrow_mut()
            .retain(|name, _| !replaced.contains(name));
        folder
    };
    let [mut old, mut new] = [1, 2].map(Computer::new);
    new.add();
    new.round(&drive);
    let stored = r#"{"merged":[["a.sqlite",1]],"held":{"position":0,"digest":0}}"#;
    let mut folder = serde_json::from_str(stored).unwrap();
    for _ in 0..201 {
        old.add();
        folder = round(&mut old, folder);
    }
    assert_eq!((folder.position(), drive.names().len()), (202, 1));
    assert_eq!(new.round(&drive), Moved { read: 1, sent: 0 });
    assert_eq!(new.changes(), 202);
}
