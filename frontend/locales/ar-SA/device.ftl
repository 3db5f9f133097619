device-won = فاز { $player }
device-drawn = تعادل
device-undo = تراجع
device-restart = إعادة البدء
device-change = تغيير اللعبة
device-other-games = ألعاب أخرى:
device-share = مشاركة
device-start = ابدأ
device-again = لعبة جديدة
device-review = عرض اللوحة
device-reset-score = تصفير النتيجة
device-not-kept = مساحة التخزين في هذا المتصفح محظورة أو ممتلئة. يمكنك المتابعة: اللعبة محفوظة في عنوان هذه الصفحة.
device-unfinished = ألعاب غير مكتملة
device-two-players = لاعبان
device-moves = النقلات: { $count }
saved-discard = حذف
saved-discarded = حُذفت
saved-restore = استعادة
saved-no-room = لا تتسع لها مساحة التخزين في هذا المتصفح.
score-wins = مرات فوز { $player }
score-draws = التعادلات

bad-link-title = الوضع في هذا الرابط غير صالح
# $name is a parameter of the link. Leave the quoted values as they are.
bad-link-value = لا تصلح «{ $value }» قيمةً لـ { $name }. { $name ->
    [board] قيمة كل خانة 0 (فارغة) أو 1 (X) أو 2 (O).
    [currentPlayer] استخدم X أو O.
    [computer] استخدم X أو O.
    [winner] استخدم 0 (لا أحد) أو 1 (X) أو 2 (O).
    [preset] استخدم أحد هذه: { $presets }.
    [placement] استخدم anywhere أو sides أو drop.
    [moves] اكتب النقلات كما تظهر في قائمة النقلات.
    *[other] استخدم عددًا صحيحًا.
}
bad-link-missing = ينقصه { $name }.
bad-link-leave = العب دون الرابط
damaged-title = اللعبة المحفوظة تالفة
damaged-unreadable = تتعذر قراءة جزء مما حفظه هذا المتصفح. إعادة الضبط تمسح ذلك الجزء فقط.
damaged-impossible = تحتوي على لعبة مستحيلة. { $reason }
damaged-reset = إعادة الضبط وبدء لعبة جديدة
score-level = مستوى { $level }
