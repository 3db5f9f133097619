use std::rc::Rc;

use yew::Reducible;

/// More would cover the board on a phone.
const MOST_SHOWN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Info,
    Success,
    Error,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Toast {
    pub id: u32,
    pub kind: Kind,
    pub text: String,
}

#[derive(Default)]
pub struct Queue {
    /// Oldest first.
    pub toasts: Vec<Toast>,
}

pub enum Action {
    Show(Toast),
    Dismiss(u32),
}

impl Reducible for Queue {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut toasts = self.toasts.clone();
        match action {
            Action::Show(toast) => {
                toasts.retain(|shown| shown.text != toast.text);
                toasts.push(toast);
                toasts.drain(..toasts.len().saturating_sub(MOST_SHOWN));
            }
            Action::Dismiss(id) => toasts.retain(|shown| shown.id != id),
        }
        Rc::new(Self { toasts })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn showing(texts: &[&str]) -> Rc<Queue> {
        let toasts = texts.iter().zip(1..).map(|(text, id)| Toast {
            id,
            kind: Kind::Info,
            text: (*text).into(),
        });
        toasts.fold(Rc::default(), |queue: Rc<Queue>, toast| queue.reduce(Action::Show(toast)))
    }

    fn ids(queue: &Queue) -> Vec<u32> {
        queue.toasts.iter().map(|toast| toast.id).collect()
    }

    #[test]
    fn only_the_newest_three_show() {
        assert_eq!(ids(&showing(&["a", "b", "c", "d"])), [2, 3, 4]);
    }

    #[test]
    fn a_repeat_replaces_its_twin_and_outlives_the_twins_timer() {
        let queue = showing(&["a", "b", "a"]).reduce(Action::Dismiss(1));

        assert_eq!(ids(&queue), [2, 3]);
        assert_eq!(ids(&queue.reduce(Action::Dismiss(3))), [2]);
    }
}
