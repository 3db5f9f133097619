use std::rc::Rc;

use yew::prelude::*;

use super::{Dialog, toast};
use crate::{storage, t};

/// A game or a board in local storage.
#[derive(PartialEq)]
pub struct SavedItem {
    pub title: String,
    pub details: Vec<String>,
    pub address: String,
    /// The names of the entries that hold it.
    pub entries: Vec<String>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    /// Called once, so that a discarded item keeps its row and can be restored.
    pub read: Callback<(), Vec<SavedItem>>,
    pub on_close: Callback<()>,
}

/// A dialog in which to go back to a saved item, or to discard it.
#[component]
pub fn SavedList(props: &Props) -> Html {
    let items = use_ref(|| props.read.emit(()).into_iter().map(Rc::new).collect::<Vec<_>>());
    html! {
        <Dialog title={&props.title} on_close={&props.on_close}>
            <ul class="rows saved-list">
                for item in items.iter() { <Row item={item.clone()} /> }
            </ul>
        </Dialog>
    }
}

#[derive(PartialEq, Properties)]
struct RowProps {
    item: Rc<SavedItem>,
}

#[component]
fn Row(RowProps { item }: &RowProps) -> Html {
    // The names and values of the entries, while they are out of storage.
    let removed = use_state(Vec::<(String, String)>::new);
    let is_discarded = !removed.is_empty();
    let onclick = {
        let item = item.clone();
        move |_| {
            if !is_discarded {
                let entry = |name: &String| Some((name.clone(), storage::read(name)?));
                removed.set(item.entries.iter().filter_map(entry).collect());
                item.entries.iter().for_each(|name| storage::remove(name));
            } else if removed.iter().all(|(name, value)| storage::write(name, value)) {
                removed.set(Vec::new());
            } else {
                toast::error(t!("saved-no-room"));
            }
        }
    };
    let (action, details) = match is_discarded {
        true => (t!("saved-restore"), vec![t!("saved-discarded")]),
        false => (t!("saved-discard"), item.details.clone()),
    };
    html! {
        <li>
            <a href={(!is_discarded).then(|| item.address.clone())}>
                <strong>{ &item.title }</strong>
                for detail in details { { " " }<span class="muted small">{ detail }</span> }
            </a>
            <button type="button" class="button" aria-label={format!("{action} · {}", item.title)} {onclick}>{ action.clone() }</button>
        </li>
    }
}
