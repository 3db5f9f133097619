//! Tells a drag across cells from a tap on one.

use std::{cell::Cell as Slot, rc::Rc};

use domain::Cell;
use yew::prelude::*;

use super::scroller::Scroller;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drag {
    From(Cell),
    To(Cell),
}

#[derive(Clone, Copy, Default)]
enum Gesture {
    #[default]
    None,
    Pressed(Cell),
    Dragged(Cell),
}

pub struct Dragging {
    pub on_press: Callback<PointerEvent>,
    pub on_move: Callback<PointerEvent>,
    /// Answers whether a click is only the end of a drag.
    pub on_click: Callback<(), bool>,
}

#[hook]
pub fn use_dragging(scroller: &Scroller, on_drag: Option<Callback<Drag>>) -> Option<Dragging> {
    let gesture: Rc<Slot<Gesture>> = use_ref(Slot::default);
    let on_drag = on_drag?;
    let on_press = {
        let (gesture, scroller) = (gesture.clone(), scroller.clone());
        move |event| {
            gesture.set(scroller.cell_under(&event).map_or(Gesture::None, Gesture::Pressed));
        }
    };
    let on_move = {
        let (gesture, scroller) = (gesture.clone(), scroller.clone());
        move |event: PointerEvent| {
            let Some(cell) = scroller.cell_under(&event).filter(|_| event.buttons() == 1) else {
                return gesture.set(Gesture::None);
            };
            match gesture.get() {
                Gesture::Pressed(from) if from != cell => on_drag.emit(Drag::From(from)),
                Gesture::Dragged(last) if last != cell => {}
                _ => return,
            }
            gesture.set(Gesture::Dragged(cell));
            on_drag.emit(Drag::To(cell));
        }
    };
    let on_click = move |()| matches!(gesture.take(), Gesture::Dragged(_));
    Some(Dragging { on_press: on_press.into(), on_move: on_move.into(), on_click: on_click.into() })
}
