//! Gives a URL's `ssl…` parameters the meaning that they have to libpq.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use base64::prelude::*;
use sea_orm::sqlx::postgres::{PgConnectOptions, PgSslMode};

use super::libpq::Parameters;

/// The way to connect, and the one to try if the server refuses that.
pub fn configure(
    mut options: PgConnectOptions,
    parameters: &Parameters,
) -> anyhow::Result<(PgConnectOptions, Option<PgConnectOptions>)> {
    let is_system = parameters.get("sslrootcert") == Some("system");
    let mode =
        parameters.get("sslmode").unwrap_or(if is_system { "verify-full" } else { "prefer" });
    ensure!(!is_system || mode == "verify-full", "sslrootcert=system needs sslmode=verify-full");
    if mode == "disable" || options.get_socket().is_some() {
        return Ok((options.ssl_mode(PgSslMode::Disable), None));
    }

    if let Some(certificate) = read(parameters, "sslcert", "postgresql.crt")? {
        let key = read(parameters, "sslkey", "postgresql.key")?.context("sslcert needs sslkey")?;
        ensure!(
            !String::from_utf8_lossy(&key).contains("ENCRYPTED"),
            "sslkey is encrypted, and Gridfold does not support sslpassword. Decrypt the key with \
             `openssl pkey`"
        );
        options = options.ssl_client_cert_from_pem(certificate).ssl_client_key_from_pem(key);
    }
    let in_mode = |mode| options.clone().ssl_mode(mode);
    match mode {
        "allow" => return Ok((in_mode(PgSslMode::Disable), Some(in_mode(PgSslMode::Require)))),
        "prefer" => return Ok((in_mode(PgSslMode::Prefer), Some(in_mode(PgSslMode::Disable)))),
        _ => {}
    }

    let roots = if is_system { None } else { read(parameters, "sslrootcert", "root.crt")? };
    let mode = match (mode, &roots) {
        ("require", None) => return Ok((in_mode(PgSslMode::Require), None)),
        ("verify-full", _) => PgSslMode::VerifyFull,
        _ => PgSslMode::VerifyCa,
    };
    Ok((in_mode(mode).ssl_root_cert_from_pem(roots.unwrap_or_else(system_roots)), None))
}

/// The file that a parameter names, or else the one in `~/.postgresql`, if that is there.
fn read(parameters: &Parameters, name: &str, default: &str) -> anyhow::Result<Option<Vec<u8>>> {
    let at_home = || Some(std::env::home_dir()?.join(".postgresql").join(default));
    let path = match parameters.get(name) {
        // Some hosts put the text itself in PGSSLROOTCERT, having no files.
        Some(text) if text.trim_start().starts_with("-----BEGIN") => return Ok(Some(text.into())),
        Some(path) => Some(PathBuf::from(path)),
        None => at_home().filter(|path| path.exists()),
    };
    path.map(std::fs::read).transpose().with_context(|| format!("cannot read the file of {name}"))
}

/// As PEM, which is all that the driver takes.
fn system_roots() -> Vec<u8> {
    let found = rustls_native_certs::load_native_certs();
    for error in found.errors {
        tracing::warn!("cannot read some of the system's root certificates: {error}");
    }
    let texts = found.certs.iter().map(|certificate| {
        let body = BASE64_STANDARD.encode(certificate);
        format!("-----BEGIN CERTIFICATE-----\n{body}\n-----END CERTIFICATE-----\n")
    });
    texts.collect::<String>().into()
}
