create-game = أنشئ المباراة
kind-line = ألعاب الصفوف
more-options = خيارات أخرى
clock = الساعة
clock-none = بلا ساعة
clock-custom = وقت آخر…
clock-minutes = الدقائق لكل لاعب
clock-increment = الثواني لكل نقلة
duration-seconds = { $count } ث
duration-minutes = { $count } د
duration-hours = { $count } س
duration-days = { $count ->
    [one] يوم
    [two] يومان
    [few] { $count } أيام
    *[other] { $count } يومًا
}
rated = مصنّفة
rated-accounts-only = أنشئ حسابًا أولًا
rated-presets-only = للقواعد القياسية فقط
option-takebacks = السماح بالتراجع
takebacks-casual-only = لألعاب الصفوف وريفيرسي الودّية فقط
option-invite = ادعُ لاعبًا باسمه
option-invite-anyone = الانضمام متاح للجميع
option-name = اسم المباراة
option-name-random = اسم عشوائي
option-visibility = من يمكنه رؤيتها
visibility-public = عامة
visibility-unlisted = بالرابط
visibility-private = خاصة
visibility-public-hint = تظهر في الردهة ويشاهدها الجميع.
visibility-unlisted-hint = من لديه الرابط فقط.
visibility-private-hint = أنت واللاعب الذي تدعوه فقط.
new-game = مباراة جديدة
# Follows each of a game's terms but the last. In Arabic a dot would read as the digit zero.
term-separator = ،

opponent = الخصم
opponent-person = شخص
opponent-computer = الحاسوب
level = المستوى
level-easiest = { $level } (الأسهل)
level-hardest = { $level } (الأصعب)
who-starts = من يبدأ
seat-choice = دورك
seat-choice-random = عشوائي
seat-choice-first = أولًا
seat-choice-second = ثانيًا
seat-choice-rated = في المباراة المصنّفة المفتوحة للجميع تحسم القرعة.
