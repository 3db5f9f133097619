//! What every board's input shares: a field for typed moves, and the reason for a refusal.

use domain::{Cell, Refusal, reasons, text};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::{
    i18n, t,
    ui::{
        announce,
        sound::{self, Sound},
    },
};

/// What became of the viewer's last try at a move, when it was not played.
#[derive(Clone, PartialEq)]
enum Attempt {
    Refused(AttrValue),
    ToConfirm(Cell),
}

/// Refuses moves or asks to confirm them, in a line under the board.
#[derive(Clone, PartialEq)]
pub struct Feedback {
    last: UseStateHandle<Option<Attempt>>,
    locked: Option<AttrValue>,
}

/// `locked` is why no move can be made now. The line is cleared when that or `board` changes.
#[hook]
pub fn use_feedback<Board: PartialEq + 'static>(
    board: Board,
    locked: Option<AttrValue>,
) -> Feedback {
    let last = use_state_eq(|| None);
    use_effect_with((last.setter(), board, locked.clone()), |(last, ..)| last.set(None));
    Feedback { last, locked }
}

impl Feedback {
    /// Whether to make a move on this cell. With `confirm`, that takes a second try at the same cell.
    pub fn allows(&self, cell: Result<Cell, Refusal>, confirm: bool) -> bool {
        match self.locked.clone().map_or_else(|| cell.map_err(|it| i18n::refused(&it).into()), Err)
        {
            Err(reason) => self.refuse(reason),
            Ok(cell) if confirm && self.to_confirm() != Some(cell) => {
                announce(&t!("confirm-move"));
                self.last.set(Some(Attempt::ToConfirm(cell)));
            }
            Ok(_) => {
                self.last.set(None);
                return true;
            }
        }
        false
    }

    pub fn refuse(&self, reason: impl Into<AttrValue>) {
        let reason = reason.into();
        announce(&reason);
        sound::play(Sound::Refused);
        self.last.set(Some(Attempt::Refused(reason)));
    }

    pub fn to_confirm(&self) -> Option<Cell> {
        if let Some(Attempt::ToConfirm(cell)) = *self.last { Some(cell) } else { None }
    }

    /// The line, which holds `otherwise` while there is nothing to say.
    pub fn view(&self, otherwise: Html) -> Html {
        let line = match &*self.last {
            Some(Attempt::Refused(reason)) => {
                html! { <p class="notice notice-danger">{ reason }</p> }
            }
            Some(Attempt::ToConfirm(_)) => html! { <p class="notice">{ t!("confirm-move") }</p> },
            None => otherwise,
        };
        html! { <div class="board-remark">{ line }</div> }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    /// The words on the button.
    pub action: AttrValue,
    #[prop_or("b2")]
    pub example: &'static str,
    /// Answers whether the text was accepted. If not, it stays to be corrected.
    pub on_submit: Callback<String, bool>,
}

/// A field in which to type a move or the label of a cell.
#[component]
pub fn MoveField(props: &Props) -> Html {
    let field = use_node_ref();
    let onsubmit = {
        let (field, on_submit) = (field.clone(), props.on_submit.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let Some(field) = field.cast::<HtmlInputElement>() else { return };
            if on_submit.emit(field.value()) { field.set_value("") } else { field.select() }
        }
    };
    html! {
        <form class="typed-move" {onsubmit}>
            <label for="typed-move">{ &props.label }</label>
            <input
                ref={field}
                id="typed-move"
                dir="ltr"
                placeholder={props.example}
                required=true
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                enterkeyhint="go"
            />
            <button class="button">{ &props.action }</button>
        </form>
    }
}

pub fn read_cell(typed: &str) -> Result<Cell, Refusal> {
    Cell::from_label(&typed.replace(' ', ""))
        .ok_or_else(|| reasons::CELL_UNREADABLE.with("text", text::excerpt(typed)))
}
