//! Turns the pixels of the scrolling element into cells, and back.

use std::{cell::Cell as Slot, rc::Rc};

use domain::{Area, Cell};
use gloo_events::EventListener;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::viewport_state::{Action, View, Viewport, nearest};
use crate::host;

#[derive(Clone)]
pub struct Scroller {
    /// The frame, whose labels follow the scrolling.
    pub frame: NodeRef,
    pub grid: NodeRef,
    size: i32,
    /// Not Yew's state, which a handler sees as of the last render: keys can come faster than that.
    viewport: Rc<Slot<Viewport>>,
    redraw: UseForceUpdateHandle,
}

/// Measures the view whenever the window or the board changes size.
#[hook]
pub fn use_scroller(size: i32) -> Scroller {
    let (frame, grid) = (use_node_ref(), use_node_ref());
    let (viewport, redraw) = (use_ref(Slot::default), use_force_update());
    let scroller = Scroller { frame, grid, size, viewport, redraw };
    use_effect_with(size, {
        let scroller = scroller.clone();
        move |_| {
            host::set_variable(&scroller.frame, "--size", size);
            scroller.measure();
            let resizing =
                EventListener::new(&host::window(), "resize", move |_| _ = scroller.measure());
            || drop(resizing)
        }
    });
    scroller
}

impl Scroller {
    pub fn viewport(&self) -> Viewport {
        self.viewport.get()
    }

    pub fn dispatch(&self, action: Action) {
        let next = self.viewport().reduce(action);
        if self.viewport.replace(next) != next {
            self.redraw.force_update();
        }
    }

    /// Tells the viewport and the labels what is in view.
    pub fn measure(&self) -> Option<()> {
        let (grid, side) = self.grid_and_cell_side()?;
        host::set_variable(&self.frame, "--scroll-left", grid.scroll_left());
        host::set_variable(&self.frame, "--scroll-top", grid.scroll_top());
        let cells = |pixels: i32| (f64::from(pixels) / side) as i32;
        let top_left = (cells(grid.scroll_top()), cells(grid.scroll_left()));
        let span = cells(grid.client_width().max(grid.client_height()) + 1);
        self.dispatch(Action::Scrolled(View { top_left, span }));
        Some(())
    }

    /// Puts the cursor on a cell, scrolling as little as will show it.
    pub fn step_to(&self, cell: Cell) {
        self.scroll(cell, |now, start, end| now.max(end).min(start));
    }

    /// Puts the cursor on a cell in the middle of the view, and the focus on the grid.
    pub fn jump_to(&self, cell: Cell) {
        self.scroll(cell, |_, start, end| (start + end) / 2);
        let _ = self.grid.cast::<HtmlElement>().map(|grid| grid.focus());
    }

    /// The cell nearest to the pointer, wherever that is.
    pub fn cell_under(&self, event: &PointerEvent) -> Option<Cell> {
        let (grid, side) = self.grid_and_cell_side()?;
        let sheet = grid.first_element_child()?.get_bounding_client_rect();
        let cells = |pixel: i32, edge: f64| ((f64::from(pixel) - edge) / side) as i32;
        let cell =
            Cell::new(cells(event.client_y(), sheet.top()), cells(event.client_x(), sheet.left()));
        Some(nearest(cell, Area::whole(self.size, self.size)))
    }

    /// `choose` gets the offset now, and those that put the cell at the view's start and end.
    fn scroll(&self, cell: Cell, choose: fn(i32, i32, i32) -> i32) {
        if let Some((grid, side)) = self.grid_and_cell_side() {
            let edge = |index: i32| (f64::from(index) * side).round() as i32;
            let offset = |now, index, room: i32| choose(now, edge(index), edge(index + 1) - room);
            grid.set_scroll_top(offset(grid.scroll_top(), cell.row, grid.client_height()));
            grid.set_scroll_left(offset(grid.scroll_left(), cell.column, grid.client_width()));
        }
        self.measure();
        self.dispatch(Action::Point(cell));
    }

    fn grid_and_cell_side(&self) -> Option<(Element, f64)> {
        let grid = self.grid.cast::<Element>()?;
        let width = grid.first_element_child()?.get_bounding_client_rect().width();
        (width > 0.0).then(|| (grid, width / f64::from(self.size)))
    }
}
