use yew::prelude::*;

use crate::{
    api::{self, Failure, Request, Task},
    ui::toast,
};

/// A mutation whose reply does not matter, the words that confirm it, and who to tell.
#[derive(Clone)]
pub struct Command {
    request: Request,
    confirmation: String,
    on_done: Callback<()>,
}

impl Command {
    pub fn new<O: api::Operation>(
        variables: O::Variables,
        confirmation: String,
        on_done: &Callback<()>,
    ) -> Self {
        Self { request: Request::new::<O>(variables), confirmation, on_done: on_done.clone() }
    }

    pub async fn run(self) -> Result<(), Failure> {
        api::send(&self.request).await?;
        toast::success(self.confirmation);
        self.on_done.emit(());
        Ok(())
    }

    pub fn button(self, task: &Task, class: &'static str, label: impl Into<Html>) -> Html {
        html! {
            <button type="button" class={classes!("button", class)} aria-disabled={task.aria_disabled()} onclick={task.on_click(self, Self::run)}>
                { label.into() }
            </button>
        }
    }
}
