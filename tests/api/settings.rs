//! What a player can change about their account.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, Rgb, RgbImage};

use crate::support::*;

on_both_databases!(
    a_new_name_frees_the_old_one,
    a_new_password_signs_out_the_other_devices,
    an_operator_resets_a_password,
    an_avatar_is_turned_upright_resized_and_encoded_again,
    my_data_holds_my_games_and_messages_and_no_secret,
);

async fn a_new_name_frees_the_old_one(site: Site) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    let rename = |name| json!({ "username": name });
    assert_eq!(code(&ben.mutate("changeUsername", rename("ANN")).await), "USERNAME_TAKEN");

    accepted(ann.mutate("changeUsername", rename("Annie")).await);
    accepted(ben.mutate("changeUsername", rename("ANN")).await);

    assert_eq!(site.visitor().sign_in("annie", PASSWORD).await["player"]["id"], ann.id);
}

async fn a_new_password_signs_out_the_other_devices(site: Site) {
    let laptop = site.member("Ann").await;
    let phone = laptop.with_session(&site.visitor().sign_in("Ann", PASSWORD).await);
    let change = |current| json!({ "currentPassword": current, "newPassword": "a better one" });
    assert_eq!(reason(&phone.mutate("changePassword", change("wrong")).await), "wrong-password");

    accepted(laptop.mutate("changePassword", change(PASSWORD)).await);

    assert_eq!(fault(&phone.request("{ viewer { id } }").await), "UNAUTHENTICATED");
    assert_eq!(laptop.viewer("id").await["id"], laptop.id);
    assert_eq!(code(&site.visitor().sign_in("Ann", PASSWORD).await), "WRONG_CREDENTIALS");
    accepted(site.visitor().sign_in("Ann", "a better one").await);
}

async fn an_operator_resets_a_password(site: Site) {
    let ann = site.member("Ann").await;
    assert!(
        String::from_utf8_lossy(&site.run(&["reset-password", "Nobody"]).stderr)
            .contains("no player is called \"Nobody\"")
    );

    let password = String::from_utf8(site.run(&["reset-password", "ann"]).stdout).unwrap();

    accepted(site.visitor().sign_in("Ann", password.trim()).await);
    eventually("the old session ends", async || {
        fault(&ann.request("{ viewer { id } }").await) == "UNAUTHENTICATED"
    })
    .await;
}

/// Red on the left and blue on the right, from a camera that says to turn it clockwise.
fn sideways_photo(width: u32, height: u32) -> String {
    let picture = RgbImage::from_fn(width, height, |x, _| {
        Rgb(if x < width / 2 { [255, 0, 0] } else { [0, 0, 255] })
    });
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new(&mut file);
    encoder
        .set_exif_metadata(
            b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".into(),
        )
        .unwrap();
    picture.write_with_encoder(encoder).unwrap();
    BASE64_STANDARD.encode(file)
}

async fn an_avatar_is_turned_upright_resized_and_encoded_again(site: Site) {
    let ann = site.member("Ann").await;
    let upload =
        async |image: Option<String>| ann.mutate("setAvatar", json!({ "image": image })).await;
    assert_eq!(
        reason(&upload(Some(BASE64_STANDARD.encode("<svg onload=alert(1)>"))).await),
        "avatar-unreadable"
    );
    assert_eq!(reason(&upload(Some(sideways_photo(5001, 8))).await), "avatar-too-large");

    let url = text(&upload(Some(sideways_photo(60, 40))).await["player"]["avatarUrl"]);

    let png = ann.get(&url).await.bytes().await.unwrap();
    let avatar =
        image::load_from_memory_with_format(&png, image::ImageFormat::Png).unwrap().into_rgb8();
    let is_red = |x, y| avatar[(x, y)][0] > 200;
    assert_eq!((avatar.dimensions(), is_red(180, 10), is_red(10, 180)), ((192, 192), true, false));

    let generated = text(&upload(None).await["player"]["avatarUrl"]);
    assert_eq!(ann.get(&generated).await.headers()["content-type"], "image/svg+xml");
    assert_eq!(ann.get(&url).await.status(), 404);
}

async fn my_data_holds_my_games_and_messages_and_no_secret(site: Site) {
    let (ann, ben) = (site.member("Ann").await, site.member("Ben").await);
    let game = ann.get_under_way(crate::ratings::rated(), &ben).await;
    ben.command("resign", &game).await;
    ann.say(&json!({}), "mine").await;
    ben.say(&json!({}), "theirs").await;

    let file = text(&ann.query("{ viewerData }").await["viewerData"]);

    let data: Value = serde_json::from_str(&file).unwrap();
    assert_eq!((&data["format"], &data["player"]["username"]), (&json!(1), &json!("Ann")));
    assert_eq!(each(&data["messages"], "text"), ["mine"]);
    assert_eq!(each(&data["ratings"], "game"), [game]);
    assert_eq!(each(&data["games"][0]["events"], "version"), [1, 2, 3, 4, 5, 6]);
    assert!(!file.contains("argon2"));
}
