use crate::play::{CONTENT, Play, YARD, yard_map};
use kareta::FaultCause;
use lamplight::{FILES, art, content::Content, ui::Speech};

#[test]
fn every_name_that_a_script_uses_is_on_the_stage() {
    assert_eq!(lamplight::slips(&Play::of(&CONTENT, false).0), []);
}

#[test]
fn a_misspelt_object_state_or_event_in_a_script_is_found_before_it_runs() {
    let clam = FILES.iter().find(|file| file.0 == "cave/clam.kareta").unwrap();
    for (right, wrong, cause) in [
        ("obj=\"camera\"", "obj=\"camra\"", FaultCause::NoObject("camra".into())),
        ("until=\"closed\"", "until=\"shut\"", FaultCause::NoState("shut".into())),
        ("ev=Say", "ev=Sya", FaultCause::NoEvent("Sya".into())),
    ] {
        let text = clam.1.replacen(right, wrong, 1);
        let content = Content::read(&[&[(clam.0, &*text)], FILES].concat()).unwrap();
        let slips = lamplight::slips(&Play::of(&content, false).0);
        assert_eq!(slips.into_iter().map(|it| (it.file, it.cause)).collect::<Vec<_>>(), [(clam.0, cause)]);
    }
}

#[test]
fn the_folder_gives_the_game_that_is_built_in() {
    let content = Content::read_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/assets").as_ref()).unwrap();
    let [read, built_in] = [&content, &*CONTENT].map(|it| lamplight::save(&Play::of(it, false).0).unwrap());
    assert!(read == built_in);
    assert_eq!(content.rooms.len(), 5);
}

#[test]
fn every_script_is_listed_and_every_picture_is_drawn() {
    for (name, text) in FILES.iter().filter(|file| file.0.contains(".kareta")) {
        assert!(CONTENT.scripts.contains_key(*name), "{name}");
        let named = ["res=\"", "ev=Add(\""].into_iter().flat_map(|before| text.split(before).skip(1));
        for picture in named.filter_map(|rest| rest.split('"').next()).filter(|&it| it != "prose") {
            assert!(art::size(picture).is_some(), "{name} shows {picture}");
        }
    }
}

#[test]
fn every_page_has_a_speaker_and_fits_its_box() {
    let mut play = Play::yard(&[], "", &[]);
    let speeches = FILES.iter().flat_map(|file| file.1.split("ev=Say(\"").skip(1));
    speeches.for_each(|rest| play.0.signal_with("speech", "Say", rest.split('"').next().unwrap()));
    let pages = &play.run(0).0.iter::<Speech>().next().unwrap().1.pages;
    assert!(pages.len() > 50);
    for (speaker, words) in pages {
        assert!(!speaker.is_empty() && words.lines().count() <= 3, "{speaker}: {words}");
    }
}

#[test]
fn a_mistake_in_the_main_file_is_named_with_its_line() {
    let read = |line: &str| {
        let (main, map) = (format!("\u{feff}{YARD}\r\n{line}"), yard_map(&[]).replace('\n', "\r\n"));
        let own = [("main.txt", &*main), ("yard/map.txt", &map), ("bad.kareta", "st = a { wiat {} }")];
        Content::read(&[&own, FILES].concat()).map(drop)
    };
    assert_eq!(read("orb 1 2 // A guard."), Ok(()));
    for (line, mistake) in [
        ("orb 1", "main.txt:5: a number is missing"),
        ("orb 1 two", "main.txt:5: `two` is not a number"),
        ("orb 1 2 3", "main.txt:5: `3` is one word too many"),
        ("ord 1 2", "main.txt:5: no line begins with `ord`"),
        ("item spoon 1 2", "main.txt:5: no picture is named `spoon`"),
        ("thing gone.kareta 1 2", "main.txt:5: there is no file gone.kareta"),
        ("thing bad.kareta 1 2", "main.txt:5: bad.kareta:1:10: "),
        ("door gate 1 2 attic 1 2", "main.txt:5: no room is named `attic`"),
        ("door gate 1 2 yard 9 10", "main.txt:5: 9 10 is in stone, or outside the map of `yard`"),
        ("start yard 40 9", "main.txt:5: 40 9 is in stone, or outside"),
        ("room yard sky_sea sand shanty drop Again", "main.txt:5: there is already a room `yard`"),
    ] {
        assert!(read(line).is_err_and(|found| found.starts_with(mistake)), "{:?}", read(line));
    }
}
