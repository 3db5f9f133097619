//! Ordinary variants of a ship list give the same board, or a message that names the cause.

use gridfold_domain::{Refusal, Ship, marking::MarkingRules, ship_list};

const FLEET: &str = "Carrier: a1 a2 a3 / Destroyer: b7 b8";

fn rules(list: &str) -> Result<MarkingRules, Refusal> {
    MarkingRules::new(10, ship_list::read(list)?.ships)
}

/// The ships on a 10 x 10 board, or the message.
fn board(list: &str) -> String {
    let line = |ship: &Ship| {
        let cells: Vec<_> = ship.cells.iter().map(ToString::to_string).collect();
        format!("{}: {}", ship.name, cells.join(" "))
    };
    match rules(list) {
        Ok(rules) => rules.ships().iter().map(line).collect::<Vec<_>>().join(" / "),
        Err(refusal) => refusal.to_string(),
    }
}

fn assert_all_give_the_fleet(lists: &[&str]) {
    for list in lists {
        assert_eq!(board(list), FLEET, "from {list:?}");
    }
}

fn assert_messages(cases: &[(&str, &str)]) {
    for (list, start) in cases {
        assert!(board(list).starts_with(start), "{list:?} gave {:?}", board(list));
    }
}

#[test]
fn typed_lines() {
    assert_all_give_the_fleet(&[
        "Carrier: A1 A2 A3\nDestroyer, b7-b8",
        "Carrier A1 a2 A3\nDestroyer B7, B8",
        "Carrier:A1,A2,A3\nDestroyer:B7;B8",
        "Carrier - A1 to A3\nDestroyer = B7 and B8.",
        "Carrier: A3–A1\nDestroyer: B7..B8",
        "Carrier: A1-3\nDestroyer, B7:B8",
        "Carrier : (A1) (A2) (A3)\nDestroyer\u{a0}: [B7, B8]",
        "1. Carrier: A1-A3\n2) Destroyer: B7-B8",
        "- Carrier: A1-A3\n• Destroyer: B7-B8",
        "Carrier: A١، A٢، A٣\nDestroyer: \u{200e}B7\u{200f} B8\u{200b}",
    ]);
}

#[test]
fn saved_files() {
    assert_all_give_the_fleet(&[
        "\u{feff}Carrier: A1-A3\r\nDestroyer: B7-B8\r\n",
        "Carrier: A1-A3\rDestroyer: B7-B8",
        "\n\n  Carrier: A1-A3  \n \t\nDestroyer: B7-B8\n\n",
        "Name,Cell 1,Cell 2,Cell 3\nCarrier,A1,A2,A3\nDestroyer,B7,B8,\n,,,",
        "sep=;\nname;cells\nCarrier;A1 A2 A3\nDestroyer;B7 B8",
        "\tCarrier\tA1\tA2\tA3\n\tDestroyer\tB7\tB8\t",
        "\"name\",\"cells\"\n\"Carrier\",\"A1, A2, A3\"\n\"Destroyer\",\"B7-B8\"\n\"\",\"\"",
        "\"Carrier: A1, A2, A3\"\n\"Destroyer, B7, B8\"",
        "| Ship | Cells |\n|---|---|\n| Carrier | A1-A3 |\n| Destroyer | B7 B8 |",
    ]);
}

#[test]
fn tables_are_read_by_their_header() {
    assert_all_give_the_fleet(&[
        "cells,name\nA1 A2 A3,Carrier\n\"B7,B8\",Destroyer",
        ",name,length,cells,notes\n0,Carrier,3,A1-A3,checked\n1,Destroyer,2,B7 B8,",
        "Fleet\nShip;Start;End\nCarrier;A1;A3\nDestroyer;B8;B7",
        "| Cell 1 | Cell 2 | Nom |\n|-|-|-|\n| A1 | A2-A3 | Carrier |\n| B7 | B8 | Destroyer |",
    ]);
    assert_messages(&[
        ("name,cells,notes\nRaft,A1,A2", "Line 2: “A2” does not fit the header"),
        ("cells,name\nA1,A2,Raft", "Line 2: “Raft” does not fit the header"),
    ]);
}

