use domain::text;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::Room;
use crate::{
    api::{
        self, Failure, Request, RetryKey, operation,
        session::{Session, use_session},
        use_task,
    },
    t,
    ui::icon,
};

operation!(SendMessage, "queries/chat.graphql");

#[derive(PartialEq, Properties)]
pub struct Props {
    pub room: Room,
}

/// The field to write in. It is cleared only once the server has stored the text.
#[component]
pub fn Composer(&Props { room }: &Props) -> Html {
    let (session, task, field) = (use_session(), use_task(), use_node_ref());
    let key = use_memo((), |()| RetryKey::new());
    let length = use_state_eq(|| 0);
    let count = {
        let length = length.setter();
        Callback::from(move |field: HtmlInputElement| {
            length.set(field.value().trim().chars().count());
        })
    };

    let onsubmit = {
        let (session, task, field, count) =
            (session.clone(), task.clone(), field.clone(), count.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let Some(field) = field.cast::<HtmlInputElement>() else { return };
            let (typed, session, count) = (field.value(), session.clone(), count.clone());
            if typed.trim().is_empty() {
                return;
            }
            let key = key.clone();
            task.run(async move {
                let text = typed.trim();
                send(&session, room, text, key.of((room, text.to_owned()))).await?;
                key.forget();
                // A quick typist has begun the next message by now.
                if let Some(rest) = field.value().strip_prefix(&typed) {
                    field.set_value(rest);
                }
                count.emit(field);
                Ok(())
            });
        }
    };

    let is_too_long = *length > text::MAX_MESSAGE;
    let is_visitor = session.is_known() && session.viewer().is_none();
    html! {
        <form class="chat-composer" {onsubmit}>
            <input
                ref={field}
                name="message"
                dir={(*length > 0).then_some("auto")}
                autocomplete="off"
                enterkeyhint="send"
                placeholder={if is_visitor { t!("chat-write-as-guest") } else { t!("chat-write") }}
                aria-label={t!("chat-message")}
                aria-invalid={is_too_long.then_some("true")}
                oninput={count.reform(|event: InputEvent| event.target_unchecked_into())}
            />
            <button type="submit" class="button button-primary button-icon" aria-label={t!("chat-send")} aria-disabled={task.aria_disabled()}>
                { icon("send") }
            </button>
            if *length > text::MAX_MESSAGE * 3 / 4 {
                <p class={if is_too_long { "field-error" } else { "field-hint" }}>
                    { t!("chat-length", length = *length, max = text::MAX_MESSAGE) }
                </p>
            }
            if let Some(failure) = task.failure() {
                <p class="field-error" role="alert">
                    { if *failure == Failure::RateLimited { t!("chat-too-fast") } else { failure.to_text() } }
                </p>
            }
        </form>
    }
}

async fn send(session: &Session, room: Room, text: &str, key: String) -> Result<(), Failure> {
    text::check_line(text, text::MAX_MESSAGE)?;
    session.ensure_player().await?;
    let room = send_message::RoomInput {
        game_id: room.game(),
        tournament_id: room.tournament(),
        spectators: room.is_for_spectators(),
    };
    let input =
        send_message::SendMessageInput { room, text: text.into(), idempotency_key: Some(key) };
    api::send(&Request::new::<SendMessage>(send_message::Variables { input })).await
}
