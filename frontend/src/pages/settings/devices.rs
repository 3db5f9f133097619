//! Where the viewer is signed in.

use yew::prelude::*;

use crate::{
    api::{operation, use_query, use_task, wire::*},
    i18n, t,
    ui::form::Command,
};

operation!(Devices, "queries/recovery.graphql");
operation!(SignOutDevice, "queries/recovery.graphql");

/// A word of a user agent, and what it stands for. Each also has the words of those after it.
const BROWSERS: [(&str, &str); 7] = [
    ("Edg", "Edge"),
    ("OPR/", "Opera"),
    ("Firefox/", "Firefox"),
    ("FxiOS/", "Firefox"),
    ("CriOS/", "Chrome"),
    ("Chrome/", "Chrome"),
    ("Safari/", "Safari"),
];
const SYSTEMS: [(&str, &str); 7] = [
    ("Android", "Android"),
    ("iPhone", "iPhone"),
    ("iPad", "iPad"),
    ("CrOS", "ChromeOS"),
    ("Windows", "Windows"),
    ("Mac OS", "macOS"),
    ("Linux", "Linux"),
];

fn name(agent: &str) -> String {
    let find = |words: [(&str, &'static str); 7]| {
        words.into_iter().find(|it| agent.contains(it.0)).map(|it| it.1)
    };
    match (find(BROWSERS), find(SYSTEMS)) {
        (Some(browser), Some(system)) => t!("devices-name", browser = browser, system = system),
        _ if agent.is_empty() => t!("devices-unknown"),
        _ => domain::text::excerpt(agent),
    }
}

#[component]
pub fn DeviceList() -> Html {
    let (query, task) = (use_query::<Devices>(devices::Variables), use_task());
    let row = |device: &devices::DevicesDevices| {
        let name = name(device.user_agent.as_deref().unwrap_or_default());
        let variables = sign_out_device::Variables { id: device.id.clone() };
        let command = Command::new::<SignOutDevice>(variables, t!("devices-ended"), &query.reload);
        html! {
            <li class="game-row">
                <div class="game-row-words">
                    <strong><bdi>{ name.clone() }</bdi></strong>
                    <p class="small muted"><time datetime={device.last_used_at.clone()}>{ t!("devices-used", date = i18n::date(&device.last_used_at)) }</time></p>
                </div>
                if device.is_current {
                    <span class="badge badge-success">{ t!("devices-this") }</span>
                } else {
                    { command.button(&task, "", html! { <>{ t!("devices-end") }<span class="visually-hidden">{ " " }{ name }</span></> }) }
                }
            </li>
        }
    };
    html! {
        <section class="card stack stack-tight" aria-labelledby="devices-title">
            <h2 id="devices-title">{ t!("devices-title") }</h2>
            { query.view(|reply| html! { <ul class="rows">{ for reply.devices.iter().map(row) }</ul> }) }
        </section>
    }
}
