//! Serves HTTP on one connection, within the limits that hold before there is a request.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::body::to_bytes;
use axum::extract::ConnectInfo;
use axum::http::header::CONNECTION;
use axum::http::{HeaderValue, StatusCode};
use axum::response::Response;
use futures_util::TryFutureExt;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{self, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tower::ServiceExt;

use super::formats::{Format, Rejection};
use crate::app::App;
use crate::platform::limits::HEADER_BYTES;
use crate::platform::quotas::subscriber;

/// hyper refuses more than this with a bare 431. Up to here `middleware` refuses, naming the limit.
const READ_BUFFER: usize = 2 * HEADER_BYTES;
/// How long a rejected client has to read the response.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);
/// How long a stopping node waits for a proxy's next request on an open connection. Closing it could
/// race with that request, and a proxy does not retry a POST. The shipped proxies close an idle
/// connection in half this time.
const LAST_REQUEST: Duration = Duration::from_secs(1);

pub async fn serve_connection(
    stream: TcpStream,
    peer: SocketAddr,
    app: Arc<App>,
    router: Router,
    stopping: CancellationToken,
) {
    // A proxy's connections are not limited, since they carry everyone's requests.
    let counted = (!app.platform.config.is_proxy(peer.ip())).then(|| subscriber(peer.ip()));
    let _lease = match counted.map(|address| app.platform.resources.accept(address)).transpose() {
        Ok(lease) => lease,
        Err(error) => return reject(stream, error.into()).await,
    };
    // Moves are small, and Nagle's algorithm would delay each by 40 ms.
    _ = stream.set_nodelay(true);
    #[cfg(target_os = "linux")]
    {
        _ = socket2::SockRef::from(&stream)
            .set_tcp_user_timeout(Some(crate::platform::limits::UNREAD_TIME));
    }

    // Until a request shows otherwise, the peer may be a proxy.
    let is_direct = AtomicBool::new(false);
    let service = service_fn(|mut request: hyper::Request<Incoming>| {
        is_direct.store(!request.headers().contains_key("x-forwarded-for"), Ordering::Relaxed);
        request.extensions_mut().insert(ConnectInfo(peer));
        router.clone().oneshot(request).map_ok(|response| close_if(&stopping, response))
    });
    let time = app.platform.config.header_time;
    let mut connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(time)
        .max_buf_size(READ_BUFFER)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    match stopping.run_until_cancelled(&mut connection).await {
        None => {
            if !is_direct.load(Ordering::Relaxed)
                && timeout(LAST_REQUEST, &mut connection).await.is_ok()
            {
                return;
            }
            std::pin::Pin::new(&mut connection).graceful_shutdown();
            _ = connection.await;
        }
        Some(Err(error)) if error.is_timeout() => {
            // An idle connection has sent no request, so it is closed without a response.
            if let Some(parts) = connection.into_parts().filter(|it| !it.read_buf.is_empty()) {
                reject(parts.io.into_inner(), Rejection::timed_out("headers", time)).await;
            }
        }
        Some(_) => {}
    }
}

/// Tells the peer of a stopping node to send nothing more on this connection.
fn close_if(stopping: &CancellationToken, mut response: Response) -> Response {
    if stopping.is_cancelled() && response.status() != StatusCode::SWITCHING_PROTOCOLS {
        response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    }
    response
}

/// Writes the response directly, since hyper responds only to a complete request.
async fn reject(mut stream: TcpStream, rejection: Rejection) {
    let (head, body) = Format::Json.rejection(rejection).into_parts();
    let body = to_bytes(body, usize::MAX).await.unwrap_or_default();
    let mut text = format!("HTTP/1.1 {}\r\n", head.status);
    for (name, value) in &head.headers {
        text += &format!("{name}: {}\r\n", value.to_str().unwrap_or_default());
    }
    text += &format!("content-length: {}\r\nconnection: close\r\n\r\n", body.len());
    let respond = async {
        stream.write_all(&[text.as_bytes(), &body].concat()).await?;
        stream.shutdown().await?;
        // Closing with the request unread would reset the connection, and lose the answer.
        io::copy(&mut stream, &mut io::sink()).await
    };
    _ = timeout(CLOSE_TIMEOUT, respond).await;
}
