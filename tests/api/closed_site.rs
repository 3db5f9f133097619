//! On a closed site a stranger learns nothing.

use apollo_compiler::Schema;
use apollo_compiler::ast::Type;
use apollo_compiler::schema::ExtendedType;

use crate::administration::{administrator, settings};
use crate::support::*;

/// It is in every name and message of the site.
const SECRET: &str = "Marmalade";

/// A value of this type. Ids and names are those of things that exist.
fn literal(schema: &Schema, name: &str, ty: &Type, id: &str) -> String {
    match (ty.inner_named_type().as_str(), &schema.types[ty.inner_named_type()]) {
        _ if ty.is_list() => "[]".into(),
        ("ID", _) => format!("{id:?}"),
        ("Int", _) => "1".into(),
        ("Boolean", _) => "true".into(),
        (_, ExtendedType::Enum(it)) => it.values.keys().next().unwrap().to_string(),
        (_, ExtendedType::InputObject(it)) => {
            let is_one_of = it.directives.has("oneOf");
            let fields = it.fields.values().filter(|it| is_one_of || it.is_required());
            let fields = fields.take(if is_one_of { 1 } else { usize::MAX });
            let fields =
                fields.map(|it| format!("{}: {}", it.name, literal(schema, &it.name, &it.ty, id)));
            format!("{{ {} }}", fields.collect::<Vec<_>>().join(" "))
        }
        _ if name == "username" => format!("{SECRET:?}"),
        _ => r#""some text""#.into(),
    }
}

