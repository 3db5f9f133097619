//! PostgreSQL URLs, held against what psql makes of them.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use crate::rig::{Layout, Rig};
use crate::support::gridfold;

/// Two authorities, and certificates from the first for the server at `$0` and for a client.
const CERTIFICATES: &str = "set -e
    new() { name=$1; shift; openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes \\
        -subj /CN=$name -keyout $name.key -out $name.crt \"$@\"; }
    signed='-CA right.crt -CAkey right.key -addext basicConstraints=CA:FALSE'
    new right; new wrong; new carol $signed; new server $signed -addext subjectAltName=IP:$0
    openssl pkey -in carol.key -aes128 -passout pass:hunter -out locked.key";

const ACCESS: &str = "local all all trust
    hostssl all carol 127.0.0.0/8 cert
    hostnossl all plain 127.0.0.0/8 trust
    hostssl all ann 127.0.0.0/8 scram-sha-256";

const ROLES: &str = "CREATE ROLE ann SUPERUSER LOGIN PASSWORD 'hunter+?#@/';
    CREATE ROLE carol SUPERUSER LOGIN; CREATE ROLE plain SUPERUSER LOGIN";

fn run(mut command: Command, home: &Path, settings: &[(&str, &str)]) -> Output {
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", home);
    command.envs(settings.iter().copied()).current_dir(home).output().unwrap()
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_url_connects_when_it_does_for_psql() {
    let mut rig = Rig::start(Layout::Postgres).await;
    rig.nodes.clear();
    let (home, postgres) = (tempfile::tempdir().unwrap(), rig.postgres.as_mut().unwrap());
    let home = home.path();
    let (host, port) = postgres.listen_on_tcp().await;
    let made = Command::new("sh").args(["-c", CERTIFICATES, &host]).current_dir(home).output();
    assert!(made.as_ref().unwrap().status.success(), "{made:?}");
    for name in ["server.crt", "server.key", "right.crt"] {
        postgres.install(name, fs::read(home.join(name)).unwrap());
    }
    postgres.install("pg_hba.conf", ACCESS);
    postgres.try_execute(ROLES).await.unwrap();
    postgres.set("ssl_ca_file", "right.crt").await;
    postgres.set("ssl", "on").await;
    let passwords = tempfile::NamedTempFile::new().unwrap();
    fs::write(&passwords, format!("{host}\n{host}:{port}:postgres:ann:hunter+?#@/\n")).unwrap();

    let folder = rig.disk.path().to_str().unwrap();
    let expand = |url: &str| {
        let url = url.replace("ANN", "ann:hunter+?#%40%2F@HOST:PORT/postgres");
        let url = url.replace("HOST", &host).replace("PORT", &port.to_string());
        format!("postgres://{}", url.replace("FOLDER", &folder.replace('/', "%2F")))
    };
    let verify = |url: &str, settings: &[(&str, &str)]| {
        let mut verify = gridfold();
        verify.args(["verify", "--log", "debug", "--database-url", &expand(url)]);
        let output = run(verify, home, settings);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(!said.contains("hunter"), "{url}: {said}");
        (output.status.success(), said)
    };

    for (url, settings, connects) in [
        ("ANN", &[][..], true),
        ("ANN?sslmode=disable", &[], false),
        ("ANN?sslmode=allow", &[], true),
        ("plain@HOST:PORT/postgres", &[], true),
        ("plain@HOST:PORT/postgres?ssl=true", &[], false),
        ("ANN?sslmode=require&sslpassword=hunter&connect_timeout=30", &[], true),
        ("ANN?sslmode=require&sslrootcert=right.crt", &[], true),
        ("ANN?sslmode=require&sslrootcert=wrong.crt", &[], false),
        ("ANN", &[("PGSSLMODE", "require"), ("PGSSLROOTCERT", "wrong.crt")], false),
        ("ANN?sslmode=verify-full&sslrootcert=right.crt", &[], true),
        ("ANN?sslmode=verify-full", &[], false),
        ("ANN?sslmode=verify-ca&sslrootcert=right.crt&host=localhost&hostaddr=HOST", &[], true),
        ("ANN?sslmode=verify-full&sslrootcert=right.crt&host=localhost&hostaddr=HOST", &[], false),
        ("carol@HOST:PORT/postgres?sslcert=carol.crt&sslkey=carol.key", &[], true),
        ("carol@HOST:PORT/postgres", &[], false),
        ("ann@HOST:PORT/postgres?password=hunter+?#@/", &[], true),
        ("ann@HOST:PORT/postgres?password=hunter@hunter", &[], false),
        ("ann@HOST:PORT/postgres", &[("PGPASSFILE", passwords.path().to_str().unwrap())], true),
        ("gridfold@/postgres?host=FOLDER&port=PORT&sslmode=require", &[], true),
        ("gridfold@:PORT/postgres?host=FOLDER&target_session_attrs=read-write", &[], true),
        ("gridfold@FOLDER:PORT?dbname=postgres", &[], true),
        (":PORT/postgres", &[("PGHOST", folder), ("PGUSER", "gridfold")], true),
    ] {
        let mut psql = Command::new("psql");
        psql.args(["--no-psqlrc", "--no-password", "--command", "SELECT 1", &expand(url)]);
        let psql = run(psql, home, settings);
        assert_eq!(psql.status.success(), connects, "{url}: {psql:?}");

        let (has_connected, said) = verify(url, settings);
        assert_eq!(has_connected, connects, "{url}: {said}");
    }

    // psql has the system's roots only from version 16.
    for url in ["ANN?sslrootcert=system", "ANN?sslmode=verify-full"] {
        assert!(verify(url, &[("SSL_CERT_FILE", "right.crt")]).0, "{url}");
        assert!(verify(url, &[("SSL_CERT_FILE", "wrong.crt")]).1.contains("certificate"), "{url}");
    }
    // Here psql would connect.
    for (url, cause) in [
        ("ANN?sslmode=require&sslrootcert=missing.crt", "cannot read the file of sslrootcert"),
        ("ANN?sslcert=carol.crt&sslkey=locked.key&sslpassword=hunter", "sslkey is encrypted"),
    ] {
        assert!(verify(url, &[]).1.contains(cause), "{url}");
    }
}
