use std::rc::Rc;

use domain::PlayerId;
use js_sys::{Date, Object, Reflect};
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::{
    Room,
    history::{History, use_history},
    transcript::Message,
};
use crate::{
    api::{Failure, session::use_session, use_connection},
    i18n, t,
    ui::{
        self, PlayerName,
        dialog::use_dialog,
        icon,
        moderation::{DeleteButton, use_is_moderator},
        safety::{BlockButton, ReportForm},
    },
};

#[derive(PartialEq, Properties)]
pub struct LogProps {
    /// The `key` must change with it.
    pub room: Room,
}

/// A room's messages, which stay scrolled to the newest until the reader scrolls away.
#[component]
pub fn Log(&LogProps { room }: &LogProps) -> Html {
    let (viewer, is_down) = (use_session().viewer_id(), use_connection().is_down());
    let History { transcript, reload, load_older, loading_older } = use_history(room);
    let (scroll_box, chosen) = (use_node_ref(), use_state(|| None::<Rc<Message>>));
    let choose = {
        let chosen = chosen.setter();
        Callback::from(move |message| chosen.set(message))
    };
    let messages = transcript.messages();

    let own_newest = messages.last().filter(|message| author(message) == viewer);
    use_effect_with(own_newest.map(|message| message.id.clone()), {
        let scroll_box = scroll_box.clone();
        move |own_newest| {
            // The scroll box's column is reversed, which puts its origin at the bottom.
            if let Some(scroll_box) = own_newest.as_ref().and(scroll_box.cast::<Element>()) {
                scroll_box.set_scroll_top(0);
            }
        }
    });
    // The button that opened the dialog is removed with its message, so the log takes the focus.
    let on_removed = {
        let (scroll_box, choose, reload) = (scroll_box.clone(), choose.clone(), reload.clone());
        move |()| {
            choose.emit(None);
            reload.emit(());
            let scroll_box = scroll_box.cast::<HtmlElement>();
            gloo_timers::callback::Timeout::new(0, || _ = scroll_box.map(|it| it.focus())).forget();
        }
    };

    let content = match &transcript.status {
        None if is_down => html! { <ui::Failed message={Failure::Unreachable.to_text()} /> },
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
                // The lobby is busy, so a screen reader does not read out each of its messages.
                <div role="log" aria-live={if room == Room::Lobby { "off" } else { "polite" }}>
                    { for messages.iter().filter_map(|message| line(message, viewer, &choose)) }
                </div>
            </div>
        },
    };
    html! {
        <>
            <div ref={scroll_box} class="chat-log" role="group" tabindex="0" aria-label={t!("chat-messages")}>{ content }</div>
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
                    <time datetime={message.sent_at.clone()} title={i18n::date_time(&message.sent_at)}>{ time_or_date(&message.sent_at) }</time>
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
fn time_or_date(instant: &str) -> String {
    let date = Date::new(&instant.into());
    if date.to_date_string() != Date::new_0().to_date_string() {
        return i18n::date(instant);
    }
    let options = Object::new();
    _ = Reflect::set(&options, &"timeStyle".into(), &"short".into());
    date.to_locale_string(&i18n::language(), &options).into()
}

#[derive(PartialEq, Properties)]
struct MessageDialogProps {
    pub message: Rc<Message>,
    pub on_close: Callback<()>,
    /// The message was deleted, or its author blocked.
    pub on_removed: Callback<()>,
}

/// What can be done about someone else's message.
#[component]
fn MessageDialog(
    MessageDialogProps { message, on_close, on_removed }: &MessageDialogProps,
) -> Html {
    let ((is_reporting, report, _), is_moderator) = (use_dialog(), use_is_moderator());
    let Some(author) = message.author.clone() else { return Html::default() };
    let name = author.name();
    let title =
        if is_reporting { t!("report-title", name = name) } else { t!("chat-from", name = name) };
    html! {
        <ui::Dialog {title} {on_close}>
            <blockquote class="quoted" dir="auto">{ message.text.clone() }</blockquote>
            if is_reporting {
                <ReportForm player={author.id} message={message.id.clone()} {on_close} />
            } else {
                <p class="field-hint">{ t!("block-hint") }</p>
                <div class="cluster cluster-filled">
                    <button type="button" class="button" onclick={report}>{ icon("flag") }{ t!("report") }</button>
                    <BlockButton player={author} is_blocked=false on_change={on_removed} />
                    if is_moderator {
                        <DeleteButton message={message.id.clone()} on_deleted={on_removed} />
                    }
                </div>
            }
        </ui::Dialog>
    }
}
