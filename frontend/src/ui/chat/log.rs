use std::rc::Rc;

use domain::PlayerId;
use js_sys::{Date, Object, Reflect};
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::{
    Room,
    history::{History, use_history},
    message_dialog::MessageDialog,
    reducer::Message,
};
use crate::{
    api::session::use_session,
    i18n, t,
    ui::{self, PlayerName, icon},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The `key` must change with it.
    pub room: Room,
}

/// A room's messages, which stay scrolled to the newest until the reader scrolls away.
#[component]
pub fn Log(&Props { room }: &Props) -> Html {
    let viewer = use_session().viewer_id();
    let History { transcript, reload, load_older, loading_older } = use_history(room);
    let (scroller, chosen) = (use_node_ref(), use_state(|| None::<Rc<Message>>));
    let choose = {
        let chosen = chosen.setter();
        Callback::from(move |message| chosen.set(message))
    };
    let messages = transcript.messages();

    let own_newest = messages.last().filter(|message| author(message) == viewer);
    use_effect_with(own_newest.map(|message| message.id.clone()), {
        let scroller = scroller.clone();
        move |own_newest| {
            // The scroller's column is reversed, which puts its origin at the bottom.
            if let Some(scroller) = own_newest.as_ref().and(scroller.cast::<Element>()) {
                scroller.set_scroll_top(0);
            }
        }
    });
    // The message goes, and with it the button that its dialog would give the focus back to.
    let on_removed = {
        let (scroller, choose, reload) = (scroller.clone(), choose.clone(), reload.clone());
        move |()| {
            choose.emit(None);
            reload.emit(());
            let scroller = scroller.cast::<HtmlElement>();
            gloo_timers::callback::Timeout::new(0, || _ = scroller.map(|it| it.focus())).forget();
        }
    };

    let content = match &transcript.status {
        None => html! { <ui::Loading /> },
        Some(Err(failure)) => {
            html! { <ui::Failed message={failure.to_text()} on_retry={reload} /> }
        }
        Some(Ok(())) => html! {
            <div class="chat-lines">
                if let Some(onclick) = load_older {
                    <button type="button" class="button button-quiet small" aria-disabled={loading_older.aria_disabled()} {onclick}>
                        { t!("chat-older") }
                    </button>
                }
                if messages.is_empty() {
                    <ui::Empty title={t!("chat-empty")} icon="chat" />
                }
                // Strangers in the lobby should not talk over a screen reader.
                <div role="log" aria-live={if room == Room::Lobby { "off" } else { "polite" }}>
                    { for messages.iter().filter_map(|message| line(message, viewer, &choose)) }
                </div>
            </div>
        },
    };
    html! {
        <>
            <div ref={scroller} class="chat-log" role="group" tabindex="0" aria-label={t!("chat-messages")}>{ content }</div>
            if let Some(message) = (*chosen).clone() {
                <MessageDialog {message} on_close={choose.reform(|()| None)} {on_removed} />
            }
        </>
    }
}

fn author(message: &Message) -> Option<PlayerId> {
    message.author.as_ref().map(|author| author.id)
}

fn line(
    message: &Rc<Message>,
    viewer: Option<PlayerId>,
    choose: &Callback<Option<Rc<Message>>>,
) -> Option<Html> {
    let (author, text) = (message.author.clone()?, message.text.clone()?);
    let is_own = Some(author.id) == viewer;
    let onclick = choose.reform({
        let message = message.clone();
        move |_| Some(message.clone())
    });
    Some(html! {
        <div key={message.id.clone()} class={classes!("chat-line", is_own.then_some("chat-line-own"))}>
            { author.avatar() }
            <div class="chat-words">
                <p class="chat-byline">
                    <PlayerName player={author.clone()} />
                    <time datetime={message.sent_at.clone()} title={i18n::date_time(&message.sent_at)}>{ moment(&message.sent_at) }</time>
                </p>
                <p class="chat-text" dir="auto">{ text }</p>
            </div>
            if viewer.is_some() && !is_own {
                <button type="button" class="button button-quiet button-icon" aria-haspopup="dialog" aria-label={t!("chat-options", name = author.name())} {onclick}>
                    { icon("more") }
                </button>
            }
        </div>
    })
}

/// The time of day for today, and the date for any other day.
fn moment(instant: &str) -> String {
    let date = Date::new(&instant.into());
    if date.to_date_string() != Date::new_0().to_date_string() {
        return i18n::date(instant);
    }
    let options = Object::new();
    _ = Reflect::set(&options, &"timeStyle".into(), &"short".into());
    date.to_locale_string(&i18n::language(), &options).into()
}
