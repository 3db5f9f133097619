//! Cursors that no list gave out.

use base64::prelude::*;

use crate::support::*;

on_both_databases!(any_cursor_gives_a_page_or_a_refusal);

async fn any_cursor_gives_a_page_or_a_refusal(site: Site) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    ben.command("resign", &ann.start(crate::ratings::rated(), &ben).await).await;
    ann.say(&json!({}), "hello").await;
    assert!(site.run(&["grant-moderator", "Ann"]).status.success());
    let lists = ["games(", "players(", "players(online: true", "players(online: false", "reports("]
        .into_iter()
        .chain(["leaderboard(preset: TIC_TAC_TOE", "chat(room: {}"]);
    let pages = lists.enumerate().map(|(alias, list)| {
        format!("list{alias}: {list} after: $after) {{ pageInfo {{ endCursor }} }}")
    });
    let query = format!("query($after: String) {{ {} }}", pages.collect::<String>());
    let after = async |text| ann.try_request(&query, json!({ "after": text })).await.unwrap();
    // The leaderboard reads the first half as a float.
    let edges = [i64::MIN, -1, 0, i64::MAX, f64::INFINITY.to_bits() as i64];

    for (key, id) in edges.into_iter().flat_map(|key| [i64::MIN, 0, i64::MAX].map(|id| (key, id))) {
        let bytes = [key.to_be_bytes(), id.to_be_bytes()].concat();
        let reply = after(BASE64_URL_SAFE_NO_PAD.encode(bytes)).await;
        assert_eq!(fault(&reply), "none", "{key} {id}: {reply}");
    }
    for text in ["", "AAAA", "\0", "مؤشر", &"A".repeat(23)] {
        assert_eq!(fault(&after(text.into()).await), "INVALID_INPUT", "{text:?}");
    }
}