#[test]
fn a_row_of_totals_is_skipped_and_reported() {
    for (ships, total) in [
        ("name,cells,size\nCarrier,A1-A3,3\nDestroyer,B7-B8,2\n", "Total,,5"),
        ("name,cells,size\nCarrier,A1-A3,3\nDestroyer,B7-B8,2\n,,", "5"),
        ("name,cells\nCarrier,A1-A3\nDestroyer,B7-B8\n", "\"Grand Total\",\"5\""),
        ("Nom;Début;Fin\nCarrier;A1;A3\nDestroyer;B7;B8\n", "Somme;2;2"),
        ("Carrier: A1-A3\nDestroyer: B7-B8\n", "TOTAL: 2 ships, 5 cells"),
        ("Carrier: A1-A3\nDestroyer: B7-B8\n", "المجموع: ٥"),
    ] {
        let list = format!("{ships}{total}");

        assert_all_give_the_fleet(&[&list]);
        assert_eq!(ship_list::read(&list).unwrap().totals, [total]);
    }
    assert_eq!(board("Raft: J1\nTotal: A1 A2"), "Raft: j1 / Total: a1 a2");
}

#[test]
fn a_table_may_have_a_row_for_each_cell() {
    assert_all_give_the_fleet(&[
        "ship,cell\nCarrier,A1\nCarrier,A2\nCarrier,A3\nDestroyer,B7\nDestroyer,B8",
        "Carrier,A1\nDestroyer,B8\nCarrier,A3\nDestroyer,B7\nCarrier,A2",
        "cell;ship;hit\nA1;Carrier;no\nA2;Carrier;no\nA3;Carrier;\nB7;Destroyer;\nB8;Destroyer;",
        "Carrier,A1\nCARRIER,A2\nCarrier.,A3\nDestroyer,B7\nＤｅｓｔｒｏｙｅｒ,B8",
        "ship,cell\nCarrier,A1\n,A2\n,A3\nDestroyer,B7\n,B8",
        "id,ship,cell\n1,Carrier,A1\n2,,A2\n3,,A3\n4,Destroyer,B7\n5,,B8",
    ]);
}

#[test]
fn a_field_in_quotes_may_run_over_several_lines() {
    for list in [
        "name,cells\n\"Grey\nHeron\",A1-A3",
        "\"Grey \r\n\r\n Heron\r\n\";\"A1\r\nA2\r\nA3\"",
        "cells,\"Ship\nname\",notes\nA1-A3,\"Grey\nHeron\",\"The \"\"old\"\" one,\nwas C5\"",
        r#"{"Grey\nHeron":"A1-A3"}"#,
    ] {
        assert_eq!(board(list), "Grey Heron: a1 a2 a3", "from {list:?}");
    }
    assert_eq!(board("5\" gun: A1\n6\" gun: C1"), "5\" gun: a1 / 6\" gun: c1");
}

#[test]
fn a_name_is_as_a_keyboard_types_it() {
    for list in [
        "Nin\u{303}a: A1 A2",
        "Nin\u{303}a,A1\nNi\u{f1}a,A2",
        "Nom;De\u{301}but;Fin;Notes\nNin\u{303}a;A1;A2;",
        r#"{"Nin\u0303a":"A1 A2"}"#,
    ] {
        assert_eq!(board(list), "Ni\u{f1}a: a1 a2", "from {list:?}");
    }
}

#[test]
fn json() {
    assert_all_give_the_fleet(&[
        r#"[{"name":"Carrier","cells":["A1","a2","A3"]},{"name":"Destroyer","cells":"B7-B8"}]"#,
        "```json\n// Mine\n{\"Carrier\":\"A1-A3\",\"Destroyer\":[[6.0,1.0],[\"7\",\"1\"]]}\n```",
        r#"{"Carrier":["A1-A3"],"Destroyer":[[6,1],[7,1]]}"#,
        r#"{"title":"Mine","Ships":[{"Name":" Carrier ","Cells":"A1-A3","colour":null},
            {"cells":[{"row":6,"column":1},{"row":7,"col":1}],"name":"Destroyer"}]}"#,
        "\u{feff}\r\n{\"fleet\":{\"Carrier\":{\"cells\":\"A1-A3\"},\"Destroyer\":\"B7 B8\"}}",
    ]);
}

