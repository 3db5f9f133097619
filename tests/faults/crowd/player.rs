//! Sends a command again and again under one key, to any node, until it is answered.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use tokio::time::{sleep, timeout};

use super::line::Line;
use super::{Hall, count};
use crate::support::{Client, Value, code, fault, json, mutation};

/// Short, so that a retry often overtakes an attempt that is still under way.
const FIRST_WAIT: Duration = Duration::from_millis(250);
const FIRST_PAUSE: Duration = Duration::from_millis(25);
const LONGEST_PAUSE: Duration = Duration::from_millis(400);

pub struct Player {
    hall: Arc<Hall>,
    member: Client,
    uses_socket: bool,
    node: usize,
    line: Option<Line>,
    random: Rng,
}

impl Player {
    pub fn new(hall: &Arc<Hall>, member: usize, mut random: Rng) -> Self {
        Self {
            member: hall.members[member % hall.members.len()].clone(),
            uses_socket: random.bool(),
            node: random.usize(..hall.nodes.len()),
            line: None,
            hall: hall.clone(),
            random,
        }
    }

    /// The game in the reply, or else the refusal.
    pub async fn command(&mut self, name: &str, mut input: Value) -> Result<Value, String> {
        input["idempotencyKey"] = self.random.u64(..).to_string().into();
        let (mut wait, mut pause) = (FIRST_WAIT, FIRST_PAUSE);
        loop {
            if self.random.u8(..10) == 0 {
                self.change_node();
            }
            match timeout(wait, self.attempt(name, &input)).await {
                Ok(Some(reply)) if fault(&reply) == "UNAVAILABLE" => count(&self.hall.unavailable),
                Ok(Some(mut reply)) => {
                    if reply.get("errors").is_some() || code(&reply["data"][name]) != "OK" {
                        return Err(format!("{name} {input} got {reply}"));
                    }
                    count(&self.hall.from_nodes[self.node]);
                    return Ok(reply["data"][name]["game"].take());
                }
                Ok(None) => {}
                Err(_) => wait *= 2,
            }
            count(&self.hall.retries);
            self.change_node();
            sleep(pause).await;
            pause = LONGEST_PAUSE.min(2 * pause);
        }
    }

    fn change_node(&mut self) {
        (self.node, self.line) = (self.random.usize(..self.hall.nodes.len()), None);
    }

    async fn attempt(&mut self, name: &str, input: &Value) -> Option<Value> {
        let client = self.member.beside(&self.hall.nodes[self.node]);
        let (query, variables) = (mutation(name), json!({ "input": input }));
        if !self.uses_socket {
            return client.try_request(&query, variables).await.ok();
        }
        if self.line.is_none() {
            self.line = Line::open(&client).await;
        }
        let line = self.line.as_mut()?;
        line.start(&query, variables).await?;
        line.next().await
    }
}
