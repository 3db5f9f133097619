use yew::prelude::*;

use super::operations::{Progress, Record};
use crate::{i18n, t};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub record: Record,
    pub progress: Progress,
}

/// The record, the points and the level that it has earned, and the rule that gives them.
#[component]
pub fn Level(Props { record, progress }: &Props) -> Html {
    let tally = [
        (t!("record-wins"), record.wins, progress.points_for_win),
        (t!("record-draws"), record.draws, progress.points_for_draw),
        (t!("record-losses"), record.losses, progress.points_for_loss),
    ];
    let to_go = t!(
        "level-to-go",
        count = progress.next_level_at - progress.points,
        level = progress.level + 1
    );
    html! {
        <section class="card stack level" aria-labelledby="level-title">
            <div>
                <h2 id="level-title">{ t!("level-title", level = progress.level) }</h2>
                <p>{ t!("level-points", count = progress.points) }</p>
            </div>
            <label class="stack stack-tight small muted">
                <progress
                    max={(progress.next_level_at - progress.level_starts_at).to_string()}
                    value={(progress.points - progress.level_starts_at).to_string()}
                />
                { to_go }
            </label>
            <dl class="record">
                for (label, count, each) in tally {
                    <div>
                        <dt>{ label }</dt>
                        <dd class="record-count">{ i18n::number(count) }</dd>
                        <dd class="muted">{ t!("record-each", count = each) }</dd>
                    </div>
                }
            </dl>
            <p class="small muted">{ t!("level-rule", step = progress.level_step) }</p>
        </section>
    }
}