/// Every field of this type that needs no argument, to this depth.
fn selection(schema: &Schema, ty: &Type, depth: u8) -> String {
    let ExtendedType::Object(object) = &schema.types[ty.inner_named_type()] else {
        return if schema.types[ty.inner_named_type()].is_leaf() { "" } else { "{ __typename }" }
            .into();
    };
    let fields = object
        .fields
        .values()
        .filter(|it| depth > 0 && !it.arguments.iter().any(|it| it.is_required()));
    let fields = fields.map(|it| format!("{} {}", it.name, selection(schema, &it.ty, depth - 1)));
    format!("{{ __typename {} }}", fields.collect::<Vec<_>>().join(" "))
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stranger_walks_the_whole_schema_and_every_route_and_learns_nothing() {
    let site = Site::on_sqlite().await;
    let (admin, member, old_guest) =
        (administrator(&site).await, site.member(SECRET).await, site.guest().await);
    let game =
        member.start(json!({ "rules": { "preset": "GOMOKU" }, "name": SECRET }), &old_guest).await;
    accepted(member.say(&json!({}), SECRET).await);
    let cup = text(
        &accepted(member.mutate("createTournament", crate::tournaments::swiss(1)).await)["tournament"]
            ["id"],
    );
    let mut watching = site.visitor().watch(&game, 2, "version").await;
    watching.next().await;

    accepted(admin.mutate("changeSiteSettings", settings(json!({ "access": "INVITED" }))).await);

    accepted(member.play(&game, place("a1")).await);
    assert_eq!(watching.error().await, "NOT_ALLOWED");
    let schema = Schema::parse(gridfold::sdl(), "schema").unwrap();
    let (mut open, mut walked) = (std::collections::BTreeSet::new(), 0);
    for root in ["Subscription", "Query", "Mutation"] {
        // These two end the guest's session, and return nothing but refusals.
        let fields = schema.get_object(root).unwrap().fields.values();
        for field in fields.filter(|it| !["signOut", "deleteAccount"].contains(&it.name.as_str())) {
            for (stranger, id) in [
                (&site.visitor(), &game),
                (&old_guest, &game),
                (&old_guest, &member.id),
                (&old_guest, &cup),
            ] {
                let given = field.arguments.iter().filter(|it| it.is_required());
                let given: Vec<_> = given
                    .map(|it| format!("{}: {}", it.name, literal(&schema, &it.name, &it.ty, id)))
                    .collect();
                let given =
                    if given.is_empty() { String::new() } else { format!("({})", given.join(" ")) };
                let query = format!(
                    "{} {{ it: {}{given} {} }}",
                    root.to_lowercase(),
                    field.name,
                    selection(&schema, &field.ty, 2)
                );
                let reply = if root == "Subscription" {
                    let mut socket = Socket::open(stranger).await;
                    socket.start("1", &query, json!({})).await;
                    json!({ "errors": socket.receive().await["payload"] })
                } else {
                    stranger.request(&query).await
                };
                if reply["errors"][0]["extensions"]["reason"] != "site-closed" {
                    open.insert(field.name.as_str());
                    assert!(reply["errors"].is_null(), "{query}: {reply}");
                }
                for known in [SECRET, &game, &member.id, &cup, "USERNAME_TAKEN"] {
                    assert!(!reply.to_string().contains(known), "{query}: {reply}");
                }
                walked += 1;
            }
        }
    }
    assert!(walked > 300, "{walked}");
    let ways_in = [
        "confirmEmail",
        "requestPasswordReset",
        "resetPassword",
        "serverTime",
        "signIn",
        "signInAsGuest",
        "signUp",
        "site",
        "viewer",
    ];
    assert_eq!(Vec::from_iter(open), ways_in);
    let mixed = site
        .visitor()
        .request("{ site { name } ...F } fragment F on Query { site2: onlineCount }")
        .await;
    assert_eq!(mixed["errors"][0]["extensions"]["reason"], "site-closed");

    let routes = include_str!("../../api/src/transport/mod.rs").split(".route(\"").skip(1);
    for route in routes.map(|rest| rest.split('"').next().unwrap()) {
        let path = match route {
            "/preview/{kind}/{file}" => {
                let picture = site.visitor().get(&format!("/preview/game/{game}.png")).await;
                let page = site.visitor().get(&format!("/game/{game}")).await.text().await.unwrap();
                assert!(picture.status() == 404 && !page.contains(SECRET));
                continue;
            }
            "/graphql" | "/healthz" | "/readyz" | "/telemetry" => continue,
            "/avatars/{file}" => format!("/avatars/{}.svg", member.id),
            "/export/games/{file}" => format!("/export/games/{game}.jsonl"),
            "/export/players/{file}" => format!("/export/players/{SECRET}.txt"),
            "/export/tournaments/{id}/{file}" => format!("/export/tournaments/{cup}/standings.csv"),
            new => panic!("say what a stranger gets from {new}"),
        };
        let statuses =
            [site.visitor().get(&path).await, old_guest.get(&path).await, member.get(&path).await];
        assert_eq!(statuses.map(|it| it.status().as_u16()), [403, 403, 200], "{path}");
    }
}

#[tokio::test]
async fn an_invitation_admits_newcomers_until_it_is_replaced_or_expires() {
    let site = Site::on_sqlite().await;
    let admin = administrator(&site).await;
    let set = async |access| {
        accepted(admin.mutate("changeSiteSettings", settings(json!({ "access": access }))).await)
    };
    let invite = async || {
        let path = text(
            &admin.query("mutation { createInvitation { path } }").await["createInvitation"]["path"],
        );
        path.strip_prefix("/account/join#").unwrap().to_owned()
    };
    let enter = async |secret: &str| {
        let query = format!(
            "mutation {{ signInAsGuest(invitation: {secret:?}) {{ token player {{ id }} userErrors {{ reason }} }} }}"
        );
        site.visitor().query(&query).await["signInAsGuest"].take()
    };
    set("INVITED").await;
    let (old, new) = (invite().await, invite().await);

    assert_eq!(reason(&enter(&old).await), "needs-invitation");
    let [guest, member] =
        [enter(&new).await, enter(&new).await].map(|it| site.visitor().with_session(&it));
    let member = member.as_member("Ann").await;
    guest.start(preset("GOMOKU"), &member).await;
    assert!(!site.database.dump().await.contains(&new));

    set("MEMBERS").await;
    assert_eq!(reason(&enter(&new).await), "sign-ups-closed");
    assert_eq!(fault(&guest.request("{ onlineCount }").await), "NOT_ALLOWED");
    assert!(member.query("{ onlineCount }").await["onlineCount"].is_number());
    set("INVITED").await;
    site.time.advance(31 * domain::DAY);
    assert_eq!(reason(&enter(&new).await), "needs-invitation");
}
