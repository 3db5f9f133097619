//! The shipped proxy files, with only their addresses and paths changed.

use std::fs;
use std::net::{SocketAddr, TcpListener};
use std::process::{Child, Command};

use tempfile::TempDir;

use super::{read, tool};
use crate::support::*;

pub struct Proxy {
    child: Child,
    pub visitor: Client,
    folder: TempDir,
}

impl Proxy {
    pub async fn nginx(nodes: &[Process]) -> Self {
        Self::start(|address, folder| {
            let mut site = read("docker/nginx.conf")
                .replace("listen 8080", &format!("listen {address}"))
                .replace("/var/log/nginx/", "");
            for (number, node) in (1..=2).zip(nodes.iter().cycle()) {
                site = site.replace(&format!("node-{number}:8080"), address_of(node));
            }
            let spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
            let spools = spools.map(|name| format!("{name}_temp_path {name};")).concat();
            let main = read("docker/nginx-main.conf")
                .replace("worker_processes auto", "worker_processes 1")
                .replace("include /etc/nginx/conf.d/*.conf;", &(spools + &site));
            fs::write(folder.path().join("nginx.conf"), main).unwrap();
            let mut nginx = tool("nginx");
            nginx.args(["-e", "stderr", "-g", "daemon off; pid pid; error_log stderr emerg;"]);
            nginx.args(["-c", "nginx.conf", "-p"]).arg(folder.path());
            nginx
        })
        .await
    }

    #[cfg(target_os = "linux")]
    pub async fn caddy(nodes: &[Process]) -> Self {
        Self::start(|address, folder| {
            let nodes: Vec<_> = nodes.iter().map(address_of).collect();
            let site = read("deploy/Caddyfile")
                .replace("games.example.org", &format!("http://{address}"))
                .replace("127.0.0.1:8080", &nodes.join(" "));
            let local = "{\nadmin off\ndefault_bind 127.0.0.1\nlog {\nlevel error\n}\n}\n";
            fs::write(folder.path().join("Caddyfile"), format!("{local}{site}")).unwrap();
            let mut caddy = tool("caddy");
            caddy.args(["run", "--pidfile", "pid"]).current_dir(folder);
            caddy.env_clear().env("HOME", folder.path());
            caddy
        })
        .await
    }

    async fn start(command: impl Fn(SocketAddr, &TempDir) -> Command) -> Self {
        // It cannot be asked for any free port, and another test may take the one that was found.
        for _ in 0..5 {
            let folder = TempDir::new().unwrap();
            let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
            let child = command(address, &folder).spawn().unwrap();
            let mut proxy =
                Self { child, visitor: Client::new(&format!("http://{address}")), folder };
            let pid = proxy.folder.path().join("pid");
            // Caddy writes that file before it has its port.
            let is_up = || pid.exists() && std::net::TcpStream::connect(address).is_ok();
            eventually("the proxy starts", async || is_up() || proxy.has_stopped()).await;
            if !proxy.has_stopped() {
                return proxy;
            }
        }
        panic!("the proxy does not start");
    }

    fn has_stopped(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        if !self.has_stopped() {
            // After SIGKILL, nginx's worker would stay.
            _ = Command::new("sh").args(["-c", &format!("kill {}", self.child.id())]).status();
            _ = self.child.wait();
        }
    }
}

pub fn address_of(node: &Process) -> &str {
    &node.url["http://".len()..]
}
