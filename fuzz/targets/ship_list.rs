//! Any text gives a refusal that can be shown, or ships that can be stored and read back.

#![no_main]

use domain::marking::MarkingRules;
use domain::{duel::DuelRules, ship_list};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rules = ship_list::read(text).and_then(|list| {
        _ = DuelRules::classic().fleet(&list.ships);
        MarkingRules::new(list.size.unwrap_or(30), list.ships)
    });
    match rules {
        Ok(rules) => {
            let stored = serde_json::to_string(&rules).unwrap();
            assert_eq!(serde_json::from_str::<MarkingRules>(&stored).unwrap(), rules);
            let pasted = ship_list::read(&stored).unwrap();
            let pasted = MarkingRules::new(pasted.size.unwrap(), pasted.ships).unwrap();
            let cells = |rules: &MarkingRules| -> Vec<_> {
                rules.ships().iter().map(|ship| ship.cells.clone()).collect()
            };
            assert_eq!(cells(&pasted), cells(&rules));
        }
        Err(refusal) => assert!(refusal.to_string().len() < 1_000, "{refusal}"),
    }
});
