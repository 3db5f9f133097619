line-summary = { $rows } × { $columns }، { $length } على التوالي، { $placement }
placement-anywhere = في أي مكان
placement-sides = من الجانبين
placement-drop = من الأعلى
rules-game = اللعبة
rules-placement = طريقة دخول القطع
rules-rows = الصفوف
rules-columns = الأعمدة
rules-length = طول الخط

# What screen readers say. $place is cell-labelled or cell-position, and $player is X or O.
board-name = لوحة { $game }
cell-labelled = { $label }، الصف { $row }، العمود { $column }
cell-position = الصف { $row }، العمود { $column }
cell-empty = { $place }، فارغة
cell-playable = { $place }، فارغة، متاحة للعب
cell-chosen = { $place }، فارغة، اضغط مجددًا للتأكيد
cell-piece = { $place }، { $player }
cell-last = { $place }، { $player }، آخر نقلة
cell-winning = { $place }، { $player }، الخط الفائز
played = لعب { $player } في { $place }.
played-from-left = لعب { $player } من اليسار إلى { $place }.
played-from-right = لعب { $player } من اليمين إلى { $place }.
went-back-to = تم الرجوع. آخر نقلة: { $last }
went-back-to-start = اللوحة في وضع البداية.

turn-of = دور { $player }
type-a-move = اكتب نقلة
play-move = العب
confirm-move = اضغط مجددًا لتأكيد هذه النقلة.
