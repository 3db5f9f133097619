analysis-title = التحليل
analysis-new = لوحة جديدة
analysis-paused = التحليل متوقف مؤقتًا
analysis-go-to-game = اذهب إلى مباراتك
analysis-other-rules = حلّل قواعد أخرى
analysis-start = حلّل
analysis-back = العودة إلى المباراة

engine-title = المحرك
engine-best = أفضل النقلات
engine-thinking = يفكّر…
engine-resting = لم تُحسم كل النقلات.
engine-proven = حُسمت كل النقلات.
engine-stop = إيقاف
engine-more = فكّر أطول
engine-legend = ف3 فوز في 3 نقلات، وخ3 خسارة في 3، و= تعادل، وكلها مثبتة. الأرقام الأخرى تقديرات، أقصاها 99.
value-win-brief = ف{ $count }
value-loss-brief = خ{ $count }
value-win = يفوز في { $count }
value-loss = يخسر في { $count }
value-win-uncounted = يفوز
value-loss-uncounted = يخسر
value-draw = يتعادل
value-estimate = نحو { $value }
position-win = يفوز { $player } في { $count }
position-win-uncounted = يفوز { $player } بأفضل لعب
position-draw = تعادل بأفضل لعب
cell-noted = { $cell }، { $note }

review-title = المراجعة
review-game = مراجعة المباراة
review-line = مراجعة هذه النقلات
review-empty = استورد مباراة أو العب بعض النقلات لمراجعتها.
review-progress = الأوضاع التي رُوجعت
review-resume = متابعة
review-graph = صاحب الأفضلية بعد كل نقلة. نقاط التحول في القائمة أدناه.
review-mistakes = الأخطاء
review-clean = لم تجد المراجعة أي خطأ.
review-legend = العلامة ?? لنقلة ثبت أنها غيّرت النتيجة، والعلامة ? لنقلة ربما غيّرتها.
review-better = كانت النقلة الأفضل { $better }.
slip-win-to-draw = لعب { $player } { $played }، فتحوّل الفوز إلى تعادل.
slip-win-to-loss = لعب { $player } { $played }، فتحوّل الفوز إلى خسارة.
slip-draw-to-loss = لعب { $player } { $played }، فتحوّل التعادل إلى خسارة.
slip-missed-win = لعب { $player } { $played }، وفوّت فوزًا مؤكدًا.
slip-allowed-loss = لعب { $player } { $played }، وهي نقلة خاسرة حتمًا.
slip-doubtful = لعب { $player } { $played }، وهي نقلة تبدو ضعيفة.

explorer-title = ما لُعب هنا
explorer-games = { $count ->
    [one] مباراة واحدة
    [two] مباراتان
    [few] { $count } مباريات
    *[other] { $count } مباراة
}
explorer-results = فوز { $firstSide }: { $first }، تعادل: { $draws }، فوز { $secondSide }: { $second }
explorer-legend = المباريات المنتهية على هذا الخادم. يبيّن كل شريط فوز { $firstSide } والتعادل وفوز { $secondSide }.
explorer-empty = لم تتابع أي مباراة على هذا الخادم من هذا الوضع.
explorer-too-deep = تُحصى النقلات الأولى فقط من كل مباراة، وعددها { $depth }.
explorer-presets = تُحصى الألعاب القياسية الأربع فقط، بدءًا من لوحة فارغة.

import-title = استيراد مباراة
import-text = النقلات أو الأحداث
import-hint = الصق قائمة نقلات، أو مباراة مصدَّرة نصًا أو بصيغة JSON Lines.
import-read = قُرئت هكذا: { $game }
import-game = { $game }، { $first } ضد { $second }، عدد النقلات { $count }
import-at-line = السطر { $line }: { $reason }
import-at-move = السطر { $line }، النقلة { $number }: { $reason }
import-unfinished = ما زلت تلعب هذه المباراة. يمكن تحليلها بعد انتهائها.
import-open = فتح
review-best = النقلة الأفضل
review-played = النقلة التي لُعبت