#[test]
fn json_keeps_its_order_its_repeated_names_and_its_size() {
    let list = r#"{"Sub":"C1","size":12,"Boat":"A1","Sub":"E1"}"#;

    assert_eq!(board(list), "Sub: c1 / Boat: a1 / Sub: e1");
    assert_eq!(ship_list::read(list).unwrap().size, Some(12));
    assert_eq!(board(r#"[["A1"],["C1"]]"#), "Ship 1: a1 / Ship 2: c1");
}

#[test]
fn every_line_that_is_not_a_ship_is_reported() {
    let list = "My fleet:\nName, Cells\nCarrier: A1-A3\n# Raft: J1\nDestroyer: B7-B8";

    assert_eq!(board(list), FLEET);
    assert_eq!(ship_list::read(list).unwrap().titles, ["My fleet:", "# Raft: J1"]);
    let table = "| Ship | Cells |\n| --- | --- |\n| Carrier | A1-A3 |";
    assert_eq!(ship_list::read(table).unwrap().titles, [""; 0]);
}

#[test]
fn names_stay_as_they_are() {
    for (list, expected) in [
        ("#1: A1\n#2: C1", "#1: a1 / #2: c1"),
        ("Boat U2: A1 C3", "Boat U2: a1 c3"),
        ("Sub1 A1", "Sub1: a1"),
        ("Reef, A1, C3", "Reef: a1 c3"),
        ("Reef\tA1\tC3", "Reef: a1 c3"),
        ("Sub: A1\nSub: C1", "Sub: a1 / Sub: c1"),
        ("\"Niña, the \"\"small\"\"\",A1", "Niña, the \"small\": a1"),
        ("الغواصة: A1", "الغواصة: a1"),
        ("<b>{ship}</b>: A1", "<b>{ship}</b>: a1"),
    ] {
        assert_eq!(board(list), expected);
    }
}

#[test]
fn an_ambiguous_line_is_named() {
    assert_messages(&[
        ("Raft: J1\nA1 A2", "Line 2: “A1” could be a name or a cell."),
        ("Boat J2, A1, A2", "Line 1: “J2” could be a name or a cell."),
        ("Eel,C1-C3\nSub,A1\nSub,A2", "Line 3: this could be more of the Sub above"),
        ("Sub,A1\nSub,A2\nEel,J1\nSub,C1", "Line 4: this could be more of the Sub above"),
        ("name,cells,size\nRaft,J1,1\nCarrier,,3", "Line 3: Carrier has no cells."),
        ("Carrier:\nRaft: J1", "Line 1: Carrier has no cells."),
        ("Raft: J1\n\nCarrier", "Line 3: Carrier has no cells."),
    ]);
}

#[test]
fn an_unreadable_list_gets_its_cause() {
    assert_messages(&[
        ("", "The list has no ships."),
        ("Just a title", "The list has no ships."),
        ("Carrier: A1 2A", "Line 1: “2A” is not a cell."),
        ("Eel,J1\n\"Big raft,A1\nSub,C1", "Line 2: a quotation mark is not closed."),
        ("\"Big raft,A1\n\"Sub\",C1", "Line 1: a quotation mark is not closed."),
        ("\"Big\nraft\",A1\nSub,1C", "Line 3: “1C” is not a cell."),
        (r#"{"Raft":[[0.5,1]]}"#, "Ship 1 needs “cells”"),
        ("Carrier: A1-", "Line 1: “-” is not a cell."),
        ("Carrier: A1-C3", "Line 1: a1 and c3 are not in one row or column."),
        ("Raft: J1\nNi\u{fffd}a: A1", "Line 2 is not readable text."),
        ("R\0a\0f\0t\0", "Line 1 is not readable text."),
        ("Eel: A1-A2000000000", "The ships cover more than 100000 cells"),
        ("[\n{\"name\": }]", "Line 2, column 10: this is not valid JSON."),
        (r#"[["A1"],{"name":"Raft"}]"#, "Ship 2 needs “cells”"),
        (r#"{"size":"big","Raft":"A1"}"#, "The “size” must be a whole number."),
    ]);
}

#[test]
fn an_impossible_fleet_gets_the_ship_and_the_cell() {
    assert_messages(&[
        ("Carrier: A1-A3\nRaft: A2", "Raft overlaps Carrier at cell a2"),
        ("Raft: K1", "Raft has cell k1"),
        ("Raft: A0", "Raft has cell a0"),
        ("Raft: A1 a1", "Raft lists cell a1"),
        (r#"{"Raft":[]}"#, "Raft has no cells."),
    ]);
}

#[test]
fn any_mix_of_fragments_is_read_or_refused_with_a_whole_message() {
    let fragments: Vec<_> = "A1/b2/Raft/é/٣/7/:/：/,/\t/ /-/../\"/\n/#/[".split('/').collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut read = 0;
    for _ in 0..20_000 {
        let list: String = (0..8).filter_map(|_| rng.choice(&fragments).copied()).collect();
        match rules(&list) {
            Ok(_) => read += 1,
            Err(refusal) => assert!(!refusal.to_string().contains('?'), "{list:?}: {refusal}"),
        }
    }
    assert!(read > 0);
}
