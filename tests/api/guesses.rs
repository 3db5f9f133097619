//! Guesses at one account's password from many addresses, with default settings behind a proxy.

use crate::support::*;

fn at(site: &Site, address: usize) -> Client {
    site.visitor().sending(&[("x-forwarded-for", &format!("192.0.2.{address}"))])
}

async fn is_limited(guesser: &Client) -> bool {
    // Too long to be anyone's, so that it is refused without the time that hashing takes.
    let guess = json!({ "username": "ANN", "password": "x".repeat(5_000) });
    fault(&guesser.attempt("signIn", guess).await) == "RATE_LIMITED"
}

#[tokio::test]
async fn strangers_share_one_quota_and_cannot_use_up_the_owners() {
    let site = Site::limited().await;
    let sign = |how| {
        format!(
            r#"mutation {{ it: {how}(input: {{ username: "Ann", password: "{PASSWORD}" }}) {{ token }} }}"#
        )
    };
    let mut browser = Browser::default();
    browser.ask(&at(&site, 1), &sign("signUp")).await;
    browser.ask(&at(&site, 1), "mutation { signOut { userErrors { code } } }").await;

    let mut allowed = 0;
    for address in 2..100 {
        allowed += usize::from(!is_limited(&at(&site, address)).await);
    }
    assert!((30..33).contains(&allowed), "{allowed}");

    // From her own address, and in her own browser even at a stranger's address.
    accepted(at(&site, 1).sign_in("Ann", PASSWORD).await);
    for _ in 0..10 {
        is_limited(&at(&site, 2)).await;
    }
    assert!(browser.ask(&at(&site, 2), &sign("signIn")).await["data"]["it"]["token"].is_string());
}
