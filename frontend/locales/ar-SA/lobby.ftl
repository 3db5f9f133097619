lobby = الردهة
lobby-mine = مبارياتي
lobby-games = المباريات
lobby-open = مفتوحة
lobby-playing = جارية
lobby-finished = منتهية
lobby-open-empty = لا أحد ينتظر خصمًا
lobby-open-empty-text = أنشئ مباراة لتظهر هنا للجميع.
lobby-playing-empty = لا توجد مباراة جارية
lobby-finished-empty = لم تنتهِ أي مباراة بعد
lobby-more = عرض المزيد
lobby-players = اللاعبون
players-none-online = لا أحد متصل
players-none-offline = لا أحد غائب
invite-player = ادعُ { $name } إلى مباراة

game-sized = { $game } { $rows } × { $columns }
row-winner = (الفائز)
row-waiting = في الانتظار
row-reserved = محجوزة
row-playing = جارية
row-half-played = النقلات الملعوبة: { $count }
take-over = خذ المقعد
join = انضم
join-needs-account = أنشئ حسابًا لتنضم

pairing = مواجهة سريعة
pairing-text = اختر الوقت وواجه لاعبًا في مثل مستواك.
seeking = جارٍ البحث عن خصم…
invitation = دعوة
invitation-from = دعوة للعب من { $name }
invitation-later = قرّر لاحقًا
news-begun = بدأت مباراتك «{ $game }».
turns-waiting = دورك في { $count ->
    [one] مباراة واحدة
    [two] مباراتين
    [few] { $count } مباريات
    *[other] { $count } مباراة
}

nav-watch = شاهد
watch-title = شاهد
watch-live = مباشر
watch-text = أفضل مباراة جارية، وتليها التالية تلقائيًا.
watch-stay = ابقَ مع هذه المباراة
watch-empty = لا توجد مباراة بين لاعبَين الآن
watch-empty-text = تظهر المباراة التالية هنا فور بدئها.
last-game = مباراتك الأخيرة
last-game-again = العب مجددًا
row-against = ضد { $name }
row-won = فوز
row-lost = خسارة
row-drawn = تعادل
row-called-off = أُلغيت
row-draw-offered = عُرض عليك التعادل
row-takeback-asked = طُلب منك التراجع عن نقلة
seek-lapsed = انتهى البحث عن خصم أثناء انقطاع اتصالك.
