//! A wire on the loopback interface that can be cut, stalled or made to lose a reply.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream, UnixStream};
use tokio::sync::watch;
use tokio::task::JoinSet;

/// PostgreSQL's "ready, and in no transaction", which follows every commit.
const COMMITTED: &[u8] = b"Z\0\0\0\x05I";

#[derive(Clone)]
pub enum Upstream {
    Nowhere,
    Port(SocketAddr),
    Socket(PathBuf),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Free,
    /// Nothing passes, and nothing is lost.
    Stalled,
    /// Requests pass, and their replies wait.
    OneWay,
}

#[derive(Clone)]
struct Wire {
    upstream: Upstream,
    flow: Flow,
    /// Connections are numbered from 1 as they come.
    opened: u64,
    cut_up_to: u64,
    forgotten_up_to: u64,
    /// See [`Relay::lose_commit_of`].
    doomed: Option<&'static [u8]>,
}

pub struct Relay {
    pub address: SocketAddr,
    wire: watch::Sender<Wire>,
    _accepting: JoinSet<()>,
}

impl Relay {
    pub async fn start(upstream: Upstream) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let wire = watch::Sender::new(Wire {
            upstream,
            flow: Flow::Free,
            opened: 0,
            cut_up_to: 0,
            forgotten_up_to: 0,
            doomed: None,
        });
        let (address, mut accepting) = (listener.local_addr().unwrap(), JoinSet::new());
        accepting.spawn(accept(listener, wire.clone()));
        Self { address, wire, _accepting: accepting }
    }

    pub fn lead_to(&self, upstream: Upstream) {
        self.wire.send_modify(|wire| wire.upstream = upstream);
    }

    pub fn set(&self, flow: Flow) {
        self.wire.send_modify(|wire| wire.flow = flow);
    }

    /// Closes every connection, with whatever was held up in it, and lets new ones flow.
    pub fn cut(&self) {
        self.wire.send_modify(|wire| (wire.cut_up_to, wire.flow) = (wire.opened, Flow::Free));
    }

    /// Every connection stays open at both ends and carries nothing ever again, as when a firewall
    /// has forgotten it. New ones flow.
    pub fn forget(&self) {
        self.wire.send_modify(|wire| (wire.forgotten_up_to, wire.flow) = (wire.opened, Flow::Free));
    }

    /// The next transaction that sends these bytes commits, and is cut off before it hears so.
    pub fn lose_commit_of(&self, bytes: &'static [u8]) {
        self.wire.send_modify(|wire| wire.doomed = Some(bytes));
    }

    pub fn has_lost_commit(&self) -> bool {
        self.wire.borrow().doomed.is_none()
    }
}

async fn accept(listener: TcpListener, wire: watch::Sender<Wire>) {
    loop {
        let (client, _) = listener.accept().await.unwrap();
        wire.send_modify(|wire| wire.opened += 1);
        let number = wire.borrow().opened;
        let connection = Connection { wire: wire.clone(), number, is_doomed: false.into() };
        tokio::spawn(connection.connect(client));
    }
}

struct Connection {
    wire: watch::Sender<Wire>,
    number: u64,
    is_doomed: AtomicBool,
}

impl Connection {
    async fn connect(self, client: TcpStream) -> io::Result<()> {
        client.set_nodelay(true)?;
        let upstream = self.wire.borrow().upstream.clone();
        match upstream {
            Upstream::Nowhere => Ok(()),
            Upstream::Socket(path) => self.carry(client, UnixStream::connect(path).await?).await,
            Upstream::Port(address) => {
                let server = TcpStream::connect(address).await?;
                server.set_nodelay(true)?;
                self.carry(client, server).await
            }
        }
    }

    async fn carry(
        &self,
        client: TcpStream,
        server: impl AsyncRead + AsyncWrite,
    ) -> io::Result<()> {
        let ((from_client, to_client), (from_server, to_server)) =
            (client.into_split(), tokio::io::split(server));
        tokio::select! {
            biased;
            () = self.until(|wire| self.number <= wire.cut_up_to) => Ok(()),
            ended = self.pass(from_client, to_server, false) => ended,
            ended = self.pass(from_server, to_client, true) => ended,
        }
    }

    async fn pass(
        &self,
        mut from: impl AsyncRead + Unpin,
        mut to: impl AsyncWrite + Unpin,
        is_reply: bool,
    ) -> io::Result<()> {
        let mut buffer = vec![0; 16 << 10];
        loop {
            let length = from.read(&mut buffer).await.unwrap_or(0);
            let bytes = &buffer[..length];
            self.until(|wire| {
                let flows = wire.flow == Flow::Free || wire.flow == Flow::OneWay && !is_reply;
                flows && self.number > wire.forgotten_up_to.max(wire.cut_up_to)
            })
            .await;
            if bytes.is_empty() || self.is_lost(bytes, is_reply) {
                return Ok(());
            }
            to.write_all(bytes).await?;
        }
    }

    fn is_lost(&self, bytes: &[u8], is_reply: bool) -> bool {
        if is_reply {
            return self.is_doomed.load(Ordering::Relaxed) && bytes.ends_with(COMMITTED);
        }
        let is_in = |wanted: &mut &[u8]| bytes.windows(wanted.len()).any(|it| it == *wanted);
        if self.wire.send_if_modified(|wire| wire.doomed.take_if(is_in).is_some()) {
            self.is_doomed.store(true, Ordering::Relaxed);
        }
        false
    }

    async fn until(&self, holds: impl FnMut(&Wire) -> bool) {
        _ = self.wire.subscribe().wait_for(holds).await;
    }
}
