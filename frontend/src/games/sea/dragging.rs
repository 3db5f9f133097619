//! Tells a drag across cells from a tap on one.

use std::{cell::Cell as Slot, rc::Rc};

use domain::Cell;
use gloo_events::{EventListener, EventListenerOptions};
use web_sys::Element;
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
    use_ship_touches(&scroller.grid, on_drag.is_some());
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

/// Keeps a touch that begins on a ship from the browser's own gestures. `touch-action: none` is not
/// enough: Chromium still makes an unseen fling of a quick drag, and spends the next tap on
/// stopping it.
#[hook]
fn use_ship_touches(grid: &NodeRef, is_draggable: bool) {
    use_effect_with((grid.clone(), is_draggable), |(grid, is_draggable)| {
        let listeners = grid.get().filter(|_| *is_draggable).map(|grid| {
            let holds_ship = Rc::new(Slot::new(false));
            let start = EventListener::new(&grid, "touchstart", {
                let holds_ship = holds_ship.clone();
                move |event| {
                    let cell = event.target_dyn_into::<Element>();
                    holds_ship.set(cell.is_some_and(|cell| cell.class_list().contains("hull")));
                }
            });
            let options = EventListenerOptions::enable_prevent_default();
            let drag = EventListener::new_with_options(&grid, "touchmove", options, move |event| {
                if holds_ship.get() {
                    event.prevent_default();
                }
            });
            (start, drag)
        });
        || drop(listeners)
    });
}
