use std::rc::Rc;

use domain::Seat;
use web_sys::Element;
use yew::prelude::*;

use super::judgement::Judgement;
use crate::{games::line, t};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub judgement: Rc<Judgement>,
    /// The position on the board, if it is one of the game's.
    pub shown: Option<usize>,
    pub on_show: Callback<usize>,
}

/// Who stands better after each move. A click goes there, as the list of moves does for a keyboard.
#[component]
pub fn Graph(Props { judgement, shown, on_show }: &Props) -> Html {
    let node = use_node_ref();
    let moves = (judgement.values.len() - 1) as f64;
    let x = |count: usize| 100.0 * count as f64 / moves;
    let y = |value: f32| 50.0 - 46.0 * f64::from(value);
    let percent = |position: f64| format!("{position:.2}%");
    let known = || judgement.values.iter().enumerate().filter_map(|(at, it)| Some((x(at), (*it)?)));
    let curve: String = known().map(|(x, value)| format!("{x:.2},{:.2} ", y(value))).collect();
    let area = format!("{:.2},50 {curve}100,50", known().next().map_or(100.0, |(x, _)| x));
    let half = |class: &'static str, top: u8| {
        html! {
            <svg {class} y={format!("{top}%")} height="50%" viewBox={format!("0 {top} 100 50")} preserveAspectRatio="none">
                <polygon points={area.clone()} />
            </svg>
        }
    };
    let onclick = {
        let (node, on_show) = (node.clone(), on_show.clone());
        move |event: MouseEvent| {
            let Some(plot) = node.cast::<Element>() else { return };
            let bounds = plot.get_bounding_client_rect();
            let share = (f64::from(event.client_x()) - bounds.left()) / bounds.width();
            on_show.emit((share * moves).round() as usize);
        }
    };
    html! {
        <div class="graph" dir="ltr">
            <div class="graph-sides">{ for Seat::BOTH.map(line::piece) }</div>
            <svg ref={node} class="graph-plot" role="img" aria-label={t!("review-graph")} {onclick}>
                { half("graph-x", 0) }
                { half("graph-o", 50) }
                <line x1="0" x2="100%" y1="50%" y2="50%" />
                <svg viewBox="0 0 100 100" preserveAspectRatio="none"><polyline points={curve.clone()} /></svg>
                if let &Some(count) = shown {
                    <line class="graph-shown" x1={percent(x(count))} x2={percent(x(count))} y1="0" y2="100%" />
                }
                for mistake in &judgement.mistakes {
                    <circle
                        class={mistake.slip.is_proven().then_some("graph-proven")}
                        cx={percent(x(mistake.index + 1))}
                        cy={percent(y(judgement.values[mistake.index + 1].unwrap_or(0.0)))}
                        r="4"
                    />
                }
            </svg>
        </div>
    }
}
