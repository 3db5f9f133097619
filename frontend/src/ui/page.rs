//! Access to the prerendered page around the app: its title, header, icons and live region.

use yew::{html::ChildrenProps, prelude::*};

use crate::host;

/// Names the browser's tab.
#[hook]
pub fn use_title(title: String) {
    use_effect_with(title, |title| {
        host::document().set_title(&format!("{title} · {}", site_name()));
        || host::document().set_title(&site_name())
    });
}

fn site_name() -> String {
    host::element("site-name").and_then(|it| it.text_content()).unwrap_or_default()
}

/// Puts it in the header and at the end of the tab's title.
pub fn set_site_name(name: &str) {
    let title = host::document().title();
    host::document()
        .set_title(&format!("{}{name}", title.strip_suffix(&site_name()).unwrap_or_default()));
    host::element("site-name").inspect(|it| it.set_text_content(Some(name)));
}

/// Shows the home page's prerendered hero and pictures while the caller is mounted. A returning
/// player gets only the pictures, after the lobby.
#[hook]
pub fn use_intro(is_returning: bool) {
    fn show(shown: bool) {
        let _ =
            host::element("intro").map(|intro| intro.toggle_attribute_with_force("hidden", !shown));
    }
    fn place(is_returning: bool) -> Option<()> {
        let (intro, app) = (host::element("intro")?, host::element("app")?);
        if is_returning != (app.next_element_sibling().as_ref() == Some(&intro)) {
            app.insert_adjacent_element(
                if is_returning { "afterend" } else { "beforebegin" },
                &intro,
            )
            .ok();
        }
        host::document().document_element()?.set_class_name(if is_returning {
            "returning"
        } else {
            ""
        });
        Some(())
    }
    use_effect_with(is_returning, |&is_returning| {
        place(is_returning);
        show(true);
        || show(false)
    });
}

/// Holds back a new release of the app while a game is under way.
#[hook]
pub fn use_playing(playing: bool) {
    use_effect_with(playing, |&playing| {
        host::set_playing(playing);
        || host::set_playing(false)
    });
}

/// Draws its children in the header, which is prerendered and lies outside the app.
#[component]
pub fn AccountSlot(props: &ChildrenProps) -> Html {
    host::element("account")
        .map(|slot| create_portal(props.children.clone(), slot))
        .unwrap_or_default()
}

/// Enough that a screen reader still finds a message after a quick burst of others.
const KEPT: u32 = 3;

/// Has screen readers say `text`, even if it is what they said last.
pub fn announce(text: &str) {
    let (Some(region), Ok(line)) =
        (host::element("announcer"), host::document().create_element("p"))
    else {
        return;
    };
    line.set_text_content(Some(text));
    let _ = region.append_child(&line);
    if let Some(oldest) =
        region.first_element_child().filter(|_| region.child_element_count() > KEPT)
    {
        oldest.remove();
    }
}

/// A decorative icon from `pages/parts/icons.svg`.
pub fn icon(name: &str) -> Html {
    html! {
        <svg class={format!("icon icon-{name}")} aria-hidden="true"><use href={format!("#icon-{name}")} /></svg>
    }
}
