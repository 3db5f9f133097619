duel-lengths = أطوال السفن
duel-your-waters = مياهك
duel-waters-of = مياه { $player }
duel-afloat = العائمة: { $count }
duel-fleet-entry = { $count ->
    [one] خانة واحدة
    [two] خانتان
    [few] { $count } خانات
    [many] { $count } خانة
    *[other] { $count } خانة
}: { $state }
duel-placing = يبقى الأسطولان مخفيين حتى نهاية المعركة.
duel-waiting = أسطولك جاهز. يبدأ الإطلاق حين يجهز الأسطولان.
duel-begins = وُضع الأسطولان.
duel-your-shot = دورك في الإطلاق.
duel-own-waters = هذه مياهك أنت. أطلق على مياه خصمك.
duel-fire = أطلق

# $result is one of the three messages that follow.
duel-you-fired = أطلقت على { $cell }: { $result }.
duel-they-fired = أطلق { $player } على { $cell }: { $result }.
duel-result-miss = إخفاق
duel-result-hit = إصابة
duel-result-sunk = غرقت { $ship }
duel-move-miss = { $cell } إخفاق
duel-move-hit = { $cell } إصابة
duel-move-sunk = { $cell } إغراق

placing-title = ضع أسطولك
placing-help = اسحب السفينة لتحريكها. المسها لتحديدها، ثم المسها مجددًا لتدويرها.
placing-keys = على اللوحة، يرفع مفتاح الإدخال السفينة ويضعها، وتحركها الأسهم، ويدوّرها المفتاح R.
placing-ship = السفينة المحددة
placing-rotate = تدوير
placing-shuffle = خلط
placing-ready = جاهز
placing-lies = تمتد { $ship } من { $from } إلى { $to }.
placing-carrying = تحمل { $ship }، من { $from } إلى { $to }.
