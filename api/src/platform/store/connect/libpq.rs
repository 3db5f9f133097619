//! Reads a PostgreSQL URL as libpq does. sqlx would read it as a web address, and would log and
//! ignore the parameters that it lacks, those that protect the connection among them.
//!
//! A password with a stray `@`, `/` or `&` spills into other parts, so errors quote no value.

use std::collections::HashMap;

use anyhow::{Context, bail, ensure};
use percent_encoding::percent_decode_str;

const ESCAPES: &str = "In a password, write @ as %40, / as %2F, & as %26 and % as %25";

/// Which values of a parameter Gridfold can honour.
enum Takes {
    Any,
    Only(&'static [&'static str]),
}

use Takes::*;

/// libpq's parameters, each with the variable that it falls back on.
const PARAMETERS: &[(&str, Option<&str>, Takes)] = &[
    ("host", Some("PGHOST"), Any),
    ("hostaddr", Some("PGHOSTADDR"), Any),
    ("port", Some("PGPORT"), Any),
    ("dbname", Some("PGDATABASE"), Any),
    ("user", Some("PGUSER"), Any),
    ("password", Some("PGPASSWORD"), Any),
    // The driver reads PGOPTIONS by itself.
    ("options", None, Any),
    ("application_name", Some("PGAPPNAME"), Any),
    ("fallback_application_name", None, Any),
    ("connect_timeout", Some("PGCONNECT_TIMEOUT"), Any),
    ("target_session_attrs", Some("PGTARGETSESSIONATTRS"), Only(&["any", "read-write", "primary"])),
    (
        "sslmode",
        Some("PGSSLMODE"),
        Only(&["disable", "allow", "prefer", "require", "verify-ca", "verify-full"]),
    ),
    ("sslrootcert", Some("PGSSLROOTCERT"), Any),
    ("sslcert", Some("PGSSLCERT"), Any),
    ("sslkey", Some("PGSSLKEY"), Any),
    // Only an encrypted key would need it, and that is refused.
    ("sslpassword", None, Any),
    // A node's own deadlines find a dead peer sooner than these would.
    ("keepalives", None, Any),
    ("keepalives_idle", None, Any),
    ("keepalives_interval", None, Any),
    ("keepalives_count", None, Any),
    ("tcp_user_timeout", None, Any),
    // The driver always does as these values say.
    ("channel_binding", Some("PGCHANNELBINDING"), Only(&["disable", "prefer"])),
    ("client_encoding", None, Only(&["UTF8", "utf8", "UTF-8", "utf-8", "auto"])),
    ("gssencmode", Some("PGGSSENCMODE"), Only(&["disable", "prefer"])),
    ("load_balance_hosts", None, Only(&["disable", "random"])),
    (
        "ssl_min_protocol_version",
        Some("PGSSLMINPROTOCOLVERSION"),
        Only(&["TLSv1", "TLSv1.1", "TLSv1.2"]),
    ),
    ("sslcertmode", Some("PGSSLCERTMODE"), Only(&["allow"])),
    ("sslcompression", None, Only(&["0"])),
    ("sslnegotiation", None, Only(&["postgres"])),
    ("sslsni", None, Only(&["1"])),
    // The driver cannot do what these ask.
    ("passfile", None, Only(&[])),
    ("require_auth", Some("PGREQUIREAUTH"), Only(&[])),
    ("requirepeer", Some("PGREQUIREPEER"), Only(&[])),
    ("service", Some("PGSERVICE"), Only(&[])),
    ("sslcrl", Some("PGSSLCRL"), Only(&[])),
    ("sslcrldir", Some("PGSSLCRLDIR"), Only(&[])),
];

#[derive(Clone, Default)]
pub struct Parameters(HashMap<String, String>);

