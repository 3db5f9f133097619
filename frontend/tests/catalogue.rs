//! What the app must have for each thing that `domain` lists.
//!
//! Refusals are looked up by a key made at run time, so the bundler cannot see that one is missing.
//! It does check that the other languages have every English key and no other variables.

use std::{fs, path::Path};

use domain::{Position, Preset, reasons};

#[test]
fn every_reason_has_a_message_that_uses_only_its_arguments() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("locales/en-US");
    let files =
        fs::read_dir(folder).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    let english = files.collect::<Vec<_>>().join("\n");

    let mut faults = Vec::new();
    for reason in reasons::ALL {
        let start = format!("refusal-{} =", reason.name);
        let mut lines = english.lines().skip_while(|line| !line.starts_with(&start));
        let Some(first) = lines.next() else {
            faults.push(format!("{} has no message", reason.name));
            continue;
        };
        let message: String = [first]
            .into_iter()
            .chain(lines.take_while(|line| line.starts_with([' ', '}'])))
            .collect();
        for variable in message.split('$').skip(1).filter_map(|rest| rest.split([' ', '}']).next())
        {
            let comes_with_cell =
                ["row", "column"].contains(&variable) && reason.template.contains("{cell}");
            if !reason.template.contains(&format!("{{{variable}}}")) && !comes_with_cell {
                faults.push(format!("{} has no argument {variable}", reason.name));
            }
        }
    }

    assert_eq!(faults, [""; 0]);
}

/// The bundler then fails unless the preset has a name and a description in every language.
#[test]
fn every_preset_has_a_file_in_games_with_the_size_of_its_board() {
    for preset in Preset::ALL {
        let path = format!("{}/games/{}.json", env!("CARGO_MANIFEST_DIR"), preset.slug());
        let game: serde_json::Value =
            serde_json::from_str(&fs::read_to_string(&path).expect(&path)).unwrap();
        let last = Position::new(&preset.rules()).map(|position| position.area().bottom_right);

        assert_eq!(
            ["rows", "columns"].map(|side| game["device"][side].as_i64()),
            [last.map(|it| it.row), last.map(|it| it.column)].map(|at| Some(i64::from(at?) + 1)),
            "{path}"
        );
    }
}
