profile-missing = اللاعب غير موجود
profile-missing-text = لا أحد هنا باسم «{ $name }». ربما غيّر اسمه أو حذف حسابه.
profile-seen = آخر ظهور { $when }
profile-since = انضم في { $date }
profile-edit = تعديل الملف الشخصي
profile-challenge = تحدَّ
profile-games = المباريات
profile-games-empty = لا مباريات بعد
badge-guest = ضيف
level-title = المستوى { $level }
level-points = { $count ->
    [zero] لا نقاط
    [one] نقطة واحدة
    [two] نقطتان
    [few] { $count } نقاط
    *[other] { $count } نقطة
}
level-to-go = المتبقي لبلوغ المستوى { $level }: { $count }
level-rule = كل مباراة منتهية تمنح نقاطًا، إلا الخاصة والملغاة. عدد النقاط اللازم للمستوى الثاني { $step }، ويزيد كل مستوى بعده على سابقه بمقدار { $step }.
record-wins = فوز
record-draws = تعادل
record-losses = خسارة
record-each = { $count ->
    [one] نقطة للمباراة
    [two] نقطتان للمباراة
    [few] { $count } نقاط للمباراة
    *[other] { $count } نقطة للمباراة
}
ratings-title = التصنيفات
ratings-games = { $count ->
    [one] مباراة واحدة
    [two] مباراتان
    [few] { $count } مباريات
    *[other] { $count } مباراة
}
ratings-empty = لا مباريات مصنّفة بعد
ratings-empty-text = لكل لعبة تصنيفها الخاص، ويظهر بعد أول نتيجة مصنّفة.
chart-summary = تصنيف { $game } مباراةً بمباراة: من { $first } في { $from } إلى { $last } في { $to }.
chart-table = عرض في جدول
chart-date = نهاية المباراة
profile-games-none = لا توجد مباراة تطابق هذه المرشِّحات
filter-result = النتيجة
filter-all = الكل
