//! Reset links and devices. `tests/browser/recovery.spec.ts` tests what goes by e-mail.

use crate::administration::administrator;
use crate::support::*;

on_both_databases!(
    a_reset_link_works_once_and_ends_every_other_way_in,
    a_player_ends_their_own_devices_and_no_others
);

const NEW: &str = "another horse";

async fn a_reset_link_works_once_and_ends_every_other_way_in(site: Site) {
    let (admin, ann) = (administrator(&site).await, site.member("Ann").await);
    let link = async || {
        let made = accepted(admin.mutate("createResetLink", json!({ "playerId": ann.id })).await);
        text(&made["path"]).strip_prefix("/account/reset#").unwrap().to_owned()
    };
    let reset = async |token: &str, password: &str| {
        site.visitor()
            .mutate("resetPassword", json!({ "token": token, "password": password }))
            .await
    };
    let expired = link().await;
    site.time.advance(domain::DAY + domain::SECOND);
    assert_eq!(reason(&reset(&expired, NEW).await), "link-expired");
    let outdated = link().await;
    accepted(
        ann.mutate(
            "changePassword",
            json!({ "currentPassword": PASSWORD, "newPassword": PASSWORD }),
        )
        .await,
    );
    assert_eq!(reason(&reset(&outdated, NEW).await), "link-expired");
    let (token, spare) = (link().await, link().await);
    assert!(!site.database.dump().await.contains(&token));
    assert_eq!(code(&reset(&token, "short").await), "INVALID_INPUT");

    let (one, other) = tokio::join!(reset(&token, NEW), reset(&token, NEW));

    assert_eq!([code(&one), code(&other)].iter().filter(|&&it| it == "OK").count(), 1);
    assert_eq!(reason(&reset(&spare, PASSWORD).await), "link-expired");
    assert_eq!(fault(&ann.request("{ viewer { id } }").await), "UNAUTHENTICATED");
    assert_eq!(code(&site.visitor().sign_in("Ann", PASSWORD).await), "WRONG_CREDENTIALS");
    accepted(site.visitor().sign_in("Ann", NEW).await);
    let by_mail = site
        .visitor()
        .mutate("requestPasswordReset", json!({ "address": "ann@example.org" }))
        .await;
    assert_eq!(reason(&by_mail), "email-off");
}

async fn a_player_ends_their_own_devices_and_no_others(site: Site) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    let phone = site.visitor().sending(&[("user-agent", "A phone")]);
    site.time.advance(domain::SECOND);
    let phone = phone.with_session(&accepted(phone.sign_in("Ann", PASSWORD).await));
    let devices = ann.query("{ devices { id userAgent isCurrent } }").await["devices"].take();
    assert_eq!(
        (each(&devices, "userAgent"), each(&devices, "isCurrent")),
        (vec![json!("A phone"), Value::Null], vec![json!(false), json!(true)])
    );
    let input = json!({ "deviceId": devices[0]["id"] });

    accepted(ben.mutate("signOutDevice", input.clone()).await);
    assert_eq!(phone.viewer("id").await["id"], ann.id);
    accepted(ann.mutate("signOutDevice", input).await);

    assert_eq!(fault(&phone.request("{ viewer { id } }").await), "UNAUTHENTICATED");
    assert_eq!(ann.viewer("id").await["id"], ann.id);
}

#[test]
fn a_node_that_cannot_build_or_send_its_links_says_so_and_does_not_start() {
    let database = Database::sqlite();
    for (flags, cause) in [
        (&["--smtp-url", "smtp://127.0.0.1:1"][..], "needs --public-url"),
        (
            &["--smtp-url", "mail://ann:hunter2@x", "--public-url", "https://example.org"],
            "must look like smtps://",
        ),
    ] {
        let serve = ["serve", "--listen", "127.0.0.1:0", "--database-url", &database.url];
        let output = gridfold().args(serve).args(flags).output().unwrap();

        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            !output.status.success() && said.contains(cause) && !said.contains("hunter2"),
            "{said}"
        );
    }
}
