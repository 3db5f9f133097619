game-page = مباراة عبر الإنترنت
game-missing = لا توجد مباراة هنا
game-missing-text = قد يكون في الرابط خطأ، أو تكون المباراة خاصة. إن كنت مدعوًّا فسجّل الدخول.
copy-game-link = انسخ رابط هذه المباراة
spectators = المشاهدون: { $count }
title-your-turn = ● دورك · { $game }

seat = اللاعب { $number }
seat-won = فاز { $seat }
seat-lost = خسر { $seat }
seat-drew = تعادل { $seat }
seat-free = مقعد شاغر
seat-you = أنت
rating = التصنيف
rating-provisional = تصنيف مؤقت
clock-left = الوقت المتبقي
decimal-mark = ٫

your-turn = دورك
status-turn = دور { $name }
status-waiting = في انتظار خصم
status-placing = يوزّع اللاعبان أسطوليهما
status-marking = تُحفظ كل علامة عبر الإنترنت
status-sending = جارٍ إرسال نقلتك…
status-sending-fleet = جارٍ إرسال أسطولك…
status-marks-saving = جارٍ حفظ علاماتك…
status-marks-unsent = علامات لم تُرسل بعد: { $count }
status-unsent = { $kind ->
    [fleet] لم يُرسل أسطولك بعد
    [request] لم يُرسل طلبك بعد
    *[move] لم تُرسل نقلتك بعد
}
unsent-notice = لم يصل إلى الخادم ما لعبته للتو. سيُرسل حين يعود الاتصال.
first-move-within = تُلغى ما لم تُلعب النقلة الأولى خلال
result-you-won = { $reason ->
    [resignation] فزت باستسلام الخصم
    [timeout] فزت بانتهاء وقت الخصم
    [abandonment] فزت بغياب الخصم
    [fleet] فزت بإغراق الأسطول كله
    *[other] لقد فزت!
}
result-won = { $reason ->
    [resignation] فاز { $name } باستسلام الخصم
    [timeout] فاز { $name } بانتهاء وقت الخصم
    [abandonment] فاز { $name } بغياب الخصم
    [fleet] فاز { $name } بإغراق الأسطول كله
    *[other] فاز { $name }
}
result-full = تعادل: امتلأت اللوحة
result-agreed = تعادل بالاتفاق
result-aborted = أُلغيت المباراة
result-charged = سُجّلت الخسارة على اللاعب الذي غادر.

join-game = انضم إلى هذه المباراة
take-over-seat = خذ هذا المقعد
take-over-text = غادر لاعب بعد النقلة { $count }. ستكمل من موقفه.
take-over-loss = إن خسرت سُجّلت الخسارة عليه لا عليك.
invitation-link = أرسل هذا الرابط إلى خصمك
copy = انسخ
waiting-invited = المقعد الشاغر محجوز لـ{ $name }.
waiting-private = المباراة خاصة ولم يُدعَ إليها أحد، فلا يمكن الانضمام إليها.
news-joined = انضم { $seat }.
news-left = غادر { $seat } المباراة.
news-declined = رفض { $name } عرضك.
news-went-back = فقد الخادم النقلات الأخيرة، فأُعيد تحميل المباراة.

stay = ابقَ في المباراة
resign = استسلم
resign-warning = ستخسر هذه المباراة، ولا رجعة في ذلك.
leave = غادر
leave-warning = يصبح مقعدك شاغرًا. تبقى اللوحة كما هي، ويمكن لغيرك أن يكمل مكانك.
leave-loss-warning = وإن خسر سُجّلت الخسارة عليك.
abort-warning = تنتهي المباراة بلا نتيجة، ولا يتغيّر أي تصنيف.
call-off = ألغِ المباراة
call-off-warning = أنت اللاعب الوحيد، لذا تنتهي المباراة بلا نتيجة.

accept = اقبل
decline = ارفض
offer-draw = اعرض التعادل
offer-takeback = اطلب التراجع
offer-rematch = إعادة المباراة
offer-withdraw = اسحب العرض
rematch-open = شاهد الإعادة
offer-yours = { $kind ->
    [takeback] طلبت التراجع عن نقلتك.
    [rematch] عرضت إعادة المباراة.
    *[draw] عرضت التعادل.
}
offer-theirs = { $kind ->
    [takeback] يطلب { $name } التراجع عن نقلة.
    [rematch] يعرض { $name } إعادة المباراة.
    *[draw] يعرض { $name } التعادل.
}
absence-counting = انقطع اتصال { $name }. الوقت المتبقي للعودة:
absence-over = لم يعد { $name }.
claim-win = طالِب بالفوز
result-you-lost = خسرت. { $result }
result-declined = رفض { $name } الدعوة
fleets-within = تُلغى إن لم يجهز الأسطولان خلال
status-place-fleet = ضع أسطولك ثم أكّد جاهزيته
status-one-placing = يضع { $name } أسطوله
status-marking-closed = أُغلقت هذه اللوحة
marking-another = لوحة جديدة
leave-private-warning = تنتظرك المباراة. تبقى في قائمتك، ويمكنك العودة إلى مقعدك.
news-you-left = غادرت المباراة.
news-rematch = قُبلت مباراة الإعادة وقد بدأت.
embed-open = افتح «{ $name }»
