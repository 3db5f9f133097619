//! Lists that grow a page at a time.

use std::rc::Rc;

use serde::{Deserialize, de::DeserializeOwned};
use yew::prelude::*;

use crate::{
    api::{self, Operation, Query, Task, use_query, use_task, wire::Page},
    t,
};

/// The reply to a query whose one field is a connection, under the alias `page`.
#[derive(Deserialize)]
pub struct Paged<Node> {
    pub page: Page<Node>,
}

pub struct Pages<Node> {
    first: Query<Paged<Node>>,
    /// The pages so far, in order.
    loaded: Vec<Rc<Paged<Node>>>,
    more: Option<Callback<MouseEvent>>,
    task: Task,
}

impl<Node> Pages<Node> {
    /// Draws the items and a button for more, or else the loading, the error or the `empty` state.
    pub fn view(&self, empty: Html, draw: impl FnOnce(Vec<&Node>) -> Html) -> Html {
        self.first.view(|_| {
            let nodes: Vec<_> = self.loaded.iter().flat_map(|reply| &reply.page.nodes).collect();
            if nodes.is_empty() {
                return empty;
            }
            html! {
                <>
                    { draw(nodes) }
                    if let Some(onclick) = &self.more {
                        <button type="button" class="button" aria-disabled={self.task.aria_disabled()} {onclick}>
                            { t!("page-more") }
                        </button>
                    }
                </>
            }
        })
    }

    /// Starts again from the first page.
    pub fn reload(&self) -> Callback<()> {
        self.first.reload.clone()
    }
}

/// `variables` is given the cursor of the page to ask for.
#[hook]
pub fn use_pages<O, Node, Variables>(variables: Variables) -> Pages<Node>
where
    O: Operation<Data = Paged<Node>>,
    O::Variables: Clone,
    Node: DeserializeOwned + 'static,
    Variables: Fn(Option<String>) -> O::Variables,
{
    let (first, task) = (use_query::<O>(variables(None)), use_task());
    let kept = use_state(Vec::<Rc<Paged<Node>>>::new);
    let loaded = match (&first.result, kept.first()) {
        // Later pages hold only for the first page that they followed on from.
        (Some(Ok(first)), Some(head)) if Rc::ptr_eq(first, head) => (*kept).clone(),
        (Some(Ok(first)), _) => vec![first.clone()],
        _ => Vec::new(),
    };
    let after = loaded.last().and_then(|reply| reply.page.page_info.clone().next());
    let more = after.map(|after| {
        let input = (variables(Some(after)), loaded.clone(), kept.setter());
        task.on_click(input, async |(variables, mut loaded, kept)| {
            loaded.push(Rc::new(api::query::<O>(variables).await?));
            kept.set(loaded);
            Ok(())
        })
    });
    Pages { first, loaded, more, task }
}
