//! Follows one game, and after any break resumes from the last version seen, on any node.

use std::sync::Arc;
use std::time::Duration;

use domain::Recorded;
use fastrand::Rng;
use tokio::sync::watch;

use super::Hall;
use super::line::Line;
use crate::support::{fault, json};

const EVENTS: &str = "subscription($game: ID!, $after: Int!) { gameEvents(gameId: $game, afterVersion: $after) { record } }";

/// Ends only with an answer that should never come.
pub async fn follow(
    hall: Arc<Hall>,
    game: String,
    seen: watch::Sender<Vec<Recorded>>,
    mut random: Rng,
) -> String {
    loop {
        let after = seen.borrow().last().map_or(0, |event| event.version.0);
        let until_broken = async {
            let mut line = Line::open(&hall.nodes[random.usize(..hall.nodes.len())]).await?;
            line.start(EVENTS, json!({ "game": game, "after": after })).await?;
            loop {
                let reply = line.next().await.filter(|reply| fault(reply) != "UNAVAILABLE")?;
                let Some(record) = reply["data"]["gameEvents"]["record"].as_str() else {
                    return Some(format!("a watcher who resumed after {after} got {reply}"));
                };
                seen.send_modify(|seen| seen.push(serde_json::from_str(record).unwrap()));
            }
        };
        if let Some(surprise) = until_broken.await {
            return surprise;
        }
        tokio::time::sleep(Duration::from_millis(random.u64(..500))).await;
    }
}