impl Parameters {
    /// `url` is what follows `postgres://`.
    pub fn parse(url: &str) -> anyhow::Result<Self> {
        let mut parameters = Self::default();
        let (credentials, rest) = split_credentials(url);
        let (place, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (address, database) = place.split_once('/').unwrap_or((place, ""));
        let has_query = credentials.split_once('?').is_some_and(|it| it.1.contains("password="));
        ensure!(!database.contains('@') && !has_query, "an @ is out of place. {ESCAPES}");

        let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
        let (hosts, ports): (Vec<_>, Vec<_>) = address.split(',').map(split_port).unzip();
        let (host, port) = (&*hosts.join(","), &*ports.join(","));
        let port = if ports.iter().all(|it| it.is_empty()) { "" } else { port };
        let parts = [
            ("user", user),
            ("password", password),
            ("host", host),
            ("port", port),
            ("dbname", database),
        ];
        for (name, value) in parts.into_iter().filter(|(_, value)| !value.is_empty()) {
            parameters.0.insert(name.into(), decode(value)?);
        }
        parameters.read_query(query)?;
        parameters.read_environment();
        parameters.check()?;
        Ok(parameters)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str).filter(|value| !value.is_empty())
    }

    /// The parameters of each host that it names. One port serves them all.
    pub fn each_host(&self) -> anyhow::Result<Vec<Self>> {
        let list =
            |name| self.get(name).map(|it| it.split(',').collect::<Vec<_>>()).unwrap_or_default();
        let mut hosts = vec![self.clone(); list("host").len().max(list("hostaddr").len()).max(1)];
        for name in ["host", "hostaddr", "port"] {
            let values = list(name);
            let is_shared = values.is_empty() || (name == "port" && values.len() == 1);
            ensure!(
                is_shared || values.len() == hosts.len(),
                "its lists of hosts, addresses and ports differ in length"
            );
            for (host, value) in hosts.iter_mut().zip(values) {
                host.0.insert(name.into(), value.into());
            }
        }
        Ok(hosts)
    }

    fn read_query(&mut self, query: &str) -> anyhow::Result<()> {
        let mut may_be_secret = query.contains('@');
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let (name, value) =
                pair.split_once('=').with_context(|| format!("a parameter has no =. {ESCAPES}"))?;
            let (name, value) = match (decode(name)?, decode(value)?) {
                (name, value) if name == "ssl" && value == "true" => {
                    ("sslmode".into(), "require".into())
                }
                pair => pair,
            };
            if PARAMETERS.iter().all(|(known, ..)| *known != name) {
                ensure!(!may_be_secret, "one of its parameters is unknown. {ESCAPES}");
                bail!("the parameter {name} is unknown. Correct it, or take it out");
            }
            may_be_secret |= name.ends_with("password");
            self.0.insert(name, value);
        }
        Ok(())
    }

    fn read_environment(&mut self) {
        for (name, variable, _) in PARAMETERS {
            if let Some(value) = variable.and_then(|variable| std::env::var(variable).ok()) {
                self.0.entry((*name).into()).or_insert(value);
            }
        }
    }

    fn check(&self) -> anyhow::Result<()> {
        for (name, variable, takes) in PARAMETERS {
            let (Some(value), Only(values)) = (self.get(name), takes) else { continue };
            let name = variable.map_or_else(|| name.to_string(), |it| format!("{name} (or {it})"));
            ensure!(!values.is_empty(), "Gridfold does not support {name}. Take it out");
            ensure!(values.contains(&value), "{name} must be one of: {}", values.join(", "));
        }
        Ok(())
    }
}

/// The credentials end at an `@` before the first `/`, so a password may hold `?` and `#`. A host
/// cannot hold an `@`, so a further one before the host's end belongs to the password as well.
fn split_credentials(url: &str) -> (&str, &str) {
    let Some(first) = url.find(['@', '/']).filter(|&at| url[at..].starts_with('@')) else {
        return ("", url);
    };
    let end = url[first..].find(['/', '?']).map_or(url.len(), |length| first + length);
    let last = url[..end].rfind('@').unwrap_or(first);
    (&url[..last], &url[last + 1..])
}

fn split_port(address: &str) -> (&str, &str) {
    match address.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((ipv6, port)) => (ipv6, port.strip_prefix(':').unwrap_or(port)),
        None => address.split_once(':').unwrap_or((address, "")),
    }
}

/// Unlike in a web address, a `+` stays as it is.
fn decode(text: &str) -> anyhow::Result<String> {
    let decoded = percent_decode_str(text).decode_utf8().ok().filter(|text| !text.contains('\0'));
    Ok(decoded
        .with_context(|| format!("a % is followed by no character's code. {ESCAPES}"))?
        .into())
}
