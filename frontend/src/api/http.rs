//! Queries and mutations over HTTP, with a timeout, and with retries where those are safe.

use gloo_timers::future::TimeoutFuture;
use serde_json::Value;
use web_sys::{AbortSignal, RequestCredentials};

use super::{
    Failure, Operation, Request, TIMEOUT_MS, backoff, ban, failure::data_of, operation::read, proxy,
};

use crate::host;

const RETRIES: u32 = 3;

pub async fn query<O: Operation>(variables: O::Variables) -> Result<O::Data, Failure> {
    read(fetch(&Request::new::<O>(variables), true).await?)
}

/// Retried only when its input has an `idempotencyKey`. A `userError` comes back as a failure.
pub async fn mutate<O: Operation>(variables: O::Variables) -> Result<O::Data, Failure> {
    let request = Request::new::<O>(variables);
    read(fetch(&request, request.has_key()).await?)
}

/// Like [`mutate`], for a mutation that is chosen at run time and whose reply does not matter.
pub async fn send(request: &Request) -> Result<(), Failure> {
    fetch(request, request.has_key()).await.map(drop)
}

pub(super) async fn fetch(request: &Request, may_repeat: bool) -> Result<Value, Failure> {
    let mut failures = 0;
    loop {
        match post(request).await {
            // That reply cleared a stale cookie, and nothing was carried out.
            Err(Failure::SignedOut) if failures == 0 => {}
            Err(Failure::Banned) if failures == 0 => ban::set_unread(true),
            Err(Failure::Unreachable | Failure::Unavailable)
                if may_repeat && failures < RETRIES =>
            {
                TimeoutFuture::new(backoff::pause_ms(failures)).await;
            }
            result => {
                proxy::note_reply(&result);
                return result;
            }
        }
        failures += 1;
    }
}

async fn post(request: &Request) -> Result<Value, Failure> {
    let body = serde_json::to_string(request).expect("a request is plain data");
    let exchange = async {
        let reply = gloo_net::http::Request::post("/graphql")
            .header("Content-Type", "application/json")
            .credentials(if host::is_embedded() {
                RequestCredentials::Omit
            } else {
                RequestCredentials::SameOrigin
            })
            .abort_signal(Some(&AbortSignal::timeout_with_u32(TIMEOUT_MS)))
            .body(body)?
            .send()
            .await?;
        reply.text().await
    };
    let text = exchange.await.map_err(|_| Failure::Unreachable)?;
    // A proxy answers in HTML when the server behind it is down.
    data_of(serde_json::from_str(&text).map_err(|_| Failure::Unavailable)?)
}
