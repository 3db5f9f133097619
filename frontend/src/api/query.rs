use std::{cell::Cell, rc::Rc};

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{Failure, Operation, Request, http::fetch, operation::read, use_recovery};
use crate::{api::session::use_session, ui};

/// A query's reply, or the lack of one.
pub struct Query<Data> {
    /// `None` while it is loading for the first time.
    pub result: Option<Result<Rc<Data>, Failure>>,
    /// Asks again. The old data stays until the new arrives.
    pub reload: Callback<()>,
}

impl<Data> Query<Data> {
    pub fn data(&self) -> Option<&Data> {
        self.result.as_ref()?.as_deref().ok()
    }

    /// Draws the data, or else the loading or the error state.
    pub fn view(&self, draw: impl FnOnce(&Data) -> Html) -> Html {
        match &self.result {
            None => html! { <ui::Loading /> },
            Some(Ok(data)) => draw(data),
            Some(Err(failure)) => {
                html! { <ui::Failed message={failure.to_text()} on_retry={&self.reload} /> }
            }
        }
    }
}

type Answer<Data> = (Request, Result<Rc<Data>, Failure>);

/// Runs a query, and again when its variables or the viewer change. After a failure it also runs
/// again once the server is back.
#[hook]
pub fn use_query<O: Operation>(variables: O::Variables) -> Query<O::Data> {
    let request = Request::new::<O>(variables);
    let answer = use_state(|| None::<Answer<O::Data>>);
    let round = use_state(|| 0_u32);
    let result = answer.as_ref().filter(|(asked, _)| *asked == request).map(|it| it.1.clone());
    let has_failed = matches!(result, Some(Err(_)));

    let session = use_session();
    use_effect_with((request, session.changes(), *round), {
        let answer = answer.setter();
        move |(request, ..)| {
            let (request, is_wanted) = (request.clone(), Rc::new(Cell::new(true)));
            let still_wanted = is_wanted.clone();
            spawn_local(async move {
                let result = fetch(&request, true).await.and_then(read).map(Rc::new);
                if still_wanted.get() {
                    answer.set(Some((request, result)));
                }
            });
            move || is_wanted.set(false)
        }
    });

    let reload = Callback::from(move |()| {
        if has_failed {
            answer.set(None);
        }
        round.set(*round + 1);
    });
    use_recovery(has_failed, reload.clone());
    Query { result, reload }
}
