use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::Failure;

/// The work behind a button or a form: one run at a time, and why the last one failed.
#[derive(Clone, PartialEq)]
pub struct Task(UseStateHandle<Stage>);

#[derive(PartialEq)]
enum Stage {
    Idle,
    Busy,
    Failed(Failure),
}

impl Task {
    pub fn is_busy(&self) -> bool {
        *self.0 == Stage::Busy
    }

    /// For `aria-disabled`, which unlike `disabled` leaves a button its focus.
    pub fn aria_disabled(&self) -> Option<&'static str> {
        self.is_busy().then_some("true")
    }

    pub fn failure(&self) -> Option<&Failure> {
        match &*self.0 {
            Stage::Failed(failure) => Some(failure),
            Stage::Idle | Stage::Busy => None,
        }
    }

    /// Keeps a failure for the form to show.
    pub fn run(&self, work: impl Future<Output = Result<(), Failure>> + 'static) {
        if self.is_busy() {
            return;
        }
        let stage = self.0.setter();
        stage.set(Stage::Busy);
        spawn_local(
            async move { stage.set(work.await.map_or_else(Stage::Failed, |()| Stage::Idle)) },
        );
    }

    /// A button's handler, which shows a failure in a toast.
    pub fn on_click<Input: Clone + 'static>(
        &self,
        input: Input,
        work: impl AsyncFn(Input) -> Result<(), Failure> + Copy + 'static,
    ) -> Callback<MouseEvent> {
        let task = self.clone();
        Callback::from(move |_| {
            let input = input.clone();
            task.run(async move { work(input).await.inspect_err(Failure::toast) });
        })
    }
}

#[hook]
pub fn use_task() -> Task {
    Task(use_state(|| Stage::Idle))
}
